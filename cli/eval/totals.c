/* Sums up the rows of one level. Every rate is a share of all the methods, also of those that got no assertion. */
#include "cli/eval/eval.h"

#include <string.h>

static const double TOKENS_PER_PRICE = 1e6;

typedef LIST(json_object *) RowList;

static void count(json_object *counts, const char *key) {
    json_set_int(counts, key, json_int(json_field(counts, key), 0) + 1);
}

static double sum(RowList rows, const char *part, const char *key) {
    double total = 0;
    EACH(row, rows)
        total += json_object_get_double(json_field(part ? json_field(*row, part) : *row, key));
    return total;
}

static void add_stage(RowList rows, const char *stage, json_object *totals) {
    static const char *const relations[] = {"subset", "equal", "superset"};
    json_object *causes = json_object_new_object();
    json_object *related = json_object_new_object();
    int assertions = 0;
    int with_assertions = 0;
    int failures = 0;
    EACH(row, rows) {
        json_object *measures = json_field(*row, stage);
        const char *error = json_text(json_field(measures, "error"), NULL);
        assertions += json_count(json_field(measures, "assertions"));
        with_assertions += json_count(json_field(measures, "assertions")) > 0;
        failures += error != NULL;
        if (error)
            count(causes, error);
        count(related, json_text(json_field(measures, "relation"), ""));
    }
    double methods = rows.count;
    int syntax_errors = json_int(json_field(causes, "syntax"), 0);
    json_object *json = json_set_object(totals, stage);
    json_set_int(json, "assertions", assertions);
    json_set_int(json, "methods_with_assertions", with_assertions);
    json_set_real(json, "syntax_error_rate", syntax_errors / methods);
    json_set_real(json, "semantic_error_rate", (failures - syntax_errors) / methods);
    json_set_real(json, "rouge_l", sum(rows, stage, "rouge_l") / methods);
    for (size_t i = 0; i < sizeof relations / sizeof relations[0]; i++)
        json_set_real(json, relations[i], json_int(json_field(related, relations[i]), 0) / methods);
    json_object_object_add(json, "failures", causes);
    json_object_put(related);
}

static void add_fates(RowList rows, json_object *totals) {
    json_object *replies = json_set_object(totals, "replies");
    json_object *statuses = json_set_object(totals, "suggestions");
    json_object *causes = json_set_object(totals, "rejected");
    int repaired = 0;
    EACH(row, rows) {
        count(replies, json_text(json_field(json_field(*row, "model"), "reply"), "not asked"));
        json_object *suggestions = json_field(*row, "suggestions");
        for (int i = 0; i < json_count(suggestions); i++) {
            json_object *suggestion = json_item(suggestions, i);
            const char *cause = json_text(json_field(suggestion, "cause"), NULL);
            count(statuses, json_text(json_field(suggestion, "status"), ""));
            if (cause)
                count(causes, cause);
            repaired += !cause && json_int(json_field(suggestion, "round"), 0) == 2;
        }
    }
    json_set_int(totals, "valid_at_second_try", repaired);
}

static void add_originals(RowList rows, json_object *totals) {
    json_object *counts = json_set_object(totals, "originals");
    int all = 0;
    EACH(row, rows) {
        json_object *fates = json_field(*row, "fates");
        for (int i = 0; i < json_count(fates); i++, all++)
            count(counts, json_text(json_item(fates, i), ""));
    }
    double recovered = json_int(json_field(counts, "given back"), 0) + json_int(json_field(counts, "implied"), 0);
    if (all > 0)
        json_set_real(totals, "recovered", recovered / all);
}

json_object *totals_of_level(const Evaluation *evaluation, const char *level, json_object *all_rows) {
    RowList rows = {0};
    for (int i = 0; i < json_count(all_rows); i++) {
        if (strcmp(json_text(json_field(json_item(all_rows, i), "level"), ""), level) == 0)
            PUSH(rows, json_item(all_rows, i));
    }
    json_object *totals = json_object_new_object();
    json_set_text(totals, "level", level);
    json_set_int(totals, "methods", rows.count);
    add_stage(rows, "before", totals);
    add_stage(rows, "after", totals);
    add_fates(rows, totals);
    add_originals(rows, totals);
    double sent = sum(rows, "model", "prompt_tokens");
    double received = sum(rows, "model", "completion_tokens");
    json_set_int(totals, "examples", (int)sum(rows, "model", "examples"));
    json_set_int(totals, "requests", (int)sum(rows, "model", "requests"));
    json_object_object_add(totals, "prompt_tokens", json_object_new_int64((int64_t)sent));
    json_object_object_add(totals, "completion_tokens", json_object_new_int64((int64_t)received));
    json_set_real(totals, "cost",
                  (sent * evaluation->prompt_price + received * evaluation->completion_price) / TOKENS_PER_PRICE);
    json_set_real(totals, "model_seconds", sum(rows, "model", "seconds"));
    json_set_real(totals, "seconds", sum(rows, NULL, "seconds"));
    return totals;
}
