// Dijkstra's joint computation of gcd and lcm: their product is the product of the inputs.
// Bug: the second inner loop accumulates into the wrong variable.
#include <assert.h>

int unknown(void);

int main(void) {
    int a = unknown();
    if (a < 1 || a > 10000)
        return 0;
    int b = unknown();
    if (b < 1 || b > 10000)
        return 0;

    int x = a, y = b;
    long long u = b, v = 0;
    while (x != y) {
        while (x > y) {
            x -= y;
            v += u;
        }
        while (y > x) {
            y -= x;
            v += u;
        }
    }
    long long lcm = u + v;
    assert(x * lcm == a * b);
    return 0;
}
