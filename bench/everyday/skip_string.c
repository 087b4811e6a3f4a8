/* Finds the end of a quoted string, from after its opening quote. */

const char *skip_string(const char *p) {
    while (*p && *p != '"') { /* FAILS */
#ifdef FIXED
        if (*p == '\\' && p[1])
#else
        if (*p == '\\') /* BUG */
#endif
            p++;
        p++;
    }
    return p;
}

#ifdef DRIVER
int main(void) {
    char text[] = "ab\\";
    return *skip_string(text);
}
#endif
