/* Counts accesses by verdict. `*p` has two obligations, that `p` is not null and that it points into its object, and
 * the first is nearly always the easier. Counting obligations would flatter, so an access counts once, at its worst. */
#include "cli/accesses.h"

#include "common/arena.h"

enum { WHOLE = 100 };

static bool is_bound(json_object *obligation) {
    return results_text_is(obligation, "kind", "index") || results_text_is(obligation, "kind", "length");
}

static bool are_of_one_access(json_object *null, json_object *bound) {
    return results_text_is(null, "kind", "null") && is_bound(bound) && results_line(null) == results_line(bound) &&
           json_object_equal(json_field(null, "column"), json_field(bound, "column")) &&
           json_object_equal(json_field(null, "expr"), json_field(bound, "expr"));
}

static void count_one(json_object *counts, const char *name) {
    json_set_int(counts, name, json_int(json_field(counts, name), 0) + 1);
}

void accesses_add(json_object *counts, json_object *function) {
    json_object *obligations = json_field(function, "obligations");
    for (int i = 0; i < json_count(obligations); i++) {
        json_object *obligation = json_item(obligations, i);
        if (!is_bound(obligation) && !results_text_is(obligation, "kind", "null"))
            continue;
        int worst = results_rank(obligation);
        if (are_of_one_access(obligation, json_item(obligations, i + 1))) {
            int other = results_rank(json_item(obligations, ++i));
            worst = other < worst ? other : worst;
        }
        count_one(counts, "seen");
        count_one(counts, VERDICTS_WORST_FIRST[worst]);
    }
}

json_object *accesses_new(void) {
    json_object *counts = json_object_new_object();
    json_set_int(counts, "seen", 0);
    for (const char *const *verdict = VERDICTS_WORST_FIRST; *verdict; verdict++)
        json_set_int(counts, *verdict, 0);
    return counts;
}

/* One refuted access among thousands must not read as none. */
const char *accesses_share(json_object *counts, const char *verdict) {
    int64_t count = json_int(json_field(counts, verdict), 0);
    int64_t seen = json_int(json_field(counts, "seen"), 1);
    int percent = (int)((WHOLE * count + seen / 2) / seen);
    if (percent == 0 && count > 0)
        return "<1%";
    return percent == WHOLE && count < seen ? ">99%" : arena_format("%d%%", percent);
}

const char *accesses_text(json_object *counts) {
    int seen = json_int(json_field(counts, "seen"), 0);
    if (seen == 0)
        return NULL;
    return arena_format("%d access%s: %s proved, %s conditional, %s refuted, %s open", seen, seen == 1 ? "" : "es",
                        accesses_share(counts, "proved"), accesses_share(counts, "conditional"),
                        accesses_share(counts, "refuted"), accesses_share(counts, "unknown"));
}
