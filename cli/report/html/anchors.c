/* Names every file, function, line and fact of the page, so that a link that someone has saved still leads to the same
 * thing in the next night's report. No name counts files or holds a verdict, and only a line's holds a line number:
 *
 *     /src/a.c    /src/a.c:12    /src/a.c@push    /src/a.c@push!5f3a9c
 */
#include "cli/report/html/html.h"
#include "common/fs.h"
#include "common/sha256_hex.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { DIGEST_DIGITS = 6, LONGEST_ESCAPE = 3 };

static const char *percent_encoded(const char *text) {
    char *encoded = NEW(char, LONGEST_ESCAPE *strlen(text) + 1);
    char *end = encoded;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if ((isascii(*at) && isalnum(*at)) || strchr("/._-$", *at))
            *end++ = (char)*at;
        else
            end = stpcpy(end, arena_format("%%%02X", *at));
    }
    return encoded;
}

static const char *line_without_blanks(const SourceFile *source, int line) {
    const char *text = source_file_line(source, line);
    char *kept = NEW(char, text ? strlen(text) + 1 : 1);
    for (char *end = kept; text && *text; text++) {
        if (*text != ' ' && *text != '\t')
            *end++ = *text;
    }
    return kept;
}

/* Returns the count with this one. */
static int count_in(json_object *counts, const char *name) {
    int count = json_int(json_field(counts, name), 0) + 1;
    json_set_int(counts, name, count);
    return count;
}

/* `seen` counts the digests so far, and so tells apart what is alike in all else. */
static const char *unique_digest(const char *identity, json_object *seen) {
    const char *digest = arena_format("%.*s", DIGEST_DIGITS, sha256_hex(identity, strlen(identity)));
    int occurrence = count_in(seen, digest);
    return occurrence > 1 ? arena_format("%s-%d", digest, occurrence) : digest;
}

/* Overloads are told apart by the line that declares them. */
static void add_functions(PageFile *file, int *count) {
    json_object *namesakes = json_object_new_object();
    json_object *seen = json_object_new_object();
    EACH(section, file->source->sections)
        count_in(namesakes, section->name);
    EACH(section, file->source->sections) {
        const char *anchor = arena_format("%s@%s", file->anchor, percent_encoded(section->name));
        if (json_int(json_field(namesakes, section->name), 0) > 1) {
            const char *identity = arena_format("%s\n%s", anchor, line_without_blanks(file->source, section->line));
            anchor = arena_format("%s~%s", anchor, unique_digest(identity, seen));
        }
        PUSH(file->functions, ((PageFunction){section, file, anchor, (*count)++}));
    }
    json_object_put(seen);
    json_object_put(namesakes);
}

/* A function may have `a[i]` on many lines. With the line's text in its key, a new one does not take an old one's. */
static void add_facts(PageFile *file, const PageFunction *function, int *count) {
    json_object *seen = json_object_new_object();
    EACH(fact, function->section->facts) {
        const char *line = fact->facet == FACET_VERDICT ? line_without_blanks(file->source, fact->line) : "";
        const char *identity =
            arena_format("%s\n%s\n%s\n%s", FACET_NAMES[fact->facet], fact->kind, fact->expr ? fact->expr : "", line);
        PUSH(file->facts, ((PageFact){fact, function, unique_digest(identity, seen), (*count)++}));
    }
    json_object_put(seen);
}

static int by_path(const void *left, const void *right) {
    return strcmp(((const PageFile *)left)->source->path, ((const PageFile *)right)->source->path);
}

static void add_files(Page *page) {
    json_object *namesakes = json_object_new_object();
    EACH(source, page->document->files)
        count_in(namesakes, fs_base_name(source->path));
    EACH(source, page->document->files) {
        const char *name = fs_base_name(source->path);
        PUSH(page->files, ((PageFile){source, arena_format("/%s", percent_encoded(source->path)),
                                      json_int(json_field(namesakes, name), 0) > 1 ? source->path : name,
                                      .is_linked = NEW(bool, source->lines.count + 1)}));
    }
    json_object_put(namesakes);
    if (page->files.count > 1)
        qsort(page->files.at, (size_t)page->files.count, sizeof *page->files.at, by_path);
}

Page page_of(const Document *document) {
    Page page = {.document = document};
    add_files(&page);
    int functions = 0;
    int facts = 0;
    EACH(file, page.files) {
        add_functions(file, &functions);
        EACH(function, file->functions)
            add_facts(file, function, &facts);
    }
    return page;
}

const PageFile *page_file(const Page *page, const char *path) {
    EACH(file, page->files) {
        if (strcmp(file->source->path, path) == 0)
            return file;
    }
    return NULL;
}

const char *line_anchor(const PageFile *file, int line) {
    if (!source_file_line(file->source, line))
        return file->anchor;
    file->is_linked[line] = true;
    return arena_format("%s:%d", file->anchor, line);
}

const char *fact_anchor(const PageFact *item) {
    return arena_format("%s!%s", item->function->anchor, item->key);
}

void html_place(const Page *page, const char *path, int line) {
    const PageFile *file = page_file(page, path);
    const char *name = file ? file->name : path;
    const char *place = line > 0 ? arena_format("%s:%d", name, line) : name;
    if (file)
        html("<a class=\"place\" href=\"#%s\">%s</a>", line_anchor(file, line), place);
    else
        html("<span class=\"place\">%s</span>", place);
}
