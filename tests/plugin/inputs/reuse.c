/* Allocated memory that legally changes its type within a loop. */
#include <stdlib.h>

__attribute__((noipa)) void reuse(int *number, float *real, int n) {
    do {
        *number = 1;
        *real = 2.0F;
    } while (--n > 0);
}

int main(void) {
    void *memory = malloc(sizeof(int) + sizeof(float));
    reuse(memory, memory, 2);
    free(memory);
    return 0;
}
