/* A model's expression with a type for every part, and each conversion spelt out. The solver's terms and the compiled
 * check both come from this one tree, so that they mean what the text means. */
#ifndef HOLDFAST_ENGINE_LLM_FORMULA_FORMULA_H
#define HOLDFAST_ENGINE_LLM_FORMULA_FORMULA_H

#include "common/json_fields.h"
#include "engine/term/term.h"

typedef enum { FORMULA_CONSTANT, FORMULA_VARIABLE, FORMULA_OPERATION } FormulaKind;

typedef struct Formula {
    FormulaKind kind;
    Op op; /* arithmetic, a comparison, OP_COPY, OP_LOAD, or OP_SELECT, which also stands for && and || */
    Type type;
    int stride;          /* of a pointer; 0 when it allows no arithmetic */
    const char *pointee; /* a key for the type that it points to; NULL for void, or when unknown */
    bool is_exact;       /* a result outside the type is undefined, and does not wrap */
    Wide constant;
    int variable;         /* also the array of a load */
    const char *spelling; /* of a variable or an element */
    LIST(const struct Formula *) parts;
} Formula;

typedef LIST(const Formula *) FormulaList;

/* What an expression may mention: a variable, a path such as `s->len`, or a constant. */
typedef struct {
    const char *spelling, *type;
    int variable, elements, length; /* each may be NONE */
    int stride;
    const char *pointee;
    bool is_path; /* memory that is reached from another name */
    bool is_constant;
    Wide value;
} Name;

typedef struct {
    const Function *function;
    LIST(Name) names;
    const Language *language;
} Glossary;

/* The causes are those of docs/ir.md. */
typedef struct {
    const char *cause, *reason;
} Refusal;

/* glossary.c */
/* The source's names with these numbers, or with NULL all of them, and the memory that the function reaches from them.
 */
Glossary glossary_of_names(const Function *function, json_object *source, json_object *numbers);
Glossary glossary_of_slot(const Function *function, json_object *source, int slot);
const Name *glossary_find(const Glossary *glossary, const char *spelling);
/* Each is false when there is no such type. */
bool glossary_cast(const Glossary *glossary, const char *spelling, Type *type);
bool glossary_literal(const Glossary *glossary, const char *spelling, Wide value, Type *type);

/* read.c. NULL when it is refused. */
const Formula *formula_of_text(const Glossary *glossary, const char *text, Refusal *refusal);

/* operators.c. The last two give NULL when the operands' types do not allow it. */
extern const Type TYPE_INT;
Formula *formula_constant(Wide value, Type type);
Formula *formula_operation(Op op, Type type, const Formula *first, const Formula *second);
const Formula *formula_converted(const Formula *formula, Type type);
const Formula *formula_promoted(const Formula *formula);
const Formula *formula_choice(const Formula *condition, const Formula *then, const Formula *otherwise);
const Formula *formula_binary(const Glossary *glossary, const char *mark, const Formula *left, const Formula *right);

/* meaning.c. `values` has a term for each variable that the formula reads; without it they are a lemma's symbols. */
typedef struct {
    const Function *function;
    const Term *values;
} Valuation;

Term formula_number(const Formula *formula, const Valuation *valuation);
Term formula_truth(const Formula *formula, const Valuation *valuation);
/* That evaluating it overflows nothing, divides by no zero, and shifts by no bad count. */
Term formula_defined(const Formula *formula, const Valuation *valuation);

/* parts.c */
/* Its variables and elements, once each, in the order of the text. */
FormulaList formula_reads(const Formula *formula);
bool formula_has(const Formula *formula, bool (*test)(const Formula *part));
const char *formula_type_name(Type type);
json_object *formula_json(const Function *function, const Formula *formula);

#endif
