/* Even a whole program runs with code that Holdfast does not see. That code needs no pointer to get in: it can call a
 * public function or write a public global by its name. This marks what it can reach, before anything is linked. */
#include "engine/link/link.h"

#include <string.h>

static bool is_exported(const Program *program, const char *symbol) {
    EACH(unit, program->units) {
        EACH(name, (*unit)->exports) {
            if (strcmp(*name, symbol) == 0)
                return true;
        }
    }
    return false;
}

/* A front end lists as imports only what it does not know to be harmless. */
static bool has_unknown_code(const Program *program) {
    EACH(unit, program->units) {
        EACH(name, (*unit)->imports) {
            if (**name != '&' && !is_exported(program, *name))
                return true;
        }
    }
    return program->is_linked_with_unseen;
}

/* One file may take the address of a function in another, or call it from code that is not in the IR. */
static bool is_used_unseen(const Program *program, const Function *function) {
    EACH(unit, program->units) {
        EACH(name, (*unit)->imports) {
            if (**name == '&' && strcmp(*name + 1, function->symbol) == 0)
                return !function->is_static;
        }
    }
    return false;
}

static void expose_names(const Program *program, Function *function) {
    if (!function->helper && !(function == program->entry && strcmp(function->name, "main") == 0))
        function->escapes |= !function->is_static || function->unit->language.reflection;
    EACH(variable, function->variables) {
        if (variable->global && !variable->global->owner)
            variable->global->has_initial = false;
    }
}

/* A call of a symbol that can be replaced may reach another body, so it becomes a call of unknown code. The body of
 * that name may still run, so it is marked as escaping. */
static void forget_callee(FunctionList functions, const char *symbol) {
    EACH(function, functions) {
        (*function)->escapes |= strcmp((*function)->symbol, symbol) == 0;
        EACH(block, (*function)->blocks) {
            EACH(statement, block->code) {
                if (statement->callee && strcmp(statement->callee, symbol) == 0) {
                    statement->callee = NULL;
                    statement->origin = ORIGIN_APPROX;
                }
            }
        }
    }
}

static void havoc_if_shared(const Function *function, Operand operand, Site site, StatementList *code) {
    if (operand.variable < 0)
        return;
    const Variable *variable = &function->variables.at[operand.variable];
    if (!variable_in_memory(variable) || variable->automatic)
        return;
    Statement havoc = synthetic_statement(OP_ANY, operand.variable, site);
    havoc.origin = ORIGIN_APPROX;
    PUSH(*code, havoc);
}

/* A program may define its own `memcpy`, which the compiler calls even for a struct assignment. The IR has no call
 * there to show what it writes, so memory outside the frame is havocked before every read. */
static void havoc_before_reads(Function *function) {
    EACH(block, function->blocks) {
        StatementList code = {0};
        EACH(statement, block->code) {
            EACH(operand, statement->operands)
                havoc_if_shared(function, *operand, statement->site, &code);
            PUSH(code, *statement);
        }
        havoc_if_shared(function, block->operand, block->site, &code);
        block->code = code;
    }
    link_finish(function);
}

bool link_expose_to_outside(Program *program, FunctionList functions) {
    bool is_open = has_unknown_code(program);
    bool has_interposer = false;
    EACH(function, functions) {
        (*function)->escapes |= is_used_unseen(program, *function);
        has_interposer |= (*function)->interposes;
        if ((*function)->replaces)
            forget_callee(functions, (*function)->replaces);
        if (is_open)
            expose_names(program, *function);
        if (is_open && (*function)->replaceable && *function != program->entry)
            forget_callee(functions, (*function)->symbol);
    }
    program->promotes_pointers &= !has_interposer; /* promoted values would escape the havocs below */
    for (int i = 0; has_interposer && i < functions.count; i++)
        havoc_before_reads(functions.at[i]);
    return is_open;
}

bool link_may_redirect_calls(const Program *program) {
    EACH(unit, program->units) {
        EACH(function, (*unit)->functions) {
            if (function->replaces || function->interposes)
                return true;
        }
    }
    return program->is_linked_with_unseen;
}
