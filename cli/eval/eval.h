/* The parts of `holdfast eval`. A trial is one file at one level. It gives a row for each method chosen in the file, a
 * JSON object that docs/models.md describes; the totals are computed from the rows alone. */
#ifndef HOLDFAST_CLI_EVAL_EVAL_H
#define HOLDFAST_CLI_EVAL_EVAL_H

#include "cli/command.h"
#include "common/json_fields.h"
#include "common/process.h"
#include "common/source_text.h"

#include <stdio.h>

#define NO_MODEL "none"

typedef struct {
    const char *name;
    int ordinal; /* among all the file's definitions of that name */
    int first_line, body_line, last_line;
    TextList originals;  /* the conditions of its own assertions */
    TextList statements; /* those assertions, each on one line; one that is a body lacks its semicolon */
    IntList offsets;     /* where they stood */
} Method;

/* A source file, and the methods chosen in it. */
typedef struct {
    const char *path;
    size_t number;      /* among the files */
    const char *folder; /* its own, in the workspace */
    const char *copy;
    bool is_java;
    const char *stripped; /* without comments and assertions; all else is where it was */
    size_t size;
    LIST(Method) methods;
    Words flags;
} Subject;

/* implied.c: a command of Holdfast on the chosen methods of the copy. `verb` is split at blanks. */
Words command_on_copy(const Subject *subject, const char *verb);

typedef struct {
    const Arguments *arguments;
    Words files;
    TextList levels;
    int limit, per_file, max_lines, jobs;
    double prompt_price, completion_price; /* of a million tokens */
    const char *workspace;
} Evaluation;

/* An assertion to put into a subject's stripped text. */
typedef struct {
    int method;
    size_t offset;
    const char *condition;
} Insertion;

typedef LIST(Insertion) InsertionList;

/* Each function below that can fail complains, and returns false or NULL. */

/* sources.c */
bool sources_find(const Arguments *arguments, Words *files);

/* corpus.c */
json_object *corpus_of_files(const Words *files, const Settings *settings);

/* options.c */
bool options_read(Evaluation *evaluation);

/* subject.c */
bool subject_open(const Evaluation *evaluation, size_t number, int room, Subject *subject);
bool subject_write_copy(const Subject *subject, const char *text, size_t size);
TextList conditions_in(const Tokens *tokens, const SourceFunction *function);

/* workspace.c: a folder that outlives an interruption, with what was finished. */
bool workspace_open(Evaluation *evaluation);
const char *workspace_path(const Evaluation *evaluation, const char *name);
json_object *workspace_recall(const Evaluation *evaluation, const char *name);
bool workspace_keep(const Evaluation *evaluation, const char *name, json_object *value);
/* Whether no other job has taken this file. */
bool workspace_claim(const Evaluation *evaluation, size_t number);
void remove_tree(const char *folder);

/* environment.c: the settings of the programs that eval runs. */
void environment_export(const Evaluation *evaluation);

/* compile.c: compiles the copy, with Holdfast or without. */
bool compile_copy(const Subject *subject, bool with_holdfast, ProcessResult *result);
/* Sets `causes[m]` to why method m does not compile with its insertions, where it does not. */
bool compile_insertions(const Subject *subject, InsertionList insertions, const char **causes);

/* diagnostics.c */
typedef struct {
    int line;
    const char *cause;
} Diagnostic;

typedef LIST(Diagnostic) DiagnosticList;

DiagnosticList diagnostics_read(const char *said, const char *file_name);

/* answers.c: what the records in a folder say that the model wrote, for each of the subject's methods. */
typedef struct {
    json_object *model, *suggestions; /* the caller's; NULL for a method that no front end offered to the model */
    InsertionList first, kept;        /* in the order of the text */
    bool is_malformed;
} Answer;

typedef LIST(Answer) AnswerList;

AnswerList answers_read(const Subject *subject, const char *folder);

/* implied.c: the stripped text with a comment where each of the methods' assertions stood. */
const char *implied_marked(const Subject *subject);
/* Given that text with new assertions, adds to each method's row what becomes of each original. */
bool implied_judge(const Subject *subject, const char *annotated, size_t size, json_object *rows);

/* trial.c */
json_object *trial_run(const Evaluation *evaluation, const Subject *subject, const char *level);

/* similarity.c */
double rouge_l(TextList originals, TextList generated, bool is_java);
/* What the originals are to the generated: "equal", "subset", "superset", or "other", as when there are none. */
const char *set_relation(TextList originals, TextList generated, bool is_java);

/* totals.c and table.c */
json_object *totals_of_level(const Evaluation *evaluation, const char *level, json_object *rows);
void table_print(json_object *report);

static inline void json_set_real(json_object *object, const char *key, double number) {
    json_object_object_add(object, key, json_object_new_double_s(number, arena_format("%.6g", number)));
}

#endif
