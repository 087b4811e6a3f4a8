/* The table of settings. A new setting needs only a row here. */
#include "common/settings_table.h"

#include "common/alloc.h"

#include <string.h>

/* clang-format off */
const SettingSpec setting_specs[] = {
    {"effort",            SETTING_CHOICE,  PROJECT_FREE,       true,  "quick|deep",     NULL,
     "How hard to search; quick in builds and deep in prove"},
    {"on-fail",           SETTING_CHOICE,  PROJECT_FREE,       true,  "abort|log|trap", NULL,
     "What a failed check does; by default its grade decides"},
    {"checks",            SETTING_CHOICES, PROJECT_FREE,       true,
     "necessary|quantified|overflow|contracts|every", NULL,
     "What else to check, as a comma list"},
    {"without",           SETTING_CHOICES, PROJECT_FREE,       true,
     "bounds|octagons|comparisons|affine|congruences|polynomials|goals|guards|phases|arrays|summaries|"
     "scaling|powers|reserve|incremental|trees|propagation|contracts|accesses", NULL,
     "Parts of the engine to leave out, to measure what each adds"},
    {"cache-dir",         SETTING_PATH,    PROJECT_FREE,       false, "FOLDER",         NULL,
     "Where results are kept; by default in the XDG cache folder"},
    {"cache-size",        SETTING_SIZE,    PROJECT_OWNS_CACHE, false, "BYTES",          "512M",
     "The cache's limit, with an optional K, M or G"},
    {"remote-cache",      SETTING_URL,     PROJECT_NEVER,      false, "URL",            NULL,
     "An HTTP server that machines share results through, in ccache's syntax"},
    {"remote-read-only",  SETTING_FLAG,    PROJECT_KEEPS_ON,   false, "0|1",            "0",
     "Use the remote cache, but send it nothing"},
    {"jobs",              SETTING_COUNT,   PROJECT_AT_MOST,    false, "COUNT",          NULL,
     "The most functions of a file to analyse at once; by default what make lends, or what is idle"},
    {"record",            SETTING_PATH,    PROJECT_FREE,       false, "FOLDER",         NULL,
     "Write each compiled file's results here, for report"},
    {"baseline",          SETTING_PATH,    PROJECT_FREE,       false, "FILE",           NULL,
     "The file of accepted facts; by default holdfast.facts at the root"},
    {"trace",             SETTING_PATH,    PROJECT_NEVER,      true,  "FOLDER",         NULL,
     "Compile code that notes its values here; holdfast learn sets it"},
    {"compile-commands",  SETTING_PATH,    PROJECT_FREE,       false, "PATH",           NULL,
     "The compile_commands.json, or its folder, that gives prove, check and annotate their flags"},
    {"contracts",         SETTING_PATH,    PROJECT_FREE,       false, "FILE",           NULL,
     "Contracts of your own libraries, for prove and check"},
    {"solver",            SETTING_PROGRAM, PROJECT_NEVER,      true,  "PROGRAM",        NULL,
     "The cvc5 to run; by default the one on PATH"},
    {"javac",             SETTING_PROGRAM, PROJECT_NEVER,      false, "PROGRAM",        NULL,
     "The javac to run; by default the one in JAVA_HOME, or on PATH"},
    {"unshared-heap",     SETTING_FLAG,    PROJECT_AT_MOST,    true,  "0|1",            "0",
     "Java: assume that no other thread writes a field or an element"},
    {"strict",            SETTING_FLAG,    PROJECT_KEEPS_ON,   true,  "0|1",            "0",
     "Fail the compilation when Holdfast cannot do its work"},
    {"disable",           SETTING_FLAG,    PROJECT_KEEPS_ON,   true,  "0|1",            "0",
     "Compile as if Holdfast were not there"},
    {"assert-functions",  SETTING_LIST,    PROJECT_FREE,       true,  "NAMES",          NULL,
     "Functions that report a failed assertion, as a comma list"},
    {"include-files",     SETTING_LIST,    PROJECT_NARROWS,    true,  "GLOBS",          NULL,
     "Work only on files that match"},
    {"exclude-files",     SETTING_LIST,    PROJECT_ADDS,       true,  "GLOBS",          NULL,
     "Leave alone the files that match"},
    {"include-functions", SETTING_LIST,    PROJECT_NARROWS,    true,  "GLOBS",          NULL,
     "Work only on functions that match"},
    {"exclude-functions", SETTING_LIST,    PROJECT_ADDS,       true,  "GLOBS",          NULL,
     "Leave alone the functions that match"},
    {"llm-url",           SETTING_URL,     PROJECT_NEVER,      true,  "URL",            NULL,
     "An OpenAI-compatible server, such as http://127.0.0.1:8080/v1"},
    {"llm-model",         SETTING_LIST,    PROJECT_IF_UNSET,   true,  "NAME",           NULL,
     "The model that suggests assertions; without llm-url, from cached replies alone"},
    {"llm-level",         SETTING_CHOICE,  PROJECT_AT_MOST,    true,  "A|B|C|D|E",      "E",
     "How much a prompt tells: A is the function alone, E adds summaries and examples"},
    {"llm-context",       SETTING_COUNT,   PROJECT_AT_MOST,    true,  "TOKENS",         "8K",
     "The model's context window, which a prompt and its reply must fit"},
    {"llm-assertions",    SETTING_COUNT,   PROJECT_AT_MOST,    true,  "COUNT",          "4",
     "The most assertions to ask for in one function"},
    {"llm-functions",     SETTING_LIST,    PROJECT_NARROWS,    true,  "GLOBS",          NULL,
     "Ask for assertions only in functions that match, as NAME or NAME:LINE"},
    {"llm-corpus",        SETTING_PATH,    PROJECT_FREE,       true,  "FILE",           NULL,
     "Examples for prompts, from holdfast corpus; by default those in the same file"},
    {"llm-prompts",       SETTING_PATH,    PROJECT_FREE,       true,  "FOLDER",         NULL,
     "Prompt files to use in place of the installed ones"},
    {"llm-parallel",      SETTING_COUNT,   PROJECT_AT_MOST,    false, "COUNT",          "4",
     "The most requests that a build has at the model server at once"},
    {"llm-tokens",        SETTING_COUNT,   PROJECT_LOWERS,     true,  "TOKENS",         "1M",
     "The tokens that one build may spend"},
    {"llm-seconds",       SETTING_COUNT,   PROJECT_AT_MOST,    true,  "SECONDS",        "300",
     "How long one build may wait for the model in all"},
    {"llm-timeout",       SETTING_COUNT,   PROJECT_AT_MOST,    true,  "SECONDS",        "60",
     "How long one request may take"},
    {"llm-build",         SETTING_LIST,    PROJECT_IF_UNSET,   false, "NAME",           NULL,
     "Runs with the same name share one budget; by default those under one make, ninja or Maven"},
    {"suppressions",      SETTING_PATH,    PROJECT_FREE,       true,  "FILE",           NULL,
     "Suggested checks to leave out; by default holdfast.suppressions at the project's root"},
    {"dry-run",           SETTING_FLAG,    PROJECT_KEEPS_ON,   true,  "0|1",            "0",
     "Print what would be sent to the model, and send nothing"},
};
/* clang-format on */

const size_t setting_count = sizeof setting_specs / sizeof setting_specs[0];

const SettingSpec *setting_find(const char *name) {
    for (size_t i = 0; i < setting_count; i++)
        if (strcmp(setting_specs[i].name, name) == 0)
            return &setting_specs[i];
    return NULL;
}

char *setting_variable(const SettingSpec *spec) {
    char *variable = alloc_format("HOLDFAST_%s", spec->name);
    for (char *letter = variable; *letter; letter++) {
        if (*letter == '-')
            *letter = '_';
        else if (*letter >= 'a' && *letter <= 'z')
            *letter = (char)(*letter - 'a' + 'A');
    }
    return variable;
}
