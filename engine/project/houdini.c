/* Proves the contracts. As for the lemmas of a loop, the guesses that fail are dropped until the rest hold together.
 * That needs no order, so recursion is no special case. */
#include "engine/project/private.h"

#include <limits.h>

enum { SMALLEST_CLASS = 60, CLASS_FACTOR = 3 };

/* A check holds only if the analysis says so, so a function that could not be analysed keeps none. */
static void drop_failed(Project *project, Variant *variant, void *context) {
    (void)context;
    bool *holds = NEW(bool, variant->subjects.count);
    EACH(obligation, variant->outcome.obligations) {
        if (obligation->kind == CHECK_CONTRACT)
            holds[statement_by_id(variant->function, obligation->statement)->tag] =
                obligation->verdict == VERDICT_PROVED;
    }
    for (int i = 0; i < variant->subjects.count; i++) {
        Subject subject = variant->subjects.at[i];
        if (subject.clause && !holds[i])
            clause_drop(project, subject.clause, variant->trust);
        else if (subject.invariant && !holds[i])
            invariant_drop(project, subject.invariant, variant->trust);
        else if (!subject.clause && !subject.invariant && holds[i])
            invariants_drop_contradictory(project, variant->node);
    }
}

static bool stands(const bool holds[TRUST_COUNT], Trust trust) {
    return holds[trust] && (trust == TRUST_NOTHING || !holds[TRUST_NOTHING]);
}

static bool has_checks(const Project *project, const Node *node, Trust trust) {
    EACH(clause, node->clauses) {
        if ((*clause)->is_postcondition && stands((*clause)->holds, trust))
            return true;
    }
    EACH(callee, node->callees) {
        EACH(clause, (*callee)->clauses) {
            if (clause_is_checked_in(project, *clause, node, NULL) && stands((*clause)->holds, trust))
                return true;
        }
    }
    EACH(invariant, project->invariants) {
        if (!(*invariant)->type && stands((*invariant)->holds, trust) &&
            fields_meet(project, (*invariant)->fields, node->stores))
            return true;
    }
    return false;
}

/* `n > 0` and `n == 0` keep each other, since no object has both. So an invariant must first follow from what
 * initialises it, with no help from the rest. */
void contracts_screen(Project *project) {
    EACH(node, project->nodes) {
        node->is_stale = false;
        EACH(clause, node->clauses)
            node->is_stale |= (*clause)->initialises && (*clause)->holds[TRUST_ALL];
    }
    VariantList variants = variants_of_stale(project, (Variant){.purpose = TO_SCREEN, .trust = TRUST_ALL});
    variants_analyse(project, variants, &EFFORT_CONTRACTS, (Consumer){"trying invariants of types", drop_failed, NULL});
}

/* Functions fall into classes by their size, each some times larger than the one before. */
static int size_class(const Node *node) {
    int size = 0;
    for (int statements = node->addressed->statement_count / SMALLEST_CLASS; statements > 0; statements /= CLASS_FACTOR)
        size++;
    return size;
}

/* Most guesses are wrong, and most of those fail in some small function. So the large ones wait until the small ones
 * have nothing left to drop. */
static VariantList smallest_stale_variants(Project *project, Trust trust) {
    int smallest = INT_MAX;
    EACH(node, project->nodes) {
        node->is_stale =
            node->is_stale && !node->function->skipped && !node->is_left_out && has_checks(project, node, trust);
        if (node->is_stale && size_class(node) < smallest)
            smallest = size_class(node);
    }
    VariantList variants = {0};
    EACH(node, project->nodes) {
        if (node->is_stale && size_class(node) == smallest)
            PUSH(variants, ((Variant){node, TO_CHECK, .trust = trust}));
    }
    return variants;
}

void contracts_settle(Project *project, Trust trust) {
    EACH(node, project->nodes)
        node->is_stale = true;
    for (VariantList variants; (variants = smallest_stale_variants(project, trust)).count > 0;)
        variants_analyse(project, variants, &EFFORT_CONTRACTS, (Consumer){"proving contracts", drop_failed, NULL});
}
