/* The facts file, in memory. docs/baseline.md gives its form. */
#ifndef HOLDFAST_ENGINE_BASELINE_FILE_FACTS_H
#define HOLDFAST_ENGINE_BASELINE_FILE_FACTS_H

#include "common/ir.h"

/* A file has the later version only if it has observed facts, so that an older Holdfast can read all others. */
enum { FACTS_VERSION = 1, FACTS_VERSION_WITH_OBSERVED = 2 };

typedef enum {
    FACT_INVARIANT,
    FACT_STEP,
    FACT_CONTINUE,
    FACT_EXIT,
    FACT_TRANSITION,
    FACT_INDEX,
    FACT_STORE,
    FACT_CALL,
    FACT_RETURN,
    FACT_OBLIGATION,
    FACT_REQUIRES, /* only ever observed */
} FactKind;

extern const char *const FACT_KIND_NAMES[];

/* A fact as the file has it. */
typedef struct {
    FactKind kind;
    const char *topic; /* the array, the callee, the other loop or the kind of obligation; otherwise empty */
    const char *text;
    int line; /* in the facts file */
} FactLine;

typedef LIST(FactLine) FactLineList;

/* Whether a loop can be left before an iteration has done anything, or after it has done everything. */
typedef enum { TESTS_WITHIN, TESTS_FIRST, TESTS_LAST, TESTS_BOTH } LoopTests;

extern const char *const LOOP_TESTS_NAMES[];

typedef struct {
    const char *shape;
    int depth;
    LoopTests tests;
    FactLineList facts;
    int line;
} LoopSection;

typedef struct {
    const char *name, *type;
    int variable; /* its number, when it comes from a function and not from a file */
} Declaration;

typedef LIST(Declaration) DeclarationList;

bool declarations_include(DeclarationList declarations, const char *name);

typedef LIST(const char *) NameList;

bool names_include(NameList names, const char *name);

/* One function's facts. */
typedef struct {
    const char *file, *symbol, *shape;
    const char *variant; /* the output that it was compiled for, when its file's compilations differ; otherwise empty */
    NameList outputs;    /* those that it stands for, when there are several and they do not differ */
    DeclarationList variables;
    NameList callees;
    FactLineList facts;
    LIST(LoopSection) loops;
    int line;
    bool is_observed; /* its facts held in test runs, and were never proved */
} Section;

typedef LIST(Section) SectionList;

typedef struct {
    const char *path;
    SectionList sections; /* those that were accepted */
    SectionList observed; /* these follow them in memory */
    const char *text;
    bool has_header;
} Baseline;

static inline SectionList baseline_all_sections(const Baseline *baseline) {
    return (SectionList){baseline->sections.at, baseline->sections.count + baseline->observed.count, 0};
}

/* These return NULL, or an error that names the line. Expressions are parsed only by baseline_check_section. */
const char *baseline_read(const char *path, Baseline *baseline);
const char *baseline_parse(const char *path, const char *text, Baseline *baseline);
const char *baseline_check_section(const Baseline *baseline, const Section *section);
/* False unless the text is a facts file with exactly one function. */
bool section_parse(const char *text, Section *section);

/* How much of a line comes before its comment, and before the blanks in front of that. */
size_t content_length(const char *line);

/* A line that is about to be written. */
typedef struct {
    const char *text;
    const Section *section; /* that it is part of, or NULL */
    bool has_gap_above;
    bool is_fact_or_loop;
    int old_line; /* where that fact or loop stood in the file that was read; 0 for a new one */
} Line;

typedef LIST(Line) LineList;

/* The sections must be sorted. */
LineList baseline_lines(SectionList sections);
const char *lines_text(LineList lines);
/* Sorted, so that equal facts give equal text. */
const char *baseline_text(SectionList sections);
/* Without the file, the name, the variant and the outputs. */
const char *section_text(const Section *section);
/* By file, name and variant, and the accepted before the observed. */
int sections_compare(const Section *x, const Section *y);
void sections_sort(SectionList sections);
SectionList sections_joined(SectionList first, SectionList second);
/* Whether it belongs to the compilation of that file into that output. */
bool section_speaks_for(const Section *section, const char *file, const char *output);
/* Also removes repeats. */
void facts_sort(FactLineList *facts);
int facts_compare(const FactLine *x, const FactLine *y);
bool facts_are_equal(const FactLine *x, const FactLine *y);

/* The function's own facts, then those of each loop. */
FactLineList section_facts(const Section *section);
/* A copy in the current arena. */
Section section_copy(const Section *section);
/* Tells the user what has become of a part of the section. */
const char *section_notice(const Section *section, const char *event, const char *part);
/* The kind, the topic and the text, as one line. */
const char *fact_line_text(const FactLine *fact);

/* What an obligation's fact says, of those of one kind in one loop. */
typedef struct {
    int proved, open;
} ObligationCount;

bool obligation_count_parse(const char *text, ObligationCount *count);
const char *obligation_count_text(ObligationCount count);

#endif
