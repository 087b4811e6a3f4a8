/* A run that comes to a function with no body cannot go on, and a regression shows only from a caller. Lowering the
 * whole project would take time that grows with it. So the text of the edit picks the few other files that matter most:
 * those that define what it uses, and those that use what it defines. */
#include "cli/diff/diff.h"
#include "common/fs.h"
#include "common/json_fields.h"
#include "common/source_text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NEIGHBOURS = 8 };
enum { DEFINES_USED = 1, USES_EDITED = 4, DEFINES_USED_BY_EDIT = 8 };

/* A function, or a variable with its first value. */
typedef struct {
    const char *name;
    size_t first, last;
    bool is_private, is_function;
} Declaration;

typedef struct {
    char *text;
    Tokens tokens;
    LIST(Declaration) declarations;
} Outline;

/* Sets of names. */
typedef struct {
    json_object *edited, *used_by_edits, *used, *classes, *macros;
} Names;

typedef struct {
    const char *path;
    int score;
    const char *uses_edited; /* one such name, or NULL */
    TextList defines;        /* of the names that are used */
} Neighbour;

static const char *word_at(const Tokens *tokens, size_t position) {
    return source_spelling(tokens, position, position);
}

static bool has_private_word(const Tokens *tokens, size_t first, size_t name) {
    for (size_t i = first; i < name; i++) {
        if (tokens_are(tokens, i, tokens->is_java ? "private" : "static"))
            return true;
    }
    return false;
}

static void add_variables(Outline *outline, size_t first, size_t end) {
    const Tokens *tokens = &outline->tokens;
    for (size_t i = first, name = first; i < end; i++) {
        if (tokens_are(tokens, i, "["))
            i = tokens_closer(tokens, i);
        else if (tokens_are_kind(tokens, i, TOKEN_WORD))
            name = i;
        if (tokens_are(tokens, i, "=")) {
            i = tokens_find(tokens, i, ";");
            size_t last = i < end ? i : end - 1;
            PUSH(outline->declarations,
                 ((Declaration){word_at(tokens, name), first, last, has_private_word(tokens, first, name), false}));
        }
        first = tokens_are(tokens, i, ";") ? i + 1 : first;
    }
}

static Outline outline_read(const char *path) {
    size_t size = 0;
    Outline outline = {fs_read_file(path, &size), .declarations = {0}};
    outline.tokens =
        tokens_read(outline.text ? outline.text : "", outline.text ? size : 0, fs_has_suffix(path, ".java"));
    SourceFunctionList functions = source_functions(&outline.tokens);
    size_t next = 0;
    EACH(function, functions) {
        add_variables(&outline, next, function->first);
        bool is_private = has_private_word(&outline.tokens, function->first, function->name);
        PUSH(outline.declarations, ((Declaration){word_at(&outline.tokens, function->name), function->first,
                                                  function->last, is_private, true}));
        next = function->last + 1;
    }
    add_variables(&outline, next, outline.tokens.count);
    return outline;
}

static void outline_free(Outline *outline) {
    tokens_free(&outline->tokens);
    free(outline->text);
}

static void add_words(const Tokens *tokens, size_t first, size_t end, json_object *set) {
    for (size_t i = first; i < end; i++) {
        if (tokens_are_kind(tokens, i, TOKEN_WORD))
            json_set_flag(set, word_at(tokens, i), true);
    }
}

static bool has_word_among(const Tokens *tokens, const Declaration *declaration, json_object *set) {
    for (size_t i = declaration->first; json_object_object_length(set) > 0 && i <= declaration->last; i++) {
        if (tokens_are_kind(tokens, i, TOKEN_WORD) && json_flag(set, word_at(tokens, i)))
            return true;
    }
    return false;
}

/* The macros whose first lines are not in the old file. */
static void add_edited_macros(const Base *base, const Edit *edit, json_object *macros) {
    char *old = fs_read_file(old_path(base, edit->path), NULL);
    char *new = fs_read_file(new_path(base, edit->path), NULL);
    for (const char *at = old ? new : NULL; at && (at = strstr(at, "define")); at++) {
        const char *name = at + strlen("define") + strspn(at + strlen("define"), " \t");
        if (!strstr(old, arena_format("%.*s", (int)strcspn(at, "\n") + 1, at)))
            json_set_flag(macros, arena_format("%.*s", (int)strcspn(name, " \t(\r\n"), name), true);
    }
    free(old);
    free(new);
}

static void add_differences(const Outline *one, const Outline *other, Names *names) {
    json_object *texts = json_object_new_object();
    EACH(declaration, other->declarations)
        json_set_flag(texts, source_spelling(&other->tokens, declaration->first, declaration->last), true);
    EACH(declaration, one->declarations) {
        if (json_flag(texts, source_spelling(&one->tokens, declaration->first, declaration->last)) &&
            !has_word_among(&one->tokens, declaration, names->macros))
            continue;
        add_words(&one->tokens, declaration->first, declaration->last + 1, names->used_by_edits);
        if (!declaration->is_private)
            json_set_flag(names->edited, declaration->name, true);
    }
    json_object_put(texts);
}

static void add_names_of(const Base *base, const Source *source, Names *names) {
    Outline old = outline_read(old_path(base, source->path));
    Outline new = outline_read(new_path(base, source->path));
    add_differences(&old, &new, names);
    add_differences(&new, &old, names);
    add_words(&old.tokens, 0, old.tokens.count, names->used);
    add_words(&new.tokens, 0, new.tokens.count, names->used);
    const char *file = fs_base_name(source->path);
    json_set_flag(names->classes, arena_format("%.*s", (int)strcspn(file, "."), file), true);
    outline_free(&old);
    outline_free(&new);
}

/* javac finds by itself the classes that are used. A method's name is an edited one's only where its class is named. */
static Neighbour neighbour_of(const Base *base, const char *path, const Names *names, Arena *lasting) {
    Outline outline = outline_read(new_path(base, path));
    Neighbour neighbour = {path, .score = 0};
    bool names_class = !outline.tokens.is_java;
    const char *edited = NULL;
    for (size_t i = 0; i < outline.tokens.count; i++) {
        const char *word = tokens_are_kind(&outline.tokens, i, TOKEN_WORD) ? word_at(&outline.tokens, i) : "";
        names_class |= json_flag(names->classes, word);
        edited = json_flag(names->edited, word) && strcmp(word, "main") != 0 ? word : edited;
    }
    arena_switch(lasting);
    neighbour.uses_edited = edited && names_class ? arena_format("%s", edited) : NULL;
    neighbour.score = neighbour.uses_edited ? USES_EDITED : 0;
    EACH(declaration, outline.declarations) {
        if (outline.tokens.is_java || declaration->is_private || !json_flag(names->used, declaration->name) ||
            strcmp(declaration->name, "main") == 0)
            continue;
        neighbour.score |= json_flag(names->used_by_edits, declaration->name) ? DEFINES_USED_BY_EDIT : DEFINES_USED;
        if (declaration->is_function)
            PUSH(neighbour.defines, arena_format("%s", declaration->name));
    }
    outline_free(&outline);
    return neighbour;
}

static int by_score(const void *left, const void *right) {
    const Neighbour *x = left;
    const Neighbour *y = right;
    return x->score != y->score ? y->score - x->score : strcmp(x->path, y->path);
}

static bool is_chosen(const Gate *gate, const char *path) {
    EACH(source, gate->sources) {
        if (strcmp(source->path, path) == 0)
            return true;
    }
    return false;
}

static bool is_of_edited_language(const Gate *gate, const char *path) {
    EACH(source, gate->sources) {
        if (fs_has_suffix(path, strrchr(source->path, '.')))
            return true;
    }
    return false;
}

void neighbours_add(Gate *gate) {
    Names names = {json_object_new_object(), json_object_new_object(), json_object_new_object(),
                   json_object_new_object(), json_object_new_object()};
    EACH(edit, gate->base.edits) {
        if (fs_has_suffix(edit->path, ".h") || fs_has_suffix(edit->path, ".c"))
            add_edited_macros(&gate->base, edit, names.macros);
    }
    EACH(source, gate->sources)
        add_names_of(&gate->base, source, &names);
    LIST(Neighbour) neighbours = {0};
    EACH(path, gate->base.files) {
        if (!is_of_edited_language(gate, *path) || is_chosen(gate, *path) || base_edit_of(&gate->base, *path) ||
            !fs_below(gate->root, new_path(&gate->base, *path)))
            continue;
        Arena *scratch = arena_new();
        Neighbour neighbour = neighbour_of(&gate->base, *path, &names, arena_switch(scratch));
        arena_free(scratch);
        if (neighbour.score > 0)
            PUSH(neighbours, neighbour);
    }
    if (neighbours.count > 1)
        qsort(neighbours.at, (size_t)neighbours.count, sizeof *neighbours.at, by_score);
    int room = MOST_NEIGHBOURS;
    EACH(neighbour, neighbours) {
        if (!builds_know(gate, neighbour->path) || (room-- > 0 && builds_add_source(gate, neighbour->path, false)))
            continue;
        EACH(name, neighbour->defines)
            PUSH(gate->unread, *name);
        if (neighbour->uses_edited)
            gate_leave_out(gate, neighbour->path,
                           arena_format("it may use `%s`, and nearer files were compared", neighbour->uses_edited));
    }
    json_object *sets[] = {names.edited, names.used_by_edits, names.used, names.classes, names.macros};
    for (size_t i = 0; i < sizeof sets / sizeof(json_object *); i++)
        json_object_put(sets[i]);
}
