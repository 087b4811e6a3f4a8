/* Allocated memory that legally changes its type within a loop. */
#include <stdlib.h>

__attribute__((noipa)) void reuse(int *number, float *real, int n) {
    do {
        *number = 1;
        *real = 2.0F;
    } while (--n > 0);
}

static void convert(const int *number, float *real) {
    *real = (float)*number;
}

static void pass_on(const int *number, float *real) {
    convert(number, real);
}

__attribute__((noipa)) void reuse_by_call(int *number, float *real, int n) {
    do {
        *number = 1;
        pass_on(number, real);
    } while (--n > 0);
}

int main(void) {
    void *memory = malloc(sizeof(int) + sizeof(float));
    reuse(memory, memory, 2);
    reuse_by_call(memory, memory, 2);
    free(memory);
    return 0;
}
