/* Measures a label, cut to fit its column. */
#include <stddef.h>
#include <string.h>

size_t label_length(const char *text) {
    char label[16];
#ifdef FIXED
    strncpy(label, text, sizeof label - 1);
    label[sizeof label - 1] = '\0';
#else
    strncpy(label, text, sizeof label); /* BUG */
#endif
    return strlen(label); /* FAILS */
}

#ifdef DRIVER
int main(void) {
    return label_length("a label that is much too long") > 16;
}
#endif
