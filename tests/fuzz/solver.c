/* The solver's reply to a request for values. Its other replies are only compared with fixed words. */
#include "engine/solver/smtlib.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

void fuzz_one(const char *bytes, size_t size) {
    for (int count = 0; count <= 8 && (size_t)count <= size; count++) {
        Wide *values = NEW(Wide, count);
        bool is_read = smtlib_read_values(bytes, count, values);
        for (int i = 0; is_read && i < count; i++) {
            if (wide_abs(values[i]) >= WIDE_INFINITY)
                abort();
        }
    }
}
