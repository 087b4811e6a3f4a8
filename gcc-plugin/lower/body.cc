/* Lowers one function, block by block. Each of GCC's blocks becomes one block of the IR, so that a point in the plan
 * is a place in GCC's own graph. */
#include "gcc-plugin/exact/exact.h"

namespace holdfast {

static void number_blocks(Lowering &lowering) {
    lowering.function->block_numbers.assign(last_basic_block_for_fn(cfun), NONE);
    for (basic_block source = ENTRY_BLOCK_PTR_FOR_FN(cfun); source->index != EXIT_BLOCK; source = source->next_bb) {
        lowering.function->block_numbers[source->index] = (int)lowering.function->blocks.size();
        lowering.function->blocks.emplace_back();
        lowering.function->blocks.back().source = source;
    }
}

/* A parameter whose address is taken is a memory variable that starts with the argument's value. */
static int declare_parameter(Lowering &lowering, tree parameter, int position) {
    int number = NONE;
    if (is_register(parameter)) {
        number = register_variable(lowering, parameter);
    } else {
        number = new_temporary(lowering, TREE_TYPE(parameter));
        lowering.function->variables[number].name = source_name(parameter) ? source_name(parameter) : "";
    }
    Variable &variable = lowering.function->variables[number];
    variable.kind = KIND_PARAMETER;
    variable.position = position;
    variable.hidden = !is_register(parameter) || variable.name.empty();
    return number;
}

static void lower_parameters(Lowering &lowering) {
    std::vector<std::pair<tree, int>> in_memory;
    int position = 0;
    for (tree parameter = DECL_ARGUMENTS(cfun->decl); parameter; parameter = DECL_CHAIN(parameter), position++) {
        int number = is_modelled(TREE_TYPE(parameter)) ? declare_parameter(lowering, parameter, position) : NONE;
        if (!is_register(parameter))
            in_memory.emplace_back(parameter, number);
    }
    for (const auto &entry : in_memory)
        assign(lowering, entry.first, variable_operand(entry.second));
    if (cfun->static_chain_decl)
        assign(lowering, cfun->static_chain_decl, Operand());
}

static int number_of(const Lowering &lowering, basic_block block) {
    return lowering.function->block_numbers[block->index];
}

static void lower_branch(Lowering &lowering, Block &block, gcond *branch) {
    edge taken = nullptr;
    edge not_taken = nullptr;
    extract_true_false_edges_from_block(block.source, &taken, &not_taken);
    block.end = END_BRANCH;
    tree left = gimple_cond_lhs(branch);
    block.operand = lowering.is_exact && !is_modelled(TREE_TYPE(left))
                        ? exact_condition(lowering, branch)
                        : lower_comparison(lowering, gimple_cond_code(branch), left, gimple_cond_rhs(branch));
    block.targets = {number_of(lowering, taken->dest), number_of(lowering, not_taken->dest)};
}

static void lower_switch(Lowering &lowering, Block &block, gswitch *statement) {
    tree type = TREE_TYPE(gimple_switch_index(statement));
    block.end = END_SWITCH;
    block.operand = operand_of(lowering, gimple_switch_index(statement));
    block.targets = {number_of(lowering, gimple_switch_default_bb(cfun, statement))};
    for (unsigned i = 1; i < gimple_switch_num_labels(statement); i++) {
        tree label = gimple_switch_label(statement, i);
        Case range;
        range.low = operand_of(lowering, fold_convert(type, CASE_LOW(label)));
        range.high = CASE_HIGH(label) ? operand_of(lowering, fold_convert(type, CASE_HIGH(label))) : range.low;
        range.target = number_of(lowering, gimple_switch_label_bb(cfun, statement, i));
        block.cases.push_back(range);
    }
}

static void lower_jump(const Lowering &lowering, Block &block) {
    for (edge outgoing : block.source->succs) {
        if (outgoing->dest->index == EXIT_BLOCK) {
            block.end = END_RETURN;
            block.targets.clear();
            return;
        }
        block.targets.push_back(number_of(lowering, outgoing->dest));
        if (LOCATION_LOCUS(outgoing->goto_locus) != UNKNOWN_LOCATION)
            block.end_location = outgoing->goto_locus;
    }
    if (!block.targets.empty())
        block.end = block.targets.size() == 1 ? END_GOTO : END_CHOOSE;
}

static void lower_end(Lowering &lowering, Block &block, gimple *last) {
    enum gimple_code code = last ? gimple_code(last) : GIMPLE_NOP;
    block.end_location = last ? gimple_location(last) : UNKNOWN_LOCATION;
    if (code == GIMPLE_COND) {
        lower_branch(lowering, block, as_a<gcond *>(last));
    } else if (code == GIMPLE_SWITCH && is_modelled(TREE_TYPE(gimple_switch_index(as_a<gswitch *>(last))))) {
        lower_switch(lowering, block, as_a<gswitch *>(last));
    } else if (code == GIMPLE_RETURN) {
        tree value = gimple_return_retval(as_a<greturn *>(last));
        block.end = END_RETURN;
        if (value && (!lowering.is_exact || is_gimple_val(value)))
            block.operand = (lowering.is_exact ? exact_value : operand_of)(lowering, value);
        else if (lowering.is_exact)
            block.operand = exact_lack_of_result(lowering);
    } else {
        lower_jump(lowering, block);
    }
}

/* Only in a cycle can a scope be entered again, with its variables' old values still in the IR. */
static void enter_scope(Lowering &lowering, int scope, std::set<int> &previous) {
    previous.erase(scope);
    if (!previous.empty() && !lowering.function->loop_lines.empty()) {
        std::vector<Operand> scopes = {constant_operand(scope)};
        for (int left : previous)
            scopes.push_back(constant_operand(left));
        emit(lowering, OP_LEAVE_SCOPE, NONE, scopes);
    }
    previous = {scope};
}

static void lower_block(Lowering &lowering, Block &block) {
    std::set<int> previous = scopes_before(lowering.scopes, block.source);
    gimple *last = nullptr;
    for (gimple_stmt_iterator at = gsi_start_nondebug_bb(block.source); !gsi_end_p(at); gsi_next_nondebug(&at)) {
        last = gsi_stmt(at);
        lowering.location = gimple_location(last);
        lowering.source = last;
        int scope = scope_of(lowering.scopes, last);
        if (scope != NONE) {
            block.scope = block.scope == NONE ? scope : block.scope;
            enter_scope(lowering, scope, previous);
        }
        if (gassign *assignment = dyn_cast<gassign *>(last))
            lower_assignment(lowering, assignment);
        else if (gcall *call = dyn_cast<gcall *>(last))
            lower_call(lowering, call);
        else if (gasm *assembly = dyn_cast<gasm *>(last))
            lower_asm(lowering, assembly);
    }
    if (block.scope == NONE)
        block.scope = previous.empty() ? 0 : *previous.begin();
    lower_end(lowering, block, last);
}

/* The function must be GCC's current one. */
void lower_function(Function &function, const Settings *settings) {
    Lowering lowering;
    lowering.function = &function;
    lowering.settings = settings;
    function.is_typed = flag_strict_aliasing;
    lowering.survey = survey_function(cfun);
    lowering.scopes = number_scopes(cfun->decl);
    lowering.location = place_of_function(cfun->decl);
    number_blocks(lowering);

    lowering.function->promises = promises_of(cfun->decl);
    lower_parameters(lowering);
    function.blocks[0].scope = 0;
    lower_jump(lowering, function.blocks[0]);
    for (lowering.block = 1; lowering.block < (int)function.blocks.size(); lowering.block++)
        lower_block(lowering, function.blocks[lowering.block]);
    finish_function(lowering);
}

Function lower_exactly(const Settings *settings) {
    Function function;
    Lowering lowering;
    lowering.function = &function;
    lowering.settings = settings;
    lowering.is_exact = true;
    number_blocks(lowering);
    exact_parameters(lowering);
    for (Block &block : function.blocks) {
        gimple *last = nullptr;
        for (gimple_stmt_iterator at = gsi_start_nondebug_bb(block.source); !gsi_end_p(at); gsi_next_nondebug(&at)) {
            last = gsi_stmt(at);
            exact_statement(lowering, last);
        }
        lower_end(lowering, block, last);
        lowering.block++;
    }
    return function;
}

} // namespace holdfast
