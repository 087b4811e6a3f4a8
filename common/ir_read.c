/* Reads a unit from JSON. Words, types and constants are checked here, and how they fit together by the verifier. */
#include "common/ir_exact.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Unit *unit;
    Function *function;
    const char **error;
    jmp_buf on_error;
} Reader;

static _Noreturn void reject_because(Reader *reader, const char *problem) {
    const char *name = reader->function ? reader->function->name : "the unit";
    *reader->error = arena_format("invalid IR in %s: %s", name, problem);
    longjmp(reader->on_error, 1);
}

static _Noreturn void reject(Reader *reader, const char *what, json_object *value) {
    reject_because(reader, arena_format("%s: %.80s", what, json_object_to_json_string(value)));
}

/* The JSON of a function's blocks is most of a unit's memory, so nothing may point into it. */
static const char *own_text(json_object *json, const char *otherwise) {
    const char *text = json_text(json, NULL);
    return text ? arena_copy(NULL, text, strlen(text) + 1) : otherwise;
}

static int read_word(Reader *reader, json_object *json, const char *const *words) {
    const char *text = json_text(json, "");
    for (int i = 0; words[i]; i++) {
        if (strcmp(words[i], text) == 0)
            return i;
    }
    reject(reader, "unknown word", json);
}

/* The number of a variable, group or block. */
static int read_number(Reader *reader, json_object *json) {
    int number = json_int(json, NONE);
    if (number < 0)
        reject(reader, "no such variable, group or block", json);
    return number;
}

static int read_optional_number(Reader *reader, json_object *json) {
    return json ? read_number(reader, json) : NONE;
}

static Wide read_constant(Reader *reader, json_object *json) {
    Wide value;
    if (!wide_parse(json_text(json, ""), &value) || wide_abs(value) > wide_power_of_two(64))
        reject(reader, "bad constant", json);
    return value;
}

static Operand read_operand(Reader *reader, json_object *json) {
    if (json_object_is_type(json, json_type_string))
        return (Operand){OPERAND_CONSTANT, read_constant(reader, json)};
    return operand_of(read_number(reader, json));
}

static Operand read_optional_operand(Reader *reader, json_object *json) {
    return json ? read_operand(reader, json) : operand_of(OPERAND_ABSENT);
}

static Type type_named(Reader *reader, const char *text, json_object *json) {
    if (strcmp(text, "ptr") == 0)
        return (Type){.bits = reader->unit->language.pointer_bits, .is_pointer = true};
    long bits = text[0] == 'i' || text[0] == 'u' ? strtol(text + 1, NULL, 10) : 0;
    if (bits < 1 || bits > 64)
        reject(reader, "bad type", json);
    return (Type){.bits = (int)bits, .is_signed = text[0] == 'i'};
}

static const View *read_view(Reader *reader, json_object *json, int rank) {
    View *view = NEW(View, 1);
    *view = (View){.path = json_text(json_field(json, "path"), ""),
                   .of = json_text(json_field(json, "of"), ""),
                   .kind = json_text(json_field(json, "kind"), ""),
                   .object = read_optional_number(reader, json_field(json, "object")),
                   .element = (int)wide_max(1, json_int(json_field(json, "element"), 1)),
                   .offset = json_int(json_field(json, "offset"), 0),
                   .size = json_int(json_field(json, "size"), 0),
                   .cast = json_text(json_field(json, "cast"), NULL),
                   .start = json_int(json_field(json, "start"), NONE),
                   .span = json_object_get_int64(json_field(json, "span")),
                   .least_span = json_int(json_field(json, "least_span"), 0),
                   .bit = json_int(json_field(json, "bit"), 0),
                   .bits = json_int(json_field(json, "bits"), 0),
                   .is_ragged = json_flag(json, "ragged"),
                   .is_constant = json_flag(json, "constant"),
                   .is_guarded = json_flag(json, "guarded"),
                   .is_derived = json_flag(json, "derived"),
                   .is_computed = json_flag(json, "computed")};
    if (json_field(json, "returns"))
        view->returns = type_named(reader, json_text(json_field(json, "returns"), "?"), json);
    int indexes = 0;
    for (const char *at = strstr(view->path, "[]"); at; at = strstr(at + 1, "[]"))
        PUSH(view->strides, (int)wide_max(1, json_int(json_item(json_field(json, "strides"), indexes++), 1)));
    bool is_inside = view->offset >= 0 && view->start <= view->offset && view->span >= 0 && view->span < FARTHEST_BYTE;
    bool has_its_bits = view->bit >= 0 && view->bits >= 0 && (int64_t)view->bit + view->bits <= 8L * view->size;
    if (view->size < 1 || view->size > 8 || indexes > 2 || rank != 1 + (indexes > 0) || !is_inside || !has_its_bits)
        reject(reader, "bad view", json);
    return view;
}

static const Object *read_object(json_object *json) {
    Object *object = NEW(Object, 1);
    *object = (Object){.key = json_text(json_field(json, "key"), NULL),
                       .bytes = json_text(json_field(json, "bytes"), ""),
                       .size = json_object_get_int64(json_field(json, "size")),
                       .is_constant = json_flag(json, "constant"),
                       .is_zero_filled = json_flag(json, "zero_filled"),
                       .is_static = json_flag(json, "static"),
                       .is_private = json_flag(json, "private"),
                       .is_addressed = json_flag(json, "addressed"),
                       .is_per_thread = json_flag(json, "per_thread")};
    return object;
}

static Variable read_variable(Reader *reader, json_object *json, int parameters_before) {
    Type type = type_named(reader, json_text(json_field(json, "type"), "?"), json);
    Variable variable = variable_new(read_word(reader, json_field(json, "kind"), VARIABLE_KIND_NAMES), type);
    if (variable.kind == VARIABLE_MEMORY)
        reject(reader, "memory that is not reached by address", json);
    variable.number = reader->function->variables.count;
    variable.no_overflow = strcmp(json_text(json_field(json, "overflow"), ""), "undefined") == 0;
    variable.hidden = json_flag(json, "hidden");
    variable.scope_first = json_int(json_item(json_field(json, "scope"), 0), NONE);
    variable.scope_last = json_int(json_item(json_field(json, "scope"), 1), NONE);
    if (variable.kind == VARIABLE_PARAMETER) {
        variable.position = json_int(json_field(json, "position"), parameters_before);
        variable.length_of = read_optional_number(reader, json_field(json, "length_of"));
    }
    if (type.is_pointer) {
        variable.stride = (int)wide_max(1, json_int(json_field(json, "stride"), 1));
        variable.pointee = json_text(json_field(json, "pointee"), "");
        variable.into = read_optional_number(reader, json_field(json, "into"));
        variable.field_size = json_int(json_field(json, "field_size"), 0);
        variable.is_last_field = json_flag(json, "last_field");
        variable.is_unshared = json_flag(json, "unshared");
    }
    if (variable.kind == VARIABLE_ARRAY) {
        variable.rank = json_int(json_field(json, "rank"), 1);
        variable.view = read_view(reader, json_field(json, "view"), variable.rank);
        variable.approximate = variable.view->is_derived;
    }
    if (variable.kind == VARIABLE_ADDRESS)
        variable.object = read_object(json_field(json, "object"));
    return variable;
}

static OperandList read_operands(Reader *reader, json_object *json, int first) {
    int count = json_count(json) > first ? json_count(json) - first : 0;
    OperandList operands = {NEW(Operand, count), count, count};
    for (int i = 0; i < count; i++)
        operands.at[i] = read_optional_operand(reader, json_item(json, first + i));
    return operands;
}

/* The operands of an assume or a check, which a final `true` marks as presumed. */
static void read_test(Reader *reader, json_object *json, int first, Statement *test) {
    json_object *last = json_item(json, json_count(json) - 1);
    test->presumed = json_object_is_type(last, json_type_boolean) && json_object_get_boolean(last);
    for (int i = first; i < json_count(json) - test->presumed; i++)
        PUSH(test->operands, read_optional_operand(reader, json_item(json, i)));
}

static TextList read_texts(json_object *json) {
    TextList texts = {0};
    for (int i = 0; i < json_count(json); i++)
        PUSH(texts, json_text(json_item(json, i), ""));
    return texts;
}

static void read_call(Reader *reader, json_object *json, Statement *call) {
    call->target = read_optional_number(reader, json_item(json, 1));
    call->callee = own_text(json_item(json, 2), NULL);
    call->operands = read_operands(reader, json_item(json, 3), 0);
    call->barrier = json_object_get_boolean(json_item(json, 4));
    call->origin = (Origin)read_word(reader, json_item(json, 5), ORIGIN_NAMES);
    call->usually_returns = strcmp(json_text(json_item(json, 6), ""), "usually") == 0;
    call->returns = !call->usually_returns && json_object_get_boolean(json_item(json, 6));
    call->format = own_text(json_item(json, 7), NULL);
    json_object *options = json_item(json, 7);
    if (!json_object_is_type(options, json_type_object))
        return;
    call->advisory = json_flag(options, "caught");
    call->is_exact = json_flag(options, "exact");
    call->may_initialise = json_flag(options, "initialises");
    TextList rows = read_texts(json_field(options, "rows"));
    call->rows = rows.count > 0 ? arena_copy(NULL, &rows, sizeof rows) : NULL;
}

static void read_forget(Reader *reader, json_object *json, Statement *forget) {
    Effect *effect = NEW(Effect, 1);
    *effect = (Effect){(Cause)read_word(reader, json_item(json, 1), CAUSE_NAMES),
                       json_object_get_int64(json_item(json, 4)), own_text(json_item(json, 5), "")};
    if (wide_abs(effect->offset) >= FARTHEST_BYTE)
        reject(reader, "bad offset", json);
    PUSH(forget->operands, read_optional_operand(reader, json_item(json, 2)));
    PUSH(forget->operands, read_optional_operand(reader, json_item(json, 3)));
    forget->effect = effect;
    forget->barrier = effect->cause == CAUSE_BARRIER;
    forget->origin = ORIGIN_APPROX;
}

static Statement read_statement(Reader *reader, json_object *json) {
    Statement statement = {.op = (Op)read_word(reader, json_item(json, 0), OP_NAMES), .target = NONE, .group = NONE};
    json_object *first = json_item(json, 1);
    switch (statement.op) {
    case OP_ANY:
        statement.target = read_number(reader, first);
        statement.origin = (Origin)read_word(reader, json_item(json, 2), ORIGIN_NAMES);
        break;
    case OP_FORGET:
        read_forget(reader, json, &statement);
        break;
    case OP_CALL:
        read_call(reader, json, &statement);
        break;
    case OP_ASSUME:
        read_test(reader, json, 1, &statement);
        break;
    case OP_CHECK:
        statement.advisory = strcmp(json_text(first, ""), "field") == 0;
        statement.check = statement.advisory ? CHECK_LENGTH : (CheckKind)read_word(reader, first, CHECK_NAMES);
        statement.silent = statement.check == CHECK_NULL;
        if (statement.check == CHECK_CONTRACT)
            reject(reader, "unknown word", first);
        read_test(reader, json, 2, &statement);
        break;
    case OP_STORE:
        statement.target = read_number(reader, first);
        read_test(reader, json, 2, &statement);
        statement.advisory = statement.presumed;
        statement.presumed = false;
        break;
    default:
        statement.target = read_number(reader, first);
        statement.operands = read_operands(reader, json, 2);
    }
    return statement;
}

static void read_end(Reader *reader, json_object *json, Block *block) {
    block->end = (EndKind)read_word(reader, json_item(json, 0), END_NAMES);
    block->operand = operand_of(OPERAND_ABSENT);
    json_object *first = json_item(json, 1);
    if (block->end == END_GOTO)
        PUSH(block->successors, read_number(reader, first));
    if (block->end == END_RETURN)
        block->operand = read_optional_operand(reader, first);
    for (int i = 0; block->end == END_CHOOSE && i < json_count(first); i++)
        PUSH(block->successors, read_number(reader, json_item(first, i)));
    if (block->end == END_BRANCH || block->end == END_SWITCH) {
        block->operand = read_operand(reader, first);
        PUSH(block->successors, read_number(reader, json_item(json, 2)));
    }
    if (block->end == END_BRANCH)
        PUSH(block->successors, read_number(reader, json_item(json, 3)));
    for (int i = 0; block->end == END_SWITCH && i < json_count(json_item(json, 3)); i++) {
        json_object *arm = json_item(json_item(json, 3), i);
        Range range = {read_constant(reader, json_item(arm, 0)), read_constant(reader, json_item(arm, 1))};
        PUSH(block->cases, range);
        PUSH(block->successors, read_number(reader, json_item(arm, 2)));
    }
}

/* `#line` can name a line that does not fit an int. It counts as unknown. */
static int read_line(json_object *json) {
    return (int)wide_max(0, json_int(json, 0));
}

static void read_blocks(Reader *reader, json_object *blocks, json_object *side) {
    Function *function = reader->function;
    for (int b = 0; b < json_count(blocks); b++) {
        json_object *json = json_item(blocks, b);
        json_object *code = json_field(json, "code");
        json_object *lines = json_item(json_field(side, "lines"), b);
        json_object *columns = json_item(json_field(side, "columns"), b);
        int count = json_count(code);
        Block block = {.scope = json_int(json_field(json, "scope"), NONE), .site = {function, b, NONE, .line = 0}};
        block.code = (StatementList){NEW(Statement, count), count, count};
        for (int s = 0; s < count; s++) {
            block.code.at[s] = read_statement(reader, json_item(code, s));
            block.code.at[s].site =
                (Site){function, b, s, read_line(json_item(lines, s)), .column = read_line(json_item(columns, s))};
        }
        for (int s = 0; s <= count && block.site.line == 0; s++)
            block.site.line = read_line(json_item(lines, s));
        read_end(reader, json_field(json, "end"), &block);
        function->statement_count += count;
        PUSH(function->blocks, block);
    }
}

static void read_statement_texts(Reader *reader, json_object *texts) {
    const Function *function = reader->function;
    for (int i = 0; i < json_count(texts); i++) {
        json_object *entry = json_item(texts, i);
        int block = read_number(reader, json_item(entry, 0));
        int statement = read_number(reader, json_item(entry, 1));
        if (block >= function->blocks.count || statement >= function->blocks.at[block].code.count)
            reject(reader, "a text for no statement", entry);
        function->blocks.at[block].code.at[statement].text = own_text(json_item(entry, 2), NULL);
    }
}

/* All of a link's statements have the site of the first that it replaces. */
static Patch read_link(Reader *reader, json_object *json) {
    const Function *function = reader->function;
    Patch link = {read_number(reader, json_field(json, "block")), read_number(reader, json_field(json, "first")),
                  read_number(reader, json_field(json, "count")), .code = {0}};
    if (link.block >= function->blocks.count || link.count > function->blocks.at[link.block].code.count - link.first)
        reject(reader, "a link outside its block", json);
    const Block *block = &function->blocks.at[link.block];
    Site site = link.count > 0 ? block->code.at[link.first].site : block->site;
    site.statement = link.first;
    site.line = json_field(json, "line") ? read_line(json_field(json, "line")) : site.line;
    site.column = json_field(json, "column") ? read_line(json_field(json, "column")) : site.column;
    const char *text = own_text(json_field(json, "text"), NULL);
    const char *subject = own_text(json_field(json, "subject"), NULL);
    json_object *code = json_field(json, "code");
    for (int s = 0; s < json_count(code); s++) {
        Statement statement = read_statement(reader, json_item(code, s));
        statement.site = site;
        statement.site.part = statement.op == OP_CHECK ? s : 0;
        statement.silent = statement.op != OP_CHECK;
        statement.text = text;
        statement.subject = subject;
        PUSH(link.code, statement);
    }
    return link;
}

static void read_body(Reader *reader, json_object *json) {
    Function *function = reader->function;
    json_object *side = json_field(json, "side");
    json_object *variables = json_field(json, "variables");
    int parameters = 0;
    for (int v = 0; v < json_count(variables); v++) {
        Variable variable = read_variable(reader, json_item(variables, v), parameters);
        variable.name = json_text(json_item(json_field(side, "names"), v), NULL);
        parameters += variable.kind == VARIABLE_PARAMETER;
        PUSH(function->variables, variable);
    }
    read_blocks(reader, json_field(json, "blocks"), side);
    read_statement_texts(reader, json_field(side, "texts"));
    for (int i = 0; i < json_count(json_field(json, "slices")); i++) {
        json_object *slice = json_item(json_field(json, "slices"), i);
        PUSH(function->slices,
             ((Slice){read_number(reader, json_item(slice, 0)), read_number(reader, json_item(slice, 1)),
                      read_number(reader, json_item(slice, 2))}));
    }
    for (int i = 0; i < json_count(json_field(json, "promises")); i++) {
        json_object *promise = json_item(json_field(json, "promises"), i);
        PUSH(function->promises,
             ((Promise){read_number(reader, json_field(promise, "position")),
                        read_optional_number(reader, json_field(promise, "count_position")),
                        json_int(json_field(promise, "count"), 0), json_flag(promise, "non_null")}));
    }
    json_object *links = json_field(json, "links");
    for (int i = 0; i < json_count(links); i++)
        PUSH(function->links, read_link(reader, json_item(links, i)));
    const char *problem = ir_verify(function);
    if (problem)
        reject_because(reader, problem);
}

static IntList read_lines(json_object *json) {
    IntList lines = {0};
    for (int i = 0; i < json_count(json); i++)
        PUSH(lines, read_line(json_item(json, i)));
    return lines;
}

static void read_function(Reader *reader, json_object *json, Function *function) {
    const char *name = json_text(json_field(json, "name"), "?");
    *function = (Function){
        .unit = reader->unit,
        .name = name,
        .symbol = json_text(json_field(json, "symbol"), name),
        .file = json_text(json_field(json, "file"), reader->unit->file),
        .skipped = json_text(json_field(json, "skipped"), NULL),
        .line = read_line(json_field(json, "line")),
        .is_static = json_flag(json, "static"),
        .replaceable = json_flag(json, "replaceable"),
        .escapes = json_flag(json, "escapes"),
        .interposes = json_flag(json, "interposes"),
        .replaces = json_text(json_field(json, "replaces"), NULL),
        .helper = json_flag(json, "helper") || json_flag(reader->unit->json, "helper"),
        .is_typed = json_flag(json, "typed"),
        .is_internal = json_flag(json, "internal"),
        .is_constructor = json_flag(json, "constructor"),
        .has_receiver = json_flag(json, "receiver"),
        .has_initialiser = json_flag(json, "initialiser"),
        .is_linked_only = json_flag(json, "linked_only"),
        .has_linked_callers = json_flag(json, "linked_callers"),
        .overrides = read_texts(json_field(json, "overrides")),
        .original = function,
        .loop_lines = read_lines(json_field(json, "loop_lines")),
        .assert_lines = read_lines(json_field(json, "assert_lines")),
        .frame_count = 1,
    };
    for (CheckKind kind = CHECK_INDEX; kind < CHECK_CONTRACT; kind++)
        function->documented[kind] = json_text(json_field(json_field(json, "documented"), CHECK_NAMES[kind]), NULL);
    reader->function = function;
    if (!function->skipped)
        read_body(reader, json);
}

/* `casts` gives a spelling for each type, and `synonyms` a type for each further spelling. */
static void read_type_names(Reader *reader, json_object *table, bool has_types_as_keys) {
    if (!json_object_is_type(table, json_type_object))
        return;
    json_object_iter entry;
    json_object_object_foreachC(table, entry) {
        const char *value = json_text(entry.val, "");
        Type type = type_named(reader, has_types_as_keys ? entry.key : value, entry.val);
        PUSH(reader->unit->language.types, ((TypeName){has_types_as_keys ? value : entry.key, type}));
    }
}

static void read_language(Reader *reader, json_object *json) {
    Language *language = &reader->unit->language;
    *language = (Language){
        .name = json_text(json_field(json, "name"), ""),
        .null = json_text(json_field(json, "null"), "0"),
        .buffer_kind = json_text(json_field(json, "buffer_kind"), ""),
        .pointer_bits = json_int(json_field(json, "pointer_bits"), 64),
        .widest = json_int(json_field(json, "widest"), 64),
        .checks_on_edges = strcmp(json_text(json_field(json, "placement"), ""), "edges") == 0,
        .cheap_checks = json_flag(json, "cheap_checks"),
        .necessary = json_flag(json, "necessary"),
        .pointer_arithmetic = !json_field(json, "pointer_arithmetic") || json_flag(json, "pointer_arithmetic"),
        .reflection = json_flag(json, "reflection"),
        .racy_heap = json_flag(json, "racy_heap"),
        .mockable = json_flag(json, "mockable"),
        .exceptions = json_flag(json, "exceptions"),
        .big_endian = json_flag(json, "big_endian"),
        .signed_wraps = json_flag(json, "signed_wraps"),
        .masked_shifts = json_flag(json, "masked_shifts"),
        .truth_literals = json_flag(json, "truth_literals"),
        .typedefs = json_flag(json, "typedefs"),
        .line_macro = json_flag(json, "line_macro"),
        .java_tokens = json_flag(json, "java_tokens"),
    };
    if (language->pointer_bits < 8 || language->pointer_bits > 64)
        reject(reader, "bad pointer width", json);
    read_type_names(reader, json_field(json, "casts"), true);
    read_type_names(reader, json_field(json, "synonyms"), false);
}

static void read_unit(Reader *reader, json_object *json) {
    if (strcmp(json_text(json_field(json, "format"), ""), "holdfast-ir") != 0)
        reject(reader, "not a Holdfast unit", json_field(json, "format"));
    if (json_int(json_field(json, "version"), 0) != IR_VERSION)
        reject(reader, "unsupported version", json_field(json, "version"));
    Unit *unit = reader->unit;
    unit->json = json;
    unit->file = json_text(json_field(json, "file"), "");
    unit->output = json_text(json_field(json, "output"), "");
    unit->imports = read_texts(json_field(json, "imports"));
    unit->exports = read_texts(json_field(json, "exports"));
    unit->omits_functions = json_flag(json, "omits_functions");
    read_language(reader, json_field(json, "language"));
    json_object *functions = json_field(json, "functions");
    unit->functions.count = unit->functions.capacity = json_count(functions);
    unit->functions.at = NEW(Function, unit->functions.count);
    for (int f = 0; f < unit->functions.count; f++)
        read_function(reader, json_item(functions, f), &unit->functions.at[f]);
}

Unit *ir_read_unit(json_object *json, const char **error) {
    Reader reader = {.unit = NEW(Unit, 1), .error = error};
    if (setjmp(reader.on_error))
        return NULL;
    read_unit(&reader, json);
    return reader.unit;
}

Function *ir_read_exact_body(const Function *function, bool *inlines, const char **error) {
    const char *text = function_text(function, "exact");
    *error = function->original->skipped ? function->original->skipped : function_text(function, "inexact");
    *error = *error ? *error : "its record is from an earlier version of Holdfast";
    json_object *json = text ? json_parse_object(text, strlen(text), error) : NULL;
    if (!json)
        return NULL;
    Unit unit = *function->original->unit;
    Function *exact = NEW(Function, 1);
    *exact =
        (Function){function->unit, function->name, function->symbol, function->file, .original = function->original};
    Reader reader = {&unit, exact, .error = error};
    *inlines = json_flag(json, "inlines");
    if (setjmp(reader.on_error)) {
        json_object_put(json);
        return NULL;
    }
    read_body(&reader, json);
    EACH(variable, exact->variables)
        variable->name = variable->name ? arena_format("%s", variable->name) : NULL;
    json_object_put(json);
    /* Nothing may point into the JSON. */
    EACH(variable, exact->variables)
        *variable = (Variable){variable->type,
                               variable->kind,
                               .name = variable->name,
                               .no_overflow = variable->no_overflow,
                               .position = variable->position,
                               .base = NONE,
                               .address = NONE,
                               .rank = 1,
                               .pointee = ""};
    return exact;
}
