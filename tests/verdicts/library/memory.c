/* What the C library needs of memory, and what it leaves there. */
// levels: -O0 -O2
// prove: --effort quick
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void print_number(int n, unsigned char byte) {
    char pair[3], enough[12], short_by_one[11];
    sprintf(pair, "%02x", byte);    // length proved
    sprintf(enough, "%d", n);       // length proved
    puts(enough);                   // length proved
    sprintf(short_by_one, "%d", n); // length refuted
}

char *join(const char *folder, const char *file) {
    char *path = malloc(strlen(folder) + strlen(file) + 2);
    if (path)
        sprintf(path, "%s/%s", folder, file); // length conditional on file is a string
    return path;
}

/* The result counts the letters that did not fit. */
int cut(const char *tag) {
    char line[8];
    int n = snprintf(line, sizeof line, "[%s]", tag);
    return n < 0 ? 0 : line[n]; // index refuted
}

/* snprintf need not use the room that it is promised, so the store has no excuse. */
void promised_too_much(int n) {
    char *text = malloc(8);
    if (!text)
        return;
    if (n > 0)
        snprintf(text, n == 1 ? 9 : 8, "%d", n & 7); // length refuted
    text[n == 1 ? 8 : 0] = 0;                        // index not proved
    free(text);
}

void read_a_short_word(void) {
    char word[8];
    if (scanf("%7s", word) == 1) // length proved
        puts(word);              // length proved
}

int read_any_word(void) {
    char word[8];
    return scanf("%s", word); // length refuted
}

void read_a_line(void) {
    char line[32], name[8];
    if (fgets(line, sizeof line, stdin))
        strcpy(name, line); // length refuted
}

void split(char *line) {
    char *equals = strchr(line, '=');
    if (equals)
        equals[1] = 0;      // index conditional on line is a string
    *strchr(line, ':') = 0; // null refuted
}

const char *skip_blanks(const char *text) {
    while (isspace((unsigned char)*text)) // index conditional on text is a string
        text++;
    return text;
}

void drop_first(char *text) {
    size_t length = strlen(text);
    if (length > 2)
        memmove(text, text + 1, length); // length conditional
    if (length > 2)
        memcpy(text, text + 1, 2 + length % 2); // length refuted
}

size_t home(void) {
    return getenv("HOME") ? strlen(getenv("HOME")) : 0; // null not refuted
}

size_t shell(void) {
    return strlen(getenv("SHELL")); // null refuted
}

struct hooks {
    void *(*allocate)(size_t size);
};

int *through_a_hook(const struct hooks *hooks) {
    int *pair = hooks->allocate(2 * sizeof *pair);
    if (!pair)
        return NULL;
    pair[1] = 0; // index conditional on hooks that are named
    pair[2] = 0; // index refuted
    return pair;
}

__attribute__((alloc_size(1))) void *from_the_pool(size_t size);

void through_an_attribute(void) {
    char *bytes = from_the_pool(4);
    if (!bytes)
        return;
    bytes[3] = 0; // index proved
    bytes[4] = 0; // index refuted
}

/* To wrap is no undefined behaviour, so the store cannot take the product to be exact. */
int *wrapped(unsigned count) {
    int *numbers = malloc(count * 4U); // size refuted
    if (numbers && count > 0)
        numbers[count - 1] = 0; // index not proved
    return numbers;
}
