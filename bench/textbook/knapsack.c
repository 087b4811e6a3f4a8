// The 0/1 knapsack: the best load is worth at least as much as any one item that fits.
#include <assert.h>

#define ITEMS 100
#define CAPACITY 1000

int unknown(void);

int main(void) {
    int weight[ITEMS], value[ITEMS], best[CAPACITY + 1];
    int n = unknown();
    if (n < 1 || n > ITEMS)
        return 0;
    int capacity = unknown();
    if (capacity < 0 || capacity > CAPACITY)
        return 0;
    for (int i = 0; i < n; i++) {
        weight[i] = unknown();
        value[i] = unknown();
        if (weight[i] < 1 || value[i] < 0 || value[i] > 10000)
            return 0;
    }

    for (int w = 0; w <= capacity; w++)
        best[w] = 0;
    for (int i = 0; i < n; i++)
        for (int w = capacity; w >= weight[i]; w--)
            if (best[w - weight[i]] + value[i] > best[w])
                best[w] = best[w - weight[i]] + value[i];

    for (int i = 0; i < n; i++)
        if (weight[i] <= capacity)
            assert(best[capacity] >= value[i]);
    return 0;
}
