/* Follows null through a project's references, whatever the order of statements. `name.length()` is no finding while
 * `name` comes from a field that nobody tests. It is one when some method stores null in that field, or when the value
 * is what `Map.get` gave. This only sorts the uses into those two groups: nothing is proved by it. */
#include "engine/project/references.h"

enum { FORWARD = IS_ARGUMENT | IS_PRESUMED | IS_OWN_NULL | IS_DOUBTED | HOLDS_NULLS | IS_IN_FIELD };

typedef struct {
    Project *project;
    Node *node;
    unsigned *fields; /* IS_OWN_NULL and HOLDS_NULLS, by field */
    bool has_grown;
} Survey;

const Row *row_of_call(const Project *project, const Statement *call) {
    return call->op == OP_CALL && !node_called(project, call) ? library_row(project->library, call) : NULL;
}

static void grow(Survey *survey, unsigned *traits, unsigned more) {
    survey->has_grown |= (more & ~*traits) != 0;
    *traits |= more;
}

static void add(Survey *survey, int variable, unsigned traits) {
    if (variable >= 0)
        grow(survey, &survey->node->references->traits[variable], traits);
}

static const Variable *variable_at(const Survey *survey, int variable) {
    return &survey->node->addressed->variables.at[variable];
}

static bool is_reference(const Survey *survey, int variable) {
    return variable >= 0 && variable_at(survey, variable)->type.is_pointer;
}

/* What a value brings to the memory or the caller that it goes to. */
static unsigned exported(unsigned traits) {
    return (traits & (IS_OWN_NULL | HOLDS_NULLS)) | (traits & IS_DOUBTED ? IS_OWN_NULL : 0);
}

/* In `if (table == null) table = DEFAULT`, the test is over when the copy is made. */
static bool may_be_tested_after(const Survey *survey, const Statement *copy) {
    int last_test = survey->node->references->last_tests[copy->target];
    return last_test > copy->id ||
           (last_test > 0 && node_flow(survey->project, survey->node)->loop_of[copy->block] != NONE);
}

static void follow_copy(Survey *survey, const Statement *copy) {
    int target = copy->target;
    Operand source = copy->operands.at[0];
    unsigned own = survey->node->references->traits[target];
    add(survey, target, traits_of(survey->node, source) & FORWARD);
    add(survey, source.variable,
        (own & IS_COPY_TESTED) || may_be_tested_after(survey, copy) ? IS_COPY_TESTED : own & IS_NEEDED);
}

static void follow_load(Survey *survey, const Statement *load) {
    int field = field_of_access(survey->project, survey->node->addressed, load);
    bool is_element = load->operands.count == 3;
    unsigned traits = field != NONE ? survey->fields[field] | IS_IN_FIELD
                                    : traits_of(survey->node, load->operands.at[1]) & IS_IN_FIELD;
    traits |= is_element && (traits_of(survey->node, load->operands.at[1]) & HOLDS_NULLS) ? IS_OWN_NULL : 0;
    traits |= traits_of(survey->node, load->operands.at[0]) & IS_DOUBTED;
    add(survey, load->target, traits | IS_PRESUMED);
}

/* After `if (x != null) this.x = x`, the field has no null from there. */
static void follow_store(Survey *survey, const Statement *store) {
    unsigned traits = traits_of(survey->node, store->operands.at[0]);
    traits = traits & IS_COMPARED ? traits & HOLDS_NULLS : exported(traits);
    int field = field_of_access(survey->project, survey->node->addressed, store);
    if (field != NONE)
        grow(survey, &survey->fields[field], traits);
    if (store->operands.count == 3 && (traits & IS_OWN_NULL))
        add(survey, store->operands.at[1].variable, HOLDS_NULLS);
}

/* A parameter that the function uses and never tests is for its callers to see to. */
static bool is_demanded(const Node *node, const Variable *parameter) {
    unsigned traits = node->references->traits[parameter - node->addressed->variables.at];
    bool is_receiver = node->function->has_receiver && parameter->position == 0;
    return parameter->type.is_pointer && !is_receiver &&
           ((traits & IS_DECLARED) || (traits & (IS_NEEDED | IS_DOUBTED)) == IS_NEEDED);
}

static void note_use(Survey *survey, Operand reference) {
    if (!is_only_presumed(traits_of(survey->node, reference)))
        add(survey, reference.variable, IS_NEEDED);
}

static void note_change(Survey *survey, Operand container) {
    grow(survey, &survey->node->references->changes_contents, (traits_of(survey->node, container) & IS_IN_FIELD) != 0);
}

/* `nullable other == null` passes on what is known of that argument. */
static void follow_row(Survey *survey, const Statement *call, const Row *row) {
    EACH(step, row->steps) {
        if (step->kind == STEP_REQUIRES && step->check == CHECK_NULL)
            note_use(survey, call->operands.at[row_position(row, step->first->text)]);
        survey->node->references->has_obligations |= step->kind == STEP_REQUIRES;
        if (call->operands.count > 0 && (step->kind == STEP_WRITES || (step->kind == STEP_SETS && !step->is_fact)))
            note_change(survey, call->operands.at[0]);
    }
    if (!is_reference(survey, call->target) || row->returns_new)
        return;
    const Syntax *when = row->nullable;
    bool names_argument = when && syntax_is(when, SYNTAX_BINARY, "==") && when->parts.at[0]->kind == SYNTAX_NAME;
    int position = names_argument ? row_position(row, when->parts.at[0]->text) : NONE;
    if (position != NONE)
        add(survey, call->target, traits_of(survey->node, call->operands.at[position]) & IS_OWN_NULL);
    bool is_nullable = when && position == NONE;
    add(survey, call->target, !is_nullable ? IS_PRESUMED : row->is_input ? IS_DOUBTED : IS_OWN_NULL);
}

static void follow_call(Survey *survey, const Statement *call) {
    const Row *row = row_of_call(survey->project, call);
    const Node *callee = node_called(survey->project, call);
    if (row) {
        follow_row(survey, call, row);
        return;
    }
    const struct References *known = callee ? callee->references : NULL;
    grow(survey, &survey->node->references->changes_contents, known && known->changes_contents);
    if (is_reference(survey, call->target))
        add(survey, call->target, IS_PRESUMED | (known ? known->result : 0));
    for (int i = 0; known && !call->advisory && i < call->operands.count; i++) {
        const Variable *parameter = node_parameter(callee, i);
        if (parameter && is_demanded(callee, parameter))
            add(survey, call->operands.at[i].variable, IS_NEEDED);
    }
}

static void follow_size(Survey *survey, const Statement *statement) {
    Op op = statement->op;
    bool grows_with_both = op == OP_ADD || op == OP_MUL || op == OP_MIN || op == OP_MAX || op == OP_SELECT;
    bool grows_with_first = op == OP_COPY || op == OP_SUB || op == OP_DIV || op == OP_SHL || op == OP_SHR;
    int count = grows_with_both ? statement->operands.count : grows_with_first;
    for (int i = op == OP_SELECT; i < count; i++)
        add(survey, statement->operands.at[i].variable, IS_SIZE);
}

static void follow(Survey *survey, const Statement *statement) {
    const Operand *operands = statement->operands.at;
    int target = statement->target;
    if (statement->op == OP_CALL)
        follow_call(survey, statement);
    else if (statement->op == OP_CHECK && statement->check == CHECK_NULL && !statement->silent)
        note_use(survey, operands[0]);
    else if (statement->op == OP_STORE && statement->operands.count == 3)
        note_change(survey, operands[1]);
    else if (target != NONE && (survey->node->references->traits[target] & IS_SIZE))
        follow_size(survey, statement);
    if (!is_reference(survey, target))
        return;
    if (statement->op == OP_COPY)
        follow_copy(survey, statement);
    else if (statement->op == OP_LOAD)
        follow_load(survey, statement);
    else if (statement->op == OP_STORE && !statement->advisory)
        follow_store(survey, statement);
    else if (statement->op == OP_ANY && statement->origin == ORIGIN_APPROX)
        add(survey, target, IS_PRESUMED);
}

static void follow_function(Survey *survey) {
    EACH(block, survey->node->addressed->blocks) {
        EACH(statement, block->code)
            follow(survey, statement);
        const Variable *result = block->end == END_RETURN ? node_result(survey->node) : NULL;
        if (block->end == END_RETURN && (!result || result->type.is_pointer))
            grow(survey, &survey->node->references->result, exported(traits_of(survey->node, block->operand)));
    }
}

/* The assignments that have been seen so far, in the order of the source. */
typedef struct {
    int count;
    const Statement *last;
} Assignments;

/* `best == null` says nothing of all the values that `best` is given in turn. A test speaks of an argument, a field or
 * an element only while the variable can hold nothing else. */
static void note_test(Survey *survey, const Assignments *assignments, int variable) {
    add(survey, variable, IS_COMPARED);
    while (variable >= 0) {
        const Statement *definition = assignments[variable].last;
        bool is_parameter = variable_at(survey, variable)->kind == VARIABLE_PARAMETER;
        if (assignments[variable].count != !is_parameter)
            return;
        if (is_parameter || definition->op == OP_LOAD)
            add(survey, is_parameter ? variable : definition->operands.at[0].variable, IS_DOUBTED);
        int source = !is_parameter && definition->op == OP_COPY ? definition->operands.at[0].variable : NONE;
        variable = source == variable ? NONE : source;
    }
}

static void note_comparison(Survey *survey, const Assignments *assignments, const Statement *comparison) {
    for (int side = 0; side < 2; side++) {
        int own = comparison->operands.at[side].variable;
        int other = comparison->operands.at[1 - side].variable;
        if (is_reference(survey, own) && other == OPERAND_CONSTANT) {
            note_test(survey, assignments, own);
            survey->node->references->last_tests[own] = comparison->id + 1;
        } else if (!is_reference(survey, own) &&
                   (other < 0 || variable_at(survey, other)->kind == VARIABLE_PARAMETER)) {
            add(survey, own, IS_COMPARED);
        }
    }
}

static void note_marker(Survey *survey, const Statement *call) {
    static const struct {
        const char *name;
        unsigned traits;
    } MARKERS[] = {{"\\nullable", IS_DOUBTED}, {"\\unset", IS_OWN_NULL}, {"\\sparse", HOLDS_NULLS},
                   {"\\nonnull", IS_DECLARED}, {"\\size", IS_SIZE},      {"\\offset", IS_OFFSET}};

    for (size_t i = 0; i < sizeof MARKERS / sizeof *MARKERS; i++) {
        if (is_marker(call, MARKERS[i].name))
            add(survey, call->operands.at[0].variable, MARKERS[i].traits);
    }
}

/* The JVM's own tests end in an assume or a check, and are none of the author's. */
static bool is_authors_comparison(const Block *block, const Statement *statement) {
    const Statement *next = statement + 1 < block->code.at + block->code.count ? statement + 1 : NULL;
    return statement->op >= OP_EQ && statement->op <= OP_GE && !statement->silent && !(next && next->op == OP_ASSUME);
}

static void read_function(Survey *survey) {
    const Function *function = survey->node->addressed;
    struct References *references = survey->node->references = NEW(struct References, 1);
    references->traits = NEW(unsigned, function->variables.count);
    references->last_tests = NEW(int, function->variables.count);
    Assignments *assignments = NEW(Assignments, function->variables.count);
    for (int v = function->has_receiver; v < function->variables.count; v++)
        add(survey, v, function->variables.at[v].kind == VARIABLE_PARAMETER ? IS_ARGUMENT : 0);
    EACH(block, function->blocks) {
        EACH(statement, block->code) {
            if (is_authors_comparison(block, statement))
                note_comparison(survey, assignments, statement);
            note_marker(survey, statement);
            references->has_obligations |= statement->op == OP_CHECK && !statement->silent;
            if (statement->target != NONE)
                assignments[statement->target] = (Assignments){assignments[statement->target].count + 1, statement};
        }
    }
}

void references_survey(Project *project) {
    Survey survey = {project, .fields = NEW(unsigned, project->fields.count)};
    EACH(node, project->nodes) {
        survey.node = node;
        if (!node->function->unit->language.pointer_arithmetic && !node->function->skipped)
            read_function(&survey);
    }
    for (survey.has_grown = true; survey.has_grown;) {
        survey.has_grown = false;
        EACH(node, project->nodes) {
            survey.node = node;
            if (node->references)
                follow_function(&survey);
        }
    }
}

bool references_have_obligations(const Node *node) {
    return node->references && node->references->has_obligations;
}

bool references_change_contents(const Node *node) {
    return node->references && node->references->changes_contents;
}

bool references_expect_no_null(const Node *node, int position) {
    const Variable *parameter = node->references ? node_parameter(node, position) : NULL;
    return parameter && parameter->type.is_pointer &&
           !(node->references->traits[parameter - node->addressed->variables.at] & IS_DOUBTED);
}

/* `new int[n]` with no test of `n` says that its author never expects a negative one. */
void references_add_preconditions(Project *project, Node *node) {
    for (int v = 0; node->references && project->checks_accesses && v < node->addressed->variables.count; v++) {
        const Variable *parameter = &node->addressed->variables.at[v];
        unsigned traits = node->references->traits[v];
        bool is_size = (traits & (IS_SIZE | IS_OFFSET)) && !(traits & IS_COMPARED) && parameter->type.is_signed;
        if (parameter->kind != VARIABLE_PARAMETER || !(is_size || is_demanded(node, parameter)))
            continue;
        Source source = !node->is_public ? SOURCE_CALLERS : traits & IS_DECLARED ? SOURCE_DECLARED : SOURCE_SHAPE;
        const char *text = is_size ? "_0 >= 0" : arena_format("_0 != %s", node->function->unit->language.null);
        Clause clause = {.source = source, .is_seed = true, .round = NONE};
        clause.predicate = predicate_of_parameters(text, parameter->position, NONE);
        clause.holds[TRUST_NOTHING] = !node->is_public;
        clause_add(project, node, clause);
    }
}
