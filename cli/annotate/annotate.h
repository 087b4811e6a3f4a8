/* The parts of `holdfast annotate`: facts from the engine, their places in the text, and the test of a draft. */
#ifndef HOLDFAST_CLI_ANNOTATE_ANNOTATE_H
#define HOLDFAST_CLI_ANNOTATE_ANNOTATE_H

#include "cli/command.h"
#include "common/tokens.h"

#include <json-c/json.h>

typedef enum { AT_ENTRY, BEFORE_LOOP, IN_LOOP, AT_RETURN, SUGGESTED } Role;

/* Where asserts go in a text. */
typedef struct {
    size_t offset;
    char *indent;       /* NULL when they go inside a line. */
    size_t open_offset; /* A body without braces gets them at these two offsets; 0 when it needs none. */
    size_t close_offset;
    char *close_indent; /* NULL when the closing brace goes inside a line. */
} Site;

typedef struct {
    Role role;
    char *text;
    const char *comment; /* What follows the assert, or NULL. */
    Site site;
    bool is_dropped;
    bool is_guarded; /* Its text has been given tests for null. */
    int draft_line;
} Fact;

typedef struct {
    char *bytes;
    size_t size;
} Text;

typedef struct {
    const char *path;
    const char *copy; /* A scratch file of the same name, which holds the latest draft. */
    bool is_java;
    Text original;
    Text accepted;       /* The original with the asserts that have passed their test. */
    Tokens tokens;       /* Of the accepted text. */
    json_object *macros; /* In C, the definitions of each name. */
    bool has_own_assert; /* A macro of that name, which is not the C library's. */
    Fact *facts;
    size_t fact_count;
} Document;

/* Files that are compiled together. */
typedef struct {
    Document *documents;
    size_t count;
    const Arguments *arguments;
} Batch;

/* Each is false when that place cannot take an assert, or already has one. Positions are those of tokens. */
bool site_in_loop(const Tokens *tokens, size_t keyword, Site *site);
bool site_before(const Tokens *tokens, size_t statement, Site *site);
bool site_at_entry(const Tokens *tokens, size_t brace, Site *site);
bool site_at_slot(const Tokens *tokens, size_t next, Site *site); /* Before a statement or a closing brace. */

/* Whether an assert at the start of the loop's body would only say what the loop's test has just said. */
bool repeats_loop_test(const Tokens *tokens, size_t keyword, const char *text);

/* Takes the macros from what c_preprocess gave. */
void macros_read(Document *document, const char *preprocessed);
bool macros_include(const Document *document, size_t position);

typedef enum { ANYWHERE, OUTSIDE_BRACKETS } Depth;

/* Whether a macro among the tokens from `first` to `last` can expand to one of `spellings`, which ends with NULL. */
bool macros_hide(const Document *document, size_t first, size_t last, const char *const *spellings, Depth depth);

/* Whether those tokens have the name: as it is, through a macro, or in a #define. */
bool macros_may_name(const Document *document, const Tokens *tokens, size_t first, size_t last, const char *name);

/* Whether the token is a directive whose name starts so. */
bool directive_is(const Tokens *tokens, size_t position, const char *name);
Tokens directive_words(const Tokens *tokens, size_t position); /* What follows its #. */

/* A proof covers one configuration. These say whether #if, #include or -fopenmp can change a C function: the one that
 * starts on that line, or whatever mentions the name at that position. */
bool variants_in_function(const Document *document, int line);
bool variants_among_callers(const Document *document, size_t name);

/* Adds the facts of the engine's reply for a unit of the document. */
void facts_add(Document *document, json_object *unit, json_object *reply);
Fact *facts_add_one(Document *document, Role role, const char *text, Site site);
void facts_clear(Document *document);

/* Takes from a unit the text of the functions that a model has already seen. False when there is none. */
bool suggested_hide_done(json_object *unit);

/* Adds the facts of those checks that have a slot. */
void suggested_add(Document *document, json_object *unit, json_object *checks);

/* The accepted text with an assert for each fact that is not dropped. Sets their draft lines. */
Text draft_of(Document *document);

/* Notes for each line and kind of obligation whether all of them are proved. */
void judge_note_verdicts(json_object *verdicts, const Document *document, json_object *results);

/* Each drops or mends the facts that failed in the last draft, and returns how many. */
size_t judge_by_diagnostics(Document *document, const char *said);
size_t judge_by_verdicts(Document *document, json_object *verdicts);

/* Each returns false after a complaint. The first lowers the files themselves, or else their copies. */
bool batch_find_facts(const Batch *batch, bool in_copies);

/* Drops facts until every draft compiles and its asserts are proved. The copies then hold those drafts. */
bool batch_test_facts(const Batch *batch);

#endif
