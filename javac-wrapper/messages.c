/* Maven's compiler plugin, up to version 3, reads javac's output with a parser that drops what it does not know, or
 * glues it to the next diagnostic. The one shape that it always shows is "FILE:LINE: warning: TEXT", a source line, a
 * caret, and then a note to end it. javac's closing count of warnings would be glued to that, so Holdfast's lines must
 * come before javac's. Version 4 shows the output as it is.
 *
 * Each is known by how it runs the compiler, which is the same under Maven 3 and 4, mvnw, mvnd and an IDE. */
#include "javac-wrapper/messages.h"

#include "common/alloc.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The class that parses the output also writes the arguments, into a file that it names after itself. */
static bool is_parsed_by_maven(void) {
    FILE *arguments = fopen("/proc/self/cmdline", "re");
    if (!arguments)
        return false;
    char *word = NULL;
    size_t room = 0;
    bool is_found = false;
    while (!is_found && getdelim(&word, &room, '\0', arguments) > 0)
        is_found = fnmatch("@*org.codehaus.plexus.compiler.*arguments", word, 0) == 0;
    free(word);
    fclose(arguments);
    return is_found;
}

/* Version 4 collects the output in a temporary file. */
static bool is_logged_by_maven(void) {
    char path[PATH_MAX] = "";
    return readlink("/proc/self/fd/2", path, sizeof path - 1) > 0 && fnmatch("*/javac[0-9]*.tmp", path, 0) == 0;
}

static void print_diagnostic(const char *place, const char *text) {
    char *printable = alloc_printable(text);
    fprintf(stderr, "%s%s\n%s", place, printable, is_parsed_by_maven() ? " \n^\nNote: holdfast\n" : "");
    free(printable);
}

void messages_notice(const char *cause, bool is_error) {
    if (is_parsed_by_maven())
        print_diagnostic(is_error ? "pom.xml:1: error: holdfast: " : "pom.xml:1: warning: holdfast: ", cause);
    else
        print_diagnostic("holdfast: ", cause);
}

/* A script that compares javac's output must not see it; a person at a terminal or reading a build log should. */
static void print_summary(const char *summary) {
    if (is_parsed_by_maven())
        messages_notice(summary, false);
    else if (is_logged_by_maven() || isatty(STDERR_FILENO))
        print_diagnostic("holdfast: ", summary);
}

static void print_request_line(const char *line) {
    if (is_parsed_by_maven())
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
