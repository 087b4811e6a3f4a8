/* One plain loop. It exits 0 when the sum is right and errno has not changed. */
#include <errno.h>

__attribute__((noinline)) int count(int n) {
    int sum = 0;
    for (int i = 0; i < n; i++)
        sum += i;
    return sum;
}

#ifndef LIBRARY
int main(void) {
    *(volatile int *)&errno = EDOM;
    return count(6) != 15 || *(volatile int *)&errno != EDOM;
}
#endif
