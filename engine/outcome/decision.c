/* Puts an obligation's outcome into the source's own words. */
#include "engine/explain/reasons.h"
#include "engine/link/link.h"
#include "engine/outcome/outcome.h"

#include <string.h>

const char *const SOURCE_NAMES[] = {"declared", "shape", "callers", "type invariant", "environment", "observed"};

/* A variant's names do not outlast it. */
static const char *lasting(const char *text) {
    return text ? arena_format("%s", text) : NULL;
}

static const char *explanation_of(const Function *analysed, const OutcomeObligation *obligation) {
    const char *text = text_with_names(analysed, obligation->explanation);
    int head = obligation->explained_at;
    return head == NONE ? text : arena_format("loop at line %d: %s", loop_line(analysed, head), text);
}

void decision_count_elements(Decision *decision, const Statement *check) {
    if (!check->safety || !decision->has_index)
        return;
    int size = check->tag;
    Wide bytes = decision->limit + size - 1;
    bool is_known =
        size != 0 && bytes >= (check->check == CHECK_LENGTH) && (decision->index >= 0 || decision->limit != NONE);
    if (is_known && check->check == CHECK_LENGTH) {
        decision->limit--;
    } else if (is_known && decision->index % size == 0 && bytes % size == 0) {
        decision->index /= size;
        decision->limit = bytes / size;
    } else {
        decision->has_index = false;
    }
}

Decision decision_of(const Function *analysed, const OutcomeObligation *obligation, bool is_public) {
    const Statement *check = statement_by_id(analysed, obligation->statement);
    Decision decision = {check->site, obligation->kind, obligation->verdict, .text = NULL};
    if (obligation->kind != CHECK_ASSERT || obligation->verdict != VERDICT_PROVED || check->text)
        decision.text = lasting(obligation_text(analysed, check));
    decision.completes = check->completes;
    if (obligation->verdict != VERDICT_PROVED)
        decision.reason = reason_for(analysed, check, is_public, obligation->blame);
    if (obligation->explanation)
        decision.explanation = explanation_of(analysed, obligation);
    if (obligation->verdict != VERDICT_REFUTED)
        return decision;
    decision.fails_from_entry = true;
    decision.is_certain = obligation->is_certain;
    decision.has_index = obligation->has_index;
    decision.index = obligation->index;
    decision.limit = obligation->limit;
    decision_count_elements(&decision, check);
    decision.inputs = bindings_of_inputs(analysed, obligation);
    EACH(binding, decision.inputs)
        binding->name = lasting(binding->name);
    return decision;
}

void requirements_add(RequirementList *list, Requirement requirement) {
    EACH(known, *list) {
        if (strcmp(known->text, requirement.text) == 0)
            return;
    }
    PUSH(*list, requirement);
}
