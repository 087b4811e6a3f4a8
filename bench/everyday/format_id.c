/* Prints a number with a prefix. */
#include <stdio.h>

int print_id(int id) {
#ifdef FIXED
    char text[16];
#else
    char text[12]; /* BUG */
#endif
    sprintf(text, "id=%d", id); /* FAILS */
    return puts(text);
}

#ifdef DRIVER
int main(void) {
    print_id(-2000000000);
}
#endif
