/* A radix tree with copy on write. A node may be changed in place only by the array whose stamp it bears, and copying
 * gives both arrays new stamps. A NULL node stands for slots that are all NULL. */
#include "engine/graph/values.h"

enum { DIGIT_BITS = 4, FAN_OUT = 1 << DIGIT_BITS };

typedef struct Node {
    uint64_t stamp;
    union {
        struct Node *children[FAN_OUT];
        Term terms[FAN_OUT]; /* at height 0 */
    };
} Node;

struct Values {
    Arena *arena;
    Node *root;
    int height;
    uint64_t stamp;
};

static const Node EMPTY;
static uint64_t last_stamp;

Values *values_new(Arena *arena, int size) {
    Values *values = NEW_IN(arena, Values, 1);
    *values = (Values){.arena = arena, .stamp = ++last_stamp};
    for (long capacity = FAN_OUT; capacity < size; capacity *= FAN_OUT)
        values->height++;
    return values;
}

Values *values_copy(Arena *arena, Values *original) {
    Values *copy = NEW_IN(arena, Values, 1);
    *copy = (Values){arena, original->root, original->height, ++last_stamp};
    original->stamp = ++last_stamp;
    return copy;
}

static int digit_of(int slot, int height) {
    return (slot >> (height * DIGIT_BITS)) % FAN_OUT;
}

Term values_get(const Values *values, int slot) {
    const Node *node = values->root;
    for (int height = values->height; node && height > 0; height--)
        node = node->children[digit_of(slot, height)];
    return node ? node->terms[digit_of(slot, 0)] : NULL;
}

static Node *writable(const Values *values, Node *node) {
    if (node && node->stamp == values->stamp)
        return node;
    Node *copy = arena_copy(values->arena, node ? node : &EMPTY, sizeof(Node));
    copy->stamp = values->stamp;
    return copy;
}

void values_set(Values *values, int slot, Term value) {
    if (values_get(values, slot) == value)
        return;
    Node *node = values->root = writable(values, values->root);
    for (int height = values->height; height > 0; height--) {
        Node **child = &node->children[digit_of(slot, height)];
        node = *child = writable(values, *child);
    }
    node->terms[digit_of(slot, 0)] = value;
}

static void replace(Values *values, const Node *node, int height, int prefix, const Term *from_and_to) {
    for (int i = 0; node && i < FAN_OUT; i++) {
        if (height > 0)
            replace(values, node->children[i], height - 1, prefix * FAN_OUT + i, from_and_to);
        else if (node->terms[i] == from_and_to[0])
            values_set(values, prefix * FAN_OUT + i, from_and_to[1]);
    }
}

void values_replace(Values *values, Term from, Term to) {
    replace(values, values->root, values->height, 0, (Term[]){from, to});
}

/* A node that ends up empty is dropped, so that the next call passes over it. */
static Node *cleared(const Values *values, Node *node, const Node *mask, int height) {
    if (!node || !mask)
        return node;
    bool is_empty = true;
    for (int i = 0; i < FAN_OUT; i++) {
        if (height > 0) {
            Node *child = cleared(values, node->children[i], mask->children[i], height - 1);
            if (child != node->children[i]) {
                node = writable(values, node);
                node->children[i] = child;
            }
            is_empty &= !child;
        } else {
            if (node->terms[i] && mask->terms[i]) {
                node = writable(values, node);
                node->terms[i] = NULL;
            }
            is_empty &= !node->terms[i];
        }
    }
    return is_empty ? NULL : node;
}

void values_clear(Values *values, const Values *mask) {
    values->root = cleared(values, values->root, mask->root, values->height);
}

/* `prefix` holds the digits that lead to the two nodes. */
static void list_differences(const Node *x, const Node *y, int height, int prefix, IntList *slots) {
    if (x == y)
        return;
    x = x ? x : &EMPTY;
    y = y ? y : &EMPTY;
    for (int i = 0; i < FAN_OUT; i++) {
        if (height > 0)
            list_differences(x->children[i], y->children[i], height - 1, prefix * FAN_OUT + i, slots);
        else if (x->terms[i] != y->terms[i])
            PUSH(*slots, prefix * FAN_OUT + i);
    }
}

void values_list_differences(const Values *x, const Values *y, IntList *slots) {
    list_differences(x->root, y->root, x->height, 0, slots);
}
