/* Makes a generated program print what it really does, in the form that bench/traces.py reads. It knows the names that
 * bench/generators/c_programs.py gives to variables and fields. */
#include <stddef.h>

#define SHOW_NUMBER(name)                                                                                              \
    ((name) < 0 ? printf("\"" #name "\": %ld, ", (long)(name)) : printf("\"" #name "\": %lu, ", (unsigned long)(name)))
#define SHOW_POINTER(pointer, type) printf("\"" #pointer "\": [%lu, \"" type "\"], ", (unsigned long)(pointer))
#define SHOW_OBJECT(name, type) (SHOW_NUMBER(name), SHOW_POINTER(&name, type))
#define SHOW_STRUCT(name, type) printf("\"" #name "\": [%lu, \"" type "\"], ", (unsigned long)&(name))
#define SHOW_BYTES(object) show_bytes(&(object), sizeof(object))
#define SHOW_FIELD(type, name, its_type) printf("\"" #name "\": [%zu, \"" its_type "\"], ", offsetof(struct type, name))

static void show_bytes(const void *start, size_t size) {
    printf("\"%lu\": \"", (unsigned long)start);
    for (size_t i = 0; i < size; i++)
        printf("%02x", ((const unsigned char *)start)[i]);
    printf("\", ");
}

/* A nested function sees the locals, so that their long list is compiled once and not at every loop. */
#define START                                                                                                          \
    const char *function = __func__;                                                                                   \
    void show_state(const char *event, int line) {                                                                     \
        if (is_trial)                                                                                                  \
            return;                                                                                                    \
        printf("{\"event\": \"%s\", \"function\": \"%s\", \"line\": %d, \"variables\": {", event, function, line);     \
        SHOW_NUMBER(n), SHOW_NUMBER(k), SHOW_NUMBER(i), SHOW_NUMBER(j), SHOW_NUMBER(turn), SHOW_NUMBER(laps);          \
        SHOW_OBJECT(m, "i32"), SHOW_OBJECT(g0, "i32"), SHOW_OBJECT(g1, "i32"), SHOW_OBJECT(g2, "u8");                  \
        SHOW_POINTER(p, "i32"), SHOW_POINTER(q, "i32"), SHOW_POINTER(c, "i32"), SHOW_POINTER(d, "i32");                \
        SHOW_POINTER(e, "i32"), SHOW_POINTER(a, "i32"), SHOW_POINTER(ga, "i32"), SHOW_POINTER(gb, "i32");              \
        SHOW_POINTER(table, "i32"), SHOW_POINTER(b, "u8"), SHOW_POINTER(r, "P"), SHOW_POINTER(t, "P");                 \
        SHOW_POINTER(pa, "P"), SHOW_POINTER(pb, "P"), SHOW_POINTER(s, "S"), SHOW_STRUCT(s0, "S");                      \
        SHOW_STRUCT(s1, "S");                                                                                          \
        printf("}, \"memory\": {");                                                                                    \
        SHOW_BYTES(m), SHOW_BYTES(g0), SHOW_BYTES(g1), SHOW_BYTES(a), SHOW_BYTES(ga), SHOW_BYTES(gb);                  \
        SHOW_BYTES(table), SHOW_BYTES(pa), SHOW_BYTES(pb), SHOW_BYTES(s0), SHOW_BYTES(s1);                             \
        printf("}, \"sizes\": {\"P\": %zu, \"S\": %zu}, \"fields\": {", sizeof(struct P), sizeof(struct S));           \
        SHOW_FIELD(P, x, "i32"), SHOW_FIELD(P, y, "i32"), SHOW_FIELD(P, tag, "i16"), SHOW_FIELD(P, pair, "i32[]");     \
        SHOW_FIELD(S, len, "i32"), SHOW_FIELD(S, pos, "u32"), SHOW_FIELD(S, buf, "i32[]");                             \
        SHOW_FIELD(S, word, "i32"), SHOW_FIELD(S, low, "u8");                                                          \
        printf("}}\n");                                                                                                \
    }                                                                                                                  \
    show_state("start", __LINE__);

static void show_event(const char *event, const char *function, int line, long result) {
    if (!is_trial)
        printf("{\"event\": \"%s\", \"function\": \"%s\", \"line\": %d, \"result\": %ld}\n", event, function, line,
               result);
}

static long show_result(const char *function, long result) {
    show_event("return", function, 0, result);
    return result;
}

#define ENTER show_event("enter", __func__, __LINE__, 0);
#define HEAD show_state("head", __LINE__),
#define RESULT(value) show_result(__func__, value)
#define CLOSED(function) TRY(0, show_event("closed", #function, 0, function()))
