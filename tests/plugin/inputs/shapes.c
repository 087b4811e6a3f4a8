/* Loops with the kinds of variables and edges that injection has to handle. */
#include <limits.h>
#include <stddef.h>

struct __attribute__((packed)) inner {
    char tag;
    long total;
    signed bits : 5;
};

struct outer {
    struct inner *inner;
};

int global = 7;

void extremes(long long least, unsigned long long most, signed char small, char *pointer, int n) {
    while (n > 0)
        n -= least != 0 && most != 0 && small != 0 && pointer != NULL;
}

void fields(struct outer *s, int n) {
    for (int i = 0; s && i < n; i++)
        s->inner->total += s->inner->bits + global;
}

int cursor(int n) {
    char buffer[8] = "abcdefg";
    int sum = 0;
    for (char *p = buffer; n > 0; n--)
        sum += *p++;
    return sum;
}

int duff(int n) {
    int rounds = 0;
    switch (n % 2) {
        do {
        case 0:
            n--;
            __attribute__((fallthrough));
        default:
            n--;
            rounds++;
        } while (n > 0);
    }
    return rounds;
}

int threaded(int n) {
    static void *const next[] = {&&done, &&again};
again:
    n--;
    goto *next[n > 0];
done:
    return n;
}

int main(void) {
    struct inner inner = {'x', 100, -3};
    struct outer outer = {&inner};
    extremes(LLONG_MIN, ULLONG_MAX, -7, (char *)0xbeef0, 1);
    fields(NULL, 2);
    fields(&outer, 2);
    return inner.total != 108 || cursor(2) != 'a' + 'b' || duff(5) != 3 || duff(4) != 2 || threaded(3) != 0;
}
