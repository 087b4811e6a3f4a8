/* Prompts are plain files, installed in lib/holdfast/prompts; a file in the `llm-prompts` folder takes their place. */
#ifndef HOLDFAST_ENGINE_LLM_PROMPT_H
#define HOLDFAST_ENGINE_LLM_PROMPT_H

#include "engine/driver/driver.h"

typedef struct {
    const char *name, *value;
} PromptField;

/* The file NAME.txt without its last line break, and each {{field}} replaced by its value. `fields` ends with {0}.
 * On NULL the driver's notice says why. */
const char *prompt_text(Driver *driver, const char *name, const PromptField *fields);

#endif
