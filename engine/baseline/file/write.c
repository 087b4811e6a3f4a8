/* Writes a facts file. It has no line numbers and a fixed order, so an edit changes only its own function's part. */
#include "engine/baseline/file/facts.h"

#include <stdlib.h>
#include <string.h>

static int by_kind_and_text(const void *left, const void *right) {
    const Fact *x = left;
    const Fact *y = right;
    int order = (int)x->kind - (int)y->kind;
    order = order ? order : strcmp(x->topic, y->topic);
    return order ? order : strcmp(x->text, y->text);
}

bool facts_are_equal(const Fact *x, const Fact *y) {
    return by_kind_and_text(x, y) == 0;
}

void facts_sort(FactList *facts) {
    if (facts->count > 1)
        qsort(facts->at, (size_t)facts->count, sizeof *facts->at, by_kind_and_text);
    int kept = 0;
    EACH(fact, *facts) {
        if (kept == 0 || !facts_are_equal(fact, &facts->at[kept - 1]))
            facts->at[kept++] = *fact;
    }
    facts->count = kept;
}

int sections_compare(const Section *x, const Section *y) {
    int order = strcmp(x->file, y->file);
    order = order ? order : strcmp(x->symbol, y->symbol);
    return order ? order : strcmp(x->variant, y->variant);
}

static int by_identity_and_line(const void *left, const void *right) {
    int order = sections_compare(left, right);
    return order ? order : ((const Section *)left)->line - ((const Section *)right)->line;
}

void sections_sort(SectionList sections) {
    if (sections.count > 1)
        qsort(sections.at, (size_t)sections.count, sizeof *sections.at, by_identity_and_line);
}

const char *fact_line(const Fact *fact) {
    return arena_format("%s%s%s: %s", FACT_KIND_NAMES[fact->kind], *fact->topic ? " " : "", fact->topic, fact->text);
}

FactList section_facts(const Section *section) {
    FactList facts = {0};
    EACH(fact, section->facts)
        PUSH(facts, *fact);
    EACH(loop, section->loops) {
        EACH(fact, loop->facts)
            PUSH(facts, *fact);
    }
    return facts;
}

bool names_include(NameList names, const char *name) {
    EACH(known, names) {
        if (strcmp(*known, name) == 0)
            return true;
    }
    return false;
}

static void print_facts(FILE *out, FactList facts, const char *indent) {
    EACH(fact, facts)
        fprintf(out, "%s%s\n", indent, fact_line(fact));
}

static void print_section(FILE *out, const Section *section) {
    fprintf(out, "  shape %s\n", section->shape);
    if (section->variables.count > 0)
        fputs("  variables", out);
    EACH(variable, section->variables)
        fprintf(out, " %s:%s", variable->name, variable->type);
    if (section->variables.count > 0)
        fputc('\n', out);
    EACH(callee, section->callees)
        fprintf(out, "%s %s", callee == section->callees.at ? "  calls" : "", *callee);
    if (section->callees.count > 0)
        fputc('\n', out);
    print_facts(out, section->facts, "  ");
    EACH(loop, section->loops) {
        fprintf(out, "  loop %s depth %d tests %s\n", loop->shape, loop->depth, LOOP_TESTS_NAMES[loop->tests]);
        print_facts(out, loop->facts, "    ");
    }
}

typedef struct {
    FILE *out;
    char *bytes;
    size_t size;
} TextStream;

static FILE *text_stream_open(TextStream *stream) {
    stream->out = open_memstream(&stream->bytes, &stream->size);
    if (!stream->out)
        abort();
    return stream->out;
}

static const char *text_stream_close(TextStream *stream) {
    if (fclose(stream->out) != 0)
        abort();
    const char *text = arena_copy(NULL, stream->bytes, stream->size + 1);
    free(stream->bytes);
    return text;
}

const char *section_text(const Section *section) {
    TextStream stream;
    print_section(text_stream_open(&stream), section);
    return text_stream_close(&stream);
}

const char *baseline_text(SectionList sections) {
    TextStream stream;
    FILE *out = text_stream_open(&stream);
    sections_sort(sections);
    fprintf(out, "holdfast-facts %d\n# Written by `holdfast accept`. `holdfast diff` compares a build with it.\n",
            FACTS_VERSION);
    const char *file = "";
    EACH(section, sections) {
        if (strcmp(file, section->file) != 0)
            fprintf(out, "\nfile %s\n", section->file);
        file = section->file;
        fprintf(out, "\nfunction %s\n", section->symbol);
        if (*section->variant)
            fprintf(out, "  variant %s\n", section->variant);
        EACH(output, section->outputs)
            fprintf(out, "  output %s\n", *output);
        print_section(out, section);
    }
    return text_stream_close(&stream);
}
