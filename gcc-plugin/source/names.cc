/* The names that an assertion may use at each slot: parameters and locals by C's rules of scope, the globals that the
 * function itself accesses, and enumerators. The engine adds the fields that are reached from these. */
#include "gcc-plugin/source/source.h"

#include "common/json_fields.h"
#include "gcc-plugin/lower/lower.h"

#include <cpplib.h>

namespace holdfast {

/* A declaration in the function, and the text in which it is visible. */
struct Binding {
    tree decl;
    Span span;
};

struct Name {
    std::string spelling;
    tree decl; /* what that must stand for; null for something declared outside the function */
    json_object *json;
};

struct Naming {
    const Function &function;
    std::vector<Binding> bindings;
    std::vector<Name> names;
    json_object *list;
};

/* GCC keeps no list of the file's enumerators once it is parsed. */
static std::map<std::string, int> file_enumerators;

static bool fits_int(tree value) {
    return value && TREE_CODE(value) == INTEGER_CST && int_fits_type_p(value, integer_type_node);
}

static tree enumerator_value(tree item) {
    return TREE_CODE(TREE_VALUE(item)) == CONST_DECL ? DECL_INITIAL(TREE_VALUE(item)) : TREE_VALUE(item);
}

void note_enumerators(void *type, void * /*data*/) {
    tree declared = (tree)type;
    if (!declared || TREE_CODE(declared) != ENUMERAL_TYPE || current_function_decl)
        return;
    for (tree item = TYPE_VALUES(declared); item; item = TREE_CHAIN(item)) {
        if (!fits_int(enumerator_value(item)))
            continue;
        int value = (int)tree_to_shwi(enumerator_value(item));
        if (!file_enumerators.emplace(IDENTIFIER_POINTER(TREE_PURPOSE(item)), value).second)
            return; /* the type is only being mentioned again */
    }
}

std::string spell_type(tree type) {
    char *spelling = print_generic_expr_to_str(type);
    std::string result = spelling;
    free(spelling);
    bool has_tag = TREE_CODE(type) == ENUMERAL_TYPE && TYPE_NAME(type) && TREE_CODE(TYPE_NAME(type)) == IDENTIFIER_NODE;
    return has_tag ? std::string("enum ") + IDENTIFIER_POINTER(TYPE_NAME(type)) : result;
}

static void bind_block(Naming &naming, const SourceFile &file, const Outline &outline, tree block) {
    for (tree decl = BLOCK_VARS(block); decl; decl = DECL_CHAIN(decl)) {
        Span span = {DECL_NAME(decl) ? offset_in(file, DECL_SOURCE_LOCATION(decl)) : NONE, INT_MAX};
        for (Span scope : outline.scopes) {
            if (holds(scope, span.start))
                span.end = MIN(span.end, scope.end);
        }
        span.start++; /* not yet at a slot before the macro that declares it */
        if (span.end != INT_MAX)
            naming.bindings.push_back(Binding{decl, span});
    }
    for (tree inner = BLOCK_SUBBLOCKS(block); inner; inner = BLOCK_CHAIN(inner))
        bind_block(naming, file, outline, inner);
}

static json_object *entry_for(Naming &naming, const std::string &spelling, tree decl, const char *kind) {
    for (const Name &name : naming.names) {
        if (name.decl == decl && spelling == json_text(json_field(name.json, "name"), ""))
            return name.json;
    }
    json_object *json = json_append_object(naming.list);
    json_set_text(json, "name", spelling.c_str());
    json_set_text(json, "kind", kind);
    naming.names.push_back(Name{spelling, decl, json});
    return json;
}

static void add_constant(Naming &naming, const std::string &spelling, tree decl, HOST_WIDE_INT value) {
    json_object *json = entry_for(naming, spelling, decl, "constant");
    json_set_text(json, "type", "int");
    json_set_text(json, "value", std::to_string(value).c_str());
}

/* A macro's own variable may hide another, but where its scope ends is not known, so it is not offered. */
static bool is_offered(tree decl) {
    return !DECL_ARTIFICIAL(decl) && !linemap_location_from_macro_expansion_p(line_table, DECL_SOURCE_LOCATION(decl));
}

static void add_declaration(Naming &naming, tree decl) {
    std::string spelling = IDENTIFIER_POINTER(DECL_NAME(decl));
    if (TREE_CODE(decl) == CONST_DECL && fits_int(DECL_INITIAL(decl))) {
        add_constant(naming, spelling, decl, tree_to_shwi(DECL_INITIAL(decl)));
    } else if (VAR_P(decl) || TREE_CODE(decl) == PARM_DECL) {
        json_object *json = entry_for(naming, spelling, decl, VAR_P(decl) ? "local" : "parameter");
        json_set_text(json, "type", spell_type(TREE_TYPE(decl)).c_str());
    }
}

static void describe_type(const Variable &variable, json_object *json) {
    if (!json_field(json, "type"))
        json_set_text(json, "type", spell_type(variable.source_type).c_str());
    if (!variable.type.is_pointer || VOID_TYPE_P(TREE_TYPE(variable.source_type)))
        return;
    HOST_WIDE_INT stride = size_in_bytes_of(TREE_TYPE(variable.source_type));
    json_set_int(json, "stride", stride < INT_MAX ? (int)stride : 0);
    json_set_text(json, "pointee", type_key(TREE_TYPE(variable.source_type)).c_str());
}

static void add_variable_name(Naming &naming, int number) {
    const Variable &variable = naming.function.variables[number];
    tree decl = variable.decl;
    bool is_address = variable.kind == KIND_ADDRESS;
    if (!decl || !source_name(decl) || (variable.hidden && !is_address))
        return;
    bool is_local = decl_function_context(decl) != NULL_TREE;
    if (is_local && !is_offered(decl))
        return;
    json_object *json = entry_for(naming, source_name(decl), is_local ? decl : NULL_TREE, "global");
    if (is_address) {
        json_set_int(json, "object", number);
        json_set_text(json, "type", spell_type(TREE_TYPE(decl)).c_str());
    }
    if (!variable.hidden && variable.name[0] != '&') {
        json_set_int(json, "variable", number);
        describe_type(variable, json);
    }
}

/* Those that the function mentions, and the others of the types that its variables have. */
static void add_enumerators(Naming &naming, const Definition &definition) {
    const SourceFile &file = *definition.file;
    std::set<std::string> wanted;
    for (size_t i = definition.brace; i < definition.last; i++) {
        const Token &token = file.tokens.items[i];
        if (token.kind == TOKEN_WORD)
            wanted.insert(file.text.substr(token.start, token.end - token.start));
    }
    for (const Variable &variable : naming.function.variables) {
        tree type = TYPE_MAIN_VARIANT(variable.source_type);
        for (tree item = TREE_CODE(type) == ENUMERAL_TYPE ? TYPE_VALUES(type) : NULL_TREE; item;
             item = TREE_CHAIN(item))
            wanted.insert(IDENTIFIER_POINTER(TREE_PURPOSE(item)));
    }
    for (const std::string &word : wanted) {
        auto found = file_enumerators.find(word);
        if (found != file_enumerators.end())
            add_constant(naming, word, NULL_TREE, found->second);
    }
}

/* In the source, such a word would not mean the variable or the enumerator of that name. */
static bool is_redefined_by_macro(const std::string &word) {
    const cpp_hashnode *node = CPP_HASHNODE(GCC_IDENT_TO_HT_IDENT(get_identifier(word.c_str())));
    if (node->type != NT_USER_MACRO || !node->value.macro || node->value.macro->fun_like)
        return false;
    const cpp_macro *macro = node->value.macro;
    return macro->count != 1 || macro->exp.tokens[0].type != CPP_NAME || macro->exp.tokens[0].val.node.node != node;
}

static json_object *names_at(const Naming &naming, int offset) {
    std::map<std::string, const Binding *> innermost;
    for (const Binding &binding : naming.bindings) {
        const Binding *&known = innermost[IDENTIFIER_POINTER(DECL_NAME(binding.decl))];
        if (holds(binding.span, offset) && (!known || known->span.start < binding.span.start))
            known = &binding;
    }
    json_object *numbers = json_object_new_array();
    for (size_t i = 0; i < naming.names.size(); i++) {
        const Binding *binding = innermost[naming.names[i].spelling];
        if (naming.names[i].decl == (binding ? binding->decl : NULL_TREE) &&
            !is_redefined_by_macro(naming.names[i].spelling))
            json_object_array_add(numbers, json_object_new_int((int)i));
    }
    return numbers;
}

std::vector<json_object *> describe_names(const Function &function, const Definition &definition,
                                          const Outline &outline, json_object *source) {
    Naming naming = {function, {}, {}, json_set_array(source, "names")};
    tree decl = function.node->decl;
    for (tree parameter = DECL_ARGUMENTS(decl); parameter; parameter = DECL_CHAIN(parameter)) {
        if (DECL_NAME(parameter))
            naming.bindings.push_back(Binding{parameter, Span{0, INT_MAX}});
    }
    if (DECL_INITIAL(decl) && TREE_CODE(DECL_INITIAL(decl)) == BLOCK)
        bind_block(naming, *definition.file, outline, DECL_INITIAL(decl));
    for (const Binding &binding : naming.bindings) {
        if (is_offered(binding.decl))
            add_declaration(naming, binding.decl);
    }
    json_object *types = json_set_object(source, "types");
    for (size_t number = 0; number < function.variables.size(); number++) {
        add_variable_name(naming, (int)number);
        if (function.variables[number].kind == KIND_ARRAY)
            describe_type(function.variables[number], json_set_object(types, std::to_string(number).c_str()));
    }
    add_enumerators(naming, definition);
    std::vector<json_object *> lists;
    lists.reserve(function.slots.size());
    for (const Slot &slot : function.slots)
        lists.push_back(names_at(naming, slot.offset));
    return lists;
}

} // namespace holdfast
