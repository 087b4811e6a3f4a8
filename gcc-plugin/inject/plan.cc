/* Reads the engine's reply. Nothing in it is taken on trust: every number must name something in the unit, and every
 * expression must be one that can be compiled without undefined behaviour. */
#include "gcc-plugin/inject/plan.h"

#include "common/trace_layout.h"
#include "gcc-plugin/lower/lower.h"

namespace holdfast {

static const size_t MOST_VALUES = 64;

struct Reader {
    const Function *function = nullptr;
    bool inside_entry = false;
    bool uses_entry = false;
    bool has_result = false;
    size_t trace_size = 0;
    Type past; /* of the counter, when the check is a sweep */
    const char *fault = nullptr;
};

struct Spelling {
    const char *word;
    tree_code code;
};

static const Spelling COMPARISONS[] = {{"eq", EQ_EXPR}, {"ne", NE_EXPR}, {"lt", LT_EXPR}, {"le", LE_EXPR}, {}};
static const Spelling ARITHMETIC[] = {{"add", PLUS_EXPR},      {"sub", MINUS_EXPR},     {"mul", MULT_EXPR},
                                      {"div", TRUNC_DIV_EXPR}, {"rem", TRUNC_MOD_EXPR}, {}};

static const Spelling FORMULA_WORDS[] = {{"const", INTEGER_CST},  {"var", VAR_DECL},
                                         {"load", ARRAY_REF},     {"copy", NOP_EXPR},
                                         {"select", COND_EXPR},   {"add", PLUS_EXPR},
                                         {"sub", MINUS_EXPR},     {"mul", MULT_EXPR},
                                         {"div", TRUNC_DIV_EXPR}, {"rem", TRUNC_MOD_EXPR},
                                         {"and", BIT_AND_EXPR},   {"or", BIT_IOR_EXPR},
                                         {"xor", BIT_XOR_EXPR},   {"shl", LSHIFT_EXPR},
                                         {"shr", RSHIFT_EXPR},    {"eq", EQ_EXPR},
                                         {"ne", NE_EXPR},         {"lt", LT_EXPR},
                                         {"le", LE_EXPR},         {"gt", GT_EXPR},
                                         {"ge", GE_EXPR},         {}};

static tree_code code_for(const Spelling *table, const std::string &word) {
    while (table->word && word != table->word)
        table++;
    return table->code;
}

static bool expect(Reader &reader, bool holds, const char *fault) {
    if (!holds && !reader.fault)
        reader.fault = fault;
    return holds;
}

static json_object *field(json_object *object, const char *name) {
    json_object *value = nullptr;
    json_object_object_get_ex(object, name, &value);
    return value;
}

/* A missing list is an empty one. */
static std::vector<json_object *> read_list(Reader &reader, json_object *list) {
    std::vector<json_object *> items;
    if (list && expect(reader, json_object_is_type(list, json_type_array), "a list is malformed")) {
        for (size_t i = 0; i < json_object_array_length(list); i++)
            items.push_back(json_object_array_get_idx(list, i));
    }
    return items;
}

/* Control characters would break the one-line message, and the handler uses some as markers. */
static std::string read_text(Reader &reader, json_object *value) {
    if (!expect(reader, json_object_is_type(value, json_type_string), "a text is missing"))
        return "";
    std::string text = json_object_get_string(value);
    for (char &letter : text) {
        if ((unsigned char)letter < ' ')
            letter = ' ';
    }
    return text;
}

static int read_index(Reader &reader, json_object *value, size_t count, const char *fault) {
    bool is_valid = json_object_is_type(value, json_type_int) && (uint64_t)json_object_get_int64(value) < count;
    return expect(reader, is_valid, fault) ? json_object_get_int(value) : NONE;
}

static Type read_type(Reader &reader, json_object *value) {
    std::string name = read_text(reader, value);
    if (name == "ptr")
        return Type{(unsigned)POINTER_SIZE, false, true};
    for (unsigned bits = 8; bits <= widest_check_bits(); bits *= 2) {
        for (bool is_signed : {false, true}) {
            Type type = {bits, is_signed, false};
            if (name == type_name(type))
                return type;
        }
    }
    expect(reader, false, "a type is unknown");
    return Type{8, false, false};
}

static Expression read_constant(Reader &reader, json_object *value, Type type) {
    std::string text = read_text(reader, value);
    size_t start = text[0] == '-' ? 1 : 0;
    expect(reader, text.size() > start && text.find_first_not_of("0123456789", start) == std::string::npos,
           "a constant is malformed");
    wide_int number = wi::zero(type.bits);
    for (size_t i = start; i < text.size(); i++)
        number = number * 10 + (text[i] - '0');

    Expression constant;
    constant.form = FORM_CONSTANT;
    constant.type = type;
    constant.value = wide_int_to_tree(build_nonstandard_integer_type(type.bits, 1), start ? wi::neg(number) : number);
    return constant;
}

static int read_variable(Reader &reader, json_object *value) {
    const std::vector<Variable> &variables = reader.function->variables;
    int number = read_index(reader, value, variables.size(), "a variable does not exist");
    if (number != NONE) {
        const Variable &variable = variables[number];
        /* The size that a variable-length array was declared with may be in a temporary of GCC's. */
        bool exists = variable.kind != KIND_TEMPORARY || variable.decl;
        expect(reader, exists && !variable.hidden && variable.kind != KIND_ARRAY,
               "a check reads a variable that it may not");
    }
    return number;
}

static int read_array(Reader &reader, json_object *value) {
    const std::vector<Variable> &variables = reader.function->variables;
    int number = read_index(reader, value, variables.size(), "an array does not exist");
    if (number != NONE)
        expect(reader, variables[number].rank == 1 && !variables[number].hidden,
               "a check reads an array that it may not");
    return number;
}

static Expression read_divisor(Reader &reader, json_object *value, Type type) {
    Expression divisor = read_constant(reader, value, type);
    bool is_positive = wi::gt_p(wi::to_wide(divisor.value), 0, type.is_signed ? SIGNED : UNSIGNED);
    expect(reader, is_positive && type.bits <= 64, "a division is not by a positive constant");
    return divisor;
}

static Expression read_number(Reader &reader, json_object *value, Type type) {
    std::vector<json_object *> items = read_list(reader, value);
    std::string word = items.empty() ? "" : read_text(reader, items[0]);
    Expression number;
    number.type = type;
    number.code = code_for(ARITHMETIC, word);
    bool is_in_sweep = reader.past.bits != 0 && !reader.inside_entry;
    if (word == "const" && items.size() == 2) {
        number = read_constant(reader, items[1], type);
    } else if (word == "var" && items.size() == 2) {
        number.form = FORM_VARIABLE;
        number.variable = read_variable(reader, items[1]);
    } else if (word == "entry" && items.size() == 2 && !reader.inside_entry) {
        number.form = FORM_ENTRY;
        reader.uses_entry = reader.inside_entry = true;
        number.parts = {read_number(reader, items[1], type)};
        reader.inside_entry = false;
    } else if (word == "result" && items.size() == 1 && reader.has_result) {
        number.form = FORM_RESULT;
    } else if (word == "past" && items.size() == 1 && is_in_sweep) {
        number.form = FORM_PAST;
    } else if (word == "element" && items.size() == 3 && is_in_sweep) {
        number.form = FORM_ELEMENT;
        number.variable = read_array(reader, items[1]);
        number.parts = {read_number(reader, items[2], Type{64, true, false})};
    } else if (word == "wrap" && items.size() == 3) {
        number.form = FORM_WRAP;
        number.parts = {read_number(reader, items[2], read_type(reader, items[1]))};
    } else if (expect(reader, number.code != ERROR_MARK && items.size() == 3, "a number is malformed")) {
        bool divides = number.code == TRUNC_DIV_EXPR || number.code == TRUNC_MOD_EXPR;
        number.form = FORM_ARITHMETIC;
        number.parts = {read_number(reader, items[1], type),
                        divides ? read_divisor(reader, items[2], type) : read_number(reader, items[2], type)};
    }
    return number;
}

static Expression read_condition(Reader &reader, json_object *value) {
    std::vector<json_object *> items = read_list(reader, value);
    std::string word = items.empty() ? "" : read_text(reader, items[0]);
    Expression condition;
    condition.code = code_for(COMPARISONS, word);
    if (word == "and" || word == "or" || (word == "false" && items.size() == 1)) {
        condition.form = word == "and" ? FORM_AND : FORM_OR;
        for (size_t i = 1; i < items.size(); i++)
            condition.parts.push_back(read_condition(reader, items[i]));
    } else if (expect(reader, condition.code != ERROR_MARK && items.size() == 4, "a condition is malformed")) {
        condition.form = FORM_COMPARISON;
        condition.type = read_type(reader, items[1]);
        condition.parts = {read_number(reader, items[2], condition.type),
                           read_number(reader, items[3], condition.type)};
    }
    return condition;
}

/* A check's whole expression, which alone may be a sweep. */
static Expression read_test(Reader &reader, json_object *value) {
    std::vector<json_object *> items = read_list(reader, value);
    if (items.size() != 4 || read_text(reader, items[0]) != "sweep")
        return read_condition(reader, value);
    Expression sweep;
    Expression counter = read_number(reader, items[1], Type{8, false, false});
    if (!expect(reader, counter.form == FORM_VARIABLE && counter.variable != NONE, "a sweep has no counter"))
        return sweep;
    sweep.form = FORM_SWEEP;
    sweep.type = counter.type = reader.function->variables[counter.variable].type;
    Expression first;
    first.form = FORM_ENTRY;
    first.type = sweep.type;
    first.parts = {counter};
    Expression step = read_number(reader, items[2], sweep.type);
    reader.uses_entry = true;
    reader.past = sweep.type;
    sweep.parts = {first, counter, step, read_condition(reader, items[3])};
    return sweep;
}

static Formula read_formula(Reader &reader, json_object *value) {
    std::vector<json_object *> items = read_list(reader, value);
    Formula formula;
    if (!expect(reader, items.size() >= 3, "a formula is malformed"))
        return formula;
    std::string word = read_text(reader, items[0]);
    formula.code = code_for(FORMULA_WORDS, word);
    /* A variable's own type may be any that the IR has. */
    formula.type = word == "var" || word == "load" ? Type() : read_type(reader, items[1]);
    size_t first_part = 2;
    if (word == "const") {
        formula.value = read_constant(reader, items[first_part++], formula.type).value;
    } else if (word == "var" || word == "load") {
        const std::vector<Variable> &variables = reader.function->variables;
        json_object *number = items[first_part++];
        formula.variable = word == "var" ? read_variable(reader, number) : read_array(reader, number);
        if (formula.variable == NONE)
            return formula;
        formula.type = variables[formula.variable].type;
    }
    for (size_t i = first_part; i < items.size(); i++)
        formula.parts.push_back(read_formula(reader, items[i]));
    size_t arity = word == "const" || word == "var"   ? 0
                   : word == "copy" || word == "load" ? 1
                   : word == "select"                 ? 3
                                                      : 2;
    expect(reader, formula.code != ERROR_MARK && formula.parts.size() == arity, "a formula is malformed");
    return formula;
}

static void read_slot(Reader &reader, json_object *item, Check &check) {
    int number = read_index(reader, field(item, "slot"), reader.function->slots.size(), "a slot does not exist");
    check.formula = read_formula(reader, field(item, "formula"));
    if (number == NONE)
        return;
    check.slot = &reader.function->slots[number];
    check.head = check.slot->block;
    for (const auto &ends : check.slot->edges)
        check.points.push_back(Point{ends.first, ends.second});
}

static std::vector<Point> read_points(Reader &reader, json_object *list) {
    const std::vector<Block> &blocks = reader.function->blocks;
    std::vector<Point> points;
    for (json_object *item : read_list(reader, list)) {
        std::vector<json_object *> ends = read_list(reader, item);
        if (!expect(reader, ends.size() == 1 || ends.size() == 2, "a point is malformed"))
            break;
        Point point;
        point.from = read_index(reader, ends[0], blocks.size(), "a block does not exist");
        if (ends.size() == 2)
            point.to = read_index(reader, ends[1], blocks.size(), "a block does not exist");
        /* GCC's entry block holds no code, so its start is the edge that leaves it. */
        if (point.from == 0 && ends.size() == 1 && !blocks[0].targets.empty())
            point.to = blocks[0].targets[0];
        if (!reader.fault && point.to != NONE)
            expect(reader, find_edge(blocks[point.from].source, blocks[point.to].source), "an edge does not exist");
        points.push_back(point);
    }
    return points;
}

static void read_returns(Reader &reader, json_object *list, Check &check) {
    const std::vector<Block> &blocks = reader.function->blocks;
    reader.has_result = list != nullptr;
    for (json_object *item : read_list(reader, list)) {
        int number = read_index(reader, item, blocks.size(), "a block does not exist");
        if (number == NONE)
            return;
        /* A function also ends at __builtin_return, which is no place for a check. */
        greturn *exit = safe_dyn_cast<greturn *>(gsi_stmt(gsi_last_bb(blocks[number].source)));
        reader.has_result &= is_present(blocks[number].operand);
        if (exit)
            check.returns.push_back(exit);
    }
}

static void read_probe(Reader &reader, json_object *offset, Check &check) {
    size_t size = trace_probe_size(check.values.size());
    size_t room = reader.trace_size < size ? 0 : reader.trace_size - size + 1;
    check.probe = read_index(reader, offset, room, "a probe lies outside the trace");
    expect(reader, check.probe > 0 && check.probe % TRACE_WORD == 0, "a probe is misplaced");
}

static bool select_function(Reader &reader, const Unit &unit, json_object *item) {
    int number = read_index(reader, field(item, "function"), unit.functions.size(), "a function does not exist");
    reader.function = number == NONE ? nullptr : &unit.functions[number];
    return reader.function && expect(reader, !reader.function->skipped, "a function has no body");
}

static std::string result_of(Reader &reader, json_object *item) {
    return field(item, "result") ? read_text(reader, field(item, "result")) : "";
}

static Check read_check(Reader &reader, json_object *item) {
    Check check;
    check.function = reader.function;
    check.grade = read_text(reader, field(item, "grade"));
    check.where = read_text(reader, field(item, "where"));
    check.text = read_text(reader, field(item, "text"));
    check.result = result_of(reader, item);
    reader.uses_entry = false;
    reader.past = Type();
    read_returns(reader, field(item, "returns"), check);
    if (field(item, "slot")) {
        read_slot(reader, item, check);
    } else {
        /* A fact about a whole function has no head, and stands at the entry. */
        if (field(item, "role"))
            check.head = 0;
        else
            check.head =
                read_index(reader, field(item, "head"), reader.function->blocks.size(), "a block does not exist");
        check.points = read_points(reader, field(item, "points"));
        check.condition = read_test(reader, field(item, "expr"));
    }
    for (json_object *shown : read_list(reader, field(item, "values"))) {
        Value value;
        value.name = read_text(reader, field(shown, "name"));
        value.number = read_number(reader, field(shown, "expr"), read_type(reader, field(shown, "type")));
        check.values.push_back(value);
    }
    expect(reader, check.values.size() <= MOST_VALUES, "a check shows too many values");
    if (field(item, "probe"))
        read_probe(reader, field(item, "probe"), check);
    if (reader.uses_entry) {
        check.entries = read_points(reader, field(item, "entries"));
        expect(reader, !check.entries.empty(), "a loop has no entry");
    }
    return check;
}

static Warning read_warning(Reader &reader, json_object *item) {
    const std::vector<Block> &blocks = reader.function->blocks;
    Warning warning = {DECL_SOURCE_LOCATION(reader.function->node->decl), read_text(reader, field(item, "text"))};
    int block = read_index(reader, field(item, "block"), blocks.size(), "a block does not exist");
    if (block == NONE)
        return warning;
    const std::vector<Statement> &code = blocks[block].code;
    if (!field(item, "statement")) {
        if (LOCATION_LOCUS(blocks[block].end_location) != UNKNOWN_LOCATION)
            warning.location = blocks[block].end_location;
        return warning;
    }
    int statement = read_index(reader, field(item, "statement"), code.size(), "a statement does not exist");
    if (statement != NONE && LOCATION_LOCUS(code[statement].location) != UNKNOWN_LOCATION)
        warning.location = code[statement].location;
    return warning;
}

static const Statement *read_statement(Reader &reader, json_object *item) {
    const std::vector<Block> &blocks = reader.function->blocks;
    int block = read_index(reader, field(item, "block"), blocks.size(), "a block does not exist");
    if (block == NONE)
        return nullptr;
    int place = read_index(reader, field(item, "statement"), blocks[block].code.size(), "a statement does not exist");
    return place == NONE ? nullptr : &blocks[block].code[place];
}

static int count_indexes(tree reference) {
    return handled_component_p(reference)
               ? (TREE_CODE(reference) == ARRAY_REF) + count_indexes(TREE_OPERAND(reference, 0))
               : 0;
}

/* Adds a variable that the engine made for some memory. It is read as one of the function's own statements accesses it.
 */
static void read_memory(Reader &reader, Function &function, json_object *item) {
    static const size_t MOST_VARIABLES = 1 << 22;
    std::vector<Variable> &variables = function.variables;
    const Statement *access = read_statement(reader, item);
    int number = read_index(reader, field(item, "variable"), MOST_VARIABLES, "a variable does not exist");
    int pointer = read_index(reader, field(item, "pointer"), variables.size(), "a variable does not exist");
    if (reader.fault || !expect(reader, access->reference && number >= (int)variables.size(), "memory is malformed"))
        return;
    tree reference = access->reference;
    Variable variable = variable_of_type(TREE_TYPE(reference), KIND_MEMORY);
    variable.rank = json_object_get_int(field(item, "rank"));
    variable.kind = variable.rank == 0 ? KIND_MEMORY : KIND_ARRAY;
    variable.pointer = pointer;
    variable.reference = reference;
    const Variable &start = variables[pointer];
    bool is_element = TREE_CODE(reference) == MEM_REF && variable.rank == 1;
    expect(reader, is_element || count_indexes(reference) == variable.rank, "memory is malformed");
    expect(reader, start.type.is_pointer && start.kind != KIND_TEMPORARY && start.kind != KIND_ARRAY,
           "memory is malformed");
    variables.resize(number);
    variables.push_back(variable);
}

const char *read_plan(Unit &unit, json_object *reply, Plan &plan) {
    Reader reader;
    if (read_text(reader, field(reply, "format")) != "holdfast-plan" ||
        json_object_get_int(field(reply, "version")) != 1)
        return "its format is unknown";
    if (field(reply, "record"))
        plan.record = read_text(reader, field(reply, "record"));
    if (field(reply, "notice"))
        plan.notice = read_text(reader, field(reply, "notice"));
    if (field(reply, "dry_run"))
        plan.dry_run = json_object_get_string(field(reply, "dry_run"));
    if (json_object *trace = field(reply, "trace")) {
        const char *path = json_object_get_string(field(trace, "path"));
        reader.trace_size =
            read_index(reader, field(trace, "size"), (TRACE_MOST_MEGABYTES << 20) + 1, "a trace is too large");
        plan.trace.path = path ? path : "";
        plan.trace.size = reader.trace_size;
    }
    for (json_object *item : read_list(reader, field(reply, "memory"))) {
        if (select_function(reader, unit, item))
            read_memory(reader, unit.functions[reader.function - unit.functions.data()], item);
    }
    for (json_object *item : read_list(reader, field(reply, "warnings"))) {
        if (select_function(reader, unit, item))
            plan.warnings.push_back(read_warning(reader, item));
    }
    for (json_object *item : read_list(reader, field(reply, "proved"))) {
        if (select_function(reader, unit, item))
            plan.proved.insert(read_statement(reader, item));
    }
    for (json_object *item : read_list(reader, field(reply, "checks"))) {
        if (!select_function(reader, unit, item) || (field(item, "probe") && plan.trace.path.empty()))
            continue;
        /* GCC can mostly prove of a result what the engine can, and would delete the check. */
        if (field(item, "returns") && read_text(reader, field(item, "grade")) == "proved")
            plan.left_out[result_of(reader, item)] = RESULTS_ARE_NOT_CHECKED;
        else
            plan.checks.push_back(read_check(reader, item));
    }
    return reader.fault;
}

} // namespace holdfast
