/* An outcome as the cache and the workers' pipes carry it. A cache entry is data that anything may have damaged, so
 * every number in it must name something that the function has. */
#include "engine/link/link.h"
#include "engine/outcome/outcome.h"

#include <limits.h>
#include <stdlib.h>

static void code_text_with_names(Codec *codec, const Function *function, const char **text) {
    codec_text(codec, text);
    codec_require(codec, !codec->is_reading || text_with_names(function, *text));
}

static void code_points(Codec *codec, const Function *function, EdgeList *points) {
    CODEC_EACH(codec, point, *points) {
        codec_int(codec, &point->from, NONE, function->blocks.count);
        codec_int(codec, &point->to, NONE, function->blocks.count);
        if (point->from != NONE && point->to != NONE)
            codec_require(codec, int_list_find(function->blocks.at[point->from].successors, point->to) != NONE);
        codec_require(codec, point->from != NONE || point->to != NONE);
    }
}

static void code_facts(Codec *codec, const Function *function, OutcomeFactList *facts) {
    CODEC_EACH(codec, fact, *facts) {
        code_text_with_names(codec, function, &fact->text);
        CODEC_ENUM(codec, fact->grade, GRADE_COUNT);
        CODEC_ENUM(codec, fact->role, CONTRACT_ROLE_COUNT);
        codec_flag(codec, &fact->is_relational);
        code_points(codec, function, &fact->points);
        if (fact->points.count == 0)
            continue;
        code_points(codec, function, &fact->entries);
        expression_code(codec, function, &fact->condition);
        codec_flag(codec, &fact->is_plain);
        CODEC_EACH(codec, value, fact->values) {
            code_text_with_names(codec, function, &value->name);
            type_code(codec, &value->type);
            expression_code(codec, function, &value->expression);
        }
    }
}

static void code_obligation(Codec *codec, const Function *function, OutcomeObligation *obligation) {
    codec_int(codec, &obligation->statement, 0, function->statement_count);
    CODEC_ENUM(codec, obligation->kind, CHECK_KIND_COUNT);
    CODEC_ENUM(codec, obligation->verdict, VERDICT_REFUTED + 1);
    codec_require(codec, obligation->verdict != VERDICT_CONDITIONAL);
    codec_int(codec, &obligation->support, NONE, function->statement_count);
    if (obligation->verdict != VERDICT_PROVED) {
        CODEC_ENUM(codec, obligation->blame.role, INT_MAX);
        codec_int(codec, &obligation->blame.variable, NONE, function->variables.count);
        codec_flag(codec, &obligation->blame.is_tested_first);
        codec_int(codec, &obligation->blame.head, NONE, function->blocks.count);
    }
    if (obligation->verdict == VERDICT_UNKNOWN) {
        codec_optional_text(codec, &obligation->explanation);
        codec_require(codec, !obligation->explanation || text_with_names(function, obligation->explanation));
        codec_int(codec, &obligation->explained_at, NONE, function->blocks.count);
    }
    if (obligation->verdict != VERDICT_REFUTED)
        return;
    codec_flag(codec, &obligation->is_certain);
    codec_flag(codec, &obligation->has_index);
    codec_wide(codec, &obligation->index);
    codec_wide(codec, &obligation->limit);
    CODEC_EACH(codec, input, obligation->inputs) {
        codec_int(codec, &input->variable, 0, function->variables.count);
        codec_int(codec, &input->statement, NONE, function->statement_count);
        codec_wide(codec, &input->indexes[0]);
        codec_wide(codec, &input->indexes[1]);
        codec_wide(codec, &input->value);
    }
}

static void code_outcome(Codec *codec, Outcome *outcome) {
    const Function *function = outcome->function;
    CODEC_EACH(codec, loop, outcome->loops) {
        codec_int(codec, &loop->head, 0, function->blocks.count);
        codec_optional_text(codec, &loop->reason);
        code_facts(codec, function, &loop->facts);
    }
    code_facts(codec, function, &outcome->facts);
    CODEC_EACH(codec, obligation, outcome->obligations)
        code_obligation(codec, function, obligation);
    CODEC_EACH(codec, call, outcome->calls) {
        codec_int(codec, &call->statement, 0, function->statement_count);
        CODEC_EACH(codec, fact, call->facts) {
            codec_int(codec, &fact->left, NONE, INT_MAX);
            codec_int(codec, &fact->right, NONE, INT_MAX);
            codec_int(codec, &fact->offset, -1, 1);
        }
    }
    CODEC_EACH(codec, guess, outcome->guesses) {
        CODEC_ENUM(codec, guess->kind, GUESS_KIND_COUNT);
        codec_int(codec, &guess->call, guess->kind == GUESS_RESULT ? 0 : NONE, function->statement_count);
        codec_int(codec, &guess->check, 0, function->statement_count);
        codec_text(codec, &guess->text);
    }
    int nodes = NODE_FIRST_LOOP + outcome->loops.count + outcome->obligations.count;
    CODEC_EACH(codec, link, outcome->links) {
        codec_int(codec, &link->from, 0, nodes);
        codec_int(codec, &link->to, 0, nodes);
        CODEC_ENUM(codec, link->kind, LINK_KIND_COUNT);
    }
}

char *outcome_encode(Outcome outcome) {
    Codec codec = codec_writer();
    code_outcome(&codec, &outcome);
    return codec_written(&codec);
}

bool outcome_decode(const Function *function, const char *text, Outcome *outcome) {
    Codec codec = codec_reader(text);
    *outcome = (Outcome){function, .is_analysed = true};
    code_outcome(&codec, outcome);
    return codec_was_valid(&codec);
}

Outcome outcome_copy(Outcome outcome, Arena *arena) {
    char *text = outcome_encode(outcome);
    Arena *own = arena_switch(arena);
    /* Only a fault of the engine's own can make this invalid, and a verdict must not come of that. */
    if (!outcome_decode(outcome.function, text, &outcome))
        abort();
    arena_switch(own);
    free(text);
    return outcome;
}
