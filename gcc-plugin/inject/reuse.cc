/* Allocated memory may change its type. After `*ip = 1; *fp = 2.0f`, proofs may still take `*ip` for 1, since a program
 * that read it through the same address would have undefined behaviour. A check has no such excuse: it may read `*ip`
 * there only if the program is about to. This file finds the points where it must not. */
#include "gcc-plugin/inject/inject.h"

namespace holdfast {

static bool reads(const Statement &statement, int variable) {
    for (const Operand &operand : statement.operands) {
        if (operand.variable == variable)
            return true;
    }
    return false;
}

static bool changes(const Function &function, const Statement &statement, int variable) {
    for (; variable != NONE; variable = function.variables[variable].base) {
        if (statement.destination == variable)
            return true;
        if (statement.group == NONE)
            continue;
        for (int member : function.groups[statement.group].variables) {
            if (member == variable)
                return true;
        }
    }
    return false;
}

/* In `s->n++` the read shows that the memory had the store's type already. */
static bool follows_update(const Function &function, const Block &block, size_t forget) {
    if (forget == 0 || block.code[forget - 1].op != OP_COPY)
        return false;
    int stored = block.code[forget - 1].destination;
    if (function.variables[stored].kind != KIND_MEMORY)
        return false;
    for (size_t i = forget - 1; i-- > 0;) {
        const Statement &earlier = block.code[i];
        if (earlier.group != NONE || changes(function, earlier, stored))
            return false;
        if (reads(earlier, stored))
            return true;
    }
    return false;
}

static bool may_set_type(const Function &function, const Block &block, size_t index) {
    const Statement &statement = block.code[index];
    return statement.may_set_type ||
           (statement.op == OP_FORGET && !statement.stored.object && !follows_update(function, block, index));
}

static bool may_set_type(const Function &function) {
    for (const Block &block : function.blocks) {
        for (size_t i = 0; i < block.code.size(); i++) {
            if (may_set_type(function, block, i))
                return true;
        }
    }
    return false;
}

/* The engine may follow a call, and then keeps across it what the callee's rules on types keep. */
void mark_calls_that_set_types(Unit &unit) {
    std::map<tree, std::vector<std::pair<const Function *, Statement *>>> calls;
    std::vector<const Function *> pending;
    for (Function &function : unit.functions) {
        pending.push_back(&function);
        for (Block &block : function.blocks) {
            for (Statement &statement : block.code) {
                if (statement.callee)
                    calls[statement.callee].emplace_back(&function, &statement);
            }
        }
    }
    while (!pending.empty()) {
        const Function *callee = pending.back();
        pending.pop_back();
        auto found = calls.find(callee->node->decl);
        if (found == calls.end() || !opt_for_fn(callee->node->decl, flag_strict_aliasing) || !may_set_type(*callee))
            continue;
        for (const auto &call : found->second) {
            call.second->may_set_type = true;
            pending.push_back(call.first);
        }
        calls.erase(found);
    }
}

static bool may_reuse(const Function &function, const Block &block, size_t index, const Variable &variable) {
    const Place &stored = block.code[index].stored;
    bool offsets_keep_apart = stored.base == variable.base && stored.has_extent && variable.places[0].has_extent;
    return !offsets_keep_apart && may_set_type(function, block, index);
}

/* Whether the variable's value is read or replaced here, so that what came before does not matter. */
static bool settles(const Function &function, const Statement &statement, int variable) {
    return !statement.may_set_type && (reads(statement, variable) || changes(function, statement, variable));
}

static std::vector<int> neighbours(const Function &function, vec<edge, va_gc> *edges, bool forward) {
    std::vector<int> numbers;
    for (edge link : edges)
        numbers.push_back(function.block_numbers[(forward ? link->dest : link->src)->index]);
    return numbers;
}

static bool is_reused_since_last_access(const Function &function, int variable, std::vector<int> pending) {
    std::set<int> seen;
    while (!pending.empty()) {
        const Block &block = function.blocks[pending.back()];
        bool is_settled = !seen.insert(pending.back()).second;
        pending.pop_back();
        for (size_t i = block.code.size(); !is_settled && i-- > 0;) {
            is_settled = settles(function, block.code[i], variable);
            if (!is_settled && may_reuse(function, block, i, function.variables[variable]))
                return true;
        }
        if (is_settled)
            continue;
        for (int predecessor : neighbours(function, block.source->preds, false))
            pending.push_back(predecessor);
    }
    return false;
}

/* A block counts as not reading while it is being explored, since a cycle without a read may never end. */
static bool is_about_to_be_read(const Function &function, int variable, int number, std::map<int, bool> &verdicts) {
    if (number == NONE || !verdicts.emplace(number, false).second)
        return number != NONE && verdicts[number];
    const Block &block = function.blocks[number];
    for (const Statement &statement : block.code) {
        if (reads(statement, variable))
            return verdicts[number] = true;
        if (statement.op == OP_CALL || changes(function, statement, variable))
            return false;
    }
    for (int successor : neighbours(function, block.source->succs, true)) {
        if (!is_about_to_be_read(function, variable, successor, verdicts))
            return false;
    }
    return verdicts[number] = EDGE_COUNT(block.source->succs) != 0;
}

bool may_have_new_type(const Function &function, int variable, Point point) {
    bool is_edge = point.to != NONE;
    std::vector<int> before = {point.from};
    if (!is_edge)
        before = neighbours(function, function.blocks[point.from].source->preds, false);
    for (; function.variables[variable].base != NONE; variable = function.variables[variable].base) {
        std::map<int, bool> verdicts;
        if (is_reused_since_last_access(function, variable, before) &&
            !is_about_to_be_read(function, variable, is_edge ? point.to : point.from, verdicts))
            return true;
    }
    return false;
}

static bool is_reused_before(const Function &function, int variable, const Slot &slot) {
    const Block &block = function.blocks[slot.block];
    for (size_t i = slot.statement; i < block.code.size(); i++) {
        if (reads(block.code[i], variable))
            return false;
        if (block.code[i].op == OP_CALL || changes(function, block.code[i], variable))
            break;
    }
    for (size_t i = slot.statement; i-- > 0;) {
        if (settles(function, block.code[i], variable))
            return false;
        if (may_reuse(function, block, i, function.variables[variable]))
            return true;
    }
    return is_reused_since_last_access(function, variable, neighbours(function, block.source->preds, false));
}

bool may_have_new_type(const Function &function, int variable, const Slot &slot) {
    for (; function.variables[variable].base != NONE; variable = function.variables[variable].base) {
        if (is_reused_before(function, variable, slot))
            return true;
    }
    return false;
}

static bool may_reuse_elements(const Function &function, const Block &block, int array) {
    for (size_t i = 0; i < block.code.size(); i++) {
        bool stores_element = i > 0 && block.code[i - 1].op == OP_STORE && block.code[i - 1].destination == array;
        if (!stores_element && may_reuse(function, block, i, function.variables[array]))
            return true;
    }
    return false;
}

static bool enters_loop(const Check &check, int from, int to) {
    for (Point entry : check.entries) {
        if (entry.from == from && entry.to == to)
            return true;
    }
    return false;
}

/* A sweep reads elements long after the program did, so every store of the loop counts. */
bool loop_may_change_type(const Check &check, int array, Point exit) {
    const Function &function = *check.function;
    if (function.variables[array].base == NONE)
        return false;
    std::set<int> seen;
    std::vector<int> pending = {exit.from};
    while (!pending.empty()) {
        int number = pending.back();
        pending.pop_back();
        if (number == NONE || !seen.insert(number).second)
            continue;
        if (may_reuse_elements(function, function.blocks[number], array))
            return true;
        for (int before : neighbours(function, function.blocks[number].source->preds, false)) {
            if (!enters_loop(check, before, number))
                pending.push_back(before);
        }
    }
    return may_have_new_type(function, function.variables[array].base, exit);
}

} // namespace holdfast
