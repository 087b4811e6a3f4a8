/* Draws the loop-constraint graph for Graphviz: solid edges are loop-free code, and a dashed edge leads from a loop to
 * the establishment, preservation or obligation that uses its lemmas. */
#include "engine/evidence/evidence.h"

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
    TextList facts = evidence_facts(analysis, loop);
    EACH(fact, facts) {
        write_escaped(out, *fact);
        fputs("\\l", out);
    }
    fputs("\"];\n", out);
}

/* Follows loop-free code from a node to the next ones. */
static void write_transitions(FILE *out, const Analysis *analysis, const char *from, int number, bool *seen) {
    const Flow *flow = analysis->flow;
    const Block *block = &analysis->function->blocks.at[number];
    int finished = analysis->function->blocks.count;
    for (int i = 0; i < analysis->findings.count; i++) {
        const Obligation *obligation = analysis->findings.at[i].obligation;
        if (obligation && obligation->block == number)
            fprintf(out, "  %s -> obligation%d;\n", from, i);
    }
    if (block->end == END_RETURN && !seen[finished])
        fprintf(out, "  %s -> exit;\n", from);
    seen[finished] |= block->end == END_RETURN;
    EACH(next, block->successors) {
        int loop = flow->loop_of[*next];
        if (seen[*next])
            continue;
        seen[*next] = true;
        if (loop != NONE && flow->loops.at[loop].head == *next)
            fprintf(out, "  %s -> loop%d;\n", from, loop);
        else
            write_transitions(out, analysis, from, *next, seen);
    }
}

static void write_dependencies(FILE *out, Analysis *analysis, Question question, const char *to, const char *label) {
    if (!question.path)
        return;
    IntList loops = question_dependencies(analysis, &question);
    EACH(loop, loops)
        fprintf(out, "  loop%d -> %s [style=dashed, label=\"%s\"];\n", *loop, to, label);
}

void emit_dot(FILE *out, Analysis *analysis) {
    int block_count = analysis->function->blocks.count;
    fputs("digraph \"", out);
    write_escaped(out, analysis->function->name);
    fputs("\" {\n  node [shape=box];\n  entry [shape=oval];\n  exit [shape=oval];\n", out);
    write_transitions(out, analysis, "entry", 0, NEW(bool, block_count + 1));
    for (int loop = 0; loop < analysis->flow->loops.count; loop++) {
        const char *name = arena_format("loop%d", loop);
        const LoopNode *node = &analysis->graph->loops[loop];
        write_loop_node(out, analysis, loop);
        write_transitions(out, analysis, name, analysis->flow->loops.at[loop].head, NEW(bool, block_count + 1));
        for (int is_preservation = 0; is_preservation < 2; is_preservation++) {
            Question question = question_of_loop(analysis, loop, is_preservation);
            for (int i = 0; question.path && i < analysis->loops[loop].lemmas.count; i++) {
                Term formula = analysis->loops[loop].lemmas.at[i].formula;
                PUSH(question.goals,
                     graph_instantiate(analysis->graph, loop, is_preservation ? node->back : node->start, formula));
            }
            write_dependencies(out, analysis, question, name, is_preservation ? "preservation" : "establishment");
        }
    }
    for (int i = 0; i < analysis->findings.count; i++) {
        const Finding *finding = &analysis->findings.at[i];
        fprintf(out, "  obligation%d [shape=note, label=\"%s at line %d: %s\"];\n", i, CHECK_NAMES[finding->kind],
                finding->statement->site.line, VERDICT_NAMES[finding->verdict]);
        if (finding->obligation)
            write_dependencies(out, analysis, question_of_obligation(analysis, finding->obligation),
                               arena_format("obligation%d", i), "provability");
    }
    fputs("}\n", out);
}
