// Inserting into a binary heap keeps every parent at least as large as its children.
#include <assert.h>

#define MAX 1000

int unknown(void);

static int heap[MAX];
static int size;

static void push(int value) {
    int i = size++;
    while (i > 0) {
        int parent = (i - 1) / 2;
        if (heap[parent] >= value)
            break;
        heap[i] = heap[parent];
        i = parent;
    }
    heap[i] = value;
}

int main(void) {
    int n = unknown();
    if (n < 0 || n > MAX)
        return 0;
    for (int i = 0; i < n; i++)
        push(unknown());

    for (int i = 1; i < size; i++)
        assert(heap[(i - 1) / 2] >= heap[i]);
    return 0;
}
