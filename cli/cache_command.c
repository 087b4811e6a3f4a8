/* holdfast cache: shows, trims or clears the cache. */
#include "cache/cache.h"
#include "cli/command.h"

#include <inttypes.h>
#include <string.h>

static void print_size(const char *label, uint64_t bytes) {
    static const char *const units[] = {"KiB", "MiB", "GiB"};
    double amount = (double)bytes / 1024;
    size_t unit = 0;
    for (; amount >= 1024 && unit + 1 < sizeof units / sizeof units[0]; unit++)
        amount /= 1024;
    print_line("%-8s %.1f %s", label, amount, units[unit]);
}

static void print_stats(const CacheStats *stats, const char *folder, uint64_t limit) {
    print_line("%-8s %s", "folder", folder);
    print_line("%-8s %" PRIu64, "hits", stats->hits);
    print_line("%-8s %" PRIu64, "misses", stats->misses);
    print_line("%-8s %" PRIu64, "entries", stats->entries);
    print_size("size", stats->bytes);
    print_size("limit", limit);
    CacheRemoteCounters remote = stats->remote;
    if (remote.hits > 0 || remote.misses > 0 || remote.writes > 0 || remote.errors > 0)
        print_line("%-8s %" PRIu64 " hits, %" PRIu64 " misses, %" PRIu64 " writes, %" PRIu64 " errors", "remote",
                   remote.hits, remote.misses, remote.writes, remote.errors);
}

static void print_stats_json(const CacheStats *stats, const char *folder, uint64_t limit) {
    json_object *answer = json_object_new_object();
    json_object_object_add(answer, "folder", json_object_new_string(folder));
    json_object_object_add(answer, "hits", json_object_new_uint64(stats->hits));
    json_object_object_add(answer, "misses", json_object_new_uint64(stats->misses));
    json_object_object_add(answer, "entries", json_object_new_uint64(stats->entries));
    json_object_object_add(answer, "bytes", json_object_new_uint64(stats->bytes));
    json_object_object_add(answer, "limit", json_object_new_uint64(limit));
    json_object_object_add(answer, "remote_hits", json_object_new_uint64(stats->remote.hits));
    json_object_object_add(answer, "remote_misses", json_object_new_uint64(stats->remote.misses));
    json_object_object_add(answer, "remote_writes", json_object_new_uint64(stats->remote.writes));
    json_object_object_add(answer, "remote_errors", json_object_new_uint64(stats->remote.errors));
    print_json(answer);
    json_object_put(answer);
}

static Status run(const Arguments *arguments) {
    static const char *const actions[] = {"stats", "trim", "clear", NULL};
    if (arguments->operands.count != 1)
        return complain("cache takes one of stats, trim and clear");
    const char *action = arguments->operands.items[0];
    if (!word_is_among(action, actions))
        return complain("cache takes one of stats, trim and clear, not '%s'", action);
    if (!arguments_load_settings(arguments, NULL))
        return STATUS_ERROR;
    const char *folder = settings_text(arguments->settings, "cache-dir");
    if (!folder)
        return complain("there is no cache folder; set HOME or cache-dir");

    uint64_t limit = settings_number(arguments->settings, "cache-size");
    Cache *cache = cache_open(folder, limit);
    if (strcmp(action, "trim") == 0)
        cache_trim(cache);
    else if (strcmp(action, "clear") == 0)
        cache_clear(cache);

    CacheStats stats;
    Status status = cache_stats(cache, &stats) ? STATUS_OK : complain("%s", cache_problem(cache));
    if (arguments_option(arguments, "json"))
        print_stats_json(&stats, folder, limit);
    else
        print_stats(&stats, folder, limit);
    cache_close(cache);
    return status;
}

const Command cache_command = {
    .name = "cache",
    .operands = "stats|trim|clear",
    .summary = "Show, trim or clear the cache",
    .details = "trim removes the entries used longest ago until the cache fits cache-size; builds do that too.\n"
               "clear removes every entry and zeroes the counters. Both then print what stats prints.",
    .options = {{"json", NULL, "Print JSON"}},
    .run = run,
};
