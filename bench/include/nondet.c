/* Runs a program, compiled with -Dmain=program, on many small inputs. */
#undef main
#include <stdlib.h>

int program(void);

int __VERIFIER_nondet_int(void) {
    return rand() % 16 - 3;
}

char __VERIFIER_nondet_char(void) {
    static const char some[] = "aaab  -+19\\\n"; /* The zero at its end is one of them. */
    return some[(size_t)rand() % sizeof some];
}

int main(void) {
    for (int run = 0; run < 20000; run++)
        program();
    return 0;
}
