/* Stands in for libFuzzer in an ordinary build: gives the target each file that is named, and counts them. */
#include "common/fs.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        size_t size;
        char *bytes = fs_read_file(argv[i], &size);
        if (!bytes) {
            perror(argv[i]);
            return 2;
        }
        LLVMFuzzerTestOneInput((const uint8_t *)bytes, size);
        free(bytes);
    }
    printf("%d read\n", argc - 1);
    return 0;
}
