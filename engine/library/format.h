/* What the format of printf or scanf says about the arguments that follow it. */
#ifndef HOLDFAST_ENGINE_LIBRARY_FORMAT_H
#define HOLDFAST_ENGINE_LIBRARY_FORMAT_H

#include "common/ir.h"

/* What scanf stores through one argument. */
typedef struct {
    int size;     /* in bytes, or NONE when it is not known */
    bool is_free; /* some input gives it any value of that size */
} Conversion;

typedef struct {
    LIST(Conversion) conversions; /* empty when the format is not understood */
    bool has_free_result;         /* some input gives each result from -1 to the number of conversions */
} ScanFormat;

/* For both, a format that is NULL is not known. */
ScanFormat format_of_scan(const char *format, int pointer_size);
bool format_may_store(const char *format);

#endif
