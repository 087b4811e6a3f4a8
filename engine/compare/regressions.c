/* A difference may be meant, and a failure that no user can cause fails no gate. So a regression is sought only from
 * the functions that users call: those that lead to an edit, and those that read the state which it writes. */
#include "engine/compare/private.h"

#include <string.h>

enum {
    ROOTS_PER_EDIT = 4,
    MOST_READERS = 3,
    MOST_ROOTS = 24,
    FEW_ROOTS = 3,
    STEPS = 100000,
    MOST_STEPS = 16 * STEPS,
    DEEPEST_CALLEE = 3,
    MOST_ANALYSED = 60
};

static bool node_list_has(NodeList list, const Node *node) {
    EACH(item, list) {
        if (*item == node)
            return true;
    }
    return false;
}

static void add_once(NodeList *list, Node *node) {
    if (!node_list_has(*list, node))
        PUSH(*list, node);
}

static bool may_regress(const Change *change) {
    return change->is_edited && change->nodes[NEW] && change->status != SAME;
}

/* The old root that is the new one's counterpart, if there is one. */
static void add_root(const Comparison *comparison, Node *new_root, NodeList *roots) {
    Node *old = change_of(comparison, NEW, new_root)->nodes[OLD];
    if (old && old->is_root && roots->count < MOST_ROOTS)
        add_once(roots, old);
}

static void add_readers(const Comparison *comparison, const Change *change, NodeList *roots) {
    const Project *project = comparison->trees[NEW].project;
    const Node *writer = change->nodes[NEW];
    Bits state = bits_new(project->fields.count);
    EACH_BIT(field, writer->reads, project->fields.count) {
        if (!field_is_input(project, field) && (bits_has(writer->writes, field) || references_change_contents(writer)))
            bits_add(state, field);
    }
    EACH_BIT(field, writer->stores, project->fields.count) {
        if (!field_is_input(project, field))
            bits_add(state, field);
    }
    int found = 0;
    EACH(node, project->nodes) {
        bool reads = node->is_root && node != writer && node->function->unit == writer->function->unit &&
                     fields_meet(project, state, node->reads);
        if (reads && found++ < MOST_READERS)
            add_root(comparison, node, roots);
    }
}

static NodeList roots_to_search(const Comparison *comparison) {
    NodeList roots = {0};
    for (int rank = 0; rank < ROOTS_PER_EDIT; rank++) {
        EACH(change, comparison->changes) {
            NodeList nearest = may_regress(*change)
                                   ? roots_nearest_to(comparison->trees[NEW].project, (*change)->nodes[NEW])
                                   : (NodeList){0};
            if (rank < nearest.count)
                add_root(comparison, nearest.at[rank], &roots);
        }
    }
    EACH(change, comparison->changes) {
        if (may_regress(*change) && is_paired(*change))
            add_readers(comparison, *change, &roots);
    }
    return roots;
}

/* A function's preconditions come from its own text and from what its callees need. */
static NodeList with_callees(NodeList nodes) {
    UNSHARE(nodes);
    for (int depth = 0, first = 0; depth < DEEPEST_CALLEE; depth++) {
        for (int last = nodes.count; first < last; first++) {
            EACH(callee, nodes.at[first]->callees) {
                if (nodes.count < MOST_ANALYSED)
                    add_once(&nodes, *callee);
            }
        }
    }
    return nodes;
}

static bool relates_two_fields(const TypeInvariant *invariant) {
    return invariant->type && invariant->holds[TRUST_ALL] && invariant->predicate.paths.count == 2 &&
           !strpbrk(invariant->predicate.text, "+-*(");
}

/* With no code in sight that sets `size`, both `used <= size` and `size <= used` may be kept. They would leave the
 * search only buffers that are full. */
static void drop_converse_invariants(Project *project) {
    EACH(later, project->invariants) {
        for (TypeInvariant **earlier = project->invariants.at; earlier < later; earlier++) {
            if (!relates_two_fields(*earlier) || !relates_two_fields(*later))
                continue;
            bool has_same_fields = true;
            for (int field = 0; field < project->fields.count; field++)
                has_same_fields &= bits_has((*earlier)->fields, field) == bits_has((*later)->fields, field);
            if (has_same_fields && strcmp((*earlier)->type, (*later)->type) == 0)
                invariant_drop(project, *later, TRUST_ALL);
        }
    }
}

/* NULL unless the clause is a precondition on the extent of a field. */
static const AccessPath *field_sized_by(const Clause *clause) {
    const AccessPath *sized = clause->is_postcondition ? NULL : predicate_extent_of(&clause->predicate);
    return sized && sized->views.count > 1 && clause->predicate.paths.count > 1 ? sized : NULL;
}

static bool names_an_argument(const Predicate *predicate) {
    EACH(path, predicate->paths) {
        if (path->views.count == 0)
            return true;
    }
    return false;
}

static bool has_capacity(const Node *root, const AccessPath *buffer) {
    EACH(clause, root->clauses) {
        const AccessPath *sized = field_sized_by(*clause);
        const Predicate *predicate = &(*clause)->predicate;
        if (sized && (*clause)->holds[TRUST_ALL] && have_one_pointer(sized, buffer) && predicate->paths.count == 2 &&
            !names_an_argument(predicate))
            return true;
    }
    return false;
}

/* Beside `data` has `size` bytes, a guess that it has `used + n` would make any buffer large enough for the call. */
static void keep_only_capacities(Node *root) {
    ClauseList kept = {0};
    EACH(clause, root->clauses) {
        const AccessPath *sized = field_sized_by(*clause);
        if (!sized || !names_an_argument(&(*clause)->predicate) || !has_capacity(root, sized))
            PUSH(kept, *clause);
    }
    root->clauses = kept;
}

static void seek_in_pairs(Comparison *comparison) {
    Driver *driver = comparison->driver;
    NodeList roots = roots_to_search(comparison);
    if (roots.count == 0)
        return;
    driver->program = comparison->trees[OLD].program;
    project_seek_contracts(comparison->trees[OLD].project, with_callees(roots));
    drop_converse_invariants(comparison->trees[OLD].project);
    EACH(root, roots)
        keep_only_capacities(*root);
    long steps = MOST_STEPS;
    for (int count = roots.count; count > FEW_ROOTS && steps > STEPS; count /= 2)
        steps /= 2;
    for (int i = 0; i < roots.count && !driver_is_late(driver); i++) {
        driver_show_progress(driver, i, roots.count, "looking for calls that now fail");
        runs_seek_regression(comparison, roots.at[i], steps);
    }
}

/* The search would make up what such a callee returns. */
static bool calls_unread(const Comparison *comparison, Node *root) {
    NodeList nodes = with_callees((NodeList){&root, 1, 1});
    EACH(node, nodes) {
        EACH(block, (*node)->addressed->blocks) {
            EACH(statement, block->code) {
                if (is_unread(comparison, statement))
                    return true;
            }
        }
    }
    return false;
}

static void seek_in_added(Comparison *comparison) {
    NodeList added = {0};
    EACH(change, comparison->changes) {
        Node *node = (*change)->nodes[NEW];
        if ((*change)->status == ADDED && node->is_root && !json_flag(node->function->unit->json, "helper") &&
            !calls_unread(comparison, node))
            PUSH(added, node);
    }
    if (added.count == 0)
        return;
    NodeList analysed = with_callees(added);
    comparison->driver->program = comparison->trees[NEW].program;
    project_seek_failures(comparison->trees[NEW].project, analysed);
    EACH(node, analysed) {
        Change *change = change_of(comparison, NEW, *node);
        EACH(decision, (*node)->outcome->decisions) {
            const TracedCall *first = decision->trace.at;
            while (first && first->has_returned)
                first++;
            /* A fault that was there, and has only moved into a helper, is none of the edit's. */
            if (change->status != ADDED || decision->verdict != VERDICT_REFUTED || !first ||
                !node_list_has(added, node_of(comparison->trees[NEW].project, first->function)))
                continue;
            Behaviour fails = failure_behaviour(NULL, comparison->language, &(Failure){.kind = decision->kind});
            change->status = REGRESSED;
            change->evidence = (Evidence){first->function, *decision, .difference.new = fails};
        }
    }
}

/* The callers through which it fails have regressed with it. */
static void spread_to_callers(Comparison *comparison, Change *change) {
    EACH(call, change->evidence.run.trace) {
        const Node *node = call->has_returned ? NULL : node_of(comparison->trees[NEW].project, call->function);
        Change *caller = node ? change_of(comparison, NEW, node) : NULL;
        if (caller == change)
            return;
        if (caller && caller->status != UNCHANGED && caller->status != REGRESSED && caller->status != ADDED) {
            caller->status = REGRESSED;
            caller->evidence = change->evidence;
            caller->cause = change;
        }
    }
}

void regressions_find(Comparison *comparison) {
    seek_in_pairs(comparison);
    seek_in_added(comparison);
    EACH(change, comparison->changes) {
        if ((*change)->status == REGRESSED && !(*change)->cause)
            spread_to_callers(comparison, *change);
    }
}
