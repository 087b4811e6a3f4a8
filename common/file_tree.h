/* Lists the files under a folder. */
#ifndef HOLDFAST_COMMON_FILE_TREE_H
#define HOLDFAST_COMMON_FILE_TREE_H

#include "common/arena.h"

typedef LIST(const char *) FilePaths;

typedef enum { SKIP_HIDDEN_FOLDERS, SKIP_GIT_FOLDERS } FoldersToSkip;

/* In the current arena. It follows no link, stays on one file system, and stops short in a huge tree. */
FilePaths file_tree_list(const char *root, FoldersToSkip skipped);

#endif
