/* Inlines calls while memory is still reached by address. Unlike inline.c, this keeps nothing of the callee apart, so
 * promotion later sees which of the caller's objects each of its pointers leads to. */
#include "engine/link/link.h"

#include "engine/logic/compile.h"

static int *copy_variables(Emitter *emitter, const Function *callee) {
    int *numbers = NEW(int, callee->variables.count);
    for (int with_views = 0; with_views < 2; with_views++) {
        for (int v = 0; v < callee->variables.count; v++) {
            Variable copy = callee->variables.at[v];
            if ((copy.view != NULL) != with_views)
                continue;
            copy.kind = copy.kind == VARIABLE_PARAMETER ? VARIABLE_LOCAL : copy.kind;
            copy.number = emitter->function->variables.count;
            copy.position = copy.scope_first = copy.scope_last = NONE;
            if (copy.view)
                numbers[v] = emit_view(emitter, &copy, copy.view->object == NONE ? NONE : numbers[copy.view->object]);
            else if (copy.object && copy.object->key && *copy.object->key)
                numbers[v] = emit_address(emitter, &copy);
            else
                numbers[v] = function_add_variable(emitter->function, copy);
        }
    }
    for (int v = 0; v < callee->variables.count; v++) {
        if (callee->variables.at[v].into != NONE)
            emitter->function->variables.at[numbers[v]].into = numbers[callee->variables.at[v].into];
    }
    return numbers;
}

static Operand renumbered(const int *numbers, Operand operand) {
    operand.variable = operand.variable >= 0 ? numbers[operand.variable] : operand.variable;
    return operand;
}

static void assign(Emitter *emitter, int target, Operand value) {
    Statement statement = value.variable == OPERAND_ABSENT ? synthetic_statement(OP_ANY, target, emitter->site)
                                                           : synthetic_copy(target, value, emitter->site);
    statement.origin = ORIGIN_APPROX;
    PUSH(*emitter->code, statement);
}

/* In a loop, the callee's frame must not keep what the call before left in it. */
static void enter(Emitter *emitter, const Statement *call, const Function *callee, const int *numbers) {
    static const Effect WRITE = {CAUSE_WRITE, 0, ""};
    for (int v = 0; v < callee->variables.count; v++) {
        const Variable *variable = &callee->variables.at[v];
        if (variable->kind == VARIABLE_PARAMETER) {
            bool is_passed = variable->position >= 0 && variable->position < call->operands.count;
            assign(emitter, numbers[v], is_passed ? call->operands.at[variable->position] : operand_of(OPERAND_ABSENT));
        } else if (variable->kind == VARIABLE_LOCAL) {
            Statement any = synthetic_statement(OP_ANY, numbers[v], emitter->site);
            any.origin = ORIGIN_UNINIT;
            PUSH(*emitter->code, any);
        } else if (variable->object && !variable->object->key) {
            Statement forget = synthetic_statement(OP_FORGET, NONE, emitter->site);
            forget.effect = &WRITE;
            PUSH(forget.operands, operand_of(numbers[v]));
            PUSH(forget.operands, operand_of(OPERAND_ABSENT));
            PUSH(*emitter->code, forget);
        }
    }
}

static void end_with_goto(Block *block, int target) {
    *block = (Block){block->code, END_GOTO, operand_of(OPERAND_ABSENT), .scope = NONE, .site = block->site};
    PUSH(block->successors, target);
}

static Block copy_block(const Block *original, const int *numbers, int first_block) {
    Block block = *original;
    block.scope = NONE;
    block.operand = renumbered(numbers, block.operand);
    UNSHARE(block.successors);
    EACH(successor, block.successors)
        *successor += first_block;
    UNSHARE(block.code);
    EACH(statement, block.code) {
        statement->target = renumbered(numbers, operand_of(statement->target)).variable;
        UNSHARE(statement->operands);
        EACH(operand, statement->operands)
            *operand = renumbered(numbers, *operand);
    }
    return block;
}

int splice_call(Function *caller, int block, int index, const Function *callee) {
    Block rest = caller->blocks.at[block];
    Statement call = rest.code.at[index];
    StatementList head = {rest.code.at, index, index};
    UNSHARE(head);
    rest.code = (StatementList){rest.code.at + index + 1, rest.code.count - index - 1, rest.code.count - index - 1};
    Emitter emitter = {caller, &head, call.site};
    const int *numbers = copy_variables(&emitter, callee);
    enter(&emitter, &call, callee, numbers);
    int first_block = caller->blocks.count;
    caller->blocks.at[block].code = head;
    end_with_goto(&caller->blocks.at[block], first_block);
    EACH(original, callee->blocks) {
        Block copy = copy_block(original, numbers, first_block);
        emitter.code = &copy.code;
        if (copy.end == END_RETURN && call.target != NONE)
            assign(&emitter, call.target, copy.operand);
        if (copy.end == END_RETURN)
            end_with_goto(&copy, first_block + callee->blocks.count);
        PUSH(caller->blocks, copy);
    }
    PUSH(caller->blocks, rest);
    return caller->blocks.count - 1;
}
