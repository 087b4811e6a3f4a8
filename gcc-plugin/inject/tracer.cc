/* Defines the functions that probes call while `holdfast learn` runs the tests. As with the failure handler, each
 * object gets its own, so the build's link needs no change. A constructor maps the trace, which common/trace_layout.h
 * lays out. After that a probe only writes memory: it is safe in a thread, in a signal handler and after a fork, and
 * what it has written outlasts a crash. Once the trace is gone, a traced program notes nothing. */
#include "gcc-plugin/inject/inject.h"

#include "common/trace_layout.h"
#include "gcc-plugin/inject/generic.h"

#include <sys/mman.h>

namespace holdfast {

/* Tests often replace `open` and `close` with their own. */
#ifdef __GLIBC__
static const char *const OPEN = "__open";
static const char *const CLOSE = "__close";
#else
static const char *const OPEN = "open";
static const char *const CLOSE = "close";
#endif

static tree word_type() {
    return long_long_unsigned_type_node;
}

static tree bytes_type() {
    return build_pointer_type(unsigned_char_type_node);
}

static tree declare_tracer(size_t count) {
    std::vector<tree> types = {sizetype, integer_ptr_type_node};
    types.resize(types.size() + count, word_type());
    tree decl = declare_function(("__holdfast_note_" + std::to_string(count)).c_str(), types);
    DECL_FUNCTION_SPECIFIC_OPTIMIZATION(decl) = NULL_TREE;
    keep_out_of_the_way(decl);
    return decl;
}

/* An address would differ from run to run, and says nothing but whether it is null. */
static tree noted_value(const Cursor &cursor, const Expression &number) {
    tree value = evaluate_for_display(cursor, number);
    if (!number.type.is_pointer)
        return value;
    tree presence = create_tmp_reg(word_type());
    append(cursor, gimple_build_assign(presence, MIN_EXPR, value, build_one_cst(word_type())));
    return presence;
}

/* A probe's pace is two numbers: how many visits to pass over, and how many it has noted. */
static tree part_of_pace(tree pace, int part) {
    return build2(MEM_REF, integer_type_node, pace,
                  build_int_cst(integer_ptr_type_node, part * int_size_in_bytes(integer_type_node)));
}

/* ThreadSanitizer would report the race on a pace, which the traced function itself counts down. */
static bool may_pass_over() {
    return (flag_sanitize & SANITIZE_THREAD) == 0;
}

/* Ends the cursor's block with `if (--pace[0] >= 0) goto after;`, and returns the block for the other case. */
static Cursor count_down(const Cursor &cursor, tree pace, basic_block after) {
    tree gap = create_tmp_reg(integer_type_node);
    Cursor due = cursor;
    due.block = new_block_after(cursor.block);
    append(cursor, gimple_build_assign(gap, part_of_pace(build_fold_addr_expr(pace), 0)));
    append(cursor, gimple_build_assign(gap, PLUS_EXPR, gap, integer_minus_one_node));
    append(cursor, gimple_build_assign(part_of_pace(build_fold_addr_expr(pace), 0), gap));
    append(cursor, gimple_build_cond(LT_EXPR, gap, integer_zero_node, NULL_TREE, NULL_TREE));
    make_edge(cursor.block, due.block, EDGE_TRUE_VALUE);
    make_edge(cursor.block, after, EDGE_FALSE_VALUE);
    return due;
}

void emit_probe(Tracers &tracers, const Cursor &cursor, const Check &check, basic_block after) {
    tree &tracer = tracers.by_count[check.values.size()];
    if (!tracer)
        tracer = declare_tracer(check.values.size());
    tree &pace = tracers.paces[check.probe];
    if (!pace) {
        std::string name = "__holdfast_pace_" + std::to_string(check.probe);
        pace = new_static(build_array_type_nelts(integer_type_node, 2), name.c_str());
    }
    Cursor due = may_pass_over() ? count_down(cursor, pace, after) : cursor;
    auto_vec<tree> arguments;
    arguments.safe_push(size_int(check.probe));
    arguments.safe_push(build_fold_addr_expr(pace));
    for (const Value &value : check.values)
        arguments.safe_push(noted_value(due, value.number));
    append(due, gimple_build_call_vec(tracer, arguments));
    make_edge(due.block, after, EDGE_FALLTHRU);
}

static tree word_at(tree pointer, size_t offset) {
    tree address = apply(POINTER_PLUS_EXPR, pointer, (HOST_WIDE_INT)offset);
    return build_simple_mem_ref(fold_convert(build_pointer_type(word_type()), address));
}

/* A flag that is set already is not written again, or processors would take its line of the cache from each other. */
static tree note_class(tree probe, size_t place, tree value) {
    tree sign = new_local(word_type());
    tree flag = new_local(bytes_type());
    tree marked = apply(BIT_IOR_EXPR, apply(LSHIFT_EXPR, apply(BIT_XOR_EXPR, value, sign), 1), 1);
    tree zeros = fold_convert(word_type(), build_call_expr(builtin_decl_explicit(BUILT_IN_CLZLL), 1, marked));
    tree number = apply(PLUS_EXPR, apply(BIT_XOR_EXPR, zeros, 63), apply(BIT_AND_EXPR, sign, 64));
    tree flags = apply(POINTER_PLUS_EXPR, probe, (HOST_WIDE_INT)(TRACE_FLAGS_AT + place * TRACE_CLASSES));
    return sequence({
        set(sign, apply(RSHIFT_EXPR, fold_convert(long_long_integer_type_node, value), 63)),
        set(flag, apply(POINTER_PLUS_EXPR, flags, number)),
        when(apply(EQ_EXPR, build_simple_mem_ref(flag), integer_zero_node), set(build_simple_mem_ref(flag), 1)),
    });
}

static tree note_row(tree probe, const std::vector<tree> &values, tree hash) {
    tree row = new_local(bytes_type());
    tree multiplier = build_int_cstu(word_type(), TRACE_MULTIPLIER);
    std::vector<tree> steps = {set(hash, multiplier)};
    std::vector<tree> writes = {set(word_at(row, 0), hash)};
    for (size_t i = 0; i < values.size(); i++) {
        steps.push_back(set(hash, apply(MULT_EXPR, apply(PLUS_EXPR, hash, values[i]), multiplier)));
        writes.push_back(set(word_at(row, (i + 1) * TRACE_WORD), values[i]));
    }
    tree place = apply(RSHIFT_EXPR, hash, 64 - TRACE_PLACE_BITS);
    tree rows = apply(POINTER_PLUS_EXPR, probe, (HOST_WIDE_INT)trace_rows_at(values.size()));
    tree rank = apply(BIT_IOR_EXPR, apply(RSHIFT_EXPR, apply(LSHIFT_EXPR, hash, TRACE_PLACE_BITS), 1), 1);
    steps.push_back(set(
        row, apply(POINTER_PLUS_EXPR, rows, apply(MULT_EXPR, place, (HOST_WIDE_INT)trace_row_size(values.size())))));
    steps.push_back(set(hash, rank));
    steps.push_back(when(apply(GT_EXPR, hash, word_at(row, 0)), sequence(writes)));
    return sequence(steps);
}

/* The gap comes from the row's hash, so that it does not fall in step with a loop. */
static tree set_pace(tree probe, tree pace, tree hash) {
    tree gap = apply(BIT_AND_EXPR, apply(RSHIFT_EXPR, hash, 32), TRACE_LONGEST_GAP);
    tree noted = apply(PLUS_EXPR, part_of_pace(pace, 1), 1);
    return when(apply(LT_EXPR, part_of_pace(pace, 1), TRACE_FULL_VISITS), set(part_of_pace(pace, 1), noted),
                sequence({set(word_at(probe, TRACE_THINNED_AT), 1), set(part_of_pace(pace, 0), gap)}));
}

static void define_tracer(tree decl, tree trace) {
    std::vector<tree> parameters = begin_function(decl);
    std::vector<tree> values(parameters.begin() + 2, parameters.end());
    tree hash = new_local(word_type());
    tree probe = new_local(bytes_type());
    std::vector<tree> body = {
        set(part_of_pace(parameters[1], 0), integer_zero_node),
        set(probe, trace),
        when(apply(EQ_EXPR, probe, integer_zero_node), leave()),
        set(probe, apply(POINTER_PLUS_EXPR, probe, parameters[0])),
        when(apply(LT_EXPR, word_at(probe, TRACE_VISITS_AT), TRACE_MOST_VISITS),
             set(word_at(probe, TRACE_VISITS_AT), apply(PLUS_EXPR, word_at(probe, TRACE_VISITS_AT), 1))),
    };
    for (size_t i = 0; i < values.size(); i++)
        body.push_back(note_class(probe, i, values[i]));
    body.push_back(note_row(probe, values, hash));
    if (may_pass_over())
        body.push_back(set_pace(probe, parameters[1], hash));
    end_function(sequence(body));
}

/* It runs before the program's own constructors, and so before a test gives up its rights or runs out of descriptors.
 */
static void define_mapping(tree trace, const TraceFile &file) {
    tree number = integer_type_node;
    tree open =
        optional_function(OPEN, build_varargs_function_type_list(number, const_ptr_type_node, number, NULL_TREE));
    tree close = optional_function(CLOSE, build_function_type_list(number, number, NULL_TREE));
    tree map = optional_function("mmap", build_function_type_list(ptr_type_node, ptr_type_node, size_type_node, number,
                                                                  number, number, long_integer_type_node, NULL_TREE));
    tree decl = declare_function("__holdfast_map_trace", {});
    keep_out_of_the_way(decl);
    begin_function(decl);
    tree descriptor = new_local(number);
    tree start = new_local(ptr_type_node);
    tree path = build_string_literal(file.path.size() + 1, file.path.c_str());
    tree mapping = sequence({
        set(descriptor, call(open, {path, size_int(O_RDWR)})),
        when(apply(LT_EXPR, descriptor, integer_zero_node), leave()),
        set(start, call(map, {null_pointer_node, size_int(file.size), size_int(PROT_READ | PROT_WRITE),
                              size_int(MAP_SHARED), descriptor, size_int(0)})),
        when(close, call(close, {descriptor})),
        when(apply(NE_EXPR, start, -1), set(trace, start)),
    });
    end_function(when(open, when(map, mapping)));
    cgraph_build_static_cdtor('I', build_call_expr(decl, 0),
                              SUPPORTS_INIT_PRIORITY ? MAX_RESERVED_INIT_PRIORITY : DEFAULT_INIT_PRIORITY);
}

void define_tracers(const Tracers &tracers, const TraceFile &trace) {
    tree start = new_static(bytes_type(), "__holdfast_trace");
    for (const auto &tracer : tracers.by_count)
        define_tracer(tracer.second, start);
    define_mapping(start, trace);
}

} // namespace holdfast
