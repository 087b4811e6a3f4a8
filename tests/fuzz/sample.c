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
