/* The files of a whole program share their public names, and no others. */
// prove: --entry main
#include <assert.h>
#include <stdlib.h>

// program: values cross files
extern int total;
void add(int);
int main(void) {
    add(3);
    assert(total == 5); // proved
}
// file: library.c
int total = 2;
void add(int n) {
    while (n-- > 0)
        total++;
}

// program: and refute there too
extern int total;
void add(int);
int main(void) {
    add(3);
    assert(total == 3); // refuted
}
// file: library.c
int total = 2;
void add(int n) {
    while (n-- > 0)
        total++;
}

// program: statics of one name stay apart
static int x;
void set(void);
int main(void) {
    set();
    assert(x == 0); // proved
}
// file: other.c
static int x;
void set(void) {
    x = 1;
}

// program: a static loses its value in a call through another file
static int x;
void relay(void);
void set(void) {
    x = 1;
}
int main(void) {
    x = 0;
    relay();
    assert(x == 0); // refuted
}
// file: relay.c
void set(void);
void relay(void) {
    set();
}

// program: and has the new one
static int x;
void relay(void);
void set(void) {
    x = 1;
}
int main(void) {
    x = 0;
    relay();
    assert(x == 1); // proved
}
// file: relay.c
void set(void);
void relay(void) {
    set();
}
