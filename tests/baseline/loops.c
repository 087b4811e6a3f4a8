/* Loops whose facts the tests accept, and then edit. */
#include <assert.h>
#include <stddef.h>

struct node {
    int key;
    struct node *next;
};

struct tally {
    short counts[20];
    int total;
};

int notify(int position);

int squeeze(char *text, int length) {
    int w = 0;
    for (int r = 0; r < length; r++) {
        if (text[r] != ' ')
            text[w++] = text[r];
    }
    assert(w >= 0);
    return w;
}

int depth_of(const struct node *node, int key) {
    int depth = 0;
    while (node && node->key != key) {
        node = node->next;
        depth++;
    }
    return node ? depth : -1;
}

void count(struct tally *tally, const unsigned char *in, size_t left) {
    while (left--) {
        int letter = *in++;
        if (letter > 19)
            return;
        tally->counts[letter]++;
        tally->total += letter;
    }
}

void announce(int first, int last) {
    for (int k = first; k < last; k++)
        notify(k + 1);
}
