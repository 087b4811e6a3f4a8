/* A facts file. What is read must be written so that it reads the same again. */
#include "engine/baseline/compare/comparison.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

static void compare(const Baseline *baseline) {
    Driver *driver = fuzz_driver();
    Compiled compiled;
    if (compiled_open(&compiled, driver, driver->program.units.at[0]->json, true))
        abort();
    compiled_pair(&compiled, baseline);
    EACH(pair, compiled.pairs) {
        if (!pair->section || baseline_check_section(baseline, pair->section))
            continue;
        Procedure *procedure = procedure_open(pair->function, driver->solver);
        ClaimList claims = claims_of_section(procedure, pair->section, false);
        claims_prove(procedure, claims);
        claims_drop_redefined(procedure, claims);
        procedure_close(procedure);
    }
}

void fuzz_one(const char *bytes, size_t size) {
    fuzz_write("holdfast.facts", bytes, size);
    Baseline baseline;
    if (baseline_read("holdfast.facts", &baseline))
        return;
    const char *text = baseline_text(baseline_all_sections(&baseline));
    Baseline again;
    if (baseline_parse("", text, &again) || strcmp(baseline_text(baseline_all_sections(&again)), text) != 0)
        abort();
    compare(&baseline);
}
