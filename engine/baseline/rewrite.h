/* The last step of `accept` and `learn`: from the old file and the new sections to the new text. */
#ifndef HOLDFAST_ENGINE_BASELINE_REWRITE_H
#define HOLDFAST_ENGINE_BASELINE_REWRITE_H

#include "engine/baseline/file/comments.h"

/* Returns an error, or NULL. Where there is no file yet, or an empty one, it gives one with only a head. */
const char *baseline_read_for_rewrite(const char *path, const char *first_comment, Baseline *old);

/* NULL when the file says the same already. Adds a notice for each comment that goes, and for each accepted fact but
 * those of the old sections that `is_accounted_for` marks. That is NULL when they all stay. */
const char *baseline_rewrite(const Comments *old, const bool *is_accounted_for, SectionList sections,
                             NameList *notices);

#endif
