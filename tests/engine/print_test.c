/* Printed facts read as a person would write them, and are true: the text, evaluated, agrees with the formula. */
#include "engine/checks/checks.h"
#include "tests/engine/formulas.h"

#include <stdlib.h>
#include <string.h>

static const char VARIABLES[] = "i local i32; n local i32; c local u8; p local ptr ,'stride': 4; "
                                "q local ptr ,'stride': 4; b local u1";

typedef struct {
    const Analysis *analysis;
    const Model *model;
    const char *text;
    Role role;
} Reader;

static bool take(Reader *reader, const char *word) {
    bool is_next = strncmp(reader->text, word, strlen(word)) == 0;
    reader->text += is_next ? strlen(word) : 0;
    return is_next;
}

static Wide read_operations(Reader *reader, int level);

static Wide read_digits(Reader *reader) {
    char *end;
    Wide value = strtoll(reader->text, &end, 10);
    if (end == reader->text)
        fail_msg("no operand at \"%s\"", reader->text);
    reader->text = end;
    return value;
}

static Wide read_operand(Reader *reader) {
    if (take(reader, "-"))
        return -read_operand(reader);
    if (take(reader, "(unsigned char) "))
        return (uint8_t)read_operand(reader);
    if (take(reader, "(signed char) "))
        return (int8_t)read_operand(reader);
    if (take(reader, "(int) "))
        return (int32_t)read_operand(reader);
    if (take(reader, "(unsigned) "))
        return (uint32_t)read_operand(reader);
    Wide value = 0;
    if (take(reader, "\\entry")) {
        reader->role = ROLE_ENTRY;
        value = read_operand(reader);
        reader->role = ROLE_VARIABLE;
    } else if (take(reader, "(")) {
        value = read_operations(reader, 0);
        assert_true(take(reader, ")"));
    } else if (take(reader, "{")) {
        model_evaluate(reader->model, analysis_symbol(reader->analysis, reader->role, (int)read_digits(reader)),
                       &value);
        assert_true(take(reader, "}"));
    } else {
        value = read_digits(reader);
    }
    return value;
}

// clang-format off
static const struct {
    const char *text;
    int level;
} OPERATORS[] = {{" || ", 0}, {" && ", 1}, {" & ", 2}, {" == ", 3}, {" != ", 3}, {" < ", 4}, {" <= ", 4}, {" > ", 4},
                 {" >= ", 4}, {" >> ", 5}, {" + ", 6}, {" - ", 6}, {" * ", 7}, {" / ", 7}, {" % ", 7}};
// clang-format on

enum { OPERATOR_COUNT = sizeof OPERATORS / sizeof *OPERATORS, LEVELS = 8 };

static Wide apply(int place, Wide x, Wide y) {
    Wide product = (Wide)((UnsignedWide)x * (UnsignedWide)y);
    Wide results[OPERATOR_COUNT] = {x || y, x && y,        x & y, x == y, x != y,  (x < y),       x <= y,       (x > y),
                                    x >= y, x >> (y & 63), x + y, x - y,  product, y ? x / y : 0, y ? x % y : 0};
    return results[place];
}

static Wide read_operations(Reader *reader, int level) {
    if (level == LEVELS)
        return read_operand(reader);
    Wide value = read_operations(reader, level + 1);
    for (int place = 0; place < OPERATOR_COUNT;) {
        bool is_next = OPERATORS[place].level == level && take(reader, OPERATORS[place].text);
        if (is_next)
            value = apply(place, value, read_operations(reader, level + 1));
        place = is_next ? 0 : place + 1;
    }
    return value;
}

TEST(the_text_means_the_formula) {
    const Analysis *analysis = fixture_bare_analysis("i local i16; n local i16; c local u8");
    TermList symbols = {0};
    for (int v = 0; v < 3; v++) {
        PUSH(symbols, analysis_symbol(analysis, ROLE_VARIABLE, v));
        PUSH(symbols, analysis_symbol(analysis, ROLE_ENTRY, v));
    }
    Random random = {11};
    for (int round = 0; round < 20000; round++) {
        Term formula = random_condition(&random, symbols, round % 4 == 0);
        const char *text = check_text(analysis, NULL, formula);
        for (int tried = 0; text && tried < 10; tried++) {
            Model model = edge_model(&random, symbols);
            Reader reader = {analysis, &model, text, ROLE_VARIABLE};
            if (read_operations(&reader, 0) != model_satisfies(&model, formula) || *reader.text)
                fail_msg("\"%s\" is not the formula of round %d", with_names(text), round);
        }
    }
}

static const char *name_of(const void *function, int variable, NameUse use) {
    (void)use;
    return ((const Function *)function)->variables.at[variable].name;
}

static int find_name(const void *context, const char *key, NameUse use) {
    const Function *function = context;
    for (int v = 0; v < function->variables.count && use != NAME_OF_ARRAY; v++) {
        if (function->variables.at[v].name && strcmp(name_key(function->variables.at[v].name), key) == 0)
            return v;
    }
    return NONE;
}

/* `!(a || b)` is written as `!a && !b`. */
static Term with_negations_inside(Term x) {
    if (term_is_comparison(term_atom(x)) || term_atom(x)->count == 0)
        return x;
    TermKind kind = term_members(TERM_OR, x).count > 1 ? TERM_OR : TERM_AND;
    TermList members = term_members(kind, x);
    EACH(member, members)
        *member = with_negations_inside(*member);
    return term_junction(kind, members);
}

TEST(a_stored_fact_reads_back_as_the_same_term) {
    const Analysis *analysis = fixture_bare_analysis(VARIABLES);
    const Function *function = analysis->function;
    Printer printer = {function, analysis->language, name_of, function, .later = "\\next", .reads_back = true};
    Names names = {function, find_name, function, .is_in_loop = true};
    TermList symbols = {0};
    for (int v = 0; v < 6; v++) {
        PUSH(symbols, analysis_symbol(analysis, ROLE_VARIABLE, v));
        PUSH(symbols, analysis_symbol(analysis, v % 2 ? ROLE_ENTRY : ROLE_NEXT, v));
    }
    Random random = {12};
    int printed = 0;
    for (int round = 0; round < 20000; round++) {
        Term formula = with_negations_inside(random_condition(&random, symbols, round % 4 == 0));
        printer.is_ascending = round % 3 == 0;
        const char *text = print_formula(&printer, formula);
        printed += text != NULL;
        if (text && read_fact(&names, text, NULL) != formula)
            fail_msg("\"%s\" is not the formula of round %d", text, round);
    }
    assert_true(printed > 5000);
}

static void assert_prints(const Analysis *analysis, Term formula, const char *text) {
    assert_string_equal(with_names(check_text(analysis, NULL, formula)), text);
}

TEST(numbers) {
    const Analysis *analysis = fixture_bare_analysis(VARIABLES);
    Term i = symbol_named(ROLE_VARIABLE, "i");
    Term n = symbol_named(ROLE_VARIABLE, "n");
    Term c = symbol_named(ROLE_VARIABLE, "c");
    Term entry_i = symbol_named(ROLE_ENTRY, "i");
    Term zero = term_constant(0);
    assert_prints(analysis, term_le(term_offset(i, 1), n), "i < n");
    assert_prints(analysis, term_or(term_eq(i, zero), term_le(i, n)), "i <= n || i == 0");
    assert_prints(analysis, term_eq(term_add(i, n), term_add(entry_i, symbol_named(ROLE_ENTRY, "n"))),
                  "i + n == \\entry(i + n)");
    assert_prints(analysis, term_eq(term_mod(i, 2), zero), "i % 2 == 0");
    assert_prints(analysis, term_eq(term_scale(term_quotient(i, n), 2), c), "c == 2 * (i / n)");
    assert_prints(analysis, term_le(term_add(i, term_mod(c, 3)), entry_i), "i + c % 3 <= \\entry(i)");
    assert_prints(analysis, term_le(term_add(i, entry_i), zero), "i + \\entry(i) <= 0");
    assert_prints(analysis, term_eq(symbol_named(ROLE_VARIABLE, "b"), zero), "!b");
}

TEST(pointers_count_in_elements) {
    const Analysis *analysis = fixture_bare_analysis(VARIABLES);
    Term p = symbol_named(ROLE_VARIABLE, "p");
    Term q = symbol_named(ROLE_VARIABLE, "q");
    Term i = symbol_named(ROLE_VARIABLE, "i");
    assert_prints(analysis, term_lt(p, q), "p < q");
    assert_prints(analysis, term_eq(p, term_combine(q, 4, i)), "p == q + i");
    assert_prints(analysis, term_eq(p, term_add(q, i)), "(char *) p == (char *) q + i");
    assert_prints(analysis, term_nonzero(p), "p != NULL");
    assert_prints(analysis, term_le(p, i), "(nothing)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        engine_test(the_text_means_the_formula),
        engine_test(a_stored_fact_reads_back_as_the_same_term),
        engine_test(numbers),
        engine_test(pointers_count_in_elements),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
