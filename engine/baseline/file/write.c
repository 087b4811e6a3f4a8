/* Writes a facts file. It has no line numbers and a fixed order, so an edit changes only its own function's part. */
#include "engine/baseline/file/facts.h"

#include <string.h>

const char *obligation_count_text(ObligationCount count) {
    return arena_format("%d proved, %d open", count.proved, count.open);
}

static void add_facts(LineList *lines, const Section *section, FactLineList facts, const char *indent) {
    EACH(fact, facts) {
        const char *text = arena_format("%s%s", indent, fact_line_text(fact));
        PUSH(*lines, ((Line){.text = text, section, .is_fact_or_loop = true, .old_line = fact->line}));
    }
}

static void add_body(LineList *lines, const Section *section) {
    if (*section->shape || !section->is_observed)
        PUSH(*lines, ((Line){.text = arena_format("  shape %s", section->shape), section}));
    const char *variables = "  variables";
    EACH(variable, section->variables)
        variables = arena_format("%s %s:%s", variables, variable->name, variable->type);
    if (section->variables.count > 0)
        PUSH(*lines, ((Line){.text = variables, section}));
    const char *calls = "  calls";
    EACH(callee, section->callees)
        calls = arena_format("%s %s", calls, *callee);
    if (section->callees.count > 0)
        PUSH(*lines, ((Line){.text = calls, section}));
    add_facts(lines, section, section->facts, "  ");
    EACH(loop, section->loops) {
        const char *text =
            arena_format("  loop %s depth %d tests %s", loop->shape, loop->depth, LOOP_TESTS_NAMES[loop->tests]);
        PUSH(*lines, ((Line){.text = text, section, .is_fact_or_loop = true, .old_line = loop->line}));
        add_facts(lines, section, loop->facts, "    ");
    }
}

LineList baseline_lines(SectionList sections) {
    LineList lines = {0};
    int version = FACTS_VERSION;
    EACH(section, sections)
        version = section->is_observed ? FACTS_VERSION_WITH_OBSERVED : version;
    PUSH(lines, ((Line){.text = arena_format("holdfast-facts %d", version)}));
    const char *file = "";
    EACH(section, sections) {
        if (strcmp(file, section->file) != 0)
            PUSH(lines, ((Line){.text = arena_format("file %s", section->file), .has_gap_above = true}));
        file = section->file;
        const char *heading = arena_format("%s %s", section->is_observed ? "observed" : "function", section->symbol);
        PUSH(lines, ((Line){.text = heading, section, .has_gap_above = true}));
        if (*section->variant)
            PUSH(lines, ((Line){.text = arena_format("  variant %s", section->variant), section}));
        EACH(output, section->outputs)
            PUSH(lines, ((Line){.text = arena_format("  output %s", *output), section}));
        add_body(&lines, section);
    }
    return lines;
}

const char *lines_text(LineList lines) {
    size_t size = 1;
    EACH(line, lines)
        size += strlen(line->text) + strlen("\n\n");
    char *text = NEW(char, size);
    char *end = text;
    EACH(line, lines) {
        end = stpcpy(end, line->has_gap_above ? "\n" : "");
        end = stpcpy(end, line->text);
        end = stpcpy(end, "\n");
    }
    return text;
}

const char *section_text(const Section *section) {
    LineList lines = {0};
    add_body(&lines, section);
    return lines_text(lines);
}

const char *baseline_text(SectionList sections) {
    UNSHARE(sections);
    sections_sort(sections);
    return lines_text(baseline_lines(sections));
}
