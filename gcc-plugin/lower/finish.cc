/* The last step of lowering a function. Now that all of its variables are known, each write becomes the group of
 * variables that it may change, and the statements that stood for whole objects and scopes are spelt out. */
#include "gcc-plugin/lower/lower.h"

namespace holdfast {

typedef std::map<std::pair<std::vector<int>, bool>, int> GroupNumbers;

static Group group_of(const Lowering &lowering, const Write &write) {
    Group group;
    group.shared = write.shared;
    for (int variable : lowering.in_memory) {
        if (may_change(lowering, write, variable))
            group.variables.push_back(variable);
    }
    return group;
}

static int number_group(Lowering &lowering, GroupNumbers &numbers, const Group &group) {
    std::vector<Group> &groups = lowering.function->groups;
    auto entry = numbers.emplace(std::make_pair(group.variables, group.shared), (int)groups.size());
    if (entry.second)
        groups.push_back(group);
    return entry.first->second;
}

static void forget(Lowering &lowering, GroupNumbers &numbers, const Write &write, const Group &group,
                   const char *cause) {
    if (group.variables.empty() && !group.shared)
        return;
    int number = number_group(lowering, numbers, group);
    Statement &statement = emit(lowering, OP_FORGET, NONE, {});
    statement.group = number;
    statement.word = cause;
    statement.stored = write.place;
}

/* The object's own variables get a definite treatment; those that reach it through a pointer are forgotten. */
static void finish_whole_object(Lowering &lowering, GroupNumbers &numbers, const Statement &statement) {
    const Write &write = lowering.writes[statement.write];
    bool is_dead = statement.op == OP_END_LIFETIME;
    Group rest;
    for (int number : group_of(lowering, write).variables) {
        const Variable &variable = lowering.function->variables[number];
        bool is_own = variable.decl == write.place.object;
        if (is_own && is_dead)
            emit_any(lowering, number, "uninit");
        else if (is_own && variable.kind == KIND_MEMORY)
            emit(lowering, OP_COPY, number, {constant_operand(0)});
        else
            rest.variables.push_back(number);
    }
    forget(lowering, numbers, write, rest, is_dead ? "barrier" : "alias");
}

static void finish_scope(Lowering &lowering, const Statement &statement) {
    for (int variable = 0; variable < (int)lowering.function->variables.size(); variable++) {
        if (leaves_scope(statement, lowering.function->variables[variable]))
            emit_any(lowering, variable, "uninit");
    }
}

static void finish_statement(Lowering &lowering, GroupNumbers &numbers, Statement &statement) {
    lowering.location = statement.location;
    lowering.source = statement.source;
    switch (statement.op) {
    case OP_LEAVE_SCOPE:
        finish_scope(lowering, statement);
        break;
    case OP_END_LIFETIME:
    case OP_CLEAR:
        finish_whole_object(lowering, numbers, statement);
        break;
    case OP_FORGET: {
        const Write &write = lowering.writes[statement.write];
        forget(lowering, numbers, write, group_of(lowering, write), statement.word);
        break;
    }
    default:
        if (statement.write != NONE)
            statement.group = number_group(lowering, numbers, group_of(lowering, lowering.writes[statement.write]));
        lowering.function->blocks[lowering.block].code.push_back(std::move(statement));
    }
}

void finish_function(Lowering &lowering) {
    GroupNumbers numbers;
    for (lowering.block = 0; lowering.block < (int)lowering.function->blocks.size(); lowering.block++) {
        std::vector<Statement> unfinished;
        unfinished.swap(lowering.function->blocks[lowering.block].code);
        for (Statement &statement : unfinished)
            finish_statement(lowering, numbers, statement);
    }
    for (int number : lowering.in_memory)
        lowering.function->variables[number].approximate =
            lowering.function->is_detailed || is_constrained(lowering, number);
    for (Variable &variable : lowering.function->variables) {
        if (variable.base != NONE && lowering.function->variables[variable.base].hidden)
            variable.hidden = true;
        auto address = lowering.addresses.find(variable.decl);
        if (!variable.pointed_member.empty() && address != lowering.addresses.end())
            variable.address = address->second;
    }
}

} // namespace holdfast
