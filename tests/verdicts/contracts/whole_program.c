/* Under --entry nothing is taken on trust, and helpers are decided inside their callers. */
// prove: --entry main
#include <alloca.h>
#include <stdlib.h>

int __VERIFIER_nondet_int(void);

void copy(char *to, const char *from) {
    while ((*to++ = *from++)) // index proved // null proved
        continue;
}

void clear(int *numbers, int count) {
    for (int i = 0; i <= count; i++)
        numbers[i] = 0; // index refuted through main, clear
}

int main(void) {
    int size = __VERIFIER_nondet_int();
    if (size < 1)
        return 0;
    char *text = alloca(size), *twin = alloca(size);
    text[size - 1] = 0; // index proved
    copy(twin, text);
    if (size == 7)
        clear(alloca(7 * sizeof(int)), 7);
    char *untested = malloc(1);
    return *untested = 0; // null unknown
}
