/* Reads a short reply and tells whether it is "ok". */
#include <stddef.h>
#include <stdio.h>
#include <string.h>

int reply_is_ok(FILE *in) {
    char reply[16];
#ifdef FIXED
    size_t got = fread(reply, 1, sizeof reply - 1, in);
#else
    size_t got = fread(reply, 1, sizeof reply, in); /* BUG */
#endif
    reply[got] = '\0'; /* FAILS */
    return strcmp(reply, "ok") == 0;
}

#ifdef DRIVER
int main(void) {
    char text[] = "a reply of more than sixteen bytes";
    return reply_is_ok(fmemopen(text, sizeof text, "r"));
}
#endif
