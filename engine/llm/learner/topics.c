/* Which loops to ask about, and in what order: InvWeaver's walk of the loop-constraint graph, top-down through a nest
 * and from both ends of a sequence inward. */
#include "engine/llm/learner/lesson.h"
#include "engine/llm/suggestion.h"
#include "engine/logic/read.h"

#include <string.h>

enum { MOST_TOPICS = 8 };

IntList variables_at_head(const Analysis *analysis, int loop) {
    const Loop *shape = &analysis->flow->loops.at[loop];
    IntList variables = {0};
    /* Of two namesakes, the one that the loop uses is meant. */
    for (int is_used = 1; is_used >= 0; is_used--) {
        for (int v = 0; v < analysis->function->variables.count; v++) {
            if (bits_has(shape->mentioned, v) == is_used && vocabulary_is_visible(analysis, shape->head, v))
                PUSH(variables, v);
        }
    }
    return variables;
}

typedef struct {
    const Function *function;
    IntList variables;
} InScope;

/* A pointer and the elements behind it have one spelling. Of other namesakes, the first is meant. */
static int find_name(const void *context, const char *key, NameUse use) {
    const InScope *scope = context;
    EACH(number, scope->variables) {
        const Variable *variable = &scope->function->variables.at[*number];
        const char *own = variable->name ? name_key(variable->name) : NULL;
        if (own && strcmp(own, key) == 0 && (variable->kind == VARIABLE_ARRAY) == (use == NAME_OF_ARRAY))
            return *number;
    }
    return NONE;
}

Term lemma_read(const Function *function, IntList variables, const char *text, const char **problem) {
    Term lemma =
        read_fact(&(Names){function, find_name, &(InScope){function, variables}, .is_in_loop = true}, text, problem);
    if (!lemma || term_is_over_variables(lemma))
        return lemma;
    *problem = "it is not about the state at the loop's head";
    return NULL;
}

static void add_dependencies(const Analysis *analysis, Question question, IntList *loops) {
    IntList used = question.path ? question_dependencies(analysis, &question) : (IntList){0};
    EACH(loop, used)
        int_list_add_once(loops, *loop);
}

static IntList loops_that_matter(const Analysis *analysis) {
    IntList loops = {0};
    EACH(finding, analysis->findings) {
        if (finding->verdict == VERDICT_UNKNOWN)
            add_dependencies(analysis, question_of_obligation(analysis, finding->obligation), &loops);
    }
    for (int i = 0; i < loops.count; i++) {
        int loop = loops.at[i];
        const LoopNode *node = &analysis->graph->loops[loop];
        for (int is_preservation = 0; is_preservation < 2; is_preservation++) {
            Question question = question_of_loop(analysis, loop, is_preservation);
            State state = is_preservation ? node->back : node->start;
            for (int slot = 0; question.path && slot < analysis->flow->slotted.count; slot++) {
                if (values_get(state.values, slot))
                    PUSH(question.goals, values_get(state.values, slot));
            }
            add_dependencies(analysis, question, &loops);
        }
    }
    return loops;
}

static void visit_children(const Analysis *analysis, int parent, IntList wanted, TopicList *topics) {
    IntList children = {0};
    for (int loop = 0; loop < analysis->flow->loops.count; loop++) {
        if (analysis->flow->loops.at[loop].parent == parent)
            PUSH(children, loop);
    }
    for (int i = 0; i < children.count && topics->count < MOST_TOPICS; i++) {
        int loop = children.at[i % 2 == 0 ? i / 2 : children.count - 1 - i / 2];
        const Function *holder = analysis->function->blocks.at[analysis->flow->loops.at[loop].head].site.function;
        if (int_list_find(wanted, loop) >= 0 && analysis->loops[loop].iteration && llm_source(holder))
            PUSH(*topics, ((Topic){.loop = loop, .variables = variables_at_head(analysis, loop)}));
        visit_children(analysis, loop, wanted, topics);
    }
}

TopicList topics_choose(Analysis *analysis) {
    TopicList topics = {0};
    visit_children(analysis, NONE, loops_that_matter(analysis), &topics);
    return topics;
}
