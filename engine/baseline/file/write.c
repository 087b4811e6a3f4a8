/* Writes a facts file. It has no line numbers and a fixed order, so an edit changes only its own function's part. */
#include "engine/baseline/file/facts.h"

#include <stdlib.h>
#include <string.h>

const char *obligation_count_text(ObligationCount count) {
    return arena_format("%d proved, %d open", count.proved, count.open);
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
