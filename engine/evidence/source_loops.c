/* Finds the statement that a loop of the IR came from. The compiler keeps no trace of `do` or `while (1)`: such a loop
 * starts at its body's first statement. So this takes the smallest loop statement that spans all the loop's lines. */
#include "common/fs.h"
#include "common/tokens.h"
#include "engine/evidence/annotations.h"
#include "engine/link/link.h"

#include <stdlib.h>

typedef LIST(SourceLoop) SourceLoopList;

static bool has_label(const Tokens *tokens, size_t first, size_t last) {
    for (size_t at = first + 1; at < last; at++) {
        bool starts_statement =
            tokens_are(tokens, at - 1, ";") || tokens_are(tokens, at - 1, "{") || tokens_are(tokens, at - 1, "}");
        if (starts_statement && tokens_are(tokens, at + 1, ":") && !tokens_are(tokens, at, "default"))
            return true;
    }
    return false;
}

static bool has_condition(const Tokens *tokens, size_t keyword) {
    if (tokens_are(tokens, keyword, "while"))
        return tokens_closer(tokens, keyword + 1) != keyword + 3 ||
               !(tokens_are(tokens, keyword + 2, "true") || tokens_are(tokens, keyword + 2, "1"));
    return !tokens_are(tokens, tokens_find(tokens, keyword, ";") + 1, ";");
}

static int column_of(const Tokens *tokens, size_t position) {
    size_t line_start = tokens->items[position].start;
    while (line_start > 0 && tokens->text[line_start - 1] != '\n')
        line_start--;
    return (int)(tokens->items[position].start - line_start) + 1;
}

static SourceLoopList loops_in_tokens(const Tokens *tokens) {
    SourceLoopList loops = {0};
    bool *ends_do = NEW(bool, (int)tokens->count + 2);
    for (size_t at = 0; at < tokens->count; at++) {
        bool is_do = tokens_are(tokens, at, "do");
        if (ends_do[at] || !(is_do || tokens_are(tokens, at, "for") || tokens_are(tokens, at, "while")))
            continue;
        size_t header_end = is_do ? at : tokens_closer(tokens, at + 1);
        size_t body = header_end + 1;
        size_t body_end =
            tokens_are(tokens, body, "{") ? tokens_closer(tokens, body) : tokens_statement_end(tokens, body);
        size_t last = is_do ? tokens_closer(tokens, body_end + 2) : body_end;
        if (body_end >= tokens->count || last >= tokens->count)
            continue;
        ends_do[body_end + 1] |= is_do;
        if (is_do && last == body_end + 4 && tokens_are(tokens, last - 1, "0"))
            continue;
        PUSH(loops,
             ((SourceLoop){.line = tokens->items[at].line,
                           .column = column_of(tokens, at),
                           .last_line = tokens->items[last].line,
                           .header_line = !is_do && has_condition(tokens, at) ? tokens->items[header_end].line : 0,
                           .condition_line = is_do ? tokens->items[body_end + 1].line : 0,
                           .has_label = has_label(tokens, at, last)}));
    }
    return loops;
}

static SourceLoopList loops_in_file(const char *path) {
    size_t size = 0;
    char *text = fs_read_file(path, &size);
    Tokens tokens = tokens_read(text ? text : "", size, false);
    SourceLoopList loops = loops_in_tokens(&tokens);
    tokens_free(&tokens);
    free(text);
    return loops;
}

static bool spans(const SourceLoop *source, const Flow *flow, const Loop *loop) {
    const Block *head = &flow->function->blocks.at[loop->head];
    int head_line = loop_line(flow->function, loop->head);
    bool is_inside = head_line >= source->line && head_line <= source->last_line;
    for (int position = loop->first; position <= loop->last && is_inside; position++) {
        const Block *block = &flow->function->blocks.at[flow->order.at[position]];
        EACH(statement, block->code) {
            int line = statement->site.line;
            is_inside &=
                block->frame != head->frame || line == 0 || (line >= source->line && line <= source->last_line);
        }
    }
    return is_inside;
}

/* The first of the statements with the fewest lines. */
static const SourceLoop *smallest_around(SourceLoopList sources, const Flow *flow, const Loop *loop) {
    const SourceLoop *best = NULL;
    EACH(source, sources) {
        if ((!best || source->last_line - source->line < best->last_line - best->line) && spans(source, flow, loop))
            best = source;
    }
    /* Otherwise the cycle is one that a macro or a goto makes inside that statement. */
    if (best && best->header_line > 0)
        return loop_line(flow->function, loop->head) <= best->header_line ? best : NULL;
    return best && !best->has_label ? best : NULL;
}

static bool is_on_same_lines(const SourceLoop *x, const SourceLoop *y) {
    return x && y && x->line == y->line && x->last_line == y->last_line;
}

/* Statements on the very same lines are paired with cycles in order, if there are as many of each. */
static const SourceLoop *in_order(SourceLoopList sources, const Flow *flow, const SourceLoop **smallest, int loop) {
    int frame = flow->function->blocks.at[flow->loops.at[loop].head].frame;
    int cycles = 0;
    int earlier = 0;
    for (int other = 0; other < flow->loops.count; other++) {
        if (flow->function->blocks.at[flow->loops.at[other].head].frame == frame &&
            is_on_same_lines(smallest[other], smallest[loop])) {
            cycles++;
            earlier += other < loop;
        }
    }
    const SourceLoop *paired = NULL;
    int statements = 0;
    EACH(source, sources) {
        if (is_on_same_lines(source, smallest[loop]) && statements++ == earlier)
            paired = source;
    }
    return statements == cycles ? paired : NULL;
}

const SourceLoop **source_loops_find(const Flow *flow) {
    int count = flow->loops.count;
    SourceLoopList *sources = NEW(SourceLoopList, count);
    const SourceLoop **smallest = NEW(const SourceLoop *, count);
    const SourceLoop **found = NEW(const SourceLoop *, count);
    const char *last_file = NULL;
    for (int loop = 0; loop < count; loop++) {
        const char *file = flow->function->blocks.at[flow->loops.at[loop].head].site.function->file;
        sources[loop] = file == last_file ? sources[loop - 1] : loops_in_file(file);
        last_file = file;
        if (!flow->loops.at[loop].irreducible)
            smallest[loop] = smallest_around(sources[loop], flow, &flow->loops.at[loop]);
    }
    for (int loop = 0; loop < count; loop++)
        found[loop] = in_order(sources[loop], flow, smallest, loop);
    return found;
}
