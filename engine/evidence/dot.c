/* Draws the loop-constraint graph for Graphviz: solid edges are loop-free code, and a dashed edge leads from a loop to
 * the establishment, preservation or obligation that uses its lemmas. */
#include "engine/evidence/annotations.h"
#include "engine/evidence/formats.h"
#include "engine/evidence/links.h"

static void write_escaped(FILE *out, const char *text) {
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            fputc('\\', out);
        if (*text == '&')
            fputs("&amp;", out);
        else
            fputc((unsigned char)*text < ' ' ? ' ' : *text, out);
    }
}

static void write_loop_node(FILE *out, Analysis *analysis, int loop) {
    const Loop *shape = &analysis->flow->loops.at[loop];
    fprintf(out, "  loop%d [label=\"loop at line %d\\l", loop, loop_line(analysis->function, shape->head));
    TextList facts = annotation_facts(analysis, loop, analysis->language);
    EACH(fact, facts) {
        write_escaped(out, *fact);
        fputs("\\l", out);
    }
    fputs("\"];\n", out);
}

static const char *node_name(const Analysis *analysis, int node) {
    int loop = node - NODE_FIRST_LOOP;
    int loop_count = analysis->flow->loops.count;
    if (loop < 0)
        return node == NODE_ENTRY ? "entry" : "exit";
    return loop < loop_count ? arena_format("loop%d", loop) : arena_format("obligation%d", loop - loop_count);
}

void emit_dot(FILE *out, Analysis *analysis) {
    fputs("digraph \"", out);
    write_escaped(out, analysis->function->name);
    fputs("\" {\n  node [shape=box];\n  entry [shape=oval];\n  exit [shape=oval];\n", out);
    for (int loop = 0; loop < analysis->flow->loops.count; loop++)
        write_loop_node(out, analysis, loop);
    for (int i = 0; i < analysis->findings.count; i++) {
        const Finding *finding = &analysis->findings.at[i];
        fprintf(out, "  obligation%d [shape=note, label=\"%s at line %d: %s\"];\n", i, CHECK_NAMES[finding->kind],
                finding->statement->site.line, VERDICT_NAMES[finding->verdict]);
    }
    LinkList links = links_of_analysis(analysis);
    EACH(link, links) {
        fprintf(out, "  %s -> %s", node_name(analysis, link->from), node_name(analysis, link->to));
        if (link->kind != LINK_TRANSITION)
            fprintf(out, " [style=dashed, label=\"%s\"]", LINK_NAMES[link->kind]);
        fputs(";\n", out);
    }
    fputs("}\n", out);
}
