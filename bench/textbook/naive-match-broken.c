// Naive string matching: the pattern occurs at the position returned.
// Bug: the last character of the pattern is not compared.
#include <assert.h>

#define MAX 1000

int unknown(void);

static int find(const char *text, int n, const char *pattern, int m) {
    for (int start = 0; start + m <= n; start++) {
        int j = 0;
        while (j < m && text[start + j] == pattern[j])
            j++;
        if (j >= m - 1)
            return start;
    }
    return -1;
}

int main(void) {
    char text[MAX], pattern[MAX];
    int n = unknown();
    if (n < 0 || n > MAX)
        return 0;
    int m = unknown();
    if (m < 1 || m > MAX)
        return 0;
    for (int i = 0; i < n; i++)
        text[i] = (char)unknown();
    for (int i = 0; i < m; i++)
        pattern[i] = (char)unknown();

    int at = find(text, n, pattern, m);
    if (at < 0)
        return 0;
    assert(at + m <= n);
    for (int i = 0; i < m; i++)
        assert(text[at + i] == pattern[i]);
    return 0;
}
