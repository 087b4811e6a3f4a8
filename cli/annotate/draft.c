/* Writes a draft: the text with its asserts, the braces that they need and, in C, their headers. Nothing else changes,
 * so the file keeps its encoding, and new lines end as its first line does. */
#include "cli/annotate/annotate.h"
#include "common/alloc.h"
#include "common/fs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* The order of insertions at one offset. */
typedef enum { HEADER, CLOSING_BRACE, OPENING_BRACE, ASSERT, EMPTY_LINE } Rank;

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
    Form form;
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

static bool has_insertion(const Insertions *insertions, size_t offset, Rank rank) {
    for (size_t i = 0; i < insertions->count; i++)
        if (insertions->items[i].rank == rank && insertions->items[i].offset == offset)
            return true;
    return false;
}

static void insert_lines(Insertions *insertions, size_t offset, Rank rank, const char *lines) {
    for (const char *end; (end = strchr(lines, '\n')); lines = end + 1) {
        char *text = alloc_format("%.*s%s", (int)(end - lines), lines, insertions->newline);
        insert(insertions, (Insertion){offset, rank, insertions->count, text, NULL});
    }
}

/* Whether its checker has another assert before it, or with a step of 1, after it. */
static bool has_neighbour(const Document *document, const Fact *fact, int step) {
    for (const Fact *other = document->facts; other < document->facts + document->fact_count; other++)
        if ((other - fact) * step > 0 && other->checker == fact->checker && other->role == IN_CHECKER &&
            !other->is_dropped)
            return true;
    return false;
}

static void insert_fact(Insertions *insertions, const Document *document, Fact *fact) {
    const Site *site = &fact->site;
    if (site->open_offset && !has_insertion(insertions, site->open_offset, OPENING_BRACE)) {
        char *closer =
            site->close_indent ? alloc_format("%s}%s", site->close_indent, insertions->newline) : alloc_copy(" }");
        insert(insertions, (Insertion){site->open_offset, OPENING_BRACE, 0, alloc_copy(" {"), NULL});
        /* Of two bodies that end together, the one that began last closes first. */
        insert(insertions, (Insertion){site->close_offset, CLOSING_BRACE, SIZE_MAX - site->open_offset, closer, NULL});
    }
    if (fact->role == IN_CHECKER && !has_neighbour(document, fact, -1))
        insert_lines(insertions, site->offset, ASSERT, fact->checker->head);
    char *statement = style_statement(document, fact, insertions->form);
    char *text = alloc_format("%s%s%s%s", site->indent ? site->indent : " ", statement,
                              fact->comment ? fact->comment : "", site->indent ? insertions->newline : "");
    free(statement);
    insert(insertions, (Insertion){site->offset, ASSERT, insertions->count, text, fact});
    if (site->is_paragraph && !has_insertion(insertions, site->offset, EMPTY_LINE))
        insert(insertions, (Insertion){site->offset, EMPTY_LINE, 0, alloc_copy(insertions->newline), NULL});
    if (fact->role == IN_CHECKER && !has_neighbour(document, fact, 1))
        insert_lines(insertions, site->offset, ASSERT, fact->checker->tail);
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

static bool is_defined_earlier(const Document *document, const Fact *fact) {
    for (const Fact *other = document->facts; other < fact; other++)
        if (!other->is_dropped && other->definition.lines &&
            strcmp(other->definition.lines, fact->definition.lines) == 0)
            return true;
    return false;
}

static void insert_headers(Insertions *insertions, const Document *document, const Fact *fact) {
    if (fact->definition.lines && !is_defined_earlier(document, fact))
        insert_lines(insertions, fact->definition.offset, HEADER, fact->definition.lines);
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

Text draft_of(Document *document, Form form) {
    const Text *text = &document->accepted;
    const char *line_end = memchr(text->bytes, '\n', text->size);
    Insertions insertions = {.newline = line_end && line_end > text->bytes && line_end[-1] == '\r' ? "\r\n" : "\n",
                             .form = form};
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
