/* What a declaration alone says about the object that it names: whether it is the only name, who can reach it, and
 * whether its declared size can be believed. */
#include "gcc-plugin/lower/objects.h"

namespace holdfast {

const char *source_name(tree decl) {
    if (!DECL_P(decl) || DECL_ARTIFICIAL(decl) || !DECL_NAME(decl))
        return nullptr;
    return IDENTIFIER_POINTER(DECL_NAME(decl));
}

static const char *asm_label(tree decl) {
    if (!DECL_ASSEMBLER_NAME_SET_P(decl))
        return nullptr;
    const char *name = IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(decl));
    return name[0] == '*' ? name + 1 : nullptr;
}

const char *symbol_name(tree decl) {
    const char *label = asm_label(decl);
    return label ? label : IDENTIFIER_POINTER(DECL_NAME(decl));
}

/* An asm label can give one symbol two declarations that GCC does not connect. */
static bool is_named_by_asm_label(tree decl) {
    static std::set<std::string> labels;
    static bool collected = false;
    if (!collected) {
        varpool_node *node = nullptr;
        FOR_EACH_VARIABLE(node) {
            if (const char *label = asm_label(node->decl))
                labels.insert(label);
        }
        collected = true;
    }
    return !labels.empty() && DECL_NAME(decl) && labels.count(symbol_name(decl)) != 0;
}

bool is_distinct_object(tree node) {
    if (TREE_CODE(node) == PARM_DECL)
        return true;
    if (!VAR_P(node) || DECL_HARD_REGISTER(node))
        return false;
    if (!is_global_var(node))
        return true;
    if (DECL_WEAK(node) || is_named_by_asm_label(node))
        return false;
    varpool_node *symbol = varpool_node::get(node);
    /* Code walks from one object of a named section to the next. */
    return !symbol || !(symbol->alias || symbol->has_aliases_p() || symbol->get_section());
}

bool is_automatic(tree object) {
    return !is_global_var(object);
}

bool is_constant_object(tree object) {
    return TREE_STATIC(object) && !DECL_EXTERNAL(object) && TREE_READONLY(object) && !TREE_THIS_VOLATILE(object);
}

bool is_addressed(tree object) {
    if (DECL_PRESERVE_P(object))
        return true;
    varpool_node *symbol = varpool_node::get(object);
    if (!symbol || TREE_CODE(TREE_TYPE(object)) != ARRAY_TYPE)
        return TREE_ADDRESSABLE(object);
    /* Indexing alone makes an array addressable. */
    ipa_ref *use = nullptr;
    for (unsigned i = 0; symbol->iterate_referring(i, use); i++) {
        if (use->use == IPA_REF_ADDR || (use->stmt && gimple_code(use->stmt) == GIMPLE_ASM))
            return true;
    }
    return false;
}

std::string global_key(tree object) {
    tree owner = DECL_EXTERNAL(object) ? NULL_TREE : decl_function_context(object);
    if (!owner)
        return symbol_name(object);

    /* One function can have several static locals of one name. */
    static std::map<std::string, std::map<tree, size_t>> namesakes;
    std::string key = std::string(symbol_name(owner)) + "." + symbol_name(object);
    std::map<tree, size_t> &numbers = namesakes[key];
    size_t number = numbers.emplace(object, numbers.size()).first->second;
    return key + "." + std::to_string(number);
}

Operand integer_operand(tree constant) {
    wide_int bits = wi::to_wide(constant);
    Operand operand;
    operand.is_constant = true;
    operand.is_unsigned = TYPE_UNSIGNED(TREE_TYPE(constant));
    operand.value = operand.is_unsigned ? (HOST_WIDE_INT)bits.to_uhwi() : bits.to_shwi();
    return operand;
}

HOST_WIDE_INT object_size(tree object) {
    tree size = DECL_SIZE_UNIT(object);
    return size && tree_fits_shwi_p(size) ? tree_to_shwi(size) : -1;
}

/* Writes a value's bytes over `hex` from `offset` on. Those of an address become "??", as only the linker knows them.
 */
static bool encode(tree value, HOST_WIDE_INT offset, HOST_WIDE_INT size, std::string &hex) {
    if (size < 0 || offset < 0 || 2 * (offset + size) > (HOST_WIDE_INT)hex.size())
        return false;
    std::vector<unsigned char> bytes(size);
    if (size == 0 || native_encode_initializer(value, bytes.data(), (int)size) == size) {
        for (HOST_WIDE_INT i = 0; i < size; i++)
            hex.replace(2 * (offset + i), 2, {"0123456789abcdef"[bytes[i] / 16], "0123456789abcdef"[bytes[i] % 16]});
        return true;
    }
    if (TREE_CODE(value) != CONSTRUCTOR) {
        hex.replace(2 * offset, 2 * size, 2 * size, '?');
        return POINTER_TYPE_P(TREE_TYPE(value));
    }
    for (unsigned i = 0; i < CONSTRUCTOR_NELTS(value); i++) {
        tree index = CONSTRUCTOR_ELT(value, i)->index;
        tree part = CONSTRUCTOR_ELT(value, i)->value;
        HOST_WIDE_INT part_size = size_in_bytes_of(TREE_TYPE(part));
        bool is_field = index && TREE_CODE(index) == FIELD_DECL && !DECL_BIT_FIELD_TYPE(index);
        if (!is_field && !(index && tree_fits_shwi_p(index) && tree_to_shwi(index) < size))
            return false;
        HOST_WIDE_INT step = is_field ? 0 : size_in_bytes_of(TREE_TYPE(TREE_TYPE(value)));
        if (!encode(part, offset + (is_field ? int_byte_position(index) : tree_to_shwi(index) * step), part_size, hex))
            return false;
    }
    return true;
}

/* Each function that names an object repeats its bytes. So a large one has them only if it may be a table that never
 * changes, and is short enough for the engine to go through. */
static bool is_worth_listing(tree object, HOST_WIDE_INT size) {
    const HOST_WIDE_INT few_bytes = 2048, most_elements = 4096, most_bytes = 32 * most_elements;
    bool may_be_constant = TREE_READONLY(object) || !TREE_PUBLIC(object);
    HOST_WIDE_INT element = size_in_bytes_of(strip_array_types(TREE_TYPE(object)));
    return size <= few_bytes || (may_be_constant && size <= most_bytes && size <= most_elements * element);
}

bool initial_bytes(tree object, std::string &hex) {
    tree initial = DECL_INITIAL(object);
    HOST_WIDE_INT size = object_size(object);
    if (DECL_EXTERNAL(object) || (DECL_COMMON(object) && TREE_PUBLIC(object)) || initial == error_mark_node)
        return false;
    if (!initial)
        return true;
    if (size <= 0 || !is_worth_listing(object, size))
        return initializer_zerop(initial);
    hex.assign(2 * size, '0');
    if (!encode(initial, 0, size, hex))
        return false;
    hex.resize((hex.find_last_not_of('0') + 2) / 2 * 2);
    return true;
}

HOST_WIDE_INT size_in_bytes_of(tree type) {
    /* The limit keeps sums of sizes, counted in bits, far from overflow. */
    const HOST_WIDE_INT limit = HOST_WIDE_INT_1 << 48;
    tree size = TYPE_SIZE_UNIT(type);
    if (!size || !tree_fits_shwi_p(size) || tree_to_shwi(size) > limit)
        return -1;
    return tree_to_shwi(size);
}

static bool is_followed_by_storage(tree field) {
    if (TREE_CODE(DECL_CONTEXT(field)) != RECORD_TYPE)
        return false;
    for (tree next = DECL_CHAIN(field); next; next = DECL_CHAIN(next)) {
        if (TREE_CODE(next) == FIELD_DECL && DECL_SIZE(next) && !integer_zerop(DECL_SIZE(next)))
            return true;
    }
    return false;
}

/* A struct's last array may go on past its end only where more memory can be allocated there. */
static bool cannot_grow(tree whole) {
    if (TREE_CODE(TREE_TYPE(whole)) != RECORD_TYPE)
        return false;
    if (TREE_CODE(whole) == VAR_DECL)
        return is_distinct_object(whole) && !DECL_EXTERNAL(whole) && !DECL_COMMON(whole);
    if (TREE_CODE(whole) != ARRAY_REF)
        return false;
    tree array = TREE_OPERAND(whole, 0);
    return has_reliable_length(array) && size_in_bytes_of(TREE_TYPE(array)) > size_in_bytes_of(TREE_TYPE(whole));
}

bool has_reliable_length(tree array) {
    tree type = TREE_TYPE(array);
    if (TREE_CODE(type) != ARRAY_TYPE || size_in_bytes_of(type) <= 0)
        return false;
    bool has_one_element = size_in_bytes_of(type) == size_in_bytes_of(TREE_TYPE(type));
    switch (TREE_CODE(array)) {
    case VAR_DECL:
        if (DECL_COMMON(array) && flag_unconstrained_commons)
            return false;
        /* `extern char end[1]` is how programs name an address that the linker chooses. */
        return is_distinct_object(array) && !(has_one_element && (DECL_EXTERNAL(array) || DECL_COMMON(array)));
    case COMPONENT_REF:
        return is_followed_by_storage(TREE_OPERAND(array, 1)) ||
               (!has_one_element && cannot_grow(TREE_OPERAND(array, 0)));
    case ARRAY_REF:
        return !has_one_element || has_reliable_length(TREE_OPERAND(array, 0));
    case STRING_CST:
        return true;
    default:
        return false;
    }
}

bool is_sized_last_field(tree array) {
    tree type = TREE_TYPE(array);
    return TREE_CODE(array) == COMPONENT_REF && TREE_CODE(type) == ARRAY_TYPE && !has_reliable_length(array) &&
           TREE_CODE(TREE_TYPE(TREE_OPERAND(array, 0))) == RECORD_TYPE &&
           size_in_bytes_of(type) > size_in_bytes_of(TREE_TYPE(type));
}

} // namespace holdfast
