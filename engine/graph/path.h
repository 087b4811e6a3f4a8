/* Path conditions as a tree. A node adds one condition to its parent's, so two paths share what they have in common,
 * and where paths meet again only their differences need be stated. */
#ifndef HOLDFAST_ENGINE_GRAPH_PATH_H
#define HOLDFAST_ENGINE_GRAPH_PATH_H

#include "engine/random.h"
#include "engine/term/term.h"

typedef struct Path {
    const struct Path *parent;
    Term condition;
    int depth;
    int fork; /* nodes of one fork exclude each other */
    bool is_assumption, outlasts_joins;
    /* After `if (c) ... else ...` the path should be the one before the branch again, without `c || !c`. To see that
     * cheaply, a fork splits its weight into random shares: paths whose weights add up to a node's cover all of it. */
    uint64_t weight;
    const struct Path *opening; /* the last of the path's first WINDOW_OPENING nodes, for path_window */
    struct Junction **branch;   /* its part of the junction that is being made */
    const Statement *source;    /* that assumes it, or NULL */
} Path;

typedef LIST(const Path *) PathList;

const Path *path_root(void);
const Path *path_assume(const Path *path, Term condition);
/* The same as one arm of a fork whose other arm ends, so that a join keeps it. */
const Path *path_assume_for_good(const Path *path, Term condition);
/* Either of those, as the statement says. */
const Path *path_assume_at(const Path *path, Term condition, const Statement *assume);
/* The node whose condition says the literal outright, or a bound that is at least as tight; or NULL. */
const Path *path_find(const Path *path, Term literal);

/* The conditions exclude each other and cover every case. An impossible one gets NULL. */
void path_fork(const Path *path, TermList conditions, const Path **arms);

/* What `path` requires beyond what it shares with `known`; all of it when `known` is NULL. */
Term path_condition(const Path *path, const Path *known);
TermList path_conjuncts(const Path *path);

/* A path through a long function has thousands of conditions, too many to look at for each question. These are the
 * nearest ones, nearest first, and then those at the start, where a function tests its arguments. Short paths are
 * whole. */
enum { WINDOW_NEAREST = 192, WINDOW_OPENING = 64, WINDOW_SIZE = WINDOW_NEAREST + WINDOW_OPENING };
TermList path_window(const Path *path, Term storage[WINDOW_SIZE]);

typedef struct Junction Junction;

/* Joins paths that exclude each other. */
Junction *junction_new(PathList paths);
const Path *junction_path(const Junction *junction);
/* The value after the junction, given the one on each path. */
Term junction_value(const Junction *junction, const Term *values);

#endif
