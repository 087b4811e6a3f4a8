/* Each call gives any value. Under bench/whole-programs --confirm, they come from bench/include/nondet.c. */
#include <alloca.h>
#include <limits.h>
#include <stdlib.h>

int __VERIFIER_nondet_int(void);
char __VERIFIER_nondet_char(void);
