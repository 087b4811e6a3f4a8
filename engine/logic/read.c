/* Gives a fact's text its meaning in a function. A plain name is the value at the loop's head. */
#include "engine/logic/read.h"

#include "common/text.h"
#include "engine/logic/address.h"

#include <string.h>

enum { MOST_BOUND_NAMES = 2 };

typedef struct {
    const Names *names;
    const Function *function;
    const Language *language;
    Role role;
    TextList bound;
    TermList premises;   /* of the fact: that each of its sums of a pointer and a number is an address */
    const char *problem; /* the first */
} Reader;

typedef struct {
    Term term;
    const char *pointee; /* NULL for a number */
    int stride;
} Value;

/* Memory that is not read yet, since more fields or indexes may follow. */
typedef struct {
    Value base;
    int object;
    const char *path;
    TermList indexes;
} Place;

static Value read_value(Reader *reader, const Syntax *syntax);

static Value number(Term term) {
    return (Value){term_is_condition(term) ? term_indicator(term) : term, NULL, 1};
}

static Value fail(Reader *reader, const char *problem) {
    reader->problem = reader->problem ? reader->problem : problem;
    return number(term_constant(0));
}

static int find(const Reader *reader, const char *key, NameUse use) {
    return reader->names->find(reader->names->context, key, use);
}

static Term symbol(const Reader *reader, Role role, int variable) {
    return term_symbol(role, variable, &reader->function->variables.at[variable]);
}

static Term read_number(Reader *reader, const Syntax *syntax, int part) {
    return read_value(reader, syntax->parts.at[part]).term;
}

static Term read_condition(Reader *reader, const Syntax *syntax, int part);

static Value typed(Term term, const Variable *variable) {
    return variable->type.is_pointer ? (Value){term, variable->pointee, variable->stride} : number(term);
}

static Value variable_value(const Reader *reader, int variable, Role role) {
    const Variable *declared = &reader->function->variables.at[variable];
    role = declared->is_result ? ROLE_NEXT : declared->kind == VARIABLE_ADDRESS ? ROLE_VARIABLE : role;
    return typed(symbol(reader, role, variable), declared);
}

/* With `may_go_on`, any view whose path begins that way. */
static int find_view(const Reader *reader, const Place *place, const char *path, bool may_go_on) {
    const Function *function = reader->function;
    for (int v = 0; v < function->variables.count; v++) {
        const View *view = function->variables.at[v].view;
        if (!view || view->object != place->object || strncmp(view->path, path, strlen(path) + !may_go_on) != 0)
            continue;
        if (place->object != NONE || !*view->of || text_is_same_but_for_blanks(view->of, place->base.pointee))
            return v;
    }
    return NONE;
}

static Place place_at(Reader *reader, Value pointer, const char *path) {
    if (!pointer.pointee)
        fail(reader, "it reads through a number");
    pointer.pointee = pointer.pointee ? pointer.pointee : "";
    return (Place){pointer, NONE, path, {0}};
}

static Value load(Reader *reader, Place place, Role role) {
    int number = find_view(reader, &place, place.path, false);
    if (number == NONE)
        return place.object != NONE && !*place.path ? place.base
                                                    : fail(reader, "it reads memory that the function does not");
    const Variable *variable = &reader->function->variables.at[number];
    Term indexes[2] = {place.base.term, term_constant(0)};
    for (int i = 0; i < place.indexes.count && i < variable->view->strides.count; i++)
        indexes[1] =
            address_add(reader->function, indexes[1], term_scale(place.indexes.at[i], variable->view->strides.at[i]));
    Term array = symbol(reader, role, number);
    return typed(term_select(array, variable->rank, indexes), variable);
}

static int object_named(const Reader *reader, const Syntax *name) {
    const char *error;
    int object = find(reader, name->text, NAME_AT_HEAD);
    const Syntax *address = object == NONE ? syntax_parse(arena_format("&%s", name->text), &error) : NULL;
    if (address)
        object = find(reader, syntax_key(address), NAME_AT_HEAD);
    return object != NONE && reader->function->variables.at[object].object ? object : NONE;
}

static bool read_place(Reader *reader, const Syntax *syntax, Place *place);

static Place read_element(Reader *reader, const Syntax *syntax) {
    Term index = read_number(reader, syntax, 1);
    Place place;
    Value pointer;
    if (read_place(reader, syntax->parts.at[0], &place)) {
        const char *path = arena_format("%s[]", place.path);
        if (find_view(reader, &place, path, true) != NONE) {
            place.path = path;
            PUSH(place.indexes, index);
            return place;
        }
        pointer = load(reader, place, reader->role);
    } else {
        pointer = read_value(reader, syntax->parts.at[0]);
    }
    if (!reader->language->pointer_arithmetic) {
        place = place_at(reader, pointer, "[]");
        PUSH(place.indexes, index);
        return place;
    }
    pointer.term = address_add(reader->function, pointer.term, term_scale(index, pointer.stride));
    return place_at(reader, pointer, "");
}

/* False when the expression is no place in memory. */
static bool read_place(Reader *reader, const Syntax *syntax, Place *place) {
    int object = syntax->kind == SYNTAX_NAME ? object_named(reader, syntax) : NONE;
    if (object == NONE && find(reader, syntax_key(syntax), NAME_AT_HEAD) != NONE)
        return false;
    if (object != NONE) {
        *place = (Place){variable_value(reader, object, ROLE_VARIABLE), object, "", {0}};
    } else if (syntax->kind == SYNTAX_INDEX) {
        *place = read_element(reader, syntax);
    } else if (syntax_is(syntax, SYNTAX_UNARY, "*")) {
        *place = place_at(reader, read_value(reader, syntax->parts.at[0]), "");
    } else if (syntax->kind != SYNTAX_MEMBER) {
        return false;
    } else if (syntax->text[0] == '.' && reader->language->pointer_arithmetic) {
        if (!read_place(reader, syntax->parts.at[0], place))
            return false;
        place->path = arena_format("%s%s", place->path, syntax->text);
    } else {
        const char *field = syntax->text + strspn(syntax->text, ".->");
        *place = place_at(reader, read_value(reader, syntax->parts.at[0]), arena_format(".%s", field));
    }
    return true;
}

/* What is in a variable or a place at the time that `role` says. The way to the place is read as usual. */
static bool read_stored(Reader *reader, const Syntax *syntax, Role role, Value *value) {
    Place place;
    if (read_place(reader, syntax, &place)) {
        *value = load(reader, place, role);
        return true;
    }
    int variable = find(reader, syntax_key(syntax), role == ROLE_NEXT ? NAME_LATER : NAME_AT_HEAD);
    if (variable != NONE)
        *value = variable_value(reader, variable, role);
    return variable != NONE;
}

static Value read_special_name(Reader *reader, const char *name) {
    for (int i = 0; i < reader->bound.count; i++) {
        if (strcmp(reader->bound.at[i], name) == 0)
            return number(term_bound(i));
    }
    for (int operand = 0; operand < MOST_OPERANDS; operand++) {
        if (strcmp(operand_name(operand), name) == 0)
            return number(operand_symbol(operand));
    }
    if (strcmp(name, "true") == 0 || strcmp(name, "false") == 0)
        return number(term_constant(name[0] == 't'));
    if (strcmp(name, reader->language->null) == 0)
        return number(term_constant(0));
    return fail(reader, arena_format("%s is not a variable in scope there, and macros cannot be used", name));
}

/* A field that nothing writes any more has no counter. */
static Value count_of_writes(const Reader *reader, const char *field) {
    for (int v = 0; v < reader->function->variables.count; v++) {
        const char *counted = reader->function->variables.at[v].counted;
        if (counted && strcmp(counted, field) == 0)
            return number(term_subtract(symbol(reader, ROLE_NEXT, v), symbol(reader, ROLE_VARIABLE, v)));
    }
    return number(term_constant(0));
}

/* A model often leaves out the backslash. */
static bool is_entry_value(const Syntax *syntax) {
    const Syntax *callee = syntax->kind == SYNTAX_CALL && syntax->parts.count == 2 ? syntax->parts.at[0] : NULL;
    return callee && (syntax_is(callee, SYNTAX_NAME, "\\entry") || syntax_is(callee, SYNTAX_NAME, "entry"));
}

static Value read_call(Reader *reader, const Syntax *syntax) {
    static const char has_call[] = "it has a call";
    const Syntax *callee = syntax->parts.at[0];
    Value value;
    if (syntax->parts.count != 2 || reader->role != ROLE_VARIABLE || !reader->names->is_in_loop)
        return fail(reader, has_call);
    if (syntax_is(callee, SYNTAX_NAME, "\\writes") && !reader->function->addressed)
        return count_of_writes(reader, syntax->parts.at[1]->text);
    if (syntax_is(callee, SYNTAX_NAME, "\\next") || syntax_is(callee, SYNTAX_NAME, "\\now"))
        return read_stored(reader, syntax->parts.at[1], ROLE_NEXT, &value) ? value : fail(reader, has_call);
    if (!is_entry_value(syntax))
        return fail(reader, has_call);
    reader->role = ROLE_ENTRY;
    value = read_value(reader, syntax->parts.at[1]);
    reader->role = ROLE_VARIABLE;
    return value;
}

static Value read_cast(Reader *reader, const Syntax *syntax) {
    Value value = read_value(reader, syntax->parts.at[0]);
    size_t length = strlen(syntax->text);
    if (syntax->text[length - 1] == '*') {
        value = (Value){value.term, arena_format("%.*s", (int)length - 1, syntax->text), 1};
        EACH(variable, reader->function->variables) {
            if (variable->view && text_is_same_but_for_blanks(variable->view->of, value.pointee))
                value.stride = variable->view->element;
        }
        return value;
    }
    Type type;
    if (language_type(reader->language, syntax->text, &type))
        return number(term_wrap(value.term, type));
    return fail(reader, arena_format("this cast to %s cannot be used", syntax->text));
}

/* `a[i]`, `m[i][j]`, `\entry(a)[i]` or `*p`, where the elements are a variable of their own. */
static bool read_array_element(Reader *reader, const Syntax *syntax, Value *value) {
    bool is_first = syntax_is(syntax, SYNTAX_UNARY, "*") && find(reader, syntax_key(syntax), NAME_AT_HEAD) == NONE;
    const Syntax *array = is_first ? syntax->parts.at[0] : syntax;
    const Syntax *indexed[2] = {NULL, NULL};
    int rank = is_first;
    for (; !is_first && rank < 2 && array->kind == SYNTAX_INDEX; rank++, array = array->parts.at[0])
        indexed[rank] = array;
    bool is_at_entry = is_entry_value(array) && reader->names->is_in_loop;
    int variable = rank > 0 ? find(reader, syntax_key(is_at_entry ? array->parts.at[1] : array), NAME_OF_ARRAY) : NONE;
    if (variable == NONE || reader->function->variables.at[variable].rank != rank)
        return false;
    Term indexes[2];
    for (int i = 0; i < rank; i++)
        indexes[i] = is_first ? term_constant(0) : read_number(reader, indexed[rank - 1 - i], 1);
    *value = number(term_select(symbol(reader, is_at_entry ? ROLE_ENTRY : reader->role, variable), rank, indexes));
    return true;
}

/* With an `n` too large for any object, `p + n` is one thing in mathematics and another in the code. A fact that has
 * such a sum says nothing of that case. */
static Value read_sum(Reader *reader, Value x, int sign, Value y) {
    if (x.pointee && y.pointee && sign < 0)
        return number(term_quotient(term_subtract(x.term, y.term), term_constant(x.stride)));
    if (y.pointee && !x.pointee && sign > 0)
        return read_sum(reader, y, sign, x);
    Term step = term_scale(y.term, (Wide)sign * x.stride);
    if (!x.pointee || y.pointee || reader->names->has_no_premises) {
        x.term = term_add(x.term, step);
        return x;
    }
    PUSH(reader->premises, address_add_is_exact(reader->function, x.term, step));
    x.term = address_add(reader->function, x.term, step);
    return x;
}

static Value read_arithmetic(Reader *reader, const Syntax *syntax) {
    static const struct {
        const char *mark;
        Op op;
    } OPERATIONS[] = {{"/", OP_DIV}, {"%", OP_REM},  {"&", OP_AND}, {"|", OP_OR},
                      {"^", OP_XOR}, {"<<", OP_SHL}, {">>", OP_SHR}};
    Value x = read_value(reader, syntax->parts.at[0]);
    Value y = read_value(reader, syntax->parts.at[1]);
    if (strcmp(syntax->text, "+") == 0 || strcmp(syntax->text, "-") == 0)
        return read_sum(reader, x, syntax->text[0] == '+' ? 1 : -1, y);
    if (strcmp(syntax->text, "*") == 0)
        return number(term_multiply(x.term, y.term));
    for (size_t i = 0; i < sizeof OPERATIONS / sizeof *OPERATIONS; i++) {
        if (strcmp(syntax->text, OPERATIONS[i].mark) == 0)
            return number(term_operation(OPERATIONS[i].op, x.term, y.term));
    }
    return fail(reader, arena_format("'%s' cannot be used", syntax->text));
}

static Value read_negation(Reader *reader, const Syntax *syntax) {
    bool is_complement = syntax_is(syntax, SYNTAX_UNARY, "~");
    if (!is_complement && !syntax_is(syntax, SYNTAX_UNARY, "-"))
        return fail(reader, arena_format("'%s' cannot be used like this", syntax->text));
    Term negated = term_scale(read_number(reader, syntax, 0), -1);
    return number(term_offset(negated, is_complement ? -1 : 0));
}

static Term unequal(Term x, Term y) {
    return term_not(term_eq(x, y));
}

static const struct {
    const char *mark;
    Term (*make)(Term x, Term y);
} CONNECTIVES[] = {{"&&", term_and}, {"||", term_or}, {"==>", term_implies}};

static const struct {
    const char *mark;
    Term (*make)(Term x, Term y);
    bool is_mirrored;
} RELATIONS[] = {{"==", term_eq, false}, {"!=", unequal, false}, {"<", term_lt, false},
                 {"<=", term_le, false}, {">", term_lt, true},   {">=", term_le, true}};

static bool is_ordering(const Syntax *syntax) {
    return syntax->kind == SYNTAX_BINARY && strstr(" < <= > >= ", arena_format(" %s ", syntax->text));
}

/* `0 <= i < n` means what it does in mathematics. */
static Term read_relation(Reader *reader, const Syntax *syntax, size_t relation) {
    const Syntax *left = syntax->parts.at[0];
    bool is_chained = is_ordering(syntax) && is_ordering(left);
    const Syntax *sides[] = {is_chained ? left->parts.at[1] : left, syntax->parts.at[1]};
    Term x = read_value(reader, sides[RELATIONS[relation].is_mirrored]).term;
    Term own = RELATIONS[relation].make(x, read_value(reader, sides[!RELATIONS[relation].is_mirrored]).term);
    return is_chained ? term_and(read_condition(reader, syntax, 0), own) : own;
}

/* NULL when the expression is not a comparison or a combination of conditions. */
static Term read_logic(Reader *reader, const Syntax *syntax) {
    if (syntax_is(syntax, SYNTAX_UNARY, "!"))
        return term_not(read_condition(reader, syntax, 0));
    if (syntax->kind != SYNTAX_BINARY)
        return NULL;
    for (size_t i = 0; i < sizeof CONNECTIVES / sizeof *CONNECTIVES; i++) {
        if (strcmp(syntax->text, CONNECTIVES[i].mark) != 0)
            continue;
        Term x = read_condition(reader, syntax, 0);
        return CONNECTIVES[i].make(x, read_condition(reader, syntax, 1));
    }
    for (size_t i = 0; i < sizeof RELATIONS / sizeof *RELATIONS; i++) {
        if (strcmp(syntax->text, RELATIONS[i].mark) == 0)
            return read_relation(reader, syntax, i);
    }
    return NULL;
}

static Term as_condition(Reader *reader, const Syntax *syntax) {
    Term logic = read_logic(reader, syntax);
    return logic ? logic : term_nonzero(read_value(reader, syntax).term);
}

static Term read_condition(Reader *reader, const Syntax *syntax, int part) {
    return as_condition(reader, syntax->parts.at[part]);
}

static Value read_value(Reader *reader, const Syntax *syntax) {
    Value value;
    Term logic = read_logic(reader, syntax);
    if (logic)
        return number(logic);
    if (read_array_element(reader, syntax, &value))
        return value;
    if (syntax->kind != SYNTAX_BINARY && read_stored(reader, syntax, reader->role, &value))
        return value;
    switch (syntax->kind) {
    case SYNTAX_NUMBER:
        return number(term_constant(syntax->value));
    case SYNTAX_NAME:
        return read_special_name(reader, syntax->text);
    case SYNTAX_CALL:
        return read_call(reader, syntax);
    case SYNTAX_CAST:
        return read_cast(reader, syntax);
    case SYNTAX_BINARY:
        return read_arithmetic(reader, syntax);
    case SYNTAX_CONDITIONAL: {
        Term condition = read_condition(reader, syntax, 0);
        Term then = read_number(reader, syntax, 1);
        return number(term_ite(condition, then, read_number(reader, syntax, 2)));
    }
    default:
        return read_negation(reader, syntax);
    }
}

static Reader new_reader(const Names *names) {
    return (Reader){names, names->function, &names->function->unit->language, .role = ROLE_VARIABLE};
}

Term read_term(const Names *names, const Syntax *syntax) {
    Reader reader = new_reader(names);
    Term term = read_value(&reader, syntax).term;
    return reader.problem ? NULL : term;
}

/* Bound names stand for every integer, which is right only for the outermost quantifiers. */
static Term read_quantified(Reader *reader, const Syntax *syntax) {
    for (; syntax->kind == SYNTAX_FORALL; syntax = syntax->parts.at[syntax->parts.count - 1]) {
        for (int i = 0; i + 1 < syntax->parts.count; i++)
            PUSH(reader->bound, syntax->parts.at[i]->text);
    }
    if (reader->bound.count > MOST_BOUND_NAMES)
        return fail(reader, "it has more than two bound names").term;
    Term formula = as_condition(reader, syntax);
    if (reader->premises.count > 0)
        formula = term_implies(term_junction(TERM_AND, reader->premises), formula);
    return term_has_role(formula, ROLE_FRESH) ? fail(reader, "its numbers are too large").term : formula;
}

Term read_fact(const Names *names, const char *text, const char **problem) {
    Reader reader = new_reader(names);
    const char *error = NULL;
    const Syntax *syntax = syntax_parse(text, &error);
    Term formula = syntax ? read_quantified(&reader, syntax) : fail(&reader, error).term;
    if (problem)
        *problem = reader.problem;
    return reader.problem ? NULL : formula;
}

const char *name_key(const char *name) {
    const char *error;
    const Syntax *syntax = syntax_parse(name, &error);
    return syntax ? syntax_key(syntax) : NULL;
}

Term operand_symbol(int operand) {
    return term_intern((struct TermNode){.kind = TERM_SYMBOL,
                                         .role = ROLE_RESULT,
                                         .variable = NONE,
                                         .constant = operand,
                                         .low = -wide_power_of_two(66),
                                         .high = wide_power_of_two(66)});
}

const char *operand_name(int operand) {
    static const char *const NAMES[] = {"\\index", "\\value", "\\result"};
    return operand < OPERAND_FIRST_ARGUMENT ? NAMES[operand]
                                            : arena_format("\\arg%d", operand - OPERAND_FIRST_ARGUMENT + 1);
}
