/* Copies what fits of a string, and measures the copy. */
#include "inputs.h"

static void copy(char *to, const char *from, int room) {
    int i = 0;
    for (; i < room && from[i]; i++) /* BUG */
        to[i] = from[i];
    to[i] = '\0';
}

int main(void) {
    int size = __VERIFIER_nondet_int();
    if (size < 1)
        size = 1;
    char *text = alloca(size);
    for (int i = 0; i < size - 1; i++)
        text[i] = __VERIFIER_nondet_char();
    text[size - 1] = '\0';
    int room = __VERIFIER_nondet_int();
    if (room < 1)
        return 0;
    char *target = alloca(room);
    copy(target, text, room);
    int length = 0;
    while (target[length])
        length++;
    return length == 0;
}
