/* Loops that are certain to go wrong for some values of n: `doomed KIND N`. It prints whether any iteration ran,
 * even when the program aborts. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct queue {
    int length;
    short items[8];
    int capacity;
};

static int values[10];
static int grid[3][4];
static struct queue queue;

void up(int n) {
    for (int i = 0; i < n; i++)
        values[i] = 1;
}

void down(int n) {
    for (int i = 9; i >= n; i--)
        values[i] = 1;
}

void nest(int n) {
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < n; column++)
            grid[row][column] = 1;
    }
}

void field(struct queue *q, int n) {
    for (int i = 0; i < n; i++)
        q->items[q->length++] = 1;
}

void divisor(int n) {
    for (int i = 0; i < 4; i++)
        values[i] = 1 + 12 / n;
}

void pointer(int n) {
    int *p = values;
    while (n-- > 0)
        *p++ = 1;
}

static void say_whether_anything_ran(int signal_number) {
    (void)signal_number;
    int ran = values[0] || values[9] || grid[0][0] || queue.length;
    (void)!write(STDOUT_FILENO, ran ? "ran\n" : "not\n", 4);
}

int main(int count, char **arguments) {
    if (count != 3)
        return 2;
    signal(SIGABRT, say_whether_anything_ran);
    const char *kind = arguments[1];
    int n = atoi(arguments[2]);
    if (strcmp(kind, "up") == 0)
        up(n);
    else if (strcmp(kind, "down") == 0)
        down(n);
    else if (strcmp(kind, "nest") == 0)
        nest(n);
    else if (strcmp(kind, "field") == 0)
        field(&queue, n);
    else if (strcmp(kind, "divisor") == 0)
        divisor(n);
    else
        pointer(n);
    say_whether_anything_ran(0);
    return 0;
}
