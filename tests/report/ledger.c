/* Input for the tests of reports, which know its line numbers. */
#include <assert.h>

int balance[7];

unsigned squeeze(char *text, unsigned length) {
    unsigned w = 0;
    /* </code></div><script>document.title = "forged"</script> &amp; <img src=x onerror=alert(1)> */
    for (unsigned r = 0; r < length; r++) {
        if (text[r] != ' ')
            text[w++] = text[r];
    }
    assert(w <= length);
    return w;
}

void reset(int days) {
    for (int day = 0; day < days; day++)
        balance[day] = 0;
}

int half(float share) {
    int rounded = (int)(share * share);
    assert(rounded >= 0);
    return rounded / 2;
}
