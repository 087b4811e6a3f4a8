/* Defines the function that a failed check calls. Every object with checks gets its own copy, so no link flag is
 * needed. It formats the message itself and reaches the C library only through weak references, so it is safe in a
 * signal handler and links without that library, where it traps.
 *
 * A check describes itself with a site: a string of START, the message with a marker for each value, and the first
 * letter of its action. Digits come out last first, so the handler is given the site's end and works backward. */
#include "gcc-plugin/inject/inject.h"

#include "gcc-plugin/inject/generic.h"
#include "runtime/hook.h"

namespace holdfast {

enum Marker { MARK_SIGNED = 1, MARK_UNSIGNED, MARK_ADDRESS, MARK_START };

static const size_t LONGEST_VALUE = sizeof "-9223372036854775808";

/* ISO C lets a program have a `write` of its own. */
#ifdef __GLIBC__
static const char *const WRITE = "__write";
#else
static const char *const WRITE = "write";
#endif

static const char *const ATTRIBUTES[] = {"noinline", "noclone", "noipa", "no_stack_protector",
                                         "no_profile_instrument_function"};

/* The handler's variables. */
struct Frame {
    tree site;
    tree values;
    tree remaining; /* how many of the values are still to be printed */
    tree line;
    tree start; /* the index in `line` of the text so far */
    tree letter;
    tree action;
};

bool only_logs(const std::string &grade, const char *on_fail) {
    return on_fail ? strcmp(on_fail, "log") == 0 : grade != "proved" && grade != "necessary";
}

static char marker_for(Type type) {
    if (type.is_pointer)
        return MARK_ADDRESS;
    return type.is_signed ? MARK_SIGNED : MARK_UNSIGNED;
}

static std::string message_of(const Check &check) {
    std::string message = "holdfast: " + check.where + ": " + check.grade + " check failed: " + check.text;
    const char *separator = " (";
    for (const Value &value : check.values) {
        message += separator + value.name + " = " + marker_for(value.number.type);
        separator = ", ";
    }
    return message + (check.values.empty() ? "\n" : ")\n");
}

tree site_of(const Check &check, const char *on_fail) {
    char action = only_logs(check.grade, on_fail) ? HOLDFAST_HOOK_LOG : HOLDFAST_HOOK_ABORT;
    if (on_fail && strcmp(on_fail, "trap") == 0)
        action = HOLDFAST_HOOK_TRAP;
    std::string site = (char)MARK_START + message_of(check) + action;
    tree first = TREE_OPERAND(build_string_literal(site.size() + 1, site.c_str()), 0);
    return build_fold_addr_expr(element(TREE_OPERAND(first, 0), size_int(site.size() - 1)));
}

static tree text_type() {
    return build_pointer_type(build_qualified_type(char_type_node, TYPE_QUAL_CONST));
}

static tree byte_at(tree pointer) {
    return fold_convert(unsigned_char_type_node, build_simple_mem_ref(pointer));
}

static tree trap() {
    return build_call_expr(builtin_decl_explicit(BUILT_IN_TRAP), 0);
}

static tree prepend(const Frame &frame, tree letter) {
    return sequence({update(MINUS_EXPR, frame.start, 1), set(element(frame.line, frame.start), letter)});
}

static tree prepend(const Frame &frame, char letter) {
    return prepend(frame, build_int_cst(char_type_node, letter));
}

/* Long division, bit by bit: a 32-bit target would call its support library for the operator. */
static tree divide(tree number, tree base, tree remainder) {
    tree bits = new_local(unsigned_type_node);
    tree step = sequence({
        set(remainder, apply(PLUS_EXPR, apply(LSHIFT_EXPR, remainder, 1), apply(RSHIFT_EXPR, number, 63))),
        update(LSHIFT_EXPR, number, 1),
        when(apply(GE_EXPR, remainder, base),
             sequence({set(remainder, apply(MINUS_EXPR, remainder, base)), update(BIT_IOR_EXPR, number, 1)})),
        update(PLUS_EXPR, bits, 1),
    });
    return sequence({set(remainder, integer_zero_node), set(bits, integer_zero_node),
                     repeat_while(apply(LT_EXPR, bits, 64), step)});
}

static tree prepend_value(const Frame &frame) {
    tree number = new_local(long_long_unsigned_type_node);
    tree base = new_local(unsigned_type_node);
    tree digit = new_local(unsigned_type_node);
    tree is_negative = new_local(boolean_type_node);
    tree is_address = apply(EQ_EXPR, frame.letter, MARK_ADDRESS);
    tree has_top_bit = apply(GT_EXPR, number, HOST_WIDE_INT_MAX);
    tree next_digit = sequence({
        divide(number, base, digit),
        when(apply(GT_EXPR, digit, 9), update(PLUS_EXPR, digit, 'a' - '0' - 10)),
        prepend(frame, apply(PLUS_EXPR, digit, '0')),
        build1(EXIT_EXPR, void_type_node, apply(EQ_EXPR, number, integer_zero_node)),
    });
    return sequence({
        update(MINUS_EXPR, frame.remaining, 1),
        set(number, element(frame.values, frame.remaining)),
        set(is_negative, apply(TRUTH_AND_EXPR, apply(EQ_EXPR, frame.letter, MARK_SIGNED), has_top_bit)),
        when(is_negative, set(number, build1(NEGATE_EXPR, TREE_TYPE(number), number))),
        when(is_address, set(base, 16), set(base, 10)),
        build1(LOOP_EXPR, void_type_node, next_digit),
        when(is_negative, prepend(frame, '-')),
        when(is_address, sequence({prepend(frame, 'x'), prepend(frame, '0')})),
    });
}

static tree format_line(const Frame &frame, size_t capacity) {
    tree step_back = sequence({update(POINTER_PLUS_EXPR, frame.site, -1), set(frame.letter, byte_at(frame.site))});
    tree copy = when(apply(GT_EXPR, frame.letter, MARK_START), prepend(frame, frame.letter), prepend_value(frame));
    tree stop = build1(EXIT_EXPR, void_type_node, apply(EQ_EXPR, frame.letter, MARK_START));
    return sequence({set(frame.start, (HOST_WIDE_INT)capacity), prepend(frame, '\0'),
                     build1(LOOP_EXPR, void_type_node, sequence({step_back, stop, copy}))});
}

static tree choose_action(const Frame &frame) {
    tree type = build_function_type_list(build_pointer_type(char_type_node), text_type(), NULL_TREE);
    tree get_variable = optional_function("getenv", type);
    tree chosen = new_local(text_type());
    const char name[] = "HOLDFAST_ON_FAIL";
    tree is_action = boolean_false_node;
    for (char action : {HOLDFAST_HOOK_ABORT, HOLDFAST_HOOK_LOG, HOLDFAST_HOOK_TRAP})
        is_action = apply(TRUTH_OR_EXPR, apply(EQ_EXPR, byte_at(chosen), action), is_action);
    tree override = sequence({set(chosen, call(get_variable, {build_string_literal(sizeof name, name)})),
                              when(chosen, when(is_action, set(frame.action, byte_at(chosen))))});
    return sequence({set(frame.action, byte_at(frame.site)), when(get_variable, override)});
}

/* libholdfast takes over here when the program has it. */
static tree print_line(const Frame &frame, size_t capacity) {
    tree hook = optional_function(
        HOLDFAST_HOOK_NAME, build_function_type_list(integer_type_node, text_type(), integer_type_node, NULL_TREE));
    tree write = optional_function(WRITE, build_function_type_list(ptrdiff_type_node, integer_type_node,
                                                                   const_ptr_type_node, size_type_node, NULL_TREE));
    tree locate_errno =
        optional_function("__errno_location", build_function_type_list(integer_ptr_type_node, NULL_TREE));
    tree error = new_local(integer_ptr_type_node);
    tree saved_error = new_local(integer_type_node);

    tree text = build_fold_addr_expr(element(frame.line, frame.start));
    tree length = apply(MINUS_EXPR, size_int(capacity - 1), frame.start);
    tree print = when(hook, set(frame.action, call(hook, {text, frame.action})),
                      when(write, call(write, {size_int(STDERR_FILENO), text, length})));
    return when(locate_errno,
                sequence({set(error, call(locate_errno, {})), set(saved_error, build_simple_mem_ref(error)), print,
                          set(build_simple_mem_ref(error), saved_error)}));
}

static tree act(const Frame &frame) {
    tree stop = optional_function("abort", build_function_type_list(void_type_node, NULL_TREE));
    return sequence({when(apply(EQ_EXPR, frame.action, HOLDFAST_HOOK_LOG), leave()),
                     when(apply(EQ_EXPR, frame.action, HOLDFAST_HOOK_ABORT), when(stop, call(stop, {}))), trap()});
}

void keep_out_of_the_way(tree decl) {
    for (const char *name : ATTRIBUTES)
        DECL_ATTRIBUTES(decl) = tree_cons(get_identifier(name), NULL_TREE, DECL_ATTRIBUTES(decl));
    DECL_ATTRIBUTES(decl) =
        tree_cons(get_identifier("no_sanitize"), TYPE_MAX_VALUE(unsigned_type_node), DECL_ATTRIBUTES(decl));
    DECL_UNINLINABLE(decl) = 1;
    DECL_NO_INSTRUMENT_FUNCTION_ENTRY_EXIT(decl) = 1;
    TREE_NOTHROW(decl) = 1;
}

void declare_handler(Handler &handler) {
    std::vector<tree> types = {text_type(), unsigned_type_node};
    types.resize(types.size() + handler.value_count, long_long_unsigned_type_node);
    handler.decl = declare_function("__holdfast_fail", types);
    DECL_ATTRIBUTES(handler.decl) = tree_cons(get_identifier("cold"), NULL_TREE, NULL_TREE);
    keep_out_of_the_way(handler.decl);
}

void define_handler(const Handler &handler, const std::vector<Check> &checks) {
    size_t capacity = 0;
    for (const Check &check : checks)
        capacity = MAX(capacity, message_of(check).size() + check.values.size() * LONGEST_VALUE + 1);
    std::vector<tree> parameters = begin_function(handler.decl);

    Frame frame = {};
    frame.site = parameters[0];
    frame.values = new_local(build_array_type_nelts(long_long_unsigned_type_node, handler.value_count + 1));
    frame.remaining = new_local(sizetype);
    frame.line = new_local(build_array_type_nelts(char_type_node, capacity));
    frame.start = new_local(sizetype);
    frame.letter = new_local(unsigned_char_type_node);
    frame.action = new_local(integer_type_node);
    tree logged = new_static(build_array_type_nelts(unsigned_char_type_node, checks.size()), "__holdfast_logged");

    std::vector<tree> body = {when(element(logged, parameters[1]), leave()), choose_action(frame)};
    /* The values come right-aligned, after any padding, since they are used last first. */
    for (size_t i = 0; i < handler.value_count; i++)
        body.push_back(set(element(frame.values, size_int(i)), parameters[2 + i]));
    body.push_back(set(frame.remaining, (HOST_WIDE_INT)handler.value_count));
    body.push_back(format_line(frame, capacity));
    body.push_back(print_line(frame, capacity));
    body.push_back(set(element(logged, parameters[1]), apply(EQ_EXPR, frame.action, HOLDFAST_HOOK_LOG)));
    body.push_back(act(frame));
    end_function(sequence(body));
}

} // namespace holdfast
