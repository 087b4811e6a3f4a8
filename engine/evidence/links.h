/* The edges of a function's loop-constraint graph, for whoever draws it. */
#ifndef HOLDFAST_ENGINE_EVIDENCE_LINKS_H
#define HOLDFAST_ENGINE_EVIDENCE_LINKS_H

#include "engine/analysis.h"

/* Nodes are numbered: these two, then the loops, then the findings. */
enum { NODE_ENTRY, NODE_EXIT, NODE_FIRST_LOOP };

/* A transition is loop-free code. The others lead from a loop to a question that uses its lemmas. */
typedef enum { LINK_TRANSITION, LINK_ESTABLISHMENT, LINK_PRESERVATION, LINK_PROVABILITY, LINK_KIND_COUNT } LinkKind;

typedef struct {
    int from, to;
    LinkKind kind;
} Link;

typedef LIST(Link) LinkList;

extern const char *const LINK_NAMES[];

/* The edges can grow with the square of the nodes, and nobody can read a picture of thousands. */
bool links_are_few(const Analysis *analysis);
LinkList links_of_analysis(Analysis *analysis);

#endif
