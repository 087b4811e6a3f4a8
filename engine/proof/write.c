/* Writes what a search found as a proof. Obligations go by their place among the findings, and statements by their
 * numbers in the linked function. */
#include "engine/proof/proof.h"

#include <string.h>

static bool add_lemmas(const LoopFacts *facts, json_object *loops) {
    json_object *list = json_object_new_array_ext(facts->lemmas.count + 1);
    json_object_array_add(loops, list);
    EACH(lemma, facts->lemmas) {
        if (lemma->status != LEMMA_PROVED)
            continue;
        json_object *formula = formula_write(lemma->formula);
        if (!formula)
            return false;
        json_object *json = json_append_object(list);
        json_object_object_add(json, "formula", formula);
        json_set_flag(json, "shown", !lemma->is_leftover);
    }
    return json_count(list) <= PROOF_MAX_LEMMAS;
}

static json_object *write_input(const Given *given) {
    Wide fields[] = {given->statement ? given->statement->id + 1 : 0,
                     given->occurrence,
                     given->variable,
                     given->indexes[0],
                     given->indexes[1],
                     given->value};
    json_object *json = json_object_new_array_ext(sizeof fields / sizeof *fields);
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        json_object_array_add(json, number_write(fields[i]));
    return json;
}

static bool add_run(const Finding *finding, int place, json_object *runs) {
    json_object *json = json_append_object(runs);
    json_set_int(json, "obligation", place);
    json_object_object_add(json, "seed", number_write(finding->seed.state));
    json_set_int(json, "spread", finding->plan.spread);
    json_set_int(json, "draw", (int)finding->plan.draw);
    json_set_int(json, "steps", finding->plan.steps);
    json_object *inputs = json_set_array(json, "inputs");
    EACH(given, finding->plan.script)
        json_object_array_add(inputs, write_input(given));
    return finding->plan.script.count <= PROOF_MAX_RUN_INPUTS;
}

const char *proof_write(const Analysis *analysis) {
    json_object *proof = json_object_new_object();
    json_set_int(proof, "version", PROOF_VERSION);
    json_object *loops = json_set_array(proof, "lemmas");
    json_object *proved = json_set_array(proof, "proved");
    json_object *runs = json_set_array(proof, "runs");
    bool fits = true;
    for (int loop = 0; loop < analysis->flow->loops.count; loop++)
        fits &= add_lemmas(&analysis->loops[loop], loops);
    for (int place = 0; place < analysis->findings.count; place++) {
        const Finding *finding = &analysis->findings.at[place];
        if (finding->verdict == VERDICT_PROVED && finding_needs_proof(finding))
            json_object_array_add(proved, json_object_new_int(place));
        else if (finding->verdict == VERDICT_REFUTED)
            fits &= add_run(finding, place, runs);
    }
    const char *text = arena_format("%s", json_object_to_json_string_ext(proof, JSON_C_TO_STRING_PLAIN));
    json_object_put(proof);
    return fits && strlen(text) <= PROOF_MAX_BYTES ? text : NULL;
}
