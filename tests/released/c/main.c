#include <assert.h>

int squeeze(char *text, int length);

int spaces(const char *text, int length) {
    int w = 0;
    for (int r = 0; r < length; r++)
        w += text[r] == ' ';
    assert(w != 2);
    return w;
}

int main(void) {
    return squeeze(0, 0);
}
