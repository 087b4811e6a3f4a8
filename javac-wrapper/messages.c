/* Maven reads javac's output with a parser that drops what it does not know, or glues it to the next diagnostic. The
 * one shape that every version shows is "FILE:LINE: warning: TEXT", a source line, a caret, and then a note to end it.
 * javac's closing count of warnings would be glued to that, so Holdfast's lines must come before javac's. */
#include "javac-wrapper/messages.h"

#include "common/alloc.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_under_maven(void) {
    return getenv("MAVEN_PROJECTBASEDIR") || getenv("MAVEN_CMD_LINE_ARGS");
}

static void print_diagnostic(const char *place, const char *text) {
    char *printable = alloc_printable(text);
    fprintf(stderr, "%s%s\n%s", place, printable, is_under_maven() ? " \n^\nNote: holdfast\n" : "");
    free(printable);
}

void messages_notice(const char *cause, bool is_error) {
    if (is_under_maven())
        print_diagnostic(is_error ? "pom.xml:1: error: holdfast: " : "pom.xml:1: warning: holdfast: ", cause);
    else
        print_diagnostic("holdfast: ", cause);
}

/* A script that compares javac's output must not see it; a person at a terminal or reading a build log should. */
static void print_summary(const char *summary) {
    if (is_under_maven())
        messages_notice(summary, false);
    else if (isatty(STDERR_FILENO))
        print_diagnostic("holdfast: ", summary);
}

static void print_request_line(const char *line) {
    if (is_under_maven())
        messages_notice(line, false);
    else
        fprintf(stderr, "%s\n", line);
}

void messages_relay(const char *report) {
    char *lines = alloc_copy(report);
    char *rest = lines;
    bool has_notice = false;
    while (rest) {
        char *text = strsep(&rest, "\n");
        const char *kind = strsep(&text, " ");
        if (!text)
            continue;
        if (strcmp(kind, "warning") == 0)
            print_diagnostic("", text);
        else if (strcmp(kind, "notice") == 0)
            messages_notice(text, false);
        else if (strcmp(kind, "request") == 0)
            print_request_line(text);
        else if (!has_notice)
            print_summary(text);
        has_notice |= strcmp(kind, "notice") == 0;
    }
    free(lines);
}

bool messages_blame_source(const char *report) {
    static const char mark[] = "own-errors\n";
    return strncmp(report, mark, strlen(mark)) == 0;
}
