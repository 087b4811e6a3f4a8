/* An attribute is a promise on which the compiler acts. `access(read_only, 1, 2)` makes a hardened build stop at
 * `p[n]`, even if each caller's buffer is longer than n. So it is not enough that an extent holds: every access must
 * also be proved to stay inside it. */
#include "engine/project/assertions/assertions.h"

#include <string.h>

/* Of `S * (count) <= room`, where S is the size of an element. */
typedef struct {
    const AccessPath *pointer, *count;
} Extent;

static const Variable *pointer_of(const Node *node, const AccessPath *room) {
    return room->views.count > 1 ? room->views.at[room->views.count - 2] : node_parameter(node, room->position);
}

/* `depth` is 0 for parameters, and 1 for fields. */
static bool extent_of(const Node *node, const Predicate *predicate, int depth, Extent *extent) {
    const AccessPath *room = predicate_extent_of(predicate);
    if (!room || predicate->paths.count != 2 || room->views.count != depth + 1 || room->address)
        return false;
    int number = (int)(room - predicate->paths.at);
    *extent = (Extent){room, &predicate->paths.at[1 - number]};
    const char *plain = arena_format("%d * (_%d) <= _%d", pointer_of(node, room)->stride, 1 - number, number);
    return strcmp(predicate->text, plain) == 0 && extent->count->views.count == depth && !extent->count->address;
}

static bool is_about_same_pointer(const Clause *clause, const Clause *extent, const AccessPath *pointer) {
    EACH(path, clause->predicate.paths) {
        bool is_alike =
            path->views.count == pointer->views.count &&
            (extent->invariant ? strcmp(path->views.at[0]->view->path, pointer->views.at[0]->view->path) == 0
                               : path->position == pointer->position);
        if (is_alike && clause != extent && predicate_names_room(&clause->predicate))
            return !extent->invariant || clause->invariant != extent->invariant;
    }
    return false;
}

/* That a struct comes whole is taken for granted, and has nothing to do with the extent. */
static bool is_inside(const Variant *variant, const OutcomeObligation *obligation, const char *element) {
    const Statement *check = statement_by_id(variant->function, obligation->statement);
    int pointer =
        check->safety == SAFETY_PRESUMED && check->operands.count == 2 ? check->operands.at[1].variable : NONE;
    const char *type = pointer >= 0 ? variant->function->variables.at[pointer].pointee : "";
    return obligation->verdict == VERDICT_PROVED ||
           (obligation->kind != CHECK_INDEX && obligation->kind != CHECK_LENGTH) ||
           (*type && strcmp(type, element) != 0);
}

typedef struct {
    const char *element;
    bool stays_inside;
} Trial;

static void take_trial(Project *project, Variant *variant, void *context) {
    (void)project;
    Trial *trial = context;
    trial->stays_inside = variant->outcome.is_analysed;
    EACH(obligation, variant->outcome.obligations)
        trial->stays_inside &= is_inside(variant, obligation, trial->element);
}

/* Once another function is inlined, the compiler holds that one to the extent as well. */
static bool hands_on(Project *project, Node *node, const char *element) {
    const Function *function = body_of(project, node, TRUST_NOTHING)->addressed;
    const Variable *result = node_result(node);
    EACH(block, function->blocks) {
        EACH(call, block->code) {
            for (int i = 0; call->op == OP_CALL && (call->has_body || !call->is_foreign) && i < call->operands.count;
                 i++) {
                int given = call->operands.at[i].variable;
                bool is_own = call->callee && call->callee[0] == '\\' && strcmp(call->callee, "\\through") != 0;
                if (!is_own && given >= 0 && function->variables.at[given].type.is_pointer &&
                    strcmp(function->variables.at[given].pointee, element) == 0)
                    return true;
            }
        }
    }
    return result && result->type.is_pointer && strcmp(result->pointee, element) == 0;
}

/* Whether the function's accesses are proved with no other knowledge of the pointer's size. */
static bool stays_inside(Project *project, Node *node, const Clause *clause, Extent extent) {
    Trial trial = {pointer_of(clause->node, extent.pointer)->pointee, false};
    Variant variant = {node, TO_DECIDE, .trust = clause->invariant ? TRUST_ALL : TRUST_NOTHING};
    EACH(other, node->clauses) {
        if (is_about_same_pointer(*other, clause, extent.pointer))
            PUSH(variant.left_out, *other);
    }
    if (!node->function->skipped && !hands_on(project, node, trial.element))
        variants_analyse(project, (VariantList){&variant, 1, 1}, &EFFORT_CONTRACTS,
                         (Consumer){"trying attributes", take_trial, &trial});
    return trial.stays_inside;
}

static json_object *add_attribute(json_object *function, const char *kind, const char *arguments) {
    json_object *list = json_field(function, "attributes");
    json_object *json = json_append_object(list ? list : json_set_array(function, "attributes"));
    json_set_text(json, "kind", kind);
    json_set_text(json, "text", arguments);
    return json;
}

static bool has_promise(const Node *node, int position, bool of_extent) {
    EACH(promise, node->addressed->promises) {
        if (promise->position == position &&
            (of_extent ? promise->count_position != NONE || promise->count > 0 : promise->is_non_null))
            return true;
    }
    return false;
}

static void add_of_parameters(Project *project, Node *node, json_object *function) {
    uint64_t sized = 0;
    EACH(each, node->clauses) {
        const Clause *clause = *each;
        Extent extent;
        if (clause->is_postcondition || !clause->holds[TRUST_NOTHING] || clause->invariant)
            continue;
        int position = clause->predicate.paths.count > 0 ? clause->predicate.paths.at[0].position : NONE;
        if (clause_is_non_null(clause) && node->demands.non_null >> position & 1 && !has_promise(node, position, false))
            json_set_text(add_attribute(function, "nonnull", arena_format("%d", position + 1)), "non_null",
                          node_parameter(node, position)->name);
        if (!extent_of(node, &clause->predicate, 0, &extent) || extent.pointer->position >= DEMANDED_POSITIONS)
            continue;
        position = extent.pointer->position;
        if (sized >> position & 1 || has_promise(node, position, true) || !stays_inside(project, node, clause, extent))
            continue;
        sized |= UINT64_C(1) << position;
        add_attribute(function, "access",
                      arena_format("%s, %d, %d", node->demands.written >> position & 1 ? "read_write" : "read_only",
                                   position + 1, extent.count->position + 1));
    }
}

/* `data = realloc(data, 2 * capacity); data[capacity] = x; capacity *= 2;` keeps the invariant, and breaks the
 * attribute. So a function that sets either field may touch nothing but the struct. */
static bool touches_only(Project *project, Node *node, const char *type) {
    const Function *function = body_of(project, node, TRUST_NOTHING)->addressed;
    EACH(block, function->blocks) {
        EACH(statement, block->code) {
            bool is_access = statement->op == OP_LOAD || statement->op == OP_STORE;
            const View *view = is_access ? function->variables.at[accessed_array(statement)].view : NULL;
            if (view && !view->ghost && !view->is_endless && strcmp(view->of, type) != 0)
                return false;
            if (statement->op == OP_CHECK && statement->check == CHECK_LENGTH)
                return false;
        }
    }
    return true;
}

static bool all_users_keep_to(Project *project, const Clause *instance, Extent extent) {
    const Unit *unit = instance->node->function->unit;
    int field = field_number(project, unit, extent.pointer->views.at[0], NULL);
    const char *element = extent.pointer->views.at[0]->pointee;
    EACH(node, project->nodes) {
        if (node->function->unit != unit)
            continue;
        if (fields_meet(project, instance->invariant->fields, node->stores)) {
            if (!touches_only(project, node, instance->invariant->type) || hands_on(project, node, element))
                return false;
        } else if (bits_has(node->loads, field) && !stays_inside(project, node, instance, extent)) {
            return false;
        }
    }
    return unit_is_in_sight(unit);
}

static void add_of_type(Project *project, const TypeInvariant *invariant, json_object **functions) {
    EACH(node, project->nodes) {
        EACH(clause, node->clauses) {
            Extent extent;
            if ((*clause)->invariant != invariant || node->function->unit != invariant->unit)
                continue;
            if (extent_of(node, &invariant->predicate, 1, &extent) && all_users_keep_to(project, *clause, extent)) {
                json_object *json = add_attribute(functions[node - project->nodes.at], "counted_by",
                                                  extent.count->views.at[0]->view->path + 1);
                json_set_text(json, "field", extent.pointer->views.at[0]->view->path + 1);
                json_set_text(json, "type", invariant->type);
            }
            return;
        }
    }
}

void attributes_add(Project *project, json_object **functions) {
    EACH(node, project->nodes) {
        if (node->outcome && !node->is_public && has_accesses_checked(project, node))
            add_of_parameters(project, node, functions[node - project->nodes.at]);
    }
    EACH(invariant, project->invariants) {
        if ((*invariant)->type && (*invariant)->holds[TRUST_ALL] && (*invariant)->unit->language.pointer_arithmetic)
            add_of_type(project, *invariant, functions);
    }
}
