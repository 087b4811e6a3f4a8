/* Reads a word and tells whether it is "yes". */
#include <stdio.h>
#include <string.h>

int confirmed(FILE *in) {
    char word[8];
#ifdef FIXED
    if (fscanf(in, "%7s", word) != 1)
#else
    if (fscanf(in, "%8s", word) != 1) /* BUG */
#endif
        return 0;
    return strcmp(word, "yes") == 0;
}

#ifdef DRIVER
int main(void) {
    char text[] = "certainly";
    return confirmed(fmemopen(text, sizeof text, "r"));
}
#endif
