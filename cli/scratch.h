/* One private temporary folder for the life of the process. It is removed at exit and on an interrupt. */
#ifndef HOLDFAST_CLI_SCRATCH_H
#define HOLDFAST_CLI_SCRATCH_H

/* The path of a new name in the folder, valid until exit; NULL after a complaint. */
const char *scratch_file(const char *suffix);

/* The same, for a file that must have exactly this name. */
const char *scratch_file_named(const char *name);

/* The path of `name` in a folder of the process's own. It is removed before whatever was asked for earlier. */
const char *scratch_inside(const char *parent, const char *name);

#endif
