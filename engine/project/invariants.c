/* Invariants of types and of a file's statics. One of statics is proved: it holds of their first values, and all that
 * writes them is in sight. Users can write a struct, so the invariant of a type is a precondition. It is believed only
 * if every function of the project that outsiders can call keeps it, since any other would explain bugs away. */
#include "engine/project/private.h"

#include "engine/exec/run.h"

#include <string.h>

enum { MOST_INVARIANTS = 32 }; /* of one type, or one file */

/* Evaluates the predicate by running it, with a number in place of each path. */
static bool holds_of_values(const Unit *unit, const Predicate *predicate, const Wide *values) {
    Predicate of_numbers = *predicate;
    UNSHARE(of_numbers.paths);
    OperandList arguments = {0};
    for (int i = 0; i < of_numbers.paths.count; i++) {
        of_numbers.paths.at[i] = (AccessPath){.position = i};
        PUSH(arguments, constant_operand(values[i]));
    }
    Function *function = NEW(Function, 1);
    *function = (Function){.unit = unit, .symbol = "", .addressed = function};
    PUSH(function->blocks, ((Block){.end = END_STOP, .operand.variable = OPERAND_ABSENT}));
    Emitter emitter = {function, &function->blocks.at[0].code, {.function = function}};
    emit_assume(&emitter, predicate_compile(&emitter, &of_numbers, arguments, operand_of(OPERAND_ABSENT)));
    emit_check(&emitter, CHECK_ASSERT, constant_operand(0), operand_of(OPERAND_ABSENT));
    link_finish(function);
    Run run = run_function(flow_find_loops(function),
                           (RunPlan){.random = &(Random){1}, .spread = 1, .steps = function->statement_count + 2});
    return run.failures.count == 1 && run.failures.at[0].is_exact;
}

static bool holds_of_zeros(const TypeInvariant *invariant) {
    return holds_of_values(invariant->unit, &invariant->predicate, NEW(Wide, invariant->predicate.paths.count));
}

static bool holds_at_start(const Unit *unit, const Predicate *predicate) {
    Wide *values = NEW(Wide, predicate->paths.count);
    for (int i = 0; i < predicate->paths.count; i++) {
        const AccessPath *path = &predicate->paths.at[i];
        const Variable *view = path->views.at[0];
        if (!object_initial_value(path->address->object, &unit->language, view->view->offset, view->view->size,
                                  &values[i]))
            return false;
        values[i] = type_wrap(view->type, values[i]);
    }
    return holds_of_values(unit, predicate, values);
}

static bool is_about_statics(const Node *home, const Predicate *predicate) {
    const Unit *unit = home->function->unit;
    EACH(path, predicate->paths) {
        if (path->owner != unit || !path->address->object->is_private || path->views.count != 1 ||
            path->views.at[0]->view->bits > 0)
            return false;
    }
    return unit_is_in_sight(unit) && !unit->language.racy_heap;
}

/* The type of the one parameter whose fields it speaks of, or NULL. */
static const char *type_spoken_of(const Node *home, const Predicate *predicate) {
    const Variable *parameter = node_parameter(home, predicate->paths.at[0].position);
    EACH(path, predicate->paths) {
        if (!parameter || path->position != parameter->position || path->views.count == 0)
            return NULL;
        /* Whoever writes another object, such as a list in a field, is not held to this one's invariant. */
        for (int i = 1; i < path->views.count; i++) {
            if (!path->views.at[i]->view->is_constant)
                return NULL;
        }
        const View *first = path->views.at[0]->view;
        /* Where a class can guard its fields, one that it leaves open is for users to set. */
        if (!home->function->unit->language.pointer_arithmetic && !first->is_guarded)
            return NULL;
        if (!strchr(first->path, '.') || first->is_endless ||
            (*first->of && strcmp(first->of, parameter->pointee) != 0))
            return NULL;
    }
    bool is_about_size_alone = predicate->paths.count == 1 && predicate->paths.at[0].views.at[0]->view->ghost;
    return *parameter->pointee && !is_about_size_alone ? parameter->pointee : NULL;
}

static void mark_callers(const Node *node) {
    EACH(caller, node->callers)
        (*caller)->is_stale = true;
}

void clause_drop(Project *project, Clause *clause, Trust trust) {
    if (!clause->holds[trust])
        return;
    clause->holds[trust] = false;
    if (clause->is_postcondition)
        mark_callers(clause->node);
    else
        clause->node->is_stale = true;
    if (trust == TRUST_ALL && clause->is_postcondition && clause->invariant && clause->invariant->holds[TRUST_ALL])
        invariant_note_break(project, clause->node, clause->invariant);
}

void invariant_drop(Project *project, TypeInvariant *invariant, Trust trust) {
    if (!invariant->holds[trust])
        return;
    invariant->holds[trust] = invariant->holds[TRUST_ALL] = false;
    EACH(node, project->nodes) {
        node->is_stale |= !invariant->type && node_names_any(project, node, invariant->fields);
        EACH(clause, node->clauses) {
            if ((*clause)->invariant == invariant && !(*clause)->holds[TRUST_NOTHING])
                clause_drop(project, *clause, TRUST_ALL);
        }
    }
}

static bool is_first_field(const TypeInvariant *invariant, const View *view) {
    EACH(path, invariant->predicate.paths) {
        const View *first = path->views.at[0]->view;
        if (first->offset == view->offset && strcmp(first->path, view->path) == 0 && strcmp(first->of, view->of) == 0)
            return true;
    }
    return false;
}

/* Whether a contract can speak of the object: it is a parameter's, or the function's own to make. */
static bool is_followed(const Node *node, const TypeInvariant *invariant, int pointer) {
    const Variable *variable = pointer >= 0 ? &node->addressed->variables.at[pointer] : NULL;
    const Variable *result = node_result(node);
    if (!variable || variable->kind == VARIABLE_ADDRESS || variable->into != NONE)
        return true;
    if (variable->kind == VARIABLE_PARAMETER)
        return !node->is_assigned[pointer];
    return result && strcmp(result->pointee, invariant->type) == 0;
}

static bool is_store_of(const Function *function, const Statement *statement, const TypeInvariant *invariant) {
    return statement->op == OP_STORE && !statement->advisory &&
           is_first_field(invariant, function->variables.at[statement->target].view);
}

static bool points_at_type(const Function *function, int pointer, const TypeInvariant *invariant) {
    return pointer >= 0 && strcmp(function->variables.at[pointer].pointee, invariant->type) == 0;
}

static bool is_overwrite_of(const Function *function, const Statement *statement, const TypeInvariant *invariant) {
    return statement->effect && statement->effect->cause != CAUSE_END && statement->effect->offset == 0 &&
           points_at_type(function, statement->operands.at[0].variable, invariant);
}

static bool initialises(const Project *project, const Node *node, const TypeInvariant *invariant) {
    EACH(block, node->addressed->blocks) {
        EACH(statement, block->code) {
            if (is_overwrite_of(node->addressed, statement, invariant))
                return true;
        }
    }
    bool sets_all = !fields_meet(project, invariant->fields, node->loads);
    EACH_BIT(field, invariant->fields, project->fields.count)
    sets_all &= bits_has(node->stores, field);
    return sets_all || node->function->is_constructor;
}

static void add_instance(Project *project, Node *node, TypeInvariant *invariant, int subject, bool is_postcondition) {
    Clause clause = {.is_postcondition = is_postcondition,
                     .source = SOURCE_TYPE_INVARIANT,
                     .predicate = predicate_about(invariant->predicate, subject),
                     .invariant = invariant,
                     .subject = subject,
                     .initialises = is_postcondition && (subject == NONE || initialises(project, node, invariant)),
                     .round = invariant->round};
    invariant->has_initialiser |= clause.initialises;
    if (clause_add(project, node, clause)) {
        EACH(caller, node->callers)
            (*caller)->is_stale = true;
    }
}

/* A constructor's own object has no invariant yet. */
static void require_of(Project *project, Node *node, TypeInvariant *invariant, int position) {
    if (!node->function->is_constructor || position != 0)
        add_instance(project, node, invariant, position, false);
}

/* The function changes the object under this pointer, so it must leave the invariant true of it. */
static bool ensure_of(Project *project, Node *node, TypeInvariant *invariant, int pointer) {
    const Variable *variable = pointer >= 0 ? &node->addressed->variables.at[pointer] : NULL;
    if (!is_followed(node, invariant, pointer))
        return false;
    if (variable && variable->kind == VARIABLE_PARAMETER) {
        require_of(project, node, invariant, variable->position);
        add_instance(project, node, invariant, variable->position, true);
    } else if (node_result(node) && strcmp(node_result(node)->pointee, invariant->type) == 0) {
        add_instance(project, node, invariant, NONE, true);
    }
    return true;
}

/* False when the function writes the fields of an object that no contract can follow. */
static bool instantiate_in(Project *project, Node *node, TypeInvariant *invariant, bool *has_writer) {
    const Function *function = node->addressed;
    bool is_reader = fields_meet(project, invariant->fields, node->reads);
    for (int v = 0; v < function->variables.count; v++) {
        const Variable *parameter = &function->variables.at[v];
        if (parameter->kind != VARIABLE_PARAMETER || !points_at_type(function, v, invariant) || node->is_assigned[v])
            continue;
        if (is_reader)
            require_of(project, node, invariant, parameter->position);
        if (function->is_constructor && parameter->position == 0) {
            *has_writer = true;
            add_instance(project, node, invariant, 0, true);
        }
    }
    EACH(block, function->blocks) {
        EACH(statement, block->code) {
            bool is_store = is_store_of(function, statement, invariant);
            bool is_overwritten = is_overwrite_of(function, statement, invariant);
            *has_writer |= is_store;
            if ((is_store || is_overwritten) &&
                !ensure_of(project, node, invariant, statement->operands.at[is_store].variable))
                return false;
        }
    }
    return true;
}

static bool have_one_subject(const TypeInvariant *first, const TypeInvariant *second) {
    if (first->type && second->type)
        return strcmp(first->type, second->type) == 0;
    return !first->type && !second->type && first->unit == second->unit;
}

static const TypeInvariant *find_same(const Project *project, const TypeInvariant *invariant) {
    EACH(known, project->invariants) {
        if (have_one_subject(*known, invariant) && strcmp((*known)->predicate.key, invariant->predicate.key) == 0)
            return *known;
    }
    return NULL;
}

static bool has_room_for(const Project *project, const TypeInvariant *invariant) {
    int standing = 0;
    EACH(known, project->invariants)
        standing += have_one_subject(*known, invariant) && (*known)->holds[TRUST_ALL];
    return standing < MOST_INVARIANTS;
}

/* False unless it speaks of one object, or of the file's statics, and has no cases. */
static bool as_invariant(const Node *home, Predicate predicate, TypeInvariant *invariant) {
    if (predicate.paths.count == 0 || strstr(predicate.text, "||"))
        return false;
    *invariant = (TypeInvariant){predicate, .unit = home->function->unit};
    if (is_about_statics(home, &predicate))
        return true;
    invariant->type = type_spoken_of(home, &predicate);
    invariant->predicate = invariant->type ? predicate_about_first(predicate) : predicate;
    return invariant->type != NULL;
}

bool invariant_may_hold(const Project *project, const Node *home, Predicate predicate) {
    TypeInvariant guess;
    if (!as_invariant(home, predicate, &guess))
        return false;
    const TypeInvariant *known = find_same(project, &guess);
    return known ? known->holds[TRUST_ALL] : has_room_for(project, &guess);
}

/* Most guesses about one field are broken by a constant that some function stores there, which needs no solver to see.
 */
static bool survives_constants(const Project *project, const TypeInvariant *invariant) {
    EACH(node, project->nodes) {
        if (invariant->predicate.paths.count != 1 || invariant->predicate.paths.at[0].views.count != 1 ||
            !fields_meet(project, invariant->fields, node->stores) || !node->is_public)
            continue;
        const Function *function = node->addressed;
        const Statement *only = NULL;
        int stores = 0;
        EACH(block, function->blocks) {
            EACH(statement, block->code) {
                bool is_store = is_store_of(function, statement, invariant);
                only = is_store ? statement : only;
                stores += is_store;
            }
        }
        if (stores == 1 && only->operands.at[0].variable == OPERAND_CONSTANT &&
            !holds_of_values(function->unit, &invariant->predicate, &only->operands.at[0].constant))
            return false;
    }
    return true;
}

void invariant_propose(Project *project, const Node *home, Predicate predicate, int round) {
    TypeInvariant guess;
    if (!as_invariant(home, predicate, &guess) || find_same(project, &guess) || !has_room_for(project, &guess))
        return;
    guess.round = round;
    TypeInvariant *invariant = arena_copy(NULL, &guess, sizeof guess);
    invariant->fields = predicate_fields(project, &invariant->predicate);
    PUSH(project->invariants, invariant);
    if (!guess.type) {
        invariant->holds[TRUST_NOTHING] = invariant->holds[TRUST_ALL] = holds_at_start(guess.unit, &predicate);
        EACH(node, project->nodes)
            node->is_stale |= invariant->holds[TRUST_ALL] && fields_meet(project, invariant->fields, node->stores);
        return;
    }
    invariant->holds[TRUST_ALL] = survives_constants(project, invariant);
    bool has_writer = false;
    EACH(node, project->nodes) {
        if (invariant->holds[TRUST_ALL] && !instantiate_in(project, node, invariant, &has_writer))
            invariant_drop(project, invariant, TRUST_ALL);
    }
    if (!has_writer || (!invariant->has_initialiser && !holds_of_zeros(invariant)))
        invariant_drop(project, invariant, TRUST_ALL);
}

static bool node_breaks(const Node *node, const TypeInvariant *invariant) {
    EACH(broken, node->breaks) {
        if (*broken == invariant)
            return true;
    }
    return false;
}

static bool is_in_first_field(const TypeInvariant *invariant, Wide offset) {
    EACH(path, invariant->predicate.paths) {
        const View *first = path->views.at[0]->view;
        if (offset >= first->offset && offset < first->offset + first->size)
            return true;
    }
    return false;
}

/* Whether the pointer is made as `&s->len` or `(void *)s` is, so that a store through it shows no field. */
static bool points_at_field(const Function *function, int pointer, const TypeInvariant *invariant) {
    enum { MOST_STEPS = 4 };
    bool is_untyped = strcmp(function->variables.at[pointer].pointee, "void") == 0;
    Wide offset = 0;
    for (int step = 0; step < MOST_STEPS && pointer >= 0 && !points_at_type(function, pointer, invariant); step++) {
        const Statement *made = NULL;
        EACH(block, function->blocks) {
            EACH(statement, block->code)
                made = statement->target == pointer ? statement : made;
        }
        bool adds_constant = made && made->op == OP_ADD && made->operands.at[1].variable == OPERAND_CONSTANT;
        if (!made || (made->op != OP_COPY && !adds_constant))
            return false;
        offset += adds_constant ? made->operands.at[1].constant : 0;
        pointer = made->operands.at[0].variable;
        if (points_at_type(function, pointer, invariant))
            return is_in_first_field(invariant, offset) || (offset == 0 && is_untyped);
    }
    return false;
}

bool call_may_break(const Function *function, const Statement *call, const Node *callee,
                    const TypeInvariant *invariant) {
    if (callee && (callee->function->skipped || node_breaks(callee, invariant)))
        return true;
    for (int i = 0; function->unit->language.pointer_arithmetic && i < call->operands.count; i++) {
        int pointer = call->operands.at[i].variable;
        if (pointer < 0 || !function->variables.at[pointer].type.is_pointer)
            continue;
        const Variable *parameter = callee ? node_parameter(callee, i) : NULL;
        bool loses_type = parameter && strcmp(parameter->pointee, invariant->type) != 0;
        if (points_at_type(function, pointer, invariant) ? loses_type : points_at_field(function, pointer, invariant))
            return true;
    }
    return false;
}

static bool caller_can_restore(Project *project, Node *caller, const Node *breaker, TypeInvariant *invariant) {
    caller->is_stale = true;
    EACH(block, caller->addressed->blocks) {
        EACH(call, block->code) {
            if (call->op != OP_CALL || node_called(project, call) != breaker)
                continue;
            for (int i = -1; i < call->operands.count; i++) {
                int pointer = i < 0 ? call->target : call->operands.at[i].variable;
                if (points_at_type(caller->addressed, pointer, invariant) &&
                    !ensure_of(project, caller, invariant, pointer))
                    return false;
            }
        }
    }
    return true;
}

void invariant_note_break(Project *project, Node *node, TypeInvariant *invariant) {
    if (node_breaks(node, invariant))
        return;
    Arena *outer = arena_switch(project->arena);
    PUSH(node->breaks, invariant);
    bool can_hold = !node->is_public;
    EACH(caller, node->callers)
        can_hold = can_hold && caller_can_restore(project, *caller, node, invariant);
    arena_switch(outer);
    if (!can_hold)
        invariant_drop(project, invariant, TRUST_ALL);
}

/* Those that hold of an object full of zeros agree with each other. */
void invariants_drop_contradictory(Project *project, Node *node) {
    EACH(clause, node->clauses) {
        TypeInvariant *invariant = (*clause)->invariant;
        if (invariant && !holds_of_zeros(invariant))
            invariant_drop(project, invariant, TRUST_ALL);
    }
}
