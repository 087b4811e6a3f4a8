// The Josephus recurrence, reduced by subtraction: the survivor is one of the n people.
#include <assert.h>

int unknown(void);

int main(void) {
    int n = unknown();
    if (n < 1 || n > 1000)
        return 0;
    int step = unknown();
    if (step < 1 || step > 1000)
        return 0;

    int survivor = 0;
    for (int size = 2; size <= n; size++) {
        survivor += step;
        while (survivor >= size)
            survivor -= size;
    }
    assert(0 <= survivor && survivor < n);
    return 0;
}
