/* Writes what the script searches, counts and lists without building the page's elements:
 *
 *     {"texts": [TEXT…], "files": [[PATH, NAME, ANCHOR, [[NAME, ANCHOR'S END, LINE, CONTRACT, [FACT…]]…]]…]}
 *
 * A fact is [KEY, LINE, FILTER, KIND, SUBJECT, NOTE, INPUTS, ASIDE]. Thousands share a kind or a reason, so its texts
 * and a function's contract are places in "texts". */
#include "cli/report/html/html.h"

#include <string.h>

typedef struct {
    json_object *texts;
    json_object *places; /* by text */
} Pool;

static void add_text(json_object *list, const char *text) {
    json_object_array_add(list, json_object_new_string(text));
}

static void add_number(json_object *list, int number) {
    json_object_array_add(list, json_object_new_int(number));
}

static json_object *add_list(json_object *list) {
    enum { USUAL_LENGTH = 8 };
    json_object *added = json_object_new_array_ext(USUAL_LENGTH);
    json_object_array_add(list, added);
    return added;
}

/* NULL counts as "". */
static void add_pooled(Pool *pool, json_object *list, const char *text) {
    text = text ? text : "";
    if (!json_field(pool->places, text)) {
        json_set_int(pool->places, text, json_count(pool->texts));
        add_text(pool->texts, text);
    }
    json_object_array_add(list, json_object_get(json_field(pool->places, text)));
}

static void add_fact(Pool *pool, const PageFact *item, json_object *list) {
    const Fact *fact = item->fact;
    add_text(list, item->key);
    add_number(list, fact->line);
    add_pooled(pool, list, arena_format("%s:%s", FACET_NAMES[fact->facet], fact->label));
    add_pooled(pool, list, fact_kind(fact));
    add_pooled(pool, list, fact_subject(item));
    add_pooled(pool, list, fact->note);
    add_pooled(pool, list, fact->inputs);
    add_pooled(pool, list, fact_aside(fact));
}

static const char *contract_words(const Section *section) {
    const char *words = "";
    ClauseList clauses = contract_of(section);
    EACH(clause, clauses)
        words =
            arena_format("%s%s %s %s\n", words, clause->keyword, clause->text, clause->source ? clause->source : "");
    return words;
}

static void add_file(Pool *pool, const PageFile *file, json_object *list) {
    add_text(list, file->source->path);
    add_text(list, file->name);
    add_text(list, file->anchor);
    json_object *functions = add_list(list);
    int next_fact = 0;
    EACH(function, file->functions) {
        json_object *fields = add_list(functions);
        add_text(fields, function->section->name);
        add_text(fields, function->anchor + strlen(file->anchor));
        add_number(fields, function->section->line);
        add_pooled(pool, fields, contract_words(function->section));
        json_object *facts = add_list(fields);
        for (int i = 0; i < function->section->facts.count; i++)
            add_fact(pool, &file->facts.at[next_fact++], add_list(facts));
    }
}

void html_index(const Page *page) {
    json_object *index = json_object_new_object();
    Pool pool = {json_set_array(index, "texts"), json_object_new_object()};
    json_object *files = json_set_array(index, "files");
    EACH(file, page->files)
        add_file(&pool, file, add_list(files));
    html("<template id=\"index\">%s</template>\n",
         json_object_to_json_string_ext(index, JSON_C_TO_STRING_NOSLASHESCAPE));
    json_object_put(pool.places);
    json_object_put(index);
}
