/* Holdfast's public header. HOLDFAST_SKIP needs nothing else; the functions are in the optional libholdfast. */
#ifndef HOLDFAST_H
#define HOLDFAST_H

/* Put before a function, it keeps Holdfast from analysing the function or adding checks to it. */
#ifdef __has_attribute
#if __has_attribute(holdfast_skip)
#define HOLDFAST_SKIP __attribute__((holdfast_skip))
#endif
#endif
#ifndef HOLDFAST_SKIP
#define HOLDFAST_SKIP
#endif

#ifdef __GNUC__
#define HOLDFAST_API __attribute__((visibility("default")))
#else
#define HOLDFAST_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    HOLDFAST_ABORT, /* Call abort(). */
    HOLDFAST_LOG,   /* Go on, and do not report this check again. */
    HOLDFAST_TRAP   /* Execute a trap instruction. */
} HoldfastAction;

/* The strings last until the handler returns. */
typedef struct {
    const char *message; /* The whole line, without its newline. */
    const char *file;
    unsigned line;
    const char *function;
    const char *grade;     /* "proved", "necessary", "baseline" or "suggested". */
    const char *condition; /* Such as "w <= r". */
    const char *values;    /* Such as "w = 3, r = 2"; may be empty. */
    HoldfastAction action; /* What the settings ask for. */
} HoldfastFailure;

/* Runs in place of the message on standard error, on the thread that failed, and returns what is to happen next. */
typedef HoldfastAction (*HoldfastHandler)(const HoldfastFailure *failure);

/* Returns the previous handler. NULL stands for the default, which prints the message. */
HOLDFAST_API HoldfastHandler holdfast_set_handler(HoldfastHandler handler);

#ifdef __cplusplus
}
#endif

#endif
