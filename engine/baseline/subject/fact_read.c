/* Gives a fact's text its meaning in a function. It is read as mathematics: only a cast wraps, and pointers count in
 * elements. A plain name is the value at the loop's head. */
#include "engine/baseline/subject/subject.h"

#include "common/json_fields.h"
#include "common/text.h"

#include <string.h>

typedef struct {
    Subject *subject;
    int loop, later_loop;
    Role role;
    const Syntax *quantifier;
    bool has_failed;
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

static Value fail(Reader *reader) {
    reader->has_failed = true;
    return number(term_constant(0));
}

static Term read_number(Reader *reader, const Syntax *syntax, int part) {
    return read_value(reader, syntax->parts.at[part]).term;
}

static Term read_condition(Reader *reader, const Syntax *syntax, int part);

static Value typed(Term term, const Variable *variable) {
    return variable->type.is_pointer ? (Value){term, variable->pointee, variable->stride} : number(term);
}

static Value variable_value(const Reader *reader, int variable, Role role) {
    const Analysis *analysis = reader->subject->analysis;
    const Variable *declared = analysis_variable(analysis, variable);
    role = declared->is_result ? ROLE_NEXT : declared->kind == VARIABLE_ADDRESS ? ROLE_VARIABLE : role;
    return typed(analysis_symbol(analysis, role, variable), declared);
}

/* With `may_go_on`, any view whose path begins that way. */
static int find_view(const Reader *reader, const Place *place, const char *path, bool may_go_on) {
    const Function *function = reader->subject->function;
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
    reader->has_failed |= !pointer.pointee;
    pointer.pointee = pointer.pointee ? pointer.pointee : "";
    return (Place){pointer, NONE, path, {0}};
}

static Value load(Reader *reader, Place place, Role role) {
    int number = find_view(reader, &place, place.path, false);
    if (number == NONE)
        return place.object != NONE && !*place.path ? place.base : fail(reader);
    const Variable *variable = &reader->subject->function->variables.at[number];
    Term indexes[2] = {place.base.term, term_constant(0)};
    for (int i = 0; i < place.indexes.count && i < variable->view->strides.count; i++)
        indexes[1] = term_combine(indexes[1], variable->view->strides.at[i], place.indexes.at[i]);
    Term array = analysis_symbol(reader->subject->analysis, role, number);
    return typed(term_select(array, variable->rank, indexes), variable);
}

static int object_named(const Reader *reader, const Syntax *name) {
    const char *error;
    int object = subject_variable(reader->subject, reader->loop, name->text);
    const Syntax *address = object == NONE ? syntax_parse(arena_format("&%s", name->text), &error) : NULL;
    if (address)
        object = subject_variable(reader->subject, reader->loop, syntax_key(address));
    return object != NONE && reader->subject->function->variables.at[object].object ? object : NONE;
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
    if (!reader->subject->analysis->language->pointer_arithmetic) {
        place = place_at(reader, pointer, "[]");
        PUSH(place.indexes, index);
        return place;
    }
    pointer.term = term_combine(pointer.term, pointer.stride, index);
    return place_at(reader, pointer, "");
}

/* False when the expression is no place in memory. */
static bool read_place(Reader *reader, const Syntax *syntax, Place *place) {
    int object = syntax->kind == SYNTAX_NAME ? object_named(reader, syntax) : NONE;
    if (object == NONE && subject_variable(reader->subject, reader->loop, syntax_key(syntax)) != NONE)
        return false;
    if (object != NONE) {
        *place = (Place){variable_value(reader, object, ROLE_VARIABLE), object, "", {0}};
    } else if (syntax->kind == SYNTAX_INDEX) {
        *place = read_element(reader, syntax);
    } else if (syntax_is(syntax, SYNTAX_UNARY, "*")) {
        *place = place_at(reader, read_value(reader, syntax->parts.at[0]), "");
    } else if (syntax->kind != SYNTAX_MEMBER) {
        return false;
    } else if (syntax->text[0] == '.' && reader->subject->analysis->language->pointer_arithmetic) {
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
    int loop = role == ROLE_NEXT ? reader->later_loop : reader->loop;
    int variable = subject_variable(reader->subject, loop, syntax_key(syntax));
    if (variable != NONE)
        *value = variable_value(reader, variable, role);
    return variable != NONE;
}

static Value read_special_name(Reader *reader, const char *name) {
    for (int i = 0; reader->quantifier && i < 2 && i < reader->quantifier->parts.count - 1; i++) {
        if (strcmp(reader->quantifier->parts.at[i]->text, name) == 0)
            return number(term_bound(i));
    }
    for (int operand = 0; operand < MOST_OPERANDS; operand++) {
        if (strcmp(operand_name(operand), name) == 0)
            return number(operand_symbol(operand));
    }
    if (strcmp(name, "true") == 0 || strcmp(name, "false") == 0)
        return number(term_constant(name[0] == 't'));
    return strcmp(name, reader->subject->analysis->language->null) == 0 ? number(term_constant(0)) : fail(reader);
}

/* A field that nothing writes any more has no counter. */
static Value count_of_writes(const Reader *reader, const char *field) {
    const Analysis *analysis = reader->subject->analysis;
    for (int v = 0; v < analysis->function->variables.count; v++) {
        const char *counted = analysis_variable(analysis, v)->counted;
        if (counted && strcmp(counted, field) == 0)
            return number(
                term_subtract(analysis_symbol(analysis, ROLE_NEXT, v), analysis_symbol(analysis, ROLE_VARIABLE, v)));
    }
    return number(term_constant(0));
}

static Value read_call(Reader *reader, const Syntax *syntax) {
    const Syntax *callee = syntax->parts.at[0];
    Value value;
    if (syntax->parts.count != 2 || reader->role != ROLE_VARIABLE || reader->loop == NONE)
        return fail(reader);
    if (syntax_is(callee, SYNTAX_NAME, "\\writes") && reader->subject->function->unit->is_detailed)
        return count_of_writes(reader, syntax->parts.at[1]->text);
    if (syntax_is(callee, SYNTAX_NAME, "\\next") || syntax_is(callee, SYNTAX_NAME, "\\now"))
        return read_stored(reader, syntax->parts.at[1], ROLE_NEXT, &value) ? value : fail(reader);
    if (!syntax_is(callee, SYNTAX_NAME, "\\entry"))
        return fail(reader);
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
        EACH(variable, reader->subject->function->variables) {
            if (variable->view && text_is_same_but_for_blanks(variable->view->of, value.pointee))
                value.stride = variable->view->element;
        }
        return value;
    }
    for (int bits = 8; bits <= 64; bits *= 2) {
        for (int is_signed = 0; is_signed < 2; is_signed++) {
            Type type = {bits, is_signed, false};
            json_object *cast = json_field(reader->subject->analysis->language->casts, type_name(type));
            if (strcmp(json_text(cast, ""), syntax->text) == 0)
                return number(term_wrap(value.term, type));
        }
    }
    return fail(reader);
}

static Value read_sum(Value x, int sign, Value y) {
    if (x.pointee && y.pointee && sign < 0)
        return number(term_quotient(term_subtract(x.term, y.term), term_constant(x.stride)));
    if (y.pointee && !x.pointee && sign > 0)
        return read_sum(y, sign, x);
    x.term = term_combine(x.term, (Wide)sign * x.stride, y.term);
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
        return read_sum(x, syntax->text[0] == '+' ? 1 : -1, y);
    if (strcmp(syntax->text, "*") == 0)
        return number(term_multiply(x.term, y.term));
    for (size_t i = 0; i < sizeof OPERATIONS / sizeof *OPERATIONS; i++) {
        if (strcmp(syntax->text, OPERATIONS[i].mark) == 0)
            return number(term_operation(OPERATIONS[i].op, x.term, y.term));
    }
    return fail(reader);
}

static Value read_negation(Reader *reader, const Syntax *syntax) {
    bool is_complement = syntax_is(syntax, SYNTAX_UNARY, "~");
    if (!is_complement && !syntax_is(syntax, SYNTAX_UNARY, "-"))
        return fail(reader);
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
        if (strcmp(syntax->text, RELATIONS[i].mark) != 0)
            continue;
        Term x = read_number(reader, syntax, RELATIONS[i].is_mirrored);
        return RELATIONS[i].make(x, read_number(reader, syntax, !RELATIONS[i].is_mirrored));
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

Term fact_read_number(Subject *subject, int loop, const Syntax *syntax) {
    Reader reader = {subject, loop, loop, ROLE_VARIABLE, NULL, false};
    Term term = read_value(&reader, syntax).term;
    return reader.has_failed ? NULL : term;
}

Term fact_read(Subject *subject, int loop, int later_loop, const char *text) {
    const char *error;
    const Syntax *syntax = syntax_parse(text, &error);
    if (!syntax)
        return NULL;
    Reader reader = {subject, loop, later_loop, ROLE_VARIABLE, syntax->kind == SYNTAX_FORALL ? syntax : NULL, false};
    Term formula = as_condition(&reader, reader.quantifier ? syntax->parts.at[syntax->parts.count - 1] : syntax);
    return reader.has_failed || term_has_role(formula, ROLE_FRESH) ? NULL : formula;
}
