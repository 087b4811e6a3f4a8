/* The parts of `holdfast diff --base`: find what differs from the base, choose the sources that this can reach, lower
 * both versions of those, and have the engine compare them. All but JSON and Words lives in the current arena. */
#ifndef HOLDFAST_CLI_DIFF_DIFF_H
#define HOLDFAST_CLI_DIFF_DIFF_H

#include "cli/lower/compile_commands.h"
#include "cli/report/report.h"
#include "common/record_folder.h"

/* A file whose bytes differ between the two trees. Its path starts at their tops. */
typedef struct {
    const char *path;
    bool is_in_old, is_in_new;
} Edit;

typedef LIST(Edit) EditList;

/* The old version, beside the new one. */
typedef struct {
    const char *name;          /* for messages */
    const char *top, *old_top; /* resolved folders that correspond; a project's root is the first or lies below */
    const char *records;       /* the folder, when that is all there is of the old version; otherwise NULL */
    EditList edits;
    TextList submodules; /* that are at another commit, or have edits */
    TextList files;      /* of the new tree, as far as they may be sources */
} Base;

/* How the build compiles one source. */
typedef struct {
    const char *path; /* from the top */
    const char *like; /* the absolute path of the source whose flags it gets */
    Words flags;      /* unless compile_commands.json has them */
    bool is_in_old, is_in_new;
    bool is_edited;  /* it, or a file that it includes; any other is lowered once, for both versions */
    bool is_guessed; /* the build does not know it, so it may well not compile */
} Source;

typedef LIST(Source) SourceList;

typedef struct {
    const Arguments *arguments;
    const char *root;
    Base base;
    const char *records; /* of the new version, or NULL */
    RecordPaths record_paths;
    CompileCommands database;
    SourceList sources;
    TextList unread;    /* the project's functions that those sources call, in files that are left out */
    Words engine_words; /* the units of both versions */
    json_object *not_compared;
    bool has_failed;    /* some source could not be compared, after a complaint */
    bool has_no_answer; /* the engine has failed */
} Gate;

static inline const char *new_path(const Base *base, const char *path) {
    return arena_format("%s/%s", base->top, path);
}

static inline const char *old_path(const Base *base, const char *path) {
    return arena_format("%s/%s", base->old_top, path);
}

/* gate.c: the JSON of `diff --base`, or NULL after a complaint. Loads the settings. */
json_object *gate_compare(const Arguments *arguments, const char *base, const char **root);
void gate_leave_out(Gate *gate, const char *path, const char *reason);

/* base.c. `named` are the absolute paths of the only files that matter, or none. False after a complaint. */
bool base_open(Base *base, const char *name, const char *root, TextList named);
const Edit *base_edit_of(const Base *base, const char *path);
bool files_are_equal(const char *first, const char *second);

/* revision.c: the same for a revision of git. */
bool revision_open(Base *base, const char *name, const char *root);
bool revision_exists(const char *name, const char *root);
/* The last commit that changed a file, or NULL. It complains of nothing. */
const char *revision_of_file(const char *path);

/* mirror.c. A file as the old version has it. */
typedef struct {
    const char *path;
    const char *bytes; /* NULL when the old version lacks it */
    size_t size;
    bool is_link;
} OldFile;

typedef LIST(OldFile) OldFiles;

/* A scratch folder that is the new tree but for those files. NULL after a complaint. */
const char *mirror_make(const char *top, TextList tracked, OldFiles old);

/* sources.c: fills `sources`. */
void sources_of_files(Gate *gate, TextList named);
void sources_of_project(Gate *gate);

/* builds.c. Adds a source if the build may compile it, and tells whether it did. */
bool builds_open(Gate *gate);
bool builds_are_known(const Gate *gate);
bool builds_add_source(Gate *gate, const char *path, bool is_edited);
bool builds_know(Gate *gate, const char *path);

/* includes.c: the files that include an edited one, however indirectly; and in `reached`, those edited ones. */
TextList includers_of_edits(const Base *base, TextList *reached);

/* neighbours.c: adds a few sources that define what the edited code uses, or use what it defines. */
void neighbours_add(Gate *gate);

/* lower.c: the engine's words for the units of one language. */
Words versions_lower(Gate *gate, bool is_java);

/* text.c and markdown.c */
void changes_print(json_object *answer, const char *root);
void changes_print_markdown(json_object *answer);
/* Its message, with its name. */
const char *change_sentence(json_object *change);
/* A line for each reason why something was not compared. */
TextList changes_left_out(json_object *answer);
/* Such as "3 functions changed, 2 decided: 1 regressed, 1 undecided, 1 same". */
const char *changes_total(json_object *answer);

extern const char *const CHANGE_STATUSES[];

/* facts.c: `diff` without a base. */
void facts_print(const Arguments *arguments, json_object *answer);
/* Takes back what the facts file holds against functions that are proved the same. */
void facts_forgive(json_object *facts, json_object *comparison);

#endif
