// flags: -O2
/* GCC merges two tests of one field into a test of some bits of the struct, which must be read as that field. */
#include <assert.h>

struct item {
    struct item *next;
    int kind, flags;
};

void has_one_bit_and_lacks_another(int flags) {
    struct item item = {0, 0, flags};
    const struct item *p = &item;
    if (!(p->flags & 16) || (p->flags & 256))
        return;
    assert(p->flags != 0); // proved
    assert(p->flags > 0);  // refuted
}

void says_nothing_of_its_neighbour(int kind, int flags) {
    struct item item = {0, kind, flags};
    const struct item *p = &item;
    if (!(p->flags & 16) || (p->flags & 256))
        return;
    assert(p->kind != 0); // refuted
}
