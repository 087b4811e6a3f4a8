/* Prints a test case as a JUnit 4 test. It stands in the package of the method that it calls last, and fails by the
 * exception that the method throws. */
#include "cli/reproduce/draft.h"

#include <string.h>

static const char INSTANCE[] =
    "\n    /** Some object of the class. The failure does not rest on what it holds. */\n"
    "    private static <T> T instance(Class<T> type) throws Exception {\n"
    "        if (type.isEnum()) return type.getEnumConstants()[0];\n"
    "        if (type.isInterface()) {\n"
    "            return type.cast(java.lang.reflect.Proxy.newProxyInstance(\n"
    "                    type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> "
    "method.isDefault()\n"
    "                            ? java.lang.reflect.InvocationHandler.invokeDefault(proxy, method, arguments)\n"
    "                            : null));\n"
    "        }\n"
    "        java.lang.reflect.Field unsafe = sun.misc.Unsafe.class.getDeclaredField(\"theUnsafe\");\n"
    "        unsafe.setAccessible(true);\n"
    "        return type.cast(((sun.misc.Unsafe) unsafe.get(null)).allocateInstance(type));\n"
    "    }";

static const char INVOKE[] = "\n    private static Object invoke(Class<?> type, String name, Object receiver, Object[] "
                             "arguments) throws Throwable {\n"
                             "        for (java.lang.reflect.Method method : type.getDeclaredMethods()) {\n"
                             "            if (!method.getName().equals(name)) continue;\n"
                             "            method.setAccessible(true);\n"
                             "            try {\n"
                             "                return method.invoke(receiver, arguments);\n"
                             "            } catch (IllegalArgumentException anotherOverload) {\n"
                             "                continue;\n"
                             "            } catch (java.lang.reflect.InvocationTargetException thrown) {\n"
                             "                throw thrown.getCause();\n"
                             "            }\n"
                             "        }\n"
                             "        throw new NoSuchMethodException(name);\n"
                             "    }";

static const char CONSTRUCT[] =
    "\n    /** An inner class's constructor takes an enclosing object first. */\n"
    "    private static <T> T construct(Class<T> type, Object[] arguments) throws Throwable {\n"
    "        java.util.List<Object> all = new java.util.ArrayList<>(java.util.Arrays.asList(arguments));\n"
    "        if (type.isMemberClass() && !java.lang.reflect.Modifier.isStatic(type.getModifiers())) {\n"
    "            all.add(0, instance(type.getEnclosingClass()));\n"
    "        }\n"
    "        for (java.lang.reflect.Constructor<?> constructor : type.getDeclaredConstructors()) {\n"
    "            constructor.setAccessible(true);\n"
    "            try {\n"
    "                return type.cast(constructor.newInstance(all.toArray()));\n"
    "            } catch (IllegalArgumentException anotherOverload) {\n"
    "                continue;\n"
    "            } catch (java.lang.reflect.InvocationTargetException thrown) {\n"
    "                throw thrown.getCause();\n"
    "            }\n"
    "        }\n"
    "        throw new NoSuchMethodException(type.getName());\n"
    "    }";

static const char NUMBER[] =
    "\n    private static long number(Object value) {\n"
    "        if (value instanceof Boolean) return (Boolean) value ? 1 : 0;\n"
    "        return value instanceof Character ? (Character) value : ((Number) value).longValue();\n"
    "    }";

static const char FIELD[] = "\n    private static java.lang.reflect.Field field(Class<?> type, String name) {\n"
                            "        for (java.lang.reflect.Field field : type.getDeclaredFields()) {\n"
                            "            if (!field.getName().equals(name)) continue;\n"
                            "            field.setAccessible(true);\n"
                            "            return field;\n"
                            "        }\n"
                            "        return field(type.getSuperclass(), name);\n"
                            "    }";

/* The binary name of the class in a symbol such as `a.B.<T>sort(T[],int)`. */
static const char *owner_of(const char *symbol) {
    const char *end = symbol + strcspn(symbol, "(<");
    while (end > symbol && *end != '.')
        end--;
    return arena_format("%.*s", (int)(end - symbol), symbol);
}

/* The engine passes no float, and passes a length after each array and String. */
static TextList arguments_of(JavaTest *test, json_object *call) {
    json_object *arguments = json_field(call, "arguments");
    int next = json_flag(call, "receiver") || json_flag(call, "constructor");
    TextList types = java_split_types(strchr(results_text(call, "symbol"), '(') + 1);
    TextList values = {0};
    EACH(type, types) {
        const char *erased = java_erasure(*type);
        bool is_float = strcmp(erased, "float") == 0 || strcmp(erased, "double") == 0;
        json_object *argument = is_float ? NULL : json_item(arguments, next++);
        if (strchr(erased, '[') || strcmp(erased, "java.lang.String") == 0) {
            json_object *length = json_item(arguments, next++);
            if (json_field(argument, "object") && json_field(length, "number"))
                test->lengths[number_in(argument, "object")] = number_in(length, "number");
        }
        PUSH(values, java_value(test, argument, *type));
    }
    return values;
}

static void add_construction(JavaTest *test, json_object *call, const char *owner) {
    const char *arguments = texts_joined(arguments_of(test, call), ", ");
    const char *name = draft_new_variable(test->draft, "subject");
    bool is_plain = !strchr(owner_of(results_text(call, "symbol")), '$') && !json_flag(call, "static");
    test->needs_construct |= !is_plain;
    lines_add(&test->statements, "%s %s = %s;", owner, name,
              is_plain ? arena_format("new %s(%s)", owner, arguments)
                       : arena_format("construct(%s.class, new Object[] {%s})", owner, arguments));
    json_object *made = json_item(json_field(call, "arguments"), 0);
    if (json_field(made, "object"))
        test->objects[number_in(made, "object")] = name;
}

static const char *invocation(JavaTest *test, json_object *call, const char *owner) {
    json_object *receiver = json_flag(call, "receiver") ? json_item(json_field(call, "arguments"), 0) : NULL;
    const char *object = receiver ? java_value(test, receiver, owner) : NULL;
    const char *name = draft_symbol(test->draft, results_text(call, "function"), false);
    const char *arguments = texts_joined(arguments_of(test, call), ", ");
    if (!json_flag(call, "static"))
        return arena_format("%s.%s(%s)", object ? object : owner, name, arguments);
    test->needs_invoke = true;
    return arena_format("invoke(%s.class, \"%s\", %s, new Object[] {%s})", owner, name, object ? object : "null",
                        arguments);
}

static void add_call(JavaTest *test, int number) {
    json_object *call = draft_part(test->draft, "calls", number);
    const char *symbol = results_text(call, "symbol");
    const char *owner = java_class(test->draft, owner_of(symbol));
    if (strstr(symbol, "<clinit>")) {
        lines_add(&test->statements, "Class.forName(\"%s\");", owner_of(symbol));
    } else if (!strchr(symbol, '(')) {
        draft_give_up(test->draft, "a test cannot call %s by itself", symbol);
    } else if (json_flag(call, "constructor")) {
        add_construction(test, call, owner);
    } else {
        const char *text = invocation(test, call, owner);
        bool is_used = draft_uses_result(test->draft, number);
        lines_add(&test->statements, "%s%s;", is_used ? arena_format("Object result%d = ", number) : "", text);
    }
}

/* A variable would hide a package or a class of its name. */
static void reserve_names(Draft *draft, const char *owner) {
    static const char *const RESERVED[] = {"this", "java", "sun", "made", "repeat", "org", "thrown", "caught"};
    for (size_t i = 0; i < sizeof RESERVED / sizeof *RESERVED; i++)
        PUSH(draft->names, RESERVED[i]);
    lines_add(&draft->names, "%.*s", (int)strcspn(owner, ".$"), owner);
}

static void note_unset(Draft *draft, json_object *list, const char *key, const char *lead) {
    enum { MOST_UNSET = 4 };
    for (int i = 0; i < json_count(list) && draft->unset.count < MOST_UNSET; i++) {
        const char *name = results_text(json_item(list, i), key);
        const char *text = name && !json_flag(json_item(list, i), "given") ? arena_format("%s%s", lead, name) : NULL;
        if (text && !texts_have(draft->unset, text))
            PUSH(draft->unset, text);
    }
}

void java_test_write(Draft *draft) {
    int objects = json_count(json_field(draft->test_case, "objects"));
    int calls = json_count(json_field(draft->test_case, "calls"));
    JavaTest test = {draft, NEW(const char *, objects), .lengths = NEW(int64_t, objects)};
    for (int i = 0; i < objects; i++)
        test.lengths[i] = -1;
    const char *owner = owner_of(results_text(draft_part(draft, "calls", calls - 1), "symbol"));
    reserve_names(draft, owner);
    java_set_statics(&test);
    for (int i = 0; i < calls; i++)
        add_call(&test, i);
    if (test.statements.count > 0)
        java_expect(&test);
    for (int i = 0; i < objects; i++)
        note_unset(draft, json_field(draft_part(draft, "objects", i), "cells"), "name", "");
    note_unset(draft, json_field(draft->test_case, "replies"), "callee", "the result of ");

    const char *package = strchr(owner, '.') ? arena_format("%.*s", (int)(strrchr(owner, '.') - owner), owner) : NULL;
    bool never_ends = results_text_is(draft->obligation, "kind", "progress");
    TextList *lines = &draft->lines;
    if (package)
        lines_add(lines, "package %s;", package);
    lines_add(lines, "\n@SuppressWarnings({\"rawtypes\", \"unchecked\"})\npublic class %s {", draft->name);
    lines_add(lines, "    @org.junit.Test%s", never_ends ? "(timeout = 3000)" : "");
    PUSH(*lines, "    public void reproduces() throws Throwable {");
    lines_add_repeats(lines, test.statements, "        ", "for (int repeat = 0; repeat < ", "; repeat++)");
    PUSH(*lines, "    }");
    if (test.needs_construct)
        PUSH(*lines, CONSTRUCT);
    if (test.needs_instance || test.needs_construct)
        PUSH(*lines, INSTANCE);
    if (test.needs_invoke)
        PUSH(*lines, INVOKE);
    if (strstr(texts_joined(test.statements, ""), "L, number("))
        PUSH(*lines, NUMBER);
    if (test.needs_field)
        PUSH(*lines, FIELD);
    PUSH(*lines, "}");
    draft->outcome = never_ends ? "The test fails by its timeout." : "The test fails by what is thrown at that line.";
    draft->command = java_command(draft, package ? arena_format("%s.%s", package, draft->name) : draft->name);
}
