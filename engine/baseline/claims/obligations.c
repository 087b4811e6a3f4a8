/* Counts the obligations that are proved. They have no names, and a facts file has no line numbers, so the baseline
 * keeps how many of each kind are open in each loop. */
#include "engine/baseline/claims/claims.h"

#include <string.h>

int obligation_kind(const char *name) {
    for (int kind = CHECK_ASSERT; kind <= CHECK_LENGTH; kind++) {
        if (strcmp(CHECK_NAMES[kind], name) == 0)
            return kind;
    }
    return NONE;
}

ObligationCount obligations_count(Procedure *procedure, int loop, CheckKind kind) {
    Analysis *analysis = procedure->analysis;
    ObligationCount count = {0};
    EACH(finding, analysis->findings) {
        if (finding->kind != kind || analysis->flow->loop_of[finding->statement->block] != loop)
            continue;
        if (finding->verdict == VERDICT_UNKNOWN) {
            analysis->budget.effort = kind == CHECK_ASSERT ? &EFFORT_DEEP : &EFFORT_QUICK;
            if (teacher_confirms(analysis, question_of_obligation(analysis, finding->obligation)))
                finding->verdict = VERDICT_PROVED;
            analysis->budget.effort = &EFFORT_QUICK;
        }
        if (finding->verdict == VERDICT_PROVED)
            count.proved++;
        else
            count.open++;
    }
    return count;
}

void obligations_judge(Procedure *procedure, Claim *claim) {
    ObligationCount accepted;
    if (claim->status != FACT_UNPROVED || !obligation_count_parse(claim->fact.text, &accepted))
        return;
    CheckKind kind = (CheckKind)obligation_kind(claim->fact.topic);
    ObligationCount today = obligations_count(procedure, claim->loop, kind);
    if (today.open > accepted.open)
        return;
    /* Indexes and divisors come and go with the -O level, but an assert only with an edit. */
    bool are_fewer = today.proved + today.open < (int64_t)accepted.proved + accepted.open;
    claim->status = kind == CHECK_ASSERT && are_fewer ? FACT_UNMATCHED : FACT_KEPT;
}
