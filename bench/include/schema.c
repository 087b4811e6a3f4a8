/* Chooses a mutant, or notes which ones a run reaches: see schema.h. */
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static int chosen = -1;
static int sites_file = -1;
static char is_noted[1 << 16];

__attribute__((constructor)) static void start(void) {
    if (getenv("MUTANT"))
        chosen = atoi(getenv("MUTANT"));
    else if (getenv("SITES"))
        sites_file = open(getenv("SITES"), O_WRONLY);
}

int schema_is_chosen(int site) {
    if (sites_file >= 0 && !is_noted[site]) {
        is_noted[site] = 1;
        if (pwrite(sites_file, "1", 1, site) != 1)
            abort();
    }
    return site == chosen;
}
