/* Writes outcomes as results, function by function. In a whole program a function's code may stand, inlined, in several
 * outcomes: an obligation is then proved only if every copy is, and a loop keeps the facts that all copies share. */
#include "engine/driver/driver.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Site site;
    CheckKind kind;
    Verdict verdict;
    const Function *analysed;
    json_object *stored;
} Row;

typedef LIST(Row) RowList;

static void add_row(RowList *rows, Row row) {
    EACH(known, *rows) {
        if (known->site.block == row.site.block && known->site.statement == row.site.statement) {
            if (row.verdict > known->verdict)
                *known = row;
            return;
        }
    }
    PUSH(*rows, row);
}

static RowList gather_obligations(const Driver *driver, const Function *function, OutcomeList outcomes) {
    RowList rows = {0};
    bool has_unanalysed_root = false;
    EACH(outcome, outcomes) {
        has_unanalysed_root |= outcome->function->skipped != NULL;
        bool may_hold_it = outcome->function == function || driver->program.entry;
        json_object *obligations = may_hold_it ? json_field(outcome->json, "obligations") : NULL;
        for (int i = 0; i < json_count(obligations); i++) {
            json_object *stored = json_item(obligations, i);
            Site site = statement_by_id(outcome->function, json_int(json_field(stored, "statement"), 0))->site;
            Row row = {site, (CheckKind)json_int(json_field(stored, "kind"), 0),
                       (Verdict)json_int(json_field(stored, "verdict"), 0), outcome->function, stored};
            /* Only a run from the program's entry refutes anything in a whole program. */
            if (row.verdict == VERDICT_REFUTED && driver->program.entry && outcome->function != driver->program.entry)
                row.verdict = VERDICT_UNKNOWN;
            if (site.function == function)
                add_row(&rows, row);
        }
    }
    /* What no outcome holds, the program never calls. */
    EACH(block, function->blocks) {
        for (int s = 0; driver->program.entry && block->frame == 0 && s < block->code.count; s++) {
            const Statement *statement = &block->code.at[s];
            if (statement->op == OP_CHECK && !statement->silent)
                add_row(&rows, (Row){statement->site, statement->check,
                                     has_unanalysed_root ? VERDICT_UNKNOWN : VERDICT_PROVED, NULL, NULL});
        }
    }
    for (int i = 0; i < function->assert_lines.count; i++)
        PUSH(rows,
             ((Row){{function, NONE, i, function->assert_lines.at[i]}, CHECK_ASSERT, VERDICT_UNKNOWN, NULL, NULL}));
    return rows;
}

static int by_position(const void *left, const void *right) {
    const Site *x = &((const Row *)left)->site;
    const Site *y = &((const Row *)right)->site;
    if (x->line != y->line)
        return x->line - y->line;
    return x->block != y->block ? x->block - y->block : x->statement - y->statement;
}

static void add_explanation(const Row *row, json_object *json) {
    const char *text = json_text(json_field(row->stored, "explanation"), NULL);
    int head = json_int(json_field(row->stored, "explained_at"), NONE);
    if (!text)
        return;
    text = text_with_names(row->analysed, text);
    json_set_text(json, "explanation",
                  head < 0 ? text : arena_format("loop at line %d: %s", loop_line(row->analysed, head), text));
}

/* Returns the worst verdict on an assert, or NONE. */
static int add_obligations(RowList rows, json_object *list) {
    int worst = NONE;
    if (rows.count > 1)
        qsort(rows.at, (size_t)rows.count, sizeof *rows.at, by_position);
    EACH(row, rows) {
        json_object *json = json_append_object(list);
        json_set_int(json, "line", row->site.line);
        json_set_text(json, "kind", CHECK_NAMES[row->kind]);
        json_set_text(json, "verdict", VERDICT_NAMES[row->verdict]);
        if (row->verdict == VERDICT_REFUTED)
            json_object_object_add(json, "inputs", inputs_with_names(row->analysed, json_field(row->stored, "inputs")));
        add_explanation(row, json);
        if (row->kind == CHECK_ASSERT && (int)row->verdict > worst)
            worst = (int)row->verdict;
    }
    return worst;
}

static bool rule_allows(json_object *rule, const char *key, json_object *value) {
    return !json_field(rule, key) || json_object_equal(json_field(rule, key), value);
}

/* `prove` injects nothing, so its units say beforehand which checks a build would leave out. Returns why, or NULL. */
static const char *reason_to_leave_out(Site site, json_object *fact) {
    json_object *rules = json_field(site.function->unit->json, "leaves_out");
    int function = index_in_unit(site.function);
    for (int i = 0; i < json_count(rules); i++) {
        json_object *rule = json_item(rules, i);
        if (json_int(json_field(rule, "function"), function) == function &&
            json_int(json_field(rule, "head"), site.block) == site.block &&
            rule_allows(rule, "grade", json_field(fact, "grade")) &&
            rule_allows(rule, "role", json_field(fact, "role")))
            return json_text(json_field(rule, "reason"), "");
    }
    return NULL;
}

/* Tells each fact where its result stands, as a JSON pointer, which the plan hands on to the front end. */
static void note_results(json_object *facts, const char *list) {
    for (int i = 0; i < json_count(facts); i++)
        json_set_text(json_item(facts, i), "result", arena_format("%s/%d", list, i));
}

/* `site` is the loop's head, or has the block NONE for the facts of a whole function. */
static json_object *facts_with_names(const Function *function, Site site, json_object *facts) {
    json_object *list = json_object_new_array();
    for (int i = 0; i < json_count(facts); i++) {
        json_object *fact = json_item(facts, i);
        json_object *json = json_append_object(list);
        json_set_text(json, "expr", text_with_names(function, json_text(json_field(fact, "text"), "")));
        json_set_text(json, "grade", json_text(json_field(fact, "grade"), ""));
        const char *left_out = json_field(fact, "points") ? reason_to_leave_out(site, fact) : NULL;
        json_set_flag(json, "injected", json_field(fact, "points") && !left_out);
        if (left_out)
            json_set_text(json, "left_out", left_out);
        json_set_flag(json, "relational", json_flag(fact, "relational"));
        if (json_field(fact, "role"))
            json_set_text(json, "role", json_text(json_field(fact, "role"), ""));
    }
    return list;
}

static void keep_shared_facts(json_object *facts, json_object *others) {
    for (int i = json_count(facts) - 1; i >= 0; i--) {
        bool is_shared = false;
        for (int j = 0; j < json_count(others); j++)
            is_shared |=
                json_object_equal(json_field(json_item(facts, i), "expr"), json_field(json_item(others, j), "expr"));
        if (!is_shared)
            json_object_array_del_idx(facts, (size_t)i, 1);
    }
    json_object_put(others);
}

typedef struct {
    int order, block, line;
    json_object *facts;
    const char *reason;
    json_object *stored_facts;
} LoopRow;

static int by_line(const void *left, const void *right) {
    const LoopRow *x = left;
    const LoopRow *y = right;
    return x->line != y->line ? x->line - y->line : x->order - y->order;
}

static void add_loop(const LoopRow *row, json_object *list) {
    bool is_checked = false;
    for (int i = 0; i < json_count(row->facts); i++)
        is_checked |= json_flag(json_item(row->facts, i), "injected");
    json_object *json = json_append_object(list);
    json_set_int(json, "line", row->line);
    json_set_text(json, "status", is_checked ? "checked" : json_count(row->facts) > 0 ? "proved" : "skipped");
    if (row->reason)
        json_set_text(json, "reason", row->reason);
    json_object_object_add(json, "invariants", row->facts);
}

static void add_loops(const Driver *driver, const Function *function, OutcomeList outcomes, const char *pointer,
                      json_object *list) {
    LIST(LoopRow) rows = {0};
    EACH(outcome, outcomes) {
        json_object *loops =
            outcome->function == function || driver->program.entry ? json_field(outcome->json, "loops") : NULL;
        for (int i = 0; i < json_count(loops); i++) {
            json_object *stored = json_item(loops, i);
            int head = json_int(json_field(stored, "head"), 0);
            Site site = outcome->function->blocks.at[head].site;
            if (site.function != function)
                continue;
            LoopRow row = {rows.count,
                           site.block,
                           loop_line(outcome->function, head),
                           facts_with_names(outcome->function, site, json_field(stored, "facts")),
                           json_text(json_field(stored, "reason"), NULL),
                           json_field(stored, "facts")};
            int place = 0;
            while (place < rows.count && rows.at[place].block != row.block)
                place++;
            if (place < rows.count)
                keep_shared_facts(rows.at[place].facts, row.facts);
            else
                PUSH(rows, row);
        }
    }
    EACH(line, function->loop_lines)
        PUSH(rows, ((LoopRow){rows.count, NONE, *line, json_object_new_array(), function->skipped, NULL}));
    if (rows.count > 1)
        qsort(rows.at, (size_t)rows.count, sizeof *rows.at, by_line);
    EACH(row, rows) {
        note_results(row->stored_facts, arena_format("%s/loops/%d/invariants", pointer, json_count(list)));
        add_loop(row, list);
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
        json_object *facts = outcome->function == function ? json_field(outcome->json, "facts") : NULL;
        if (json_count(facts) == 0)
            continue;
        Site whole = {.function = function, .block = NONE};
        json_object_object_add(json, "facts", facts_with_names(function, whole, facts));
        note_results(facts, arena_format("%s/facts", pointer));
    }
    add_loops(driver, function, outcomes, pointer, json_set_array(json, "loops"));
    return add_obligations(gather_obligations(driver, function, outcomes), json_set_array(json, "obligations"));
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
