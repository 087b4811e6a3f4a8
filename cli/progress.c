/* Draws the progress line over the last one. A line that wrapped could not be erased, so it is cut to the terminal. */
#include "cli/progress.h"

#include "common/alloc.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

enum { USUAL_COLUMNS = 80 };

bool progress_is_shown(void) {
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
}

static size_t columns(void) {
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : USUAL_COLUMNS;
}

void progress_show(int done, int total, const char *text) {
    if (!progress_is_shown())
        return;
    char *line = alloc_format("[%d/%d] %s", done, total, text);
    line[strnlen(line, columns() - 1)] = '\0';
    char *printable = alloc_printable(line);
    fprintf(stderr, ERASE_LINE "%s", printable);
    free(printable);
    free(line);
}

void progress_clear(void) {
    if (progress_is_shown())
        fputs(ERASE_LINE, stderr);
}
