/* Decodes a character of one to three bytes. */

int utf8_next(const unsigned char *p, const unsigned char *end) {
    if (p >= end)
        return -1;
    if (p[0] < 0x80)
        return p[0];
    if (end - p < 2)
        return -1;
    if (p[0] < 0xe0)
        return (p[0] & 0x1f) << 6 | (p[1] & 0x3f);
#ifdef FIXED
    if (end - p < 3)
        return -1;
#endif
    return (p[0] & 0x0f) << 12 | (p[1] & 0x3f) << 6 | (p[2] & 0x3f); /* BUG */
}

#ifdef DRIVER
int main(void) {
    unsigned char text[] = {0xe2, 0x82};
    utf8_next(text, text + 2);
}
#endif
