/* What the format of printf or scanf says about the arguments that follow it. */
#ifndef HOLDFAST_ENGINE_LIBRARY_FORMAT_H
#define HOLDFAST_ENGINE_LIBRARY_FORMAT_H

#include "common/ir.h"

/* What scanf stores through one argument. */
typedef struct {
    int size;     /* in bytes, or NONE when it is not known */
    bool is_free; /* some input gives it any value of that size */
    bool is_string;
    bool is_first_word; /* a string that is all of the input's first word */
} Conversion;

typedef struct {
    LIST(Conversion) conversions; /* empty when the format is not understood */
    bool has_free_result;         /* some input gives each result from -1 to the number of conversions */
} ScanFormat;

enum { FROM_ARGUMENT = -2 };

/* Some letters that printf copies, and then a conversion. */
typedef struct {
    const char *letters, *flags;
    int width, precision; /* NONE when there is none, or FROM_ARGUMENT */
    int size;             /* of an integer, in bytes */
    char conversion;      /* 0 at the format's end */
} PrintPiece;

typedef LIST(PrintPiece) PrintFormat;

/* For all three, a format that is NULL is not known. This one is empty unless it is understood. */
PrintFormat format_of_print(const char *format, int pointer_size);
ScanFormat format_of_scan(const char *format, int pointer_size);
bool format_may_store(const char *format);

#endif
