/* Run-length encoding: two nested loops that share a cursor. */
#include "runs.h"

size_t encode_runs(const char *in, size_t length, char *out) {
    size_t written = 0;
    size_t start = 0;
    while (start < length) {
        size_t end = start + 1;
        while (end < length && end - start < 9 && in[end] == in[start])
            end++;
        out[written++] = (char)('0' + end - start);
        out[written++] = in[start];
        start = end;
    }
    return written;
}
