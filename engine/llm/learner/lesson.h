/* What the parts of the model's learner share while they work on one function. */
#ifndef HOLDFAST_ENGINE_LLM_LEARNER_LESSON_H
#define HOLDFAST_ENGINE_LLM_LEARNER_LESSON_H

#include "engine/driver/driver.h"
#include "engine/llm/formula/formula.h"

/* A loop that an open obligation depends on, and the talk about it so far. */
typedef struct {
    int loop;
    IntList variables;  /* that its lemmas may name */
    TermList proposals; /* kept to the end: a neighbour's repair may yet save one */
    TextList literals;
    TextList refusals; /* of the last reply */
    TextList requests; /* what the model has asked of this loop while it spoke of others */
} Topic;

typedef LIST(Topic) TopicList;

typedef enum { MODE_RANDOM, MODE_REASON } Mode;

typedef struct {
    Driver *driver;
    Analysis *analysis;
    TopicList topics;
    bool lacks_reply; /* so the result may differ next time */
} Lesson;

/* topics.c */
IntList variables_at_head(const Analysis *analysis, int loop);
/* NULL, with the reason in `problem`, unless the text is a lemma about these variables. */
Term lemma_read(const Function *function, IntList variables, const char *text, const char **problem);
TopicList topics_choose(Analysis *analysis);

/* prompts.c. False when a prompt's file cannot be read. */
bool topic_request(Lesson *lesson, Topic *topic, Mode mode, LlmRequest *request);
/* Everything besides the analysis that shapes the requests about a function. */
const char *prompts_identity(Driver *driver, const Function *function);

/* rounds.c */
void lesson_run(Lesson *lesson);

#endif
