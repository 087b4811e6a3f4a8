/* Writes outcomes as results, function by function. In a whole program a function's code may stand, inlined, in several
 * outcomes: an obligation is then proved only if every copy is, and a loop keeps the facts that all copies share. */
#include "engine/driver/driver.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Decision decision;
    int order;
} Row;

typedef LIST(Row) RowList;

static int by_site_and_order(const void *left, const void *right) {
    const Row *x = left;
    const Row *y = right;
    if (x->decision.site.block != y->decision.site.block)
        return x->decision.site.block - y->decision.site.block;
    int distance = x->decision.site.statement - y->decision.site.statement;
    return distance != 0 ? distance : x->order - y->order;
}

static void add_row(RowList *rows, Decision decision) {
    PUSH(*rows, ((Row){decision, rows->count}));
}

static void add_requirements(Decision *decision, const Decision *other) {
    UNSHARE(decision->requirements);
    EACH(requirement, other->requirements)
        requirements_add(&decision->requirements, *requirement);
}

/* Of the copies of one statement, the first with the worst verdict stands for all. */
static void merge_copies(RowList *rows) {
    if (rows->count > 1)
        qsort(rows->at, (size_t)rows->count, sizeof *rows->at, by_site_and_order);
    int kept = 0;
    EACH(row, *rows) {
        Decision *last = kept > 0 ? &rows->at[kept - 1].decision : NULL;
        if (!last || !decision_is_about(last, row->decision.site, row->decision.kind))
            rows->at[kept++] = *row;
        else if (row->decision.verdict > last->verdict)
            *last = row->decision;
        else if (row->decision.verdict == VERDICT_CONDITIONAL && last->verdict == VERDICT_CONDITIONAL)
            add_requirements(last, &row->decision);
    }
    rows->count = kept;
}

/* An assert of a whole program may be decided twice: with its callees inlined, and by their contracts. The second
 * counts where the first has failed. */
static void take_second_opinions(RowList rows, RowList opinions) {
    EACH(opinion, opinions) {
        EACH(row, rows) {
            if (row->decision.kind == CHECK_ASSERT && row->decision.verdict == VERDICT_UNKNOWN &&
                decision_is_about(&row->decision, opinion->decision.site, CHECK_ASSERT) &&
                (opinion->decision.verdict == VERDICT_PROVED || opinion->decision.verdict == VERDICT_REFUTED))
                row->decision = opinion->decision;
        }
    }
}

/* `opinions` is NULL outside a whole program. */
static void add_rows_of_outcome(RowList *rows, RowList *opinions, const Function *function, const Outcome *outcome) {
    for (int i = 0; outcome->function->original == function->original && i < outcome->decisions.count; i++) {
        Decision decision = outcome->decisions.at[i];
        add_row(opinions && decision.kind == CHECK_ASSERT ? opinions : rows, decision);
    }
    for (int i = 0; !outcome->is_decided && i < outcome->obligations.count; i++) {
        const OutcomeObligation *obligation = &outcome->obligations.at[i];
        if (statement_by_id(outcome->function, obligation->statement)->site.function != function)
            continue;
        Decision decision = decision_of(outcome->function, obligation, true);
        /* Only a run from the program's entry refutes anything in a whole program. */
        if (decision.verdict == VERDICT_REFUTED && outcome->function->is_inner_root) {
            decision.verdict = VERDICT_UNKNOWN;
            decision.fails_from_entry = false;
        }
        add_row(rows, decision);
    }
}

static RowList gather_obligations(const Driver *driver, const Function *function, OutcomeList outcomes) {
    RowList rows = {0};
    RowList opinions = {0};
    bool has_unanalysed_root = false;
    EACH(outcome, outcomes) {
        has_unanalysed_root |= outcome->function->skipped && !outcome->is_decided;
        if (outcome->function == function || driver->program.entry)
            add_rows_of_outcome(&rows, driver->program.entry ? &opinions : NULL, function, outcome);
    }
    /* In a whole program, an obligation that is in no outcome is never reached, and so is proved, unless a skipped
     * function might reach it. */
    Decision unseen = {.verdict = has_unanalysed_root ? VERDICT_UNKNOWN : VERDICT_PROVED,
                       .reason = "a function that was skipped may lead here"};
    EACH(block, function->blocks) {
        for (int s = 0; driver->program.entry && block->frame == 0 && s < block->code.count; s++) {
            const Statement *statement = &block->code.at[s];
            unseen.site = statement->site;
            unseen.kind = statement->check;
            if (statement->op == OP_CHECK && !statement->silent)
                add_row(&rows, unseen);
        }
    }
    merge_copies(&rows);
    take_second_opinions(rows, opinions);
    for (int i = 0; i < function->assert_lines.count; i++) {
        Site site = {function, NONE, i, .line = function->assert_lines.at[i]};
        add_row(&rows, (Decision){site, CHECK_ASSERT, VERDICT_UNKNOWN, .reason = function->skipped});
    }
    return rows;
}

static int by_position(const void *left, const void *right) {
    const Site *x = &((const Row *)left)->decision.site;
    const Site *y = &((const Row *)right)->decision.site;
    if (x->line != y->line)
        return x->line - y->line;
    return x->block != y->block ? x->block - y->block : x->statement - y->statement;
}

/* Returns the worst verdict on an assert, or NONE. */
static int add_obligations(const Driver *driver, RowList rows, json_object *list) {
    int worst = NONE;
    if (rows.count > 1)
        qsort(rows.at, (size_t)rows.count, sizeof *rows.at, by_position);
    EACH(row, rows) {
        json_object_array_add(list, decision_json(driver, &row->decision));
        if (row->decision.kind == CHECK_ASSERT && (int)row->decision.verdict > worst)
            worst = (int)row->decision.verdict;
    }
    return worst;
}

static bool rule_allows(json_object *rule, const char *key, const char *value) {
    const char *wanted = json_text(json_field(rule, key), NULL);
    return !wanted || (value && strcmp(wanted, value) == 0);
}

/* `prove` injects nothing, so its units say beforehand which checks a build would leave out. Returns why, or NULL. */
static const char *reason_to_leave_out(Site site, const OutcomeFact *fact) {
    json_object *rules = json_field(site.function->unit->json, "leaves_out");
    int function = index_in_unit(site.function);
    for (int i = 0; i < json_count(rules); i++) {
        json_object *rule = json_item(rules, i);
        if (json_int(json_field(rule, "function"), function) == function &&
            json_int(json_field(rule, "head"), site.block) == site.block &&
            rule_allows(rule, "grade", GRADE_NAMES[fact->grade]) &&
            rule_allows(rule, "role", CONTRACT_ROLE_NAMES[fact->role]))
            return json_text(json_field(rule, "reason"), "");
    }
    return NULL;
}

/* A fact with the names of the function in whose outcome it stands. */
typedef struct {
    OutcomeFact *fact;
    const char *text;
} NamedFact;

typedef LIST(NamedFact) NamedFactList;

static NamedFactList with_names(const Function *function, OutcomeFactList facts) {
    NamedFactList named = {0};
    EACH(fact, facts)
        PUSH(named, ((NamedFact){fact, text_with_names(function, fact->text)}));
    return named;
}

static NamedFactList shared_facts(NamedFactList facts, NamedFactList others) {
    NamedFactList shared = {0};
    EACH(fact, facts) {
        bool is_shared = false;
        EACH(other, others)
            is_shared |= strcmp(fact->text, other->text) == 0;
        if (is_shared)
            PUSH(shared, *fact);
    }
    return shared;
}

/* `site` is the loop's head, or has the block NONE for the facts of a whole function. Each fact is told where its
 * result stands, as a JSON pointer, which the plan hands on to the front end. Returns whether any is injected. */
static bool add_facts(NamedFactList facts, Site site, const char *pointer, json_object *list) {
    bool has_check = false;
    EACH(named, facts) {
        OutcomeFact *fact = named->fact;
        const char *left_out = fact->points.count > 0 ? reason_to_leave_out(site, fact) : NULL;
        bool is_injected = fact->points.count > 0 && !left_out;
        has_check |= is_injected;
        fact->result = arena_format("%s/%d", pointer, json_count(list));
        json_object *json = json_append_object(list);
        json_set_text(json, "expr", named->text);
        json_set_text(json, "grade", GRADE_NAMES[fact->grade]);
        json_set_flag(json, "injected", is_injected);
        if (left_out)
            json_set_text(json, "left_out", left_out);
        json_set_flag(json, "relational", fact->is_relational);
        if (fact->role != CONTRACT_NONE)
            json_set_text(json, "role", CONTRACT_ROLE_NAMES[fact->role]);
    }
    return has_check;
}

typedef struct {
    int order, line;
    Site head;
    NamedFactList facts;
    const char *reason;
} LoopRow;

typedef LIST(LoopRow) LoopRowList;

static int by_line(const void *left, const void *right) {
    const LoopRow *x = left;
    const LoopRow *y = right;
    return x->line != y->line ? x->line - y->line : x->order - y->order;
}

static void add_loop_row(LoopRowList *rows, const Function *analysed, const OutcomeLoop *loop) {
    Site head = analysed->blocks.at[loop->head].site;
    NamedFactList facts = with_names(analysed, loop->facts);
    EACH(known, *rows) {
        if (known->head.block == head.block) {
            known->facts = shared_facts(known->facts, facts);
            return;
        }
    }
    PUSH(*rows, ((LoopRow){rows->count, loop_line(analysed, loop->head), head, facts, loop->reason}));
}

static void add_loops(const Driver *driver, const Function *function, OutcomeList outcomes, const char *pointer,
                      json_object *list) {
    LoopRowList rows = {0};
    EACH(outcome, outcomes) {
        bool may_hold_it = outcome->function == function || driver->program.entry;
        for (int i = 0; may_hold_it && i < outcome->loops.count; i++) {
            if (outcome->function->blocks.at[outcome->loops.at[i].head].site.function == function)
                add_loop_row(&rows, outcome->function, &outcome->loops.at[i]);
        }
    }
    EACH(line, function->loop_lines)
        PUSH(rows, ((LoopRow){rows.count, *line, .reason = function->skipped}));
    if (rows.count > 1)
        qsort(rows.at, (size_t)rows.count, sizeof *rows.at, by_line);
    EACH(row, rows) {
        json_object *facts = json_object_new_array();
        bool is_checked =
            add_facts(row->facts, row->head, arena_format("%s/loops/%d/invariants", pointer, json_count(list)), facts);
        json_object *json = json_append_object(list);
        json_set_int(json, "line", row->line);
        json_set_text(json, "status", is_checked ? "checked" : row->facts.count > 0 ? "proved" : "skipped");
        if (row->reason)
            json_set_text(json, "reason", row->reason);
        json_object_object_add(json, "invariants", facts);
    }
}

static int add_function(const Driver *driver, const Function *function, OutcomeList outcomes, json_object *list) {
    const char *pointer = arena_format("/functions/%d", json_count(list));
    json_object *json = json_append_object(list);
    json_set_text(json, "name", function->name);
    json_set_text(json, "file", relative_file(driver, function));
    json_set_int(json, "line", function->line);
    if (function->skipped)
        json_set_text(json, "skipped", function->skipped);
    EACH(outcome, outcomes) {
        if (outcome->function == function && outcome->facts.count > 0)
            add_facts(with_names(function, outcome->facts), (Site){.function = function, .block = NONE},
                      arena_format("%s/facts", pointer), json_set_array(json, "facts"));
        if (outcome->function == function)
            contract_add_json(outcome->contract, json);
    }
    add_loops(driver, function, outcomes, pointer, json_set_array(json, "loops"));
    return add_obligations(driver, gather_obligations(driver, function, outcomes), json_set_array(json, "obligations"));
}

json_object *results_of_outcomes(const Driver *driver, OutcomeList outcomes) {
    json_object *results = json_object_new_object();
    json_set_text(results, "verdict", "none");
    json_object *functions = json_set_array(results, "functions");
    int worst = NONE;
    EACH(unit, driver->program.units) {
        EACH(function, (*unit)->functions) {
            int verdict = function->helper ? NONE : add_function(driver, function, outcomes, functions);
            worst = verdict > worst ? verdict : worst;
        }
    }
    if (worst != NONE)
        json_set_text(results, "verdict", VERDICT_NAMES[worst]);
    return results;
}
