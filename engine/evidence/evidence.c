/* The table of formats for --emit. */
#include "engine/evidence/evidence.h"

#include "engine/evidence/formats.h"

#include <string.h>

static void emit_ir(FILE *out, Analysis *analysis) {
    ir_write_text(out, analysis->function, true);
}

static void end_chc(FILE *out, UnitList units) {
    (void)units;
    fputs("(check-sat)\n", out);
}

typedef struct {
    const char *name, *opening;
    void (*emit)(FILE *out, Analysis *analysis);
    void (*end)(FILE *out, UnitList units);
} Format;

static const Format FORMATS[] = {
    {"dot", "", emit_dot, NULL},
    {"ir", "", emit_ir, NULL},
    {"certificate", "; Holdfast's proof: every check below is unsat.\n(push 1)\n", emit_certificate, NULL},
    {"chc", "; Satisfiable when no assert can fail.\n(set-logic HORN)\n", emit_chc, end_chc},
    {"acsl", "", emit_acsl, emit_acsl_end},
    {"witness", "", emit_witness, emit_witness_end},
    {NULL, NULL, NULL, NULL},
};

static const Format *format_named(const char *name) {
    const Format *format = FORMATS;
    while (format->name && strcmp(format->name, name) != 0)
        format++;
    return format;
}

const char *emit_problem(const char *name) {
    if (format_named(name)->name)
        return NULL;
    const char *known = FORMATS[0].name;
    for (const Format *format = FORMATS + 1; format->name; format++)
        known = arena_format("%s, %s", known, format->name);
    return arena_format("--emit has no format \"%s\"; it has %s", name, known);
}

void emit_begin(const char *name) {
    fputs(format_named(name)->opening, stdout);
}

void emit_evidence(const char *name, Analysis *analysis) {
    format_named(name)->emit(stdout, analysis);
}

void emit_end(const char *name, UnitList units) {
    if (format_named(name)->end)
        format_named(name)->end(stdout, units);
}
