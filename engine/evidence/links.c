/* Lists the edges of the loop-constraint graph: the loop-free code between the boundaries, loops and obligations, and
 * the loops whose lemmas each establishment, preservation and obligation uses. */
#include "engine/evidence/links.h"

#include "engine/teach/teach.h"

enum { MOST_LOOPS = 64, MOST_OBLIGATIONS = 1000 };

const char *const LINK_NAMES[] = {"transition", "establishment", "preservation", "provability"};

static int node_of_finding(const Analysis *analysis, int finding) {
    return NODE_FIRST_LOOP + analysis->flow->loops.count + finding;
}

/* Follows loop-free code from a node's block to the next nodes. The last of `seen` stands for the exit. */
static void follow(LinkList *links, const Analysis *analysis, int from, int number, bool *seen) {
    const Flow *flow = analysis->flow;
    const Block *block = &analysis->function->blocks.at[number];
    int finished = analysis->function->blocks.count;
    for (int i = 0; i < analysis->findings.count; i++) {
        const Obligation *obligation = analysis->findings.at[i].obligation;
        if (obligation && obligation->block == number)
            PUSH(*links, ((Link){from, node_of_finding(analysis, i), LINK_TRANSITION}));
    }
    if (block->end == END_RETURN && !seen[finished])
        PUSH(*links, ((Link){from, NODE_EXIT, LINK_TRANSITION}));
    seen[finished] |= block->end == END_RETURN;
    EACH(next, block->successors) {
        int loop = flow->loop_of[*next];
        if (seen[*next])
            continue;
        seen[*next] = true;
        if (loop != NONE && flow->loops.at[loop].head == *next)
            PUSH(*links, ((Link){from, NODE_FIRST_LOOP + loop, LINK_TRANSITION}));
        else
            follow(links, analysis, from, *next, seen);
    }
}

static void add_transitions(LinkList *links, const Analysis *analysis, int from, int block) {
    follow(links, analysis, from, block, NEW(bool, analysis->function->blocks.count + 1));
}

static void add_dependencies(LinkList *links, const Analysis *analysis, Question question, int to, LinkKind kind) {
    if (!question.path)
        return;
    IntList loops = question_dependencies(analysis, &question);
    EACH(loop, loops)
        PUSH(*links, ((Link){NODE_FIRST_LOOP + *loop, to, kind}));
}

static Question question_of_lemmas(Analysis *analysis, int loop, bool is_preservation) {
    Question question = question_of_loop(analysis, loop, is_preservation);
    EACH(lemma, analysis->loops[loop].lemmas) {
        if (question.path && lemma->status == LEMMA_PROVED)
            PUSH(question.goals, goal_of_lemma(analysis, loop, is_preservation, lemma->formula));
    }
    return question;
}

bool links_are_few(const Analysis *analysis) {
    return analysis->flow->loops.count <= MOST_LOOPS && analysis->findings.count <= MOST_OBLIGATIONS;
}

LinkList links_of_analysis(Analysis *analysis) {
    LinkList links = {0};
    add_transitions(&links, analysis, NODE_ENTRY, 0);
    for (int loop = 0; loop < analysis->flow->loops.count; loop++) {
        int node = NODE_FIRST_LOOP + loop;
        add_transitions(&links, analysis, node, analysis->flow->loops.at[loop].head);
        add_dependencies(&links, analysis, question_of_lemmas(analysis, loop, false), node, LINK_ESTABLISHMENT);
        add_dependencies(&links, analysis, question_of_lemmas(analysis, loop, true), node, LINK_PRESERVATION);
    }
    for (int i = 0; i < analysis->findings.count; i++) {
        const Obligation *obligation = analysis->findings.at[i].obligation;
        if (obligation)
            add_dependencies(&links, analysis, question_of_obligation(analysis, obligation),
                             node_of_finding(analysis, i), LINK_PROVABILITY);
    }
    return links;
}
