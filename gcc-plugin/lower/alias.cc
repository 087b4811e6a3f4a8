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

/* `a[i].x` is no `a[j].y`, whatever the indexes. */
static bool are_other_fields(const Place &a, const Place &b) {
    if (a.step == 0 || a.step != b.step)
        return false;
    HOST_WIDE_INT distance = ((b.phase - a.phase) % a.step + a.step) % a.step;
    return distance >= a.width && distance + b.width <= a.step;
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
    if (same_start && are_other_fields(a, b))
        return false;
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

bool is_private(const Lowering &lowering, const Place &place) {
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

/* Disjoint ranges of bits, as the end of each by its start. */
typedef std::map<HOST_WIDE_INT, HOST_WIDE_INT> Ranges;

/* Returns whether any of the place was covered before. */
static bool cover(Ranges &ranges, const Place &place) {
    HOST_WIDE_INT start = place.has_extent ? place.offset : HOST_WIDE_INT_MIN;
    HOST_WIDE_INT end = place.has_extent && place.size != UNBOUNDED ? start + place.size : HOST_WIDE_INT_MAX;
    bool overlaps = false;
    auto after = ranges.lower_bound(end);
    while (after != ranges.begin() && std::prev(after)->second > start) {
        overlaps = true;
        start = MIN(start, std::prev(after)->first);
        end = MAX(end, std::prev(after)->second);
        ranges.erase(std::prev(after));
    }
    HOST_WIDE_INT &known_end = ranges.emplace(start, end).first->second;
    known_end = MAX(known_end, end);
    return overlaps;
}

/* A variable cannot hold just any value if it is constant, or if an earlier one names some of the same bytes. */
void mark_constrained(Lowering &lowering) {
    std::map<std::pair<int, tree>, Ranges> named;
    for (int number : lowering.in_memory) {
        Variable &variable = lowering.function->variables[number];
        variable.approximate = lowering.function->is_detailed ||
                               cover(named[{variable.base, variable.decl}], variable.places[0]) ||
                               (variable.base == NONE && VAR_P(variable.decl) && TREE_READONLY(variable.decl));
    }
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
