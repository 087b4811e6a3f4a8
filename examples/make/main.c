/* Prints the run-length encoding of its argument. */
#include "runs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: runs TEXT\n", stderr);
        return 2;
    }
    size_t length = strlen(argv[1]);
    char *encoded = calloc(2 * length + 1, 1);
    if (!encoded)
        return 1;
    encode_runs(argv[1], length, encoded);
    puts(encoded);
    free(encoded);
    return 0;
}
