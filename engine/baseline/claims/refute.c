/* Watches runs of a function for one that violates an unproved claim. */
#include "engine/baseline/claims/claims.h"

/* Once a fact is broken the verdict stands, and the search only completes the report. */
enum { SEARCH_STEPS = 12000000, STEPS_AFTER_FIRST = 1500000 };

typedef struct {
    Claim *claim;
    const Point *point;
    IntList failed; /* for obligations: the statements seen to fail */
} Watch;

typedef LIST(Watch) WatchList;

typedef struct {
    WatchList watches;
    IntList variables; /* those that its claims name */
    Snapshot head, entry;
    int head_time;
    bool has_passed_head; /* since it was last entered */
} Scope;

typedef struct {
    Subject *subject;
    const Flow *flow;
    Scope *scopes;           /* of each loop; scopes[NONE] is the function's */
    WatchList *at_statement; /* by id */
    const Statement **last_writes;
    int *write_times;
    int time, latest_loop, open;
    Arena *arena; /* the claims', which outlives each run's */
} Watcher;

static void take_snapshot(Replay *replay, const Watcher *watcher, const Scope *scope, Snapshot *snapshot) {
    if (!snapshot->variables)
        snapshot->variables = NEW(Datum, watcher->subject->function->variables.count);
    EACH(variable, scope->variables)
        snapshot->variables[*variable] = replay_operand(replay, operand_of(*variable));
    snapshot->moment = replay_moment(replay);
}

static Scene scene_of(Replay *replay, const Watcher *watcher, int loop) {
    const Scope *scope = &watcher->scopes[loop];
    Scene scene = {replay, watcher->subject, &scope->head, &scope->entry, {{0}}};
    for (int i = 0; i < MOST_OPERANDS; i++)
        scene.operands[i] = datum_inexact();
    return scene;
}

static void mark_broken(Watcher *watcher, const Scene *scene, Claim *claim, int block, int line) {
    Printer printer = {watcher->subject, claim->loop, claim->later_loop, later_word(claim->fact.kind), false};
    claim->status = FACT_BROKEN;
    claim->block = block;
    claim->line = line;
    Arena *of_run = arena_switch(watcher->arena);
    claim->inputs = scene_inputs(scene);
    claim->values = claim->formula ? scene_values(scene, &printer, claim->formula) : (BindingList){0};
    arena_switch(of_run);
    replay_limit(scene->replay, --watcher->open > 0 ? STEPS_AFTER_FIRST : 0);
}

static bool is_violated(const Scene *scene, const Claim *claim) {
    if (claim->status == FACT_BROKEN)
        return false;
    replay_note_progress(scene->replay);
    Datum value = scene_value(scene, claim->formula);
    return !value.is_inexact && value.number == 0;
}

/* For a step, the statement of this iteration that last wrote what it is about. */
static const Statement *culprit_of(const Watcher *watcher, const Claim *claim) {
    const Statement *culprit = NULL;
    TermList symbols = claim->fact.kind == FACT_STEP || claim->fact.kind == FACT_LEG
                           ? term_collect(claim->formula, TERM_SYMBOL)
                           : (TermList){0};
    int latest = watcher->scopes[claim->loop].head_time;
    EACH(symbol, symbols) {
        int variable = (*symbol)->variable;
        if ((*symbol)->role == ROLE_NEXT && watcher->write_times[variable] > latest) {
            latest = watcher->write_times[variable];
            culprit = watcher->last_writes[variable];
        }
    }
    return culprit;
}

static void test_kind(Watcher *watcher, const Scene *scene, int loop, FactKind kind, int block) {
    EACH(watch, watcher->scopes[loop].watches) {
        bool leads_elsewhere = kind == FACT_LEG && watch->claim->later_loop != watcher->flow->loop_of[block];
        if (watch->claim->fact.kind != kind || leads_elsewhere || !is_violated(scene, watch->claim))
            continue;
        const Statement *culprit = culprit_of(watcher, watch->claim);
        int line = culprit ? culprit->site.line : loop_line(watcher->subject->function, block);
        mark_broken(watcher, scene, watch->claim, culprit ? culprit->block : block, line);
    }
}

static void on_start(Replay *replay, void *context) {
    Watcher *watcher = context;
    for (int loop = NONE; loop < watcher->flow->loops.count; loop++)
        watcher->scopes[loop].head = watcher->scopes[loop].entry = (Snapshot){0};
    watcher->latest_loop = NONE;
    take_snapshot(replay, watcher, &watcher->scopes[NONE], &watcher->scopes[NONE].head);
}

static void arrive_at_head(Replay *replay, Watcher *watcher, int loop, bool has_gone_round) {
    Scope *scope = &watcher->scopes[loop];
    int head = watcher->flow->loops.at[loop].head;
    if (watcher->latest_loop != NONE && watcher->scopes[watcher->latest_loop].head.variables) {
        Scene from_latest = scene_of(replay, watcher, watcher->latest_loop);
        test_kind(watcher, &from_latest, watcher->latest_loop, FACT_LEG, head);
    }
    watcher->latest_loop = loop;
    if (scope->watches.count == 0)
        return;
    replay_note_progress(replay);
    Scene scene = scene_of(replay, watcher, loop);
    if (has_gone_round && scope->has_passed_head) {
        test_kind(watcher, &scene, loop, FACT_STEP, head);
        test_kind(watcher, &scene, loop, FACT_CONTINUE, head);
    }
    take_snapshot(replay, watcher, scope, &scope->head);
    scope->head_time = watcher->time;
    scope->has_passed_head = true;
    test_kind(watcher, &scene, loop, FACT_INVARIANT, head);
}

static void on_edge(Replay *replay, Edge edge, void *context) {
    Watcher *watcher = context;
    const Flow *flow = watcher->flow;
    for (int loop = flow->loop_of[edge.from]; loop != NONE && !loop_contains(flow, &flow->loops.at[loop], edge.to);
         loop = flow->loops.at[loop].parent) {
        if (watcher->scopes[loop].head.variables && watcher->scopes[loop].has_passed_head) {
            Scene scene = scene_of(replay, watcher, loop);
            test_kind(watcher, &scene, loop, FACT_EXIT, edge.from);
        }
    }
    int innermost = flow->loop_of[edge.to];
    for (int loop = innermost; loop != NONE && !loop_contains(flow, &flow->loops.at[loop], edge.from);
         loop = flow->loops.at[loop].parent) {
        Scope *scope = &watcher->scopes[loop];
        scope->has_passed_head = false;
        if (scope->watches.count > 0)
            take_snapshot(replay, watcher, scope, &scope->entry);
    }
    if (innermost != NONE && flow->loops.at[innermost].head == edge.to)
        arrive_at_head(replay, watcher, innermost, loop_contains(flow, &flow->loops.at[innermost], edge.from));
}

static void read_operands(Scene *scene, const Point *point) {
    const Statement *statement = point->statement;
    OperandList operands = statement->operands;
    if (statement->op == OP_CALL) {
        for (int i = 0; i < operands.count && OPERAND_FIRST_ARGUMENT + i < MOST_OPERANDS; i++)
            scene->operands[OPERAND_FIRST_ARGUMENT + i] = replay_operand(scene->replay, operands.at[i]);
        return;
    }
    if (statement->op == OP_STORE)
        scene->operands[OPERAND_VALUE] = replay_operand(scene->replay, operands.at[0]);
    Datum start = scene_value(scene, point->start);
    Datum place = replay_operand(scene->replay, operands.at[operands.count - 1]);
    Wide bytes =
        type_wrap((Type){scene->subject->analysis->language->pointer_bits, true, false}, place.number - start.number);
    if (point->scale > 0 && !start.is_inexact && bytes % point->scale == 0)
        scene->operands[OPERAND_INDEX] =
            replay_derive(scene->replay, OP_DIV, place, datum_of(point->scale), bytes / point->scale);
}

static void on_statement(Replay *replay, const Statement *statement, void *context) {
    Watcher *watcher = context;
    if (statement->target != NONE && !statement->synthetic && statement->op != OP_ANY) {
        watcher->last_writes[statement->target] = statement;
        watcher->write_times[statement->target] = ++watcher->time;
    }
    EACH(watch, watcher->at_statement[statement->id]) {
        Scene scene = scene_of(replay, watcher, watch->claim->loop);
        if (!scene.head->variables || watcher->latest_loop != watch->claim->loop)
            continue;
        read_operands(&scene, watch->point);
        if (is_violated(&scene, watch->claim))
            mark_broken(watcher, &scene, watch->claim, statement->block, statement->site.line);
    }
}

/* More obligations fail than were open, so one that was proved is among them. */
static void on_failure(Replay *replay, const Statement *check, void *context) {
    Watcher *watcher = context;
    int loop = watcher->flow->loop_of[check->block];
    EACH(watch, watcher->scopes[loop].watches) {
        Claim *claim = watch->claim;
        ObligationCount accepted;
        if (claim->fact.kind != FACT_OBLIGATION || claim->status == FACT_BROKEN ||
            obligation_kind(claim->fact.topic) != (int)check->check ||
            !obligation_count_parse(claim->fact.text, &accepted))
            continue;
        int_list_add_once(&watch->failed, check->id);
        if (watch->failed.count > accepted.open) {
            Scene scene = scene_of(replay, watcher, loop);
            mark_broken(watcher, &scene, claim, check->block, check->site.line);
        }
    }
}

static void on_finish(Replay *replay, int block, Datum result, void *context) {
    Watcher *watcher = context;
    Scene scene = scene_of(replay, watcher, NONE);
    scene.operands[OPERAND_RESULT] = result;
    test_kind(watcher, &scene, NONE, FACT_RETURN, block);
    int loop = watcher->latest_loop;
    if (loop != NONE && watcher->scopes[loop].head.variables) {
        scene = scene_of(replay, watcher, loop);
        scene.operands[OPERAND_RESULT] = result;
        test_kind(watcher, &scene, loop, FACT_RETURN, watcher->flow->loops.at[loop].head);
    }
}

static void note_variables(Scope *scope, Term x) {
    TermList symbols = x ? term_collect(x, TERM_SYMBOL) : (TermList){0};
    EACH(symbol, symbols) {
        if (!(*symbol)->is_array && ((*symbol)->role == ROLE_VARIABLE || (*symbol)->role == ROLE_ENTRY))
            int_list_add_once(&scope->variables, (*symbol)->variable);
    }
}

static void watch_claim(Watcher *watcher, Claim *claim, bool *is_of_interest) {
    const Flow *flow = watcher->flow;
    Scope *scope = &watcher->scopes[claim->loop];
    /* The list of failures must outlive a run, so it gets all its room now. */
    int room = claim->fact.kind == FACT_OBLIGATION ? watcher->subject->analysis->findings.count + 1 : 0;
    PUSH(scope->watches, ((Watch){claim, NULL, {NEW(int, room), 0, room}}));
    note_variables(scope, claim->formula);
    EACH(point, claim->points) {
        note_variables(scope, point->start);
        if (point->statement)
            PUSH(watcher->at_statement[point->statement->id], ((Watch){claim, point, {0}}));
    }
    EACH(block, flow->order) {
        is_of_interest[*block] |= claim->loop == NONE || claim->fact.kind == FACT_RETURN ||
                                  loop_contains(flow, &flow->loops.at[loop_outermost(flow, claim->loop)], *block);
    }
    watcher->open++;
}

static void spread_interest(const Flow *flow, bool *is_of_interest) {
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int position = flow->order.count - 1; position >= 0; position--) {
            int block = flow->order.at[position];
            EACH(before, flow->predecessors[block]) {
                has_changed |= is_of_interest[block] && !is_of_interest[*before];
                is_of_interest[*before] |= is_of_interest[block];
            }
        }
    }
}

void claims_refute(Subject *subject, ClaimList claims, bool audits) {
    const Function *function = subject->function;
    const Flow *flow = subject->analysis->flow;
    Watcher watcher = {.subject = subject,
                       .arena = arena_current(),
                       .flow = flow,
                       .scopes = NEW(Scope, flow->loops.count + 1) + 1,
                       .at_statement = NEW(WatchList, function->statement_count),
                       .last_writes = NEW(const Statement *, function->variables.count),
                       .write_times = NEW(int, function->variables.count)};
    bool *is_of_interest = NEW(bool, function->blocks.count);
    EACH(claim, claims) {
        if ((claim->status == FACT_UNPROVED && !claim->is_guess) || (claim->status == FACT_KEPT && audits))
            watch_claim(&watcher, claim, is_of_interest);
    }
    spread_interest(flow, is_of_interest);
    /* A call that the edit brought in may stand for code that it took out, so it is opaque. */
    Observer observer = {.start = on_start,
                         .edge = on_edge,
                         .statement = on_statement,
                         .failure = on_failure,
                         .finish = on_finish,
                         .context = &watcher,
                         .is_of_interest = is_of_interest,
                         .is_opaque = subject->is_new_call};
    if (watcher.open > 0)
        replay_search(flow, &observer, audits ? STEPS_AFTER_FIRST : SEARCH_STEPS);
}
