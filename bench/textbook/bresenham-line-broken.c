// Bresenham's line in the first octant: every pixel is within half a unit of the line, and the last is the end point.
// Bug: the decision variable starts without its factor of two.
#include <assert.h>

int unknown(void);

int main(void) {
    int dx = unknown();
    if (dx < 1 || dx > 1000)
        return 0;
    int dy = unknown();
    if (dy < 0 || dy > dx)
        return 0;

    int y = 0;
    int decision = dy - dx;
    for (int x = 1; x <= dx; x++) {
        if (decision > 0) {
            y++;
            decision -= 2 * dx;
        }
        decision += 2 * dy;
        int error = 2 * (x * dy - y * dx);
        assert(-dx <= error && error <= dx);
    }
    assert(y == dy);
    return 0;
}
