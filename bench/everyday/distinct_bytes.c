/* Counts the different bytes in a string. */

int distinct_bytes(const char *text) {
    unsigned char seen[256] = {0};
    int count = 0;
    for (; *text; text++) {
#ifdef FIXED
        int c = (unsigned char)*text;
#else
        int c = *text; /* BUG */
#endif
        if (!seen[c]) /* FAILS */
            count++;
        seen[c] = 1;
    }
    return count;
}

#ifdef DRIVER
int main(void) {
    distinct_bytes("caf\xe9");
}
#endif
