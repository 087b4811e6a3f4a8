/* What follows when the units are the whole program: globals start with their initial values, and a function with no
 * body reaches only what is passed to it, and what outside.c finds that it can name. */
#include "engine/link/link.h"

enum { MAX_INITIAL_ELEMENTS = 32 };

static FunctionList all_functions(const Program *program) {
    FunctionList functions = {0};
    EACH(unit, program->units) {
        EACH(function, (*unit)->functions)
            PUSH(functions, function);
    }
    return functions;
}

typedef struct {
    Function *caller;
    Statement *statement;
    Function *callee; /* NULL when it has no body here */
} Call;

typedef LIST(Call) CallList;

static void add_calls(const Program *program, Function *caller, CallList *calls) {
    EACH(block, caller->blocks) {
        EACH(statement, block->code) {
            if (statement->op != OP_CALL)
                continue;
            const Unit *unit = statement->site.function->unit;
            Function *callee = statement->callee ? program_find(program, unit, statement->callee) : NULL;
            PUSH(*calls, ((Call){caller, statement, callee}));
        }
    }
}

static const Variable *definition_of(const Variable *global, FunctionList functions) {
    EACH(function, functions) {
        EACH(other, (*function)->variables) {
            if (are_one_global(other, global) && other->global->has_initial && other->kind == global->kind)
                return other;
        }
    }
    return NULL;
}

/* An argument that is not modelled may be an address too, and a result may point to the callee's own memory,
 * unless it is a new block. */
static bool passes_address(const Call *call) {
    int result = call->statement->target;
    if (result != NONE && call->caller->variables.at[result].type.is_pointer && !call->statement->is_fresh)
        return true;
    EACH(argument, call->statement->operands) {
        if (argument->variable == OPERAND_ABSENT)
            return true;
        if (argument->variable >= 0 && call->caller->variables.at[argument->variable].type.is_pointer)
            return true;
    }
    return false;
}

/* Once an address has become a number, any argument may carry it. */
static bool turns_address_into_number(const Function *function) {
    EACH(block, function->blocks) {
        EACH(statement, block->code) {
            int source = statement->op == OP_COPY ? statement->operands.at[0].variable : NONE;
            if (source >= 0 && function->variables.at[source].type.is_pointer &&
                !function->variables.at[statement->target].type.is_pointer)
                return true;
        }
    }
    return false;
}

/* A global that these units use but do not define belongs to outside code, which can read an address stored in it. */
static bool names_foreign_global(const Function *function, FunctionList functions) {
    EACH(variable, function->variables) {
        if (variable->global && !variable->global->owner && !definition_of(variable, functions))
            return true;
    }
    return false;
}

static void narrow_call(const Program *program, const Call *call, bool addresses_leak) {
    Function *caller = call->caller;
    Group narrow = {.shared = true};
    EACH(member, caller->groups.at[call->statement->group].variables) {
        const Global *global = caller->variables.at[*member].global;
        bool is_ours = global && global->has_initial;
        if (!is_ours || global->is_addressed || (!global->owner && program->units.count > 1))
            PUSH(narrow.variables, *member);
    }
    PUSH(caller->groups, narrow);
    call->statement->group = addresses_leak ? caller->groups.count - 1 : NONE;
    call->statement->barrier = addresses_leak;
}

/* An address handed out once may be used by any later call, and a function handed out may write any global. */
static void narrow_calls_without_body(const Program *program, FunctionList functions, CallList calls,
                                      bool addresses_leak) {
    bool calls_back = false;
    EACH(function, functions) {
        calls_back |= (*function)->escapes || (*function)->skipped;
        addresses_leak |= turns_address_into_number(*function) || names_foreign_global(*function, functions);
    }
    EACH(call, calls)
        addresses_leak |= !call->callee && (!call->statement->callee || passes_address(call));
    EACH(call, calls) {
        const Statement *statement = call->statement;
        bool is_library = statement->origin != ORIGIN_INPUT; /* it has memory of its own, such as errno */
        if (call->callee || !statement->callee || statement->group == NONE)
            continue;
        call->statement->is_foreign = true;
        if (!calls_back)
            narrow_call(program, call, addresses_leak || is_library);
    }
}

static void initialise(int number, const Variable *definition, Site site, StatementList *code) {
    bool is_known = definition && definition->global->initial.count <= MAX_INITIAL_ELEMENTS &&
                    (definition->rank == 1 || definition->global->initial.count == 0);
    if (!is_known) {
        Statement unknown = synthetic_statement(OP_ANY, number, site);
        unknown.origin = ORIGIN_APPROX;
        PUSH(*code, unknown);
        return;
    }
    bool is_array = definition->kind == VARIABLE_ARRAY;
    PUSH(*code,
         synthetic_copy(number, (Operand){OPERAND_CONSTANT, is_array ? 0 : definition->global->initial.at[0]}, site));
    for (int i = 0; is_array && i < definition->global->initial.count; i++) {
        Statement store = synthetic_statement(OP_STORE, number, site);
        PUSH(store.operands, ((Operand){OPERAND_CONSTANT, definition->global->initial.at[i]}));
        PUSH(store.operands, ((Operand){OPERAND_CONSTANT, i}));
        PUSH(*code, store);
    }
}

static void prepend(Function *function, StatementList code) {
    EACH(statement, function->blocks.at[0].code)
        PUSH(code, *statement);
    function->blocks.at[0].code = code;
    link_finish(function);
}

void link_give_first_values(Function *function, IntList globals) {
    StatementList code = {0};
    EACH(global, globals)
        initialise(*global, &function->variables.at[*global], function->blocks.at[0].site, &code);
    prepend(function, code);
}

static void initialise_globals(Function *entry, FunctionList functions, bool runs_first) {
    Block *start = &entry->blocks.at[0];
    StatementList code = {0};
    for (int v = 0; v < entry->variables.count; v++) {
        const Variable *variable = &entry->variables.at[v];
        /* A field of a static struct has no key, and so no known value, but it is no input either. */
        bool is_static_storage = variable_in_memory(variable) && variable->base == NONE && !variable->automatic;
        if (variable->global || is_static_storage)
            initialise(v, runs_first && variable->global ? definition_of(variable, functions) : NULL, start->site,
                       &code);
    }
    prepend(entry, code);
}

static void add_root(FunctionList *roots, Function *function) {
    EACH(root, *roots) {
        if (*root == function)
            return;
    }
    PUSH(*roots, function);
}

FunctionList link_whole_program(Program *program) {
    FunctionList functions = all_functions(program);
    bool has_unknown_code = link_expose_to_outside(program, functions);
    CallList calls = {0};
    EACH(function, functions)
        add_calls(program, *function, &calls);
    bool runs_first = true;
    bool has_unseen_calls = false;
    EACH(call, calls)
        runs_first &= call->callee != program->entry;
    EACH(function, functions) {
        runs_first &= !(*function)->skipped && !(*function)->escapes; /* it may be a constructor */
        has_unseen_calls |= (*function)->skipped != NULL;
    }
    narrow_calls_without_body(program, functions, calls, has_unknown_code);

    FunctionList roots = {0};
    PUSH(roots, program->entry);
    EACH(function, functions) {
        if ((*function)->escapes || has_unseen_calls)
            add_root(&roots, *function);
    }
    for (int i = 0; i < roots.count; i++) {
        roots.at[i]->is_inner_root = roots.at[i] != program->entry;
        link_function(program, roots.at[i]);
        CallList remaining = {0};
        add_calls(program, roots.at[i], &remaining);
        EACH(call, remaining) {
            if (call->callee)
                add_root(&roots, call->callee);
        }
    }
    if (!program->entry->skipped)
        initialise_globals(program->entry, functions, runs_first);
    return roots;
}
