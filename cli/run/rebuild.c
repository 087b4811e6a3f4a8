/* A build tool compiles only what is out of date, so in a tree that is already built Holdfast would see nothing. And
 * Maven would later take classes with checks for up to date, and ship them.
 *
 * The answer to both is to backdate the product, which every tool that goes by times then makes again. Nothing of the
 * user's is deleted, and a file that the command did not remake gets its time back. A ledger lists what earlier runs
 * built, so that the next one stays incremental. */
#include "cli/run/run.h"
#include "common/fs.h"
#include "common/json_fields.h"
#include "common/record_amend.h"
#include "common/record_folder.h"
#include "common/stamp.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* 2 January 1980: a zip file can hold no earlier year. */
static const struct timespec LONG_AGO = {.tv_sec = 315619200};

static bool set_time(const char *path, struct timespec modified) {
    struct timespec times[] = {{.tv_nsec = UTIME_OMIT}, modified};
    return utimensat(AT_FDCWD, path, times, AT_SYMLINK_NOFOLLOW) == 0;
}

static bool is_backdated(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && status.st_mtim.tv_sec == LONG_AGO.tv_sec;
}

static const char *time_text(struct timespec time) {
    return arena_format("%lld.%09ld", (long long)time.tv_sec, time.tv_nsec);
}

static const char *ledger_path(const Run *run) {
    return arena_format("%s/built.json", run->own_folder);
}

/* With other settings, facts or tools, the same source gives another object and another record. */
static const char *setup_of(const Run *run) {
    char *stamp = stamp_of_setup(run->settings, NULL, NULL);
    const char *setup = arena_format("%s %s", stamp, run->records);
    free(stamp);
    return setup;
}

static bool is_valid(json_object *ledger, const char *setup) {
    json_object *records = json_field(ledger, "records");
    for (int i = 0; i < json_count(records); i++) {
        if (access(json_text(json_item(records, i), ""), F_OK) != 0)
            return false;
    }
    return strcmp(json_text(json_field(ledger, "setup"), ""), setup) == 0;
}

/* An empty one when it is missing, or no longer speaks for the records. */
static json_object *ledger_read(const Run *run) {
    const char *setup = setup_of(run);
    json_object *ledger = json_object_from_file(ledger_path(run));
    if (is_valid(ledger, setup))
        return ledger;
    json_object_put(ledger);
    ledger = json_object_new_object();
    json_set_text(ledger, "note", GENERATED_NOTE);
    json_set_text(ledger, "setup", setup);
    return ledger;
}

static bool ledger_has(json_object *ledger, const Product *product) {
    json_object *time = json_field(json_field(ledger, "products"), product->path);
    return strcmp(json_text(time, ""), time_text(product->modified)) == 0;
}

/* A ledger that cannot be written only costs the next run a rebuild. */
static void ledger_write(const Run *run, json_object *ledger, Products built) {
    json_object *times = json_set_object(ledger, "products");
    EACH(product, built)
        json_set_text(times, product->path, time_text(product->modified));
    RecordPaths paths = {0};
    records_list(run->records, &paths);
    json_object *records = json_set_array(ledger, "records");
    EACH(path, paths)
        json_object_array_add(records, json_object_new_string(*path));
    const char *text = json_object_to_json_string(ledger);
    fs_write_atomically(ledger_path(run), text, strlen(text));
}

Products rebuild_request(Run *run) {
    run->ledger = ledger_read(run);
    Products products = products_find(run->build_folders);
    Products requested = {0};
    EACH(product, products) {
        if (!ledger_has(run->ledger, product))
            PUSH(requested, *product);
    }
    /* All times were read first, since two names may be links to one file. */
    EACH(product, requested)
        set_time(product->path, LONG_AGO);
    return requested;
}

/* Before it recompiles, Maven deletes the classes that it has listed. With useIncrementalCompilation off it lists none,
 * and would pack a support class that nothing uses any more. */
static bool would_outlive_its_class(const char *path) {
    static const char classes[] = "/target/classes/";
    const char *output = strstr(path, classes);
    if (!output || !fs_has_suffix(path, SUPPORT_CLASS))
        return false;
    const char *module = arena_format("%.*s", (int)(output - path), path);
    char *list = fs_read_file(
        arena_format("%s/target/maven-status/maven-compiler-plugin/compile/default-compile/createdFiles.lst", module),
        NULL);
    bool is_listed = list && strstr(list, output + strlen(classes));
    free(list);
    return !is_listed && access(arena_format("%s/pom.xml", module), F_OK) == 0;
}

static void keep_checks_from_shipping(Products products) {
    EACH(product, products) {
        if (would_outlive_its_class(product->path) && unlink(product->path) == 0)
            continue;
        if (product->has_java_checks && !set_time(product->path, LONG_AGO))
            complain("cannot backdate %s: %s; it has checks, so clean before a release", product->path,
                     strerror(errno));
    }
}

/* No build but this one may use what has probes in it. */
static void retire_traced(Products built) {
    EACH(product, built) {
        if (fs_has_suffix(product->path, TRACER_CLASS))
            unlink(product->path);
        else if (!set_time(product->path, LONG_AGO) && errno != ENOENT)
            complain("cannot backdate %s: %s; it is traced, so clean before the next build", product->path,
                     strerror(errno));
    }
}

Products rebuild_finish(Run *run, Products requested, bool has_recorded) {
    json_object *times_before = json_object_new_object();
    EACH(product, requested) {
        if (is_backdated(product->path))
            set_time(product->path, product->modified);
        json_set_text(times_before, product->path, time_text(product->modified));
    }

    Products products = products_find(run->build_folders);
    Products built = {0};
    EACH(product, products) {
        const char *time_before = json_text(json_field(times_before, product->path), "");
        if (strcmp(time_before, time_text(product->modified)) != 0)
            PUSH(built, *product);
    }
    /* With no record to show for them, new products came from a compiler that Holdfast did not reach. */
    bool is_traced = settings_text(run->settings, "trace");
    if (has_recorded && !is_traced)
        ledger_write(run, run->ledger, built);
    keep_checks_from_shipping(products);
    if (is_traced)
        retire_traced(built);
    json_object_put(run->ledger);
    json_object_put(times_before);
    return products;
}
