/* A trace file. What is read must be written so that it reads again. */
#include "engine/observe/trace.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

void fuzz_one(const char *bytes, size_t size) {
    Tallies tallies = {0};
    if (tallies_parse(&tallies, (const uint8_t *)bytes, size))
        return;
    EACH(tally, tallies.all) {
        for (int value = 0; value < (*tally)->header.count; value++)
            tally_classes(*tally, value);
        tallies_use(&tallies, (*tally)->header);
    }
    Tallies again = {0};
    if (!tallies_write(&tallies, "kept.trace") || tallies_read_file(&again, "kept.trace"))
        abort();
}
