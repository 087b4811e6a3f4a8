/* Keeps the shadows of GCC's current function in step with its pointers. */
#include "gcc-plugin/bounds/bounds.h"

#include "gcc-plugin/lower/lower.h"

#include <gimplify-me.h>

namespace holdfast {

/* The code around one statement. What reads its operands comes before it, since it may assign one of them. */
struct Update {
    const Bounds &bounds;
    Shadows &shadows;
    gimple *statement;
    tree &returned; /* where this function's callees put the shadows of their results */
    gimple_seq before = nullptr, after = nullptr;
};

static void add_code(gimple_seq &code, gimple_seq more, location_t location) {
    for (gimple_stmt_iterator at = gsi_start(more); !gsi_end_p(at); gsi_next(&at)) {
        gimple_set_location(gsi_stmt(at), location);
        silence(gsi_stmt(at));
    }
    gimple_seq_add_seq(&code, more);
}

tree computed(gimple_seq &code, tree expression, location_t location) {
    gimple_seq more = nullptr;
    tree value = force_gimple_operand(unshare_expr(expression), &more, true, NULL_TREE);
    add_code(code, more, location);
    return value;
}

static void store(gimple_seq &code, tree target, tree value, location_t location) {
    value = computed(code, fold_convert(TREE_TYPE(target), value), location);
    add_code(code, gimple_seq_alloc_with_stmt(gimple_build_assign(target, value)), location);
}

static tree new_register(tree type) {
    tree variable = create_tmp_reg(type);
    silence(variable);
    return variable;
}

/* The value as it is before the statement. */
static tree saved(Update &update, tree value) {
    if (is_gimple_min_invariant(value))
        return value;
    tree copy = new_register(TYPE_MAIN_VARIANT(TREE_TYPE(value)));
    store(update.before, copy, value, gimple_location(update.statement));
    return copy;
}

static void store_extent(gimple_seq &code, Extent target, Extent value, location_t location) {
    if (value.back != target.back)
        store(code, target.back, value.back, location);
    if (value.size != target.size)
        store(code, target.size, value.size, location);
}

Extent unknown_extent() {
    return {as_size(TYPE_MIN_VALUE(ssizetype)), TYPE_MAX_VALUE(sizetype)};
}

static Extent empty_extent() {
    return {size_zero_node, size_zero_node};
}

static Extent chosen(tree condition, Extent first, Extent second) {
    return {fold_build3(COND_EXPR, sizetype, condition, first.back, second.back),
            fold_build3(COND_EXPR, sizetype, condition, first.size, second.size)};
}

static Shadow &shadow_of(Shadows &shadows, int holder) {
    Shadow &shadow = shadows[holder];
    if (!shadow.extent.back)
        shadow.extent = {new_register(sizetype), new_register(sizetype)};
    return shadow;
}

static Shadow &shadow_of_place(Shadows &shadows, int holder) {
    Shadow &shadow = shadow_of(shadows, holder);
    if (!shadow.value) {
        shadow.value = new_register(ptr_type_node);
        shadow.base = new_register(ptr_type_node);
    }
    return shadow;
}

Extent extent_at(const Bounds &bounds, Shadows &shadows, const Address &address) {
    if (address.counted)
        return {address.offset, address.counted};
    if (address.object)
        return {address.offset, size_int(certain_size(address.object))};
    if (address.pointer && integer_zerop(address.pointer) && integer_zerop(address.offset))
        return empty_extent();
    int holder = tracked_holder(bounds.flow, address.pointer);
    if (holder == NONE)
        return unknown_extent();
    Extent extent = shadow_of(shadows, holder).extent;
    return {size_binop(PLUS_EXPR, extent.back, address.offset), extent.size};
}

static const Signature *signature_of(const Bounds &bounds, tree function) {
    auto found = bounds.copies.find(function);
    return found == bounds.copies.end() ? nullptr : &found->second;
}

Shadows shadows_of_parameters(const Bounds &bounds) {
    Shadows shadows;
    const Signature *signature = signature_of(bounds, cfun->decl);
    for (size_t i = 0; signature && i < signature->positions.size(); i++) {
        tree parameter = chain_index((int)signature->positions[i], DECL_ARGUMENTS(cfun->decl));
        shadows[tracked_holder(bounds.flow, parameter)].extent = signature->shadows[i];
    }
    return shadows;
}

static Extent extent_under(tree pointer) {
    tree type = build_pointer_type(sizetype);
    return {fold_build2(MEM_REF, sizetype, pointer, build_zero_cst(type)),
            fold_build2(MEM_REF, sizetype, pointer, fold_convert(type, TYPE_SIZE_UNIT(sizetype)))};
}

static tree address_for_result(Update &update) {
    if (!update.returned) {
        update.returned = create_tmp_var(build_array_type_nelts(sizetype, 2));
        TREE_ADDRESSABLE(update.returned) = 1;
        silence(update.returned);
    }
    return build_fold_addr_expr(update.returned);
}

static tree equal_pointers(tree first, tree second) {
    return fold_build2(EQ_EXPR, boolean_type_node, fold_convert(ptr_type_node, first),
                       fold_convert(ptr_type_node, second));
}

/* Any store may have changed the place since, so the pointers themselves are compared. */
static Extent extent_of_load(Update &update, const Address &place, tree loaded) {
    int holder = tracked_holder(update.bounds.flow, gimple_assign_rhs1(update.statement));
    if (holder == NONE)
        return unknown_extent();
    const Shadow &shadow = shadow_of_place(update.shadows, holder);
    tree is_same = equal_pointers(loaded, shadow.value);
    if (place.pointer)
        is_same = fold_build2(TRUTH_AND_EXPR, boolean_type_node, is_same,
                              saved(update, equal_pointers(place.pointer, shadow.base)));
    return chosen(computed(update.after, is_same, gimple_location(update.statement)), shadow.extent, unknown_extent());
}

static Extent extent_of_search(Update &update, const Address &address, tree found) {
    Extent whole = extent_at(update.bounds, update.shadows, address);
    tree start = saved(update, fold_convert(ptr_type_node, gimple_call_arg(update.statement, 0)));
    tree distance = fold_build2(POINTER_DIFF_EXPR, ssizetype, fold_convert(ptr_type_node, found), start);
    Extent extent = {size_binop(PLUS_EXPR, saved(update, whole.back), as_size(distance)), saved(update, whole.size)};
    return chosen(equal_pointers(found, null_pointer_node), empty_extent(), extent);
}

/* To be read after the statement. */
static Extent extent_assigned(Update &update, tree target) {
    Source source = source_of(update.statement);
    const Signature *callee =
        source.kind == SOURCE_RESULT ? signature_of(update.bounds, gimple_call_fndecl(update.statement)) : nullptr;
    if (source.kind == SOURCE_ADDRESS) {
        Extent extent = extent_at(update.bounds, update.shadows, source.address);
        return {is_register(extent.back) ? extent.back : saved(update, extent.back), extent.size};
    }
    if (source.kind == SOURCE_BLOCK && (!source.is_heap || update.bounds.flow.trusts_heap))
        return {size_zero_node, saved(update, source.size)};
    if (source.kind == SOURCE_SEARCH && is_register(target))
        return extent_of_search(update, source.address, target);
    if (source.kind == SOURCE_LOAD && is_register(target))
        return extent_of_load(update, source.address, target);
    return callee && callee->result ? extent_under(address_for_result(update)) : unknown_extent();
}

static void follow_assignment(Update &update, tree target) {
    int holder = target && is_data_pointer(target) ? tracked_holder(update.bounds.flow, target) : NONE;
    if (holder == NONE)
        return;
    location_t location = gimple_location(update.statement);
    bool is_plain_store = gimple_assign_single_p(update.statement) && !gimple_clobber_p(update.statement);
    Extent extent = is_register(target) || is_plain_store ? extent_assigned(update, target) : unknown_extent();
    store_extent(update.after, shadow_of(update.shadows, holder).extent, extent, location);
    if (is_register(target) || !is_plain_store || !is_gimple_val(gimple_assign_rhs1(update.statement)))
        return;
    const Shadow &shadow = shadow_of_place(update.shadows, holder);
    store(update.after, shadow.value, gimple_assign_rhs1(update.statement), location);
    if (tree base = address_of(target).pointer)
        store(update.after, shadow.base, base, location);
}

/* A temporary serves one expression, whose statements are numbered in a row. To forget all of them at each call would
 * make the code grow as the square of a function's size. */
static bool may_be_live(const Shadow &shadow, const gimple *call) {
    static const unsigned LONGEST_EXPRESSION = 64;
    return !shadow.temporary || gimple_uid(call) - gimple_uid(SSA_NAME_DEF_STMT(shadow.temporary)) < LONGEST_EXPRESSION;
}

/* A block that a call may resize has no certain extent afterwards, under any of its names. What is known of pointers in
 * memory ends as soon as another object could take the address of theirs. */
static void forget_extents(Update &update) {
    const Flow &flow = update.bounds.flow;
    std::set<int> families;
    bool resizes = may_resize_block(update.bounds.keeps_blocks, update.statement);
    for (unsigned i = 0; resizes && i < gimple_call_num_args(update.statement); i++)
        families.insert(family_of(flow, gimple_call_arg(update.statement, i)));
    bool ends_objects = may_end_object(update.statement);
    if (families.empty() && !ends_objects)
        return;
    for (const auto &entry : update.shadows) {
        const Holder &holder = flow.holders[entry.first];
        const Shadow &shadow = entry.second;
        bool is_resized = holder.is_heap && families.count(holder.family) != 0;
        if ((is_resized && may_be_live(shadow, update.statement)) || (shadow.value && ends_objects))
            store_extent(update.before, shadow.extent, unknown_extent(), gimple_location(update.statement));
    }
}

static gcall *with_extents(Update &update, gcall *call, const Signature &signature) {
    auto_vec<tree> arguments;
    for (unsigned i = 0; i < gimple_call_num_args(call); i++)
        arguments.safe_push(gimple_call_arg(call, i));
    for (unsigned position : signature.positions) {
        Extent extent = extent_at(update.bounds, update.shadows, address_in(gimple_call_arg(call, position)));
        arguments.safe_push(saved(update, extent.back));
        arguments.safe_push(saved(update, extent.size));
    }
    if (signature.result)
        arguments.safe_push(address_for_result(update));
    gcall *wider = gimple_build_call_vec(gimple_call_fndecl(call), arguments);
    gimple_call_set_lhs(wider, gimple_call_lhs(call));
    gimple_call_copy_flags(wider, call);
    gimple_set_location(wider, gimple_location(call));
    gimple_set_uid(wider, gimple_uid(call));
    gimple_stmt_iterator at = gsi_for_stmt(call);
    gsi_replace(&at, wider, true);
    return wider;
}

static void insert_after(gimple *statement, gimple_seq code) {
    gimple_stmt_iterator at = gsi_for_stmt(statement);
    if (!stmt_ends_bb_p(statement))
        gsi_insert_seq_after(&at, code, GSI_SAME_STMT);
    else if (edge onward = find_fallthru_edge(gimple_bb(statement)->succs))
        gsi_insert_seq_on_edge_immediate(onward, code);
}

static bool follow_statement(Update update) {
    gimple *&statement = update.statement;
    const Signature *own = signature_of(update.bounds, cfun->decl);
    const Signature *callee =
        is_gimple_call(statement) ? signature_of(update.bounds, gimple_call_fndecl(statement)) : nullptr;
    if (callee)
        statement = with_extents(update, as_a<gcall *>(statement), *callee);
    follow_assignment(update, gimple_get_lhs(statement));
    forget_extents(update);
    if (own && own->result && is_a<greturn *>(statement)) {
        tree result = gimple_return_retval(as_a<greturn *>(statement));
        Extent extent = result ? extent_at(update.bounds, update.shadows, address_in(result)) : unknown_extent();
        store_extent(update.before, extent_under(own->result), extent, gimple_location(statement));
    }
    gimple_stmt_iterator at = gsi_for_stmt(statement);
    if (update.before)
        gsi_insert_seq_before(&at, update.before, GSI_SAME_STMT);
    if (update.after)
        insert_after(statement, update.after);
    return callee || update.before || update.after;
}

/* All shadows must exist before a call can be made to forget them. */
static void declare_shadows(const Flow &flow, Shadows &shadows, const std::vector<gimple *> &statements) {
    for (gimple *statement : statements) {
        tree target = gimple_get_lhs(statement);
        int holder = target && is_data_pointer(target) ? tracked_holder(flow, target) : NONE;
        if (holder == NONE)
            continue;
        Shadow &shadow = is_register(target) ? shadow_of(shadows, holder) : shadow_of_place(shadows, holder);
        shadow.temporary = TREE_CODE(target) == SSA_NAME ? target : NULL_TREE;
    }
}

static void initialise_shadows(const Shadows &shadows) {
    gimple_seq code = nullptr;
    for (const auto &entry : shadows) {
        const Shadow &shadow = entry.second;
        if (TREE_CODE(shadow.extent.back) != PARM_DECL && !shadow.temporary)
            store_extent(code, shadow.extent, unknown_extent(), UNKNOWN_LOCATION);
        if (shadow.value) {
            store(code, shadow.value, null_pointer_node, UNKNOWN_LOCATION);
            store(code, shadow.base, null_pointer_node, UNKNOWN_LOCATION);
        }
    }
    if (code)
        gsi_insert_seq_on_edge_immediate(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(cfun)), code);
}

bool maintain_shadows(const Bounds &bounds, Shadows &shadows, const std::vector<gimple *> &statements) {
    declare_shadows(bounds.flow, shadows, statements);
    tree returned = NULL_TREE;
    bool has_changed = !shadows.empty();
    for (gimple *statement : statements)
        has_changed |= follow_statement({bounds, shadows, statement, returned});
    initialise_shadows(shadows);
    return has_changed;
}

} // namespace holdfast
