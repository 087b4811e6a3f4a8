/* Which record folder a command reads. */
#include "cli/command.h"
#include "common/fs.h"
#include "common/record_folder.h"

static const char *default_folder(const Arguments *arguments) {
    const char *root = arguments_option(arguments, "source-root");
    return records_default_folder(arguments->settings, root ? root : settings_root(arguments->settings));
}

const char *arguments_find_records(const Arguments *arguments, const char *given) {
    if (given)
        return given;
    const char *folder = default_folder(arguments);
    return fs_is_folder(folder) ? record_way_between(record_path_from(".", "."), folder) : NULL;
}

const char *arguments_need_records(const Arguments *arguments, const char *given) {
    const char *folder = arguments_find_records(arguments, given);
    if (!folder)
        complain("there are no records in %s; make them with holdfast run -- BUILD COMMAND, or name a record folder",
                 default_folder(arguments));
    return folder;
}
