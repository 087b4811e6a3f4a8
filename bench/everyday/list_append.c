/* Appends to a linked list, which may be empty. */
#include <stddef.h>

struct node {
    struct node *next;
    int value;
};

struct node *list_append(struct node *head, struct node *item) {
    item->next = NULL;
#ifdef FIXED
    if (!head)
        return item;
#endif
    struct node *last = head;
    while (last->next) /* BUG */
        last = last->next;
    last->next = item;
    return head;
}

#ifdef DRIVER
int main(void) {
    struct node item = {0};
    list_append(NULL, &item);
}
#endif
