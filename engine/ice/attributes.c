/* The literals that ICE may use: the program's own comparisons, variables and their sums and differences, remainders,
 * and the linear relations that hold within one phase of the loop. Thresholds come from the program's constants. */
#include "engine/ice/ice.h"

#include <stdlib.h>

enum { MAX_CONSTANTS = 16, MAX_MODULI = 3, MAX_IN_TRIPLES = 6, MAX_PHASES = 10, MAX_ATTRIBUTES = 320 };
enum { COST_PROGRAM = 2, COST_VARIABLE = 3, COST_RELATION = 4, COST_PAIR = 5, COST_REMAINDER = 5, COST_TRIPLE = 9 };

typedef struct {
    Analysis *analysis;
    int loop;
    const Examples *examples;
    WideList constants, moduli;
    AttributeList attributes;
} Chooser;

static void add_number(WideList *list, Wide number) {
    EACH(known, *list) {
        if (*known == number)
            return;
    }
    PUSH(*list, number);
}

static int ascending(const void *left, const void *right) {
    Wide x = *(const Wide *)left;
    Wide y = *(const Wide *)right;
    return (x > y) - (x < y);
}

static void add_around(WideList *thresholds, Wide centre) {
    for (int offset = -1; offset <= 1; offset++)
        add_number(thresholds, centre + offset);
}

static void add_extremes(const Examples *examples, Attribute *attribute) {
    Range seen = {WIDE_INFINITY, -WIDE_INFINITY};
    EACH(row, examples->rows) {
        Wide value;
        if (examples_evaluate(examples, *row, attribute->term, NULL, &value))
            seen = (Range){wide_min(seen.low, value), wide_max(seen.high, value)};
    }
    if (seen.low <= seen.high) {
        add_number(&attribute->thresholds, seen.low);
        add_number(&attribute->thresholds, seen.high);
    }
}

/* `x` is compared with zero, and with the program's constants too if it is simple. */
static void add(Chooser *chooser, Term x, int cost) {
    if (term_is_constant(x) || !examples_cover(chooser->examples, x) || term_collect(x, TERM_SELECT).count > 0 ||
        (sum_count(x) > 1 && !is_address_free(chooser->analysis, x)) || chooser->attributes.count >= MAX_ATTRIBUTES)
        return;
    if (sum_coefficient(x, 0) < 0)
        x = term_scale(x, -1);
    Term form = term_offset(x, -sum_constant(x));
    Attribute *attribute = NULL;
    EACH(known, chooser->attributes)
        attribute = known->term == form ? known : attribute;
    if (!attribute) {
        PUSH(chooser->attributes, ((Attribute){.term = form, .cost = cost}));
        attribute = &chooser->attributes.at[chooser->attributes.count - 1];
        if (cost == COST_VARIABLE || cost == COST_PAIR)
            add_extremes(chooser->examples, attribute);
    }
    attribute->is_from_program |= cost == COST_PROGRAM;
    add_around(&attribute->thresholds, -sum_constant(x));
    if (cost <= COST_VARIABLE)
        add_number(&attribute->equalities, -sum_constant(x));
    for (int i = 0; (cost == COST_VARIABLE || cost == COST_PAIR) && i < chooser->constants.count; i++) {
        add_around(&attribute->thresholds, chooser->constants.at[i]);
        if (cost == COST_PAIR)
            add_number(&attribute->thresholds, -chooser->constants.at[i]);
    }
    qsort(attribute->thresholds.at, (size_t)attribute->thresholds.count, sizeof(Wide), ascending);
}

static void gather_constants(Chooser *chooser) {
    EACH(block, chooser->analysis->function->blocks) {
        EACH(statement, block->code) {
            EACH(operand, statement->operands) {
                if (operand->variable != OPERAND_CONSTANT || statement->op == OP_CHECK || statement->op == OP_CALL)
                    continue;
                if (chooser->constants.count < MAX_CONSTANTS)
                    add_number(&chooser->constants, operand->constant);
                bool is_divisor = statement->op == OP_REM || statement->op == OP_DIV;
                Wide modulus = statement->op == OP_AND ? operand->constant + 1 : operand->constant;
                if ((is_divisor || statement->op == OP_AND) && modulus > 1 && chooser->moduli.count < MAX_MODULI)
                    add_number(&chooser->moduli, modulus);
            }
        }
    }
}

static TermList program_comparisons(const Chooser *chooser) {
    const LoopFacts *facts = &chooser->analysis->loops[chooser->loop];
    TermList roots = guards_one_step_back(chooser->analysis, chooser->loop);
    EACH(test, facts->iteration->loops[chooser->loop].tests)
        PUSH(roots, *test);
    EACH(wanted, facts->wanted)
        PUSH(roots, *wanted);
    EACH(literal, facts->literals)
        PUSH(roots, *literal);
    EACH(changing, facts->changing) {
        TermList starts = entry_values(chooser->analysis, chooser->loop, changing->symbol);
        PUSH(roots, changing->next);
        PUSH(roots, term_eq(changing->symbol, starts.at[starts.count - 1]));
    }
    TermList all = term_closure(roots);
    TermList comparisons = {0};
    EACH(term, all) {
        if (term_is_comparison(*term) && examples_cover(chooser->examples, *term) && term_size(*term) < 40)
            PUSH(comparisons, *term);
    }
    return comparisons;
}

static void add_phase_relations(Chooser *chooser, Term guard) {
    for (int wanted = 0; wanted < 2; wanted++) {
        RowList rows = {0};
        EACH(row, chooser->examples->rows) {
            Wide holds;
            if (examples_evaluate(chooser->examples, *row, guard, NULL, &holds) && holds == wanted)
                PUSH(rows, *row);
        }
        TermList zeros = rows.count > 2 ? examples_linear_relations(chooser->examples, rows) : (TermList){0};
        EACH(zero, zeros)
            add(chooser, *zero, COST_RELATION);
    }
}

/* If some path adds 1 to x and 2 to y, then `2 * x - y` is constant while that path is taken. This is read from the
 * code, since no example may have reached that phase of the loop. */
static void add_path_relations(Chooser *chooser, Term x, Term y, Term step_x, Term step_y, int depth) {
    /* Finds the ITEs of both steps in their sum. The arbitrary factor keeps one that is in both from cancelling out. */
    TermList choices = term_collect(term_add(step_x, term_scale(step_y, 1000003)), TERM_ITE);
    if (choices.count == 0 && term_is_constant(step_x) && term_is_constant(step_y)) {
        Term relation = term_combine(term_scale(x, step_y->constant), -step_x->constant, y);
        if (sum_count(relation) == 2)
            add(chooser, sum_divide_exactly(relation, sum_gcd(relation)), COST_PAIR);
    }
    for (int holds = 0; choices.count > 0 && depth > 0 && holds < 2; holds++) {
        Term condition = choices.at[choices.count - 1]->parts[0];
        add_path_relations(chooser, x, y, term_replace(step_x, condition, term_truth(holds)),
                           term_replace(step_y, condition, term_truth(holds)), depth - 1);
    }
}

/* Where `if (x < 0) x += d` takes its branch, x ends below d. So a variable is compared with its non-constant steps. */
static void add_step_bounds(Chooser *chooser, Term symbol, Term next, int depth) {
    TermList choices = term_size(next) < 120 ? term_collect(next, TERM_ITE) : (TermList){0};
    for (int holds = 0; choices.count > 0 && depth > 0 && holds < 2; holds++)
        add_step_bounds(chooser, symbol, term_replace(next, choices.at[choices.count - 1]->parts[0], term_truth(holds)),
                        depth - 1);
    Term step = term_subtract(next, symbol);
    if (choices.count == 0 && !term_is_constant(step) && !term_contains(step, symbol) && term_size(step) < 8)
        add(chooser, term_subtract(symbol, step), COST_RELATION);
}

static void add_combinations(Chooser *chooser, int level) {
    TermList active = chooser->examples->active;
    const LoopFacts *facts = &chooser->analysis->loops[chooser->loop];
    for (int i = 0; i < facts->changing.count; i++) {
        const Changing *first = &facts->changing.at[i];
        EACH(modulus, chooser->moduli)
            add(chooser, term_mod(first->symbol, *modulus), COST_REMAINDER);
        for (int j = i + 1; j < active.count; j++) {
            for (int sign = -1; sign <= 1; sign += 2) {
                Term pair = term_combine(first->symbol, sign, active.at[j]);
                add(chooser, pair, COST_PAIR);
                for (int m = 0; level > 0 && sign < 0 && m < chooser->moduli.count; m++)
                    add(chooser, term_mod(pair, chooser->moduli.at[m]), COST_TRIPLE);
                for (int k = j + 1; level > 0 && k < active.count && k < MAX_IN_TRIPLES; k++) {
                    add(chooser, term_add(pair, active.at[k]), COST_TRIPLE);
                    add(chooser, term_subtract(pair, active.at[k]), COST_TRIPLE);
                }
            }
            const Changing *second = vocabulary_find(facts, active.at[j]);
            if (second && term_size(first->next) + term_size(second->next) < 120)
                add_path_relations(chooser, first->symbol, second->symbol,
                                   term_subtract(term_without_wraps(first->next), first->symbol),
                                   term_subtract(term_without_wraps(second->next), second->symbol), 3);
        }
    }
}

AttributeList attributes_choose(Analysis *analysis, int loop, int level) {
    Chooser chooser = {analysis, loop, analysis->loops[loop].examples, .attributes = {0}};
    gather_constants(&chooser);
    if (level > 0)
        add_number(&chooser.moduli, 2);
    TermList comparisons = program_comparisons(&chooser);
    EACH(comparison, comparisons)
        add(&chooser, (*comparison)->parts[0], COST_PROGRAM);
    EACH(changing, analysis->loops[loop].changing)
        add_step_bounds(&chooser, changing->symbol, term_without_wraps(changing->next), 3);
    EACH(symbol, chooser.examples->active)
        add(&chooser, *symbol, COST_VARIABLE);
    for (int i = 0; i < comparisons.count && i < MAX_PHASES && analysis_uses(analysis, "phases"); i++)
        add_phase_relations(&chooser, comparisons.at[i]);
    add_combinations(&chooser, level);
    return chooser.attributes;
}
