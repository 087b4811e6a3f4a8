/* A refutation may choose what the program reads, but only among what the real function can give. */
// levels: -O0 -O2
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int marks[20];

void unchecked(void) {
    int n;
    scanf("%d", &n);
    marks[n] = 0; // index refuted
}

char title[8];
struct entry {
    char name[8];
};

int short_strings(struct entry *entry) {
    return marks[strlen(title)] + marks[strlen(entry->name)]; // index not refuted
}

int any_string(const char *text) {
    return marks[strlen(text)]; // index refuted
}

void half_checked(FILE *in) {
    int x = 0, y = 0;
    if (fscanf(in, "%d,%d", &x, &y) == 2 && y >= 0 && y <= 20)
        marks[y] = x; // index refuted
}

void whole_number(int fd) {
    unsigned n = 0;
    if (read(fd, &n, sizeof n) == sizeof n)
        marks[n] = 0; // index refuted
}

/* Recursion keeps this from being inlined, so that only a run by address finds the failure. */
static void mark(int n, int depth) {
    if (depth > 0)
        mark(n, depth - 1);
    marks[n] = 1; // index refuted through far_away, mark
}

void far_away(void) {
    int n = 0;
    if (scanf("%d", &n) == 1)
        mark(n, 1);
}

void nothing_matched(void) {
    int n = 0;
    if (scanf("%d", &n) != 1)
        marks[n] = 0; // index not refuted
}

void one_digit(void) {
    unsigned char n;
    if (scanf("%1hhu", &n) == 1)
        marks[n] = 0; // index not refuted
}

void a_word_always_matches(void) {
    char word[8] = "";
    int matched = scanf("%7s", word);
    assert(matched != 0); // not refuted
    assert(word[7] == 0); // not refuted
}

void count_is_not_counted(void) {
    int n, length;
    assert(scanf("%d%n", &n, &length) != 2); // not refuted
}

void fixed_text(void) {
    int n;
    if (sscanf("7", "%d", &n) == 1)
        marks[n] = 0; // index not refuted
}

void last_byte_stays(int fd) {
    char line[8] = {0};
    if (read(fd, line, sizeof line - 1) > 0)
        assert(line[7] == 0); // not refuted
}

void nothing_read(int fd) {
    int n = 3;
    if (read(fd, &n, sizeof n) <= 0)
        assert(n == 3); // not refuted
}

void line_ends(FILE *in) {
    char line[2];
    if (fgets(line, sizeof line, in))
        assert(line[0] == 0 || line[1] == 0); // not refuted
}

void empty_items(FILE *in, char *buffer) {
    assert(fread(buffer, 0, 4, in) == 0); // proved
}

void peek(FILE *in) {
    int c = getc(in);
    if (ungetc(c, in) != EOF)
        assert(getc(in) == c); // not refuted
}

void same_seed(void) {
    srand(1);
    int first = rand();
    srand(1);
    assert(rand() == first); // not refuted
}

void read_back(void) {
    FILE *file = tmpfile();
    if (file && fputc('a', file) == 'a' && fseek(file, 0, SEEK_SET) == 0)
        assert(fgetc(file) != 'b'); // not refuted
}
