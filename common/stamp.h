/* What shapes an object without being in the source or on the command line, and so is hidden from ccache. */
#ifndef HOLDFAST_COMMON_STAMP_H
#define HOLDFAST_COMMON_STAMP_H

#include "common/settings.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Set by a holdfast-cc in front of ccache that passes a digest of the stamp, so that none is needed behind. */
#define STAMP_IS_PASSED "HOLDFAST_WRAPPER_STAMPED"

/* Malloc'd hex that changes with the settings, the baseline, the engine, the solver and the path of `source` in its
 * project. `source` may be NULL; `member` is as for process_own_file. */
char *stamp_of_setup(const Settings *settings, const char *source, const char *member);

/* Whether a compilation has an effect, or an input, that no stamp covers: it writes a record, or asks a model. */
bool stamp_must_compile(const Settings *settings);

/* A malloc'd C comment for the end of what ccache has preprocessed. It makes ccache look at the preprocessed text every
 * time, and miss when the stamp or `compiler`, which may be NULL, has changed. `ccache` is its process id. */
char *stamp_comment(const Settings *settings, const char *source, const char *member, const char *compiler, int ccache);

#ifdef __cplusplus
}
#endif

#endif
