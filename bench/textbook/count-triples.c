// Three nested loops visit each unordered triple once: there are n(n - 1)(n - 2)/6.
#include <assert.h>

int unknown(void);

int main(void) {
    int n = unknown();
    if (n < 0 || n > 200)
        return 0;

    int triples = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++)
            for (int k = 0; k < j; k++)
                triples++;
    assert(6 * triples == n * (n - 1) * (n - 2));
    return 0;
}
