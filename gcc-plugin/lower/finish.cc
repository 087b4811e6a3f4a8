/* The last step of lowering a function. Now that all of its variables are known, each write becomes the group of
 * variables that it may change, and the statements that stood for whole objects and scopes are spelt out. */
#include "gcc-plugin/lower/lower.h"

namespace holdfast {

/* Holding each write against each variable takes time by the square of a function's size. So there is a budget of such
 * comparisons, after which a write with many candidates is taken to change them all. Only generated code spends it. */
static const long MOST_COMPARISONS = 1000000;
static const size_t FEW_CANDIDATES = 16;

struct Finisher {
    std::map<std::pair<std::vector<int>, bool>, int> numbers; /* of the groups */
    std::map<tree, std::vector<int>> in_object;               /* under null, the variables that may lie in any object */
    std::map<int, std::vector<int>> in_scope;                 /* the locals that each scope declares */
    std::map<std::pair<tree, bool>, int> widest; /* the group of all in a private object, or under null, of a barrier */
    long comparisons = 0;
};

static Finisher index_variables(const Lowering &lowering) {
    Finisher finisher;
    const std::vector<Variable> &variables = lowering.function->variables;
    for (int number : lowering.in_memory) {
        for (const Place &place : variables[number].places)
            finisher.in_object[place.object].push_back(number);
    }
    for (int number = 0; number < (int)variables.size(); number++) {
        if (variables[number].kind == KIND_LOCAL)
            finisher.in_scope[variables[number].scope.first].push_back(number);
    }
    return finisher;
}

/* The lists of variables that the write might change. */
static std::vector<const std::vector<int> *> candidates(const Lowering &lowering, Finisher &finisher,
                                                        const Write &write) {
    tree object = write.place.object;
    if (!object)
        return {&lowering.in_memory};
    return {&finisher.in_object[object], &finisher.in_object[NULL_TREE]};
}

static Group group_of(const Lowering &lowering, Finisher &finisher, const Write &write) {
    Group group;
    group.shared = write.shared;
    std::vector<int> &changed = group.variables;
    for (const std::vector<int> *list : candidates(lowering, finisher, write)) {
        for (int variable : *list) {
            if (may_change(lowering, write, variable))
                changed.push_back(variable);
        }
    }
    std::sort(changed.begin(), changed.end());
    changed.erase(std::unique(changed.begin(), changed.end()), changed.end());
    return group;
}

static int number_group(Lowering &lowering, Finisher &finisher, const Group &group) {
    std::vector<Group> &groups = lowering.function->groups;
    auto entry = finisher.numbers.emplace(std::make_pair(group.variables, group.shared), (int)groups.size());
    if (entry.second)
        groups.push_back(group);
    return entry.first->second;
}

static int number_widest_group(Lowering &lowering, Finisher &finisher, const Write &write) {
    Write widest;
    widest.shared = write.shared;
    widest.is_barrier = !is_private(lowering, write.place);
    widest.place.object = widest.is_barrier ? NULL_TREE : write.place.object;
    auto entry = finisher.widest.emplace(std::make_pair(widest.place.object, widest.shared), NONE);
    if (entry.second)
        entry.first->second = number_group(lowering, finisher, group_of(lowering, finisher, widest));
    return entry.first->second;
}

static bool may_compare(const Lowering &lowering, Finisher &finisher, const Write &write) {
    size_t count = 0;
    for (const std::vector<int> *list : candidates(lowering, finisher, write))
        count += list->size();
    finisher.comparisons += (long)count;
    return count <= FEW_CANDIDATES || finisher.comparisons <= MOST_COMPARISONS;
}

/* NONE for a group that the engine need not hear of. A write that no store stands for matters even with an empty group
 * if a callee can reach the object, since what that callee knew of it no longer holds. */
static int number_if_needed(Lowering &lowering, Finisher &finisher, const Write &write, const Group &group) {
    bool is_needed =
        !group.variables.empty() || group.shared || (write.assigned == NONE && !is_private(lowering, write.place));
    return is_needed ? number_group(lowering, finisher, group) : NONE;
}

static void forget(Lowering &lowering, const Write &write, int number, const char *cause) {
    if (number == NONE)
        return;
    Statement &statement = emit(lowering, OP_FORGET, NONE, {});
    statement.group = number;
    statement.word = cause;
    statement.stored = write.place;
}

/* The object's own variables get a definite treatment; those that reach it through a pointer are forgotten. */
static void finish_whole_object(Lowering &lowering, Finisher &finisher, const Statement &statement) {
    const Write &write = lowering.writes[statement.write];
    bool is_dead = statement.op == OP_END_LIFETIME;
    Group rest;
    for (int number : group_of(lowering, finisher, write).variables) {
        const Variable &variable = lowering.function->variables[number];
        bool is_own = variable.decl == write.place.object;
        if (is_own && is_dead)
            emit_any(lowering, number, "uninit");
        else if (is_own && variable.kind == KIND_MEMORY)
            emit(lowering, OP_COPY, number, {constant_operand(0)});
        else
            rest.variables.push_back(number);
    }
    const char *cause = is_dead && !rest.variables.empty() ? "barrier" : "alias";
    forget(lowering, write, number_if_needed(lowering, finisher, write, rest), cause);
}

/* The operands are the scope arrived in, then those that control may have come from. */
static void finish_scope(Lowering &lowering, Finisher &finisher, const Statement &statement) {
    const Scopes &scopes = lowering.scopes;
    HOST_WIDE_INT arrived = statement.operands[0].value;
    std::set<int> left;
    std::set<int> dead;
    for (const Operand &previous : statement.operands) {
        int scope = (int)previous.value;
        for (; (arrived < scope || arrived > scopes.lasts[scope]) && left.insert(scope).second;
             scope = scopes.parents[scope])
            dead.insert(finisher.in_scope[scope].begin(), finisher.in_scope[scope].end());
    }
    for (int variable : dead)
        emit_any(lowering, variable, "uninit");
}

static void finish_statement(Lowering &lowering, Finisher &finisher, Statement &statement) {
    lowering.location = statement.location;
    lowering.source = statement.source;
    switch (statement.op) {
    case OP_LEAVE_SCOPE:
        finish_scope(lowering, finisher, statement);
        break;
    case OP_END_LIFETIME:
    case OP_CLEAR:
        finish_whole_object(lowering, finisher, statement);
        break;
    case OP_FORGET: {
        const Write &write = lowering.writes[statement.write];
        int number = may_compare(lowering, finisher, write)
                         ? number_if_needed(lowering, finisher, write, group_of(lowering, finisher, write))
                         : number_widest_group(lowering, finisher, write);
        forget(lowering, write, number, statement.word);
        break;
    }
    default:
        /* A call's write is a barrier, whose group is the widest. */
        if (statement.write != NONE)
            statement.group = number_widest_group(lowering, finisher, lowering.writes[statement.write]);
        lowering.function->blocks[lowering.block].code.push_back(std::move(statement));
    }
}

void finish_function(Lowering &lowering) {
    Finisher finisher = index_variables(lowering);
    for (lowering.block = 0; lowering.block < (int)lowering.function->blocks.size(); lowering.block++) {
        std::vector<Statement> unfinished;
        unfinished.swap(lowering.function->blocks[lowering.block].code);
        for (Statement &statement : unfinished)
            finish_statement(lowering, finisher, statement);
    }
    mark_constrained(lowering);
    for (Variable &variable : lowering.function->variables) {
        if (variable.base != NONE && lowering.function->variables[variable.base].hidden)
            variable.hidden = true;
        auto address = lowering.addresses.find(variable.decl);
        if (!variable.pointed_member.empty() && address != lowering.addresses.end())
            variable.address = address->second;
    }
}

} // namespace holdfast
