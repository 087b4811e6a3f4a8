/* Prints a unit as the JSON of docs/ir.md. It writes text directly, because this runs in every compile and a tree of
 * JSON objects would cost more than the lowering. */
#include "gcc-plugin/linkage.h"
#include "gcc-plugin/lower/lower.h"
#include "gcc-plugin/source/source.h"

namespace holdfast {

static const char *const OP_NAMES[] = {"copy",  "add", "sub",    "mul",  "div",    "rem",  "min",    "max",
                                       "and",   "or",  "xor",    "shl",  "shr",    "neg",  "abs",    "not",
                                       "eq",    "ne",  "lt",     "le",   "gt",     "ge",   "select", "load",
                                       "store", "any", "forget", "call", "assume", "check"};
static_assert(ARRAY_SIZE(OP_NAMES) == OP_CHECK + 1, "one name for each operation of the IR");
static const char *const KIND_NAMES[] = {"parameter", "local", "temporary", "memory", "array", "address"};
static const char *const END_NAMES[] = {"goto", "branch", "switch", "choose", "return", "stop"};

std::string type_name(Type type) {
    return type.is_pointer ? "ptr" : (type.is_signed ? "i" : "u") + std::to_string(type.bits);
}

std::string absolute_path(const char *path) {
    char *resolved = lrealpath(path);
    std::string result = IS_ABSOLUTE_PATH(resolved) ? resolved : std::string(getpwd()) + "/" + resolved;
    free(resolved);
    return result;
}

/* Every value is printed with a comma after it, and closing a list or an object takes the last one back. */
static void close_with(std::string &out, char bracket) {
    if (out.back() == ',')
        out.pop_back();
    out += bracket;
    out += ',';
}

static void key(std::string &out, const char *name) {
    out.append("\"").append(name).append("\":");
}

static void number(std::string &out, HOST_WIDE_INT value) {
    out.append(std::to_string(value)).append(",");
}

static void number_or_null(std::string &out, int value) {
    out.append(value == NONE ? "null" : std::to_string(value)).append(",");
}

static void text(std::string &out, const std::string &value) {
    out += '"';
    for (char letter : value) {
        if (letter == '"' || letter == '\\') {
            out += '\\';
            out += letter;
        } else if ((unsigned char)letter < ' ') {
            char escape[sizeof "\\u0000"];
            snprintf(escape, sizeof escape, "\\u%04x", (unsigned char)letter);
            out += escape;
        } else {
            out += letter;
        }
    }
    out += "\",";
}

static void text_field(std::string &out, const char *name, const std::string &value) {
    key(out, name);
    text(out, value);
}

static void number_field(std::string &out, const char *name, HOST_WIDE_INT value) {
    key(out, name);
    number(out, value);
}

static void flag_field(std::string &out, const char *name, bool value) {
    if (value) {
        key(out, name);
        out += "true,";
    }
}

static void numbers(std::string &out, const std::vector<int> &values) {
    out += '[';
    for (int value : values)
        number(out, value);
    close_with(out, ']');
}

static void print_operand(std::string &out, const Operand &operand) {
    if (!operand.is_constant)
        number_or_null(out, operand.variable);
    else if (operand.is_unsigned)
        text(out, std::to_string((unsigned HOST_WIDE_INT)operand.value));
    else
        text(out, std::to_string(operand.value));
}

/* GIMPLE has dropped the source's casts, so the engine writes one where a pointer's type is not the view's. */
static const std::string &cast_to(tree type) {
    static std::map<tree, std::string> spellings;
    auto entry = spellings.emplace(type, "");
    tree named = type;
    while (POINTER_TYPE_P(named) && !TYPE_NAME(named))
        named = TREE_TYPE(named);
    if (entry.second && TYPE_NAME(named))
        entry.first->second = spell_type(type);
    return entry.first->second;
}

static void number_field_unless_zero(std::string &out, const char *name, HOST_WIDE_INT value) {
    if (value != 0)
        number_field(out, name, value);
}

static void print_view(std::string &out, const View &view) {
    if (!view.strides.empty())
        number_field(out, "rank", 2);
    out += "\"view\":{";
    text_field(out, "path", view.path);
    text_field(out, "of", type_key(view.of));
    text_field(out, "kind", view.kind);
    number_field(out, "element", size_in_bytes_of(view.of));
    number_field_unless_zero(out, "offset", view.offset);
    number_field(out, "size", view.size);
    number_field_unless_zero(out, "bit", view.bit);
    number_field_unless_zero(out, "bits", view.bits);
    if (view.object != NONE)
        number_field(out, "object", view.object);
    else if (!cast_to(view.of).empty())
        text_field(out, "cast", cast_to(view.of));
    if (!view.strides.empty()) {
        number_field(out, "start", view.start);
        number_field_unless_zero(out, "span", MAX(view.span, 0));
        number_field_unless_zero(out, "least_span", view.least_span);
        flag_field(out, "ragged", view.is_ragged);
        out += "\"strides\":[";
        for (HOST_WIDE_INT stride : view.strides)
            number(out, stride);
        close_with(out, ']');
    }
    close_with(out, '}');
}

static void print_object(std::string &out, const Variable &address) {
    tree object = address.decl;
    out += "\"object\":{";
    number_field(out, "size", is_automatic(object) || !DECL_EXTERNAL(object) ? object_size(object) : -1);
    flag_field(out, "private", address.is_private);
    if (!is_automatic(object)) {
        text_field(out, "key", DECL_NAME(object) ? global_key(object) : "");
        flag_field(out, "static", !TREE_PUBLIC(object));
        flag_field(out, "addressed", is_addressed(object));
        flag_field(out, "per_thread", DECL_THREAD_LOCAL_P(object));
        flag_field(out, "constant", TREE_READONLY(object) && !TREE_THIS_VOLATILE(object));
        std::string bytes;
        if (initial_bytes(object, bytes)) {
            text_field(out, "bytes", bytes);
            flag_field(out, "zero_filled", true);
        }
    }
    close_with(out, '}');
}

static void print_variable(std::string &out, const Variable &variable, int number) {
    out += '{';
    text_field(out, "type", type_name(variable.type));
    text_field(out, "kind", KIND_NAMES[variable.kind]);
    if (variable.overflow_undefined)
        text_field(out, "overflow", "undefined");
    if (variable.position != NONE && variable.position != number)
        number_field(out, "position", variable.position);
    if (variable.type.is_pointer && size_in_bytes_of(TREE_TYPE(variable.source_type)) > 1)
        number_field(out, "stride", size_in_bytes_of(TREE_TYPE(variable.source_type)));
    if (variable.type.is_pointer)
        text_field(out, "pointee", type_key(TREE_TYPE(variable.source_type)));
    if (variable.into != NONE)
        number_field(out, "into", variable.into);
    number_field_unless_zero(out, "field_size", variable.field_size);
    flag_field(out, "last_field", variable.is_last_field);
    if (variable.scope.first != NONE) {
        key(out, "scope");
        numbers(out, {variable.scope.first, variable.scope.last});
    }
    flag_field(out, "hidden", variable.hidden);
    if (variable.kind == KIND_ADDRESS)
        print_object(out, variable);
    if (variable.kind == KIND_ARRAY)
        print_view(out, variable.view);
    close_with(out, '}');
}

/* A literal need not be UTF-8, and no conversion has such letters. */
static std::string in_ascii(std::string literal) {
    for (char &letter : literal)
        letter = (unsigned char)letter < 0x80 ? letter : '?';
    return literal;
}

static void print_call(std::string &out, const Statement &call) {
    number_or_null(out, call.destination);
    if (call.callee)
        text(out, symbol_name(call.callee));
    else if (call.effect)
        text(out, call.effect);
    else
        out += "null,";
    out += '[';
    for (const Operand &argument : call.operands)
        print_operand(out, argument);
    close_with(out, ']');
    out += call.writes ? "true," : "false,";
    text(out, call.word);
    out += call.returns ? "true," : call.usually_returns ? "\"usually\"," : "false,";
    if (call.format)
        text(out, in_ascii(call.format));
}

static void print_statement(std::string &out, const Statement &statement) {
    out += '[';
    text(out, OP_NAMES[statement.op]);
    if (statement.op == OP_CALL) {
        print_call(out, statement);
    } else {
        if (statement.destination != NONE)
            number(out, statement.destination);
        if (statement.word)
            text(out, statement.word);
        for (const Operand &operand : statement.operands)
            print_operand(out, operand);
    }
    if (statement.op == OP_FORGET) {
        number(out, statement.offset);
        text(out, statement.kind);
    }
    close_with(out, ']');
}

static void print_cases(std::string &out, const std::vector<Case> &cases) {
    out += '[';
    for (const Case &range : cases) {
        out += '[';
        print_operand(out, range.low);
        print_operand(out, range.high);
        number(out, range.target);
        close_with(out, ']');
    }
    close_with(out, ']');
}

static void print_block(std::string &out, const Block &block) {
    out += "\n{\"code\":[";
    for (const Statement &statement : block.code)
        print_statement(out, statement);
    close_with(out, ']');
    out += "\"end\":[";
    text(out, END_NAMES[block.end]);
    if (block.end == END_BRANCH || block.end == END_SWITCH || block.end == END_RETURN)
        print_operand(out, block.operand);
    if (block.end == END_CHOOSE) {
        numbers(out, block.targets);
    } else {
        for (int target : block.targets)
            number(out, target);
    }
    if (block.end == END_SWITCH)
        print_cases(out, block.cases);
    close_with(out, ']');
    number_field(out, "scope", block.scope);
    close_with(out, '}');
}

static void print_positions(std::string &out, const char *name, const Function &function,
                            int expanded_location::*part) {
    key(out, name);
    out += '[';
    for (const Block &block : function.blocks) {
        out += '[';
        for (const Statement &statement : block.code)
            number(out, expand_location(statement.location).*part);
        number(out, expand_location(block.end_location).*part);
        close_with(out, ']');
    }
    close_with(out, ']');
}

static void print_names(std::string &out, const Function &function) {
    out += "\"names\":[";
    for (const Variable &variable : function.variables) {
        if (variable.name.empty())
            out += "null,";
        else
            text(out, variable.name);
    }
    close_with(out, ']');
}

static void print_side_table(std::string &out, const Function &function, Purpose purpose) {
    out += "\n\"side\":{";
    print_names(out, function);
    print_positions(out, "lines", function, &expanded_location::line);
    if (purpose != FOR_BUILD)
        print_positions(out, "columns", function, &expanded_location::column);
    if (!function.ambiguous.empty()) {
        out += "\"ambiguous\":[";
        for (const std::string &name : function.ambiguous)
            text(out, name);
        close_with(out, ']');
    }
    if (!function.source.empty())
        out += "\n\"source\":" + function.source;
    close_with(out, '}');
}

static void print_promises(std::string &out, const std::vector<Promise> &promises) {
    out += "\"promises\":[";
    for (const Promise &promise : promises) {
        out += '{';
        number_field(out, "position", promise.position);
        flag_field(out, "non_null", promise.is_non_null);
        if (promise.count_position != NONE)
            number_field(out, "count_position", promise.count_position);
        number_field_unless_zero(out, "count", promise.count);
        close_with(out, '}');
    }
    close_with(out, ']');
}

static void print_body(std::string &out, const Function &function, Purpose purpose) {
    if (!function.promises.empty())
        print_promises(out, function.promises);
    out += "\n\"variables\":[";
    for (size_t i = 0; i < function.variables.size(); i++)
        print_variable(out, function.variables[i], (int)i);
    close_with(out, ']');
    out += "\"blocks\":[";
    for (const Block &block : function.blocks)
        print_block(out, block);
    close_with(out, ']');
    print_side_table(out, function, purpose);
}

std::string print_exact_body(const Function &function, bool can_be_inlined) {
    std::string out = "{";
    flag_field(out, "inlines", can_be_inlined);
    out += "\"variables\":[";
    for (const Variable &variable : function.variables) {
        out += '{';
        text_field(out, "type", type_name(variable.type));
        text_field(out, "kind", KIND_NAMES[variable.kind]);
        if (variable.overflow_undefined)
            text_field(out, "overflow", "undefined");
        if (variable.position != NONE)
            number_field(out, "position", variable.position);
        close_with(out, '}');
    }
    close_with(out, ']');
    out += "\"blocks\":[";
    for (const Block &block : function.blocks)
        print_block(out, block);
    close_with(out, ']');
    out += "\"side\":{";
    print_names(out, function);
    close_with(out, '}');
    close_with(out, '}');
    out.pop_back();
    return out;
}

static void print_symbols(std::string &out, const char *name, const std::set<std::string> &symbols) {
    if (symbols.empty())
        return;
    key(out, name);
    out += '[';
    for (const std::string &symbol : symbols)
        text(out, symbol);
    close_with(out, ']');
}

/* -fvisibility=hidden hides `main` too, which is called all the same. */
static bool is_internal(tree decl) {
    bool is_hidden = DECL_VISIBILITY(decl) == VISIBILITY_HIDDEN || DECL_VISIBILITY(decl) == VISIBILITY_INTERNAL;
    return TREE_PUBLIC(decl) && is_hidden && !MAIN_NAME_P(DECL_NAME(decl));
}

static void print_function(std::string &out, const Function &function, Purpose purpose) {
    tree decl = function.node->decl;
    std::string name = IDENTIFIER_POINTER(DECL_NAME(decl));
    /* A nested function is never called by name, and must not pass for the outer one that it shadows. */
    std::string symbol = decl_function_context(decl) ? name + ".nested" : symbol_name(decl);
    const char *file = LOCATION_FILE(place_of_function(decl));
    out += "\n{";
    text_field(out, "name", name);
    if (symbol != name)
        text_field(out, "symbol", symbol);
    number_field(out, "line", LOCATION_LINE(place_of_function(decl)));
    if (file && strcmp(file, main_input_filename) != 0)
        text_field(out, "file", absolute_path(file));
    flag_field(out, "static", !TREE_PUBLIC(decl));
    flag_field(out, "internal", is_internal(decl));
    flag_field(out, "replaceable", DECL_WEAK(decl) || linker_may_replace(function.node));
    flag_field(out, "escapes", function.escapes);
    flag_field(out, "interposes", function.interposes);
    if (const char *wrapped = wrapped_symbol(decl))
        text_field(out, "replaces", wrapped);
    flag_field(out, "helper", function.helper);
    flag_field(out, "idle", function.is_idle);
    flag_field(out, "typed", function.is_typed);
    if (!function.digest.empty()) {
        text_field(out, "digest", function.digest);
        text_field(out, "signature", function.signature);
    }
    print_symbols(out, "objects", function.objects);
    print_symbols(out, "static_objects", function.static_objects);
    print_symbols(out, "fields", function.fields);
    if (!function.exact.empty())
        text_field(out, "exact", function.exact);
    if (!function.assert_lines.empty()) {
        key(out, "assert_lines");
        numbers(out, function.assert_lines);
    }
    if (function.skipped) {
        text_field(out, "skipped", function.skipped);
        key(out, "loop_lines");
        numbers(out, function.loop_lines);
    } else {
        print_body(out, function, purpose);
    }
    close_with(out, '}');
}

static void print_language(std::string &out) {
    out += "\"language\":{";
    text_field(out, "name", "C");
    number_field(out, "pointer_bits", POINTER_SIZE);
    number_field(out, "widest", widest_check_bits());
    text_field(out, "placement", "edges");
    flag_field(out, "necessary", true);
    flag_field(out, "typedefs", true);
    flag_field(out, "line_macro", true);
    flag_field(out, "big_endian", BYTES_BIG_ENDIAN);
    text_field(out, "null", "NULL");
    bool long_has_64_bits = TYPE_PRECISION(long_integer_type_node) == 64;
    out += "\"casts\":{";
    text_field(out, "i8", "signed char");
    text_field(out, "u8", "unsigned char");
    text_field(out, "i16", "short");
    text_field(out, "u16", "unsigned short");
    text_field(out, "i32", "int");
    text_field(out, "u32", "unsigned");
    text_field(out, "i64", long_has_64_bits ? "long" : "long long");
    text_field(out, "u64", long_has_64_bits ? "unsigned long" : "unsigned long long");
    close_with(out, '}');
    out += "\"synonyms\":{";
    text_field(out, "unsigned int", "u32");
    text_field(out, long_has_64_bits ? "long long" : "long", long_has_64_bits ? "i64" : "i32");
    text_field(out, long_has_64_bits ? "unsigned long long" : "unsigned long", long_has_64_bits ? "u64" : "u32");
    close_with(out, '}');
    close_with(out, '}');
}

static void print_texts(std::string &out, const char *name, const std::vector<std::string> &texts) {
    if (texts.empty())
        return;
    key(out, name);
    out += '[';
    for (const std::string &item : texts)
        text(out, item);
    close_with(out, ']');
}

static void print_omissions(std::string &out, const Unit &unit) {
    out += "\"leaves_out\":[";
    for (const Omission &omission : unit.leaves_out) {
        out += '{';
        text_field(out, omission.field, omission.value);
        text_field(out, "reason", omission.reason);
        close_with(out, '}');
    }
    close_with(out, ']');
}

static void print_digests(std::string &out, const char *name, const std::map<std::string, std::string> &digests) {
    if (digests.empty())
        return;
    key(out, name);
    out += '{';
    for (const auto &entry : digests)
        text_field(out, entry.first.c_str(), entry.second);
    close_with(out, '}');
}

std::string print_unit(const Unit &unit) {
    std::string out = "{";
    text_field(out, "format", "holdfast-ir");
    number_field(out, "version", 2);
    text_field(out, "file", unit.file);
    text_field(out, "output", unit.output);
    flag_field(out, "new_object", unit.is_new_object);
    print_texts(out, "includes", unit.includes);
    print_texts(out, "flags", unit.flags);
    if (!unit.leaves_out.empty())
        print_omissions(out, unit);
    print_language(out);
    flag_field(out, "omits_functions", unit.purpose == FOR_BUILD);
    flag_field(out, "for_record", unit.purpose == FOR_RECORDED_BUILD);
    print_symbols(out, "imports", unit.imports);
    print_symbols(out, "exports", unit.exports);
    print_digests(out, "data", unit.data);
    print_digests(out, "layouts", unit.layouts);
    out += "\"functions\":[";
    for (const Function &function : unit.functions)
        print_function(out, function, unit.purpose);
    close_with(out, ']');
    close_with(out, '}');
    out.back() = '\n';
    return out;
}

} // namespace holdfast
