/* Finds each function's counterpart: by its place and symbol, else by its symbol in another file, else by its code
 * under another name, else by the calls that used to lead to the one and now lead to the other. */
#include "engine/compare/private.h"

#include "common/fnv.h"
#include "common/fs.h"

#include <string.h>

/* Of a function, for one way of pairing; NULL when that way does not apply. */
typedef const char *Key(const Comparison *comparison, Side side, const Node *node);

/* The files that an edit left alone are the new tree's in both versions. */
const char *file_in(const Comparison *comparison, Side side, const char *path) {
    const char *below = fs_below(comparison->trees[side].version.root, path);
    below = below ? below : fs_below(comparison->trees[NEW].version.root, path);
    return below ? below : path;
}

bool take_same_arguments(const Change *change) {
    for (Side side = OLD; side < SIDES; side++) {
        EACH(parameter, change->nodes[side]->addressed->variables) {
            if (parameter->kind != VARIABLE_PARAMETER)
                continue;
            const Variable *other = node_parameter(change->nodes[!side], parameter->position);
            if (!other || other->type.is_pointer != parameter->type.is_pointer ||
                other->length_of != parameter->length_of)
                return false;
        }
    }
    return true;
}

/* Lambdas and initialisers are numbered in their order, which a new one upsets. */
static const char *without_number(const Node *node) {
    const char *symbol = node->function->symbol;
    return arena_format("%.*s", (int)strcspn(symbol, "#:"), symbol);
}

static const char *by_place(const Comparison *comparison, Side side, const Node *node) {
    return arena_format("%s %s", file_in(comparison, side, node->function->unit->file), without_number(node));
}

static const char *by_place_and_code(const Comparison *comparison, Side side, const Node *node) {
    const char *digest = function_text(node->function, "digest");
    return digest ? arena_format("%s %s", by_place(comparison, side, node), digest) : NULL;
}

static const char *by_symbol(const Comparison *comparison, Side side, const Node *node) {
    (void)comparison;
    (void)side;
    return node->function->symbol;
}

static const char *by_code(const Comparison *comparison, Side side, const Node *node) {
    (void)comparison;
    (void)side;
    return function_text(node->function, "digest");
}

/* Java's symbols have the class and the types of the parameters in them. */
static const char *by_name(const Comparison *comparison, Side side, const Node *node) {
    return arena_format("%s %s", file_in(comparison, side, node->function->file), node->function->name);
}

static const char *by_name_and_signature(const Comparison *comparison, Side side, const Node *node) {
    (void)comparison;
    (void)side;
    const char *signature = function_text(node->function, "signature");
    return signature ? arena_format("%s %s", node->function->name, signature) : NULL;
}

static const char *by_first_caller(const Comparison *comparison, Side side, const Node *node) {
    const char *signature = function_text(node->function, "signature");
    const Change *first = NULL;
    EACH(caller, node->callers) {
        const Change *change = change_of(comparison, side, *caller);
        first = change && is_paired(change) && (!first || change->nodes[NEW] < first->nodes[NEW]) ? change : first;
    }
    bool is_alike = signature && first;
    return is_alike ? arena_format("%s %s %d %d", first->nodes[NEW]->function->symbol, signature, node->callers.count,
                                   node->function->is_static)
                    : NULL;
}

static void add_change(Comparison *comparison, Node *old, Node *new) {
    Change *change = NEW(Change, 1);
    *change = (Change){.nodes = {old, new}};
    for (Side side = OLD; side < SIDES; side++) {
        Tree *tree = &comparison->trees[side];
        if (change->nodes[side])
            tree->changes[change->nodes[side] - tree->project->nodes.at] = change;
    }
    PUSH(comparison->changes, change);
}

typedef struct {
    NodeList nodes[SIDES];
} Candidates;

/* Several with one key are paired in their order, or with `needs_one` not at all. */
static void pair_by(Comparison *comparison, Key *key_of, bool needs_one) {
    Table by_key = {0};
    LIST(Candidates *) groups = {0};
    for (Side side = OLD; side < SIDES; side++) {
        EACH(node, comparison->trees[side].project->nodes) {
            const char *key = change_of(comparison, side, node) ? NULL : key_of(comparison, side, node);
            TableSlot *slot = key ? table_slot(&by_key, fnv_add(FNV_START, key, strlen(key))) : NULL;
            if (slot && !slot->item)
                PUSH(groups, slot->item = NEW(Candidates, 1));
            if (slot)
                PUSH(((Candidates *)slot->item)->nodes[side], node);
        }
    }
    EACH(group, groups) {
        const NodeList *nodes = (*group)->nodes;
        bool is_clear = !needs_one || (nodes[OLD].count == 1 && nodes[NEW].count == 1);
        for (int i = 0; is_clear && i < nodes[OLD].count && i < nodes[NEW].count; i++)
            add_change(comparison, nodes[OLD].at[i], nodes[NEW].at[i]);
    }
}

/* A function that has moved takes its file's statics with it, if at all. */
static void pair_units(Comparison *comparison) {
    EACH(new, comparison->trees[NEW].program.units) {
        EACH(old, comparison->trees[OLD].program.units) {
            if (strcmp(file_in(comparison, OLD, (*old)->file), file_in(comparison, NEW, (*new)->file)) == 0)
                table_slot(&comparison->earlier_units, (uintptr_t)(*new)->json)->item = *old;
        }
    }
    EACH(change, comparison->changes) {
        TableSlot *slot = is_paired(*change) ? table_slot(&comparison->earlier_units,
                                                          (uintptr_t)(*change)->nodes[NEW]->function->unit->json)
                                             : NULL;
        if (slot && !slot->item)
            slot->item = (void *)(*change)->nodes[OLD]->function->unit;
    }
}

void changes_pair(Comparison *comparison) {
    pair_by(comparison, by_place_and_code, false);
    pair_by(comparison, by_place, false);
    pair_by(comparison, by_symbol, true);
    pair_by(comparison, by_name, true);
    pair_by(comparison, by_code, true);
    pair_by(comparison, by_name_and_signature, true);
    pair_by(comparison, by_first_caller, true);
    for (Side side = OLD; side < SIDES; side++) {
        EACH(node, comparison->trees[side].project->nodes) {
            if (!change_of(comparison, side, node))
                add_change(comparison, side == OLD ? node : NULL, side == NEW ? node : NULL);
        }
    }
    pair_units(comparison);
}
