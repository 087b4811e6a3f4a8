/* Draws a function's loop-constraint graph as SVG. The nodes stand in one column, in the order of the source, so no
 * edge crosses a node however many there are: transitions arc on the left, and dependencies on the right. */
#include "cli/report/html/html.h"
#include "common/json_fields.h"

#include <stdlib.h>
#include <string.h>

enum { NODE_WIDTH = 280, MARGIN = 190, ROW = 17, PADDING = 6, GAP = 18, MOST_FACTS = 4, MOST_LETTERS = 36 };
/* Beyond the first, obligations are left out; beyond the second, a page would be mostly ink. */
enum { MOST_EDGES_WITH_OBLIGATIONS = 150, MOST_EDGES = 600 };

typedef struct {
    int number, line;
    const char *kind, *verdict, *inlined;
    LIST(const char *) facts;
    int top, height; /* 0 high when it is left out */
} Node;

typedef LIST(Node) NodeList;

static bool is_kind(const Node *node, const char *kind) {
    return strcmp(node->kind, kind) == 0;
}

static Node read_node(const Section *section, json_object *json, int number) {
    Node node = {number, results_line(json), json_text(json_field(json, "kind"), ""),
                 json_text(json_field(json, "verdict"), NULL), .inlined = json_text(json_field(json, "inlined"), NULL)};
    EACH(fact, section->facts) {
        bool is_lemma = fact->facet == FACET_GRADE && strcmp(fact->kind, "invariant") == 0 && fact->expr &&
                        strcmp(fact->label, "proved") == 0;
        if (is_lemma && is_kind(&node, "loop") && !node.inlined && fact->line == node.line)
            PUSH(node.facts, fact->expr);
    }
    return node;
}

static int compare_numbers(int left, int right) {
    return (left > right) - (left < right);
}

static int by_place(const void *left_item, const void *right_item) {
    const Node *left = *(Node *const *)left_item;
    const Node *right = *(Node *const *)right_item;
    int order = compare_numbers(is_kind(right, "entry") + is_kind(left, "exit"),
                                is_kind(left, "entry") + is_kind(right, "exit"));
    order = order ? order : compare_numbers(left->line, right->line);
    return order ? order : compare_numbers(left->number, right->number);
}

/* Returns the picture's height. */
static int lay_out(NodeList nodes, bool with_obligations) {
    Node **order = NEW(Node *, nodes.count);
    for (int i = 0; i < nodes.count; i++)
        order[i] = &nodes.at[i];
    qsort(order, (size_t)nodes.count, sizeof *order, by_place);
    int top = GAP;
    for (int i = 0; i < nodes.count; i++) {
        Node *node = order[i];
        if (node->verdict && !with_obligations)
            continue;
        node->top = top;
        node->height = 2 * PADDING + ROW * (1 + (node->facts.count < MOST_FACTS ? node->facts.count : MOST_FACTS));
        top += node->height + GAP;
    }
    return top;
}

static const char *title_of(const Node *node) {
    if (is_kind(node, "entry") || is_kind(node, "exit"))
        return node->kind;
    const char *title = arena_format("%s at line %d", node->kind, node->line);
    if (node->inlined)
        title = arena_format("%s of %s", title, node->inlined);
    return node->verdict ? arena_format("%s: %s", title, node->verdict) : title;
}

static void write_text(const Node *node, int row, const char *text) {
    if (strlen(text) > MOST_LETTERS)
        text = arena_format("%.*s…", MOST_LETTERS - 1, text);
    html("<text class=\"%s\" x=\"%d\" y=\"%d\">%s</text>", row == 0 ? "title" : "lemma", MARGIN + 2 * PADDING,
         node->top + PADDING + ROW * row + ROW / 2, text);
}

static void write_node(const Node *node) {
    bool is_boundary = !node->verdict && !is_kind(node, "loop");
    html("<g class=\"node\" data-node=\"%d\" data-label=\"%s\"><title>%s", node->number,
         node->verdict ? node->verdict : node->kind, title_of(node));
    EACH(fact, node->facts)
        html("\n%s", *fact);
    html("</title><rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"%d\"/>", MARGIN, node->top, NODE_WIDTH,
         node->height, is_boundary ? node->height / 2 : PADDING);
    write_text(node, 0, title_of(node));
    for (int i = 0; i < node->facts.count && i < MOST_FACTS; i++) {
        int more = node->facts.count - i;
        write_text(node, i + 1,
                   i == MOST_FACTS - 1 && more > 1 ? arena_format("and %d more", more) : node->facts.at[i]);
    }
    html("</g>\n");
}

/* An edge leaves below a node's middle and arrives above it, which also makes room for a loop's edge to itself. */
static void write_edge(const Node *from, const Node *to, const char *kind) {
    bool is_transition = strcmp(kind, "transition") == 0;
    int start = from->top + from->height / 2 + PADDING;
    int end = to->top + to->height / 2 - PADDING;
    int distance = abs(end - start);
    int reach = 2 * GAP + MARGIN * distance / (distance + 2 * MARGIN);
    int side = is_transition ? MARGIN : MARGIN + NODE_WIDTH;
    int bend = is_transition ? side - reach : side + reach;
    html("<path class=\"edge\" data-kind=\"%s\" data-from=\"%d\" data-to=\"%d\" d=\"M%d %dC%d %d %d %d %d %d\">"
         "<title>%s</title></path>\n",
         kind, from->number, to->number, side, start, bend, start, bend, end, side, end, kind);
}

static const Node *end_of(NodeList nodes, json_object *edge, int which) {
    int number = json_int(json_item(edge, which), -1);
    return number >= 0 && number < nodes.count && nodes.at[number].height > 0 ? &nodes.at[number] : NULL;
}

static void write_legend(bool with_obligations, int edges_left_out) {
    html("<ul class=\"legend\"><li data-kind=\"transition\">loop-free code leads there"
         "<li data-kind=\"establishment\">used to establish that loop's invariants"
         "<li data-kind=\"preservation\">used to preserve them"
         "<li data-kind=\"provability\">used to prove that obligation</ul>");
    if (!with_obligations)
        html("<p class=\"kind\">The graph is large, so its obligations are left out.</p>");
    if (edges_left_out > 0)
        html("<p class=\"kind\">%d more edges are not drawn.</p>", edges_left_out);
}

void html_graph(const Section *section) {
    NodeList nodes = {0};
    json_object *stored = json_field(section->graph, "nodes");
    for (int i = 0; i < json_count(stored); i++)
        PUSH(nodes, read_node(section, json_item(stored, i), i));
    if (nodes.count == 0)
        return;
    json_object *edges = json_field(section->graph, "edges");
    bool with_obligations = json_count(edges) <= MOST_EDGES_WITH_OBLIGATIONS;
    html("<details class=\"graph\"><summary>Loop-constraint graph</summary><div>"
         "<svg role=\"img\" aria-label=\"The loop-constraint graph of %s\" width=\"%d\" height=\"%d\">\n",
         section->name, 2 * MARGIN + NODE_WIDTH, lay_out(nodes, with_obligations));
    int wanted = 0;
    for (int i = 0; i < json_count(edges); i++) {
        json_object *edge = json_item(edges, i);
        const Node *from = end_of(nodes, edge, 0);
        const Node *to = end_of(nodes, edge, 1);
        if (from && to && wanted++ < MOST_EDGES)
            write_edge(from, to, json_text(json_item(edge, 2), ""));
    }
    EACH(node, nodes) {
        if (node->height > 0)
            write_node(node);
    }
    html("</svg><div>");
    write_legend(with_obligations, wanted - MOST_EDGES);
    html("</div></div></details>\n");
}
