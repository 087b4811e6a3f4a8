/* Makes each function stand alone. A call is inlined, or reduced to a summary of its effects, so that everything an
 * analysis depends on is in the function's own IR, and so in its method hash. */
#ifndef HOLDFAST_ENGINE_LINK_LINK_H
#define HOLDFAST_ENGINE_LINK_LINK_H

#include "common/ir.h"
#include "engine/table.h"

#include <string.h>

typedef LIST(Function *) FunctionList;

typedef enum { WRITES_NOTHING, WRITES_GLOBALS, WRITES_MEMORY } Writes;

typedef struct {
    Writes writes;
    bool returns, has_loop, has_barrier;
} Summary;

typedef struct Program {
    UnitList units;
    Function *entry;            /* set when the units are the whole program */
    bool is_linked_with_unseen; /* the link adds code or redirects calls, whatever the units import */
    bool promotes_pointers;     /* in functions with an assert; no check can read what that makes */
    bool links_only_inlined;    /* whoever made the calls has found their callees already */
    int inline_size;            /* in statements */
    Table states;               /* of the functions that have been linked */
    const struct Program
        *callees; /* in which the bodies that calls name as `inlined` were linked, if not in this one */
} Program;

Function *program_find(const Program *program, const Unit *from, const char *symbol);

/* Links a function, once, after the functions that it calls. */
void link_function(Program *program, Function *function);

/* Of a linked function. */
Summary link_summary(const Program *program, const Function *function);
/* Whether it is small and simple enough to replace a call. */
bool link_would_inline(const Program *program, const Function *function);

/* Gives up on a linked function, keeping the lines of its loops and asserts for reports. */
void link_skip(Function *function, const char *reason);
/* Does that when inlining or promotion has broken a rule of the IR, which is a bug in Holdfast. */
void link_skip_if_invalid(Function *function);
/* Does that when it is beyond the limits on size and nesting. */
void link_skip_if_too_large(Function *function);

/* Numbers the statements and lists dependents, after any change to a function. */
void link_finish(Function *function);

/* One that is reported. */
bool function_has_assert(const Function *function);

/* In a linked function. */
const Statement *statement_by_id(const Function *function, int id);

/* source.c. Puts the name of variable N for each {N}; NULL when the function has no such variable. */
const char *text_with_names(const Function *function, const char *template_text);
/* Where the loop with this head stands. */
int loop_line(const Function *function, int head);
Site loop_site(const Function *function, int head);

/* Replaces the call at `index` in `block`; the statements after it move to a new block. */
void inline_call(Function *caller, int block, int index, const Function *callee, Summary summary,
                 bool keep_obligations);

/* splice.c. The same for functions by address, of one unit. Returns the new block. */
int splice_call(Function *caller, int block, int index, const Function *callee);

/* outside.c. Marks what code outside a whole program's units can call and write. Returns whether any of that code is
 * of unknown meaning. */
bool link_expose_to_outside(Program *program, FunctionList functions);

/* Whether the linker may send a call elsewhere than to the body that it names, or add calls of the program's own. */
bool link_may_redirect_calls(const Program *program);

/* Links a whole program, and returns the functions that must be analysed to cover every run: the entry first. */
FunctionList link_whole_program(Program *program);
/* Makes a linked function start with the initial values of these globals. */
void link_give_first_values(Function *function, IntList globals);

static inline bool are_one_global(const Variable *first, const Variable *second) {
    return first->global && second->global && first->global->owner == second->global->owner &&
           strcmp(first->global->key, second->global->key) == 0;
}

static inline int index_in_unit(const Function *function) {
    return (int)(function->original - function->original->unit->functions.at);
}

/* members.c. The variable that is the same member as `model`, but under `base`; or NONE. */
int find_member(const Function *function, int base, const Variable *model);
/* Adds a copy of each member after each copy of a pointer. The function's dependents must be listed. */
void follow_pointer_copies(Function *function);

#endif
