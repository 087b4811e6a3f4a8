/* What a function's own text takes for granted of its parameters. */
#include "engine/safety/pointers.h"

#include <ctype.h>
#include <string.h>

static bool has_word(const char *name, const char *const *words) {
    char *lower = arena_format("%s", name);
    for (char *letter = lower; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    const char *last = lower + strlen(lower);
    while (last > lower && last[-1] != '>' && last[-1] != '.')
        last--;
    for (; *words; words++) {
        if (strstr(last, *words))
            return true;
    }
    return false;
}

static bool is_named_like_a_length(const char *name) {
    static const char *const WORDS[] = {"len", "size", "sz", "count", "cnt", "cap", "bytes", NULL};
    return has_word(name, WORDS) || strcmp(name, "n") == 0;
}

bool is_named_like_a_count(const char *name) {
    static const char *const WORDS[] = {"num", "width", "height", "rows", "cols", "columns", "end", NULL};
    name += name[0] == '.';
    return is_named_like_a_length(name) || has_word(name, WORDS) || name[0] == 'n' || strcmp(name, "m") == 0;
}

static int parameter_at(const Function *function, int position) {
    EACH(parameter, function->variables) {
        if (parameter->kind == VARIABLE_PARAMETER && parameter->position == position)
            return (int)(parameter - function->variables.at);
    }
    return NONE;
}

static bool may_be_bound(const Variable *next) {
    return next->type.is_pointer ? next->name && strstr(next->name, "end") : next->type.bits >= 32;
}

/* Whether the variable, or a sum with it, is compared with something that is no constant. */
static bool bounds_something(const Function *function, int variable) {
    bool *follows = NEW(bool, function->variables.count);
    follows[variable] = true;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        EACH(block, function->blocks) {
            EACH(statement, block->code) {
                const Operand *operands = statement->operands.at;
                Op op = statement->op;
                bool is_sum = op == OP_COPY || op == OP_ADD || op == OP_SUB || op == OP_MIN || op == OP_MAX;
                bool is_test = op >= OP_NE && op <= OP_GE;
                if (statement->silent || (!is_sum && !is_test))
                    continue;
                bool reads = false;
                EACH(operand, statement->operands)
                    reads |= operand->variable >= 0 && follows[operand->variable];
                bool is_of_ends = function->variables.at[variable].type.is_pointer;
                if (reads && is_test && (is_of_ends || (operands[0].variable >= 0 && operands[1].variable >= 0)))
                    return true;
                if (reads && is_sum && !follows[statement->target])
                    has_grown = follows[statement->target] = true;
            }
        }
    }
    return false;
}

/* Whether the offset takes larger steps than one element, as in `rgb[3 * i]` or `m[i * n + j]`. */
static bool is_scaled(const Pointers *pointers, Operand offset, Wide stride, int depth) {
    enum { DEEPEST = 8 };
    const Statement *made = offset.variable >= 0 && depth < DEEPEST ? pointers->definitions[offset.variable] : NULL;
    if (!made || (made->op != OP_COPY && made->op != OP_ADD && made->op != OP_SUB && made->op != OP_MUL))
        return false;
    if (made->op == OP_MUL) {
        Operand factor = made->operands.at[1];
        if (factor.variable != OPERAND_CONSTANT || factor.constant > stride)
            return true;
        stride = factor.constant > 0 ? stride / factor.constant : stride;
    }
    EACH(operand, made->operands) {
        if (is_scaled(pointers, *operand, stride, depth + 1))
            return true;
    }
    return false;
}

static bool has_scaled_index(const Pointers *pointers, int pointer) {
    EACH(block, pointers->function->blocks) {
        EACH(sum, block->code) {
            if (sum->op == OP_ADD && sum->operands.at[0].variable == pointer &&
                is_scaled(pointers, sum->operands.at[1], pointers->function->variables.at[pointer].stride, 0))
                return true;
        }
    }
    return false;
}

/* `end[-1]` or a header before `s`: the pointer is not the start of its object. */
static bool looks_back(const Pointers *pointers, int pointer) {
    Wide half = (Wide)1 << (pointers->function->unit->language.pointer_bits - 1);
    EACH(block, pointers->function->blocks) {
        EACH(sum, block->code) {
            if (sum->op != OP_ADD || sum->operands.at[0].variable != pointer || pointers->is_assigned[pointer])
                continue;
            Operand offset = sum->operands.at[1];
            if (offset.variable == OPERAND_CONSTANT && (offset.constant < 0 || offset.constant >= half))
                return true;
        }
    }
    return false;
}

/* `size` goes with `count` in `(void *items, size_t size, size_t count)`, and `n` with an offset in `(p, n, offset)`.
 */
static bool is_bounded_by_next(const Pointers *pointers, int pointer) {
    const Function *function = pointers->function;
    const Variable *buffer = &function->variables.at[pointer];
    int next = parameter_at(function, buffer->position + 1);
    const Variable *bound = next == NONE ? NULL : &function->variables.at[next];
    if (!bound || !bound->name || !may_be_bound(bound) || !bounds_something(function, next))
        return false;
    if (bound->type.is_pointer)
        return strcmp(bound->pointee, buffer->pointee) == 0 && !(uses_of(pointers, next) & IS_USED);
    int third = parameter_at(function, buffer->position + 2);
    const Variable *after = third == NONE ? NULL : &function->variables.at[third];
    bool has_rival = after && !after->type.is_pointer && after->name && is_named_like_a_count(after->name);
    bool may_count_bytes = buffer->stride > 1 && (strstr(bound->name, "byte") || strstr(bound->name, "size"));
    return is_named_like_a_length(bound->name) && !has_rival && !may_count_bytes &&
           !has_scaled_index(pointers, pointer) &&
           (uses_of(pointers, pointer) & (IS_INDEXED | NEEDS_ZERO)) == IS_INDEXED;
}

static bool is_null_test_of(const Statement *statement, const bool *is_copy) {
    for (int i = 0; (statement->op == OP_EQ || statement->op == OP_NE) && !statement->silent && i < 2; i++) {
        Operand tested = statement->operands.at[i];
        Operand other = statement->operands.at[1 - i];
        if (tested.variable >= 0 && is_copy[tested.variable] && other.variable == OPERAND_CONSTANT &&
            other.constant == 0)
            return true;
    }
    return false;
}

/* `while (n->next) n = n->next` tests what n becomes, and never what it was. */
static bool is_tested_itself(const Function *function, int parameter) {
    bool *is_copy = NEW(bool, function->variables.count);
    is_copy[parameter] = true;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        EACH(block, function->blocks) {
            EACH(statement, block->code) {
                int source = statement->op == OP_COPY && !statement->silent ? statement->operands.at[0].variable : NONE;
                if (is_null_test_of(statement, is_copy))
                    return true;
                if (source >= 0 && is_copy[source] && !is_copy[statement->target])
                    has_grown = is_copy[statement->target] = true;
            }
            if (block->end == END_BRANCH && block->operand.variable >= 0 && is_copy[block->operand.variable])
                return true;
        }
    }
    return false;
}

bool statement_has_effect(const Statement *statement, const SafetyPlan *plan) {
    if (statement->op != OP_CALL)
        return (statement->op == OP_STORE && !statement->advisory) ||
               (statement->effect && statement->effect->cause != CAUSE_END);
    const Demands *demands = plan->demands_of(plan->context, statement);
    if (demands)
        return !demands->is_pure;
    return statement->barrier || statement->origin == ORIGIN_INPUT ||
           (statement->assigns && statement->assigns->count > 0);
}

static bool is_pure(const Pointers *pointers) {
    EACH(block, pointers->function->blocks) {
        EACH(statement, block->code) {
            if (statement_has_effect(statement, pointers->plan))
                return false;
        }
    }
    return true;
}

Demands pointers_demands(const Pointers *pointers, const bool *is_size) {
    const Function *function = pointers->function;
    Demands demands = {.is_pure = is_pure(pointers)};
    for (int v = 0; v < function->variables.count; v++) {
        const Variable *parameter = &function->variables.at[v];
        if (parameter->kind != VARIABLE_PARAMETER || parameter->position < 0 ||
            parameter->position >= DEMANDED_POSITIONS)
            continue;
        uint64_t bit = UINT64_C(1) << parameter->position;
        unsigned uses = uses_of(pointers, v);
        int next = parameter_at(function, parameter->position + 1);
        /* Letters that are only read, with no count or end beside them, can end only in a zero. */
        bool is_text = strcmp(parameter->pointee, "char") == 0 && (uses & (IS_INDEXED | IS_STRING)) &&
                       !(uses & IS_WRITTEN) && !looks_back(pointers, v) &&
                       (next == NONE || !may_be_bound(&function->variables.at[next]));
        demands.non_null |= (uses & IS_USED) && !((uses & IS_TESTED) && is_tested_itself(function, v)) ? bit : 0;
        int first_write = pointers->first_write[pointers->families[v]];
        bool is_read_first = first_write == 0 || pointers->first_need[pointers->families[v]] <= first_write;
        demands.strings |= ((uses & NEEDS_ZERO) && is_read_first) || is_text ? bit : 0;
        demands.written |= uses & IS_WRITTEN ? bit : 0;
        demands.structs |= uses & IS_STRUCT ? bit : 0;
        demands.sizes |= is_size[v] ? bit : 0;
        demands.bounded |= parameter->type.is_pointer && is_bounded_by_next(pointers, v) ? bit : 0;
    }
    return demands;
}

bool safety_tests_result(const Function *function, bool (*is_wanted)(void *context, const Statement *call),
                         void *context) {
    Pointers pointers = {0};
    EACH(block, function->blocks) {
        EACH(call, block->code) {
            if (call->op != OP_CALL || !is_pointer(function, operand_of(call->target)) || !is_wanted(context, call))
                continue;
            if (!pointers.function)
                pointers = pointers_survey(function, NEW(SafetyPlan, 1));
            if (uses_of(&pointers, call->target) & IS_TESTED)
                return true;
        }
    }
    return false;
}
