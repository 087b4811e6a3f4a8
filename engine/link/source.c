/* Leads from the numbers of a linked function back to the names and lines of the source. */
#include "engine/link/link.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_HOPS = 8 };

static const char *variable_name(const Function *function, int number) {
    const char *name = function->variables.at[number].name;
    return name ? name : "size"; /* only the size of a variable-length array is shown without a name */
}

const char *text_with_names(const Function *function, const char *template_text) {
    const char *text = "";
    const char *rest = template_text;
    for (const char *open = strchr(rest, '{'); open; open = strchr(rest, '{')) {
        char *close;
        long number = strtol(open + 1, &close, 10);
        if (*close != '}' || number < 0 || number >= function->variables.count)
            return NULL;
        text = arena_format("%s%.*s%s", text, (int)(open - rest), rest, variable_name(function, (int)number));
        rest = close + 1;
    }
    return arena_format("%s%s", text, rest);
}

int loop_line(const Function *function, int head) {
    /* A head with no position of its own takes that of what follows it. */
    const Block *block = &function->blocks.at[head];
    for (int hops = 0; block->site.line == 0 && block->successors.count > 0 && hops < MOST_HOPS; hops++)
        block = &function->blocks.at[block->successors.at[0]];
    return block->site.line ? block->site.line : block->site.function->line;
}

Site loop_site(const Function *function, int head) {
    Site site = function->blocks.at[head].site;
    site.line = loop_line(function, head);
    return site;
}
