/* holdfast suppress: when the tests pass and a suggested check fails, the check is wrong. This finds such failures in a
 * test run's output, and adds them to the project's suppressions. */
#include "cli/command.h"
#include "common/file_update.h"
#include "common/fs.h"
#include "common/json_fields.h"
#include "common/process.h"
#include "common/suppressions.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PREFIX "holdfast: "
#define FAILED ": suggested check failed: "
#define SUGGESTED_FIELD "\"grade\":\"suggested\""

typedef enum { LINE_OTHER, LINE_READ, LINE_GARBLED } LineKind;

static LineKind suppress(Suppressions *suppressions, Suppression check) {
    if (!*check.file || !*check.function || !*check.condition)
        return LINE_GARBLED;
    suppressions_add(suppressions, check);
    return LINE_READ;
}

/* The values begin at the bracket before the first " = " outside quotes, which no condition has. */
static void cut_values(char *condition) {
    char *bracket = NULL;
    char quote = '\0';
    for (char *letter = condition; *letter; letter++) {
        if (quote && *letter == '\\' && letter[1])
            letter++;
        else if (quote)
            quote = *letter == quote ? '\0' : quote;
        else if (*letter == '"' || *letter == '\'')
            quote = *letter;
        else if (strncmp(letter, " (", 2) == 0)
            bracket = letter;
        else if (bracket && strncmp(letter, " = ", 3) == 0) {
            *bracket = '\0';
            return;
        }
    }
}

/* holdfast: FILE:LINE: FUNCTION: suggested check failed: CONDITION (VALUES), after whatever a test runner put first. */
static LineKind read_message(Suppressions *suppressions, char *line) {
    char *failed = strstr(line, FAILED);
    if (!failed)
        return LINE_OTHER;
    *failed = '\0';
    char *file = NULL;
    for (char *prefix = line; (prefix = strstr(prefix, PREFIX));)
        file = prefix += strlen(PREFIX);
    char *function = file ? strstr(file, ": ") : NULL;
    char *number = function ? memrchr(file, ':', (size_t)(function - file)) : NULL;
    if (!number)
        return LINE_GARBLED;
    *number = '\0';
    char *condition = failed + strlen(FAILED);
    condition[strcspn(condition, "\r\033")] = '\0';
    cut_values(condition);
    return suppress(suppressions, (Suppression){file, function + 2, condition});
}

static const char *field_of(json_object *entry, const char *key) {
    const char *text = json_text(json_field(entry, key), "");
    return arena_format("%.*s", (int)strcspn(text, "\r\n"), text);
}

/* A line of libholdfast's HOLDFAST_LOG. */
static LineKind read_entry(Suppressions *suppressions, const char *line) {
    json_object *entry = line[0] == '{' ? json_tokener_parse(line) : NULL;
    LineKind kind = line[0] == '{' && !entry && strstr(line, SUGGESTED_FIELD) ? LINE_GARBLED : LINE_OTHER;
    if (strcmp(field_of(entry, "grade"), "suggested") == 0)
        kind = suppress(suppressions, (Suppression){field_of(entry, "file"), field_of(entry, "function"),
                                                    field_of(entry, "condition")});
    json_object_put(entry);
    return kind;
}

/* A failure that cannot be read would go on failing, so it is not passed over. */
static void read_output(Suppressions *suppressions, const char *name, const char *bytes, size_t size, int *garbled) {
    char *text = arena_copy(NULL, bytes, size + 1);
    for (size_t i = 0; i < size; i++)
        text[i] = text[i] ? text[i] : '\n';
    for (int number = 1; text; number++) {
        char *line = strsep(&text, "\n");
        LineKind kind = read_entry(suppressions, line);
        if (kind == LINE_OTHER)
            kind = read_message(suppressions, line);
        if (kind == LINE_GARBLED) {
            complain("%s:%d: a suggested check failed, but the line is too garbled to tell which", name, number);
            ++*garbled;
        }
    }
}

static char *read_standard_input(size_t *size) {
    char *bytes = NULL;
    FILE *copy = open_memstream(&bytes, size);
    for (int byte = getchar(); copy && byte != EOF; byte = getchar())
        putc(byte, copy);
    int cause = errno;
    if (copy && fclose(copy) == 0 && !ferror(stdin))
        return bytes;
    free(bytes);
    errno = cause;
    return NULL;
}

static Status read_log(Suppressions *suppressions, const char *path, int *garbled) {
    size_t size;
    char *bytes = strcmp(path, "-") == 0 ? read_standard_input(&size) : fs_read_file(path, &size);
    if (!bytes)
        return complain("cannot read %s: %s", path, strerror(errno));
    read_output(suppressions, path, bytes, size, garbled);
    free(bytes);
    return STATUS_OK;
}

static Status run_tests(Suppressions *suppressions, const Words *command, int *garbled) {
    ProcessResult result;
    bool passed = process_run(&(ProcessRequest){.argv = words_argv(command)}, &result);
    fwrite(result.output, 1, result.output_size, stderr);
    fwrite(result.errors, 1, result.errors_size, stderr);
    Status status = STATUS_OK;
    if (passed) {
        read_output(suppressions, "standard output", result.output, result.output_size, garbled);
        read_output(suppressions, "standard error", result.errors, result.errors_size, garbled);
    } else if (result.start_error) {
        status = complain("cannot run %s: %s", command->items[0], strerror(result.start_error));
    } else {
        complain("the tests failed, so a failed check may have found a bug; nothing is suppressed");
        status = STATUS_NOT_PROVED;
    }
    process_result_free(&result);
    return status;
}

/* The file is read again, since it may have changed while the tests ran. */
static Status add_to_file(const Settings *settings, const FileUpdate *update, const Suppressions *failed, int garbled) {
    Suppressions suppressions;
    const char *problem = suppressions_read(settings, &suppressions);
    if (problem)
        return complain("%s", problem);
    int count_before = suppressions.items.count;
    EACH(check, failed->items)
        suppressions_add(&suppressions, *check);
    int added = suppressions.items.count - count_before;
    if (added == 0 && garbled > 0)
        return STATUS_ERROR;
    if (added == 0) {
        print_line("No new failure of a suggested check was found.");
        return STATUS_OK;
    }
    problem = file_update_write(update, suppressions.text);
    if (problem)
        return complain("%s", problem);
    for (int i = count_before; i < suppressions.items.count; i++) {
        const Suppression *check = &suppressions.items.at[i];
        print_line("%s: %s: %s", check->file, check->function, check->condition);
    }
    print_line("Added %d to %s. Commit it, and rebuild.", added, suppressions.path);
    return garbled > 0 ? STATUS_ERROR : STATUS_OK;
}

static Status extend_suppressions(const Arguments *arguments) {
    /* A file that cannot be extended is named before the tests take their time. */
    Suppressions before;
    const char *problem = suppressions_read(arguments->settings, &before);
    if (problem)
        return complain("%s", problem);
    Suppressions failed = {0};
    int garbled = 0;
    Status status = STATUS_OK;
    if (arguments->compiler_flags.count > 0)
        status = run_tests(&failed, &arguments->compiler_flags, &garbled);
    for (size_t i = 0; i < arguments->operands.count && status == STATUS_OK; i++)
        status = read_log(&failed, arguments->operands.items[i], &garbled);
    if (status != STATUS_OK)
        return status;
    FileUpdate update = file_update_begin(before.path);
    status = add_to_file(arguments->settings, &update, &failed, garbled);
    file_update_end(&update);
    return status;
}

static Status run(const Arguments *arguments) {
    if (arguments->operands.count == 0 && arguments->compiler_flags.count == 0)
        return complain("suppress needs a log, or a test command after --");
    if (!arguments_load_settings(arguments, NULL))
        return STATUS_ERROR;
    return extend_suppressions(arguments);
}

const Command suppress_command = {
    .name = "suppress",
    .operands = "[LOG]... [-- TEST COMMAND]",
    .summary = "Leave out the suggested checks that fail in a passing test run",
    .details =
        "After -- comes a test command, whose output is read if it passes. A LOG is saved output, a HOLDFAST_LOG\n"
        "file, or - for standard input. The checks are added to holdfast.suppressions at the project's root.",
    .takes_command = true,
    .run = run,
};
