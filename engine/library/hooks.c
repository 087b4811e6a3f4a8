/* Libraries allocate through pointers that their users may set, such as `hooks->allocate(n)` or `strm->zalloc(opaque,
 * n, size)`. Only the pointer's name says what such a function does, so whatever rests on this is conditional. */
#include "engine/library/library.h"

#include <ctype.h>
#include <string.h>

/* The field, global or parameter that the called pointer was read from. */
static const char *name_of_hook(const Function *function, const StatementList *code, const Statement *call) {
    int pointer = call->operands.at[call->operands.count - 1].variable;
    for (const Statement *before = call; pointer >= 0 && before-- > code->at;) {
        if (before->target != pointer || function->variables.at[pointer].name)
            continue;
        if (before->op != OP_LOAD && before->op != OP_COPY)
            return NULL;
        pointer = before->operands.at[0].variable;
    }
    const Variable *variable = pointer >= 0 ? &function->variables.at[pointer] : NULL;
    if (!variable || !variable->view)
        return variable ? variable->name : NULL;
    const char *field = strrchr(variable->view->path, '.');
    return field || variable->view->object == NONE ? field : function->variables.at[variable->view->object].name;
}

static const char *in_lower_case(const char *text) {
    char *lower = arena_format("%s", text);
    for (char *letter = lower; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return lower;
}

/* `alloc_node(pool, 3)` counts no bytes. */
static bool is_named_like_malloc(const char *name) {
    static const char *const ENDINGS[] = {"",   "ate", "ator",  "f",         "fn", "func",
                                          "_f", "_fn", "_func", "_function", "_cb"};
    const char *word = strstr(name, "alloc");
    for (size_t i = 0; word && i < sizeof ENDINGS / sizeof *ENDINGS; i++) {
        if (strcmp(word + strlen("alloc"), ENDINGS[i]) == 0)
            return true;
    }
    return false;
}

/* A hook that returns structs may count them, and a zero after the size is a flag. */
static bool are_bytes(const Function *function, const Statement *call, OperandList sizes) {
    if (sizes.count == 0 || sizes.count > 2)
        return false;
    Operand last = sizes.at[sizes.count - 1];
    int stride = function->variables.at[call->target].stride;
    if (last.variable == OPERAND_CONSTANT)
        return last.constant >= (sizes.count == 1 ? stride : 1);
    return sizes.count == 2 || stride == 1 ||
           (last.variable >= 0 &&
            function->variables.at[last.variable].type.bits == function->unit->language.pointer_bits);
}

bool library_call_of_hook(const Function *function, const StatementList *code, const Statement *call,
                          Statement *plain) {
    bool is_indirect = call->callee && strcmp(call->callee, "\\through") == 0 && call->operands.count > 1;
    const char *name = is_indirect ? name_of_hook(function, code, call) : NULL;
    if (!name)
        return false;
    name = in_lower_case(name);
    OperandList sizes = {0};
    Operand block = operand_of(OPERAND_ABSENT);
    for (int i = 0; i + 1 < call->operands.count; i++) {
        Operand argument = call->operands.at[i];
        bool is_null = argument.variable == OPERAND_CONSTANT && argument.constant == 0 && sizes.count == 0;
        if (is_null || (argument.variable >= 0 && function->variables.at[argument.variable].type.is_pointer))
            block = argument;
        else
            PUSH(sizes, argument);
    }
    Statement known = *call;
    known.operands = (OperandList){0};
    known.usually_returns = true;
    bool gives_block =
        call->target != NONE && function->variables.at[call->target].type.is_pointer && is_named_like_malloc(name);
    if (call->target == NONE && sizes.count == 0 && (strstr(name, "free") || strstr(name, "dealloc"))) {
        known.callee = "free";
        PUSH(known.operands, block);
    } else if (gives_block && sizes.count > 0 && block.variable != OPERAND_ABSENT && strstr(name, "realloc")) {
        known.callee = "realloc";
        PUSH(known.operands, block);
        PUSH(known.operands, sizes.at[sizes.count - 1]);
    } else if (gives_block && are_bytes(function, call, sizes) && !strstr(name, "align")) {
        known.callee = sizes.count == 1 ? "malloc" : "calloc";
        known.operands = sizes;
    }
    if (known.operands.count > 0)
        *plain = known;
    return known.operands.count > 0;
}
