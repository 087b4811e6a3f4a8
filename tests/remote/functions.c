/* One function for each verdict. */
#include <assert.h>

int visit(int);
float weigh(int);

int count_kept(int confidential_limit) {
    int kept = 0;
    int seen = 0;
    for (; seen < confidential_limit; seen++)
        if (visit(seen))
            kept++;
    assert(kept <= seen);
    return kept;
}

int overshoot(int n) {
    int i = 0;
    while (i < n)
        i += 2;
    assert(i <= n || n < 0);
    return i;
}

int count_heavy(int n) {
    int heavy = 0;
    for (int i = 0; i < n; i++)
        if (weigh(i) > 0.5F)
            heavy++;
    assert(heavy < 100);
    return heavy;
}
