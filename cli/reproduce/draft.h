/* What the writers of C and Java share. All text is in the current arena. */
#ifndef HOLDFAST_CLI_REPRODUCE_DRAFT_H
#define HOLDFAST_CLI_REPRODUCE_DRAFT_H

#include "cli/reproduce/reproduce.h"

#include <stdint.h>

/* A file that begins so may be replaced. */
#define DRAFT_MARK "/* Written by holdfast --reproduce, which replaces this file as long as this line stays."

typedef struct {
    Reproducers *reproducers;
    json_object *function, *obligation, *test_case;
    json_object *change;     /* or NULL; one that fails no obligation stands for that too */
    const char *name, *path; /* the first without a suffix */
    const char *unit;        /* the source file of the last call */
    TextList lines;          /* of the code */
    TextList names;          /* of its variables, and others that they must not hide */
    TextList unset;          /* inputs of the run that the program does not supply */
    const char *outcome;     /* how it fails */
    const char *command;
    const char *obstacle; /* the first reason why it cannot be written, or NULL */
} Draft;

/* draft.c */
void lines_add(TextList *lines, const char *format, ...) __attribute__((format(printf, 2, 3)));
void lines_add_all(TextList *lines, TextList more);
bool texts_have(TextList texts, const char *text);
const char *texts_joined(TextList texts, const char *separator);
void draft_give_up(Draft *draft, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* With an underscore for each run of other characters. */
const char *identifier_from(const char *text);
/* The text itself, for use as code. The draft is given up unless it is a name, with dots if `is_dotted`. */
const char *draft_symbol(Draft *draft, const char *text, bool is_dotted);
const char *draft_new_variable(Draft *draft, const char *wish);
/* Adds the statements to `lines`, with a loop for those that are alike. The count stands between the two parts of its
 * head. */
void lines_add_repeats(TextList *lines, TextList statements, const char *indent, const char *loop_start,
                       const char *loop_end);
json_object *draft_part(const Draft *draft, const char *list, int index);
int64_t number_in(json_object *holder, const char *name);
/* Whether a later call is handed the result of this one. */
bool draft_uses_result(const Draft *draft, int call);

/* heading.c. Users' text as part of a comment, and as one word of a command in a comment. */
const char *comment_text(const char *text);
const char *shell_word(Draft *draft, const char *word);
/* The whole file. */
const char *draft_text(const Draft *draft);

/* c_driver.c */
void c_driver_write(Draft *draft);

/* c_values.c */
typedef struct {
    Draft *draft;
    const char **objects;              /* an expression for each */
    TextList declarations, statements; /* outside and inside main */
    TextList wrapped;                  /* the symbols that have a stand-in */
    bool needs_block, needs_cells, needs_stream, needs_callback;
} Driver;

void c_make_objects(Driver *driver);
const char *c_type(json_object *value);
const char *c_value(Driver *driver, json_object *value);
/* The statement that stores a cell under a pointer. */
const char *c_store(Driver *driver, const char *pointer, json_object *cell);

/* c_expectation.c: makes the last of the calls a test of what the old version did. */
void c_expect(Driver *driver, TextList *calls);

/* c_stand_ins.c: for the functions outside the project on whose results the failure rests. */
TextList c_stand_ins(Driver *driver);

/* c_parameters.c: for each parameter in the function's source, a zero of its type. Empty when they are not found. */
TextList c_zeros_for_parameters(json_object *call);

/* c_command.c */
#define PROJECTS_MAIN "main_of_project"
/* The unit that defines the symbol, or NULL. */
json_object *unit_exporting(const Draft *draft, const char *symbol);
const char *c_command(Draft *draft, TextList wrapped);

/* java_test.c */
void java_test_write(Draft *draft);

/* java_values.c */
typedef struct {
    Draft *draft;
    const char **objects; /* an expression for each that has been made */
    int64_t *lengths;     /* of those that were passed with one; otherwise negative */
    TextList statements;
    bool needs_instance, needs_invoke, needs_construct, needs_field;
} JavaTest;

/* The parts of "int,Map<A,B>" up to the bracket that closes them. */
TextList java_split_types(const char *list);
const char *java_erasure(const char *type);
/* From a binary name, such as `a.B$C`. */
const char *java_class(Draft *draft, const char *binary_name);
/* An expression of the type, after any statements that it needs. */
const char *java_value(JavaTest *test, json_object *value, const char *type);
void java_set_statics(JavaTest *test);
/* The number in an object's cell of that path. Each cell and reply that the test supplies is marked `given`. */
int64_t java_field(json_object *object, const char *path, int64_t fallback);
/* Negative for a cell that is no element. */
int64_t java_index(json_object *cell);

/* java_expectation.c: the same for the last of the statements. */
void java_expect(JavaTest *test);

/* java_literal.c: a String with the object's letters and hash code. */
const char *java_literal(Draft *draft, json_object *object, int length);

/* java_command.c */
const char *java_command(Draft *draft, const char *test_class);

#endif
