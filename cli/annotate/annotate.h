/* The parts of `holdfast annotate`: facts from the engine, their places in the text, and the test of a draft. */
#ifndef HOLDFAST_CLI_ANNOTATE_ANNOTATE_H
#define HOLDFAST_CLI_ANNOTATE_ANNOTATE_H

#include "cli/annotate/syntax.h"
#include "cli/command.h"
#include "cli/lower/c.h"
#include "common/arena.h"
#include "common/json_fields.h"

typedef enum {
    AT_ENTRY, /* Without it, the function is certain to fail. */
    FROM_CALLERS,
    BEFORE_LOOP,
    IN_LOOP,
    AT_RETURN,
    IN_CHECKER,    /* One of a type's invariants, in the function that checks them all. */
    CALLS_CHECKER, /* Its text is the call. */
    ATTRIBUTE,     /* Its text is what it says of a null pointer, or empty. */
    SUGGESTED
} Role;

/* What an assert is good for, from least to most. */
typedef enum { USE_NONE, USE_CONTRACT, USE_SAFETY } Use;

/* Where asserts go in a text. */
typedef struct {
    size_t offset;
    char *indent;       /* NULL when they go inside a line. */
    size_t open_offset; /* A body without braces gets them at these two offsets; 0 when it needs none. */
    size_t close_offset;
    char *close_indent; /* NULL when the closing brace goes inside a line. */
    bool is_paragraph;  /* An empty line stands before them, so one follows them too. */
} Site;

typedef enum { ASSERT_H, STDDEF_H, HEADER_COUNT } Header;
extern const char *const header_names[HEADER_COUNT];

/* Where a header goes for an assert's sake. */
typedef struct {
    bool is_needed;
    size_t offset;
    size_t branch_end; /* Up to here, whatever is compiled is compiled with it. */
} Inclusion;

/* The function that checks a type's invariants. Its texts have lines that end in LF, and are in the current arena. */
typedef struct {
    const char *head, *tail;
} Checker;

/* Lines that go in once, however many facts need them. They end in LF, and are in the current arena. */
typedef struct {
    const char *lines;
    size_t offset;
} Definition;

/* How a project writes its checks. The texts are in the current arena. */
typedef struct {
    const char *macro;          /* C: its own in place of `assert`, or NULL. */
    bool takes_message;         /* That macro does. */
    bool has_bare_pointers;     /* C: `assert(p)`, and not `assert(p != NULL)`. */
    const char *null_check;     /* Java: a method that throws NullPointerException, as the file names it; or NULL. */
    size_t import_offset;       /* Java: where `java.util.Objects` has to be imported for that; else 0. */
    const char *argument_check; /* Java: Guava's, in the same way. */
} Style;

typedef struct {
    Role role;
    char *text;
    char *function; /* The name of the one that it is in. */
    Range body;     /* That function's, among the document's expressions. */
    size_t loop;    /* The offset of an invariant's loop. */
    Use use;
    const char *non_null;   /* The parameter of which it says only that, or NULL. */
    json_object *contract;  /* The engine's entry for the function, if the fact comes from there. */
    bool may_always_run;    /* It is proved with nothing trusted, so a check that is never turned off may say it. */
    const Checker *checker; /* That it is in, or calls. */
    const char *attribute;  /* What is written in place of an assert. */
    Definition definition;  /* Of a macro, or an import. */
    const char *comment;    /* What follows the assert, or NULL. */
    Site site;
    Site after_declarations; /* Where else it could go, for C89. Its offset is 0 when there is no such place. */
    Inclusion inclusions[HEADER_COUNT];
    bool is_dropped;
    bool contradicts_test;
    bool is_guarded; /* Its text has been given tests for null. */
    int draft_line;
} Fact;

typedef struct {
    char *bytes;
    size_t size;
} Text;

typedef struct {
    const char *path;
    const char *resolved, *resolved_copy;
    const char *copy; /* A scratch file of the same name, which holds the latest draft. */
    bool is_java;
    Text original;
    Text accepted;      /* The original with the asserts that have passed their test. */
    Tokens tokens;      /* Of the accepted text. */
    Tokens expressions; /* The same, with whole operators. */
    Fact *facts;
    size_t fact_count;
    int *added_lines; /* Those of the latest draft that the accepted text lacks. */
    size_t added_count;
    json_object *notes; /* For each reason to leave asserts out, the names of the functions. */

    json_object *constants; /* For each name that has been looked at, whether it is one. */
    json_object *functions_with_constants;
    json_object *values; /* Of the constants, and the lengths of the arrays, for which they are known. */

    json_object *contracts; /* By "LINE NAME", until the text has changed. */
    json_object *changed;   /* Under --since, the keys of the functions that may get asserts; else NULL. */
    bool wants_all;         /* Every fact that is safe to write, whatever it is worth. */
    bool wants_attributes;  /* In place of asserts. */
    bool is_of_project;     /* All the files of its project are in sight. */
    bool is_finished;       /* The last round added nothing to it. */
    Style style;

    /* For C alone. */
    Recipe recipe;
    Words own_compiler;       /* The project's, with its warnings. */
    json_object *macros;      /* The definitions of each name. */
    json_object *array_sizes; /* Of the arrays that are declared outside functions. */
    bool has_own_assert;      /* A macro of that name, which is not the C library's. */
    bool defines_ndebug;      /* In the file or one of its headers, where no flag can undo it. */
} Document;

/* How often a project's C files use each macro for an assertion, and each way to say that a pointer is not null; and
 * how many of its Java files call Objects.requireNonNull. */
typedef struct {
    json_object *macros, *with_message;
    int bare_pointers, compared_pointers, null_checks;
} Habits;

/* Files that are compiled together. */
typedef struct {
    Document *documents;
    size_t count;
    const Arguments *arguments;
    const Habits *habits;
} Batch;

/* contracts.c. The engine's assertions for all the files, with the `units` that it saw, the project's `root`, and
 * whether it `lacks_files` of the project. NULL after a complaint. */
json_object *contracts_find(const Arguments *arguments);
void contracts_give(Document *document, json_object *answer);
/* The engine's entry for one of a unit's functions; NULL when that is to get no assert. */
json_object *contracts_of(const Document *document, json_object *function);
Use contracts_use(json_object *assertion);
/* In the current arena. A field loses its `this.` unless one of the parameters has its name. */
const char *contracts_text(const Document *document, json_object *assertion, Range parameters);
void contracts_add_facts(Document *document, json_object *function);

/* attributes.c. */
void attributes_add(Document *document, json_object *functions);

/* checkers.c. Adds the functions that check the invariants of types, and their calls. */
void checkers_add(Document *document, json_object *functions);
/* Whether the file shows a sign of threads. A fact about fields is true only between changes, and another thread's
 * change is over only once the lock is held. */
bool checkers_fear_threads(const Document *document);
/* Drops calls of a checker that has no assert left, and the other way round. */
void checkers_prune(Document *document);

/* style.c. The habits of all the files stand in where a file has none of its own. */
void habits_add(Habits *habits, const Document *document);
void style_choose(Document *document, const Habits *habits);
/* A project's own macro may be turned off, and the engine does not know Guava. So a proof gets the plain form. */
typedef enum { AS_WRITTEN, FOR_PROOF } Form;
char *style_statement(const Document *document, const Fact *fact, Form form);

/* worth.c. Sets the use of a loop's invariant or of a fact at a return. */
void worth_weigh(const Document *document, Fact *fact);
/* Drops what another assert says, and all but the best few of each function. */
void worth_choose(Document *document);

/* numbers.c. How the source says a number in a fact. */
typedef struct {
    const char *text;     /* The fact in those words; NULL when the source has none, or several. */
    const char *constant; /* The name of the constant or the array that it now follows, or NULL. */
} Respelling;

Respelling numbers_respell(const Document *document, json_object *function, const Fact *fact);
/* False unless the tokens are a constant expression of known value. */
bool numbers_evaluate(const Document *document, const Tokens *tokens, Range range, long long *value);

/* Each is false when that place cannot take an assert, or already has one. Positions are those of tokens. */
bool site_in_loop(const Tokens *tokens, size_t keyword, Site *site);
bool site_before(const Tokens *tokens, size_t statement, Site *site);
bool site_at_entry(const Tokens *tokens, size_t brace, Site *site);
bool site_at_slot(const Tokens *tokens, size_t next, Site *site); /* Before a statement or a closing brace. */

/* The blanks that start the token's line; malloc'd. */
char *site_indent_of(const Tokens *tokens, size_t position);
/* The start of the next line when only comments follow the token on its own, else 0. */
size_t site_line_after(const Tokens *tokens, size_t position);

/* The place after the C declarations that follow a site, and their tokens. False when there are none. */
bool site_after_declarations(const Tokens *tokens, const Site *site, Site *later, Range *declarations);

/* Whether a C file may be meant for C89, since no `for` in it declares its counter. */
bool site_prefers_declarations_first(const Tokens *tokens);
/* Whether some block has a declaration after a statement. */
bool site_has_late_declaration(const Tokens *tokens);

/* Whether an assert at the start of the loop's body would only say what the loop's test has just said. */
bool repeats_loop_test(const Tokens *tokens, size_t keyword, const char *text);

/* Whether it is such as `n >= n`, which `\result >= n` becomes at `return n`. */
bool repeats_itself(const char *text);

/* Whether the fact settles a test that the code makes between it and the end of its block; or one in a condition. */
bool contradicts_test_below(const Document *document, const Fact *fact);
bool contradicts_test_in(const Document *document, const Fact *fact, Range range);
bool contradicts_condition(const Document *document, const char *fact, const char *condition);

void constants_read_c(Document *document, const char *preprocessed);
void constants_read_java(Document *document);
bool constants_has(const Document *document, const Tokens *tokens, size_t position);

enum { SIZE_MAY_CHANGE = -1, NO_ARRAY = -2 };
long long constants_array_size(const Document *document, const Tokens *tokens, size_t position);

/* Whether a fact of one of a unit's functions may hold only for the present value of a constant. The first must have
 * seen those functions. */
void frozen_note_functions(Document *document, json_object *functions);
/* Whether it names one itself, other than the size of a type. */
bool frozen_has_constants(const Document *document, Range body);
/* The fact's numbers count as the function's own if `respelling` has words for them. */
bool frozen_is(const Document *document, json_object *functions, const Fact *fact, Respelling respelling);

/* Takes the macros from the preprocessor's output, which has each #define. */
void macros_read(Document *document, const char *preprocessed);
bool macros_include(const Document *document, size_t position);

typedef enum { ANYWHERE, OUTSIDE_BRACKETS } Depth;

/* Whether a macro among the tokens from `first` to `last` can expand to one of `spellings`, which ends with NULL. */
bool macros_hide(const Document *document, size_t first, size_t last, const char *const *spellings, Depth depth);
bool macros_expand_to(const Document *document, const Tokens *tokens, size_t position, const char *const *spellings);

/* Whether those tokens have the name: as it is, through a macro, or in a #define. */
bool macros_may_name(const Document *document, const Tokens *tokens, size_t first, size_t last, const char *name);

/* Whether the token is a directive whose name starts so. */
bool directive_is(const Tokens *tokens, size_t position, const char *name);
Tokens directive_words(const Tokens *tokens, size_t position); /* What follows its #. */

/* The directives that open and end the innermost branch of an #if around a token; not found when there is none. */
size_t directive_around(const Tokens *tokens, size_t position);
size_t directive_after_branch(const Tokens *tokens, size_t position);

/* A proof covers one configuration. These say whether #if, #include or -fopenmp can change a C function: the one that
 * starts on that line, or whatever mentions the name, whose definition is at that position. */
bool variants_in_function(const Document *document, int line);
bool variants_among_callers(const Document *document, const char *name, size_t definition);

/* The tokens of one function's body, from its opening brace to its closing one. */
typedef struct {
    size_t open;
    size_t close;
    size_t name;
} Body;

/* All are "not found" unless the function's line has exactly one definition of its name. */
Body body_of(const Tokens *tokens, json_object *function);
/* Among the document's expressions, and with its parameters, whose types may have sizes. */
Range body_with_head(const Document *document, json_object *function);
/* The IR's entry for the function's variable of this name, or NULL. It has none for what is volatile. */
json_object *body_variable(json_object *function, const char *name);

/* Adds the facts of the engine's reply for a unit of the document. */
void facts_add(Document *document, json_object *unit, json_object *reply);
Fact *facts_add_one(Document *document, Role role, const char *text, Site site);
/* At each `return` that the text can stand before; in Java, only at those that end one of `blocks`, unless that is
 * NULL. */
void facts_add_at_returns(Document *document, json_object *function, const char *text, json_object *blocks);
void facts_move_after_declarations(Fact *fact);
void facts_drop(Document *document, Fact *fact, const char *reason);
void facts_clear(Document *document);

/* Names the function in the facts from `first` on, and drops those that its maintainer would not want. */
void screen_facts(Document *document, json_object *functions, json_object *function, size_t first);

void notes_add(Document *document, const char *function, const char *reason);
void notes_print(const Document *document);

/* Takes from a unit the text of the functions that a model has already seen. False when there is none. */
bool suggested_hide_done(json_object *unit);

/* Adds the facts of those checks that have a slot. */
void suggested_add(Document *document, json_object *unit, json_object *reply);

/* The accepted text with an assert for each fact that is not dropped. Sets their draft lines. */
Text draft_of(Document *document, Form form);

/* The line of the accepted text that a line of the latest draft has, or follows. */
int draft_origin(const Document *document, int line);

void text_append(Text *text, const char *bytes, size_t size);
bool text_write_copy(const Document *document, Text text); /* False after a complaint. */

/* Gives each C fact the headers that it needs, or drops it. Overwrites the copy. False after a complaint. */
bool headers_provide(Document *document);

/* What the project's own compiler says against the copy of a C file: a list of objects with a `text` and a `line`. */
void objections_choose_compiler(Document *document);
json_object *objections_to_copy(const Document *document);
bool objections_include(json_object *objections, const char *text, int line);
int objections_count(const Document *document); /* Quicker, since it generates no code. */

/* Notes for each line and kind of obligation whether all of them are proved. */
void judge_note_verdicts(json_object *verdicts, const Document *document, json_object *results);

/* Each drops or mends the facts that failed in the last draft, and returns how many. */
size_t judge_by_diagnostics(Document *document, const char *said);
size_t judge_by_verdicts(Document *document, json_object *verdicts);
size_t judge_by_objections(Document *document, json_object *to_accepted, json_object *to_draft);

/* deliver.c. Each returns false after a complaint. */
bool deliver_as_diff(const Document *document);
bool deliver_in_place(const Document *document);

/* Each returns false after a complaint. The first lowers the files themselves, or else their copies. */
bool batch_find_facts(const Batch *batch, bool in_copies);

/* Drops facts until every draft compiles and its asserts are proved. The copies then hold those drafts. */
bool batch_test_facts(const Batch *batch);

#endif
