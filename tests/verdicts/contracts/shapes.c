/* Sizes that a declaration, a neighbouring parameter or a caller gives, and loops that are long or endless. */
// prove: --effort quick
#include <stddef.h>
#include <stdlib.h>

int third(const int a[static 3]) {
    return a[2]; // index conditional on a has 3 elements
}

int fourth(const int a[static 3]) {
    return a[3]; // index refuted
}

__attribute__((access(read_only, 1, 2))) int after_last(const char *bytes, size_t n) {
    return bytes[n]; // index refuted
}

int pair(const unsigned char *p, const unsigned char *end) {
    if (end - p < 2)
        return -1;
    int first = p[1];    // index conditional on p has end - p bytes
    return first + p[2]; // index refuted
}

int cell(const int *cells, int rows, int columns) {
    int sum = 0;
    for (long r = 0; r < rows; r++)
        for (long c = 0; c < columns; c++)
            sum ^= cells[r * columns + c]; // index not refuted
    return sum;
}

/* No contract says that the result lies in the caller's buffer. */
static const char *skip(const char *p, const char *end) {
    while (p < end && *p == ' ') // index conditional
        p++;
    return p;
}

int first_letter(const char *text, size_t size) {
    const char *p = skip(text, text + size);
    return p < text + size ? *p : -1; // index conditional on text has size bytes
}

/* One caller is right, and the other is not. */
static void end_with_zero(char *text, int length) {
    text[length] = 0; // index refuted through too_short, end_with_zero
}

void long_enough(void) {
    char text[4];
    end_with_zero(text, 3);
}

void too_short(void) {
    char text[3];
    end_with_zero(text, 3);
}

static int huge[1 << 24];

void fill_huge(void) {
    for (int i = 0; i <= 1 << 24; i++)
        huge[i] = i; // index refuted
}

void fill_every_other(void) {
    for (unsigned i = 0; i < 1 << 23; i++)
        huge[2 * i + 1] = 1; // index proved
}

void walk_huge(void) {
    char *block = malloc(50000000), *p = block;
    for (int i = 0; block && i < 50000000; i++)
        *p++ = 'a'; // index proved
    if (block)
        *p = 0; // index refuted
}

int count_commas(const char *text) {
    int commas = 0;
    while (*text) { // progress refuted
        if (*text == ',')
            commas++, text++;
        else if (*text != '\\')
            text++;
    }
    return commas;
}

int halve(int n) {
    while (n > 0) // progress proved
        n /= 2;
    return n;
}

struct link {
    struct link *next;
};

/* It tests what the pointer becomes, and never what it was passed. */
struct link *last_link(struct link *link) {
    while (link->next) // null conditional on link != NULL // progress none
        link = link->next;
    return link;
}

int main(int argc, char **argv) {
    if (argc > 2)
        return argv[2][0]; // null not refuted
    return atoi(argv[1]);  // null refuted by argc = 1
}
