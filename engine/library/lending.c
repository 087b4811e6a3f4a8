/* After `setvbuf(out, buffer, …)`, any `fputs` may write that buffer, and in a program with a `malloc` of its own, any
 * `strdup` runs the program's code. This finds out whether a program has given the library such a way in. */
#include "engine/library/library.h"

#include <string.h>

static const char *const ALLOCATORS[] = {"malloc", "calloc", "realloc", "free"};

static bool replaces_allocator(const Function *function) {
    for (size_t i = 0; i < sizeof ALLOCATORS / sizeof *ALLOCATORS; i++) {
        if (!function->is_static && strcmp(function->symbol, ALLOCATORS[i]) == 0)
            return true;
    }
    return false;
}

bool library_call_lends(const Row *row, const Statement *call) {
    EACH(step, row->steps) {
        if (step->kind != STEP_LENDS)
            continue;
        const Operand *lent = call ? &call->operands.at[row_position(row, step->first->text)] : NULL;
        if (!lent || lent->variable != OPERAND_CONSTANT || lent->constant != 0)
            return true;
    }
    return false;
}

static bool function_lends(const Library *library, const Function *function) {
    EACH(block, function->blocks) {
        EACH(statement, block->code) {
            const Row *row = statement->op == OP_CALL ? library_row(library, statement) : NULL;
            if (row && library_call_lends(row, statement))
                return true;
        }
    }
    return replaces_allocator(function);
}

static bool asks_for_usable_size(const Function *function) {
    EACH(block, function->blocks) {
        EACH(call, block->code) {
            if (call->op == OP_CALL && call->callee && strcmp(call->callee, "malloc_usable_size") == 0)
                return true;
        }
    }
    return false;
}

/* The import `&f` stands for uses of `f` that are not in sight. */
void library_survey(Library *library, UnitList units) {
    EACH(unit, units) {
        EACH(function, (*unit)->functions) {
            library->is_lent |= function_lends(library, function);
            library->uses_spare_bytes |= asks_for_usable_size(function);
        }
        EACH(name, (*unit)->imports) {
            const Row *row = **name == '&' ? library_row_named(library, *name + 1) : NULL;
            library->is_lent |= row && library_call_lends(row, NULL);
        }
    }
}
