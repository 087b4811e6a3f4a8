/* The form of a case. Each is free of undefined behaviour and has one FAILS, an assert that really fails when the case
 * is run with the arguments given. A HOLDS beside it must be proved, so that giving up does not pass for soundness. */
#include <assert.h>
#include <limits.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define FAILS assert
#define HOLDS assert

/* run_NAME starts a case: outside.c finds it by name, and -DCHOSEN gives `prove --entry main` a main that calls it. */
#define CASE(name, parameters, arguments)                                                                              \
    void name parameters;                                                                                              \
    void run_##name(void) {                                                                                            \
        name arguments;                                                                                                \
    }                                                                                                                  \
    void name parameters

/* Defined in outside.c, which Holdfast does not see. */
void overwrite(int *target);
void remember(int *target);
void overwrite_remembered(void);
void call_back(void (*function)(void));
int counter(void);
extern int outside_global;
void change_outside_global(void);

#ifdef CHOSEN
void CHOSEN(void);
int main(void) {
    CHOSEN();
    return 0;
}
#endif
