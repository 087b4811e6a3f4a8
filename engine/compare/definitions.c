/* Finds each function's text in both versions, for showing the two and for telling whether it was rewritten. */
#include "engine/compare/private.h"

#include "common/fnv.h"
#include "common/fs.h"
#include "common/source_text.h"

#include <stdlib.h>
#include <string.h>

typedef LIST(Definition) Definitions;

static Definitions read_definitions(const char *path, bool is_java) {
    Definitions definitions = {0};
    size_t size;
    char *bytes = fs_read_file(path, &size);
    if (!bytes)
        return definitions;
    Tokens tokens = tokens_read(bytes, size, is_java);
    SourceFunctionList functions = source_functions(&tokens);
    EACH(function, functions) {
        size_t start = tokens.items[function->first].start;
        while (start > 0 && (bytes[start - 1] == ' ' || bytes[start - 1] == '\t'))
            start--;
        const char *text = arena_format("%.*s", (int)(tokens.items[function->last].end - start), bytes + start);
        PUSH(definitions, ((Definition){text, source_canonical(text, is_java), tokens.items[function->first].line}));
    }
    tokens_free(&tokens);
    free(bytes);
    return definitions;
}

static Definition definition_of(Table *files, const Function *function) {
    TableSlot *slot = table_slot(files, fnv_add(FNV_START, function->file, strlen(function->file)));
    if (!slot->item) {
        Definitions definitions = read_definitions(function->file, function->unit->language.java_tokens);
        slot->item = arena_copy(NULL, &definitions, sizeof definitions);
    }
    Definition found = {0};
    EACH(definition, *(Definitions *)slot->item) {
        bool holds = definition->line <= function->line &&
                     function->line <= source_last_line(definition->text, definition->line);
        if (holds &&
            (!found.text || source_mentions(definition->text, function->name, function->unit->language.java_tokens)))
            found = *definition;
    }
    return found.text && source_mentions(found.text, function->name, function->unit->language.java_tokens)
               ? found
               : (Definition){0};
}

void changes_find_definitions(Comparison *comparison) {
    Table files = {0};
    EACH(change, comparison->changes) {
        for (Side side = OLD; side < SIDES; side++) {
            const Node *node = (*change)->nodes[side];
            if (node && comparison->trees[side].version.has_sources && !json_flag(node->function->unit->json, "helper"))
                (*change)->definitions[side] = definition_of(&files, node->function);
        }
    }
}
