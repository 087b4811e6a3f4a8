/* Splits a command into words and runs it. */
#include <stddef.h>
#include <string.h>

#define MAX_ARGS 8

int run_command(char *line, int (*run)(char **)) {
    char *args[MAX_ARGS];
    int count = 0;
    char *word = strtok(line, " ");
#ifdef FIXED
    while (word && count < MAX_ARGS - 1) {
#else
    while (word && count < MAX_ARGS) { /* BUG */
#endif
        args[count++] = word;
        word = strtok(NULL, " ");
    }
    args[count] = NULL; /* FAILS */
    return run(args);
}

#ifdef DRIVER
static int ignore(char **args) {
    return !args[0];
}

int main(void) {
    char line[] = "a b c d e f g h i";
    return run_command(line, ignore);
}
#endif
