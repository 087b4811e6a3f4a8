/* Matches places in the text with places in GCC's graph. Each GIMPLE statement knows where it came from, so the place
 * before a source statement is where control passes from code outside its text to code inside. A place that cannot be
 * told beyond doubt is not offered. */
#include "gcc-plugin/source/source.h"

namespace holdfast {

/* Control passes from one statement with a position to the next. The edges are null within a block. */
struct Step {
    gimple *from; /* null at the function's entry */
    int from_offset;
    gimple *to;
    int to_offset;
    edge first_edge;
    edge last_edge;
};

typedef std::vector<Step> Steps;
typedef std::vector<std::pair<gimple *, int>> Placed;

static const int OUTSIDE = INT_MAX;

static int position_of(const SourceFile &file, gimple *statement) {
    enum gimple_code code = gimple_code(statement);
    if (code == GIMPLE_RETURN) /* all returns share one, which has the position of any of them */
        return OUTSIDE;
    bool is_bookkeeping =
        code == GIMPLE_DEBUG || code == GIMPLE_LABEL || code == GIMPLE_PREDICT || code == GIMPLE_NOP ||
        gimple_clobber_p(statement) || gimple_call_builtin_p(statement, BUILT_IN_STACK_SAVE) ||
        gimple_call_builtin_p(statement, BUILT_IN_STACK_RESTORE) || gimple_call_internal_p(statement, IFN_ASAN_MARK);
    return is_bookkeeping ? NONE : offset_in(file, gimple_location(statement));
}

static void add_steps_along(const std::map<basic_block, Placed> &placed, Step step, Steps &steps) {
    std::set<basic_block> seen;
    for (std::vector<edge> pending = {step.first_edge}; !pending.empty();) {
        step.last_edge = pending.back();
        pending.pop_back();
        auto found = placed.find(step.last_edge->dest);
        if (found != placed.end()) {
            step.to = found->second.front().first;
            step.to_offset = found->second.front().second;
            steps.push_back(step);
        } else if (seen.insert(step.last_edge->dest).second) {
            for (edge onward : step.last_edge->dest->succs)
                pending.push_back(onward);
        }
    }
}

static Steps steps_of(const Function &function, const SourceFile &file) {
    std::map<basic_block, Placed> placed;
    for (size_t b = 1; b < function.blocks.size(); b++) {
        basic_block block = function.blocks[b].source;
        for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
            int offset = position_of(file, gsi_stmt(at));
            if (offset != NONE)
                placed[block].emplace_back(gsi_stmt(at), offset);
        }
    }
    Steps steps;
    for (const Block &block : function.blocks) {
        auto found = placed.find(block.source);
        Placed own = found == placed.end() ? Placed() : found->second;
        if (block.source->index == ENTRY_BLOCK)
            own.emplace_back(nullptr, OUTSIDE);
        for (size_t i = 0; i + 1 < own.size(); i++)
            steps.push_back(Step{own[i].first, own[i].second, own[i + 1].first, own[i + 1].second, nullptr, nullptr});
        for (edge outgoing : block.source->succs) {
            if (!own.empty())
                add_steps_along(placed, Step{own.back().first, own.back().second, nullptr, NONE, outgoing, nullptr},
                                steps);
        }
    }
    return steps;
}

/* The steps into the span, or out of it. None unless they all lead to one statement. */
static Steps crossings(const Steps &steps, Span span, bool inward) {
    Steps found;
    for (const Step &step : steps) {
        if (holds(span, step.to_offset) != inward || holds(span, step.from_offset) == inward)
            continue;
        if (!found.empty() && found[0].to != step.to)
            return {};
        found.push_back(step);
    }
    return found;
}

static void set_point(const Function &function, Slot &slot, gimple *before) {
    std::set<const gimple *> earlier;
    for (gimple_stmt_iterator at = gsi_start_bb(gimple_bb(before)); gsi_stmt(at) != before; gsi_next(&at))
        earlier.insert(gsi_stmt(at));
    slot.before = before;
    slot.block = function.block_numbers[gimple_bb(before)->index];
    slot.statement = 0;
    for (const Statement &statement : function.blocks[slot.block].code)
        slot.statement += (int)earlier.count(statement.source);
}

static bool add_edge(const Function &function, Slot &slot, edge link) {
    slot.edges.emplace(function.block_numbers[link->src->index], function.block_numbers[link->dest->index]);
    slot.block = function.block_numbers[link->dest->index];
    return (link->flags & EDGE_COMPLEX) == 0;
}

/* A loop's first statement is also reached from the loop itself, so the place before it is on the edges that enter. */
static bool place_before(const Function &function, const Steps &steps, const Phrase &phrase, bool may_use_edges,
                         Slot &slot) {
    Steps entering = crossings(steps, phrase.span, true);
    if (entering.empty())
        return false;
    std::set<edge> returning;
    for (const Step &step : steps) {
        if (step.to == entering[0].to && holds(phrase.span, step.from_offset))
            returning.insert(step.last_edge);
    }
    if (returning.empty()) {
        set_point(function, slot, entering[0].to);
        return true;
    }
    for (const Step &step : entering) {
        if (!step.last_edge || returning.count(step.last_edge) != 0 || !add_edge(function, slot, step.last_edge))
            return false;
    }
    return may_use_edges;
}

/* Straight after the last statement, while the block's variables still live. */
static bool place_after(const Function &function, const Steps &steps, const Phrase &phrase, Slot &slot) {
    Steps leaving = crossings(steps, phrase.span, false);
    for (const Step &step : leaving) {
        for (const Step &other : steps) {
            if (step.first_edge && other.first_edge == step.first_edge && other.to != step.to)
                return false;
        }
        gimple_stmt_iterator next = gsi_for_stmt(step.from);
        gsi_next_nondebug(&next);
        if (gsi_end_p(next) ? !add_edge(function, slot, step.first_edge) : slot.before && slot.before != gsi_stmt(next))
            return false;
        if (!gsi_end_p(next))
            set_point(function, slot, gsi_stmt(next));
    }
    return !leaving.empty() && (!slot.before || slot.edges.empty());
}

std::vector<Slot> find_slots(const Function &function, const Definition &definition, const Outline &outline) {
    Steps steps = steps_of(function, *definition.file);
    std::map<int, Slot> by_offset;
    int latest = NONE;
    for (const Phrase &phrase : outline.phrases) {
        /* With no code between them, the rounds of an outer loop cannot be told from those of the inner one. */
        bool may_use_edges = phrase.is_loop && (phrase.silent_loop == NONE || latest > phrase.silent_loop);
        Slot before;
        before.offset = phrase.span.start;
        if (phrase.is_plain && place_before(function, steps, phrase, may_use_edges, before))
            by_offset[latest = before.offset] = before;
        Slot after;
        after.offset = phrase.closing_brace;
        if (after.offset != NONE && phrase.ends_plainly && place_after(function, steps, phrase, after))
            by_offset[after.offset] = after;
    }
    std::vector<Slot> slots;
    slots.reserve(by_offset.size());
    for (const auto &entry : by_offset)
        slots.push_back(entry.second);
    return slots;
}

} // namespace holdfast
