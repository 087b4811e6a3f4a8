// Transposing a square matrix in place exchanges rows and columns.
#include <assert.h>

#define MAX 100

int unknown(void);

int main(void) {
    int m[MAX][MAX], original[MAX][MAX];
    int n = unknown();
    if (n < 1 || n > MAX)
        return 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            m[i][j] = unknown();
            original[i][j] = m[i][j];
        }
    }

    for (int i = 0; i < n; i++) {
        for (int j = i + 1; j < n; j++) {
            int t = m[i][j];
            m[i][j] = m[j][i];
            m[j][i] = t;
        }
    }

    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            assert(m[i][j] == original[j][i]);
    return 0;
}
