/* Each line that is marked fails, on an input of another sort. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct pair {
    long first, second, third;
};

struct node {
    struct node *next;
};

struct options {
    int level;
    const short *widths;
};

int sensor(int channel);
void never_called(void);
int nondet_int(void);
extern int mode;
int bias;
int table[4];

int last(const int *values, int count) {
    int sum = 0;
    for (int i = 0; i <= count; i++)
        sum += values[i]; /* fails */
    return sum;
}

char *copy(const char *text) {
    char *made = malloc(strlen(text));
    return made ? strcpy(made, text) : NULL; /* fails */
}

void chomp(char *text) {
    text[strlen(text) - 1] = 0; /* fails */
}

void before(const char *text) {
    if (text[0] == '"' && text[1] == '\\')
        assert(text[2] != '?'); /* fails */
}

int nested(const struct options *options) {
    if (options->level != -77)
        return 0;
    return 100 / (options->widths[2] + 300); /* fails */
}

int by_value(struct pair pair, int at, double weight) {
    (void)pair;
    (void)weight;
    return table[at & 4]; /* fails */
}

int globals(void) {
    if (mode == 12 && bias == -3)
        return table[mode]; /* fails */
    return 0;
}

int letters(void) {
    if (getchar() != 'x')
        return 0;
    return table[getchar() == 'y' ? 4 : 0]; /* fails */
}

int scanned(void) {
    int first, second;
    if (scanf("%d,%d", &first, &second) != 2 || first != 41)
        return 0;
    return 7 / (second - 9); /* fails */
}

int header(int fd) {
    unsigned char bytes[4];
    if (read(fd, bytes, sizeof bytes) != 4)
        return 0;
    return table[bytes[2] & 7]; /* fails */
}

long too_much(int fd) {
    char bytes[8];
    return read(fd, bytes, 9); /* fails */
}

struct node *append(struct node *head, struct node *item) {
    item->next = NULL;
    struct node *end = head;
    if (head == NULL)
        item->next = item;
    while (end->next) /* fails */
        end = end->next;
    end->next = item;
    return head;
}

int line(FILE *in) {
    char text[8];
    return fgets(text, 9, in) != NULL; /* fails */
}

int outside(int shift) {
    if (sensor(1) != 500)
        return 0;
    return 1 << (shift & 63); /* fails */
}

int called_back(int (*pick)(void)) {
    return table[pick() & 4]; /* fails */
}

void *area(unsigned width) {
    return malloc(width * 65536); /* fails */
}

void unused(void) {
    if (nondet_int())
        never_called();
}

int main(int count, char **words) {
    (void)words;
    return table[count == 3 ? 4 : 0]; /* fails */
}
