/* Code outside the files reaches into a program by name. The C library uses only its own names: it calls the program's
 * `malloc` and writes its `optind`. Any other outside code may use any name, so each reference to such code is listed
 * as an import, and the engine looks for a file that exports it. */
#include "gcc-plugin/linkage.h"

#include "gcc-plugin/lower/lower.h"

#include <dlfcn.h>
#include <link.h>

namespace holdfast {

/* These let the C library reach any name. */
static const char *const LOADERS[] = {"dlopen", "dlmopen", "dlsym", "dlvsym"};

/* Standard functions that small programs declare by hand, beside those that GCC has built in. */
static const char *const STANDARD_FUNCTIONS[] = {"rand", "srand", "atoi", "atol", "getchar", "time", "atexit", "qsort"};

/* Verifiers' names for an arbitrary value or an assumption, which stand for no code at all. */
static const char *const VERIFIER_PREFIXES[] = {"__VERIFIER_", "nondet_"};
static const char *const VERIFIER_NAMES[] = {"nondet", "unknown"}; /* often numbered, as in unknown2 */

static bool starts_with(const char *name, const char *prefix) {
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

static bool is_verifier_name(const char *name) {
    for (const char *prefix : VERIFIER_PREFIXES) {
        if (starts_with(name, prefix))
            return true;
    }
    for (const char *word : VERIFIER_NAMES) {
        if (starts_with(name, word) && name[strlen(word) + strspn(name + strlen(word), "0123456789")] == '\0')
            return true;
    }
    return false;
}

static void *library_with(const char *name) {
    Dl_info place = {};
    return dladdr(dlsym(RTLD_DEFAULT, name), &place) ? dlopen(place.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
}

/* The compiler's own C library stands in for the target's. Its mathematics are a file apart. */
static void *address_in_c_library(const char *name) {
    static void *const libraries[] = {library_with("getpid"), library_with("cos")};
    for (void *library : libraries) {
        if (void *address = library ? dlsym(library, name) : nullptr)
            return address;
    }
    return nullptr;
}

/* `int y1` has the name of a function of the library, which will not write it. */
static bool is_variable_of_c_library(const char *name) {
    Dl_info place = {};
    void *entry = nullptr;
    void *address = address_in_c_library(name);
    if (!address || !dladdr1(address, &place, &entry, RTLD_DL_SYMENT) || !entry)
        return false;
    return ELF64_ST_TYPE(static_cast<const ElfW(Sym) *>(entry)->st_info) == STT_OBJECT;
}

bool library_may_call(tree function_decl) {
    return TREE_PUBLIC(function_decl) && address_in_c_library(symbol_name(function_decl));
}

bool compiler_may_call(tree function_decl) {
    const char *name = symbol_name(function_decl);
    bool is_reserved = name[0] == '_' && !is_verifier_name(name);
    bool is_standard = fndecl_built_in_p(function_decl) || (starts_with(name, "mem") && address_in_c_library(name));
    return TREE_PUBLIC(function_decl) && (is_reserved || is_standard);
}

const char *wrapped_symbol(tree function_decl) {
    static const char prefix[] = "__wrap_";
    const char *name = symbol_name(function_decl);
    return TREE_PUBLIC(function_decl) && starts_with(name, prefix) ? name + strlen(prefix) : nullptr;
}

/* A program that declares `warn` or `send` itself may well mean its own, in a file that was not given. Only the names
 * that C reserves are sure to be the library's without its header. */
static bool is_declared_as_library(tree decl) {
    const char *name = symbol_name(decl);
    for (const char *standard : STANDARD_FUNCTIONS) {
        if (strcmp(name, standard) == 0)
            return true;
    }
    return VAR_P(decl) || DECL_IN_SYSTEM_HEADER(decl) || name[0] == '_';
}

static bool is_of_known_meaning(tree decl) {
    const char *name = symbol_name(decl);
    for (const char *loader : LOADERS) {
        if (strcmp(name, loader) == 0)
            return false;
    }
    if (TREE_CODE(decl) == FUNCTION_DECL && (fndecl_built_in_p(decl) || is_standard_assert_function(decl)))
        return true;
    return is_verifier_name(name) || (is_declared_as_library(decl) && address_in_c_library(name));
}

static bool has_assembly(function *body) {
    basic_block block = nullptr;
    FOR_EACH_BB_FN(block, body) {
        for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
            gasm *assembly = dyn_cast<gasm *>(gsi_stmt(at));
            if (assembly && *gimple_asm_string(assembly))
                return true;
        }
    }
    return false;
}

/* No file exports a name in brackets, so such an import always counts as unknown code. */
static void list_symbol(Unit &unit, symtab_node *node) {
    tree decl = node->decl;
    function *body = TREE_CODE(decl) == FUNCTION_DECL ? DECL_STRUCT_FUNCTION(decl) : nullptr;
    if (body && body->cfg && !is_system_function(decl) && has_assembly(body))
        unit.imports.insert("(asm)");
    if (!DECL_NAME(decl) || (!TREE_PUBLIC(decl) && !node->weakref))
        return;
    const char *name = symbol_name(decl);
    if (DECL_EXTERNAL(decl) || node->weakref) {
        if (!is_of_known_meaning(decl))
            unit.imports.insert(name);
    } else if (VAR_P(decl) && is_variable_of_c_library(name)) {
        unit.imports.insert(std::string("(") + name + ")");
    } else {
        unit.exports.insert(name);
    }
}

void list_linkage(Unit &unit) {
    symtab_node *node = nullptr;
    FOR_EACH_SYMBOL(node) {
        list_symbol(unit, node);
    }
    if (symtab->first_asm_symbol())
        unit.imports.insert("(asm)");
}

} // namespace holdfast
