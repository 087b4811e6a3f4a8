/* Sorts a compiler's errors by cause: GCC's by their words, javac's by the keys that -XDrawDiagnostics prints. */
#include "cli/eval/eval.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *cause;
    const char *signs; /* between bars */
} Rule;

static const Rule RULES[] = {
    {"syntax", "err.expected|err.illegal.start|err.illegal.char|err.illegal.esc|err.illegal.line.end|err.illegal.dot|"
               "err.illegal.underscore|err.illegal.text.block|err.illegal.unicode|err.unclosed|err.not.stmt|"
               "err.premature.eof|err.empty.char.lit|err.malformed|err.invalid.hex|err.invalid.binary|err.orphaned|"
               "err.int.number.too.large|err.else.without|err.assert.as.identifier|err.this.as.identifier|"
               "err.underscore.as.identifier|err.array.dimension.missing|"
               "error: expected|error: stray|error: missing terminating|error: invalid suffix|error: unterminated"},
    {"name", "err.cant.resolve|err.doesnt.exist|err.report.access|err.not.def.|err.non-static.cant.be.ref|"
             " undeclared|error: implicit declaration| has no member named"},
    {"type", "err.operator.cant.be.applied|err.incomparable.types|err.prob.found.req|err.cant.deref|err.cant.apply|"
             "err.array.req.but.found|err.type.found.req|err.illegal.initializer|err.void.not.allowed|"
             "error: invalid operands|error: invalid type argument|error: wrong type argument|error: invalid use of|"
             "error: request for member|error: subscripted value| where scalar is required| is a pointer; did you"},
    {"unreachable", "err.unreachable.stmt"},
    {"uninitialised", "err.var.might.not.have.been.initialized"},
};

static const char *cause_of(const char *message) {
    for (size_t i = 0; i < sizeof RULES / sizeof RULES[0]; i++) {
        for (char *signs = arena_format("%s", RULES[i].signs); signs;) {
            if (strstr(message, strsep(&signs, "|")))
                return RULES[i].cause;
        }
    }
    return "other";
}

DiagnosticList diagnostics_read(const char *said, const char *file_name) {
    DiagnosticList errors = {0};
    const char *prefix = arena_format("%s:", file_name);
    for (char *rest = arena_format("%s", said); rest;) {
        const char *line = strsep(&rest, "\n");
        const char *place = strstr(line, prefix);
        if (place && (strstr(place, ": error: ") || strstr(place, ": compiler.err.")))
            PUSH(errors, ((Diagnostic){(int)strtol(place + strlen(prefix), NULL, 10), cause_of(place)}));
    }
    return errors;
}
