// The Knuth-Morris-Pratt table: each border is proper, and ends in the character at its position.
#include <assert.h>

#define MAX 1000

int unknown(void);

int main(void) {
    int pattern[MAX], border[MAX];
    int n = unknown();
    if (n < 1 || n > MAX)
        return 0;
    for (int i = 0; i < n; i++)
        pattern[i] = unknown();

    border[0] = 0;
    int k = 0;
    for (int i = 1; i < n; i++) {
        while (k > 0 && pattern[i] != pattern[k])
            k = border[k - 1];
        if (pattern[i] == pattern[k])
            k++;
        border[i] = k;
    }

    for (int i = 0; i < n; i++) {
        assert(0 <= border[i] && border[i] <= i);
        if (border[i] > 0)
            assert(pattern[border[i] - 1] == pattern[i]);
    }
    return 0;
}
