/* What a build knows of the C library: which bytes a call touches, which pointers it returns, and what it can do to a
 * block that it is handed. */
#include "gcc-plugin/bounds/bounds.h"

#include "gcc-plugin/linkage.h"
#include "gcc-plugin/lower/lower.h"

#include <calls.h>

namespace holdfast {

/* The numbers are positions of arguments. A length is the product of `length` and `factor`. */
struct Row {
    const char *names; /* each between two blanks */
    Rule rule;
    int pointer;
    int length = NONE;
    int factor = NONE;
    int source = NONE; /* a string or a format */
};

static const Row ROWS[] = {
    {" memcpy memmove mempcpy memcmp ", RULE_BYTES, 1, 2},
    {" memcpy memmove mempcpy memcmp memset strncpy stpncpy ", RULE_BYTES, 0, 2},
    {" bzero explicit_bzero ", RULE_BYTES, 0, 1},
    {" write pwrite pwrite64 send sendto ", RULE_BYTES, 1, 2},
    {" fwrite ", RULE_BYTES, 0, 1, 2},
    {" strlen strdup strrchr puts fputs ", RULE_STRING, 0},
    {" strcpy stpcpy strcat ", RULE_STRING, 1},
    {" strcpy stpcpy ", RULE_COPY, 0, NONE, NONE, 1},
    {" strcat ", RULE_APPEND, 0, NONE, NONE, 1},
    {" strncat ", RULE_APPEND, 0, 2, NONE, 1},
    {" sprintf ", RULE_FORMAT, 0, NONE, NONE, 1},
    {" snprintf ", RULE_FORMAT, 0, 1, NONE, 2},
    {" read pread pread64 recv recvfrom readlink ", RULE_INPUT, 1, 2},
    {" fread ", RULE_ELEMENTS, 0, 1, 2},
    {" vsnprintf ", RULE_TEXT, 0, 1},
    {" fgets ", RULE_LINE, 0, 1},
};

static const char RETURN_FIRST_ARGUMENT[] = " memcpy memmove memset strcpy strncpy strcat strncat ";
static const char SEARCH_FIRST_ARGUMENT[] = " strchr strrchr strstr strpbrk memchr mempcpy stpcpy ";
static const char ALLOCATORS[] = " malloc calloc realloc aligned_alloc free ";
static const char ASK_USABLE_SIZE[] = " malloc_usable_size malloc_size malloc_good_size nallocx ";
static const char RESIZE[] = " realloc reallocarray ";

static bool is_listed(const char *names, const char *name) {
    return name && strstr(names, (std::string(" ") + name + " ").c_str());
}

/* Null unless the statement calls one of the C library's functions. A program may have a `read` of its own. */
const char *library_name(const gimple *statement) {
    static const char prefix[] = "__builtin_";
    tree callee = is_gimple_call(statement) ? gimple_call_fndecl(statement) : NULL_TREE;
    if (!callee || !TREE_PUBLIC(callee) || !DECL_EXTERNAL(callee) || !DECL_NAME(callee))
        return nullptr;
    const char *name = IDENTIFIER_POINTER(DECL_NAME(callee));
    if (gimple_call_builtin_p(statement, BUILT_IN_NORMAL))
        return strncmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : name;
    return is_system_function(callee) && library_may_call(callee) ? name : nullptr;
}

static bool has_argument(const gcall *call, int position, bool is_pointer) {
    if (position == NONE)
        return true;
    if ((unsigned)position >= gimple_call_num_args(call))
        return false;
    tree argument = gimple_call_arg(call, position);
    return is_pointer ? is_data_pointer(argument) : INTEGRAL_TYPE_P(TREE_TYPE(argument));
}

/* fgets takes an int, and writes nothing for a negative one. */
static tree length_at(const gcall *call, int position) {
    tree length = gimple_call_arg(call, position);
    tree type = TREE_TYPE(length);
    return as_size(TYPE_UNSIGNED(type) ? length : fold_build2(MAX_EXPR, type, length, build_zero_cst(type)));
}

void add_library_needs(gcall *call, std::vector<Need> &needs) {
    const char *name = library_name(call);
    for (const Row &row : ROWS) {
        if (!is_listed(row.names, name) || !has_argument(call, row.pointer, true) ||
            !has_argument(call, row.source, true) || !has_argument(call, row.length, false) ||
            !has_argument(call, row.factor, false))
            continue;
        tree pointer = gimple_call_arg(call, row.pointer);
        Need need = {call, row.rule, pointer, address_in(pointer)};
        if (row.length != NONE)
            need.length = length_at(call, row.length);
        if (row.factor != NONE)
            need.length = size_binop(MULT_EXPR, need.length, length_at(call, row.factor));
        if (row.source != NONE)
            need.source = gimple_call_arg(call, row.source);
        need.position = row.source != NONE ? row.source : row.pointer;
        if (row.rule != RULE_STRING || !c_getstr(pointer))
            needs.push_back(need);
    }
}

/* Null for a call that allocates nothing. Under -fno-builtin, malloc may be the program's own, and gives no extent. */
static tree allocated_size(gcall *call) {
    if (!gimple_call_builtin_p(call, BUILT_IN_NORMAL))
        return NULL_TREE;
    switch (DECL_FUNCTION_CODE(gimple_call_fndecl(call))) {
    case BUILT_IN_MALLOC:
    CASE_BUILT_IN_ALLOCA:
        return length_at(call, 0);
    case BUILT_IN_REALLOC:
    case BUILT_IN_ALIGNED_ALLOC:
        return length_at(call, 1);
    case BUILT_IN_CALLOC:
        return size_binop(MULT_EXPR, length_at(call, 0), length_at(call, 1));
    case BUILT_IN_STRDUP:
        return size_binop(
            PLUS_EXPR, size_one_node,
            as_size(build_call_expr(builtin_decl_explicit(BUILT_IN_STRLEN), 1, gimple_call_arg(call, 0))));
    default:
        return NULL_TREE;
    }
}

Source source_of_call(gcall *call) {
    if (marks_counted_field(call))
        return {SOURCE_ADDRESS, address_in(gimple_call_arg(call, 0))};
    const char *name = library_name(call);
    if (!name)
        return {gimple_call_fndecl(call) ? SOURCE_RESULT : SOURCE_UNKNOWN};
    if (tree size = allocated_size(call))
        return {SOURCE_BLOCK, {}, size, !gimple_alloca_call_p(call)};
    if (is_listed(RETURN_FIRST_ARGUMENT, name) && has_argument(call, 0, true))
        return {SOURCE_ADDRESS, address_in(gimple_call_arg(call, 0))};
    if (is_listed(SEARCH_FIRST_ARGUMENT, name) && has_argument(call, 0, true))
        return {SOURCE_SEARCH, address_in(gimple_call_arg(call, 0))};
    return {};
}

/* A file that is an allocator reads the headers around its blocks, and one that asks for their usable size uses more of
 * them than it allocated. */
bool may_trust_heap() {
    cgraph_node *node = nullptr;
    FOR_EACH_FUNCTION(node) {
        const char *name = DECL_NAME(node->decl) ? symbol_name(node->decl) : nullptr;
        if (is_listed(ASK_USABLE_SIZE, name) || (is_listed(ALLOCATORS, name) && !DECL_EXTERNAL(node->decl)))
            return false;
    }
    return true;
}

/* Code that is not in sight may grow a block where it is, or tell the caller of its spare bytes. */
bool may_resize_block(const std::set<tree> &keeps_blocks, gimple *statement) {
    if (!is_gimple_call(statement) || gimple_uid(statement) == 0 || gimple_call_internal_p(statement) ||
        gimple_call_noreturn_p(as_a<gcall *>(statement)))
        return false;
    if (const char *name = library_name(statement))
        return is_listed(RESIZE, name);
    tree callee = gimple_call_fndecl(statement);
    return !callee || keeps_blocks.count(DECL_ORIGIN(callee)) == 0;
}

static bool passes_pointer(const gimple *call) {
    for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
        tree argument = gimple_call_arg(call, i);
        if (is_data_pointer(argument) && !CONSTANT_CLASS_P(argument) && !c_getstr(argument))
            return true;
    }
    return false;
}

std::set<tree> functions_that_keep_blocks(const std::vector<cgraph_node *> &functions) {
    std::set<tree> keepers;
    for (cgraph_node *node : functions) {
        if (!linker_may_replace(node))
            keepers.insert(node->decl);
    }
    std::vector<cgraph_node *> pending = functions;
    while (!pending.empty()) {
        cgraph_node *node = pending.back();
        pending.pop_back();
        bool resizes = false;
        for (const cgraph_edge *calls : {node->callees, node->indirect_calls}) {
            for (const cgraph_edge *call = calls; call && !resizes; call = call->next_callee)
                resizes = may_resize_block(keepers, call->call_stmt) && passes_pointer(call->call_stmt);
        }
        if (!resizes || keepers.erase(node->decl) == 0)
            continue;
        for (const cgraph_edge *call = node->callers; call; call = call->next_caller)
            pending.push_back(call->caller);
    }
    return keepers;
}

/* Whether another object may afterwards lie where one did before. An atomic operation lets other threads do that. */
bool may_end_object(gimple *statement) {
    if (gimple_uid(statement) == 0)
        return false;
    if (!is_gimple_call(statement))
        return gimple_clobber_p(statement) || gimple_code(statement) == GIMPLE_ASM;
    const char *name = gimple_call_builtin_p(statement, BUILT_IN_NORMAL) ? library_name(statement) : nullptr;
    return !name || is_listed(" realloc free stack_restore ", name) || strncmp(name, "__", 2) == 0;
}

} // namespace holdfast
