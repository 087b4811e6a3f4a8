/* Reads the options of `holdfast eval`. */
#include "cli/eval/eval.h"
#include "common/fs.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_count(const Arguments *arguments, const char *name, int fallback, int *count) {
    const char *text = arguments_option(arguments, name);
    char *end = NULL;
    long number = text ? strtol(text, &end, 10) : fallback;
    if ((end && *end) || number < 1 || number > INT_MAX) {
        complain("--%s needs a positive whole number, not '%s'", name, text);
        return false;
    }
    *count = (int)number;
    return true;
}

static bool read_amount(const char *text, double *amount) {
    char *end = NULL;
    *amount = text ? strtod(text, &end) : 0;
    return text && end != text && !*end && isfinite(*amount) && *amount >= 0;
}

static bool read_price(Evaluation *evaluation) {
    const char *text = arguments_option(evaluation->arguments, "price");
    char *second = arena_format("%s", text ? text : "0,0");
    const char *first = strsep(&second, ",");
    if (read_amount(first, &evaluation->prompt_price) && read_amount(second, &evaluation->completion_price))
        return true;
    complain("--price needs the prices of a million tokens in and out, such as 2.5,10, not '%s'", text);
    return false;
}

static bool read_levels(Evaluation *evaluation) {
    static const char *const known[] = {NO_MODEL, "A", "B", "C", "D", "E", NULL};
    bool has_model = settings_text(evaluation->arguments->settings, "llm-model") != NULL;
    const char *text = arguments_option(evaluation->arguments, "levels");
    const char *all = has_model ? NO_MODEL ",A,B,C,D,E" : NO_MODEL;
    Words given = {0};
    bool is_well = true;
    for (char *rest = arena_format("%s", text ? text : all); rest && is_well;) {
        const char *level = strsep(&rest, ",");
        words_add(&given, level);
        is_well = word_is_among(level, known) && (has_model || strcmp(level, NO_MODEL) == 0);
        if (!word_is_among(level, known))
            complain("--levels takes none, A, B, C, D and E, not '%s'", level);
        else if (!is_well)
            complain("level %s needs a model; set llm-model", level);
    }
    for (const char *const *level = known; *level; level++) {
        if (word_is_among(*level, words_argv(&given)))
            PUSH(evaluation->levels, *level);
    }
    words_free(&given);
    return is_well;
}

/* An evaluation can take hours, so what would stop its report is looked for first. */
static bool can_report(const Arguments *arguments) {
    const char *format = arguments_option(arguments, "format");
    if (format && strcmp(format, "text") != 0 && strcmp(format, "json") != 0) {
        complain("--format must be text or json, not '%s'", format);
        return false;
    }
    const char *output = arguments_option(arguments, "output");
    struct stat status;
    if (output && stat(output, &status) == 0 && !S_ISREG(status.st_mode)) {
        complain("--output needs a plain file, which %s is not", output);
        return false;
    }
    char *folder = output ? fs_parent(output) : NULL;
    bool is_writable = !folder || access(folder, W_OK) == 0;
    if (!is_writable)
        complain("cannot write %s: %s", output, strerror(errno));
    free(folder);
    return is_writable;
}

bool options_read(Evaluation *evaluation) {
    const Arguments *arguments = evaluation->arguments;
    return read_count(arguments, "limit", INT_MAX, &evaluation->limit) &&
           read_count(arguments, "per-file", INT_MAX, &evaluation->per_file) &&
           read_count(arguments, "max-lines", INT_MAX, &evaluation->max_lines) &&
           read_count(arguments, "parallel", 1, &evaluation->jobs) && read_price(evaluation) &&
           read_levels(evaluation) && can_report(arguments);
}
