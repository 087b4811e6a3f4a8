/* The steps of a comparison, in order. */
#include "engine/compare/private.h"

#include "engine/memory/memory.h"

#include <string.h>

/* A change to a leaf reaches most of a project. Its nearest callers tell a reviewer what it means, and the rest would
 * make the time grow with the project. */
enum { MANY_BLOCKS = 12, FARTHEST_CALLER = 3, MOST_CALLERS = 24 };
enum { FIRST_STEPS = 60000, FURTHER_STEPS = 6000000, FEW_CHANGES = 2, CALLERS_SHARE = 12 };

static void open_tree(Comparison *comparison, const Library *library, Side side, Version version) {
    Driver *driver = comparison->driver;
    Tree *tree = &comparison->trees[side];
    driver->program.units = (UnitList){0};
    EACH(unit, version.units)
        PUSH(driver->program.units, memory_promote_unit(*unit, (Environment){0}));
    *tree = (Tree){version, driver->program, project_open(driver, library, (OutcomeList){0}), .changes = NULL};
    tree->changes = NEW(Change *, tree->project->nodes.count);
    tree->program.states.arena = comparison->arena;
}

static void survey(Comparison *comparison) {
    for (Side side = OLD; side < SIDES; side++) {
        fields_survey(comparison->trees[side].project);
        bodies_open(comparison->trees[side].project);
    }
    layouts_survey(comparison);
}

/* The first callee of either version for which `holds`, or NULL. */
static Change *callee_with(const Comparison *comparison, const Change *change, bool holds(const Change *)) {
    for (Side side = SIDES; side-- > OLD;) {
        for (int i = 0; change->nodes[side] && i < change->nodes[side]->callees.count; i++) {
            Change *callee = change_of(comparison, side, change->nodes[side]->callees.at[i]);
            if (callee != change && holds(callee))
                return callee;
        }
    }
    return NULL;
}

static bool is_distrusted(const Change *change) {
    return !change->is_trusted;
}

static bool is_edited(const Change *change) {
    return change->is_edited;
}

static bool is_listed_and_distrusted(const Change *change) {
    return !change->is_trusted && change->status != UNCHANGED;
}

/* A function that nobody has looked at is trusted unless it leads to one that is not. */
static void update_trust(const Comparison *comparison) {
    EACH(change, comparison->changes)
        (*change)->is_trusted = (*change)->status == UNCHANGED || (*change)->status == SAME;
    for (bool has_shrunk = true; has_shrunk;) {
        has_shrunk = false;
        EACH(change, comparison->changes) {
            bool loses = (*change)->is_trusted && (*change)->status == UNCHANGED &&
                         callee_with(comparison, *change, is_distrusted);
            (*change)->is_trusted &= !loses;
            has_shrunk |= loses;
        }
    }
}

static void run(Comparison *comparison, Change *change, long steps, bool is_thorough) {
    if (!driver_is_late(comparison->driver))
        runs_seek_difference(comparison, change, steps, is_thorough);
    if (!change->evidence.called && !is_thorough)
        numeric_runs_seek_difference(comparison, change);
    if (change->evidence.called || (change->mended.called && comparison->language->exceptions))
        change->status = CHANGED;
}

static bool has_lost_support(const Change *change) {
    EACH(callee, change->relied_on) {
        if (!(*callee)->is_trusted)
            return true;
    }
    return false;
}

/* In another file of C, the same names may mean other statics. */
static bool has_other_scope(const Comparison *comparison, const Change *change) {
    return comparison->language->pointer_arithmetic &&
           strcmp(file_in(comparison, OLD, change->nodes[OLD]->function->unit->file),
                  file_in(comparison, NEW, change->nodes[NEW]->function->unit->file)) != 0;
}

static bool is_same_by_digest(const Comparison *comparison, Change *change) {
    if (change->is_edited || has_other_scope(comparison, change) || callee_with(comparison, change, is_distrusted))
        return false;
    EACH(callee, change->nodes[NEW]->callees)
        PUSH(change->relied_on, change_of(comparison, NEW, *callee));
    return true;
}

static bool is_too_hard(const Change *change) {
    return change->status == UNDECIDED && is_paired(change) && take_same_arguments(change) &&
           (!change->is_edited || change->nodes[NEW]->addressed->blocks.count > MANY_BLOCKS);
}

/* What is too much for the proof and the runs of a callee is too much for those of its callers. */
static bool has_hope(const Comparison *comparison, const Change *change) {
    return change->is_edited || !callee_with(comparison, change, is_too_hard);
}

/* All are taken for the same at first, so recursion needs no order. A proof that rested on one which then fails is made
 * again, with that one's body in the place of its calls. */
static void prove_all(Comparison *comparison, ChangeList changes) {
    update_trust(comparison);
    for (bool is_first = true, has_failed = true; has_failed; is_first = false) {
        has_failed = false;
        for (int i = 0; i < changes.count; i++) {
            Change *change = changes.at[i];
            if (change->status != SAME || (!is_first && !has_lost_support(change)))
                continue;
            driver_show_progress(comparison->driver, i, changes.count, "proving functions the same");
            change->relied_on.count = 0;
            if (is_same_by_digest(comparison, change) ||
                (has_hope(comparison, change) && prove_same(comparison, change)))
                continue;
            const Change *callee = change->is_edited ? NULL : callee_with(comparison, change, is_distrusted);
            if (callee)
                change->reason = arena_format("it calls `%s`, which is not proved the same",
                                              callee->nodes[side_shown(callee)]->function->name);
            change->status = UNDECIDED;
            has_failed = true;
            update_trust(comparison);
        }
    }
}

static void decide(Comparison *comparison, ChangeList changes) {
    update_trust(comparison);
    for (int i = 0; i < changes.count; i++) {
        driver_show_progress(comparison->driver, i, changes.count, "running both versions");
        if (changes.at[i]->is_edited || callee_with(comparison, changes.at[i], is_distrusted))
            run(comparison, changes.at[i], FIRST_STEPS, false);
    }
    prove_all(comparison, changes);
    int open = 0;
    EACH(change, changes)
        open += (*change)->status == UNDECIDED;
    EACH(change, changes) {
        long steps =
            FURTHER_STEPS * FEW_CHANGES / wide_max(FEW_CHANGES, open) / ((*change)->is_edited ? 1 : CALLERS_SHARE);
        if ((*change)->status == UNDECIDED && !(*change)->mended.called && has_hope(comparison, *change))
            run(comparison, *change, (long)wide_max(steps, FIRST_STEPS), true);
        if ((*change)->status == UNDECIDED && (*change)->mended.called)
            (*change)->status = CHANGED;
    }
}

static bool is_of_helper(const Change *change) {
    return json_flag(change->nodes[side_shown(change)]->function->unit->json, "helper");
}

/* The callers of an edit that is the same cost nothing, and are listed whatever their number. */
static ChangeList next_callers(Comparison *comparison, bool is_nearest, int *room) {
    update_trust(comparison);
    ChangeList callers = {0};
    EACH(item, comparison->changes) {
        Change *change = *item;
        if (change->status != UNCHANGED || is_of_helper(change))
            continue;
        Change *callee = callee_with(comparison, change, change->is_trusted ? is_edited : is_listed_and_distrusted);
        if (!callee || (change->is_trusted ? !is_nearest : *room == 0))
            continue;
        *room -= !change->is_trusted;
        change->cause = callee->cause ? callee->cause : callee;
        PUSH(callers, change);
    }
    EACH(caller, callers)
        (*caller)->status = SAME;
    return callers;
}

static void name_farther_callers(Comparison *comparison) {
    update_trust(comparison);
    EACH(change, comparison->changes) {
        if ((*change)->status != UNCHANGED || (*change)->is_trusted || is_of_helper(*change))
            continue;
        const Function *function = (*change)->nodes[NEW]->function;
        note_not_compared(comparison, file_in(comparison, NEW, function->file), function->name,
                          "only its callees have changed, and nearer callers were compared");
    }
}

/* Runs come first, so they would hide most faults of the proof. */
static void audit_proofs(Comparison *comparison) {
    update_trust(comparison);
    EACH(change, comparison->changes) {
        if (!is_paired(*change) || !(*change)->evidence.called || !prove_same(comparison, *change))
            continue;
        const Function *function = (*change)->nodes[NEW]->function;
        note_not_compared(comparison, file_in(comparison, NEW, function->file), function->name,
                          "the audit failed: it is proved the same, and a run tells the two apart");
    }
}

json_object *compare_versions(Driver *driver, const Library *library, Version old, Version new, TextList unread,
                              bool audits) {
    Comparison comparison = {driver, arena_current(), .not_compared = json_object_new_array()};
    comparison.language = &(new.units.count > 0 ? new : old).units.at[0]->language;
    comparison.unread = json_object_new_object();
    EACH(name, unread)
        json_set_flag(comparison.unread, *name, true);
    open_tree(&comparison, library, OLD, old);
    open_tree(&comparison, library, NEW, new);
    changes_pair(&comparison);
    survey(&comparison);
    changes_find_definitions(&comparison);
    changes_find_edits(&comparison);
    classes_note_edits(&comparison);

    ChangeList rewritten = {0};
    EACH(change, comparison.changes) {
        if ((*change)->status == SAME)
            PUSH(rewritten, *change);
    }
    decide(&comparison, rewritten);
    for (int distance = 1, room = MOST_CALLERS; distance <= FARTHEST_CALLER; distance++)
        decide(&comparison, next_callers(&comparison, distance == 1, &room));
    name_farther_callers(&comparison);
    regressions_find(&comparison);
    if (audits)
        audit_proofs(&comparison);
    return comparison_json(&comparison);
}
