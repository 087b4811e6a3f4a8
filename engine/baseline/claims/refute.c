/* Watches runs of a function for one that violates an unproved claim. */
#include "engine/baseline/claims/claims.h"

/* Once a fact is broken the verdict stands, and the search only completes the report: with the other facts, and
 * with runs that need fewer inputs. */
enum { SEARCH_STEPS = 12000000, STEPS_AFTER_FIRST = 1500000, STEPS_AFTER_LAST = 100000 };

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
    Procedure *procedure;
    const Flow *flow;
    Scope *scopes;           /* of each loop; scopes[NONE] is the function's */
    WatchList *at_statement; /* by id */
    const Statement **last_writes;
    int *write_times;
    bool *is_of_interest; /* for each block: something that is watched can still be reached from it */
    int time, latest_loop, open;
    Arena *arena; /* the claims', which outlives each run's */
} Watcher;

static void take_snapshot(Machine *machine, const Watcher *watcher, const Scope *scope, Snapshot *snapshot) {
    if (!snapshot->variables)
        snapshot->variables = NEW(Datum, watcher->procedure->function->variables.count);
    EACH(variable, scope->variables)
        snapshot->variables[*variable] = machine_peek(machine, operand_of(*variable));
    snapshot->moment = machine_moment(machine);
}

static Observation observe(Machine *machine, const Watcher *watcher, int loop) {
    const Scope *scope = &watcher->scopes[loop];
    Observation observation = {machine, watcher->procedure, &scope->head, &scope->entry, {{0}}};
    for (int i = 0; i < MOST_OPERANDS; i++)
        observation.operands[i] = datum_inexact();
    return observation;
}

static void mark_broken(Watcher *watcher, const Observation *observation, Claim *claim, int block, int line) {
    FactScope scope = {watcher->procedure, claim->loop, claim->later_loop, .later = later_word(claim->fact.kind)};
    watcher->open -= claim->status != FACT_BROKEN;
    claim->status = FACT_BROKEN;
    claim->input_count = machine_input_count(observation->machine);
    claim->block = block;
    claim->line = line;
    Arena *of_run = arena_switch(watcher->arena);
    claim->inputs = observed_inputs(observation);
    claim->values = claim->formula ? observed_values(observation, &scope, claim->formula) : (BindingList){0};
    arena_switch(of_run);
    explore_limit(observation->machine, watcher->open > 0 ? STEPS_AFTER_FIRST : STEPS_AFTER_LAST);
}

static bool is_violated(const Observation *observation, const Claim *claim) {
    if (claim->status == FACT_BROKEN && machine_input_count(observation->machine) >= claim->input_count)
        return false;
    explore_note_progress(observation->machine);
    Datum value = observed_value(observation, claim->formula);
    return !is_inexact(value) && value.number == 0;
}

/* For a step, the statement of this iteration that last wrote what it is about. */
static const Statement *culprit_of(const Watcher *watcher, const Claim *claim) {
    const Statement *culprit = NULL;
    TermList symbols = claim->fact.kind == FACT_STEP || claim->fact.kind == FACT_TRANSITION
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

static void test_kind(Watcher *watcher, const Observation *observation, int loop, FactKind kind, int block) {
    EACH(watch, watcher->scopes[loop].watches) {
        bool leads_elsewhere = kind == FACT_TRANSITION && watch->claim->later_loop != watcher->flow->loop_of[block];
        if (watch->claim->fact.kind != kind || leads_elsewhere || !is_violated(observation, watch->claim))
            continue;
        const Statement *culprit = culprit_of(watcher, watch->claim);
        int line = culprit ? culprit->site.line : loop_line(watcher->procedure->function, block);
        mark_broken(watcher, observation, watch->claim, culprit ? culprit->block : block, line);
    }
}

static void on_start(Machine *machine, void *context) {
    Watcher *watcher = context;
    for (int loop = NONE; loop < watcher->flow->loops.count; loop++)
        watcher->scopes[loop].head = watcher->scopes[loop].entry = (Snapshot){0};
    watcher->latest_loop = NONE;
    take_snapshot(machine, watcher, &watcher->scopes[NONE], &watcher->scopes[NONE].head);
}

static void arrive_at_head(Machine *machine, Watcher *watcher, int loop, bool has_gone_round) {
    Scope *scope = &watcher->scopes[loop];
    int head = watcher->flow->loops.at[loop].head;
    if (watcher->latest_loop != NONE && watcher->scopes[watcher->latest_loop].head.variables) {
        Observation from_latest = observe(machine, watcher, watcher->latest_loop);
        test_kind(watcher, &from_latest, watcher->latest_loop, FACT_TRANSITION, head);
    }
    watcher->latest_loop = loop;
    if (scope->watches.count == 0)
        return;
    explore_note_progress(machine);
    Observation observation = observe(machine, watcher, loop);
    if (has_gone_round && scope->has_passed_head) {
        test_kind(watcher, &observation, loop, FACT_STEP, head);
        test_kind(watcher, &observation, loop, FACT_CONTINUE, head);
    }
    take_snapshot(machine, watcher, scope, &scope->head);
    scope->head_time = watcher->time;
    scope->has_passed_head = true;
    test_kind(watcher, &observation, loop, FACT_INVARIANT, head);
}

static void on_edge(Machine *machine, Edge edge, void *context) {
    Watcher *watcher = context;
    const Flow *flow = watcher->flow;
    for (int loop = flow->loop_of[edge.from]; loop != NONE && !loop_contains(flow, &flow->loops.at[loop], edge.to);
         loop = flow->loops.at[loop].parent) {
        if (watcher->scopes[loop].head.variables && watcher->scopes[loop].has_passed_head) {
            Observation observation = observe(machine, watcher, loop);
            test_kind(watcher, &observation, loop, FACT_EXIT, edge.from);
        }
    }
    int innermost = flow->loop_of[edge.to];
    for (int loop = innermost; loop != NONE && !loop_contains(flow, &flow->loops.at[loop], edge.from);
         loop = flow->loops.at[loop].parent) {
        Scope *scope = &watcher->scopes[loop];
        scope->has_passed_head = false;
        if (scope->watches.count > 0)
            take_snapshot(machine, watcher, scope, &scope->entry);
    }
    if (innermost != NONE && flow->loops.at[innermost].head == edge.to)
        arrive_at_head(machine, watcher, innermost, loop_contains(flow, &flow->loops.at[innermost], edge.from));
    if (!watcher->is_of_interest[edge.to])
        machine_stop(machine);
}

static void read_operands(Observation *observation, const Point *point) {
    const Statement *statement = point->statement;
    OperandList operands = statement->operands;
    if (statement->op == OP_CALL) {
        for (int i = 0; i < operands.count && OPERAND_FIRST_ARGUMENT + i < MOST_OPERANDS; i++)
            observation->operands[OPERAND_FIRST_ARGUMENT + i] = machine_peek(observation->machine, operands.at[i]);
        return;
    }
    if (statement->op == OP_STORE)
        observation->operands[OPERAND_VALUE] = machine_peek(observation->machine, operands.at[0]);
    Datum start = observed_value(observation, point->start);
    Datum place = machine_peek(observation->machine, operands.at[operands.count - 1]);
    Wide bytes = type_wrap((Type){observation->procedure->analysis->language->pointer_bits, true, false},
                           place.number - start.number);
    if (point->scale > 0 && !is_inexact(start) && bytes % point->scale == 0)
        observation->operands[OPERAND_INDEX] =
            machine_derive(observation->machine, OP_DIV, place, datum_of(point->scale), bytes / point->scale);
}

static bool block_mentions(const Block *block, int variable) {
    EACH(statement, block->code) {
        EACH(operand, statement->operands) {
            if (operand->variable == variable)
                return true;
        }
    }
    return false;
}

/* An edit may give a call a second site, with the value in the place of the variable that used to carry it. What that
 * variable holds there is of no consequence. */
static bool names_dead_variable(const Watcher *watcher, const Claim *claim, const Statement *statement) {
    TermList symbols = claim->points.count > 1 ? term_collect(claim->formula, TERM_SYMBOL) : (TermList){0};
    const Function *function = watcher->procedure->function;
    EACH(symbol, symbols) {
        int variable = (*symbol)->variable;
        if ((*symbol)->role != ROLE_NEXT || (*symbol)->is_array ||
            function->variables.at[variable].kind != VARIABLE_LOCAL || function->variables.at[variable].is_result)
            continue;
        if (!flow_is_live(watcher->flow, statement->block, variable) &&
            !block_mentions(&function->blocks.at[statement->block], variable))
            return true;
    }
    return false;
}

static void on_statement(Machine *machine, const Statement *statement, void *context) {
    Watcher *watcher = context;
    if (statement->target != NONE && !statement->synthetic && statement->op != OP_ANY) {
        watcher->last_writes[statement->target] = statement;
        watcher->write_times[statement->target] = ++watcher->time;
    }
    EACH(watch, watcher->at_statement[statement->id]) {
        Observation observation = observe(machine, watcher, watch->claim->loop);
        if (!observation.head->variables || watcher->latest_loop != watch->claim->loop)
            continue;
        read_operands(&observation, watch->point);
        if (is_violated(&observation, watch->claim) && !names_dead_variable(watcher, watch->claim, statement))
            mark_broken(watcher, &observation, watch->claim, statement->block, statement->site.line);
    }
}

/* Obligations have no names, only counts. If more of them fail than were accepted as open, one that was proved must be
 * among them. */
static void on_failure(Machine *machine, const Failure *failure, void *context) {
    Watcher *watcher = context;
    const Statement *check = failure->statement;
    if (!failure->is_exact || failure->kind == CHECK_OVERFLOW)
        return;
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
            Observation observation = observe(machine, watcher, loop);
            mark_broken(watcher, &observation, claim, check->block, check->site.line);
        }
    }
}

static void on_finish(Machine *machine, int block, Datum result, void *context) {
    Watcher *watcher = context;
    Observation observation = observe(machine, watcher, NONE);
    observation.operands[OPERAND_RESULT] = result;
    test_kind(watcher, &observation, NONE, FACT_RETURN, block);
    int loop = watcher->latest_loop;
    if (loop != NONE && watcher->scopes[loop].head.variables) {
        observation = observe(machine, watcher, loop);
        observation.operands[OPERAND_RESULT] = result;
        test_kind(watcher, &observation, loop, FACT_RETURN, watcher->flow->loops.at[loop].head);
    }
}

static void note_variables(Scope *scope, Term x) {
    TermList symbols = x ? term_collect(x, TERM_SYMBOL) : (TermList){0};
    EACH(symbol, symbols) {
        if (!(*symbol)->is_array && ((*symbol)->role == ROLE_VARIABLE || (*symbol)->role == ROLE_ENTRY))
            int_list_add_once(&scope->variables, (*symbol)->variable);
    }
}

static void watch_claim(Watcher *watcher, Claim *claim) {
    bool *is_of_interest = watcher->is_of_interest;
    const Flow *flow = watcher->flow;
    Scope *scope = &watcher->scopes[claim->loop];
    /* The list of failures must outlive a run, so it gets all its room now. */
    int room = claim->fact.kind == FACT_OBLIGATION ? watcher->procedure->analysis->findings.count + 1 : 0;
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

void claims_refute(Procedure *procedure, ClaimList claims, bool audits) {
    const Function *function = procedure->function;
    const Flow *flow = procedure->analysis->flow;
    Watcher watcher = {.procedure = procedure,
                       .arena = arena_current(),
                       .flow = flow,
                       .scopes = NEW(Scope, flow->loops.count + 1) + 1,
                       .at_statement = NEW(WatchList, function->statement_count),
                       .last_writes = NEW(const Statement *, function->variables.count),
                       .write_times = NEW(int, function->variables.count),
                       .is_of_interest = NEW(bool, function->blocks.count)};
    EACH(claim, claims) {
        if ((claim->status == FACT_UNPROVED && !claim->is_guess) || (claim->status == FACT_KEPT && audits))
            watch_claim(&watcher, claim);
    }
    spread_interest(flow, watcher.is_of_interest);
    Observer observer = {on_start, on_edge, on_statement, on_failure, on_finish, .context = &watcher};
    /* A new call may do the work of code that the edit removed. Assuming what it does could break a fact falsely, so
     * within it nothing is assumed of unknown functions. */
    if (watcher.open > 0)
        explore(function, observer, procedure->is_new_call, audits ? STEPS_AFTER_FIRST : SEARCH_STEPS);
}
