/* Returns the transpose of a matrix that is stored by rows. */
#include <stddef.h>
#include <stdlib.h>

int *transpose(const int *cells, size_t rows, size_t columns) {
    if (rows == 0 || columns == 0 || rows > 1000 || columns > 1000)
        return NULL;
    int *result = malloc(rows * columns * sizeof *result);
    if (!result)
        return NULL;
    for (size_t r = 0; r < rows; r++)
        for (size_t c = 0; c < columns; c++)
#ifdef FIXED
            result[c * rows + r] = cells[r * columns + c];
#else
            result[c * columns + r] = cells[r * columns + c]; /* BUG */
#endif
    return result;
}

#ifdef DRIVER
int main(void) {
    int cells[6] = {0};
    free(transpose(cells, 2, 3));
}
#endif
