// Breadth-first search: every vertex reached, but the source, has a parent with an edge to it, one level nearer.
#include <assert.h>

#define MAX 100

int unknown(void);

static int adjacent[MAX][MAX];
static int level[MAX], parent[MAX], queue[MAX];

static void explore(int n, int source) {
    for (int v = 0; v < n; v++)
        level[v] = -1;
    int head = 0, tail = 0;
    level[source] = 0;
    queue[tail++] = source;
    while (head < tail) {
        int u = queue[head++];
        for (int v = 0; v < n; v++) {
            if (adjacent[u][v] && level[v] < 0) {
                level[v] = level[u] + 1;
                parent[v] = u;
                queue[tail++] = v;
            }
        }
    }
}

int main(void) {
    int n = unknown();
    if (n < 1 || n > MAX)
        return 0;
    int source = unknown();
    if (source < 0 || source >= n)
        return 0;
    for (int u = 0; u < n; u++)
        for (int v = 0; v < n; v++)
            adjacent[u][v] = unknown() % 2 != 0;

    explore(n, source);
    for (int v = 0; v < n; v++) {
        if (v != source && level[v] >= 0) {
            assert(adjacent[parent[v]][v]);
            assert(level[v] == level[parent[v]] + 1);
        }
    }
    return 0;
}
