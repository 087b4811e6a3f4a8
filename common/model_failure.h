/* An object that was compiled without a model's reply must not be reused by ccache or Gradle as if it had it. So each
 * failure leaves a new stamp in the cache's folder, and the digest that those tools see covers the stamp. */
#ifndef HOLDFAST_COMMON_MODEL_FAILURE_H
#define HOLDFAST_COMMON_MODEL_FAILURE_H

#include "common/settings.h"

void model_failure_note(const Settings *settings);

/* Malloc'd; NULL when there has been no failure. */
char *model_failure_stamp(const Settings *settings);

#endif
