/* An array in a struct is an object of its own, and the last one has its declared size unless it was given more. */
// prove: --effort quick
#include <assert.h>
#include <stdlib.h>
#include <string.h>

struct user {
    char name[8];
    int id;
    char note[8];
};

void rename_user(struct user *u, const char *name) {
    strcpy(u->name, name); // length refuted
}

size_t rename_safely(struct user *u, const char *name) {
    if (strlen(name) >= sizeof u->name)
        return 0;
    strcpy(u->name, name);  // length conditional
    return strlen(u->name); // length conditional
}

size_t without_its_zero(struct user *u, const char *name) {
    strncpy(u->name, name, sizeof u->name); // length conditional
    u->id = 1;
    return strlen(u->name); // length not proved
}

/* A constant length that goes on into the next field is meant to, and what follows it can be reached. */
void clear(struct user *u, int n) {
    memset(u->name, 0, sizeof *u); // length not refuted
    u->id = n;
    assert(n != 3); // refuted by n = 3
}

void mark(struct user *u, unsigned i) {
    if (i < sizeof u->note)
        u->note[i] = 1; // index conditional
    if (i <= sizeof u->note)
        u->note[i] = 2; // index refuted by i = 8
}

struct packet {
    int size;
    char body[4];
};

struct packet *with_more_room(void) {
    struct packet *p = malloc(sizeof *p + 16);
    if (p)
        p->body[19] = 0; // index proved
    return p;
}

/* No view stands for a float. */
double mean(const double *values, size_t count) {
    double sum = 0;
    for (size_t i = 0; i <= count; i++)
        sum += values[i]; // index refuted
    return sum;
}

/* What lies before a pointer from outside is not known, which does not make the rest unreachable. */
void before(int *a, int n) {
    a[-1] = 0;      // index unknown
    assert(n != 3); // refuted by n = 3
}
