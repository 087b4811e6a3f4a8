/* The test that let the loop go round the last time. A loop that went on while `x * x <= n` has
 * `(x - 1) * (x - 1) <= n`, unless it has not gone round yet. */
#include "engine/learn/examples.h"

static Term one_step_back(Term x, void *facts) {
    const Changing *changing = x->kind == TERM_SYMBOL ? vocabulary_find(facts, x) : NULL;
    if (!changing)
        return NULL;
    /* If an iteration does `x += step` and the step does not depend on x, then x was `x - step` one iteration ago, with
     * the step's own counters moved back too. */
    Term step = term_subtract(term_without_wraps(changing->next), x);
    if (!term_is_over_variables(step) || term_contains(step, x) || term_collect(step, TERM_ITE).count > 0)
        return x;
    Term earlier_step = step;
    EACH(other, ((const LoopFacts *)facts)->changing) {
        if (other->has_constant_step)
            earlier_step = term_replace(earlier_step, other->symbol, term_offset(other->symbol, -other->step));
    }
    return term_subtract(x, earlier_step);
}

TermList guards_one_step_back(const Analysis *analysis, int loop) {
    LoopFacts *facts = &analysis->loops[loop];
    TermList stay = path_conjuncts(facts->iteration->loops[loop].back.path);
    TermList earlier = {0};
    EACH(literal, stay) {
        if (analysis_uses(analysis, "guards") && goals_may_use(*literal) && examples_cover(facts->examples, *literal))
            PUSH(earlier, term_rewrite(*literal, one_step_back, facts));
    }
    return earlier;
}
