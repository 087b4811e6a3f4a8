/* ccache has no switch by which a compiler could turn direct mode off. But it gives that mode up when the preprocessed
 * text names a header that it cannot vouch for, such as one that does not exist.
 *
 * One release, 4.9.1, caches nothing at all in that case, and Ubuntu 24.04 ships it. There the header must be a file
 * that mentions the macro for the time of day. ccache's own program does, and has the same name on every machine. */
#include "common/ccache.h"

#include "common/alloc.h"
#include "common/fs.h"
#include "common/process.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PATIENCE_SECONDS = 10 };

static const char MISSING_HEADER[] = "/dev/null/holdfast-stamp";
static const char HEADER_WITH_THE_TIME[] = "/proc/self/exe";

/* The malloc'd output, or NULL. `value` may be NULL. */
static char *ask(const char *program, const char *option, const char *value) {
    const char *argv[] = {program, option, value, NULL};
    ProcessResult result;
    bool answered = process_run(&(ProcessRequest){.argv = argv, .timeout_seconds = PATIENCE_SECONDS}, &result);
    char *answer = answered ? alloc_copy(result.output) : NULL;
    process_result_free(&result);
    return answer;
}

static bool fails_on_a_missing_header(const char *program) {
    char *version = ask(program, "--version", NULL);
    bool fails = version && strstr(version, " version 4.9.1\n");
    free(version);
    return fails;
}

static bool command_line_mentions(int process, const char *text) {
    char *path = alloc_format("/proc/%d/cmdline", process);
    FILE *file = fopen(path, "re");
    char *word = NULL;
    size_t capacity = 0;
    bool mentions = false;
    while (file && !mentions && getdelim(&word, &capacity, '\0', file) > 0)
        mentions = strstr(word, text) != NULL;
    if (file)
        fclose(file);
    free(word);
    free(path);
    return mentions;
}

/* A ccache that is told to overlook time macros would stay in direct mode, and give stale hits. */
static bool heeds_time_macros(const char *program, int ccache) {
    char *sloppiness = ask(program, "--get-config", "sloppiness");
    bool heeds = sloppiness && !strstr(sloppiness, "time_macros") && !command_line_mentions(ccache, "time_macros");
    free(sloppiness);
    return heeds;
}

const char *ccache_header_against_direct_mode(int ccache) {
    char *link = alloc_format("/proc/%d/exe", ccache);
    char *program = fs_resolve(link);
    bool needs_a_file = fails_on_a_missing_header(program) && heeds_time_macros(program, ccache);
    free(program);
    free(link);
    return needs_a_file ? HEADER_WITH_THE_TIME : MISSING_HEADER;
}
