/* Decides which pointers get shadows. Extents flow forward from declarations and allocations, and demand flows backward
 * from accesses; only a pointer that both reach is tracked. The order of statements plays no part. */
#include "gcc-plugin/bounds/bounds.h"

#include "gcc-plugin/lower/lower.h"

#include <calls.h>

namespace holdfast {

static const HOST_WIDE_INT NO_EXTENT = HOST_WIDE_INT_MAX;
static const HOST_WIDE_INT VARIES = -1;

/* Values pass from one holder to another, and move by `step` bytes on the way. */
struct Link {
    int from, to;
    HOST_WIDE_INT step;
    bool is_arithmetic;
    bool is_argument;
};

struct Finder {
    const Bounds &bounds;
    const std::set<tree> &open;
    Flow flow = {};
    std::vector<Link> links = {};
    std::vector<std::pair<int, Need>> needs = {};
    tree function = NULL_TREE;
};

typedef std::tuple<tree, tree, HOST_WIDE_INT> Key;

static HOST_WIDE_INT constant_bytes(tree bytes) {
    return tree_fits_uhwi_p(bytes) && tree_to_uhwi(bytes) < INT_MAX ? tree_to_shwi(bytes) : VARIES;
}

/* A place in memory is a fixed distance into one object, or under any pointer to one type. */
static bool find_key(tree function, tree holder, Key &key) {
    if (TREE_CODE(holder) == FUNCTION_DECL || is_register(holder)) {
        key = Key(holder, NULL_TREE, 0);
        return true;
    }
    if ((!DECL_P(holder) && !REFERENCE_CLASS_P(holder)) || TREE_THIS_VOLATILE(holder))
        return false;
    Address place = address_of(holder);
    tree owner = place.pointer ? TYPE_MAIN_VARIANT(TREE_TYPE(innermost_of(holder))) : place.object;
    key = Key(function, owner, constant_bytes(place.offset));
    return owner && constant_bytes(place.offset) != VARIES;
}

static int find_holder(const Flow &flow, tree holder) {
    Key key;
    if (!holder || !find_key(cfun ? cfun->decl : NULL_TREE, holder, key))
        return NONE;
    auto found = flow.numbers.find(key);
    return found == flow.numbers.end() ? NONE : found->second;
}

static int new_holder(Flow &flow) {
    int number = (int)flow.holders.size();
    flow.holders.emplace_back();
    flow.holders.back().family = number;
    return number;
}

static int add_holder(Finder &finder, tree holder) {
    Key key;
    if (!holder || !find_key(finder.function, holder, key))
        return NONE;
    auto entry = finder.flow.numbers.emplace(key, NONE);
    if (entry.second)
        entry.first->second = new_holder(finder.flow);
    return entry.first->second;
}

static int root_of(Flow &flow, int holder) {
    std::vector<Holder> &holders = flow.holders;
    while (holders[holder].family != holder)
        holder = holders[holder].family = holders[holders[holder].family].family;
    return holder;
}

static void join_families(Flow &flow, int first, int second) {
    if (first != NONE && second != NONE)
        flow.holders[root_of(flow, first)].family = root_of(flow, second);
}

static HOST_WIDE_INT room_after(HOST_WIDE_INT room, HOST_WIDE_INT step) {
    return step == VARIES || step > room ? VARIES : room - step;
}

static void supply(Finder &finder, int target, HOST_WIDE_INT room, bool is_heap) {
    Holder &holder = finder.flow.holders[target];
    holder.room = std::min(holder.room, room);
    holder.is_heap |= is_heap;
}

static void add_link(Finder &finder, const Address &address, int target, bool is_argument, bool is_arithmetic = false) {
    HOST_WIDE_INT step = constant_bytes(address.offset);
    int from = add_holder(finder, address.pointer);
    if (address.object) {
        from = new_holder(finder.flow);
        supply(finder, from, certain_size(address.object), false);
    }
    if (from != NONE)
        finder.links.push_back({from, target, step, is_arithmetic || step == VARIES, is_argument});
}

static void add_definition(Finder &finder, gimple *statement, int target) {
    Source source = source_of(statement);
    int from = NONE;
    if (source.kind == SOURCE_ADDRESS || source.kind == SOURCE_SEARCH) {
        bool adds = is_gimple_assign(statement) && gimple_assign_rhs_code(statement) == POINTER_PLUS_EXPR;
        source.address.offset = source.kind == SOURCE_SEARCH ? TYPE_MAX_VALUE(sizetype) : source.address.offset;
        add_link(finder, source.address, target, false, adds);
        join_families(finder.flow, add_holder(finder, source.address.pointer), target);
    } else if (source.kind == SOURCE_BLOCK && (!source.is_heap || finder.flow.trusts_heap)) {
        supply(finder, target, constant_bytes(source.size), source.is_heap);
    } else if (source.kind == SOURCE_LOAD) {
        from = add_holder(finder, gimple_assign_rhs1(statement));
        join_families(finder.flow, from, target);
    } else if (source.kind == SOURCE_RESULT && finder.open.count(gimple_call_fndecl(statement)) != 0) {
        from = add_holder(finder, gimple_call_fndecl(statement));
    }
    if (from != NONE)
        finder.links.push_back({from, target, 0, false, false});
}

/* The result may point into the same block as an argument. */
static void add_arguments(Finder &finder, gcall *call, int target) {
    tree parameter = DECL_ARGUMENTS(gimple_call_fndecl(call));
    for (unsigned i = 0; parameter && i < gimple_call_num_args(call); i++, parameter = DECL_CHAIN(parameter)) {
        if (!is_data_pointer(parameter) || !is_register(parameter))
            continue;
        Address address = address_in(gimple_call_arg(call, i));
        add_link(finder, address, add_holder(finder, parameter), true);
        join_families(finder.flow, add_holder(finder, address.pointer), target);
    }
}

/* Two parameters may point into one block. */
static void join_parameters(Finder &finder) {
    int first = NONE;
    for (tree parameter = DECL_ARGUMENTS(finder.function); parameter; parameter = DECL_CHAIN(parameter)) {
        int holder = is_data_pointer(parameter) ? add_holder(finder, parameter) : NONE;
        join_families(finder.flow, first, holder);
        first = first == NONE ? holder : first;
    }
}

/* The shadows of a result pass through memory, which rules out a tail call, and which a pure function may not write. */
static bool may_return_extent(cgraph_node *node) {
    return !(flags_from_decl_or_type(node->decl) & (ECF_CONST | ECF_PURE)) && !is_in_cycle(node, true);
}

/* An asm may make a pointer point anywhere, and need not leave by an edge that code can go on. */
static void add_outputs(Finder &finder, const gasm *assembly) {
    for (unsigned i = 0; i < gimple_asm_noutputs(assembly); i++) {
        int holder = add_holder(finder, TREE_VALUE(gimple_asm_output_op(assembly, i)));
        if (holder != NONE)
            finder.flow.holders[holder].is_opaque = true;
    }
}

static void add_function(Finder &finder, cgraph_node *node) {
    finder.function = node->decl;
    join_parameters(finder);
    for (gimple *statement : statements_of(node)) {
        if (gasm *assembly = dyn_cast<gasm *>(statement))
            add_outputs(finder, assembly);
        tree assigned = gimple_get_lhs(statement);
        int target = assigned && is_data_pointer(assigned) ? add_holder(finder, assigned) : NONE;
        if (target != NONE)
            add_definition(finder, statement, target);
        if (is_gimple_call(statement) && finder.open.count(gimple_call_fndecl(statement)) != 0)
            add_arguments(finder, as_a<gcall *>(statement), target);
        tree result = is_a<greturn *>(statement) ? gimple_return_retval(as_a<greturn *>(statement)) : NULL_TREE;
        if (result && is_data_pointer(result) && finder.open.count(node->decl) != 0 && may_return_extent(node))
            add_link(finder, address_in(result), add_holder(finder, node->decl), false);
        for (const Need &need : needs_of(finder.bounds.verdicts, statement)) {
            int holder = add_holder(finder, need.address.pointer);
            if (holder != NONE)
                finder.needs.emplace_back(holder, need);
        }
    }
}

/* In a cycle, `p++` would take the room down a byte at a time. So after a few rounds, whatever still changes varies. */
static void spread_extents(std::vector<Holder> &holders, const std::vector<Link> &links) {
    static const int EXACT_ROUNDS = 8;
    bool has_changed = true;
    for (int round = 0; has_changed; round++) {
        has_changed = false;
        for (const Link &link : links) {
            Holder from = holders[link.from];
            Holder &to = holders[link.to];
            HOST_WIDE_INT room = room_after(from.room, link.step);
            if (from.room == NO_EXTENT || from.is_opaque || (room >= to.room && (to.is_heap || !from.is_heap)))
                continue;
            if (room < to.room)
                to.room = round < EXACT_ROUNDS || to.room == NO_EXTENT ? room : VARIES;
            to.is_heap |= from.is_heap;
            has_changed = true;
        }
    }
}

static bool may_fail(HOST_WIDE_INT room, const Need &need) {
    return room != NO_EXTENT && (need.reach < 0 || need.reach > room);
}

static void spread_demand(Finder &finder) {
    std::vector<Holder> &holders = finder.flow.holders;
    for (const auto &entry : finder.needs) {
        const Need &need = entry.second;
        Holder &holder = holders[entry.first];
        bool is_field = need.rule == RULE_VALUE && need.reach >= 0 &&
                        need.reach <= size_in_bytes_of(TREE_TYPE(innermost_of(need.subject)));
        if (may_fail(holder.room, need))
            holder.demand =
                std::max(holder.demand, is_field || need.rule == RULE_STRING ? DEMAND_LOCAL : DEMAND_FROM_CALLERS);
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (auto link = finder.links.rbegin(); link != finder.links.rend(); ++link) {
            Demand demand = holders[link->to].demand;
            if (demand == DEMAND_NONE || (link->is_argument && demand == DEMAND_LOCAL))
                continue;
            demand = link->is_arithmetic ? DEMAND_FROM_CALLERS : demand;
            has_changed |= demand > holders[link->from].demand;
            holders[link->from].demand = std::max(holders[link->from].demand, demand);
        }
    }
}

/* A parameter that is not wanted enough gets no extent, and then neither does what is made from it. */
static void cut_idle_parameters(Finder &finder) {
    const std::vector<Holder> &found = finder.flow.holders;
    auto is_idle = [&](const Link &link) { return link.is_argument && found[link.to].demand != DEMAND_FROM_CALLERS; };
    finder.links.erase(std::remove_if(finder.links.begin(), finder.links.end(), is_idle), finder.links.end());
}

Flow find_flow(const Bounds &bounds, const std::set<tree> &open) {
    Finder finder = {bounds, open};
    Flow &flow = finder.flow;
    flow.trusts_heap = bounds.flow.trusts_heap;
    for (cgraph_node *node : bounds.functions)
        add_function(finder, node);
    for (int holder = 0; holder < (int)flow.holders.size(); holder++)
        flow.holders[holder].family = root_of(flow, holder);
    std::vector<Holder> at_first = flow.holders;
    spread_extents(flow.holders, finder.links);
    spread_demand(finder);
    cut_idle_parameters(finder);
    flow.holders = at_first;
    spread_extents(flow.holders, finder.links);
    spread_demand(finder);
    return flow;
}

int tracked_holder(const Flow &flow, tree holder) {
    int number = find_holder(flow, holder);
    if (number == NONE)
        return NONE;
    const Holder &found = flow.holders[number];
    return found.room != NO_EXTENT && found.demand != DEMAND_NONE && !found.is_opaque ? number : NONE;
}

int family_of(const Flow &flow, tree pointer) {
    int number = find_holder(flow, address_in(pointer).pointer);
    return number == NONE ? NONE : flow.holders[number].family;
}

bool needs_check(const Flow &flow, const Need &need) {
    if (need.rule == RULE_INDEX || need.address.counted)
        return true;
    if (need.address.object)
        return may_fail(certain_size(need.address.object), need);
    int holder = tracked_holder(flow, need.address.pointer);
    return holder != NONE && may_fail(flow.holders[holder].room, need);
}

} // namespace holdfast
