#include <assert.h>

int count_spaces(const char *text, int length) {
    int spaces = 0;
    for (int i = 0; i < length; i++)
        if (text[i] == ' ')
            spaces++;
    assert(spaces <= length || length < 0);
    return spaces;
}
