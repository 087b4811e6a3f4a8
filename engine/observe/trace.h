/* Trace files: making an empty one for a build, and reading what test runs have left in them. */
#ifndef HOLDFAST_ENGINE_OBSERVE_TRACE_H
#define HOLDFAST_ENGINE_OBSERVE_TRACE_H

#include "common/trace_layout.h"
#include "common/wide.h"
#include "engine/table.h"

typedef struct {
    uint64_t key;
    int count;
} ProbeHeader;

typedef struct {
    LIST(ProbeHeader) probes;
    size_t size; /* of the probes */
} TraceLayout;

/* Returns the probe's offset in the file, or 0 when the file is full. */
size_t layout_add(TraceLayout *layout, ProbeHeader probe);
size_t layout_file_size(const TraceLayout *layout);
/* Returns the file's path, or NULL with the cause in errno. */
const char *layout_create(const TraceLayout *layout, const char *folder);

/* All that one probe has seen. */
typedef struct {
    ProbeHeader header;
    uint64_t visits;
    uint8_t *flags;
    uint64_t *rows;
    bool is_thinned; /* it has passed over some visits */
    bool is_used;    /* some function has asked for it */
} Tally;

/* Those of the probes that were visited. */
typedef struct {
    Table by_key;
    LIST(Tally *) all;
} Tallies;

/* Each adds to the tallies, and returns an error or NULL. */
const char *tallies_parse(Tallies *tallies, const uint8_t *bytes, size_t size);
const char *tallies_read_file(Tallies *tallies, const char *path);
const char *tallies_read_folder(Tallies *tallies, const char *folder);
void tallies_add(Tallies *tallies, const Tally *tally);
/* NULL when it was never visited. */
Tally *tallies_use(const Tallies *tallies, ProbeHeader probe);
/* Writes those that were used. False with the cause in errno. */
bool tallies_write(const Tallies *tallies, const char *path);

typedef struct {
    Wide low, high;
} Interval;

typedef LIST(Interval) IntervalList;

/* In ascending order, the classes in which a value was seen. It is read as a signed word. */
IntervalList tally_classes(const Tally *tally, int value);
/* The values of a row, or NULL where there is none. */
const uint64_t *tally_row(const Tally *tally, int place);

#endif
