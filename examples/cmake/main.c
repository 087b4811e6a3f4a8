/* Prints how many of the first ten primes lie below its argument. */
#include "search.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    static const long primes[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29};
    if (argc != 2) {
        fputs("usage: find-prime NUMBER\n", stderr);
        return 2;
    }
    printf("%zu primes\n", count_below(primes, sizeof primes / sizeof primes[0], strtol(argv[1], NULL, 10)));
    return 0;
}
