/* The table of formats for --emit. */
#include "engine/evidence/evidence.h"

#include <string.h>

static void emit_ir(FILE *out, const Driver *driver, Analysis *analysis) {
    (void)driver;
    ir_dump(out, analysis->function, true);
}

static const struct {
    const char *name;
    void (*emit)(FILE *out, const Driver *driver, Analysis *analysis);
} FORMATS[] = {{"dot", emit_dot}, {"ir", emit_ir}};

enum { FORMAT_COUNT = sizeof FORMATS / sizeof *FORMATS };

const char *emit_problem(const char *format) {
    const char *known = "";
    for (int i = 0; i < FORMAT_COUNT; i++) {
        if (strcmp(FORMATS[i].name, format) == 0)
            return NULL;
        known = arena_format("%s%s%s", known, i > 0 ? ", " : "", FORMATS[i].name);
    }
    return arena_format("--emit has no format \"%s\"; it has %s", format, known);
}

void emit_evidence(const Driver *driver, Analysis *analysis) {
    for (int i = 0; i < FORMAT_COUNT; i++) {
        if (strcmp(FORMATS[i].name, driver->emit) == 0)
            FORMATS[i].emit(stdout, driver, analysis);
    }
}
