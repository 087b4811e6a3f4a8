/* Gives a syntax tree its meaning against the names in scope. A refusal's reason is written for the model, which gets
 * one more try. */
#include "engine/llm/formula/formula.h"
#include "engine/syntax/syntax.h"

#include <string.h>

typedef struct {
    const Glossary *glossary;
    Refusal *refusal;
} Reader;

static const Formula *refuse(Reader *reader, const char *cause, const char *reason) {
    if (!reader->refusal->cause)
        *reader->refusal = (Refusal){cause, reason};
    return NULL;
}

static const Formula *read_any(Reader *reader, const Syntax *syntax);

/* Where Java wants a number or a truth value, it unboxes a reference, and the IR does not know what is inside. */
static const Formula *read_part(Reader *reader, const Syntax *syntax) {
    const Formula *part = read_any(reader, syntax);
    if (part && part->type.is_pointer && !reader->glossary->language->pointer_arithmetic)
        return refuse(reader, "type", "a reference can only be compared with another, or with null");
    return part;
}

/* As a front end spells a variable: x, s->len, *p, (*p)->next, text.length(). NULL for anything else. */
static const char *path_spelling(const Syntax *syntax) {
    if (syntax->kind == SYNTAX_NAME)
        return syntax->text;
    bool is_getter = syntax->kind == SYNTAX_CALL && syntax->parts.count == 1;
    bool is_star = syntax_is(syntax, SYNTAX_UNARY, "*");
    const char *inner =
        is_getter || is_star || syntax->kind == SYNTAX_MEMBER ? path_spelling(syntax->parts.at[0]) : NULL;
    if (!inner)
        return NULL;
    inner = inner[0] == '*' ? arena_format("(%s)", inner) : inner;
    return is_star ? arena_format("*%s", inner) : arena_format("%s%s", inner, is_getter ? "()" : syntax->text);
}

static Formula *variable_formula(const Reader *reader, int variable, const char *spelling) {
    Formula *formula = NEW(Formula, 1);
    *formula = (Formula){.kind = FORMULA_VARIABLE,
                         .type = reader->glossary->function->variables.at[variable].type,
                         .variable = variable,
                         .spelling = spelling};
    return formula;
}

static const Formula *null_pointer(const Reader *reader) {
    return formula_constant(0, (Type){reader->glossary->language->pointer_bits, false, true});
}

static const Formula *built_in(const Reader *reader, const char *spelling) {
    const Glossary *glossary = reader->glossary;
    if (strcmp(spelling, glossary->language->null) == 0)
        return null_pointer(reader);
    bool is_true = strcmp(spelling, "true") == 0;
    if (glossary->language->truth_literals && (is_true || strcmp(spelling, "false") == 0))
        return formula_constant(is_true, TYPE_INT);
    return NULL;
}

static const Formula *length_member(const Reader *reader, const char *spelling) {
    EACH(name, reader->glossary->names) {
        const char *member = strchr(name->type, '[') ? "length" : "length()";
        if (name->length != NONE && strcmp(spelling, arena_format("%s.%s", name->spelling, member)) == 0)
            return variable_formula(reader, name->length, spelling);
    }
    return NULL;
}

static const Formula *refuse_unknown(Reader *reader, const Syntax *syntax, const char *spelling) {
    if (syntax->kind == SYNTAX_CALL)
        return refuse(reader, "effect", "it has a call, which may have side effects");
    while (syntax->parts.count > 0)
        syntax = syntax->parts.at[0];
    if (!glossary_find(reader->glossary, syntax->text))
        return refuse(reader, "name",
                      arena_format("%s is not a variable in scope there, and macros cannot be used", syntax->text));
    return refuse(
        reader, "name",
        arena_format("the function itself never uses %s as a number or a pointer, so a check cannot", spelling));
}

static const Formula *read_element(Reader *reader, const Syntax *array, const Formula *index) {
    const char *spelling = path_spelling(array);
    if (!spelling)
        return refuse(reader, "unsafe", "only a named array with one index can be read");
    const Name *name = glossary_find(reader->glossary, spelling);
    if (!name)
        return refuse_unknown(reader, array, spelling);
    if (name->elements == NONE || reader->glossary->function->variables.at[name->elements].rank != 1)
        return refuse(reader, "unsafe", arena_format("a check may not read through %s", spelling));
    if (!index || index->type.is_pointer)
        return refuse(reader, "type", "an index must be an integer");
    Formula *element = variable_formula(reader, name->elements, spelling);
    element->kind = FORMULA_OPERATION;
    element->op = OP_LOAD;
    PUSH(element->parts, formula_promoted(index));
    return element;
}

static const Formula *read_path(Reader *reader, const Syntax *syntax, const char *spelling) {
    const Name *name = glossary_find(reader->glossary, spelling);
    const Formula *other = built_in(reader, spelling);
    other = other || name ? other : length_member(reader, spelling);
    if (other)
        return other;
    if (!name && syntax_is(syntax, SYNTAX_UNARY, "*"))
        return read_element(reader, syntax->parts.at[0], formula_constant(0, TYPE_INT));
    if (!name)
        return refuse_unknown(reader, syntax, spelling);
    Type type = TYPE_INT;
    if (name->is_constant && glossary_cast(reader->glossary, name->type, &type))
        return formula_constant(name->value, type);
    if (name->variable == NONE || strcmp(name->type, "float") == 0 || strcmp(name->type, "double") == 0)
        return refuse(reader, "type", arena_format("%s is no integer or pointer that the function uses", spelling));
    Formula *variable = variable_formula(reader, name->variable, spelling);
    variable->stride = name->stride;
    variable->pointee = name->pointee;
    if (variable->type.bits > 32 && variable->type.bits < 64)
        return refuse(reader, "type", arena_format("%s is a wide bit-field", spelling));
    return variable;
}

static const Formula *apply(Reader *reader, const char *mark, const Formula *left, const Formula *right) {
    const Formula *result = left && right ? formula_binary(reader->glossary, mark, left, right) : NULL;
    return result ? result : refuse(reader, "type", arena_format("'%s' cannot be applied to these operands", mark));
}

static const Formula *read_unary(Reader *reader, const Syntax *syntax) {
    if (strchr("*&", syntax->text[0]))
        return refuse(reader, "unsafe", arena_format("a check may not use unary '%s' like this", syntax->text));
    const Formula *operand = read_part(reader, syntax->parts.at[0]);
    const Formula *zero = formula_constant(0, TYPE_INT);
    if (syntax->text[0] == '!')
        return apply(reader, "==", operand, zero);
    if (operand && operand->type.is_pointer)
        return refuse(reader, "type", arena_format("'%s' cannot be applied to a pointer", syntax->text));
    if (syntax->text[0] == '~')
        return apply(reader, "^", operand, formula_constant(-1, TYPE_INT));
    return apply(reader, syntax->text, zero, operand);
}

static bool is_ordering(const Syntax *syntax) {
    return syntax->kind == SYNTAX_BINARY && strstr(" < <= > >= ", arena_format(" %s ", syntax->text));
}

static const Formula *read_binary(Reader *reader, const Syntax *syntax) {
    const Syntax *left = syntax->parts.at[0];
    bool is_equality = strcmp(syntax->text, "==") == 0 || strcmp(syntax->text, "!=") == 0;
    const Formula *x = (is_equality ? read_any : read_part)(reader, left);
    const Formula *y = (is_equality ? read_any : read_part)(reader, syntax->parts.at[1]);
    if (x && y && !reader->glossary->language->pointer_arithmetic && x->type.is_pointer != y->type.is_pointer)
        return refuse(reader, "type", "a reference cannot be compared with a number");
    if (!is_ordering(syntax) || !is_ordering(left))
        return apply(reader, syntax->text, x, y);
    return refuse(reader, "type", "a < b < c does not compare b with c; join two comparisons with &&");
}

static const Formula *read_cast(Reader *reader, const Syntax *syntax) {
    const Formula *operand = read_part(reader, syntax->parts.at[0]);
    Type type;
    if (!operand)
        return NULL;
    if (strcmp(syntax->text, "void *") == 0 && operand->kind == FORMULA_CONSTANT && operand->constant == 0)
        return null_pointer(reader);
    if (glossary_cast(reader->glossary, syntax->text, &type) &&
        (!operand->type.is_pointer || type.bits == operand->type.bits))
        return formula_converted(operand, type);
    return refuse(reader, "type", arena_format("this cast to %s cannot be used", syntax->text));
}

static const Formula *read_call(Reader *reader, const Syntax *syntax) {
    const Syntax *callee = syntax->parts.at[0];
    if (syntax_is(callee, SYNTAX_NAME, "sizeof"))
        return refuse(reader, "other", "sizeof cannot be used; write the number");
    return refuse_unknown(reader, syntax, NULL);
}

static const Formula *read_any(Reader *reader, const Syntax *syntax) {
    const char *spelling = path_spelling(syntax);
    if (spelling)
        return read_path(reader, syntax, spelling);
    const Syntax *const *parts = syntax->parts.at;
    Type type;
    switch (syntax->kind) {
    case SYNTAX_NUMBER:
        if (glossary_literal(reader->glossary, syntax->text, syntax->value, &type))
            return formula_constant(syntax->value, type);
        return refuse(reader, "syntax", arena_format("%s is not a valid integer", syntax->text));
    case SYNTAX_UNARY:
        return read_unary(reader, syntax);
    case SYNTAX_BINARY:
        return read_binary(reader, syntax);
    case SYNTAX_CONDITIONAL: {
        const Formula *read[] = {read_part(reader, parts[0]), read_part(reader, parts[1]), read_part(reader, parts[2])};
        const Formula *choice = read[0] && read[1] && read[2] ? formula_choice(read[0], read[1], read[2]) : NULL;
        return choice ? choice : refuse(reader, "type", "the two results of ?: have different types");
    }
    case SYNTAX_CAST:
        return read_cast(reader, syntax);
    case SYNTAX_INDEX:
        return read_element(reader, parts[0], read_part(reader, parts[1]));
    case SYNTAX_CALL:
        return read_call(reader, syntax);
    case SYNTAX_FORALL:
        return refuse(reader, "syntax", "a quantifier cannot be used here");
    default:
        return refuse(reader, "unsafe",
                      arena_format("a check may not read %s of an element or a result", syntax->text));
    }
}

const Formula *formula_of_text(const Glossary *glossary, const char *text, Refusal *refusal) {
    *refusal = (Refusal){0};
    Reader reader = {.glossary = glossary, .refusal = refusal};
    const char *error = "it has a comment";
    const Syntax *syntax = strstr(text, "/*") ? NULL : syntax_parse(text, &error);
    if (!syntax)
        return refuse(&reader, strstr(error, "changes a variable") ? "effect" : "syntax", error);
    return read_part(&reader, syntax);
}
