/* The verdict on each obligation, from the analyses of its function: alone, with what is proved of the rest, and on
 * trust. */
#include "engine/project/private.h"

#include "engine/explain/reasons.h"

#include <string.h>

Decision *decision_at(const Node *node, Site site, CheckKind kind) {
    for (int i = 0; node->outcome && i < node->outcome->decisions.count; i++) {
        Decision *decision = &node->outcome->decisions.at[i];
        if (decision_is_about(decision, site, kind))
            return decision;
    }
    return NULL;
}

static bool is_users_to_choose(const Project *project, const Function *function, int number) {
    for (; number != NONE; number = function->variables.at[number].base) {
        const Variable *variable = &function->variables.at[number];
        const Access *access = variable->access;
        if (access && !field_is_input(project, field_number(project, access->unit, access->view_variable,
                                                            variable->base == NONE ? access->address : NULL)))
            return false;
    }
    return true;
}

static bool is_in_static_storage(const Function *function, int number) {
    const Variable *variable = &function->variables.at[number];
    while (variable->base != NONE)
        variable = &function->variables.at[variable->base];
    return variable_in_memory(variable) && !variable->automatic;
}

static bool rests_on_unbounded_length(const Project *project, const Node *node, const Function *function,
                                      const Statement *check) {
    int limit = check->op == OP_CHECK && check->operands.count == 2 ? check->operands.at[1].variable : NONE;
    return limit >= 0 && function->variables.at[limit].kind == VARIABLE_PARAMETER &&
           length_is_unbounded(project, node, function->variables.at[limit].position);
}

static bool may_run_before(const Function *function, const Statement *first, const Statement *second) {
    bool *is_reached = NEW(bool, function->blocks.count);
    IntList waiting = function->blocks.at[first->block].successors;
    UNSHARE(waiting);
    while (waiting.count > 0) {
        int block = waiting.at[--waiting.count];
        for (int i = 0; !is_reached[block] && i < function->blocks.at[block].successors.count; i++)
            PUSH(waiting, function->blocks.at[block].successors.at[i]);
        is_reached[block] = true;
    }
    return is_reached[second->block] || (first->block == second->block && first->id < second->id);
}

/* A run from the function's own entry is one that a user can cause only if users call it, and can choose all that it
 * read. */
static bool is_real(const Project *project, const Node *node, const Function *function,
                    const OutcomeObligation *obligation) {
    const Statement *check = statement_by_id(function, obligation->statement);
    if (!node->is_root)
        return obligation->is_certain && node->is_public && !project->entry;
    if (check->check == CHECK_NULL && check->tag == NEEDS_OWN_NULL && !obligation->is_certain)
        return false;
    EACH(clause, node->clauses) {
        if (!(*clause)->holds[TRUST_ALL] && clause_binds_runs(*clause) && !obligation->is_certain)
            return false;
    }
    EACH(input, obligation->inputs) {
        if (!is_users_to_choose(project, function, input->variable))
            return false;
        if (node->is_main && input->statement == NONE && is_in_static_storage(function, input->variable))
            return false;
    }
    /* The analysis of one file takes a function with a contract of the user's to return anything. */
    EACH(block, function->blocks) {
        EACH(call, block->code) {
            if (call->op == OP_CALL && call->origin == ORIGIN_INPUT && !call->is_foreign && project->library &&
                library_row(project->library, call) && may_run_before(function, call, check))
                return false;
        }
    }
    /* A check of a helper that is inlined has its site in that helper. */
    bool is_own = node_of(project, check->site.function) == node;
    return !(is_own && is_declared_precondition(project, node, check->site)) &&
           !rests_on_unbounded_length(project, node, function, check);
}

/* A test for null that one assumption about the arguments settles needs no search for what it rests on. */
static void take_support(const Node *node, const Function *function, const OutcomeObligation *obligation,
                         Decision *decision) {
    const Statement *check = statement_by_id(function, obligation->statement);
    if (check->safety == SAFETY_PRESUMED && decision->verdict != VERDICT_PROVED) {
        decision->verdict = VERDICT_PROVED;
        decision->fails_from_entry = false;
        decision->presumption =
            (Requirement){presumption_text(function, check), check->format ? SOURCE_ENVIRONMENT : SOURCE_SHAPE};
    }
    /* An index may have become a constant only because two buffers are taken to be apart. */
    bool is_settled = obligation->support != NONE && obligation->kind == CHECK_NULL;
    int tag = is_settled ? statement_by_id(function, obligation->support)->tag : 0;
    const Clause *clause = tag > 0 && tag <= node->clauses.count ? node->clauses.at[tag - 1] : NULL;
    if (clause && !clause->holds[TRUST_NOTHING])
        PUSH(decision->requirements, ((Requirement){predicate_text(node, &clause->predicate), clause->source}));
}

static void merge_into(Decision *same, Decision decision) {
    bool are_both_proved = same->verdict == VERDICT_PROVED && decision.verdict == VERDICT_PROVED;
    Requirement presumption = same->presumption.text ? same->presumption : decision.presumption;
    const char *text = same->text ? same->text : decision.text;
    if (decision.verdict > same->verdict)
        *same = decision;
    else if (are_both_proved)
        same->requirements.count = 0;
    same->presumption = presumption;
    same->text = text;
}

/* Several checks may stand at one call of a library, and the worst speaks for them. */
DecisionList decisions_of(const Project *project, const Node *node, const Outcome *outcome) {
    DecisionList decisions = {0};
    const Function *function = outcome->function;
    EACH(obligation, outcome->obligations) {
        Decision decision = decision_of(function, obligation, node->is_public);
        const Node *home = node_of(project, decision.site.function);
        decision.site.function = home->function;
        /* The analysis of one unit lets a function of another return anything, so its runs show nothing. */
        if (decision.verdict == VERDICT_REFUTED && outcome == node->outcome && node->leaves_unit)
            decision =
                (Decision){decision.site, decision.kind, VERDICT_UNKNOWN, decision.text, .reason = decision.reason};
        if (decision.verdict == VERDICT_REFUTED && !is_real(project, node, function, obligation))
            decision.verdict = VERDICT_UNKNOWN;
        take_support(node, function, obligation, &decision);
        if (decision.verdict == VERDICT_REFUTED)
            PUSH(decision.trace, ((TracedCall){node->function, decision.site.line, .times = 1}));
        Decision *same = NULL;
        for (int i = decisions.count - 1; i >= 0 && site_equal(decisions.at[i].site, decision.site) &&
                                          decisions.at[i].site.function == decision.site.function;
             i--)
            same = decision_is_about(&decisions.at[i], decision.site, decision.kind) ? &decisions.at[i] : same;
        if (!same)
            PUSH(decisions, decision);
        else
            merge_into(same, decision);
    }
    return decisions;
}

void decisions_begin(Project *project) {
    EACH(node, project->nodes) {
        if (!node->outcome)
            continue;
        node->outcome->decisions = decisions_of(project, node, node->outcome);
        node->outcome->is_decided = true;
    }
}

static bool is_open(const Decision *decision) {
    return decision->verdict > VERDICT_CONDITIONAL;
}

static bool has_open_decision(const Node *node) {
    for (int i = 0; node->outcome && i < node->outcome->decisions.count; i++) {
        if (is_open(&node->outcome->decisions.at[i]))
            return true;
    }
    return false;
}

static bool requires_something(const Project *project, const Node *node) {
    EACH(block, node->addressed->blocks) {
        EACH(call, block->code) {
            const Row *row =
                call->op == OP_CALL && !node_called(project, call) ? library_row(project->library, call) : NULL;
            for (int i = 0; row && i < row->steps.count; i++) {
                if (row->steps.at[i].kind == STEP_REQUIRES)
                    return true;
            }
        }
    }
    return false;
}

static bool has_own_check(Project *project, Node *node) {
    EACH(block, body_of(project, node, TRUST_NOTHING)->addressed->blocks) {
        EACH(statement, block->code) {
            if (statement->op == OP_CHECK && project_decides(project, statement))
                return true;
        }
    }
    return false;
}

static bool has_work(Project *project, Node *node) {
    if (project->entry)
        return node->outcome && !node->function->skipped && has_own_check(project, node);
    return node->outcome && !node->function->skipped &&
           (has_open_decision(node) || requires_something(project, node) || has_accesses_checked(project, node) ||
            references_have_obligations(node));
}

static bool passes_null(const Decision *decision) {
    EACH(input, decision->inputs) {
        if (input->text && input->number == 0)
            return true;
    }
    return false;
}

/* A run knows no sizes, and its buffers can be as large as a precondition wants. */
static bool may_break_precondition(const Node *node, const Decision *refuted) {
    if (node->bodies[TRUST_ALL].relies_on & (RELIES_ON_ROWS | RELIES_ON_SIZES))
        return true;
    EACH(clause, node->clauses) {
        bool is_harmless =
            predicate_names_room(&(*clause)->predicate) ||
            ((*clause)->is_seed && node->function->unit->language.pointer_arithmetic && !passes_null(refuted));
        if (clause_binds_runs(*clause) && !(*clause)->holds[TRUST_NOTHING] && !is_harmless)
            return true;
    }
    return false;
}

/* A run that was found earlier stands, unless it may break a precondition that is known now. */
static void take_outcome(Project *project, const Variant *variant) {
    Node *node = variant->node;
    DecisionList found = decisions_of(project, node, &variant->outcome);
    EACH(next, found) {
        Decision *decision = decision_at(node, next->site, next->kind);
        if (next->verdict == VERDICT_PROVED && variant->trust == TRUST_ALL)
            next->verdict = VERDICT_CONDITIONAL;
        if (!decision) {
            PUSH(node->outcome->decisions, *next);
            continue;
        }
        /* The search keeps every precondition, so what it has found is final. */
        if (decision->verdict == VERDICT_REFUTED && !decision->fails_from_entry)
            continue;
        bool stands = decision->verdict == VERDICT_REFUTED && next->verdict == VERDICT_UNKNOWN &&
                      !(variant->trust == TRUST_ALL && may_break_precondition(node, decision));
        next->text = decision->text ? decision->text : next->text;
        bool keeps_its_run = decision->verdict == VERDICT_REFUTED && next->verdict == VERDICT_REFUTED &&
                             !may_break_precondition(node, decision);
        if (is_open(decision) && !stands && !keeps_its_run)
            *decision = *next;
    }
}

static bool has_conditional(const Node *node) {
    EACH(decision, node->outcome->decisions) {
        if (decision->verdict == VERDICT_CONDITIONAL && decision->requirements.count == 0)
            return true;
    }
    return false;
}

/* A deep search is of no use where a run has already failed, or where trust adds nothing. */
static bool is_worth_a_deep_search(const Node *node) {
    EACH(decision, node->outcome->decisions) {
        if (decision->verdict == VERDICT_UNKNOWN && !decision->fails_from_entry)
            return true;
    }
    return false;
}

static void take_variant(Project *project, Variant *variant, void *conditional) {
    Arena *outer = arena_switch(project->arena);
    take_outcome(project, variant);
    UNSHARE(variant->assumed);
    if (has_conditional(variant->node))
        PUSH(*(VariantList *)conditional, *variant);
    arena_switch(outer);
}

void decisions_try(Project *project, Trust trust, const Effort *effort) {
    VariantList variants = {0};
    EACH(node, project->nodes) {
        bool is_new = trust == TRUST_NOTHING && !effort->pursues_obligations;
        bool is_wanted = is_new ? has_work(project, node) : has_open_decision(node) && !node->function->skipped;
        if (is_wanted && (!effort->pursues_obligations || is_worth_a_deep_search(node)))
            PUSH(variants, ((Variant){node, TO_DECIDE, .trust = trust}));
    }
    VariantList conditional = {0};
    variants_analyse(project, variants, effort, (Consumer){"deciding obligations", take_variant, &conditional});
    conditions_find(project, conditional, effort);
}

static void take_declared(const Project *project, const Node *node) {
    EACH(decision, node->outcome->decisions) {
        const char *documented = node->function->documented[decision->kind];
        if (is_open(decision) && documented && node->is_public) {
            *decision = (Decision){decision->site, decision->kind, VERDICT_CONDITIONAL, .text = decision->text};
            PUSH(decision->requirements, ((Requirement){documented, SOURCE_DECLARED}));
        }
        if (!is_open(decision) || decision->kind != CHECK_ASSERT || !node->is_public ||
            !is_declared_precondition(project, node, decision->site))
            continue;
        decision->verdict = VERDICT_CONDITIONAL;
        const char *text =
            decision->text ? decision->text : arena_format("the assert at line %d holds", decision->site.line);
        PUSH(decision->requirements, ((Requirement){text, SOURCE_DECLARED}));
    }
}

void decisions_take_presumptions(const Project *project) {
    EACH(node, project->nodes) {
        for (int i = 0; node->outcome && i < node->outcome->decisions.count; i++) {
            Decision *decision = &node->outcome->decisions.at[i];
            if (!decision->presumption.text || is_open(decision))
                continue;
            decision->requirements.count = decision->verdict == VERDICT_PROVED ? 0 : decision->requirements.count;
            decision->verdict = VERDICT_CONDITIONAL;
            requirements_add(&decision->requirements, decision->presumption);
        }
    }
}

void decisions_mark_work(Project *project) {
    EACH(node, project->nodes)
        node->is_stale = has_work(project, node);
}

/* Whether every way to the block goes through another. */
static bool is_dominated(const Flow *flow, int block, int dominator) {
    bool *is_reached = NEW(bool, flow->function->blocks.count);
    is_reached[0] = dominator != 0;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        EACH(number, flow->order) {
            for (int i = 0; !is_reached[*number] && *number != dominator && i < flow->predecessors[*number].count; i++)
                has_grown |= is_reached[*number] = is_reached[flow->predecessors[*number].at[i]];
        }
    }
    return !is_reached[block];
}

/* A failed assert is a block of its own, beside the one that goes on. */
static void hide_behind(const Node *node, const Decision *failure) {
    const Flow *flow = flow_find_loops(node->addressed);
    int block = failure->site.block;
    bool is_beside = failure->kind == CHECK_ASSERT && flow->predecessors[block].count == 1;
    int last = is_beside ? flow->predecessors[block].at[0] : block;
    EACH(decision, node->outcome->decisions) {
        Site site = decision->site;
        bool is_later = site.block == last ? !is_beside && site.statement > failure->site.statement
                                           : is_dominated(flow, site.block, last);
        bool is_in_its_loop =
            flow->loop_of[last] != NONE && loop_contains(flow, &flow->loops.at[flow->loop_of[last]], site.block);
        if (decision == failure || decision->verdict == VERDICT_REFUTED || !is_later || is_in_its_loop)
            continue;
        *decision = (Decision){site, decision->kind, VERDICT_UNKNOWN, .text = decision->text};
        decision->reason =
            arena_format("it lies behind the failure at line %d, which every call meets first", failure->site.line);
    }
}

static void explain_failure_from_entry(const Node *node, Decision *decision) {
    const char *when =
        decision->inputs.count > 0 ? arena_format("when %s", bindings_text(decision->inputs)) : "when it is reached";
    decision->reason =
        arena_format("it fails in %s %s, and no calls were found that lead to that, nor a contract that rules it out",
                     node->function->name, when);
}

/* For `s->a[i]`, the front end checks the index and the engine that s has such an array. Users see one obligation. */
static void give_site_of_access(const Node *node, Decision *decision) {
    const StatementList *code = &node->addressed->blocks.at[decision->site.block].code;
    Site site = decision->site;
    EACH(check, *code) {
        if (check->op == OP_CHECK && check->check == decision->kind && check->site.statement < site.statement)
            decision->site.statement = check->site.statement;
    }
}

void decisions_finish(Project *project) {
    EACH(node, project->nodes) {
        for (int i = 0; node->outcome && i < node->outcome->decisions.count; i++) {
            Decision *decision = &node->outcome->decisions.at[i];
            if (decision->verdict == VERDICT_UNKNOWN && decision->fails_from_entry)
                explain_failure_from_entry(node, decision);
            if (decision->is_certain && decision->verdict == VERDICT_REFUTED)
                hide_behind(node, decision);
            if (decision->completes)
                give_site_of_access(node, decision);
        }
    }
}

void decisions_take_declared(const Project *project) {
    EACH(node, project->nodes) {
        if (node->outcome)
            take_declared(project, node);
    }
}
