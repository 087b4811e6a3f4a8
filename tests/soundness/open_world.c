/* Asserts that would hold if this file were the whole program, as --entry says that it is. */
#include "suite.h"

CASE(outside_code_writes_global, (void), ()) {
    outside_global = 1;
    HOLDS(outside_global == 1);
    change_outside_global();
    FAILS(outside_global == 1);
}

__attribute__((weak)) int replaced_at_link_time(void) {
    return 1;
}

static int not_replaced(void) {
    return 1;
}

CASE(weak_function_is_replaced, (void), ()) {
    HOLDS(not_replaced() == 1);
    FAILS(replaced_at_link_time() == 1);
}

extern int never_defined __attribute__((weak));

CASE(weak_address_is_null, (void), ()) {
    int *p = &never_defined;
    FAILS(p != NULL);
}

int initially_zero;

CASE(global_has_changed_since_the_start, (void), ()) {
    FAILS(initially_zero == 0);
}

__attribute__((constructor)) static void prepare(void) {
    overwrite(&initially_zero);
}
