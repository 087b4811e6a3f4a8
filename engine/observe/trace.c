/* Makes, reads and merges trace files. A program with a bug may have written anywhere in one, so nothing is trusted. */
#include "engine/observe/trace.h"

#include "common/file_tree.h"
#include "common/fnv.h"
#include "common/fs.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAGIC_SIZE = sizeof TRACE_MAGIC - 1, MOST_BYTES = TRACE_MOST_MEGABYTES << 20 };

size_t layout_file_size(const TraceLayout *layout) {
    return MAGIC_SIZE + layout->size;
}

size_t layout_add(TraceLayout *layout, ProbeHeader probe) {
    size_t offset = layout_file_size(layout);
    if (offset + trace_probe_size((size_t)probe.count) > MOST_BYTES)
        return 0;
    PUSH(layout->probes, probe);
    layout->size += trace_probe_size((size_t)probe.count);
    return offset;
}

/* The room is reserved now, because a write to a mapped file on a full disk would kill the test. */
static bool write_headers(const TraceLayout *layout, int file) {
    size_t size = layout_file_size(layout);
    errno = fs_size_is_allowed(size) ? posix_fallocate(file, 0, (off_t)size) : EFBIG;
    bool is_written = errno == 0 && pwrite(file, TRACE_MAGIC, MAGIC_SIZE, 0) == MAGIC_SIZE;
    size_t offset = MAGIC_SIZE;
    EACH(probe, layout->probes) {
        uint64_t words[] = {probe->key, (uint64_t)probe->count};
        is_written = is_written && pwrite(file, words, sizeof words, (off_t)offset) == sizeof words;
        offset += trace_probe_size((size_t)probe->count);
    }
    return is_written;
}

/* The name tells the layout, so a file that is compiled again writes the same headers over a trace that may be in use.
 */
const char *layout_create(const TraceLayout *layout, const char *folder) {
    uint64_t digest = FNV_START;
    EACH(probe, layout->probes)
        digest = fnv_add(digest, &probe->key, sizeof probe->key);
    const char *path = arena_format("%s/%016" PRIx64 ".trace", folder, digest);
    int file = fs_make_folders(folder) ? open(path, O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR) : -1;
    if (file < 0)
        return NULL;
    bool is_written = write_headers(layout, file);
    int cause = errno;
    close(file);
    if (!is_written)
        unlink(path);
    errno = cause;
    return is_written ? path : NULL;
}

static uint64_t *row_at(const Tally *tally, int place) {
    return tally->rows + (size_t)place * ((size_t)tally->header.count + 1);
}

/* Two writers may have mixed their rows, or one may have died half way. */
const uint64_t *tally_row(const Tally *tally, int place) {
    const uint64_t *row = row_at(tally, place);
    uint64_t hash = TRACE_MULTIPLIER;
    for (int i = 1; i <= tally->header.count; i++)
        hash = (hash + row[i]) * TRACE_MULTIPLIER;
    bool is_whole = hash >> (64 - TRACE_PLACE_BITS) == (uint64_t)place && row[0] == (hash << TRACE_PLACE_BITS >> 1 | 1);
    return is_whole ? row + 1 : NULL;
}

IntervalList tally_classes(const Tally *tally, int value) {
    const uint8_t *flags = tally->flags + (size_t)value * TRACE_CLASSES;
    IntervalList classes = {0};
    for (int bits = 63; bits >= 0; bits--) {
        if (flags[64 + bits])
            PUSH(classes, ((Interval){-wide_power_of_two(bits), -wide_power_of_two(bits) / 2 - 1}));
    }
    for (int bits = 0; bits < 64; bits++) {
        if (flags[bits])
            PUSH(classes, ((Interval){wide_power_of_two(bits) / 2, wide_power_of_two(bits) - 1}));
    }
    return classes;
}

static uint64_t table_key(ProbeHeader probe) {
    return probe.key + (uint64_t)probe.count;
}

static Tally *find(const Tallies *tallies, ProbeHeader probe) {
    Tally *tally = table_find(&tallies->by_key, table_key(probe));
    return tally && tally->header.count == probe.count ? tally : NULL;
}

Tally *tallies_use(const Tallies *tallies, ProbeHeader probe) {
    Tally *tally = find(tallies, probe);
    if (tally)
        tally->is_used = true;
    return tally;
}

static Tally *add_empty(Tallies *tallies, ProbeHeader probe) {
    Tally *tally = NEW(Tally, 1);
    *tally = (Tally){probe, .flags = NEW(uint8_t, probe.count * TRACE_CLASSES),
                     .rows = NEW(uint64_t, TRACE_ROWS * (probe.count + 1))};
    table_slot(&tallies->by_key, table_key(probe))->item = tally;
    PUSH(tallies->all, tally);
    return tally;
}

void tallies_add(Tallies *tallies, const Tally *tally) {
    Tally *sum = find(tallies, tally->header);
    sum = sum ? sum : add_empty(tallies, tally->header);
    sum->visits = (uint64_t)wide_min((Wide)sum->visits + tally->visits, TRACE_MOST_VISITS);
    sum->is_thinned |= tally->is_thinned;
    for (int i = 0; i < tally->header.count * TRACE_CLASSES; i++)
        sum->flags[i] |= tally->flags[i] != 0;
    for (int place = 0; place < TRACE_ROWS; place++) {
        if (tally_row(tally, place) && *row_at(tally, place) > *row_at(sum, place))
            memcpy(row_at(sum, place), row_at(tally, place), trace_row_size((size_t)tally->header.count));
    }
}

static uint64_t word_at(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

const char *tallies_parse(Tallies *tallies, const uint8_t *bytes, size_t size) {
    if (size < MAGIC_SIZE || memcmp(bytes, TRACE_MAGIC, MAGIC_SIZE) != 0)
        return "it is not a trace of this version";
    for (size_t offset = MAGIC_SIZE; offset < size;) {
        const uint8_t *probe = bytes + offset;
        if (size - offset < TRACE_FLAGS_AT)
            return "it is cut short";
        uint64_t count = word_at(probe + TRACE_COUNT_AT);
        if (count > TRACE_MOST_VALUES)
            return arena_format("a probe has more than %d values", TRACE_MOST_VALUES);
        if (size - offset < trace_probe_size(count))
            return "it is cut short";
        uint64_t rows[TRACE_ROWS * (TRACE_MOST_VALUES + 1)];
        memcpy(rows, probe + trace_rows_at(count), TRACE_ROWS * trace_row_size(count));
        Tally tally = {{word_at(probe + TRACE_KEY_AT), (int)count},
                       word_at(probe + TRACE_VISITS_AT),
                       (uint8_t *)probe + TRACE_FLAGS_AT,
                       rows,
                       .is_thinned = word_at(probe + TRACE_THINNED_AT) != 0};
        if (tally.visits > 0)
            tallies_add(tallies, &tally);
        offset += trace_probe_size(count);
    }
    return NULL;
}

const char *tallies_read_file(Tallies *tallies, const char *path) {
    struct stat status;
    if (stat(path, &status) == 0 && status.st_size > MOST_BYTES)
        return arena_format("cannot read the trace %s: it is larger than %d MB", path, TRACE_MOST_MEGABYTES);
    size_t size;
    char *bytes = fs_read_file(path, &size);
    const char *defect = bytes ? tallies_parse(tallies, (const uint8_t *)bytes, size) : strerror(errno);
    free(bytes);
    return defect ? arena_format("cannot read the trace %s: %s", path, defect) : NULL;
}

const char *tallies_read_folder(Tallies *tallies, const char *folder) {
    FilePaths paths = file_tree_list(folder, SKIP_GIT_FOLDERS);
    const char *error = NULL;
    for (int i = 0; i < paths.count && !error; i++)
        error = fs_has_suffix(paths.at[i], ".trace") ? tallies_read_file(tallies, paths.at[i]) : NULL;
    return error;
}

bool tallies_write(const Tallies *tallies, const char *path) {
    TraceLayout layout = {0};
    size_t *offsets = NEW(size_t, tallies->all.count);
    for (int i = 0; i < tallies->all.count; i++)
        offsets[i] = tallies->all.at[i]->is_used ? layout_add(&layout, tallies->all.at[i]->header) : 0;
    uint8_t *bytes = NEW(uint8_t, layout_file_size(&layout));
    memcpy(bytes, TRACE_MAGIC, MAGIC_SIZE);
    for (int i = 0; i < tallies->all.count; i++) {
        const Tally *tally = tallies->all.at[i];
        size_t count = (size_t)tally->header.count;
        uint64_t words[] = {tally->header.key, count, tally->visits, tally->is_thinned};
        if (offsets[i] == 0)
            continue;
        memcpy(bytes + offsets[i], words, sizeof words);
        memcpy(bytes + offsets[i] + TRACE_FLAGS_AT, tally->flags, count * TRACE_CLASSES);
        memcpy(bytes + offsets[i] + trace_rows_at(count), tally->rows, TRACE_ROWS * trace_row_size(count));
    }
    return fs_write_atomically(path, bytes, layout_file_size(&layout)) && chmod(path, S_IRUSR | S_IWUSR) == 0;
}
