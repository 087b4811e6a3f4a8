/* An index that is itself an element needs a fact about every element, at the effort of `check` too. */
// prove: --effort quick

int reversed(int n) {
    int order[64], own[64] = {0}, sum = 0;
    if (n < 1 || n > 64)
        return 0;
    for (int i = 0; i < n; i++)
        order[i] = n - 1 - i;
    for (int i = 0; i < n; i++) {
        int place = order[i];
        sum ^= own[place]; // index proved
    }
    return sum;
}

int one_too_far(int n) {
    int order[64], own[64] = {0}, sum = 0;
    if (n < 1 || n > 64)
        return 0;
    for (int i = 0; i < n; i++)
        order[i] = n - i;
    for (int i = 0; i < n; i++) {
        int place = order[i];
        sum ^= own[place]; // index not proved
    }
    return sum;
}
