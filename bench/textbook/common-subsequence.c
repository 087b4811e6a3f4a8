// The longest common subsequence is no longer than either sequence.
#include <assert.h>

#define MAX 100

int unknown(void);

int main(void) {
    int x[MAX], y[MAX], length[MAX + 1][MAX + 1];
    int n = unknown();
    if (n < 0 || n > MAX)
        return 0;
    int m = unknown();
    if (m < 0 || m > MAX)
        return 0;
    for (int i = 0; i < n; i++)
        x[i] = unknown();
    for (int i = 0; i < m; i++)
        y[i] = unknown();

    for (int i = 0; i <= n; i++)
        length[i][0] = 0;
    for (int j = 0; j <= m; j++)
        length[0][j] = 0;
    for (int i = 1; i <= n; i++) {
        for (int j = 1; j <= m; j++) {
            if (x[i - 1] == y[j - 1])
                length[i][j] = length[i - 1][j - 1] + 1;
            else if (length[i - 1][j] >= length[i][j - 1])
                length[i][j] = length[i - 1][j];
            else
                length[i][j] = length[i][j - 1];
        }
    }
    assert(0 <= length[n][m] && length[n][m] <= n && length[n][m] <= m);
    return 0;
}
