/* Classes that were compiled without a model's reply must not pass with Gradle for up to date. So each failure leaves a
 * new stamp in the cache's folder, which is among the inputs that Gradle sees. */
#ifndef HOLDFAST_COMMON_LLM_FAILURE_H
#define HOLDFAST_COMMON_LLM_FAILURE_H

#include "common/settings.h"

void llm_failure_note(const Settings *settings);

/* Malloc'd; NULL when there has been no failure. */
char *llm_failure_stamp(const Settings *settings);

#endif
