/* The last step of lowering a function. Now that all of its variables are known, the ends of scopes and of lifetimes
 * are spelt out. */
#include "gcc-plugin/lower/lower.h"

namespace holdfast {

/* The locals that each scope declares. */
typedef std::map<int, std::vector<int>> Locals;

/* The operands are the scope arrived in, then those that control may have come from. */
static void finish_scope(Lowering &lowering, Locals &locals, const Statement &statement) {
    const Scopes &scopes = lowering.scopes;
    HOST_WIDE_INT arrived = statement.operands[0].value;
    std::set<int> left;
    std::set<int> dead;
    for (const Operand &previous : statement.operands) {
        int scope = (int)previous.value;
        for (; (arrived < scope || arrived > scopes.lasts[scope]) && left.insert(scope).second;
             scope = scopes.parents[scope])
            dead.insert(locals[scope].begin(), locals[scope].end());
    }
    for (int variable : dead)
        emit_any(lowering, variable, "uninit");
}

static int address_of(const Lowering &lowering, tree object) {
    auto found = lowering.addresses.find(object);
    return found == lowering.addresses.end() ? NONE : found->second;
}

static void finish_statement(Lowering &lowering, Locals &locals, Statement &statement) {
    lowering.location = statement.location;
    lowering.source = statement.source;
    if (statement.op == OP_LEAVE_SCOPE)
        finish_scope(lowering, locals, statement);
    else if (statement.op != OP_END_LIFETIME)
        lowering.function->blocks[lowering.block].code.push_back(std::move(statement));
    else if (address_of(lowering, statement.reference) != NONE)
        emit_forget(lowering, "end", variable_operand(address_of(lowering, statement.reference)), Operand());
}

void finish_function(Lowering &lowering) {
    Locals locals;
    std::vector<Variable> &variables = lowering.function->variables;
    for (int number = 0; number < (int)variables.size(); number++) {
        Variable &variable = variables[number];
        if (variable.kind == KIND_LOCAL)
            locals[variable.scope.first].push_back(number);
        if (variable.type.is_pointer && variable.decl && variable.kind != KIND_ADDRESS)
            variable.into = address_of(lowering, object_pointed_into(lowering.survey, variable.decl));
    }
    for (lowering.block = 0; lowering.block < (int)lowering.function->blocks.size(); lowering.block++) {
        std::vector<Statement> unfinished;
        unfinished.swap(lowering.function->blocks[lowering.block].code);
        for (Statement &statement : unfinished)
            finish_statement(lowering, locals, statement);
    }
}

} // namespace holdfast
