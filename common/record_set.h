/* The records of a folder, set against the sources as they are now. A folder outlives its build: sources get edited and
 * deleted, objects renamed, and the folder moved to another checkout. `report`, `accept` and `diff` all ask here which
 * records count. Everything lives in the current arena. */
#ifndef HOLDFAST_COMMON_RECORD_SET_H
#define HOLDFAST_COMMON_RECORD_SET_H

#include "common/record_folder.h"

#include <stdbool.h>
#include <time.h>

typedef enum {
    RECORD_CURRENT,
    RECORD_STALE,    /* a file that it read has changed; it still counts, since nothing newer speaks for its source */
    RECORD_OUTDATED, /* stale too, but its source has been compiled since into another output */
    RECORD_REPLACED, /* the same compilation has a better record, written under another root */
    RECORD_DELETED   /* its source is gone */
} RecordState;

typedef struct {
    const char *file, *digest;
} RecordedSource;

typedef struct {
    const char *path;
    const char *home;   /* where it says that its project's root is; NULL when it does not say */
    const char *origin; /* the folder in which its relative paths start today */
    const char *file, *output;
    LIST(RecordedSource) sources;
    LIST(const char *) parts; /* of a Java file: the outputs of all its classes */
    bool is_test;             /* of a class that only tests the product */
    struct timespec written;
    RecordState state;
    const char *changed; /* the file that makes it stale */
    const char *missing; /* a header that is not there to be compared */
} RecordEntry;

typedef struct {
    const char *root;          /* from which all files are named */
    LIST(RecordEntry) entries; /* sorted by path */
    bool lacks_sources;        /* none of them was found, so all records count */
} RecordSet;

typedef LIST(const char *) RecordTexts;

/* `root` is the project whose sources are meant. Returns an error, or NULL. */
const char *record_set_open(RecordSet *set, const char *folder, const char *root);

/* record_place.c: sets the root, and each entry's origin. */
void record_set_locate(RecordSet *set);
/* A path in the entry's record, as it reads from the set's root. */
const char *record_entry_name(const RecordSet *set, const RecordEntry *entry, const char *path);
/* Reads the record, with all its paths named so. Returns an error, or NULL. */
const char *record_entry_read(const RecordSet *set, const RecordEntry *entry, json_object **record);

/* record_search.c: corrects the origin of the entries that name no root. */
void record_set_search(RecordSet *set);

static inline bool record_entry_counts(const RecordEntry *entry) {
    return entry->state == RECORD_CURRENT || entry->state == RECORD_STALE;
}

/* Whether each class of the entry's file has a record that counts. */
bool record_entry_is_whole(const RecordSet *set, const RecordEntry *entry);

/* record_notices.c: why the records cannot be taken for today's code, or NULL; and what else to tell of them. */
const char *record_set_doubt(const RecordSet *set);
RecordTexts record_set_notices(const RecordSet *set);
/* "a.c, b.c, c.c and 4 more", without repeats. */
const char *names_in_brief(RecordTexts names);

#endif
