/* Loops for every kind of edit to work on. It prints a digest of what they compute. */
int printf(const char *format, ...);

#define TWICE(x) ((x) + (x))
#define SPIN(n)                                                                                                        \
    while ((n) > 0)                                                                                                    \
    (n)--

int table[8];

int scan(int limit) {
    int total = 30, step = 1;
    SPIN(step);
    while (step < limit) {
        if (total > 9 && step != 4)
            total -= TWICE(step);
        step++;
    }
    return total;
}

int fill(int seed) {
    int i, sum = 0, last = 0;
    for (i = 0; i < 8; i++)
        table[i] = seed;
    for (i = 1; i <= 6; i++) {
        if (i % 2)
            sum += table[i] * i;
        else
            sum = sum * 3;
        last = i;
        seed++;
        sum += seed;
    }
    return sum + last;
}

int main(void) {
    printf("%d %d\n", scan(7), fill(5));
    return 0;
}
