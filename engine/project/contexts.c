/* A contract can say only so much. That `skip(p, end)` stays inside its caller's buffer, or that the two strings of a
 * copy are different blocks, is plain once the helper stands in its callers. So private functions with open obligations
 * are inlined into all that call them, and such an obligation holds if every copy of it does. */
#include "engine/project/private.h"

/* In statements. A helper with many callers must be small, and a root that has grown too large is not analysed. */
enum { MOST_COPIED = 1500, LARGEST_ROOT = 2500, WHOLE_PROGRAM_FACTOR = 8 };

typedef struct {
    enum { UNSEEN, BEGUN, DONE } state;
    bool is_recursive, is_absorbed;
    bool has_open; /* itself, or a callee that it has absorbed */
    int size;      /* with those callees */
    NodeList contents;
    bool is_missed;    /* some root that holds it was not analysed */
    Decision *results; /* by decision: the worst of its copies, without a site's function until there is one */
} Context;

typedef struct {
    Project *project;
    Trust trust;
    Context *contexts;
} Inliner;

static Context *context_of(const Inliner *inliner, const Node *node) {
    return &inliner->contexts[node - inliner->project->nodes.at];
}

static bool is_wanted(const Decision *decision) {
    return decision->verdict == VERDICT_UNKNOWN;
}

static bool has_wanted(const Node *node) {
    for (int i = 0; node->outcome && i < node->outcome->decisions.count; i++) {
        if (is_wanted(&node->outcome->decisions.at[i]))
            return true;
    }
    return false;
}

static int scaled(const Inliner *inliner, int size) {
    return inliner->project->entry ? WHOLE_PROGRAM_FACTOR * size : size;
}

static Node *callee_of(const Inliner *inliner, const Statement *statement) {
    return statement->op == OP_CALL ? node_called(inliner->project, statement) : NULL;
}

/* 0 unless each call of it can be inlined. */
static int count_calls(const Inliner *inliner, const Node *node) {
    int count = 0;
    EACH(caller, node->callers) {
        if ((*caller)->function->unit != node->function->unit || (*caller)->function->skipped)
            return 0;
        EACH(block, (*caller)->addressed->blocks) {
            EACH(statement, block->code) {
                if (callee_of(inliner, statement) == node &&
                    !node_relied_on(inliner->project, statement, inliner->trust))
                    return 0;
                count += callee_of(inliner, statement) == node;
            }
        }
    }
    return count;
}

static void survey(const Inliner *inliner, Node *node) {
    Context *context = context_of(inliner, node);
    context->is_recursive |= context->state == BEGUN;
    if (context->state != UNSEEN || node->function->skipped)
        return;
    context->state = BEGUN;
    context->has_open = has_wanted(node);
    PUSH(context->contents, node);
    EACH(block, body_of(inliner->project, node, inliner->trust)->addressed->blocks) {
        context->size += block->code.count;
        EACH(statement, block->code) {
            Node *callee = callee_of(inliner, statement);
            if (callee)
                survey(inliner, callee);
            const Context *inner = callee ? context_of(inliner, callee) : NULL;
            for (int i = 0; inner && inner->is_absorbed && i < inner->contents.count; i++)
                PUSH(context->contents, inner->contents.at[i]);
            context->size += inner && inner->is_absorbed ? inner->size : 0;
            context->has_open |= inner && inner->is_absorbed && inner->has_open;
        }
    }
    context->state = DONE;
    bool may_be = !node->is_public && !context->is_recursive && has_accesses_checked(inliner->project, node);
    int calls = may_be && context->size <= scaled(inliner, MOST_COPIED) ? count_calls(inliner, node) : 0;
    context->is_absorbed = calls > 0 && calls * context->size <= scaled(inliner, MOST_COPIED);
}

static void take_copy(const Inliner *inliner, const Variant *variant, const Decision *copy) {
    const Node *home = node_of(inliner->project, copy->site.function);
    const Decision *decision = decision_at(home, copy->site, copy->kind);
    if (!decision || !is_wanted(decision))
        return;
    Decision *result = &context_of(inliner, home)->results[decision - home->outcome->decisions.at];
    result->site = copy->site;
    result->verdict = copy->verdict > result->verdict ? copy->verdict : result->verdict;
    result->presumption = copy->presumption.text ? copy->presumption : result->presumption;
    RequirementList conditions = inliner->trust == TRUST_ALL ? conditions_of_variant(variant) : (RequirementList){0};
    EACH(condition, conditions) {
        if (home != variant->node && condition->source != SOURCE_ENVIRONMENT)
            condition->text = arena_format("%s in %s", condition->text, variant->node->function->name);
        requirements_add(&result->requirements, *condition);
    }
}

static void miss(const Inliner *inliner, const Node *root) {
    EACH(inner, context_of(inliner, root)->contents)
        context_of(inliner, *inner)->is_missed = true;
}

static void take_root(Project *project, Variant *variant, void *inliner) {
    if (!variant->outcome.is_analysed)
        miss(inliner, variant->node);
    Arena *outer = arena_switch(project->arena);
    DecisionList copies = decisions_of(project, variant->node, &variant->outcome);
    EACH(copy, copies)
        take_copy(inliner, variant, copy);
    arena_switch(outer);
}

static void take_results(const Inliner *inliner, const Node *node) {
    const Context *context = context_of(inliner, node);
    for (int i = 0; node->outcome && !context->is_missed && i < node->outcome->decisions.count; i++) {
        Decision *decision = &node->outcome->decisions.at[i];
        Decision result = context->results[i];
        if (!result.site.function || result.verdict != VERDICT_PROVED)
            continue;
        *decision = (Decision){decision->site,
                               decision->kind,
                               inliner->trust == TRUST_ALL ? VERDICT_CONDITIONAL : VERDICT_PROVED,
                               decision->text,
                               result.requirements,
                               result.presumption,
                               .completes = decision->completes};
    }
}

void contexts_decide(Project *project, Trust trust, const Effort *effort) {
    Inliner inliner = {project, trust, NEW(Context, project->nodes.count)};
    VariantList roots = {0};
    EACH(node, project->nodes) {
        context_of(&inliner, node)->results = NEW(Decision, node->outcome ? node->outcome->decisions.count : 0);
        if (has_accesses_checked(project, node))
            survey(&inliner, node);
    }
    bool *is_absorbed = NEW(bool, project->nodes.count);
    EACH(node, project->nodes) {
        const Context *context = context_of(&inliner, node);
        is_absorbed[node - project->nodes.at] = context->is_absorbed;
        bool is_news = context->contents.count > 1 || (project->entry && effort->pursues_obligations);
        if (context->is_absorbed || !context->has_open || !is_news)
            continue;
        if (context->size > scaled(&inliner, LARGEST_ROOT))
            miss(&inliner, node);
        else
            PUSH(roots, ((Variant){node, TO_DECIDE, .trust = trust, .is_absorbed = is_absorbed}));
    }
    variants_analyse(project, roots, effort, (Consumer){"deciding helpers at their calls", take_root, &inliner});
    EACH(node, project->nodes)
        take_results(&inliner, node);
}
