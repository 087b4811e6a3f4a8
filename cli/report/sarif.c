/* Prints SARIF 2.1.0. `report` gives every check and obligation; `diff` gives only the facts that were lost, and
 * `check` only its findings, so that a pull request shows nothing else. */
#include "cli/report/line_hash.h"
#include "cli/report/report.h"
#include "common/fs.h"
#include "common/json_fields.h"
#include "common/sha256_hex.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    Facet facet;
    const char *label, *id;
    const char *kind, *level; /* SARIF's; only a `fail` has a level other than none */
    const char *description;
} Rule;

static const Rule RULES[] = {
    {FACET_CHANGE, "broken", "broken", "fail", "error", "A run of the function violates an accepted fact."},
    {FACET_CHANGE, "unproved", "unproved", "fail", "warning", "An accepted fact is neither proved nor refuted now."},
    {FACET_CHANGE, "unmatched", "unmatched", "fail", "note", "What an accepted fact speaks of is no longer there."},
    {FACET_VERDICT, "refuted", "refuted", "fail", "warning", "An obligation fails for some input."},
    {FACET_VERDICT, "unknown", "unknown", "open", "none", "An obligation is neither proved nor refuted."},
    {FACET_VERDICT, "proved", "proved-obligation", "pass", "none", "An obligation holds for every input."},
    {FACET_GRADE, "proved", "proved", "pass", "none", "A fact holds in every run without undefined behaviour."},
    {FACET_GRADE, "necessary", "necessary", "informational", "none", "Without this condition, the code must fail."},
    {FACET_GRADE, "baseline", "baseline", "review", "none", "An accepted fact, no longer proved, is checked instead."},
    {FACET_GRADE, "suggested", "suggested", "review", "none", "A model's assertion is neither proved nor refuted."},
    {FACET_VERDICT, "conditional", "conditional", "informational", "none",
     "An obligation holds when callers keep its preconditions."},
    {FACET_CHANGE, "regressed", "regressed", "fail", "error", "A call that was sound now fails."},
    {FACET_CHANGE, "changed", "changed", "fail", "note", "A function does something else on some input."},
    {FACET_CHANGE, "undecided", "undecided", "open", "none",
     "A function is neither proved the same nor shown to differ."},
};

enum { RULE_COUNT = sizeof RULES / sizeof *RULES };

/* In a message, braces would be placeholders and "](" would make a link. */
static void set_message(json_object *holder, const char *text) {
    char *plain = NEW(char, 2 * strlen(text) + 1);
    for (char *out = plain; *text; text++) {
        *out++ = *text;
        if (*text == '{' || *text == '}')
            *out++ = *text;
        else if (text[0] == ']' && text[1] == '(')
            *out++ = ' ';
    }
    json_set_text(json_set_object(holder, "message"), "text", plain);
}

static const char *uri_of(const char *path) {
    const char *uri = path[0] == '/' ? "file://" : "";
    for (const unsigned char *at = (const unsigned char *)path; *at; at++) {
        bool is_safe = (*at < 0x80 && isalnum(*at)) || strchr("/-._~", *at);
        uri = is_safe ? arena_format("%s%c", uri, *at) : arena_format("%s%%%02X", uri, *at);
    }
    return uri;
}

static const char *describe(const Section *section, const Fact *fact) {
    if (fact->facet == FACET_CHANGE && results_text(fact->json, "message"))
        return arena_format("%s: %s: %s", section->name, fact->label, fact->note);
    const char *text = arena_format("%s: %s %s", section->name, fact->label, fact->kind);
    if (fact->expr)
        text = arena_format("%s: %s", text, fact->expr);
    if (fact->values)
        text = arena_format("%s (%s)", text, fact->values);
    if (fact->inputs)
        text = arena_format("%s, on the input %s", text, fact->inputs);
    return fact->note ? arena_format("%s; %s", text, fact->note) : text;
}

typedef struct {
    json_object *results;
    json_object *occurrences; /* of each fingerprint so far */
    const char *root, *top;   /* of the project, and of the repository */
    const SourceFile *file;
    const char *path; /* from the top of the repository, where it lies inside that */
    LineHashes line_hashes;
} Writer;

static const char *into_arena(char *owned) {
    const char *copy = arena_format("%s", owned);
    free(owned);
    return copy;
}

/* From the top of the repository, where the file lies inside that. */
static const char *path_from_top(const Writer *writer, const char *path) {
    const char *from_top = fs_below(writer->top, into_arena(fs_join(writer->root, path)));
    return from_top ? from_top : path;
}

/* Returns its region, or NULL when there is no line. */
static json_object *fill_location(json_object *location, const char *function, const char *path, int line) {
    json_object *logical = json_append_object(json_set_array(location, "logicalLocations"));
    json_set_text(logical, "name", function);
    json_set_text(logical, "kind", "function");
    json_object *physical = json_set_object(location, "physicalLocation");
    json_object *artifact = json_set_object(physical, "artifactLocation");
    json_set_text(artifact, "uri", uri_of(path));
    if (path[0] != '/')
        json_set_text(artifact, "uriBaseId", "SRCROOT");
    if (line < 1)
        return NULL;
    json_object *region = json_set_object(physical, "region");
    json_set_int(region, "startLine", line);
    return region;
}

/* SARIF counts characters where a compiler may count bytes, and the two agree only in ASCII. */
static bool column_is_portable(const char *text, int column) {
    for (int i = 0; i < column; i++)
        if (!text[i] || !isascii((unsigned char)text[i]))
            return false;
    return column > 0;
}

static void add_location(const Writer *writer, const Section *section, const Fact *fact, json_object *result) {
    json_object *location = json_append_object(json_set_array(result, "locations"));
    json_object *region = fill_location(location, section->name, writer->path, fact->line);
    const char *text = source_file_line(writer->file, fact->line);
    if (!text)
        return;
    if (column_is_portable(text, fact->column))
        json_set_int(region, "startColumn", fact->column);
    json_set_text(json_set_object(region, "snippet"), "text", text);
}

static void add_code_flow(const Writer *writer, json_object *trace, json_object *result) {
    json_object *flow = json_append_object(json_set_array(result, "codeFlows"));
    json_object *steps = json_set_array(json_append_object(json_set_array(flow, "threadFlows")), "locations");
    int depth = 0;
    for (int i = 0; i < json_count(trace); i++) {
        json_object *call = json_item(trace, i);
        json_object *step = json_append_object(steps);
        json_object *location = json_set_object(step, "location");
        fill_location(location, results_text(call, "function"), path_from_top(writer, results_text(call, "file")),
                      results_line(call));
        set_message(location, results_call(trace, i));
        json_set_int(step, "nestingLevel", depth);
        depth += !json_flag(call, "returned");
    }
}

/* It leaves out the line and the values, so a viewer knows the result again after code has moved. An
 * obligation's expression is left out too, since older records lack it. */
static const char *fingerprint(const Writer *writer, const Section *section, const Fact *fact) {
    const char *identity = arena_format("%s\n%s\n%s\n%s\n%s", writer->file->path, section->name, fact->label,
                                        fact->kind, fact->expr && fact->facet != FACET_VERDICT ? fact->expr : "");
    int occurrence = json_int(json_field(writer->occurrences, identity), 0) + 1;
    json_set_int(writer->occurrences, identity, occurrence);
    return arena_format("%.32s:%d", sha256_hex(identity, strlen(identity)), occurrence);
}

static void add_result(const Writer *writer, const Section *section, const Fact *fact) {
    int index = 0;
    while (index < RULE_COUNT && (RULES[index].facet != fact->facet || strcmp(RULES[index].label, fact->label) != 0))
        index++;
    if (index == RULE_COUNT || (fact->facet == FACET_CHANGE && results_text(fact->json, "cause")))
        return;
    json_object *failure = fact->facet == FACET_CHANGE ? json_field(fact->json, "failure") : NULL;
    Fact placed = *fact;
    if (results_text_is(failure, "file", writer->file->path))
        placed.line = results_line(failure);
    placed.trace = failure ? json_field(failure, "trace") : fact->trace;
    fact = &placed;
    json_object *result = json_append_object(writer->results);
    json_set_text(result, "ruleId", RULES[index].id);
    json_set_int(result, "ruleIndex", index);
    json_set_text(result, "kind", RULES[index].kind);
    json_set_text(result, "level", RULES[index].level);
    set_message(result, describe(section, fact));
    add_location(writer, section, fact, result);
    if (fact->trace)
        add_code_flow(writer, fact->trace, result);
    json_object *fingerprints = json_set_object(result, "partialFingerprints");
    const char *own = fingerprint(writer, section, fact);
    json_set_text(fingerprints, "holdfastFact/v1", own);
    /* GitHub looks at no other. A fact whose function is gone has no line to hash. */
    if (fact->line < 1)
        json_set_text(fingerprints, "primaryLocationLineHash", own);
    else if (fact->line <= writer->line_hashes.count)
        json_set_text(fingerprints, "primaryLocationLineHash", writer->line_hashes.at[fact->line - 1]);
}

/* A code-scanning service takes paths from the top of the repository, and a project may lie in a folder of that. In a
 * container that has no git, GitHub's checkout has no .git either. */
static const char *repository_top(const char *root) {
    for (const char *folder = root; strcmp(folder, "/") != 0; folder = into_arena(fs_parent(folder))) {
        if (access(arena_format("%s/.git", folder), F_OK) == 0)
            return folder;
    }
    const char *workspace = getenv("GITHUB_WORKSPACE");
    workspace = workspace && *workspace ? into_arena(fs_resolve(workspace)) : NULL;
    return workspace && fs_below(workspace, root) ? workspace : root;
}

static void begin_file(Writer *writer, const SourceFile *file) {
    const char *whole_path = into_arena(fs_join(writer->root, file->path));
    writer->file = file;
    writer->path = path_from_top(writer, file->path);
    writer->line_hashes = file->lines.count > 0 ? line_hashes_read(whole_path) : (LineHashes){0};
}

static bool is_listed(Listing listing, const Fact *fact) {
    switch (listing) {
    case LISTS_CHANGES:
        return fact->facet == FACET_CHANGE;
    case LISTS_REFUTED:
        return fact->facet == FACET_VERDICT && strcmp(fact->label, "refuted") == 0;
    case LISTS_UNPROVED:
        return fact->facet == FACET_VERDICT && strcmp(fact->label, "proved") != 0;
    default:
        return fact->facet != FACET_CHANGE;
    }
}

static void add_results(const Document *document, json_object *results) {
    Writer writer = {results, .occurrences = json_object_new_object(), .root = document->root,
                     .top = repository_top(document->root)};
    EACH(file, document->files) {
        begin_file(&writer, file);
        EACH(section, file->sections) {
            EACH(fact, section->facts) {
                if (is_listed(document->listing, fact))
                    add_result(&writer, section, fact);
            }
        }
    }
    json_object_put(writer.occurrences);
}

static void add_tool(json_object *run) {
    json_object *driver = json_set_object(json_set_object(run, "tool"), "driver");
    json_set_text(driver, "name", "Holdfast");
    json_set_text(driver, "version", HOLDFAST_VERSION);
    json_object *rules = json_set_array(driver, "rules");
    for (int i = 0; i < RULE_COUNT; i++) {
        json_object *rule = json_append_object(rules);
        json_set_text(rule, "id", RULES[i].id);
        json_set_text(json_set_object(rule, "shortDescription"), "text", RULES[i].description);
        json_set_text(json_set_object(rule, "defaultConfiguration"), "level", RULES[i].level);
    }
}

static void add_notification(json_object *notifications, const char *text) {
    json_object *notification = json_append_object(notifications);
    json_set_text(notification, "level", "warning");
    set_message(notification, text);
}

static void add_invocation(const Document *document, json_object *run) {
    json_object *invocation = json_append_object(json_set_array(run, "invocations"));
    json_set_flag(invocation, "executionSuccessful", !document->is_incomplete);
    json_object *notifications = json_set_array(invocation, "toolExecutionNotifications");
    EACH(notice, document->notices)
        add_notification(notifications, *notice);
    json_object *left_out = json_field(document->changes, "not_compared");
    for (int i = 0; i < json_count(left_out); i++) {
        json_object *entry = json_item(left_out, i);
        const char *name = results_text(entry, results_text(entry, "function") ? "function" : "file");
        add_notification(notifications, arena_format("not compared: %s: %s", name, results_text(entry, "reason")));
    }
    EACH(file, document->files) {
        if (file->caution)
            add_notification(notifications, arena_format("%s: %s", file->path, file->caution));
    }
}

void print_sarif(const Document *document) {
    json_object *log = json_object_new_object();
    json_set_text(log, "$schema",
                  "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json");
    json_set_text(log, "version", "2.1.0");
    json_object *run = json_append_object(json_set_array(log, "runs"));
    add_tool(run);
    add_invocation(document, run);
    json_object *summary =
        document->listing == LISTS_CHANGES ? json_field(document->changes, "summary") : document->summary;
    json_object_object_add(json_set_object(run, "properties"), "summary", json_object_get(summary));
    add_results(document, json_set_array(run, "results"));
    print_json(log);
    json_object_put(log);
}
