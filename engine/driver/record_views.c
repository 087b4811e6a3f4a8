/* What a record holds besides its IR and results: each function's loop-constraint graph, and a digest of each file that
 * the compilation read, by which a command knows whether the text that it finds is the text that was compiled. */
#include "common/fs.h"
#include "common/sha256_hex.h"
#include "engine/driver/driver.h"
#include "engine/evidence/links.h"

#include <stdlib.h>

enum { LINK_FIELDS = 3 };

json_object *outcome_links(Analysis *analysis) {
    json_object *numbers = json_object_new_array();
    LinkList links = analysis->flow->loops.count > 0 ? links_of_analysis(analysis) : (LinkList){0};
    EACH(link, links) {
        int fields[LINK_FIELDS] = {link->from, link->to, (int)link->kind};
        for (int i = 0; i < LINK_FIELDS; i++)
            json_object_array_add(numbers, json_object_new_int(fields[i]));
    }
    return numbers;
}

static json_object *add_node(json_object *nodes, const Function *function, const char *kind, Site site) {
    json_object *node = json_append_object(nodes);
    json_set_text(node, "kind", kind);
    json_set_int(node, "line", site.line);
    if (site.function != function)
        json_set_text(node, "inlined", site.function->name);
    return node;
}

static void add_nodes(json_object *nodes, Outcome outcome) {
    const Function *function = outcome.function;
    Site boundary = {.function = function, .line = function->line};
    add_node(nodes, function, "entry", boundary);
    add_node(nodes, function, "exit", boundary);
    json_object *loops = json_field(outcome.json, "loops");
    for (int i = 0; i < json_count(loops); i++) {
        int head = json_int(json_field(json_item(loops, i), "head"), 0);
        add_node(nodes, function, "loop", loop_site(function, head));
    }
    json_object *obligations = json_field(outcome.json, "obligations");
    for (int i = 0; i < json_count(obligations); i++) {
        json_object *stored = json_item(obligations, i);
        Site site = statement_by_id(function, json_int(json_field(stored, "statement"), 0))->site;
        json_object *node = add_node(nodes, function, CHECK_NAMES[json_int(json_field(stored, "kind"), 0)], site);
        json_set_text(node, "verdict", VERDICT_NAMES[json_int(json_field(stored, "verdict"), 0)]);
    }
}

/* The numbers may come from a cache; whoever draws an edge checks that its ends exist. */
static void add_edges(json_object *edges, json_object *numbers) {
    for (int i = 0; i + LINK_FIELDS <= json_count(numbers); i += LINK_FIELDS) {
        int kind = json_int(json_item(numbers, i + 2), NONE);
        if (kind < 0 || kind >= LINK_KIND_COUNT)
            continue;
        json_object *edge = json_object_new_array_ext(LINK_FIELDS);
        json_object_array_add(edge, json_object_new_int(json_int(json_item(numbers, i), NONE)));
        json_object_array_add(edge, json_object_new_int(json_int(json_item(numbers, i + 1), NONE)));
        json_object_array_add(edge, json_object_new_string(LINK_NAMES[kind]));
        json_object_array_add(edges, edge);
    }
}

static void add_graph(const Driver *driver, Outcome outcome, json_object *graphs) {
    json_object *graph = json_append_object(graphs);
    json_set_text(graph, "name", outcome.function->name);
    json_set_text(graph, "file", relative_file(driver, outcome.function));
    json_set_int(graph, "line", outcome.function->line);
    add_nodes(json_set_array(graph, "nodes"), outcome);
    add_edges(json_set_array(graph, "edges"), json_field(outcome.json, "links"));
}

/* A worker of a distributed build has no sources, and is told their digests. */
static void add_digest(const Driver *driver, const char *path, json_object *digests) {
    char *file = settings_relative_path(driver->settings, path);
    const char *on_client = settings_client_digest(driver->settings, path);
    if (on_client)
        json_set_text(digests, file, on_client);
    size_t size;
    char *text = json_field(digests, file) ? NULL : fs_read_file(path, &size);
    if (text)
        json_set_text(digests, file, sha256_hex(text, size));
    free(text);
    free(file);
}

void record_add_views(const Driver *driver, const Unit *unit, OutcomeList outcomes, json_object *record) {
    json_object *graphs = json_set_array(record, "graphs");
    json_object *digests = json_object_new_object();
    json_object_object_add(record, "sources", digests);
    add_digest(driver, unit->file, digests);
    json_object *includes = json_field(unit->json, "includes");
    for (int i = 0; i < json_count(includes); i++)
        add_digest(driver, json_text(json_item(includes, i), ""), digests);
    EACH(outcome, outcomes) {
        add_digest(driver, outcome->function->file, digests);
        if (json_count(json_field(outcome->json, "links")) > 0)
            add_graph(driver, *outcome, graphs);
    }
}
