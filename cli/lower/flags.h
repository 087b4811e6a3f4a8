/* What each flag of GCC and Clang does to the meaning of a C source. */
#ifndef HOLDFAST_CLI_LOWER_FLAGS_H
#define HOLDFAST_CLI_LOWER_FLAGS_H

typedef enum {
    FLAG_UNKNOWN,
    FLAG_IGNORED, /* It leaves the meaning alone, though it may write files or run programs. */
    FLAG_KEPT,    /* It shapes the meaning, and does nothing else. */
    FLAG_WARNING,
    FLAG_SANITIZERS,

    /* These have a value, which is joined to them or is the next word. */
    FLAG_IGNORED_VALUE,
    FLAG_TEXT,
    FLAG_FOLDER,
    FLAG_SYSROOT,
    FLAG_HEADER,
    FLAG_PRECOMPILED_HEADER,
    FLAG_LANGUAGE,
    FLAG_TARGET,
    FLAG_TOOL_FOLDER,
    FLAG_SPECS,
} FlagKind;

typedef struct {
    FlagKind kind;
    const char *passed_as; /* What goes before the value on Holdfast's own command line. */
    const char *value;     /* Within the word; NULL when it is the next word. */
} Flag;

Flag flag_classify(const char *word);

#endif
