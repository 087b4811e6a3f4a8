// Multiplying a matrix by the identity gives the same matrix.
#include <assert.h>

#define MAX 100

int unknown(void);

static int a[MAX][MAX], b[MAX][MAX], c[MAX][MAX];

static void multiply(int rows, int columns) {
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < columns; j++) {
            int sum = 0;
            for (int k = 0; k < columns; k++)
                sum += a[i][k] * b[k][j];
            c[i][j] = sum;
        }
    }
}

int main(void) {
    int rows = unknown();
    if (rows < 1 || rows > MAX)
        return 0;
    int columns = unknown();
    if (columns < 1 || columns > MAX)
        return 0;
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++)
            a[i][j] = unknown();
    for (int i = 0; i < columns; i++)
        for (int j = 0; j < columns; j++)
            b[i][j] = i == j;

    multiply(rows, columns);
    int r = unknown();
    if (r < 0 || r >= rows)
        return 0;
    int s = unknown();
    if (s < 0 || s >= columns)
        return 0;
    assert(c[r][s] == a[r][s]);
    return 0;
}
