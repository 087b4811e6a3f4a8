/* Allocated memory that legally changes its type in a loop, whose invariant `i >= *number` then may not be tested. */
#include <stdlib.h>

#ifdef KEEPS_ITS_TYPE
#define CONVERT(real) (void)(real)
#else
#define CONVERT(real) (*(real) = 2.0F)
#endif

__attribute__((noipa)) int reuse(const int *number, float *real, int n) {
    int i = *number;
    for (; i < n; i++)
        CONVERT(real);
    return n < 0 ? *number : i;
}

static void convert(float *real) {
    CONVERT(real);
}

static void pass_on(float *real) {
    convert(real);
}

__attribute__((noipa)) int reuse_by_call(const int *number, float *real, int n) {
    int i = *number;
    for (; i < n; i++)
        pass_on(real);
    return n < 0 ? *number : i;
}

int main(void) {
    void *memory = malloc(sizeof(int) + sizeof(float));
    *(int *)memory = 0;
    reuse(memory, memory, 3);
    *(int *)memory = 0;
    reuse_by_call(memory, memory, 3);
    free(memory);
    return 0;
}
