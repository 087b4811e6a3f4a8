/* Makes the text that replaces a facts file. Comments follow their function, and nothing goes without a word. */
#include "engine/baseline/rewrite.h"

#include "common/text.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

const char *baseline_read_for_rewrite(const char *path, const char *first_comment, Baseline *old) {
    *old = (Baseline){.path = path, .text = ""};
    bool is_missing = access(path, F_OK) != 0 && errno == ENOENT;
    const char *error = is_missing ? NULL : baseline_read(path, old);
    SectionList sections = baseline_all_sections(old);
    for (int i = 0; !error && i < sections.count; i++)
        error = baseline_check_section(old, &sections.at[i]);
    if (!error && !old->has_header)
        old->text = arena_format("holdfast-facts %d\n# %s\n%s", FACTS_VERSION, first_comment, old->text);
    return error;
}

/* How well a new section stands in for an old one: 0 for not at all. One that was made from it has its line. */
static int closeness(const Section *old, const Section *section) {
    bool is_made_from_it = section->line == old->line;
    if (section->is_observed != old->is_observed)
        return 0;
    if (strcmp(old->symbol, section->symbol) != 0 || strcmp(old->file, section->file) != 0)
        return is_made_from_it ? 2 : 0;
    if (!is_made_from_it)
        return 1;
    return strcmp(old->variant, section->variant) == 0 ? 4 : 3;
}

static const Section *heir_of(const Section *old, SectionList sections) {
    const Section *heir = NULL;
    int best = 0;
    EACH(section, sections) {
        int score = closeness(old, section);
        heir = score > best ? section : heir;
        best = score > best ? score : best;
    }
    return heir;
}

static void note_lost_facts(const Section *old, const Section *heir, NameList *notices) {
    FactLineList facts = section_facts(old);
    FactLineList left = heir ? section_facts(heir) : (FactLineList){0};
    EACH(fact, facts) {
        bool is_left = false;
        EACH(other, left)
            is_left |= other->line == fact->line || facts_are_equal(fact, other);
        if (!is_left)
            PUSH(*notices, section_notice(old, heir ? "dropped with its variant" : "dropped with its function",
                                          fact_line_text(fact)));
    }
}

const char *baseline_rewrite(const Comments *old, const bool *is_accounted_for, SectionList sections,
                             NameList *notices) {
    SectionList old_sections = baseline_all_sections(old->baseline);
    sections_sort(sections);
    if (old->baseline->has_header && strcmp(baseline_text(old_sections), baseline_text(sections)) == 0)
        return NULL;
    const Section **heirs = NEW(const Section *, old_sections.count);
    for (int i = 0; i < old_sections.count; i++) {
        const Section *section = &old_sections.at[i];
        heirs[i] = heir_of(section, sections);
        if (is_accounted_for && !section->is_observed && !is_accounted_for[i])
            note_lost_facts(section, heirs[i], notices);
        if (heirs[i] && closeness(section, heirs[i]) == 2)
            PUSH(*notices, section_notice(section, "is now", arena_format("%s:%s", heirs[i]->file, heirs[i]->symbol)));
    }
    EACH(comment, old->all) {
        if (comment->owner && !heirs[comment->owner - old_sections.at])
            PUSH(*notices, section_notice(comment->owner, "dropped with its function",
                                          comment->text + strspn(comment->text, TEXT_BLANKS)));
    }
    return comments_weave(old, sections, heirs);
}
