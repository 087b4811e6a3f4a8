/* Compiles a subject's copy. Whether assertions compile is measured here, by the plain compiler on plain source, and
 * owes nothing to the validation that it is to judge. */
#include "cli/eval/eval.h"
#include "cli/lower/lower.h"
#include "common/fs.h"

#include <stdlib.h>
#include <string.h>

bool compile_copy(const Subject *subject, bool with_holdfast, ProcessResult *result) {
    Words command = {0};
    words_take(&command, process_own_file(NULL, subject->is_java ? JAVAC_WRAPPER_FILE : "bin/holdfast-cc"));
    words_add_all(&command, &subject->flags);
    if (subject->is_java) {
        words_add_split(
            &command,
            "-J-XX:TieredStopAtLevel=1 -implicit:none -nowarn -XDrawDiagnostics -Xmaxerrs 9999 -Xmaxwarns 1 -d");
        words_add(&command, arena_format("%s/classes", subject->folder));
    } else {
        /* What only an assertion used is now unused; and a macro that is not defined must not pass for a function. */
        words_add_split(&command,
                        "-O0 -fkeep-static-functions -Wno-error -Werror=implicit-function-declaration "
                        "-fdiagnostics-color=never -fno-diagnostics-show-caret -ftrack-macro-expansion=0 -S -o");
        words_add(&command, arena_format("%s/output.s", subject->folder));
    }
    words_add(&command, subject->copy);
    setenv("HOLDFAST_DISABLE", with_holdfast ? "0" : "1", true);
    bool compiled = process_run(&(ProcessRequest){.argv = words_argv(&command)}, result);
    words_free(&command);
    return compiled;
}

/* Each stays on the line of its slot, so that a message's line still tells the method. */
static bool write_draft(const Subject *subject, InsertionList insertions) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    for (size_t offset = 0; offset < subject->size; offset++) {
        EACH(insertion, insertions) {
            if (insertion->offset == offset)
                fprintf(out, subject->is_java ? "assert %s; " : "if (!(%s)) __builtin_trap(); ", insertion->condition);
        }
        fputc(subject->stripped[offset], out);
    }
    fclose(out);
    bool is_written = subject_write_copy(subject, text, size);
    free(text);
    return is_written;
}

/* The last method with an insertion that starts at or before the line, or else the first. */
static int method_to_blame(const Subject *subject, InsertionList insertions, int line) {
    int blamed = insertions.at[0].method;
    EACH(insertion, insertions) {
        if (subject->methods.at[insertion->method].first_line <= line)
            blamed = insertion->method;
    }
    return blamed;
}

/* After a syntax error, messages about other methods mean nothing. */
static void blame(const Subject *subject, InsertionList insertions, const char *said, const char **causes) {
    DiagnosticList errors = diagnostics_read(said, fs_base_name(subject->copy));
    if (errors.count == 0)
        PUSH(errors, ((Diagnostic){0, "other"}));
    EACH(error, errors) {
        const char **cause = &causes[method_to_blame(subject, insertions, error->line)];
        bool is_syntax = strcmp(error->cause, "syntax") == 0;
        if (!*cause || is_syntax)
            *cause = error->cause;
        if (is_syntax)
            return;
    }
}

/* All methods are tried at once, and those not yet blamed again, until the rest compile. */
bool compile_insertions(const Subject *subject, InsertionList insertions, const char **causes) {
    for (;;) {
        InsertionList rest = {0};
        EACH(insertion, insertions) {
            if (!causes[insertion->method])
                PUSH(rest, *insertion);
        }
        if (rest.count == 0)
            return true;
        if (!write_draft(subject, rest))
            return false;
        ProcessResult result;
        bool compiled = compile_copy(subject, false, &result);
        bool has_errors = result.exit_code == 1;
        if (has_errors) {
            blame(subject, rest, result.errors, causes);
        } else if (!compiled) {
            char *failure = process_failure(&result);
            complain("%s: the compiler %s", subject->path, failure);
            free(failure);
        }
        process_result_free(&result);
        if (!has_errors)
            return compiled;
    }
}
