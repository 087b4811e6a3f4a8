/* The part of each case's program that Holdfast does not see. It runs the case that the first argument names. */
#include <dlfcn.h>

static int *remembered;
int outside_global;

void overwrite(int *target) {
    *target = 99;
}

void remember(int *target) {
    remembered = target;
}

void overwrite_remembered(void) {
    *remembered = 99;
}

void call_back(void (*function)(void)) {
    function();
}

int counter(void) {
    static int calls;
    return ++calls;
}

void change_outside_global(void) {
    outside_global++;
}

int replaced_at_link_time(void) {
    return 2;
}

int main(int count, char **arguments) {
    void (*run)(void) = count == 2 ? (void (*)(void))dlsym(RTLD_DEFAULT, arguments[1]) : 0;
    if (!run)
        return 2;
    run();
    return 0;
}
