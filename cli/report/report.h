/* The parts of `holdfast report`. Records are read into a Build; for SARIF and HTML, that and the changes against the
 * baseline become a Document, a list of facts by file and function. All but JSON lives in the current arena. */
#ifndef HOLDFAST_CLI_REPORT_REPORT_H
#define HOLDFAST_CLI_REPORT_REPORT_H

#include "cli/command.h"
#include "cli/results.h"
#include "common/arena.h"

typedef struct {
    json_object *results; /* as `report --format json` prints them */
    json_object *graphs;  /* by function_key, a list of its distinct ones; a loop's node has its `invariants` */
    json_object *digests; /* by file; "" when two records disagree */
} Build;

/* What a fact's label is: its status against the baseline or the old version, a check's grade, or an obligation's
 * verdict. */
typedef enum { FACET_CHANGE, FACET_GRADE, FACET_VERDICT, FACET_COUNT } Facet;

typedef struct {
    Facet facet;
    const char *label, *kind;
    int line;
    const char *expr, *values, *inputs, *note; /* each may be NULL */
    bool injected;
    int column;         /* in bytes, or 0 */
    json_object *trace; /* the calls that lead to a failure, or NULL */
    int loop;           /* its loop's place among several on one line, from 1; or 0 */
    json_object *json;  /* what it was made from */
} Fact;

typedef struct {
    const char *name;
    int line;
    json_object *json;   /* the function in the results; NULL when only a change names it */
    json_object *graphs; /* as in a Build */
    LIST(Fact) facts;    /* by line */
} Section;

typedef struct {
    const char *path;
    const char *caution;    /* a sentence on why its text is missing or doubtful, or NULL */
    TextList lines;         /* none when the text is not the one compiled */
    LIST(Section) sections; /* one for each function */
} SourceFile;

/* What SARIF lists. The page has everything, and this chooses the filters that it opens with. */
typedef enum { LISTS_FACTS, LISTS_CHANGES, LISTS_REFUTED, LISTS_UNPROVED } Listing;

typedef struct {
    const char *project;
    const char *root; /* the resolved folder in which the files' paths start */
    Listing listing;
    bool is_incomplete;   /* the command could not do its whole job */
    json_object *summary; /* NULL when there are only changes, and no results */
    json_object *changes; /* the output of `diff`; NULL without a baseline */
    LIST(const char *) notices;
    LIST(SourceFile) files;
} Document;

#define DEFAULT_RECORDS_HELP "Without RECORD_DIR, it reads what holdfast run recorded."

/* records.c: the folder in which the sources are looked for, or NULL after a complaint. The settings are loaded. */
const char *source_root(const Arguments *arguments);
/* The record folder among the operands, or NULL when they name none. */
const char *record_operand(const Arguments *arguments);
/* Reads the folder that the arguments name. Complains and returns false on a bad record; either way, call build_free.
 */
bool build_read(Build *build, const Arguments *arguments);
void build_free(Build *build);

/* summary.c: totals over functions, {"functions": {…}, "loops": {…}, "obligations": {…}}. */
json_object *summary_new(void);
void summary_add(json_object *summary, json_object *function);
void summary_print(json_object *summary);
void summary_print_skipped(json_object *summary);

/* document.c */
void document_fill(Document *document, const Build *build);

/* baseline.c: the JSON of `diff` for the record folder, or NULL after a complaint. The settings are loaded. */
json_object *baseline_changes(const Arguments *arguments);
/* Complains of each of an answer's `notices`. */
void print_notices(json_object *answer);

/* source_file.c. `digest` is NULL when the records give none. */
void source_file_read(SourceFile *file, const char *root, const char *digest);
/* The same for a file that is known to be as it was compiled. */
void source_file_read_current(SourceFile *file, const char *root);
/* Gives it the lines of a text, which has a zero after its `size` bytes. */
void source_file_split(SourceFile *file, const char *bytes, size_t size);
const char *source_file_line(const SourceFile *file, int line);

void print_sarif(const Document *document);
void print_html(const Document *document);

#endif
