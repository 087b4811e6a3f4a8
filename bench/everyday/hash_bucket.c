/* Counts keys by bucket. */

#define BUCKETS 31

static unsigned hits[BUCKETS];

static unsigned hash(const char *key) {
    unsigned h = 5381;
    while (*key)
        h = h * 33 + (unsigned char)*key++;
    return h;
}

unsigned count_key(const char *key) {
#ifdef FIXED
    unsigned h = hash(key);
#else
    int h = hash(key); /* BUG */
#endif
    return ++hits[h % BUCKETS]; /* FAILS */
}

#ifdef DRIVER
int main(void) {
    count_key("content-type");
    count_key("content-length");
    count_key("accept");
    count_key("user-agent");
}
#endif
