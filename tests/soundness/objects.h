/* The types and objects that the cases about memory point to. */
#include "suite.h"

struct pair {
    int first;
    int second;
};
struct node {
    struct node *next;
    int value;
    int items[4];
};
union overlay {
    int whole;
    short half;
    float real;
    unsigned char bytes[4];
    struct {
        unsigned low : 4;
    };
};
typedef short __attribute__((may_alias)) any_short;

static int cells[4];
static int grid[2][2];
static struct pair pair;
static struct node other;
static struct node ring = {.next = &ring};
static union overlay overlay;
static int global;
static int *cursor = cells;
