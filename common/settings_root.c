/* Finds the root of the project that a source file belongs to. */
#include "common/alloc.h"
#include "common/fs.h"
#include "common/settings_private.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool holds(const char *folder, const char *name) {
    char *path = fs_join(folder, name);
    bool found = access(path, F_OK) == 0;
    free(path);
    return found;
}

static bool holds_conf_or_git(const char *folder) {
    return holds(folder, SETTINGS_CONF_NAME) || holds(folder, ".git");
}

static bool holds_git(const char *folder) {
    return holds(folder, ".git");
}

static bool holds_facts(const char *folder) {
    return holds(folder, SETTINGS_FACTS_NAME);
}

/* The first folder from `start` upwards that passes the test, malloc'd, or NULL. */
static char *nearest(const char *start, bool (*passes)(const char *folder)) {
    char *folder = alloc_copy(start);
    while (!passes(folder)) {
        char *parent = strcmp(folder, "/") == 0 ? NULL : fs_parent(folder);
        free(folder);
        if (!parent)
            return NULL;
        folder = parent;
    }
    return folder;
}

typedef enum { CHECKOUT_CLONE, CHECKOUT_SUBMODULE, CHECKOUT_WORKTREE } CheckoutKind;

/* The .git of a submodule or a second work tree is a file: `gitdir: ../.git/modules/NAME`, or `…/worktrees/NAME`. */
static CheckoutKind checkout_kind(const char *folder) {
    char *path = fs_join(folder, ".git");
    char *link = fs_read_file(path, NULL);
    CheckoutKind kind = CHECKOUT_CLONE;
    if (link && strstr(link, "/modules/"))
        kind = CHECKOUT_SUBMODULE;
    else if (link && strstr(link, "/worktrees/"))
        kind = CHECKOUT_WORKTREE;
    free(link);
    free(path);
    return kind;
}

char *settings_checkout(const Settings *settings) {
    return nearest(settings->root, holds_git);
}

static bool excludes(const char *root, const char *source) {
    Settings *settings = settings_new();
    free(settings->root);
    settings->root = alloc_copy(root);
    settings->root_is_marked = true;
    settings_load_conf(settings, root, FROM_PROJECT_CONF);
    bool excluded = !settings_wants_file(settings, source);
    settings_free(settings);
    return excluded;
}

/* A checkout inside another is usually part of it, like a submodule in third_party/. But home folders are checkouts
 * too, and what is cloned there is a project of its own. So the outer one must have a claim on the inner. */
static bool is_part_of(const char *inner, const char *outer, const char *source) {
    CheckoutKind kind = checkout_kind(inner);
    if (kind == CHECKOUT_WORKTREE)
        return false;
    if (excludes(outer, source))
        return true;
    if (holds(inner, SETTINGS_CONF_NAME) || holds_facts(inner))
        return false;
    if (kind == CHECKOUT_SUBMODULE)
        return true;
    char *checkout = holds(outer, SETTINGS_CONF_NAME) ? nearest(outer, holds_git) : NULL;
    bool is_configured_checkout = checkout != NULL;
    free(checkout);
    return is_configured_checkout;
}

/* Takes the malloc'd nearest root, and gives the outermost that has a claim on it. */
static char *outermost_root(char *root, const char *source) {
    char *inner = alloc_copy(root);
    while (holds_git(inner) && strcmp(inner, "/") != 0) {
        char *parent = fs_parent(inner);
        char *outer = nearest(parent, holds_conf_or_git);
        free(parent);
        if (!outer)
            break;
        if (is_part_of(root, outer, source)) {
            free(root);
            root = alloc_copy(outer);
        }
        free(inner);
        inner = outer;
    }
    free(inner);
    return root;
}

/* A tree that was copied without its .git still has its facts file. With no mark at all the source's own folder serves,
 * so that paths in checks do not depend on where make ran. */
void settings_find_root(Settings *settings, const char *source_path) {
    char *source = fs_resolve(source_path ? source_path : ".");
    char *folder = fs_is_folder(source) ? alloc_copy(source) : fs_parent(source);
    char *root = nearest(folder, holds_conf_or_git);
    root = root ? outermost_root(root, source) : nearest(folder, holds_facts);

    free(settings->root);
    settings->root_is_marked = root != NULL;
    settings->root = root ? root : alloc_copy(folder);
    free(folder);
    free(source);
}
