/* What the C library returns, under each set of names that its headers give it. */
// levels: -O0 -O2 -Os
// flags: -D_FILE_OFFSET_BITS=64
#ifdef __OPTIMIZE_SIZE__
#define _FORTIFY_SOURCE 2
#endif
#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int marks[20], counts[256];

int read_too_much(int fd) {
    char line[32];
    ssize_t n = read(fd, line, sizeof line);
    if (n < 0)
        return -1;
    line[n] = 0; // index refuted
    return line[0];
}

int read_enough(int fd) {
    char line[32];
    ssize_t n = read(fd, line, sizeof line - 1);
    if (n < 0)
        return -1;
    line[n] = 0; // index proved
    return line[0];
}

int read_items(FILE *in) {
    char line[32];
    line[fread(line, 1, 31, in)] = 0; // index proved
    return line[0];
}

void count_letters(void) {
    int c;
    while ((c = getchar()) != EOF)
        counts[(tolower)(c)]++; // index proved
}

void count_the_end_too(void) {
    counts[getchar()] = 1; // index refuted
}

int pick(void) {
    return marks[rand() % 20]; // index proved
}

int chop(FILE *in) {
    char line[20];
    if (!fgets(line, sizeof line, in))
        return 0;
    return marks[strlen(line)] + marks[strcspn(line, "\n")]; // index proved
}

int format(int n) {
    char digits[20];
    int length = snprintf(digits, sizeof digits, "%d", n);
    assert(length < 20);                           // not refuted
    return length < 0 ? 0 : marks[strlen(digits)]; // index proved
}

int parse(const char *text) {
    int x, y;
    return marks[1 + sscanf(text, "%d %d", &x, &y)]; // index proved
}

int find(const char *text) {
    const char *colon = memchr(text, ':', 20);
    return colon ? marks[colon - text] : 0; // index proved
}

int bits(unsigned long word) {
    return counts[__builtin_popcountl(word)]; // index proved
}
