/* The model as one more learner, for obligations that the others left open. It proposes, and the teacher decides. */
#ifndef HOLDFAST_ENGINE_LLM_LEARNER_LEARNER_H
#define HOLDFAST_ENGINE_LLM_LEARNER_LEARNER_H

#include "engine/driver/driver.h"

/* Replaces each outcome that the model's lemmas improve. What is cached under its method hash stays as it was. */
void learner_improve(Driver *driver, OutcomeList outcomes);

#endif
