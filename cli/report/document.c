/* Turns results, and changes against the baseline, into one kind of fact, grouped by file and function. */
#include "cli/report/report.h"
#include "common/fs.h"
#include "common/json_fields.h"

#include <stdlib.h>
#include <string.h>

static const char *field_or(json_object *object, const char *name, const char *fallback) {
    return json_text(json_field(object, name), fallback);
}

static SourceFile *file_named(Document *document, const char *path) {
    /* From the end, since facts come file by file. */
    for (int i = document->files.count - 1; i >= 0; i--) {
        if (strcmp(document->files.at[i].path, path) == 0)
            return &document->files.at[i];
    }
    PUSH(document->files, ((SourceFile){.path = path}));
    return &document->files.at[document->files.count - 1];
}

static bool is_same(const Fact *left, const Fact *right) {
    return left->facet == right->facet && left->line == right->line && strcmp(left->label, right->label) == 0 &&
           strcmp(left->kind, right->kind) == 0 &&
           strcmp(left->expr ? left->expr : "", right->expr ? right->expr : "") == 0;
}

/* The first `earlier` facts are of another compilation of the function, and are not repeated. */
static void add_fact(Section *section, int earlier, Fact fact) {
    for (int i = 0; i < earlier; i++) {
        if (is_same(&section->facts.at[i], &fact))
            return;
    }
    PUSH(section->facts, fact);
    if (fact.line > section->last_line)
        section->last_line = fact.line;
}

static const char *kind_of_grade(const char *grade) {
    if (strcmp(grade, "necessary") == 0)
        return "precondition";
    return strcmp(grade, "baseline") == 0 ? "fact" : "invariant";
}

static const char *note_on_check(json_object *check, const char *otherwise) {
    const char *reason = results_text(check, "left_out");
    return reason ? arena_format("its check was left out: %s", reason) : otherwise;
}

static void add_checks(Section *section, int earlier, json_object *checks, int line) {
    for (int i = 0; i < json_count(checks); i++) {
        json_object *check = json_item(checks, i);
        const char *grade = field_or(check, "grade", "proved");
        const char *kind = field_or(check, "role", kind_of_grade(grade));
        add_fact(section, earlier,
                 (Fact){FACET_GRADE, grade, kind, line, .expr = results_text(check, "expr"),
                        .note = note_on_check(check, NULL), .injected = json_flag(check, "injected")});
    }
}

static void add_loop(Section *section, int earlier, json_object *loop) {
    add_checks(section, earlier, json_field(loop, "invariants"), results_line(loop));
    if (json_count(json_field(loop, "invariants")) == 0)
        add_fact(section, earlier,
                 (Fact){FACET_GRADE, "skipped", "loop", results_line(loop), .note = results_text(loop, "reason")});
}

/* What the verdict rests on. */
static const char *note_on_obligation(json_object *obligation) {
    const char *conditions = results_preconditions(obligation);
    bool needs_words = results_text_is(obligation, "verdict", "refuted") && !results_bad_index(obligation);
    const char *parts[] = {conditions ? arena_format("it holds if %s", conditions) : NULL,
                           needs_words ? results_failure(obligation) : NULL,
                           results_bad_index(obligation),
                           results_text(obligation, "reason"),
                           results_doubt(obligation),
                           results_text(obligation, "explanation")};
    const char *note = NULL;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (parts[i])
            note = note ? arena_format("%s; %s", note, parts[i]) : parts[i];
    return note;
}

static void add_obligation(Section *section, int earlier, json_object *obligation) {
    add_fact(section, earlier,
             (Fact){FACET_VERDICT, results_text(obligation, "verdict"), results_text(obligation, "kind"),
                    results_line(obligation), .expr = results_text(obligation, "expr"),
                    .inputs = assignments_text(json_field(obligation, "inputs")),
                    .note = note_on_obligation(obligation), .column = json_int(json_field(obligation, "column"), 0),
                    .trace = results_has_calls(obligation) ? json_field(obligation, "trace") : NULL});
}

/* What a model wrote and Holdfast threw away is no fact. */
static void add_suggestion(Section *section, int earlier, json_object *suggestion) {
    static const char *const kept[] = {"suggested", "proved", NULL};
    const char *status = field_or(suggestion, "status", "");
    if (word_is_among(status, kept))
        add_fact(section, earlier,
                 (Fact){FACET_GRADE, status, "assertion", results_line(suggestion),
                        .expr = results_text(suggestion, "expr"),
                        .note = note_on_check(suggestion, "written by a language model")});
}

static void add_function(Document *document, const Build *build, json_object *function) {
    static const struct {
        const char *list;
        void (*add)(Section *section, int earlier, json_object *item);
    } parts[] = {{"loops", add_loop}, {"obligations", add_obligation}, {"suggestions", add_suggestion}};

    SourceFile *file = file_named(document, results_text(function, "file"));
    const char *key = function_key(file->path, function);
    Section fresh = {results_text(function, "name"), results_text(function, "skipped"), results_line(function),
                     json_int(json_field(build->last_lines, key), 0), .graph = json_field(build->graphs, key)};
    const Section *last = file->sections.count > 0 ? &file->sections.at[file->sections.count - 1] : NULL;
    if (!last || last->line != fresh.line || strcmp(last->name, fresh.name) != 0)
        PUSH(file->sections, fresh);

    Section *section = &file->sections.at[file->sections.count - 1];
    int earlier = section->facts.count;
    add_checks(section, earlier, json_field(function, "facts"), section->line);
    for (size_t part = 0; part < sizeof parts / sizeof *parts; part++) {
        json_object *items = json_field(function, parts[part].list);
        for (int i = 0; i < json_count(items); i++)
            parts[part].add(section, earlier, json_item(items, i));
    }
}

/* Overloads share a name, so the line decides among them. A function that is gone gets a section of its own. */
static Section *section_of_change(SourceFile *file, const char *name, int line) {
    Section *found = NULL;
    EACH(section, file->sections) {
        if (strcmp(section->name, name) == 0 && (!found || section->line <= line))
            found = section;
    }
    if (found)
        return found;
    PUSH(file->sections, ((Section){.name = name, .line = line}));
    return &file->sections.at[file->sections.count - 1];
}

static void add_change(Document *document, json_object *change) {
    SourceFile *file = file_named(document, field_or(change, "file", ""));
    int line = results_line(change);
    add_fact(section_of_change(file, field_or(change, "function", ""), line), 0,
             (Fact){FACET_CHANGE, field_or(change, "status", ""), field_or(change, "kind", "fact"), line,
                    results_text(change, "expr"), assignments_text(json_field(change, "values")),
                    assignments_text(json_field(change, "inputs")), .note = results_text(change, "reason")});
}

static void add_notices(Document *document, json_object *notices) {
    for (int i = 0; i < json_count(notices); i++) {
        json_object *notice = json_item(notices, i);
        const char *text = json_text(notice, field_or(notice, "text", ""));
        if (results_text(notice, "file"))
            text = arena_format("%s: %s", results_text(notice, "file"), text);
        /* A diff says the same of the records as a report does, but without the folder's name in front. */
        bool is_new = true;
        EACH(known, document->notices)
            is_new &= results_text(notice, "file") ? strcmp(*known, text) != 0 : !fs_has_suffix(*known, text);
        if (is_new)
            PUSH(document->notices, text);
    }
}

static bool comes_before(const Fact *left, const Fact *right) {
    return left->line != right->line ? left->line < right->line : left->facet < right->facet;
}

/* By insertion, which keeps the engine's order within a line. */
static void sort_facts(Section *section) {
    Fact *facts = section->facts.at;
    for (int i = 1; i < section->facts.count; i++) {
        Fact fact = facts[i];
        int place = i;
        for (; place > 0 && comes_before(&fact, &facts[place - 1]); place--)
            facts[place] = facts[place - 1];
        facts[place] = fact;
    }
}

void document_fill(Document *document, const Build *build) {
    json_object *functions = json_field(build->results, "functions");
    for (int i = 0; i < json_count(functions); i++)
        add_function(document, build, json_item(functions, i));
    json_object *changes = json_field(document->changes, "facts");
    for (int i = 0; i < json_count(changes); i++)
        add_change(document, json_item(changes, i));
    add_notices(document, json_field(build->results, "notices"));
    add_notices(document, json_field(document->changes, "notices"));
    EACH(file, document->files) {
        EACH(section, file->sections)
            sort_facts(section);
    }
}
