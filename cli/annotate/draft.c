/* Writes a draft: the text with its asserts, the braces that they need and, in C, their headers. Nothing else changes,
 * so the file keeps its encoding, and new lines end as its first line does. */
#include "cli/annotate/annotate.h"
#include "common/alloc.h"

#include <stdlib.h>
#include <string.h>

/* The order of insertions at one offset. */
typedef enum { HEADER, CLOSING_BRACE, OPENING_BRACE, ASSERT } Rank;

typedef struct {
    size_t offset;
    Rank rank;
    size_t order; /* Among those of one rank. */
    char *text;
    Fact *fact;
} Insertion;

typedef struct {
    Insertion *items;
    size_t count;
    const char *newline;
} Insertions;

static void insert(Insertions *insertions, Insertion insertion) {
    insertions->items = alloc_resize(insertions->items, insertions->count + 1, sizeof *insertions->items);
    insertions->items[insertions->count++] = insertion;
}

static int compare_insertions(const void *first_item, const void *second_item) {
    const Insertion *first = first_item;
    const Insertion *second = second_item;
    if (first->offset != second->offset)
        return first->offset < second->offset ? -1 : 1;
    if (first->rank != second->rank)
        return first->rank < second->rank ? -1 : 1;
    return (first->order > second->order) - (first->order < second->order);
}

static bool has_braces_for(const Insertions *insertions, const Site *site) {
    for (size_t i = 0; i < insertions->count; i++)
        if (insertions->items[i].rank == OPENING_BRACE && insertions->items[i].offset == site->open_offset)
            return true;
    return false;
}

static void insert_fact(Insertions *insertions, const Document *document, Fact *fact) {
    const Site *site = &fact->site;
    if (site->open_offset && !has_braces_for(insertions, site)) {
        char *closer =
            site->close_indent ? alloc_format("%s}%s", site->close_indent, insertions->newline) : alloc_copy(" }");
        insert(insertions, (Insertion){site->open_offset, OPENING_BRACE, 0, alloc_copy(" {"), NULL});
        /* Of two bodies that end together, the one that began last closes first. */
        insert(insertions, (Insertion){site->close_offset, CLOSING_BRACE, SIZE_MAX - site->open_offset, closer, NULL});
    }
    char *text = alloc_format("%sassert%s%s%s;%s%s", site->indent ? site->indent : " ", document->is_java ? " " : "(",
                              fact->text, document->is_java ? "" : ")", fact->comment ? fact->comment : "",
                              site->indent ? insertions->newline : "");
    insert(insertions, (Insertion){site->offset, ASSERT, insertions->count, text, fact});
}

/* After the last opening directive outside any #if, since feature macros must come before every header. */
static void insert_header(Insertions *insertions, const Tokens *tokens, const char *header) {
    size_t offset = tokens->items[0].start;
    int depth = 0;
    bool has_includes = false;
    for (size_t i = 0; tokens_are_kind(tokens, i, TOKEN_DIRECTIVE); i++) {
        const Token *token = &tokens->items[i];
        bool is_include = directive_is(tokens, i, "include");
        if (depth == 0 && is_include &&
            memmem(tokens->text + token->start, token->end - token->start, header, strlen(header)))
            return;
        depth += directive_is(tokens, i, "if") - directive_is(tokens, i, "endif");
        if (depth == 0 && (is_include || !has_includes))
            offset = token->end + 1;
        has_includes |= is_include && depth == 0;
    }
    char *text = alloc_format("#include %s%s", header, insertions->newline);
    insert(insertions, (Insertion){offset, HEADER, insertions->count, text, NULL});
}

static void insert_headers(Insertions *insertions, const Document *document) {
    const Tokens *tokens = &document->tokens;
    bool needs_null = false;
    for (size_t i = 0; i < document->fact_count; i++)
        needs_null |= !document->facts[i].is_dropped && strstr(document->facts[i].text, "NULL");
    /* The header would replace the project's macro, and so change the asserts that it has already. */
    if (!document->has_own_assert)
        insert_header(insertions, tokens, "<assert.h>");
    if (needs_null && tokens_find(tokens, 0, "NULL") == tokens->count)
        insert_header(insertions, tokens, "<stddef.h>");
}

static void append(Text *draft, int *line, const char *bytes, size_t size) {
    draft->bytes = alloc_resize(draft->bytes, draft->size + size + 1, 1);
    memcpy(draft->bytes + draft->size, bytes, size);
    draft->size += size;
    draft->bytes[draft->size] = '\0';
    for (size_t i = 0; i < size; i++)
        *line += bytes[i] == '\n';
}

Text draft_of(Document *document) {
    const Text *text = &document->accepted;
    const char *line_end = memchr(text->bytes, '\n', text->size);
    Insertions insertions = {.newline = line_end && line_end > text->bytes && line_end[-1] == '\r' ? "\r\n" : "\n"};
    for (size_t i = 0; i < document->fact_count; i++)
        if (!document->facts[i].is_dropped)
            insert_fact(&insertions, document, &document->facts[i]);
    if (insertions.count > 0) {
        if (!document->is_java)
            insert_headers(&insertions, document);
        qsort(insertions.items, insertions.count, sizeof *insertions.items, compare_insertions);
    }

    Text draft = {0};
    size_t copied = 0;
    int line = 1;
    for (size_t i = 0; i < insertions.count; i++) {
        Insertion *insertion = &insertions.items[i];
        append(&draft, &line, text->bytes + copied, insertion->offset - copied);
        copied = insertion->offset;
        if (insertion->fact)
            insertion->fact->draft_line = line;
        append(&draft, &line, insertion->text, strlen(insertion->text));
        free(insertion->text);
    }
    append(&draft, &line, text->bytes + copied, text->size - copied);
    free(insertions.items);
    return draft;
}
