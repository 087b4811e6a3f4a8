/* The program that the fuzzers' inputs are about. */
#include <assert.h>

struct tally {
    short counts[20];
    int total;
};

int notify(int position);

int count(struct tally *tally, const unsigned char *text, int length, unsigned step) {
    int w = 0;
    for (int r = 0; r < length; r++) {
        for (int k = 0; k < text[r]; k++)
            tally->counts[k] += notify(w);
        if (text[r] != ' ')
            w++;
        tally->total = (int)(r / step);
    }
    assert(w >= 0 && w != 3);
    return w;
}

void clear(int *values, int count) {
    for (int i = 0; i < count; i++)
        values[i] = 0;
}

int diagonal(int size, int count) {
    int square[size][size];
    int bits = 0;
    for (int i = 0; i < count; i++) {
        int row[size + 1];
        row[i] = square[i][i] = i;
        bits |= row[i];
    }
    return bits;
}
