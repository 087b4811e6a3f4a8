/* Collects examples by running the function on small inputs. Inputs that get past the function's own tests of them
 * come from models of the path to each loop. */
#include "engine/learn/examples.h"

#include <string.h>

enum { RUNS = 300, SCALED_RUNS = 84, STEPS_PER_RUN = 30000, TOTAL_STEPS = 400000, MAX_ROWS = 900, ROWS_PER_RUN = 40 };
enum { MAX_COLUMNS = 56, MAX_ACTIVE_STEADY = 6, MAX_ACTIVE_ENTRIES = 4, MAX_ARRAYS = 8, SMALL_SPREAD = 8 };

static void choose_columns(Analysis *analysis, int loop, Examples *examples) {
    const Loop *shape = &analysis->flow->loops.at[loop];
    const LoopFacts *facts = &analysis->loops[loop];
    const LoopNode *node = &analysis->graph->loops[loop];
    TermList values = {0};
    EACH(changing, facts->changing) {
        PUSH(examples->columns, changing->symbol);
        PUSH(examples->columns, analysis_symbol(analysis, ROLE_ENTRY, changing->variable));
        PUSH(examples->active, changing->symbol);
    }
    EACH(steady, facts->steady) {
        Term value = state_peek(analysis->graph, node->head, (*steady)->variable);
        const Variable *variable = analysis_variable(analysis, (*steady)->variable);
        bool is_just_a_base =
            variable->type.is_pointer && (variable->dependents.count > 0 || variable->kind == VARIABLE_ADDRESS);
        PUSH(examples->columns, *steady);
        if (!term_is_constant(value) && !is_just_a_base && term_list_find(values, value) == NONE &&
            values.count < MAX_ACTIVE_STEADY) {
            PUSH(values, value);
            PUSH(examples->active, *steady);
        }
    }
    int entries = 0;
    EACH(changing, facts->changing) {
        Term value = state_read(analysis->graph, node->entry, changing->variable);
        if (changing->is_counter && !entry_express(analysis, loop, value) && entries++ < MAX_ACTIVE_ENTRIES)
            PUSH(examples->active, analysis_symbol(analysis, ROLE_ENTRY, changing->variable));
    }
    for (int v = 0; v < analysis->function->variables.count; v++) {
        const Variable *variable = analysis_variable(analysis, v);
        if (!variable->name || !state_peek(analysis->graph, node->head, v) ||
            !flow_is_live(analysis->flow, shape->head, v))
            continue;
        if (variable->kind != VARIABLE_ARRAY && examples->columns.count < MAX_COLUMNS)
            term_list_add_once(&examples->columns, analysis_symbol(analysis, ROLE_VARIABLE, v));
        if (variable->kind == VARIABLE_ARRAY && examples->arrays.count < MAX_ARRAYS) {
            PUSH(examples->arrays, analysis_symbol(analysis, ROLE_VARIABLE, v));
            if (bits_has(shape->assigned, v))
                PUSH(examples->arrays, analysis_symbol(analysis, ROLE_ENTRY, v));
        }
    }
}

typedef struct {
    Row entry, latest;
    bool latest_is_pending;
    int rows_in_run;
} Watch;

typedef struct {
    Analysis *analysis;
    Watch *watches;
    bool keeps_elements;
    const Scale *scale; /* of the present run, or NULL */
} Collector;

/* NULL for a loop that gets none. */
static Examples *examples_for(const Collector *collector, int loop) {
    Examples *examples = collector->analysis->loops[loop].examples;
    return examples && collector->scale ? examples->scaled : examples;
}

static Row new_row(const Examples *examples) {
    return (Row){NEW(Wide, examples->columns.count), NEW(int64_t, examples->arrays.count * ELEMENTS_KEPT), NULL};
}

static int64_t element_of(Machine *machine, int array, int first, int second) {
    return (int64_t)machine_peek_element(machine, array, (Datum[]){datum_of(first), datum_of(second)}, NONE).number;
}

static void read_row(const Collector *collector, Machine *machine, const Examples *examples, Row entry, Row row) {
    for (int c = 0; c < examples->columns.count; c++) {
        Term column = examples->columns.at[c];
        bool is_saved = column->role == ROLE_ENTRY && entry.values != row.values;
        row.values[c] = is_saved ? entry.values[c] : machine_peek(machine, operand_of(column->variable)).number;
    }
    for (int cell = 0; collector->keeps_elements && cell < examples->arrays.count * ELEMENTS_KEPT; cell++) {
        Term array = examples->arrays.at[cell / ELEMENTS_KEPT];
        int place = cell % ELEMENTS_KEPT;
        if (array->role == ROLE_ENTRY && entry.values != row.values)
            row.elements[cell] = entry.elements[cell];
        else if (analysis_variable(collector->analysis, array->variable)->rank == 2)
            row.elements[cell] = element_of(machine, array->variable, place / SQUARE, place % SQUARE);
        else if (place < WINDOW)
            row.elements[cell] = element_of(machine, array->variable, place, 0);
    }
}

static void keep_latest(const Collector *collector, int loop) {
    Examples *examples = examples_for(collector, loop);
    Watch *watch = &collector->watches[loop];
    if (!watch->latest_is_pending || examples->rows.count >= MAX_ROWS)
        return;
    watch->latest_is_pending = false;
    size_t size = sizeof(Wide) * (size_t)examples->columns.count;
    bool has_elements = collector->keeps_elements && examples->arrays.count > 0;
    EACH(known, examples->rows) {
        if (!has_elements && memcmp(known->values, watch->latest.values, size) == 0)
            return;
    }
    Row row = {arena_copy(NULL, watch->latest.values, size), NULL, collector->scale};
    if (has_elements)
        row.elements =
            arena_copy(NULL, watch->latest.elements, sizeof(int64_t) * (size_t)examples->arrays.count * ELEMENTS_KEPT);
    PUSH(examples->rows, row);
    watch->rows_in_run++;
}

/* Keeps the first rounds, ever fewer of the later ones, and the last. */
static void observe(Machine *machine, int loop, int round, void *context) {
    Collector *collector = context;
    const Examples *examples = examples_for(collector, loop);
    Watch *watch = &collector->watches[loop];
    if (!examples || examples->rows.count >= MAX_ROWS || watch->rows_in_run >= ROWS_PER_RUN)
        return;
    if (round == 0) {
        keep_latest(collector, loop);
        read_row(collector, machine, examples, watch->entry, watch->entry);
    }
    read_row(collector, machine, examples, watch->entry, watch->latest);
    watch->latest_is_pending = true;
    if (random_below(&collector->analysis->random, round + 1 + watch->rows_in_run / 2) < 6)
        keep_latest(collector, loop);
}

static GivenList inputs_reaching(Analysis *analysis, int loop, bool is_small) {
    Question question = question_of_loop(analysis, loop, random_one_in(&analysis->random, 2));
    Model model;
    bool failed = false;
    if (!question.path)
        return (GivenList){0};
    PUSH(question.goals, term_truth(false));
    question.position = NONE;
    Query query = teacher_query(analysis, &question);
    /* Models tend to lie on a condition's boundary, such as `n == 1` for `n > 0`, which makes poor examples. Random
     * lower bounds on up to two symbols spread them out. */
    TermList symbols = term_collect(term_junction(TERM_AND, query.hypotheses), TERM_SYMBOL);
    for (int wish = 0; wish < 2 && symbols.count > 0 && !is_small; wish++) {
        Term symbol = symbols.at[random_below(&analysis->random, symbols.count)];
        if (!symbol->is_array)
            PUSH(query.hypotheses, term_le(term_constant(random_below(&analysis->random, 30)), symbol));
    }
    if (search_counterexamples(query, 100, &analysis->random, &failed, &model) == 0)
        return (GivenList){0};
    GivenList script = run_script(analysis->graph, &model);
    /* Only inputs read outside loops are taken from the model. Those read inside one are drawn at random. */
    int kept = 0;
    EACH(given, script) {
        if (!given->statement || analysis->flow->loop_of[given->statement->block] == NONE)
            script.at[kept++] = *given;
    }
    script.count = kept;
    return script;
}

static bool needs_examples(const Analysis *analysis) {
    return obligations_are_open(analysis) || analysis->options.quantified;
}

static void finish_run(const Collector *collector) {
    for (int loop = 0; loop < collector->analysis->flow->loops.count; loop++) {
        keep_latest(collector, loop);
        collector->watches[loop].latest_is_pending = false;
        collector->watches[loop].rows_in_run = 0;
    }
}

void examples_collect(Analysis *analysis) {
    static const int spreads[] = {3, 5, 8, 4, 6, 14, 7, 30, 5, 120};
    int loop_count = analysis->flow->loops.count;
    Collector collector = {analysis, .watches = NEW(Watch, loop_count)};
    for (int loop = 0; loop < loop_count; loop++) {
        if (!analysis->loops[loop].iteration)
            continue;
        Examples *examples = analysis->loops[loop].examples = NEW(Examples, 1);
        choose_columns(analysis, loop, examples);
        collector.watches[loop] = (Watch){.entry = new_row(examples), .latest = new_row(examples)};
    }
    bool has_arrays = false;
    EACH(variable, analysis->function->variables)
        has_arrays |= variable->kind == VARIABLE_ARRAY;
    int steps = 0;
    for (int run = 0; run < RUNS && loop_count > 0 && steps < TOTAL_STEPS && needs_examples(analysis); run++) {
        RunPlan plan = {.spread = spreads[has_arrays ? run % 5 : run % 10],
                        .steps = STEPS_PER_RUN,
                        .observe = observe,
                        .context = &collector};
        if (has_arrays)
            plan.draw = run / 3 % 3;
        if (run % 3 != 0 && (!has_arrays || run % 2 == 0))
            plan.script =
                inputs_reaching(analysis, random_below(&analysis->random, loop_count), plan.spread <= SMALL_SPREAD);
        collector.keeps_elements = plan.spread <= SMALL_SPREAD;
        steps += obligations_try_run(analysis, plan);
        finish_run(&collector);
    }
}

void examples_collect_scaled(Analysis *analysis, Scale scale) {
    static const int sizes[] = {4, 6, 8, 5, 10, 7, 9};
    int loop_count = analysis->flow->loops.count;
    Collector collector = {analysis, NEW(Watch, loop_count), .keeps_elements = true};
    for (int loop = 0; loop < loop_count; loop++) {
        Examples *examples = analysis->loops[loop].examples;
        if (!examples)
            continue;
        examples->scaled = NEW(Examples, 1);
        *examples->scaled = (Examples){examples->columns, examples->arrays, .active = examples->active};
        collector.watches[loop] = (Watch){.entry = new_row(examples), .latest = new_row(examples)};
    }
    for (int run = 0, steps = 0; run < SCALED_RUNS && steps < TOTAL_STEPS; run++) {
        scale.small = sizes[run % (sizeof sizes / sizeof *sizes)];
        collector.scale = arena_copy(NULL, &scale, sizeof scale);
        RunPlan plan = {.random = &analysis->random,
                        .spread = 1 + run % SMALL_SPREAD,
                        .draw = run % 3,
                        .steps = STEPS_PER_RUN,
                        .scale = collector.scale,
                        .observe = observe,
                        .context = &collector};
        steps += run_function(analysis->flow, plan).steps;
        finish_run(&collector);
    }
}
