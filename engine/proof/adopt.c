/* Reads a proof into an analysis. The text may come from anyone: every field must be there, no other may be, and every
 * number must name something that the function has. */
#include "engine/link/link.h"
#include "engine/proof/proof.h"

enum { INPUT_FIELDS = 6, MAX_SPREAD = 1 << 24, JSON_DEPTH = PROOF_MAX_DEPTH + 8 };

static bool has_fields(json_object *json, int count) {
    return json_object_is_type(json, json_type_object) && json_object_object_length(json) == count;
}

static bool is_list(json_object *json, int longest) {
    return json_object_is_type(json, json_type_array) && json_count(json) <= longest;
}

static bool adopt_lemmas(Analysis *analysis, int loop, json_object *list) {
    LoopFacts *facts = &analysis->loops[loop];
    if (!is_list(list, facts->iteration ? PROOF_MAX_LEMMAS : 0))
        return false;
    for (int i = 0; i < json_count(list); i++) {
        json_object *json = json_item(list, i);
        Term formula = formula_read(analysis, json_field(json, "formula"));
        if (!formula || !has_fields(json, 2) || !json_object_is_type(json_field(json, "shown"), json_type_boolean))
            return false;
        Term at_head = graph_instantiate(analysis->graph, loop, analysis->graph->loops[loop].head, formula);
        PUSH(facts->lemmas, ((Lemma){formula, at_head, LEMMA_PROVED, .is_leftover = !json_flag(json, "shown")}));
    }
    return true;
}

/* NULL unless the number is that of an obligation with no verdict yet. */
static Finding *open_finding(const Analysis *analysis, json_object *number) {
    int place = index_read(number, analysis->findings.count);
    bool is_open = place != NONE && analysis->findings.at[place].verdict == VERDICT_UNKNOWN;
    return is_open ? &analysis->findings.at[place] : NULL;
}

static bool read_input(const Function *function, json_object *json, Given *given) {
    int statement = index_read(json_item(json, 0), function->statement_count + 1);
    given->statement = statement > 0 ? statement_by_id(function, statement - 1) : NULL;
    given->occurrence = index_read(json_item(json, 1), INT32_MAX);
    given->variable = index_read(json_item(json, 2), function->variables.count);
    return json_count(json) == INPUT_FIELDS && statement != NONE && given->occurrence != NONE &&
           given->variable != NONE && number_read(json_item(json, 3), &given->indexes[0]) &&
           number_read(json_item(json, 4), &given->indexes[1]) && number_read(json_item(json, 5), &given->value);
}

static bool adopt_run(Analysis *analysis, json_object *json) {
    Finding *finding = open_finding(analysis, json_field(json, "obligation"));
    json_object *inputs = json_field(json, "inputs");
    int draw = index_read(json_field(json, "draw"), DRAW_COUNT);
    int most_steps = analysis->budget.effort->pursues_obligations ? LONG_RUN_STEPS : EFFORT_DEEP.run_steps;
    RunPlan plan = {.spread = index_read(json_field(json, "spread"), MAX_SPREAD),
                    .steps = index_read(json_field(json, "steps"), most_steps + 1),
                    .draw = draw};
    Wide seed;
    if (!finding || !has_fields(json, 6) || !is_list(inputs, PROOF_MAX_RUN_INPUTS) || draw == NONE ||
        plan.spread == NONE || plan.steps == NONE || !number_read(json_field(json, "seed"), &seed))
        return false;
    for (int i = 0; i < json_count(inputs); i++) {
        Given given;
        if (!read_input(analysis->function, json_item(inputs, i), &given))
            return false;
        PUSH(plan.script, given);
    }
    return obligations_repeat_run(analysis, finding, plan, (Random){(uint64_t)seed});
}

static bool adopt(Analysis *analysis, json_object *proof) {
    json_object *loops = json_field(proof, "lemmas");
    json_object *proved = json_field(proof, "proved");
    json_object *runs = json_field(proof, "runs");
    int loop_count = analysis->flow->loops.count;
    bool is_valid = has_fields(proof, 4) && is_list(loops, loop_count) && is_list(proved, analysis->findings.count) &&
                    is_list(runs, analysis->findings.count);
    for (int loop = 0; is_valid && loop < loop_count; loop++)
        is_valid = adopt_lemmas(analysis, loop, json_item(loops, loop));
    for (int i = 0; is_valid && i < json_count(proved); i++) {
        Finding *finding = open_finding(analysis, json_item(proved, i));
        if (!finding)
            return false;
        finding->verdict = VERDICT_PROVED;
    }
    for (int i = 0; is_valid && i < json_count(runs); i++)
        is_valid = adopt_run(analysis, json_item(runs, i));
    return is_valid;
}

ProofReading proof_adopt(Analysis *analysis, const char *text, size_t size) {
    if (size > PROOF_MAX_BYTES)
        return PROOF_MALFORMED;
    json_tokener *tokener = json_tokener_new_ex(JSON_DEPTH);
    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
    json_object *proof = json_tokener_parse_ex(tokener, text, (int)size);
    int version = json_tokener_get_parse_end(tokener) == size ? json_int(json_field(proof, "version"), NONE) : NONE;
    json_tokener_free(tokener);

    ProofReading reading = PROOF_MALFORMED;
    if (version > 0 && version != PROOF_VERSION)
        reading = PROOF_FOREIGN;
    else if (version == PROOF_VERSION && adopt(analysis, proof))
        reading = PROOF_ADOPTED;
    json_object_put(proof);
    return reading;
}
