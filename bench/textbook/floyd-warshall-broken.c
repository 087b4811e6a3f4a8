// Floyd-Warshall with non-negative weights: no distance is negative or longer than the direct edge.
// Bug: the test reads the second leg backwards.
#include <assert.h>

#define MAX 100

int unknown(void);

int main(void) {
    int edge[MAX][MAX], dist[MAX][MAX];
    int n = unknown();
    if (n < 1 || n > MAX)
        return 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            edge[i][j] = unknown();
            if (edge[i][j] < 0 || edge[i][j] > 10000)
                return 0;
            dist[i][j] = i == j ? 0 : edge[i][j];
        }
    }

    for (int k = 0; k < n; k++)
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
                if (dist[i][k] + dist[j][k] < dist[i][j])
                    dist[i][j] = dist[i][k] + dist[k][j];

    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            assert(0 <= dist[i][j] && dist[i][j] <= edge[i][j]);
    return 0;
}
