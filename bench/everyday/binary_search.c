/* Searches a sorted array. */

int contains(const int *items, int count, int wanted) {
    int low = 0;
#ifdef FIXED
    int high = count > 0 ? count - 1 : -1;
#else
    int high = count; /* BUG */
#endif
    while (low <= high) {
        int middle = low + (high - low) / 2;
        if (items[middle] == wanted) /* FAILS */
            return 1;
        if (items[middle] < wanted)
            low = middle + 1;
        else
            high = middle - 1;
    }
    return 0;
}

#ifdef DRIVER
int main(void) {
    int items[] = {1, 3, 5};
    return contains(items, 3, 9);
}
#endif
