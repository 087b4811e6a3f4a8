/* The command that builds and runs a C driver: with the files that its source needs, each under its own flags. */
#include "cli/lower/lower.h"
#include "cli/reproduce/draft.h"
#include "common/fs.h"
#include "common/record_folder.h"

#include <stdlib.h>
#include <string.h>

/* These follow the project's flags, and override them. Without builtins, ASan sees each call of the library. */
#define AS_WRITTEN "-g -O0 -w -fno-builtin -U_FORTIFY_SOURCE -UNDEBUG -fno-sanitize-recover=all"
#define SANITIZERS "-fsanitize=address,undefined,bounds-strict"
#define SANITIZERS_FOR_SIZES                                                                                           \
    "-fsanitize=address,undefined,unsigned-integer-overflow,unsigned-shift-base,implicit-integer-truncation"
#define SANITIZER_OPTIONS                                                                                              \
    "ASAN_OPTIONS=detect_leaks=0:redzone=1024:strict_string_checks=1:handle_abort=1 UBSAN_OPTIONS=print_stacktrace=1"

typedef LIST(json_object *) Units;

static bool list_has(json_object *list, const char *text) {
    for (int i = 0; i < json_count(list); i++) {
        if (strcmp(json_text(json_item(list, i), ""), text) == 0)
            return true;
    }
    return false;
}

json_object *unit_exporting(const Draft *draft, const char *symbol) {
    json_object *found = NULL;
    for (int i = 0; i < json_count(draft->reproducers->units); i++) {
        json_object *unit = json_item(draft->reproducers->units, i);
        if ((!found || results_text_is(unit, "file", draft->unit)) && list_has(json_field(unit, "exports"), symbol))
            found = unit;
    }
    return found;
}

static void add_file(const Draft *draft, Units *units, const char *file) {
    EACH(known, *units) {
        if (results_text_is(*known, "file", file))
            return;
    }
    for (int i = 0; i < json_count(draft->reproducers->units); i++) {
        if (results_text_is(json_item(draft->reproducers->units, i), "file", file)) {
            PUSH(*units, json_item(draft->reproducers->units, i));
            return;
        }
    }
}

/* The one that the driver includes comes first. */
static Units needed_units(const Draft *draft) {
    Units units = {0};
    add_file(draft, &units, draft->unit);
    for (int i = 0; draft_part(draft, "calls", i); i++)
        add_file(draft, &units, results_text(draft_part(draft, "calls", i), "unit"));
    for (int i = 0; i < units.count; i++) {
        json_object *imports = json_field(units.at[i], "imports");
        for (int j = 0; j < json_count(imports); j++) {
            const char *symbol = json_text(json_item(imports, j), "");
            json_object *owner = unit_exporting(draft, symbol + (symbol[0] == '&'));
            if (owner)
                add_file(draft, &units, results_text(owner, "file"));
        }
    }
    return units;
}

static Words own_flags(Reproducers *reproducers, json_object *unit) {
    Words flags = {0};
    BuildCommand build = {0};
    if (reproducers->are_recorded)
        build = build_command_of_record(json_field(unit, "flags"), reproducers->root);
    else
        compile_commands_find(&reproducers->database, results_text(unit, "file"), reproducers->settings,
                              reproducers->flags->count == 0, &build);
    words_add_all(&flags, &build.flags);
    c_add_user_flags(&flags, reproducers->flags);
    build_command_free(&build);
    return flags;
}

static const char *compiler_for(Draft *draft, json_object *unit, bool hides_main) {
    bool is_size = results_text_is(draft->obligation, "kind", "size");
    TextList words = {0};
    PUSH(words, is_size ? "clang" : "gcc");
    Words flags = own_flags(draft->reproducers, unit);
    for (size_t i = 0; i < flags.count; i++)
        PUSH(words, shell_word(draft, flags.items[i]));
    words_free(&flags);
    lines_add(&words, AS_WRITTEN " %s%s", is_size ? SANITIZERS_FOR_SIZES : SANITIZERS,
              hides_main ? " -Dmain=" PROJECTS_MAIN : "");
    return texts_joined(words, " ");
}

static const char *path_word(Draft *draft, const char *here, const char *path) {
    const char *whole = record_path_from(".", path);
    const char *below = fs_below(here, whole);
    return shell_word(draft, below && !strchr("-@", below[0]) ? below : whole);
}

static const char *run_step(const Draft *draft) {
    const char *callee = json_text(json_field(draft->test_case, "failing_callee"), "");
    bool reads_letters = strstr(callee, "scanf") || strcmp(callee, "gets") == 0;
    return arena_format("%s" SANITIZER_OPTIONS " %s\"$t/driver\"", reads_letters ? "yes a | tr -d '\\n' | " : "",
                        results_text_is(draft->obligation, "kind", "progress") ? "timeout 3 " : "");
}

const char *c_command(Draft *draft, TextList wrapped) {
    const char *here = record_path_from(".", ".");
    Units units = needed_units(draft);
    if (units.count == 0) {
        draft_give_up(draft, "the engine did not list its file");
        return NULL;
    }
    bool hides_main = false;
    for (int i = 1; i < units.count; i++)
        hides_main |= list_has(json_field(units.at[i], "exports"), "main");

    TextList steps = {0};
    lines_add(&steps, "cd %s && t=$(mktemp -d)", shell_word(draft, here));
    const char *compiler = compiler_for(draft, units.at[0], hides_main);
    TextList link = {0};
    lines_add(&link, "%s -o \"$t/driver\" %s", compiler, path_word(draft, here, draft->path));
    for (int i = 1; i < units.count; i++) {
        const char *own = compiler_for(draft, units.at[i], hides_main);
        const char *input = path_word(draft, here, results_text(units.at[i], "file"));
        if (strcmp(own, compiler) != 0) {
            lines_add(&steps, "%s -c -o \"$t/%d.o\" %s", own, i, input);
            input = arena_format("\"$t/%d.o\"", i);
        }
        PUSH(link, input);
    }
    EACH(symbol, wrapped)
        PUSH(link, shell_word(draft, arena_format("-Wl,--wrap=%s", *symbol)));
    /* The files may name functions that none of them defines, on paths that the run does not take. */
    PUSH(link, "-no-pie -Wl,--warn-unresolved-symbols -lm");
    PUSH(steps, texts_joined(link, " "));
    PUSH(steps, run_step(draft));
    return arena_format("(%s)", texts_joined(steps, " && "));
}
