/* How the formats name a place in the source. */
#include "common/alloc.h"
#include "common/fs.h"
#include "engine/evidence/formats.h"

#include <stdlib.h>

const char *evidence_place(Site site) {
    char *printable =
        alloc_printable(arena_format("%s:%d: %s", fs_base_name(site.function->file), site.line, site.function->name));
    const char *place = arena_format("%s", printable);
    free(printable);
    return place;
}
