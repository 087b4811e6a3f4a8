/* A program may use the bytes that a block has beyond those it asked for, and what follows is not unreachable. */
// prove: --effort quick
#include <malloc.h>
#include <stdlib.h>

int any(void);

int uses_spare_bytes(void) {
    char *table = calloc(4, 1);
    char *block = malloc(10);
    if (!table || !block || malloc_usable_size(block) < 16)
        return 0;
    block[15] = 0;       // index not refuted
    return table[any()]; // index not proved
}
