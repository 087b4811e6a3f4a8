/* Says in the source's own words what an obligation is about, and what is missing to decide it. */
#ifndef HOLDFAST_ENGINE_EXPLAIN_REASONS_H
#define HOLDFAST_ENGINE_EXPLAIN_REASONS_H

#include "engine/explain/abduce.h"

/* Such as `a[i + 1]`; NULL when it cannot be told briefly. */
const char *obligation_text(const Function *promoted, const Statement *check);
/* Whether the branch that ends a block belongs to the condition of an assert that it leads to. */
bool is_test_of(const Block *branch, const Statement *assertion);
/* What a presumed check takes for granted. */
const char *presumption_text(const Function *promoted, const Statement *check);
const char *reason_for(const Function *promoted, const Statement *check, bool is_public, Blame blame);

#endif
