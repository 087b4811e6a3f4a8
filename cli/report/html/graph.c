/* Draws a function's loop-constraint graph as SVG. The nodes stand in one column, in the order of the source, so no
 * edge crosses a node however many there are: transitions arc on the left, and dependencies on the right. */
#include "cli/report/html/html.h"

#include <stdlib.h>
#include <string.h>

enum { NODE_WIDTH = 280, LEFT = 150, RIGHT = 210, ROW = 17, PADDING = 6, GAP = 18, MOST_FACTS = 4, MOST_LETTERS = 36 };
/* Beyond the first, obligations are left out; beyond the second, a page would be mostly ink. */
enum { MOST_EDGES_WITH_OBLIGATIONS = 150, MOST_EDGES = 600 };

typedef struct {
    int number, line;
    int loop; /* its place among several loops on its line, from 1; or 0 */
    const char *kind, *verdict, *inlined;
    LIST(const char *) facts;
    int top, height; /* 0 high when it is left out */
} Node;

typedef LIST(Node) NodeList;

static bool is_kind(const Node *node, const char *kind) {
    return strcmp(node->kind, kind) == 0;
}

static Node read_node(json_object *json, int number) {
    Node node = {number, results_line(json), .kind = json_text(json_field(json, "kind"), ""),
                 .verdict = results_text(json, "verdict"), .inlined = results_text(json, "inlined")};
    json_object *invariants = json_field(json, "invariants");
    for (int i = 0; i < json_count(invariants); i++) {
        json_object *invariant = json_item(invariants, i);
        if (results_text_is(invariant, "grade", "proved") && results_text(invariant, "expr"))
            PUSH(node.facts, results_text(invariant, "expr"));
    }
    return node;
}

static bool is_own_loop(const Node *node) {
    return is_kind(node, "loop") && !node->inlined;
}

static NodeList read_nodes(json_object *stored) {
    NodeList nodes = {0};
    for (int i = 0; i < json_count(stored); i++) {
        Node node = read_node(json_item(stored, i), i);
        for (Node *earlier = nodes.at; is_own_loop(&node) && earlier && earlier < nodes.at + nodes.count; earlier++) {
            if (!is_own_loop(earlier) || earlier->line != node.line)
                continue;
            earlier->loop = earlier->loop > 0 ? earlier->loop : 1;
            node.loop = earlier->loop + 1;
        }
        PUSH(nodes, node);
    }
    return nodes;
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

static Node **in_order(NodeList nodes) {
    Node **order = NEW(Node *, nodes.count);
    for (int i = 0; i < nodes.count; i++)
        order[i] = &nodes.at[i];
    qsort(order, (size_t)nodes.count, sizeof *order, by_place);
    return order;
}

/* Returns the picture's height. */
static int lay_out(Node **order, int count, bool with_obligations) {
    int top = GAP;
    for (int i = 0; i < count; i++) {
        Node *node = order[i];
        if (node->verdict && !with_obligations)
            continue;
        int rows = 1 + (node->facts.count < MOST_FACTS ? node->facts.count : MOST_FACTS);
        node->top = top;
        node->height = 2 * PADDING + ROW * rows;
        top += node->height + GAP;
    }
    return top;
}

static const char *title_of(const Node *node) {
    if (is_kind(node, "entry") || is_kind(node, "exit"))
        return node->kind;
    const char *name = node->loop > 0 ? arena_format("loop %d", node->loop) : node->kind;
    const char *title = arena_format("%s at line %d", name, node->line);
    if (node->inlined)
        title = arena_format("%s of %s", title, node->inlined);
    return node->verdict ? arena_format("%s: %s", title, node->verdict) : title;
}

static void write_text(const Node *node, int row, const char *text) {
    if (strlen(text) > MOST_LETTERS)
        text = arena_format("%.*s…", MOST_LETTERS - 1, text);
    html("<text class=\"%s\" x=\"%d\" y=\"%d\">%s</text>", row == 0 ? "name" : "lemma", LEFT + 2 * PADDING,
         node->top + PADDING + ROW * row + ROW / 2, text);
}

/* An inlined loop's line may be in another file, so its node leads to the function that it was inlined into. */
static void write_node(const PageFunction *function, const Node *node) {
    bool is_boundary = !node->verdict && !is_kind(node, "loop");
    html("<a class=\"node\" href=\"#%s\" data-node=\"%d\" data-label=\"%s\"><title>%s",
         node->inlined ? function->anchor : line_anchor(function->file, node->line), node->number,
         node->verdict ? node->verdict : node->kind, title_of(node));
    EACH(fact, node->facts)
        html("\n%s", *fact);
    html("</title><rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"%d\"/>", LEFT, node->top, NODE_WIDTH,
         node->height, is_boundary ? node->height / 2 : PADDING);
    write_text(node, 0, title_of(node));
    for (int i = 0; i < node->facts.count && i < MOST_FACTS; i++) {
        int more = node->facts.count - i;
        write_text(node, i + 1,
                   i == MOST_FACTS - 1 && more > 1 ? arena_format("and %d more", more) : node->facts.at[i]);
    }
    html("</a>\n");
}

/* An edge leaves below a node's middle and arrives above it, which also makes room for a loop's edge to itself. One
 * loop often serves both to establish and to preserve another's invariants, so each kind has a lane of its own. */
static void write_edge(const Node *from, const Node *to, const char *kind) {
    enum { LANE_APART = 7, LANE_WIDER = 16 };
    bool is_transition = strcmp(kind, "transition") == 0;
    int lane = strcmp(kind, "establishment") == 0;
    int start = from->top + from->height / 2 + PADDING - LANE_APART * lane;
    int end = to->top + to->height / 2 - PADDING + LANE_APART * lane;
    int distance = abs(end - start);
    int room = is_transition ? LEFT : RIGHT - LANE_WIDER;
    int reach = 2 * GAP + room * distance / (distance + 2 * room) + (is_transition ? 0 : LANE_WIDER * (1 - lane));
    int side = is_transition ? LEFT : LEFT + NODE_WIDTH;
    int bend = is_transition ? side - reach : side + reach;
    html("<path class=\"edge\" data-kind=\"%s\" data-from=\"%d\" data-to=\"%d\" d=\"M%d %dC%d %d %d %d %d %d\"/>\n",
         kind, from->number, to->number, side, start, bend, start, bend, end, side, end);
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
        html("<p class=\"quiet\">The graph is large, so its obligations are left out.</p>");
    if (edges_left_out > 0)
        html("<p class=\"quiet\">%d more edges are not drawn.</p>", edges_left_out);
}

/* Returns how many edges could be drawn. */
static int write_edges(NodeList nodes, json_object *edges) {
    int wanted = 0;
    for (int i = 0; i < json_count(edges); i++) {
        json_object *edge = json_item(edges, i);
        const Node *from = end_of(nodes, edge, 0);
        const Node *to = end_of(nodes, edge, 1);
        if (from && to && wanted++ < MOST_EDGES)
            write_edge(from, to, json_text(json_item(edge, 2), ""));
    }
    return wanted;
}

static void write_graph(const PageFunction *function, json_object *graph, const char *which) {
    NodeList nodes = read_nodes(json_field(graph, "nodes"));
    if (nodes.count == 0)
        return;
    Node **order = in_order(nodes);
    json_object *edges = json_field(graph, "edges");
    bool with_obligations = json_count(edges) <= MOST_EDGES_WITH_OBLIGATIONS;
    int width = LEFT + NODE_WIDTH + RIGHT;
    html("<details class=\"graph\"><summary>Loop-constraint graph%s</summary><div>"
         "<svg role=\"group\" aria-label=\"The loop-constraint graph of %s\" viewBox=\"0 0 %d %d\" width=\"%d\">\n",
         which, function->section->name, width, lay_out(order, nodes.count, with_obligations), width);
    int wanted = write_edges(nodes, edges);
    for (int i = 0; i < nodes.count; i++) {
        if (order[i]->height > 0)
            write_node(function, order[i]);
    }
    html("</svg><div class=\"beside\">");
    write_legend(with_obligations, wanted - MOST_EDGES);
    html("<ul class=\"edges\" aria-live=\"polite\"></ul></div></div></details>\n");
}

void html_graphs(const PageFunction *function) {
    json_object *graphs = function->section->graphs;
    int count = json_count(graphs);
    for (int i = 0; i < count; i++)
        write_graph(function, json_item(graphs, i),
                    count > 1 ? arena_format(" of compilation %d of %d", i + 1, count) : "");
}
