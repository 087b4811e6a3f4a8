/* Runs a child process to its end, with no shell, and finds programs: on PATH, and Holdfast's own. */
#ifndef HOLDFAST_COMMON_PROCESS_H
#define HOLDFAST_COMMON_PROCESS_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const char *const *argv; /* Ends with NULL. A first word without a slash is looked up on PATH. */
    const char *input;       /* The child's standard input; it need not read all of it. */
    size_t input_size;
    int timeout_seconds; /* The child is killed after this long; 0 for never. */
} ProcessRequest;

typedef struct {
    int start_error; /* The errno when it could not be run, else 0. */
    int exit_code;   /* -1 unless it exited. */
    int signal;      /* What killed it, else 0. */
    bool timed_out;
    char *output; /* Both are always strings, with a NUL after the bytes. */
    size_t output_size;
    char *errors;
    size_t errors_size;
} ProcessResult;

/* True when the child exited 0. Always fills `result`, which process_result_free releases. */
bool process_run(const ProcessRequest *request, ProcessResult *result);
/* The same, but `take` sees each line of standard error as it comes, and those that it takes stay out of `errors`. */
typedef bool ProcessLineTaker(const char *line);
bool process_run_watched(const ProcessRequest *request, ProcessLineTaker *take, ProcessResult *result);
void process_result_free(ProcessResult *result);

/* How a run failed, as one malloc'd line to put after the program's name: "exited with status 2: FIRST ERROR LINE". */
char *process_failure(const ProcessResult *result);

/* The malloc'd path of an executable file, found as a shell would, or NULL. */
char *process_find_program(const char *name);
char *process_find_program_if(const char *name, bool (*accepts)(const char *path));

/* Malloc'd text that tells a program from its other versions, and is the same for a copy on another machine. */
char *process_fingerprint(const char *path);

/* The malloc'd, resolved path of the running program. */
char *process_self(void);

/* The malloc'd path of `relative`, such as "lib/holdfast/holdfast-engine", in the installation that holds `member`: a
 * file in its bin/ or lib/holdfast/, or a link to one. A NULL `member` is the running program. */
char *process_own_file(const char *member, const char *relative);

#ifdef __cplusplus
}
#endif

#endif
