/* What a command tells of the records that are stale, or that do not count. */
#include "common/record_set.h"

#include "common/json_fields.h"

enum { MOST_NAMES = 3 };

const char *names_in_brief(RecordTexts names) {
    json_object *seen = json_object_new_object();
    const char *text = "";
    EACH(name, names) {
        if (!json_field(seen, *name) && json_object_object_length(seen) < MOST_NAMES)
            text = arena_format("%s%s%s", text, *text ? ", " : "", *name);
        json_set_flag(seen, *name, true);
    }
    int more = json_object_object_length(seen) - MOST_NAMES;
    json_object_put(seen);
    return more > 0 ? arena_format("%s and %d more", text, more) : text;
}

static const char *records_in_words(int count) {
    return arena_format("%d record%s", count, count == 1 ? "" : "s");
}

static const char *sources_are_missing(const RecordSet *set) {
    return arena_format("none of the recorded sources is in %s, so the records may be stale; "
                        "run this in the project, or name it with --source-root",
                        set->root);
}

/* A record that does not name its root may be of any folder, so the absence of its source says nothing. */
static bool names_a_root(const RecordSet *set) {
    EACH(entry, set->entries) {
        if (entry->home)
            return true;
    }
    return false;
}

const char *record_set_doubt(const RecordSet *set) {
    RecordTexts changed = {0};
    RecordTexts paths = {0};
    EACH(entry, set->entries) {
        if (entry->state == RECORD_STALE) {
            PUSH(changed, entry->changed);
            PUSH(paths, entry->path);
        }
    }
    if (changed.count > 0)
        return arena_format("%s %s stale: %s changed since the build; record it again, or delete what it no longer "
                            "compiles (%s)",
                            records_in_words(paths.count), paths.count == 1 ? "is" : "are", names_in_brief(changed),
                            names_in_brief(paths));
    return set->lacks_sources && names_a_root(set) ? sources_are_missing(set) : NULL;
}

static void add_notice(RecordTexts *notices, const char *verb, const char *which, RecordTexts names) {
    if (names.count > 0)
        PUSH(*notices, arena_format("%s %s %s: %s", verb, records_in_words(names.count), which, names_in_brief(names)));
}

RecordTexts record_set_notices(const RecordSet *set) {
    RecordTexts deleted = {0};
    RecordTexts outdated = {0};
    RecordTexts missing = {0};
    EACH(entry, set->entries) {
        if (entry->state == RECORD_DELETED)
            PUSH(deleted, entry->file);
        else if (entry->state == RECORD_OUTDATED)
            PUSH(outdated, arena_format("%s (%s)", entry->file, entry->output));
        else if (entry->state == RECORD_CURRENT && entry->missing)
            PUSH(missing, entry->missing);
    }
    RecordTexts notices = {0};
    add_notice(&notices, "ignoring", "whose source is gone", deleted);
    add_notice(&notices, "ignoring", "whose source has since been compiled into another output", outdated);
    add_notice(&notices, "cannot check", "against a header that is gone", missing);
    if (set->lacks_sources && !names_a_root(set))
        PUSH(notices, sources_are_missing(set));
    return notices;
}
