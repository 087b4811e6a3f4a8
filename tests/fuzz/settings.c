/* The same text as holdfast.conf, as the file of suppressions, and as a remote cache's address. */
#include "cache/address.h"
#include "common/suppressions.h"
#include "tests/fuzz/fuzz.h"

void fuzz_one(const char *bytes, size_t size) {
    fuzz_write("holdfast.conf", bytes, size);
    fuzz_write("holdfast.suppressions", bytes, size);
    Settings *settings = settings_new();
    settings_set(settings, "remote-cache", bytes);
    settings_set(settings, "suppressions", "holdfast.suppressions");
    settings_load(settings, NULL);
    settings_wants_file(settings, "src/vendor/a.c");
    settings_wants_function(settings, "squeeze");
    settings_list_has(settings, "checks", "overflow");
    settings_number(settings, "cache-size");
    Suppressions suppressions;
    suppressions_read(settings, &suppressions);
    suppressions_add(&suppressions, (Suppression){"a.c", "take", "n >= 0"});
    RemoteAddress address;
    remote_address_parse(bytes, &address);
    remote_address_free(&address);
    settings_free(settings);
}
