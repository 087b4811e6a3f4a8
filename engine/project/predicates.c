/* A fact about one function's variables, made to mean the same in any other. */
#include "engine/project/private.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* The next `_N` in a text, or NULL. */
static const char *next_placeholder(const char *text, int *number, const char **end) {
    for (const char *at = strchr(text, '_'); at; at = strchr(at + 1, '_')) {
        if (!isdigit((unsigned char)at[1]))
            continue;
        char *after;
        *number = (int)strtol(at + 1, &after, 10);
        *end = after;
        return at;
    }
    return NULL;
}

static const char *with_words(const char *text, const char *const *words) {
    const char *result = "";
    const char *end;
    int number;
    for (const char *at; (at = next_placeholder(text, &number, &end)); text = end)
        result = arena_format("%s%.*s%s", result, (int)(at - text), text, words[number]);
    return arena_format("%s%s", result, text);
}

static const char *path_key(const AccessPath *path) {
    const char *key = path->address ? path->address->object->key : arena_format("#%d", path->position);
    EACH(view, path->views)
        key = arena_format("%s>%s:%s@%d", key, (*view)->view->of, (*view)->view->path, (*view)->view->offset);
    return key;
}

static bool finish(Predicate *predicate) {
    const char **keys = NEW(const char *, predicate->paths.count);
    for (int i = 0; i < predicate->paths.count; i++)
        keys[i] = path_key(&predicate->paths.at[i]);
    predicate->key = with_words(predicate->text, keys);
    const char *error;
    predicate->syntax = syntax_parse(predicate->text, &error);
    return predicate->syntax != NULL;
}

bool access_path_of(const Function *promoted, int number, AccessPath *path) {
    const Variable *variable = &promoted->variables.at[number];
    if (variable->kind == VARIABLE_PARAMETER) {
        *path = (AccessPath){.position = variable->position};
        return variable->frame == 0;
    }
    const Access *access = variable->access;
    if (variable->kind != VARIABLE_MEMORY || variable->frame != 0 || !access)
        return false;
    if (variable->base == NONE) {
        const Object *object = access->address->object;
        if (!object->key || !*object->key || object->is_per_thread)
            return false;
        *path = (AccessPath){NONE, .address = arena_copy(NULL, access->address, sizeof(Variable)),
                             .owner = object->is_static ? access->unit : NULL};
    } else if (!access_path_of(promoted, variable->base, path)) {
        return false;
    }
    Variable *view = arena_copy(NULL, access->view_variable, sizeof *view);
    view->view = arena_copy(NULL, view->view, sizeof(View));
    PUSH(path->views, view);
    return true;
}

bool predicate_of_guess(const Function *promoted, const char *text, Predicate *predicate) {
    *predicate = (Predicate){.text = ""};
    IntList variables = {0};
    const char *end;
    int number;
    for (const char *at; (at = next_placeholder(text, &number, &end)); text = end) {
        AccessPath path;
        if (number >= promoted->variables.count || !access_path_of(promoted, number, &path))
            return false;
        if (int_list_find(variables, number) < 0) {
            PUSH(variables, number);
            PUSH(predicate->paths, path);
        }
        predicate->text =
            arena_format("%s%.*s_%d", predicate->text, (int)(at - text), text, int_list_find(variables, number));
    }
    predicate->text = arena_format("%s%s", predicate->text, text);
    return finish(predicate);
}

Predicate predicate_of_parameters(const char *text, int first, int second) {
    Predicate predicate = {.text = text};
    if (first != NONE)
        PUSH(predicate.paths, ((AccessPath){.position = first}));
    if (second != NONE)
        PUSH(predicate.paths, ((AccessPath){.position = second}));
    finish(&predicate);
    return predicate;
}

Predicate predicate_of_slice(Slice slice) {
    Predicate predicate = {.text = "_0 + _1 <= _2"};
    PUSH(predicate.paths, ((AccessPath){.position = slice.offset}));
    PUSH(predicate.paths, ((AccessPath){.position = slice.length}));
    PUSH(predicate.paths, ((AccessPath){.position = slice.whole}));
    finish(&predicate);
    return predicate;
}

static Predicate moved_to(Predicate predicate, int position) {
    UNSHARE(predicate.paths);
    EACH(path, predicate.paths) {
        path->position = position;
        path->is_result = position == NONE;
    }
    return predicate;
}

Predicate predicate_about_first(Predicate predicate) {
    predicate = moved_to(predicate, 0);
    finish(&predicate);
    return predicate;
}

/* A null test at the front of a text, which is left out when it is shown. */
static const char GUARD_END[] = " == 0 || ";

Predicate predicate_about(Predicate predicate, int position) {
    predicate = moved_to(predicate, position);
    predicate.text = arena_format("(_%d)%s(%s)", predicate.paths.count, GUARD_END, predicate.text);
    PUSH(predicate.paths, ((AccessPath){position, .is_result = position == NONE}));
    finish(&predicate);
    return predicate;
}

Bits predicate_fields(const Project *project, const Predicate *predicate) {
    Bits fields = bits_new(project->fields.count);
    const Unit *any = project->nodes.at[0].function->unit;
    EACH(path, predicate->paths) {
        for (int i = 0; i < path->views.count; i++) {
            int field = field_number(project, path->owner ? path->owner : any, path->views.at[i],
                                     i == 0 ? path->address : NULL);
            if (field != NONE)
                bits_add(fields, field);
        }
    }
    return fields;
}

bool predicate_is_visible(const Predicate *predicate, const Unit *unit) {
    EACH(path, predicate->paths) {
        if (path->owner && path->owner != unit)
            return false;
    }
    return true;
}

typedef struct {
    const Predicate *predicate;
    OperandList arguments;
    Operand result;
} Instance;

static Operand start_of(Emitter *emitter, const Instance *instance, const AccessPath *path) {
    if (path->is_result)
        return instance->result;
    if (!path->address)
        return path->position < instance->arguments.count ? instance->arguments.at[path->position]
                                                          : operand_of(OPERAND_ABSENT);
    bool is_visible = !path->owner || path->owner == emitter->function->unit;
    return operand_of(is_visible ? emit_address(emitter, path->address) : OPERAND_ABSENT);
}

static Operand resolve(Emitter *emitter, const Syntax *name, void *context) {
    const Instance *instance = context;
    if (strcmp(name->text, "\\result") == 0)
        return instance->result;
    const char *end;
    int number;
    if (name->kind != SYNTAX_NAME || !next_placeholder(name->text, &number, &end))
        return operand_of(OPERAND_ABSENT);
    const AccessPath *path = &instance->predicate->paths.at[number];
    Operand value = start_of(emitter, instance, path);
    EACH(view, path->views) {
        if (value.variable == OPERAND_ABSENT)
            break;
        value =
            emit_load(emitter, emit_view(emitter, *view, (*view)->view->object == NONE ? NONE : value.variable), value);
    }
    return value;
}

Operand predicate_compile(Emitter *emitter, const Predicate *predicate, OperandList arguments, Operand result) {
    Scope scope = {.resolve = resolve, .context = &(Instance){predicate, arguments, result}};
    return compile_condition(emitter, predicate->syntax, &scope);
}

static const View *last_view(const AccessPath *path) {
    return path->views.count > 0 ? path->views.at[path->views.count - 1]->view : NULL;
}

bool predicate_names_room(const Predicate *predicate) {
    EACH(path, predicate->paths) {
        if (last_view(path) && last_view(path)->ghost)
            return true;
    }
    return false;
}

static const char STRING_TEXT[] = "_0 < _1";

bool predicate_is_string(const Predicate *predicate) {
    return predicate_names_room(predicate) && strstr(predicate->text, STRING_TEXT);
}

Predicate predicate_of_string(const Library *library, int position) {
    Predicate predicate = predicate_of_parameters(STRING_TEXT, position, position);
    PUSH(predicate.paths.at[0].views, library_field(library, ".strlen"));
    PUSH(predicate.paths.at[1].views, ghost_view(GHOST_ROOM));
    finish(&predicate);
    return predicate;
}

Predicate predicate_of_extent(const char *text, int pointer, int bound) {
    Predicate predicate = predicate_of_parameters("_0", pointer, bound);
    predicate.text = text;
    PUSH(predicate.paths.at[0].views, ghost_view(GHOST_ROOM));
    if (strstr(text, "_2"))
        PUSH(predicate.paths, ((AccessPath){.position = pointer}));
    finish(&predicate);
    return predicate;
}

Predicate predicate_of_result_size(int position, int factor, bool has_one_more) {
    Predicate predicate = predicate_of_parameters(arena_format("%d * (_0%s) <= _1", factor, has_one_more ? " + 1" : ""),
                                                  position, position);
    predicate.paths.at[1] = (AccessPath){NONE, .is_result = true};
    PUSH(predicate.paths.at[1].views, ghost_view(GHOST_ROOM));
    finish(&predicate);
    return predicate;
}

const AccessPath *predicate_extent_of(const Predicate *predicate) {
    const char *room = strstr(predicate->text, ") <= _");
    int number;
    const char *end;
    if (!room || !predicate_names_room(predicate) || !next_placeholder(room, &number, &end))
        return NULL;
    return &predicate->paths.at[number];
}

int predicate_unit_of_extent(const Predicate *predicate) {
    return (int)strtol(predicate->text, NULL, 10);
}

Operand predicate_compile_extent(Emitter *emitter, const Predicate *predicate, OperandList arguments,
                                 Operand *pointer) {
    Predicate of_pointer = *predicate;
    UNSHARE(of_pointer.paths);
    of_pointer.paths.at[predicate_extent_of(predicate) - predicate->paths.at].views.count--;
    Scope scope = {.resolve = resolve, .context = &(Instance){&of_pointer, arguments, operand_of(OPERAND_ABSENT)}};
    *pointer = compile_value(emitter, predicate->syntax->parts.at[1], &scope);
    return compile_value(emitter, predicate->syntax->parts.at[0], &scope);
}

Predicate predicate_without_constant(Predicate predicate) {
    const char *end = strstr(predicate.text, ") <= _");
    const char *start = end;
    while (isdigit((unsigned char)start[-1]))
        start--;
    if (start[-1] != ' ')
        return predicate;
    predicate.text = arena_format("%.*s%s", (int)(start - predicate.text - strlen(" + ")), predicate.text, end);
    finish(&predicate);
    return predicate;
}

static const char *path_text(const Node *node, const AccessPath *path) {
    const Variable *start = path->address ? path->address : node_parameter(node, path->position);
    const char *text = path->is_result ? "\\result" : start && start->name ? start->name : "_";
    EACH(view, path->views)
        text = memory_spell(&node->function->unit->language, text, *view);
    return text;
}

const char *predicate_text(const Node *node, const Predicate *predicate) {
    const char **names = NEW(const char *, predicate->paths.count);
    for (int i = 0; i < predicate->paths.count; i++)
        names[i] = path_text(node, &predicate->paths.at[i]);
    const char *text = predicate->text;
    const char *guard_end = strstr(text, arena_format(")%s(", GUARD_END));
    if (guard_end && guard_end == strchr(text, ')')) {
        text = guard_end + strlen(GUARD_END) + strlen(")(");
        text = arena_format("%.*s", (int)strlen(text) - 1, text);
    }
    const AccessPath *sized = predicate_is_string(predicate) ? &predicate->paths.at[1] : predicate_extent_of(predicate);
    if (!sized)
        return with_words(text, names);
    AccessPath pointer = *sized;
    pointer.views.count--;
    if (predicate_is_string(predicate))
        return arena_format("%s is a string", path_text(node, &pointer));
    const char *count = strchr(text, '(') + 1;
    count = with_words(arena_format("%.*s", (int)(strstr(text, ") <= _") - count), count), names);
    const char *unit = strncmp(text, "1 ", 2) == 0 ? "byte" : "element";
    return arena_format("%s has %s %s%s", path_text(node, &pointer), count, unit, strcmp(count, "1") == 0 ? "" : "s");
}
