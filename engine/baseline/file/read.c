/* Reads a facts file as people save it: with a byte order mark, CRLF, other indentation or comments. */
#include "common/text.h"
#include "common/text_file.h"
#include "engine/baseline/file/facts.h"
#include "engine/syntax/syntax.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_MEGABYTES = 256, MOST_DEPTH = 1000 };

typedef struct {
    Baseline *baseline;
    const char *file;
    Section *section;
    int line;
} Reader;

/* Cuts the first word off `*rest`. */
static char *take_word(char **rest) {
    char *word = *rest;
    char *end = word + strcspn(word, TEXT_BLANKS);
    *rest = end + strspn(end, TEXT_BLANKS);
    *end = '\0';
    return word;
}

static bool read_count(const char *text, long most, int *count) {
    char *end;
    long value = strtol(text, &end, 10);
    *count = (int)value;
    return end != text && *end == '\0' && value >= 0 && value <= most;
}

bool obligation_count_parse(const char *text, ObligationCount *count) {
    char *rest = arena_format("%s", text);
    return read_count(take_word(&rest), INT32_MAX, &count->proved) && strcasecmp(take_word(&rest), "proved,") == 0 &&
           read_count(take_word(&rest), INT32_MAX, &count->open) && strcasecmp(rest, "open") == 0;
}

static int kind_starting(const char *line) {
    size_t length = strcspn(line, " \t:");
    for (int kind = 0; FACT_KIND_NAMES[kind]; kind++) {
        if (strlen(FACT_KIND_NAMES[kind]) == length && strncasecmp(FACT_KIND_NAMES[kind], line, length) == 0)
            return kind;
    }
    return NONE;
}

static const char *read_fact(Reader *reader, FactKind kind, char *rest) {
    char *colon = strchr(rest, ':');
    if (!colon)
        return "a fact needs a colon before its expression";
    *colon = '\0';
    FactLine fact = {kind, text_trim(rest), text_trim(colon + 1), reader->line};
    bool needs_topic = (kind >= FACT_TRANSITION && kind <= FACT_CALL) || kind == FACT_OBLIGATION;
    if (needs_topic != (*fact.topic != '\0'))
        return arena_format("'%s' takes %s before its colon", FACT_KIND_NAMES[kind],
                            needs_topic ? "a name" : "nothing");
    Section *section = reader->section;
    bool is_of_a_call = kind == FACT_REQUIRES || kind == FACT_RETURN;
    if (section->is_observed ? !is_of_a_call && kind != FACT_INVARIANT : kind == FACT_REQUIRES)
        return arena_format("'%s' cannot stand under '%s'", FACT_KIND_NAMES[kind],
                            section->is_observed ? "observed" : "function");
    if (section->loops.count > 0 && !(section->is_observed && is_of_a_call))
        PUSH(section->loops.at[section->loops.count - 1].facts, fact);
    else if (is_of_a_call || kind == FACT_OBLIGATION)
        PUSH(section->facts, fact);
    else
        return arena_format("'%s' must stand under a loop", FACT_KIND_NAMES[kind]);
    return NULL;
}

static const char *read_loop(Section *section, char *rest, int line) {
    LoopSection loop = {.shape = take_word(&rest), .line = line};
    bool has_depth =
        strcasecmp(take_word(&rest), "depth") == 0 && read_count(take_word(&rest), MOST_DEPTH, &loop.depth);
    bool has_tests = strcasecmp(take_word(&rest), "tests") == 0;
    for (loop.tests = TESTS_WITHIN; has_depth && has_tests && loop.tests <= TESTS_BOTH; loop.tests++) {
        if (strcasecmp(rest, LOOP_TESTS_NAMES[loop.tests]) == 0) {
            PUSH(section->loops, loop);
            return NULL;
        }
    }
    return "expected 'loop SHAPE depth NUMBER tests first|last|both|within'";
}

static const char *read_variables(Section *section, char *rest) {
    while (*rest) {
        char *name = take_word(&rest);
        char *colon = strchr(name, ':');
        if (!colon)
            return arena_format("expected NAME:TYPE, not '%s'", name);
        *colon = '\0';
        PUSH(section->variables, ((Declaration){name, colon + 1, NONE}));
    }
    return NULL;
}

static const char *read_in_function(Reader *reader, const char *word, char *rest) {
    if (strcasecmp(word, "loop") == 0)
        return read_loop(reader->section, rest, reader->line);
    if (reader->section->is_observed && strcasecmp(word, "shape") != 0)
        return arena_format("'%.40s' cannot stand under 'observed'", word);
    if (strcasecmp(word, "variables") == 0)
        return read_variables(reader->section, rest);
    if (strcasecmp(word, "calls") == 0) {
        while (*rest)
            PUSH(reader->section->callees, take_word(&rest));
        return NULL;
    }
    if (strcasecmp(word, "output") == 0 && *rest)
        PUSH(reader->section->outputs, rest);
    else if (strcasecmp(word, "shape") == 0)
        reader->section->shape = rest;
    else if (strcasecmp(word, "variant") == 0)
        reader->section->variant = rest;
    else
        return arena_format("unknown word '%.40s'", word);
    return NULL;
}

static const char *read_header(Reader *reader, const char *word, const char *rest) {
    int version;
    reader->baseline->has_header = true;
    if (strcasecmp(word, "holdfast-facts") != 0 || !read_count(rest, INT32_MAX, &version))
        return "this is not a facts file: it should begin with 'holdfast-facts 1'";
    bool is_known = version == FACTS_VERSION || version == FACTS_VERSION_WITH_OBSERVED;
    return is_known ? NULL : arena_format("version %d needs a newer Holdfast", version);
}

static bool is_conflict_marker(const char *line) {
    return *line && strchr("<=>|", *line) && strspn(line, (char[]){*line, '\0'}) >= strlen("<<<<<<<");
}

/* A path may hold any character, so a line that names one cannot end in a comment. */
static bool names_path(const char *line) {
    char *rest = text_trim(arena_format("%s", line));
    const char *word = take_word(&rest);
    return strcasecmp(word, "file") == 0 || strcasecmp(word, "variant") == 0 || strcasecmp(word, "output") == 0;
}

size_t content_length(const char *line) {
    const char *mark = strchr(line, '#');
    while (mark && mark > line && !strchr(TEXT_BLANKS, mark[-1]))
        mark = strchr(mark + 1, '#');
    if (!mark || names_path(line))
        return strlen(line);
    while (mark > line && strchr(TEXT_BLANKS, mark[-1]))
        mark--;
    return (size_t)(mark - line);
}

static const char *read_line(Reader *reader, char *line) {
    line[content_length(line)] = '\0';
    if (*line == '\0')
        return NULL;
    if (is_conflict_marker(line))
        return "an unresolved merge conflict; keep either side, then run holdfast accept";
    int kind = kind_starting(line);
    if (kind != NONE && reader->section)
        return read_fact(reader, (FactKind)kind, line + strlen(FACT_KIND_NAMES[kind]));
    const char *word = take_word(&line);
    if (!reader->baseline->has_header)
        return read_header(reader, word, line);
    if (strcasecmp(word, "file") == 0 && *line) {
        reader->file = line;
        reader->section = NULL;
        return NULL;
    }
    bool is_observed = strcasecmp(word, "observed") == 0;
    if ((is_observed || strcasecmp(word, "function") == 0) && *line && reader->file) {
        SectionList *sections = &reader->baseline->sections;
        PUSH(*sections, ((Section){reader->file, line, .shape = "", .variant = "", .line = reader->line,
                                   .is_observed = is_observed}));
        reader->section = &sections->at[sections->count - 1];
        return NULL;
    }
    if (!reader->section)
        return reader->file ? "expected 'function NAME'" : "expected 'file PATH'";
    return read_in_function(reader, word, line);
}

/* A merge that keeps both sides leaves a function twice. */
static const char *find_repeat(Baseline *baseline) {
    SectionList sections = baseline->sections;
    sections_sort(sections);
    for (int i = 1; i < sections.count; i++) {
        const Section *first = &sections.at[i - 1];
        if (sections_compare(first, &sections.at[i]) == 0)
            return arena_format("%s:%d: %s is already at line %d; keep one of the two", baseline->path,
                                sections.at[i].line, first->symbol, first->line);
    }
    return NULL;
}

static void set_observed_apart(Baseline *baseline) {
    SectionList accepted = {0};
    SectionList observed = {0};
    EACH(section, baseline->sections) {
        SectionList *list = section->is_observed ? &observed : &accepted;
        PUSH(*list, *section);
    }
    Section *all = sections_joined(accepted, observed).at;
    baseline->sections = (SectionList){all, accepted.count, accepted.count};
    baseline->observed = (SectionList){all + accepted.count, observed.count, observed.count};
}

const char *baseline_parse(const char *path, const char *whole, Baseline *baseline) {
    *baseline = (Baseline){.path = path, .text = arena_format("%s", whole)};
    char *text = arena_format("%s", whole);
    Reader reader = {.baseline = baseline};
    while (text) {
        reader.line++;
        const char *error = read_line(&reader, text_trim(strsep(&text, "\n")));
        if (error)
            return arena_format("%s:%d: %s", path, reader.line, error);
    }
    const char *repeat = find_repeat(baseline);
    set_observed_apart(baseline);
    return repeat;
}

bool section_parse(const char *text, Section *section) {
    Baseline parsed;
    if (baseline_parse("", text, &parsed) || parsed.sections.count != 1)
        return false;
    *section = parsed.sections.at[0];
    return true;
}

const char *baseline_read(const char *path, Baseline *baseline) {
    char *defect = NULL;
    char *text = text_file_read(path, MOST_MEGABYTES, &defect);
    const char *error = text ? baseline_parse(path, text, baseline) : arena_format("the baseline %s: %s", path, defect);
    free(text);
    free(defect);
    return error;
}

const char *baseline_check_section(const Baseline *baseline, const Section *section) {
    FactLineList facts = section_facts(section);
    EACH(fact, facts) {
        const char *error = NULL;
        ObligationCount count;
        if (fact->kind != FACT_OBLIGATION)
            syntax_parse(fact->text, &error);
        else if (!obligation_count_parse(fact->text, &count))
            error = "expected 'NUMBER proved, NUMBER open'";
        if (error)
            return arena_format("%s:%d: cannot read this fact: %s", baseline->path, fact->line, error);
    }
    return NULL;
}
