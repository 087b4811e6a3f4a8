/* Finds a unit's functions in the text. */
#include "cli/annotate/annotate.h"
#include "cli/results.h"

#include <string.h>

Body body_of(const Tokens *tokens, json_object *function) {
    Body none = {tokens->count, tokens->count, tokens->count};
    Body body = none;
    for (size_t i = 0; i < tokens->count && tokens->items[i].line <= results_line(function); i++) {
        if (tokens->items[i].line != results_line(function) || !tokens_are(tokens, i, results_text(function, "name")))
            continue;
        size_t open = tokens_closer(tokens, i + 1) + 1;
        if (tokens_are(tokens, open, "throws"))
            open = tokens_find(tokens, open, "{");
        if (!tokens_are(tokens, i + 1, "(") || !tokens_are(tokens, open, "{"))
            continue;
        if (body.open < tokens->count)
            return none;
        body = (Body){open, tokens_closer(tokens, open), i};
    }
    return body;
}

Range body_with_head(const Document *document, json_object *function) {
    const Tokens *tokens = &document->expressions;
    size_t first = 0;
    while (first < tokens->count && tokens->items[first].line < results_line(function))
        first++;
    return (Range){first, tokens_closer(tokens, tokens_find(tokens, first, "{"))};
}

json_object *body_variable(json_object *function, const char *name) {
    json_object *names = json_field(json_field(function, "side"), "names");
    for (int i = 0; i < json_count(names); i++)
        if (strcmp(name, json_text(json_item(names, i), "")) == 0)
            return json_item(json_field(function, "variables"), i);
    return NULL;
}
