/* Copies a string into a buffer that is at least as large. */
#include "inputs.h"

static void copy(char *to, const char *from) {
    while ((*to++ = *from++) != '\0')
        continue;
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
    if (room < 1 || room < size - 1)
        return 0; /* BUG */
    char *target = alloca(room);
    copy(target, text);
    return 0;
}
