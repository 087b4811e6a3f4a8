#include "tests/fuzz/fuzz.h"

#include "engine/memory/memory.h"

#include <stdlib.h>
#include <string.h>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    Arena *outer = arena_switch(arena);
    char *bytes = calloc(size + 1, 1);
    if (!bytes)
        abort();
    memcpy(bytes, data, size);
    fuzz_one(bytes, size);
    free(bytes);
    arena_switch(outer);
    arena_free(arena);
    return 0;
}

Driver *fuzz_driver(void) {
    static json_object *unit;
    static Driver driver;
    if (!unit) {
        unit = json_object_from_file("unit.json");
        driver.settings = settings_new();
        driver.budget.effort = &EFFORT_QUICK;
        settings_set(driver.settings, "solver", "/nonexistent");
        settings_set(driver.settings, "cache-dir", "cache");
        settings_load(driver.settings, NULL);
        driver_open(&driver);
    }
    const char *error;
    driver.program = (Program){0};
    const Unit *addressed = ir_read_unit(unit, &error);
    if (!addressed)
        abort();
    PUSH(driver.program.units, memory_promote_unit(addressed, (Environment){0}));
    return &driver;
}

void fuzz_write(const char *name, const char *bytes, size_t size) {
    FILE *file = fopen(name, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        abort();
}
