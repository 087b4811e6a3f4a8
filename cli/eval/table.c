/* Prints an evaluation's report as a table, with a column for each level. */
#include "cli/eval/eval.h"

enum { LABEL_WIDTH = 32, CELL_WIDTH = 9 };

typedef enum { AS_COUNT, AS_PERCENT, AS_SCORE, AS_MONEY } Style;

typedef struct {
    const char *label, *key;
    Style style;
} Line;

static const Line STAGE_LINES[] = {
    {"assertions", "assertions", AS_COUNT},
    {"methods with one", "methods_with_assertions", AS_COUNT},
    {"syntax errors", "syntax_error_rate", AS_PERCENT},
    {"semantic errors", "semantic_error_rate", AS_PERCENT},
    {"ROUGE-L", "rouge_l", AS_SCORE},
    {"originals are a subset", "subset", AS_PERCENT},
    {"originals are equal", "equal", AS_PERCENT},
    {"originals are a superset", "superset", AS_PERCENT},
    {0},
};

static const Line EFFORT_LINES[] = {
    {"valid at the second try", "valid_at_second_try", AS_COUNT},
    {"examples shown", "examples", AS_COUNT},
    {"requests", "requests", AS_COUNT},
    {"prompt tokens", "prompt_tokens", AS_COUNT},
    {"completion tokens", "completion_tokens", AS_COUNT},
    {"cost", "cost", AS_MONEY},
    {"seconds of the model", "model_seconds", AS_COUNT},
    {"seconds of this run", "seconds", AS_COUNT},
    {0},
};

/* `place` is a JSON pointer into a level's totals. */
static json_object *part_of(json_object *levels, int level, const char *place) {
    json_object *part = NULL;
    json_pointer_get(json_item(levels, level), place, &part);
    return part;
}

static void print_row(json_object *levels, const char *place, Line line) {
    static const int decimals[] = {[AS_COUNT] = 0, [AS_PERCENT] = 1, [AS_SCORE] = 3, [AS_MONEY] = 4};
    const char *text = arena_format("  %-*s", LABEL_WIDTH - 2, line.label);
    for (int i = 0; i < json_count(levels); i++) {
        double value = json_object_get_double(json_field(part_of(levels, i, place), line.key));
        bool is_share = line.style == AS_PERCENT;
        const char *cell =
            arena_format("%.*f%s", decimals[line.style], is_share ? 100 * value : value, is_share ? "%" : "");
        text = arena_format("%s %*s", text, CELL_WIDTH - 1, cell);
    }
    print_line("%s", text);
}

static void print_rows(json_object *levels, const char *title, const char *place, const Line *lines) {
    puts(title);
    for (; lines->label; lines++)
        print_row(levels, place, *lines);
}

/* A row for each key that any level counts. */
static void print_counts(json_object *levels, const char *title, const char *place) {
    json_object *printed = json_object_new_object();
    for (int i = 0; i < json_count(levels); i++) {
        json_object_iter entry;
        json_object_object_foreachC(part_of(levels, i, place), entry) {
            if (json_object_object_length(printed) == 0)
                puts(title);
            if (!json_flag(printed, entry.key))
                print_row(levels, place, (Line){entry.key, entry.key, AS_COUNT});
            json_set_flag(printed, entry.key, true);
        }
    }
    json_object_put(printed);
}

void table_print(json_object *report) {
    json_object *levels = json_field(report, "levels");
    print_line("Methods: %d. Model: %s.", json_int(json_field(json_item(levels, 0), "methods"), 0),
               json_text(json_field(report, "model"), NO_MODEL));
    printf("\n%-*s", LABEL_WIDTH, "Level");
    for (int i = 0; i < json_count(levels); i++)
        printf("%*s", CELL_WIDTH, json_text(json_field(json_item(levels, i), "level"), ""));
    putchar('\n');
    print_rows(levels, "Before validation", "/before", STAGE_LINES);
    print_counts(levels, "Methods that failed before", "/before/failures");
    print_rows(levels, "After validation", "/after", STAGE_LINES);
    print_counts(levels, "Methods that failed after", "/after/failures");
    print_counts(levels, "Originals, without a model", "/originals");
    for (int i = 0; i < json_count(levels); i++) {
        if (json_field(json_item(levels, i), "recovered"))
            print_row(levels, "", (Line){"given back or implied", "recovered", AS_PERCENT});
    }
    print_counts(levels, "First replies", "/replies");
    print_counts(levels, "Suggestions", "/suggestions");
    print_counts(levels, "Invalid suggestions", "/rejected");
    print_rows(levels, "Effort", "", EFFORT_LINES);
}
