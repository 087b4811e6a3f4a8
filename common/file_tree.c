/* Walks a tree of folders, without asking for the status of each file. */
#include "common/file_tree.h"

#include <fts.h>
#include <stdbool.h>
#include <string.h>

/* A command may have been run in a home folder, far above any project. */
enum { MOST_FILES = 200000 };

static bool is_skipped(const char *name, FoldersToSkip skipped) {
    return skipped == SKIP_HIDDEN_FOLDERS ? name[0] == '.' : strcmp(name, ".git") == 0;
}

FilePaths file_tree_list(const char *root, FoldersToSkip skipped) {
    FilePaths files = {0};
    char *roots[] = {arena_format("%s", root), NULL};
    FTS *tree = fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR | FTS_NOSTAT | FTS_XDEV, NULL);
    if (!tree)
        return files;
    for (FTSENT *item; files.count < MOST_FILES && (item = fts_read(tree));) {
        if (item->fts_info == FTS_D && item->fts_level > 0 && is_skipped(item->fts_name, skipped))
            fts_set(tree, item, FTS_SKIP);
        else if (item->fts_info == FTS_F || item->fts_info == FTS_NSOK)
            PUSH(files, arena_format("%s", item->fts_path));
    }
    fts_close(tree);
    return files;
}
