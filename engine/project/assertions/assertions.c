/* The steps of choosing a project's assertions, and the answer that `holdfast annotate` reads. docs/ir.md has its
 * form. */
#include "engine/project/assertions/assertions.h"

#include <string.h>

static void find_contracts(Project *project) {
    fields_survey(project);
    bodies_open(project);
    decisions_begin(project);
    decisions_mark_work(project);
    contracts_guess(project);
    EACH(node, project->nodes)
        customs_guess(project, node);
    contracts_settle(project, TRUST_NOTHING);
    contracts_screen(project);
    contracts_settle(project, TRUST_ALL);
}

/* `setLength(-1)` may be a test of the exception, and no fault. So what was proved on trust is proved again for any
 * arguments of public functions. Only the environment and the invariants of types are then left to trust. */
static void stop_presuming(Project *project) {
    project->presumes_nothing = true;
    EACH(node, project->nodes) {
        if (node->references)
            node->bodies[TRUST_ALL] = (Body){0};
        EACH(clause, node->clauses) {
            if (node->is_public && !(*clause)->is_postcondition && !(*clause)->invariant &&
                !(*clause)->holds[TRUST_NOTHING])
                clause_drop(project, *clause, TRUST_ALL);
        }
    }
    contracts_settle(project, TRUST_ALL);
}

static bool needs_trust(const Project *project, const CandidateList *candidates) {
    for (int n = 0; n < project->nodes.count; n++) {
        EACH(candidate, candidates[n]) {
            if ((candidate->is_needed || customs_include(candidate)) && !candidate->clause->holds[TRUST_NOTHING])
                return true;
        }
    }
    return false;
}

static const Clause *non_null_clause(const Node *node, int position) {
    EACH(clause, node->clauses) {
        if (clause_is_non_null(*clause) && (*clause)->predicate.paths.at[0].position == position)
            return *clause;
    }
    return NULL;
}

/* Why an assert may take the parameter to be non-null, as the answer's `basis`; or NULL. */
static const char *basis_of_non_null(Project *project, Node *node, int position) {
    if (fails_on_null(project, node, position) && !some_call_passes_constant(project, node, position))
        return "failure";
    const Clause *clause = non_null_clause(node, position);
    return clause && clause->holds[TRUST_NOTHING] && !node->is_public ? "callers" : NULL;
}

static json_object *add_assertion(json_object *list, const char *role, const char *text, const char *use) {
    json_object *json = json_append_object(list);
    json_set_text(json, "role", role);
    json_set_text(json, "text", text);
    json_set_text(json, "use", use);
    return json;
}

/* The object that a file's functions all take first, as methods take `this`. Nobody wonders whether that may be null.
 */
static bool is_receiver(const Project *project, const Node *node, const Variable *parameter) {
    enum { FEWEST_METHODS = 3 };
    int methods = 0;
    EACH(other, project->nodes) {
        const Variable *first = other->function->unit == node->function->unit ? node_parameter(other, 0) : NULL;
        methods += first && other->demands.structs & 1 && strcmp(first->pointee, parameter->pointee) == 0;
    }
    const Variable *second = node_parameter(node, 1);
    bool has_peer = second && strcmp(second->pointee, parameter->pointee) == 0;
    return parameter->position == 0 && methods >= FEWEST_METHODS && !has_peer;
}

/* Along a chain of private functions, it is enough to say it once. */
static bool goes_without_saying(Project *project, Node *node, const Variable *parameter) {
    return !node->is_public &&
           (is_receiver(project, node, parameter) || is_handed_down(project, node, parameter->position) ||
            !uses_pointer_itself(project, node, parameter->position));
}

/* A seed is of a pointer that the function never tests, not even inside a macro. */
static void add_non_null(Project *project, Node *node, json_object *list) {
    EACH(parameter, node->addressed->variables) {
        bool is_pointer = parameter->kind == VARIABLE_PARAMETER && parameter->type.is_pointer && parameter->name;
        const Clause *clause = is_pointer ? non_null_clause(node, parameter->position) : NULL;
        const char *basis =
            clause && clause->is_seed && clause->source != SOURCE_DECLARED && clause->source != SOURCE_ENVIRONMENT
                ? basis_of_non_null(project, node, parameter->position)
                : NULL;
        if (!basis)
            continue;
        bool is_said = goes_without_saying(project, node, parameter);
        json_object *json = add_assertion(list, "precondition", predicate_text(node, &clause->predicate),
                                          is_said ? "none" : "contract");
        json_set_text(json, "basis", basis);
        json_set_text(json, "non_null", parameter->name);
    }
}

/* In C, an assert must not be the first to read through null. It must not read a field outside its lock either. */
static bool can_be_read(Project *project, const Candidate *candidate) {
    Node *node = candidate->clause->node;
    const Predicate *predicate = &candidate->clause->predicate;
    bool has_field = false;
    EACH(path, predicate->paths) {
        has_field |= path->views.count > 0;
        if (path->views.count > 0 && node->function->unit->language.pointer_arithmetic &&
            !basis_of_non_null(project, node, path->position))
            return false;
    }
    return !has_field || reads_before_calls(project, node, predicate_fields(project, predicate));
}

/* `n > 0` says that the callers have seen to it, unless they all pass a number. */
static const char *use_of(const Project *project, const Candidate *candidate) {
    const Clause *clause = candidate->clause;
    if (candidate->is_needed)
        return "safety";
    bool is_by_chance = !clause->invariant && candidate->linear.constant > 0 &&
                        all_calls_pass_constant(project, clause->node, clause->predicate.paths.at[0].position);
    return customs_include(candidate) && !is_by_chance ? "contract" : "none";
}

/* Users set some fields themselves, and a function that initialises an object may be given any bytes. */
static bool may_check_invariant(const Project *project, const Clause *instance) {
    EACH_BIT(field, instance->invariant->fields, project->fields.count) {
        if (field_is_input(project, field))
            return false;
    }
    EACH(clause, instance->node->clauses) {
        if ((*clause)->initialises && (*clause)->subject == instance->subject)
            return false;
    }
    return instance->invariant->holds[TRUST_ALL];
}

/* Java reads a length only through a reference that is not null. */
static const char *with_guards(const Node *node, const Candidate *candidate) {
    const char *text = candidate->text;
    EACH(path, candidate->clause->predicate.paths) {
        AccessPath holder = *path;
        int array = position_measured_by(node, node_parameter(node, path->position));
        if (array != NONE)
            holder.position = array;
        else if (--holder.views.count < 1)
            continue;
        const Clause *known = array != NONE ? non_null_clause(node, holder.position) : NULL;
        Predicate guard = {.text = "_0 == null || ", .paths = {&holder, 1, 1}};
        if (!known || !known->holds[TRUST_NOTHING])
            text = arena_format("%s%s", predicate_text(node, &guard), text);
    }
    return text;
}

static void add_candidate(Project *project, const Candidate *candidate, json_object *list) {
    const Clause *clause = candidate->clause;
    bool holds_on_trust = project->presumes_nothing && clause->holds[TRUST_ALL];
    if (!(clause->holds[TRUST_NOTHING] || holds_on_trust) || !can_be_read(project, candidate) ||
        (clause->invariant && !may_check_invariant(project, clause)))
        return;
    json_object *json = add_assertion(list, clause->invariant ? "invariant" : "precondition",
                                      with_guards(clause->node, candidate), use_of(project, candidate));
    json_set_text(json, "basis", clause->holds[TRUST_NOTHING] ? "callers" : "environment");
    if (clause->invariant) {
        json_set_text(json, "type", clause->invariant->type);
        json_set_text(json, "key", clause->invariant->predicate.key);
        json_set_text(json, "subject", node_parameter(clause->node, clause->subject)->name);
        json_set_flag(json, "writes", fields_meet(project, clause->invariant->fields, clause->node->stores));
    }
}

/* A caller's proof has asked for these. `annotate` proves each again where it lands. */
static void add_postconditions(const Node *node, json_object *list) {
    EACH(clause, node->clauses) {
        const Predicate *predicate = &(*clause)->predicate;
        bool is_plain = !strpbrk(predicate->text, "|(+*!") && !strstr(predicate->text, " - ");
        if ((*clause)->is_postcondition && !(*clause)->invariant && (*clause)->holds[TRUST_NOTHING] && is_plain)
            add_assertion(list, "postcondition", predicate_text(node, predicate), "safety");
    }
}

/* A private function's preconditions rest on its calls, and on those of its private callers. */
static void add_private_callers(const Node *node, json_object *names) {
    EACH(caller, node->callers) {
        if ((*caller)->is_public || json_field(names, (*caller)->function->name))
            continue;
        json_set_flag(names, (*caller)->function->name, true);
        add_private_callers(*caller, names);
    }
}

static json_object *describe(Project *project, Node *node, CandidateList candidates) {
    json_object *json = json_object_new_object();
    json_set_text(json, "name", node->function->name);
    json_set_text(json, "file", node->function->file);
    json_set_int(json, "line", node->function->line);
    json_object *list = json_set_array(json, "assertions");
    if (!node->outcome || node->function->skipped)
        return json;
    add_non_null(project, node, list);
    for (int i = candidates.count; i-- > 0;)
        add_candidate(project, &candidates.at[i], list);
    add_postconditions(node, list);
    if (!node->is_public)
        add_private_callers(node, json_set_object(json, "private_callers"));
    return json;
}

json_object *project_find_assertions(Driver *driver, const Library *library, OutcomeList outcomes, bool as_attributes) {
    Project *project = project_open(driver, library, outcomes);
    find_contracts(project);
    CandidateList *candidates = as_attributes ? NEW(CandidateList, project->nodes.count) : candidates_find(project);
    if (as_attributes || needs_trust(project, candidates))
        stop_presuming(project);

    json_object *answer = json_object_new_object();
    json_object *list = json_set_array(answer, "functions");
    json_object **functions = NEW(json_object *, project->nodes.count);
    for (int n = 0; n < project->nodes.count; n++) {
        functions[n] = describe(project, &project->nodes.at[n], candidates[n]);
        json_object_array_add(list, functions[n]);
    }
    if (as_attributes)
        attributes_add(project, functions);
    return answer;
}
