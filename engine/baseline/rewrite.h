/* The last step of `accept`: from the old file and the new sections to the new text. */
#ifndef HOLDFAST_ENGINE_BASELINE_REWRITE_H
#define HOLDFAST_ENGINE_BASELINE_REWRITE_H

#include "engine/baseline/file/comments.h"

/* NULL when the file says the same already. Adds a notice for each comment that goes, and for each fact but those of
 * the old sections that `is_accounted_for` marks. */
const char *baseline_rewrite(const Comments *old, const bool *is_accounted_for, SectionList sections,
                             NameList *notices);

#endif
