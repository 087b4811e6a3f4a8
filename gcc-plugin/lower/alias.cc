/* Decides which variables a write may change. The engine trusts the answer, so every doubt counts as "may". Objects and
 * offsets are compared here; GCC's oracle is asked only about types, and it honours -fno-strict-aliasing, may_alias,
 * character types and unions. */
#include "gcc-plugin/lower/lower.h"

namespace holdfast {

/* Whether a pointer of unknown origin can reach the object. */
bool is_exposed(const Lowering &lowering, tree object) {
    if (is_automatic(object))
        return lowering.survey.address_taken.count(object) != 0;
    return TREE_PUBLIC(object) || DECL_EXTERNAL(object) || is_addressed(object);
}

static bool ends_before(const Place &a, const Place &b) {
    return a.size != UNBOUNDED && a.offset + a.size <= b.offset;
}

/* An argument was computed before this call's frame existed. */
static bool is_outside_frame(const Lowering &lowering, const Place &place) {
    if (place.base == NONE)
        return false;
    const Variable &base = lowering.function->variables[place.base];
    return base.kind == KIND_PARAMETER && is_never_assigned(lowering.survey, base.decl);
}

static bool may_overlap(const Lowering &lowering, const Place &a, const Place &b) {
    if (a.object && b.object && a.object != b.object)
        return false;
    bool same_object = a.object && a.object == b.object;
    bool same_start = a.base == b.base && (a.base != NONE || same_object);
    if (same_start && a.has_extent && b.has_extent)
        return !ends_before(a, b) && !ends_before(b, a);
    if (same_object)
        return true;
    tree object = a.object ? a.object : b.object;
    if (object && !is_exposed(lowering, object))
        return false;
    if (object && is_automatic(object) && (is_outside_frame(lowering, a) || is_outside_frame(lowering, b)))
        return false;
    if (!a.reference || !b.reference)
        return true;
    if (lowering.function->is_detailed)
        return kinds_may_overlap(a.reference, b.reference);
    return refs_may_alias_p(a.reference, b.reference, true);
}

static bool is_private(const Lowering &lowering, const Place &place) {
    return place.object && is_automatic(place.object) && !is_exposed(lowering, place.object);
}

bool may_change(const Lowering &lowering, const Write &write, int variable) {
    if (variable == write.assigned)
        return false;
    for (const Place &place : lowering.function->variables[variable].places) {
        if (place.object && is_constant_object(place.object))
            continue;
        if (write.is_barrier ? !is_private(lowering, place) : may_overlap(lowering, write.place, place))
            return true;
    }
    return false;
}

/* Whether the variable cannot hold just any value: it is constant, or an earlier one names some of the same bytes. */
bool is_constrained(const Lowering &lowering, int number) {
    const Variable &variable = lowering.function->variables[number];
    if (variable.base == NONE && VAR_P(variable.decl) && TREE_READONLY(variable.decl))
        return true;
    for (int earlier : lowering.in_memory) {
        const Variable &other = lowering.function->variables[earlier];
        if (earlier >= number || other.base != variable.base || other.decl != variable.decl)
            continue;
        const Place &a = variable.places[0];
        const Place &b = other.places[0];
        if (!a.has_extent || !b.has_extent || (!ends_before(a, b) && !ends_before(b, a)))
            return true;
    }
    return false;
}

int add_write(Lowering &lowering, const Place &place, int assigned) {
    bool is_in_frame = place.object && is_automatic(place.object);
    bool is_by_name = assigned != NONE && !lowering.function->variables[assigned].global.empty();
    Write write;
    write.place = place;
    write.assigned = assigned;
    write.shared = !is_in_frame && !is_by_name;
    lowering.writes.push_back(write);
    return (int)lowering.writes.size() - 1;
}

int add_barrier(Lowering &lowering) {
    int write = add_write(lowering, Place(), NONE);
    lowering.writes[write].is_barrier = true;
    return write;
}

} // namespace holdfast
