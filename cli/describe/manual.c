/* holdfast manual: writes man pages from the commands' own descriptions and the table of settings, so that they say
 * what --help says. */
#include "cli/command.h"
#include "common/alloc.h"
#include "common/fs.h"
#include "common/settings_table.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    FILE *file;
    char *path;
} Page;

/* Text that roff shows as it is, so that a flag or a quote can be copied from the page. */
static void put_text(const Page *page, const char *text) {
    for (const char *letter = text; *letter; letter++) {
        bool starts_line = letter == text || letter[-1] == '\n';
        if (*letter == '.' && starts_line)
            fputs("\\&.", page->file);
        else if (*letter == '\'')
            fputs("\\(aq", page->file);
        else if (*letter == '~')
            fputs("\\(ti", page->file);
        else if (*letter == '\\')
            fputs("\\e", page->file);
        else if (*letter == '-')
            fputs("\\-", page->file);
        else if (*letter == '|')
            fputs("|\\:", page->file);
        else
            fputc(*letter, page->file);
    }
}

/* In `markup`, each @ stands for the next of `texts`. */
static void put(const Page *page, const char *markup, const char *const *texts) {
    for (; *markup; markup++) {
        if (*markup == '@')
            put_text(page, *texts++);
        else
            fputc(*markup, page->file);
    }
}

#define PUT(page, markup, ...) put(page, markup, (const char *const[]){__VA_ARGS__})

static bool open_page(Page *page, const char *folder, const char *name, const char *section, const char *summary) {
    char *subfolder = alloc_format("%s/man%s", folder, section);
    page->path = alloc_format("%s/%s.%s", subfolder, name, section);
    page->file = fs_make_folders(subfolder) ? fopen(page->path, "we") : NULL;
    if (page->file) {
        PUT(page, ".TH @ @ \"\" \"Holdfast @\"\n.nh\n.ad l\n", name, section, HOLDFAST_VERSION);
        PUT(page, ".SH NAME\n@ \\- @\n", name, summary);
    } else {
        complain("cannot write %s: %s", page->path, strerror(errno));
        free(page->path);
    }
    free(subfolder);
    return page->file != NULL;
}

static bool close_page(Page *page, const char *see_also) {
    PUT(page, ".SH SEE ALSO\n@\n", see_also);
    bool written = !ferror(page->file);
    written &= fclose(page->file) == 0;
    if (!written)
        complain("cannot write %s: %s", page->path, strerror(errno));
    free(page->path);
    return written;
}

static bool write_overview(const char *folder) {
    Page page;
    if (!open_page(&page, folder, "holdfast", "1", "Infer loop invariants, prove them, and compile them in as checks"))
        return false;
    PUT(&page, ".SH SYNOPSIS\n\\fBholdfast\\fR @\n", "COMMAND [OPTION]...");
    PUT(&page, ".SH DESCRIPTION\n@\n.PP\n.nf\n@.fi\n", "Each of these turns Holdfast on in a build:", ways_to_build);
    fputs(".SH COMMANDS\n", page.file);
    for (const Command *const *command = commands; *command; command++)
        PUT(&page, ".TP\n\\fB@\\fR\n@; see holdfast\\-@(1).\n", (*command)->name, (*command)->summary,
            (*command)->name);
    PUT(&page, ".SH EXIT STATUS\n@\n", "Every command exits 2 on an error, which it names in one line.");
    return close_page(&page, "holdfast-cc(1), holdfast-javac(1), holdfast.conf(5)");
}

static bool write_command(const char *folder, const Command *command) {
    Page page;
    char *name = alloc_format("holdfast-%s", command->name);
    bool opened = open_page(&page, folder, name, "1", command->summary);
    free(name);
    if (!opened)
        return false;
    PUT(&page, ".SH SYNOPSIS\n\\fBholdfast @\\fR [OPTION]... @@\n", command->name,
        command->operands ? command->operands : "", command->takes_compiler_flags ? " [-- COMPILER FLAGS]" : "");
    PUT(&page, ".SH DESCRIPTION\n@.\n@\n", command->summary, command->details);
    PUT(&page, ".SH OPTIONS\n@\n", "Each setting of holdfast.conf(5) is an option too.");
    for (const Option *option = command->options; option->name; option++)
        PUT(&page, ".TP\n\\fB\\-\\-@\\fR @\n@.\n", option->name, option->form ? option->form : "", option->help);
    return close_page(&page, "holdfast(1)");
}

static bool write_settings(const char *folder) {
    Page page;
    if (!open_page(&page, folder, "holdfast.conf", "5", "The settings of Holdfast"))
        return false;
    PUT(&page, ".SH DESCRIPTION\n@\n.PP\n@\n.SH SETTINGS\n",
        "Each line is NAME = VALUE, and a # after a blank starts a comment. A project's file lies at its root, and\n"
        "cannot name a program or a URL. Your own is ~/.config/holdfast/holdfast.conf.",
        "From the strongest place to the weakest, a setting is a flag --NAME=VALUE, a plugin argument\n"
        "-fplugin-arg-holdfast-NAME=VALUE, a variable, a line of the project's file, or a line of yours.");
    for (const SettingSpec *spec = setting_specs; spec < setting_specs + setting_count; spec++) {
        PUT(&page, ".TP\n\\fB@\\fR = @\n@.\n", spec->name, spec->form, spec->help);
        if (spec->fallback)
            PUT(&page, "The default is @.\n", spec->fallback);
        char *variable = setting_variable(spec);
        PUT(&page, "Its variable is @.\n", variable);
        free(variable);
    }
    return close_page(&page, "holdfast(1), holdfast-config(1)");
}

static Status run(const Arguments *arguments) {
    if (arguments->operands.count != 1 || !*arguments->operands.items[0])
        return complain("manual needs one folder to write into");
    const char *folder = arguments->operands.items[0];
    bool written = write_overview(folder) && write_settings(folder);
    for (const Command *const *command = commands; *command && written; command++)
        written = write_command(folder, *command);
    return written ? STATUS_OK : STATUS_ERROR;
}

const Command manual_command = {
    .name = "manual",
    .operands = "FOLDER",
    .summary = "Write the man pages of the commands and settings",
    .details = "They go into FOLDER/man1 and FOLDER/man5. An installation has them already.",
    .run = run,
};
