/* Writes a draft: the text with its asserts, the braces that they need and, in C, their headers. Nothing else changes,
 * so the file keeps its encoding, and new lines end as its first line does. */
#include "cli/annotate/annotate.h"
#include "common/alloc.h"
#include "common/fs.h"

#include <errno.h>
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

/* Whether a header that goes in for another assert serves this one too. */
static bool is_served(const Document *document, const Fact *fact, Header header) {
    const Inclusion *own = &fact->inclusions[header];
    for (const Fact *other = document->facts; other < document->facts + document->fact_count; other++) {
        const Inclusion *place = &other->inclusions[header];
        bool is_earlier = place->offset < own->offset || (place->offset == own->offset && other < fact);
        if (!other->is_dropped && place->is_needed && is_earlier && fact->site.offset <= place->branch_end)
            return true;
    }
    return false;
}

static void insert_headers(Insertions *insertions, const Document *document, const Fact *fact) {
    for (Header header = ASSERT_H; header < HEADER_COUNT; header++) {
        if (!fact->inclusions[header].is_needed || is_served(document, fact, header))
            continue;
        char *text = alloc_format("#include <%s>%s", header_names[header], insertions->newline);
        insert(insertions, (Insertion){fact->inclusions[header].offset, HEADER, header, text, NULL});
    }
}

void text_append(Text *text, const char *bytes, size_t size) {
    text->bytes = alloc_resize(text->bytes, text->size + size + 1, 1);
    memcpy(text->bytes + text->size, bytes, size);
    text->size += size;
    text->bytes[text->size] = '\0';
}

bool text_write_copy(const Document *document, Text text) {
    bool written = fs_write_atomically(document->copy, text.bytes, text.size);
    if (!written)
        complain("cannot write %s: %s", document->copy, strerror(errno));
    return written;
}

static void append(Text *draft, int *line, const char *bytes, size_t size) {
    text_append(draft, bytes, size);
    for (size_t i = 0; i < size; i++)
        *line += bytes[i] == '\n';
}

int draft_origin(const Document *document, int line) {
    int origin = line;
    for (size_t i = 0; i < document->added_count; i++)
        origin -= document->added_lines[i] <= line;
    return origin;
}

Text draft_of(Document *document) {
    const Text *text = &document->accepted;
    const char *line_end = memchr(text->bytes, '\n', text->size);
    Insertions insertions = {.newline = line_end && line_end > text->bytes && line_end[-1] == '\r' ? "\r\n" : "\n"};
    for (Fact *fact = document->facts; fact < document->facts + document->fact_count; fact++) {
        if (!fact->is_dropped) {
            insert_fact(&insertions, document, fact);
            insert_headers(&insertions, document, fact);
        }
    }
    if (insertions.count > 0)
        qsort(insertions.items, insertions.count, sizeof *insertions.items, compare_insertions);
    document->added_lines = alloc_resize(document->added_lines, insertions.count + 1, sizeof *document->added_lines);
    document->added_count = 0;

    Text draft = {0};
    size_t copied = 0;
    int line = 1;
    for (size_t i = 0; i < insertions.count; i++) {
        Insertion *insertion = &insertions.items[i];
        append(&draft, &line, text->bytes + copied, insertion->offset - copied);
        copied = insertion->offset;
        if (insertion->fact)
            insertion->fact->draft_line = line;
        if (strchr(insertion->text, '\n'))
            document->added_lines[document->added_count++] = line;
        append(&draft, &line, insertion->text, strlen(insertion->text));
        free(insertion->text);
    }
    append(&draft, &line, text->bytes + copied, text->size - copied);
    free(insertions.items);
    return draft;
}
