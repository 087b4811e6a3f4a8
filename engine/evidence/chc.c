/* The function as constrained Horn clauses, without any of Holdfast's lemmas: a predicate over the live variables at
 * each loop head, a clause for each stretch of loop-free code, and a query for each assert. */
#include "engine/evidence/formats.h"
#include "engine/solver/smtlib.h"

typedef struct {
    FILE *out;
    const Flow *flow;
    int serial; /* tells the functions' predicates apart */
} Writer;

static const char *sort_of_rank(int rank) {
    return rank == 0 ? "Int" : rank == 1 ? "(Array Int Int)" : "(Array Int (Array Int Int))";
}

static int rank_of(const Writer *writer, int variable) {
    const Variable *declared = &writer->flow->function->variables.at[variable];
    return declared->kind == VARIABLE_ARRAY ? declared->rank : 0;
}

static int rank_of_term(const Writer *writer, Term x) {
    if (x->kind == TERM_ITE && x->is_array)
        return rank_of_term(writer, x->parts[x->parts[1]->is_array ? 1 : 2]);
    return !x->is_array ? 0 : x->kind == TERM_STORE ? x->count - 2 : rank_of(writer, x->variable);
}

/* A number stands for an array filled with it. */
static void write_as(const Writer *writer, Term x, int rank) {
    if (rank == 0 || x->is_array) {
        smtlib_name(writer->out, x);
        return;
    }
    fprintf(writer->out, "((as const %s) ", sort_of_rank(rank));
    write_as(writer, x, rank - 1);
    fputc(')', writer->out);
}

/* `pattern` has a digit for each part of the term, and A for its first part as an array. */
static void write_pattern(const Writer *writer, const char *pattern, Term x, int rank) {
    for (; *pattern; pattern++) {
        if (*pattern >= '0' && *pattern <= '3')
            write_as(writer, x->parts[*pattern - '0'], x->kind == TERM_ITE && *pattern != '0' ? rank : 0);
        else if (*pattern == 'A')
            write_as(writer, x->parts[0], rank);
        else
            fputc(*pattern, writer->out);
    }
}

static void write_array_term(const Writer *writer, Term x) {
    int rank = x->kind == TERM_SELECT ? x->count - 1 : rank_of_term(writer, x);
    if (x->kind == TERM_ITE)
        write_pattern(writer, "(ite 0 1 2)", x, rank);
    else if (x->kind == TERM_SELECT)
        write_pattern(writer, rank == 1 ? "(select A 1)" : "(select (select A 1) 2)", x, rank);
    else
        write_pattern(writer, rank == 1 ? "(store A 2 1)" : "(store A 2 (store (select A 2) 3 1))", x, rank);
}

static bool is_free(Term x) {
    return x->kind == TERM_SYMBOL || x->kind == TERM_FLAG || x->kind == TERM_OPERATION;
}

static bool needs_binding(Term x) {
    return !is_free(x) && !term_is_constant(x) && x->kind != TERM_TRUE && x->kind != TERM_FALSE;
}

static void write_predicate(const Writer *writer, int loop, TermList arguments, IntList variables) {
    fprintf(writer->out, arguments.count > 0 ? "(inv%d_%d" : "inv%d_%d", writer->serial, loop);
    for (int i = 0; i < arguments.count; i++) {
        fputc(' ', writer->out);
        write_as(writer, arguments.at[i], rank_of(writer, variables.at[i]));
    }
    fputs(arguments.count > 0 ? ")" : "", writer->out);
}

static IntList live_at(const Flow *flow, int loop) {
    IntList variables = {0};
    for (int v = 0; loop != NONE && v < flow->function->variables.count; v++) {
        if (flow_is_live(flow, flow->loops.at[loop].head, v))
            PUSH(variables, v);
    }
    return variables;
}

static void write_binders(const Writer *writer, TermList all, int *open) {
    FILE *out = writer->out;
    fputs("(assert (forall ((unused Bool)", out);
    EACH(term, all) {
        if (!is_free(*term))
            continue;
        fputs(" (", out);
        smtlib_name(out, *term);
        fprintf(out, " %s)", (*term)->kind == TERM_FLAG ? "Bool" : sort_of_rank(rank_of_term(writer, *term)));
    }
    fputs(")", out);
    EACH(term, all) {
        if (!needs_binding(*term))
            continue;
        fputs("\n  (let ((", out);
        smtlib_name(out, *term);
        fputc(' ', out);
        if ((*term)->is_array || (*term)->kind == TERM_SELECT)
            write_array_term(writer, *term);
        else
            smtlib_expression(out, *term);
        fputs("))", out);
        ++*open;
    }
}

/* A value at a head has its type's range already, unless it is new in this clause. */
static void write_ranges(const Writer *writer, TermList all, bool is_from_entry) {
    EACH(term, all) {
        Term x = *term;
        bool is_new = x->kind == TERM_SELECT || (is_free(x) && (is_from_entry || x->role != ROLE_VARIABLE));
        if (!is_new || x->is_array || x->kind == TERM_FLAG || x->high >= WIDE_INFINITY || x->low <= -WIDE_INFINITY)
            continue;
        fputs(" (<= ", writer->out);
        smtlib_number(writer->out, x->low);
        fputc(' ', writer->out);
        smtlib_name(writer->out, x);
        fputs(") (<= ", writer->out);
        smtlib_name(writer->out, x);
        fputc(' ', writer->out);
        smtlib_number(writer->out, x->high);
        fputc(')', writer->out);
    }
}

/* From the head of `from`, when `condition` holds, to the head of `to` in `state`; or to a failure. */
static void write_clause(const Writer *writer, const Graph *graph, int from, Term condition, int to, State state) {
    const Function *function = writer->flow->function;
    IntList before = live_at(writer->flow, from);
    IntList after = live_at(writer->flow, to);
    TermList arguments[2] = {{0}};
    TermList roots = {0};
    EACH(variable, before)
        PUSH(arguments[0], term_symbol(ROLE_VARIABLE, *variable, &function->variables.at[*variable]));
    EACH(variable, after)
        PUSH(arguments[1], state_read(graph, state, *variable));
    for (int side = 0; side < 2; side++) {
        EACH(argument, arguments[side])
            PUSH(roots, *argument);
    }
    PUSH(roots, condition);
    TermList inside = term_closure(roots);
    EACH(term, inside) {
        if ((*term)->kind == TERM_OPERATION)
            condition = term_and(condition, term_operation_facts(*term, true));
    }
    PUSH(roots, condition);
    TermList all = smtlib_number_terms(roots);
    int open = 2;
    write_binders(writer, all, &open);
    fputs("\n  (=> (and true ", writer->out);
    if (from != NONE)
        write_predicate(writer, from, arguments[0], before);
    write_ranges(writer, all, from == NONE);
    fputc(' ', writer->out);
    smtlib_name(writer->out, condition);
    fputs(") ", writer->out);
    if (to == NONE)
        fputs("false", writer->out);
    else
        write_predicate(writer, to, arguments[1], after);
    for (open++; open > 0; open--)
        fputc(')', writer->out);
    fputc('\n', writer->out);
}

void emit_chc(FILE *out, Analysis *analysis) {
    static int functions_written;
    const Flow *flow = analysis->flow;
    Writer writer = {out, flow, functions_written++};
    for (int loop = 0; loop < flow->loops.count; loop++) {
        int head = flow->loops.at[loop].head;
        fprintf(out, "; %s\n", evidence_place(loop_site(flow->function, head)));
        fprintf(out, "(declare-fun inv%d_%d (", writer.serial, loop);
        IntList live = live_at(flow, loop);
        EACH(variable, live)
            fprintf(out, " %s", sort_of_rank(rank_of(&writer, *variable)));
        fputs(") Bool)\n", out);
    }
    for (int from = NONE; from < flow->loops.count; from++) {
        Graph *segment = graph_of_segment(flow, from);
        for (int to = 0; to < flow->loops.count; to++) {
            State state = segment->loops[to].start;
            if (state.path)
                write_clause(&writer, segment, from, path_condition(state.path, NULL), to, state);
        }
        EACH(obligation, segment->obligations) {
            if (obligation->kind == CHECK_ASSERT && !obligation->statement->silent)
                write_clause(&writer, segment, from,
                             term_and(path_condition(obligation->path, NULL), term_not(obligation->holds)), NONE,
                             (State){0});
        }
        graph_free(segment);
    }
}
