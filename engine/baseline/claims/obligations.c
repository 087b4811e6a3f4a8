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

int obligations_count(Subject *subject, int loop, CheckKind kind, int *open) {
    Analysis *analysis = subject->analysis;
    int count = 0;
    *open = 0;
    EACH(finding, analysis->findings) {
        if (finding->kind != kind || analysis->flow->loop_of[finding->statement->block] != loop)
            continue;
        if (finding->verdict == VERDICT_UNKNOWN) {
            Question question = question_of_obligation(analysis, finding->obligation);
            bool failed = false;
            analysis->options.deep = kind == CHECK_ASSERT;
            if (teacher_decide(analysis, teacher_query(analysis, &question), &failed, NULL) == ANSWER_PROVED)
                finding->verdict = VERDICT_PROVED;
            analysis->options.deep = false;
        }
        count++;
        *open += finding->verdict != VERDICT_PROVED;
    }
    return count;
}
