/* The command that compiles and runs a JUnit test, with JUnit where Debian puts it or else on $CLASSPATH. */
#include "cli/lower/lower.h"
#include "cli/reproduce/draft.h"
#include "common/fs.h"
#include "common/record_folder.h"

#include <string.h>

#define JUNIT "/usr/share/java/junit4.jar:/usr/share/java/hamcrest.jar"

/* javac finds the project's other classes by itself, below the folders in which their packages start. */
static const char *source_path(const Draft *draft) {
    TextList folders = {0};
    TextList roots = {0};
    for (int i = 0; i < json_count(draft->reproducers->units); i++) {
        const char *file = results_text(json_item(draft->reproducers->units, i), "file");
        const char *folder = arena_format("%.*s", (int)(fs_base_name(file) - file), file);
        if (!fs_has_suffix(file, ".java") || texts_have(folders, folder))
            continue;
        PUSH(folders, folder);
        Words source = {0};
        Words flags = {0};
        words_add(&source, file);
        java_add_source_path(&flags, &source);
        if (flags.count > 1 && !texts_have(roots, flags.items[1]))
            lines_add(&roots, "%s", flags.items[1]);
        words_free(&flags);
        words_free(&source);
    }
    return texts_joined(roots, ":");
}

static TextList sources_of(Draft *draft) {
    TextList sources = {0};
    PUSH(sources, shell_word(draft, draft->path));
    for (int i = 0; draft_part(draft, "calls", i); i++) {
        const char *source =
            shell_word(draft, record_path_from(".", results_text(draft_part(draft, "calls", i), "unit")));
        if (!texts_have(sources, source))
            PUSH(sources, source);
    }
    return sources;
}

const char *java_command(Draft *draft, const char *test_class) {
    static const char *const class_paths[] = {"-cp", "-classpath", "--class-path", NULL};
    const Words *flags = draft->reproducers->flags;
    const char *class_path = JUNIT;
    TextList others = {0};
    /* Of two such flags, javac takes the later. */
    lines_add(&others, "-encoding UTF-8 -sourcepath %s", shell_word(draft, source_path(draft)));
    for (size_t i = 0; i < flags->count; i++) {
        if (word_is_among(flags->items[i], class_paths) && i + 1 < flags->count)
            class_path = arena_format("%s:" JUNIT, flags->items[++i]);
        else if (word_starts_with(flags->items[i], "--class-path="))
            class_path = arena_format("%s:" JUNIT, strchr(flags->items[i], '=') + 1);
        else
            PUSH(others, shell_word(draft, flags->items[i]));
    }
    return arena_format(
        "(cd %s && t=$(mktemp -d) && p=%s${CLASSPATH:+:$CLASSPATH} && "
        "javac -nowarn -cp \"$p\" %s -d \"$t\" %s && java -ea -cp \"$t:$p\" org.junit.runner.JUnitCore %s)",
        shell_word(draft, record_path_from(".", ".")), shell_word(draft, class_path), texts_joined(others, " "),
        texts_joined(sources_of(draft), " "), shell_word(draft, test_class));
}
