/* Turns results, and changes against the baseline or an old version, into one kind of fact, grouped by file and
 * function. */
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

static const char *kind_of_grade(const char *grade) {
    if (strcmp(grade, "necessary") == 0)
        return "precondition";
    return strcmp(grade, "baseline") == 0 ? "fact" : "invariant";
}

static const char *note_on_check(json_object *check, const char *otherwise) {
    const char *reason = results_text(check, "left_out");
    return reason ? arena_format("its check was left out: %s", reason) : otherwise;
}

/* `place` has the line and the loop, and a note for all the checks or none. */
static void add_checks(Section *section, json_object *checks, Fact place) {
    for (int i = 0; i < json_count(checks); i++) {
        json_object *check = json_item(checks, i);
        const char *grade = field_or(check, "grade", "proved");
        PUSH(section->facts,
             ((Fact){FACET_GRADE, grade, field_or(check, "role", kind_of_grade(grade)), place.line,
                     .expr = results_text(check, "expr"), .note = place.note ? place.note : note_on_check(check, NULL),
                     .injected = json_flag(check, "injected"), .loop = place.loop, .json = check}));
    }
}

static void add_checks_of(Section *section, json_object *holder, const char *name, Fact place) {
    add_checks(section, json_field(holder, name), place);
    place.note = "only in some of the function's compilations";
    add_checks(section, json_field(holder, arena_format("partial_%s", name)), place);
}

static int place_on_line(json_object *loops, int index) {
    int place = 0;
    int count = 0;
    for (int i = 0; i < json_count(loops); i++) {
        count += results_line(json_item(loops, i)) == results_line(json_item(loops, index));
        place = i == index ? count : place;
    }
    return count > 1 ? place : 0;
}

static void add_loop(Section *section, json_object *loops, int index) {
    json_object *loop = json_item(loops, index);
    Fact place = {.line = results_line(loop), .loop = place_on_line(loops, index)};
    int before = section->facts.count;
    add_checks_of(section, loop, "invariants", place);
    if (section->facts.count == before)
        PUSH(section->facts, ((Fact){FACET_GRADE, "skipped", "loop", place.line, .note = results_text(loop, "reason"),
                                     .loop = place.loop, .json = loop}));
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

static void add_obligation(Section *section, json_object *obligation) {
    PUSH(section->facts,
         ((Fact){FACET_VERDICT, results_text(obligation, "verdict"), results_text(obligation, "kind"),
                 results_line(obligation), .expr = results_text(obligation, "expr"),
                 .inputs = assignments_text(json_field(obligation, "inputs")), .note = note_on_obligation(obligation),
                 .column = json_int(json_field(obligation, "column"), 0),
                 .trace = results_has_calls(obligation) ? json_field(obligation, "trace") : NULL, .json = obligation}));
}

/* What a model wrote and Holdfast threw away is no fact. */
static void add_suggestion(Section *section, json_object *suggestion) {
    static const char *const kept[] = {"suggested", "proved", NULL};
    const char *status = field_or(suggestion, "status", "");
    if (word_is_among(status, kept))
        PUSH(section->facts,
             ((Fact){FACET_GRADE, status, "assertion", results_line(suggestion),
                     .expr = results_text(suggestion, "expr"),
                     .note = note_on_check(suggestion, "written by a language model"), .json = suggestion}));
}

static void add_function(Document *document, const Build *build, json_object *function) {
    SourceFile *file = file_named(document, results_text(function, "file"));
    Section section = {results_text(function, "name"), results_line(function), function,
                       .graphs = json_field(build->graphs, function_key(file->path, function))};
    const char *skipped = results_text(function, "skipped");
    if (skipped)
        PUSH(section.facts, ((Fact){FACET_VERDICT, "unexamined", "function", section.line, .note = skipped}));
    add_checks_of(&section, function, "facts", (Fact){.line = section.line});
    json_object *loops = json_field(function, "loops");
    for (int i = 0; i < json_count(loops); i++)
        add_loop(&section, loops, i);
    json_object *obligations = json_field(function, "obligations");
    for (int i = 0; i < json_count(obligations); i++)
        add_obligation(&section, json_item(obligations, i));
    json_object *suggestions = json_field(function, "suggestions");
    for (int i = 0; i < json_count(suggestions); i++)
        add_suggestion(&section, json_item(suggestions, i));
    PUSH(file->sections, section);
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

/* A comparison has its function's own line, so an overload on another line is not that function. */
static Section *section_of_comparison(SourceFile *file, const char *name, int line) {
    EACH(section, file->sections) {
        if (strcmp(section->name, name) == 0 && section->line == line)
            return section;
    }
    PUSH(file->sections, ((Section){.name = name, .line = line}));
    return &file->sections.at[file->sections.count - 1];
}

static Fact fact_of_change(json_object *change, const char *kind) {
    return (Fact){FACET_CHANGE,
                  field_or(change, "status", ""),
                  kind,
                  results_line(change),
                  .inputs = assignments_text(json_field(change, "inputs")),
                  .json = change};
}

static void add_comparison(Document *document, json_object *change) {
    Fact fact = fact_of_change(change, "function");
    fact.note = results_text(change, "message");
    json_object *failure = json_field(change, "failure");
    fact.trace = results_has_calls(failure) ? json_field(failure, "trace") : NULL;
    /* A removed function's line is one of the old text. */
    if (strcmp(fact.label, "removed") == 0)
        fact.line = 0;
    SourceFile *file = file_named(document, field_or(change, "file", ""));
    Section *section = section_of_comparison(file, field_or(change, "function", ""), fact.line);
    PUSH(section->facts, fact);
}

static void add_baseline_fact(Document *document, json_object *change) {
    Fact fact = fact_of_change(change, field_or(change, "kind", "fact"));
    fact.expr = results_text(change, "expr");
    fact.values = assignments_text(json_field(change, "values"));
    fact.note = results_text(change, "reason");
    SourceFile *file = file_named(document, field_or(change, "file", ""));
    Section *section = section_of_change(file, field_or(change, "function", ""), fact.line);
    PUSH(section->facts, fact);
}

static void add_changes(Document *document) {
    json_object *functions = json_field(document->changes, "changes");
    for (int i = 0; i < json_count(functions); i++)
        add_comparison(document, json_item(functions, i));
    json_object *facts = json_field(document->changes, "facts");
    for (int i = 0; i < json_count(facts); i++)
        add_baseline_fact(document, json_item(facts, i));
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
    add_changes(document);
    add_notices(document, json_field(build->results, "notices"));
    add_notices(document, json_field(document->changes, "notices"));
    EACH(file, document->files) {
        EACH(section, file->sections)
            sort_facts(section);
    }
}
