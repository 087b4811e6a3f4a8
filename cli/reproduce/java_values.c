/* A test case's numbers and objects as Java. A run knows of a list only its size, so the elements are made up to fit
 * the parameter's declared type. */
#include "cli/reproduce/draft.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

/* A run gives the first of these to an array whose length nothing looks at. */
enum { UNBOUNDED_LENGTH = (1 << 24) + 1, SPARE_ELEMENTS = 1024, LONGEST_ARRAY = 1 << 27, LARGEST_COLLECTION = 1 << 22 };
enum { FIRST_ELEMENT = 8, LONGEST_LITERAL = 200 };

/* Where a run keeps a collection's elements or keys, and a map's values. */
enum { FIRST_KEY = 1 << 27, FIRST_VALUE = 1 << 28, ENTRY_SIZE = 8 };

typedef struct {
    const char *box, *primitive;
} Box;

static const Box BOXES[] = {
    {"java.lang.Boolean", "boolean"}, {"java.lang.Byte", "byte"},     {"java.lang.Short", "short"},
    {"java.lang.Character", "char"},  {"java.lang.Integer", "int"},   {"java.lang.Long", "long"},
    {"java.lang.Float", "float"},     {"java.lang.Double", "double"}, {NULL, NULL}};

/* The class that is made for each of these types of java.util. */
static const struct {
    const char *types, *made;
} COLLECTIONS[] = {{" List Collection Iterable ArrayList AbstractList Iterator ", "ArrayList"},
                   {" Deque Queue ArrayDeque ", "ArrayDeque"},
                   {" LinkedList ", "LinkedList"},
                   {" Stack Vector ", "Stack"},
                   {" PriorityQueue ", "PriorityQueue"},
                   {" Set HashSet LinkedHashSet ", "LinkedHashSet"},
                   {" SortedSet NavigableSet TreeSet ", "TreeSet"},
                   {" Map HashMap LinkedHashMap ", "LinkedHashMap"},
                   {" SortedMap NavigableMap TreeMap ", "TreeMap"}};

TextList java_split_types(const char *list) {
    TextList types = {0};
    int depth = 0;
    for (const char *at = list; *at && depth >= 0; at++) {
        depth += (*at == '<' || *at == '(') - (*at == '>' || *at == ')');
        if (depth > 0 || (depth == 0 && *at != ','))
            continue;
        if (at > list)
            lines_add(&types, "%.*s", (int)(at - list), list);
        list = at + 1;
    }
    return types;
}

const char *java_erasure(const char *type) {
    while (*type == '?' || *type == '@' || word_starts_with(type, "extends ") || word_starts_with(type, "super ")) {
        const char *blank = strchr(type, ' ');
        type = blank ? blank + 1 : "java.lang.Object";
    }
    char *erased = NEW(char, strlen(type) + 1);
    int depth = 0;
    for (char *out = erased; *type; type++) {
        depth += *type == '<';
        if (strcmp(type, "...") == 0)
            return arena_format("%s[]", erased);
        if (depth == 0)
            *out++ = *type;
        depth -= *type == '>';
    }
    return erased;
}

const char *java_class(Draft *draft, const char *binary_name) {
    char *name = arena_format("%s", draft_symbol(draft, binary_name, true));
    for (char *at = strchr(name, '$'); at; at = strchr(at, '$')) {
        if (isdigit((unsigned char)at[1]))
            draft_give_up(draft, "a test cannot name the local class %s", binary_name);
        *at = '.';
    }
    return name;
}

static const Box *box_of(const char *type) {
    for (const Box *box = BOXES; box->box; box++) {
        if (strcmp(type, box->box) == 0 || strcmp(type, box->primitive) == 0)
            return box;
    }
    return NULL;
}

/* By convention a type variable is a capital letter, perhaps with a digit. An Integer fits most bounds. */
static const char *concrete(const char *type) {
    size_t length = strcspn(type, "[");
    bool is_variable =
        isupper((unsigned char)type[0]) && (length == 1 || (length == 2 && isdigit((unsigned char)type[1])));
    return is_variable ? arena_format("java.lang.Integer%s", type + length) : type;
}

static const char *primitive_text(const char *primitive, const char *number) {
    if (strcmp(primitive, "boolean") == 0)
        return strcmp(number, "0") == 0 ? "false" : "true";
    if (strcmp(primitive, "int") == 0)
        return number;
    bool is_literal = !isalpha((unsigned char)number[0]);
    return strcmp(primitive, "long") == 0 && is_literal ? arena_format("%sL", number)
                                                        : arena_format("(%s) %s", primitive, number);
}

static const char *primitive_of(json_object *value) {
    static const char *const names[][2] = {
        {"u1", "boolean"}, {"i8", "byte"}, {"i16", "short"}, {"u16", "char"}, {"i64", "long"}};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (results_text_is(value, "type", names[i][0]))
            return names[i][1];
    }
    return "int";
}

/* A type's argument, such as the String of List<String>. */
static const char *type_argument(const char *type, int position) {
    TextList arguments = strchr(type, '<') ? java_split_types(strchr(type, '<') + 1) : (TextList){0};
    return position < arguments.count ? arguments.at[position] : "java.lang.Object";
}

static const char *collection_for(const char *erased) {
    const char *dot = strrchr(erased, '.');
    for (size_t i = 0; word_starts_with(erased, "java.") && i < sizeof COLLECTIONS / sizeof *COLLECTIONS; i++) {
        if (strstr(COLLECTIONS[i].types, arena_format(" %s ", dot + 1)))
            return arena_format("java.util.%s", COLLECTIONS[i].made);
    }
    return NULL;
}

static bool is_array(const char *erased) {
    return strchr(erased, '[') != NULL;
}

static const char *new_array(Draft *draft, const char *erased, int64_t length) {
    const char *brackets = strchr(erased, '[');
    const char *element = draft_symbol(draft, arena_format("%.*s", (int)(brackets - erased), erased), true);
    return arena_format("new %s[%" PRId64 "]%s", element, length, brackets + 2);
}

static const char *any_instance(JavaTest *test, const char *erased) {
    test->needs_instance = true;
    return arena_format("instance(%s.class)", draft_symbol(test->draft, erased, true));
}

/* Another value of the type for each value of the int `number`. */
static const char *sample_of(JavaTest *test, const char *type, const char *number) {
    const char *erased = concrete(java_erasure(type));
    const Box *box = box_of(erased);
    if (box)
        return primitive_text(box->primitive, number);
    if (word_is_among(erased,
                      (const char *const[]){"java.lang.String", "java.lang.CharSequence", "java.lang.Object", NULL}))
        return arena_format("\"a\" + %s", number);
    if (is_array(erased))
        return new_array(test->draft, erased, 1);
    return collection_for(erased) ? arena_format("new %s()", collection_for(erased)) : any_instance(test, erased);
}

int64_t java_field(json_object *object, const char *path, int64_t fallback) {
    json_object *cells = json_field(object, "cells");
    for (int i = 0; i < json_count(cells); i++) {
        if (!results_text_is(json_item(cells, i), "path", path))
            continue;
        json_set_flag(json_item(cells, i), "given", true);
        return number_in(json_item(cells, i), "number");
    }
    return fallback;
}

static json_object *cell_at(json_object *object, int64_t offset) {
    json_object *cells = json_field(object, "cells");
    for (int i = 0; i < json_count(cells); i++) {
        if (number_in(json_item(cells, i), "offset") != offset)
            continue;
        json_set_flag(json_item(cells, i), "given", true);
        return json_item(cells, i);
    }
    return NULL;
}

/* A length, a size or a box's value, by whichever name the run read it. */
static int64_t first_word(json_object *object, int64_t fallback) {
    json_object *cell = cell_at(object, 0);
    return cell ? number_in(cell, "number") : fallback;
}

int64_t java_index(json_object *cell) {
    bool is_element = word_starts_with(json_text(json_field(cell, "path"), ""), "[") ||
                      (!json_field(cell, "path") && number_in(cell, "offset") > 0);
    return is_element ? (number_in(cell, "offset") - FIRST_ELEMENT) / number_in(cell, "size") : -1;
}

static int64_t length_of(JavaTest *test, int number) {
    json_object *object = draft_part(test->draft, "objects", number);
    int64_t length = test->lengths[number];
    length = length >= 0 ? length : first_word(object, UNBOUNDED_LENGTH);
    if (length == UNBOUNDED_LENGTH)
        length = number_in(object, "high") + (json_count(json_field(object, "cells")) > 0 ? SPARE_ELEMENTS : 0);
    if (length > LONGEST_ARRAY)
        draft_give_up(test->draft, "it needs an array or a string of %" PRId64 " elements", length);
    return length > LONGEST_ARRAY ? 0 : length;
}

static const char *declare(JavaTest *test, int number, const char *type, const char *value) {
    json_object *object = draft_part(test->draft, "objects", number);
    const char *name = draft_new_variable(test->draft, json_text(json_field(object, "name"), "object"));
    lines_add(&test->statements, "%s %s = %s;", type, name, value);
    test->objects[number] = name;
    return name;
}

static void set_elements(JavaTest *test, json_object *cells, const char *array, const char *element, int64_t length) {
    for (int i = 0; i < json_count(cells); i++) {
        int64_t index = java_index(json_item(cells, i));
        const char *value = index >= 0 && index < length ? java_value(test, json_item(cells, i), element) : NULL;
        json_set_flag(json_item(cells, i), "given", value || json_flag(json_item(cells, i), "given"));
        if (value)
            lines_add(&test->statements, "%s[%" PRId64 "] = %s;", array, index, value);
    }
}

static const char *string_of(JavaTest *test, int number) {
    json_object *cells = json_field(draft_part(test->draft, "objects", number), "cells");
    int64_t length = length_of(test, number);
    if (length > LONGEST_LITERAL) {
        const char *letters = draft_new_variable(test->draft, "letters");
        lines_add(&test->statements, "char[] %s = \"a\".repeat(%" PRId64 ").toCharArray();", letters, length);
        set_elements(test, cells, letters, "char", length);
        return arena_format("new String(%s)", letters);
    }
    return java_literal(test->draft, draft_part(test->draft, "objects", number), (int)length);
}

static const char *entry_of(JavaTest *test, json_object *object, int64_t offset, const char *type, const char *index) {
    json_object *cell = cell_at(object, offset);
    return cell ? java_value(test, cell, type) : sample_of(test, type, index);
}

/* The entries that the run read come one by one, and a loop adds the rest. */
static void add_entries(JavaTest *test, json_object *object, const char *name, const char *type, int64_t size) {
    bool is_map = strstr(java_erasure(type), "Map") != NULL;
    int64_t read = 0;
    json_object *cells = json_field(object, "cells");
    for (int i = 0; i < json_count(cells); i++) {
        int64_t offset = number_in(json_item(cells, i), "offset");
        int64_t index = offset % FIRST_KEY / ENTRY_SIZE;
        if (offset >= FIRST_KEY && offset < FIRST_VALUE + FIRST_KEY && index >= read && index < LONGEST_LITERAL)
            read = index + 1;
    }
    for (int64_t i = 0; i <= read && i < size; i++) {
        const char *index = i < read ? arena_format("%" PRId64, i) : "made";
        const char *entry = entry_of(test, object, FIRST_KEY + ENTRY_SIZE * i, type_argument(type, 0), index);
        if (is_map)
            entry = arena_format("%s, %s", entry,
                                 entry_of(test, object, FIRST_VALUE + ENTRY_SIZE * i, type_argument(type, 1), index));
        const char *loop = arena_format("for (int made = %" PRId64 "; made < %" PRId64 "; made++) ", i, size);
        lines_add(&test->statements, "%s%s.%s(%s);", i < read ? "" : loop, name, is_map ? "put" : "add", entry);
    }
}

static const char *make_collection(JavaTest *test, int number, const char *type) {
    json_object *object = draft_part(test->draft, "objects", number);
    const char *erased = java_erasure(type);
    int64_t size = first_word(object, 0);
    if (size > LARGEST_COLLECTION)
        draft_give_up(test->draft, "it needs a collection of %" PRId64 " elements", size);
    const char *made = collection_for(erased);
    bool is_iterator = strcmp(erased, "java.util.Iterator") == 0;
    bool can_add = !is_iterator && strcmp(erased, "java.lang.Iterable") != 0;
    const char *name = declare(test, number, can_add ? erased : made, arena_format("new %s()", made));
    add_entries(test, object, name, type, size);
    return is_iterator ? declare(test, number, erased, arena_format("%s.iterator()", name)) : name;
}

/* The type of a field is known only by what was found in it. */
static const char *type_in(JavaTest *test, json_object *cell) {
    json_object *object = draft_part(test->draft, "objects", json_int(json_field(cell, "object"), -1));
    const char *key = json_text(json_field(object, "pointee"), "Object");
    if (!results_text_is(cell, "type", "ptr"))
        return primitive_of(cell);
    if (strcmp(key, "Object") == 0 && java_field(object, ".size", -1) >= 0)
        return "java.util.ArrayList";
    size_t length = strcspn(key, "[");
    const char *element = java_class(test->draft, arena_format("%.*s", (int)length, key));
    bool is_jdks = word_is_among(element, (const char *const[]){"Object", "String", "CharSequence", NULL});
    return arena_format("%s%s%s", is_jdks ? "java.lang." : "", element, key + length);
}

static void set_field(JavaTest *test, const char *field, bool is_static, json_object *cell) {
    json_set_flag(cell, "given", true);
    bool is_null = results_text_is(cell, "type", "ptr") && json_field(cell, "number");
    const char *value = is_null ? "null" : java_value(test, cell, type_in(test, cell));
    const char *name = strrchr(draft_symbol(test->draft, field, true), '.');
    if (!test->draft->change || !name) {
        lines_add(&test->statements, "%s = %s;", field, value);
        return;
    }
    /* A difference may start from any state, so the field may well be private. */
    const char *holder = arena_format("%.*s", (int)(name - field), field);
    test->needs_field = true;
    lines_add(&test->statements, "field(%s.%s, \"%s\").set(%s, %s);", holder, is_static ? "class" : "getClass()",
              name + 1, is_static ? "null" : holder, value);
}

/* It gives what the run's calls of any Random gave. */
static const char *scripted_random(const Draft *draft) {
    TextList numbers = {0};
    for (int i = 0; draft_part(draft, "replies", i); i++) {
        json_object *reply = draft_part(draft, "replies", i);
        if (word_starts_with(json_text(json_field(reply, "callee"), ""), "java.util.Random.")) {
            lines_add(&numbers, "%" PRId64 "L", number_in(reply, "number"));
            json_set_flag(reply, "given", true);
        }
    }
    return arena_format("new java.util.Random() {\n"
                        "            final long[] numbers = {%s};\n"
                        "            int next;\n"
                        "            @Override public long nextLong() { return numbers[next++]; }\n"
                        "            @Override public int nextInt() { return (int) nextLong(); }\n"
                        "            @Override public int nextInt(int bound) { return nextInt(); }\n"
                        "            @Override public boolean nextBoolean() { return nextLong() != 0; }\n"
                        "        }",
                        texts_joined(numbers, ", "));
}

static const char *make_instance(JavaTest *test, int number, const char *erased) {
    json_object *object = draft_part(test->draft, "objects", number);
    int64_t ordinal = java_field(object, ".ordinal()", -1);
    if (ordinal >= 0)
        return declare(test, number, erased, arena_format("%s.values()[%" PRId64 "]", erased, ordinal));
    const char *key = json_text(json_field(object, "pointee"), "");
    bool is_plain =
        strcmp(erased, "java.lang.Object") == 0 || (json_flag(object, "plain_constructor") && !strchr(key, '$'));
    const char *name =
        declare(test, number, erased, is_plain ? arena_format("new %s()", erased) : any_instance(test, erased));
    json_object *cells = json_field(object, "cells");
    for (int i = 0; i < json_count(cells); i++) {
        json_object *cell = json_item(cells, i);
        const char *path = json_text(json_field(cell, "path"), "");
        const char *spelling = json_text(json_field(cell, "name"), path);
        if (path[0] == '.' && number_in(cell, "offset") > 0 && !strchr(spelling, '('))
            set_field(test, arena_format("%s%s", name, path), false, cell);
    }
    return name;
}

static const char *make_object(JavaTest *test, int number, const char *type) {
    json_object *object = draft_part(test->draft, "objects", number);
    const char *erased = concrete(java_erasure(type));
    const Box *box = box_of(erased);
    if (is_array(erased)) {
        int64_t length = length_of(test, number);
        const char *name = declare(test, number, erased, new_array(test->draft, erased, length));
        set_elements(test, json_field(object, "cells"), name, arena_format("%.*s", (int)strlen(erased) - 2, erased),
                     length);
        return name;
    }
    if (box) {
        const char *value = arena_format("%" PRId64, first_word(object, 0));
        return declare(test, number, erased, primitive_text(box->primitive, value));
    }
    if (strcmp(erased, "java.lang.String") == 0 || strcmp(erased, "java.lang.CharSequence") == 0)
        return declare(test, number, strrchr(erased, '.') + 1, string_of(test, number));
    if (strcmp(erased, "java.lang.StringBuilder") == 0 || strcmp(erased, "java.lang.StringBuffer") == 0)
        return declare(test, number, erased, arena_format("new %s(%s)", erased, string_of(test, number)));
    if (strcmp(erased, "java.util.Optional") == 0) {
        const char *held = first_word(object, 1) ? sample_of(test, type_argument(type, 0), "0") : "null";
        return declare(test, number, erased, arena_format("java.util.Optional.ofNullable(%s)", held));
    }
    if (strcmp(erased, "java.util.Random") == 0)
        return declare(test, number, erased, scripted_random(test->draft));
    int64_t hash = strcmp(erased, "java.lang.Object") == 0 ? java_field(object, ".hash", INT64_MAX) : INT64_MAX;
    if (hash != INT64_MAX)
        return declare(test, number, erased,
                       arena_format("new Object() { @Override public int hashCode() { return %d; } }", (int)hash));
    if (collection_for(erased))
        return make_collection(test, number, type);
    return make_instance(test, number, draft_symbol(test->draft, erased, true));
}

/* The front end spells the element of an `int[]` in capitals. */
static const char *chosen_class(Draft *draft, json_object *object) {
    const char *name = results_text(object, "class");
    if (!name)
        return NULL;
    int length = (int)strcspn(name, "[");
    const char *element = java_class(draft, arena_format("%.*s", length, name));
    for (const Box *box = BOXES; box->box; box++)
        element = name[length] && strcasecmp(element, box->primitive) == 0 ? box->primitive : element;
    return arena_format("%s%s", element, name + length);
}

const char *java_value(JavaTest *test, json_object *value, const char *type) {
    const char *erased = concrete(java_erasure(type));
    const Box *box = box_of(erased);
    if (box && strcmp(erased, box->primitive) == 0)
        return primitive_text(erased, arena_format("%" PRId64, number_in(value, "number")));
    if (json_field(value, "result"))
        return arena_format("((%s) result%" PRId64 ")", erased, number_in(value, "result"));
    int number = json_int(json_field(value, "object"), -1);
    if (!draft_part(test->draft, "objects", number))
        return arena_format("(%s) null", erased);
    if (test->objects[number])
        return test->objects[number];
    const char *chosen = chosen_class(test->draft, draft_part(test->draft, "objects", number));
    if (!chosen || strcmp(chosen, erased) == 0)
        return make_object(test, number, type);
    return arena_format("((%s) %s)", erased, make_object(test, number, chosen));
}

void java_set_statics(JavaTest *test) {
    for (int i = 0; draft_part(test->draft, "objects", i); i++) {
        json_object *object = draft_part(test->draft, "objects", i);
        json_object *cell = json_item(json_field(object, "cells"), 0);
        if (results_text(object, "global") && cell)
            set_field(test, java_class(test->draft, results_text(object, "global")), true, cell);
    }
}
