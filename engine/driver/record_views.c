/* What a record holds besides its IR and results: each function's loop-constraint graph, and a digest of each file that
 * the compilation read, by which a command knows whether the text that it finds is the text that was compiled. */
#include "common/fs.h"
#include "common/sha256_hex.h"
#include "engine/driver/driver.h"

#include <stdlib.h>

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
    EACH(loop, outcome.loops)
        add_node(nodes, function, "loop", loop_site(function, loop->head));
    EACH(obligation, outcome.obligations) {
        Site site = statement_by_id(function, obligation->statement)->site;
        json_object *node = add_node(nodes, function, CHECK_NAMES[obligation->kind], site);
        json_set_text(node, "verdict", VERDICT_NAMES[obligation->verdict]);
    }
}

static void add_edges(json_object *edges, LinkList links) {
    EACH(link, links) {
        json_object *edge = json_object_new_array_ext(3);
        json_object_array_add(edge, json_object_new_int(link->from));
        json_object_array_add(edge, json_object_new_int(link->to));
        json_object_array_add(edge, json_object_new_string(LINK_NAMES[link->kind]));
        json_object_array_add(edges, edge);
    }
}

static void add_graph(const Driver *driver, Outcome outcome, json_object *graphs) {
    json_object *graph = json_append_object(graphs);
    json_set_text(graph, "name", outcome.function->name);
    json_set_text(graph, "file", relative_file(driver, outcome.function));
    json_set_int(graph, "line", outcome.function->line);
    add_nodes(json_set_array(graph, "nodes"), outcome);
    add_edges(json_set_array(graph, "edges"), outcome.links);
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
        if (outcome->links.count > 0)
            add_graph(driver, *outcome, graphs);
    }
}
