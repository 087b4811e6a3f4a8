/* The one reader of facts, whether they come from the facts file or from a language model. A fact is read as
 * mathematics: only a cast wraps, and pointers count in elements. */
#ifndef HOLDFAST_ENGINE_LOGIC_READ_H
#define HOLDFAST_ENGINE_LOGIC_READ_H

#include "engine/syntax/syntax.h"
#include "engine/term/term.h"

typedef enum {
    NAME_AT_HEAD,  /* `i` */
    NAME_LATER,    /* `i` in `\next(i)`, which may belong to another loop */
    NAME_OF_ARRAY, /* `a` in `a[i]`, where the elements are a variable of their own */
} NameUse;

/* What the names in a fact stand for at one place in a function. */
typedef struct {
    const Function *function;
    /* The variable whose name has this key, or NONE. */
    int (*find)(const void *context, const char *key, NameUse use);
    const void *context;
    bool is_in_loop;      /* so that `\entry` and `\next` have a meaning */
    bool has_no_premises; /* `p + n` is the exact sum, even where that is no address */
} Names;

/* The key of a variable's name, the same for `(*p)->n` and `( *p )->n`. NULL for a name that is no expression. */
const char *name_key(const char *name);

/* Each gives NULL when it cannot be read. `problem`, unless it is NULL, then says why. */
Term read_fact(const Names *names, const char *text, const char **problem);
Term read_term(const Names *names, const Syntax *syntax);

/* What a fact may name besides variables. Arguments count on from the last. */
enum { OPERAND_INDEX, OPERAND_VALUE, OPERAND_RESULT, OPERAND_FIRST_ARGUMENT, MOST_OPERANDS = 12 };

Term operand_symbol(int operand);
const char *operand_name(int operand);

#endif
