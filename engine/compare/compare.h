/* What an edit did. Each function of the new version is paired with the old one's, and for each pair that may differ
 * the cheap things come first: equal digests, then runs of both on the same inputs, then a proof that they are the
 * same. What is not the same is then searched for a call that used to be sound and now fails. */
#ifndef HOLDFAST_ENGINE_COMPARE_COMPARE_H
#define HOLDFAST_ENGINE_COMPARE_COMPARE_H

#include "engine/project/project.h"

typedef struct {
    UnitList units;   /* as they were read */
    const char *root; /* from which its files are named */
    bool has_sources; /* the files there are what the units were made from */
} Version;

/* The `changes` and `not_compared` of docs/ir.md. `unread` are functions of the project that neither version has.
 * With `audits`, it also tries to prove the same what a run has told apart, which must never succeed. */
json_object *compare_versions(Driver *driver, const Library *library, Version old, Version new, TextList unread,
                              bool audits);

#endif
