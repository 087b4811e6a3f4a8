/* Takes from a build's command line the flags that shape what a source file means. The line may come with someone
 * else's checkout, and flags such as -fplugin, -B and -wrapper run programs, so only known flags are kept. */
#include "cli/lower/compile_commands.h"
#include "cli/message.h"
#include "common/alloc.h"
#include "common/fs.h"
#include "common/text_file.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_RESPONSE_FILES = 64, MOST_MEGABYTES = 16 };

typedef enum { TEXT, FOLDER, HEADER, IGNORED } ValueKind;

/* A flag whose value is joined to it, or is the next word. */
typedef struct {
    const char *name;
    ValueKind kind;
    const char *passed_as;
} ValueFlag;

static const ValueFlag value_flags[] = {
    {"-D", TEXT, "-D"},
    {"-U", TEXT, "-U"},
    {"-Wp,-D", TEXT, "-D"},
    {"-Wp,-U", TEXT, "-U"},
    {"-I", FOLDER, "-I"},
    {"-iquote", FOLDER, "-iquote"},
    {"-isystem", FOLDER, "-isystem"},
    {"-idirafter", FOLDER, "-idirafter"},
    {"-isysroot", FOLDER, "-isysroot"},
    {"--sysroot=", FOLDER, "-isysroot"},
    {"--sysroot", FOLDER, "-isysroot"},
    {"-include-pch", IGNORED, NULL},
    {"-include", HEADER, "-include"},
    {"-imacros", HEADER, "-imacros"},
    {"-mllvm", IGNORED, NULL},
    {"-Xclang", IGNORED, NULL},
    {"-Xassembler", IGNORED, NULL},
    {"-Xlinker", IGNORED, NULL},
};

static const char plain_flags[] = "-@(std=*|ansi|O*|m*|nostdinc|pthread|undef|trigraphs|"
                                  "f?(no-)@(?(un)signed-@(char|bitfields)|short-@(enums|wchar)|pack-struct*|"
                                  "wrapv*|trapv|strict-@(overflow|aliasing|flex-arrays*)|delete-null-pointer-checks|"
                                  "pic|PIC|pie|PIE|common|visibility=*|semantic-interposition|freestanding|hosted|"
                                  "builtin*|asm|gnu89-inline|@(ms|plan9)-extensions|permissive|openmp?(-simd)|"
                                  "?(non-call-)exceptions|fast-math|@(input|exec)-charset=*))";

Words build_command_split(const char *text) {
    static const char blanks[] = " \t\r\n";
    Words words = {0};
    char *word = alloc_copy(text);
    while (*(text += strspn(text, blanks))) {
        size_t length = 0;
        for (char quote = '\0'; *text && (quote || !strchr(blanks, *text)); text++) {
            bool escapes = *text == '\\' && text[1] && quote != '\'' && (!quote || strchr("\"\\$`", text[1]));
            if (escapes)
                word[length++] = *++text;
            else if (*text == quote)
                quote = '\0';
            else if (!quote && (*text == '"' || *text == '\''))
                quote = *text;
            else
                word[length++] = *text;
        }
        word[length] = '\0';
        words_add(&words, word);
    }
    free(word);
    return words;
}

static void expand_response_files(Words *expanded, const Words *line, const char *folder, int *files_left) {
    for (size_t i = 0; i < line->count; i++) {
        if (line->items[i][0] != '@') {
            words_add(expanded, line->items[i]);
        } else if ((*files_left)-- > 0) {
            char *path = fs_join(folder, line->items[i] + 1);
            char *defect;
            char *text = text_file_read(path, MOST_MEGABYTES, &defect);
            if (!text)
                complain("cannot read %s: %s; going on without its flags", path, defect);
            free(defect);
            Words inner = build_command_split(text ? text : "");
            expand_response_files(expanded, &inner, folder, files_left);
            words_free(&inner);
            free(text);
            free(path);
        }
    }
}

static const ValueFlag *find_value_flag(const char *word) {
    for (size_t i = 0; i < sizeof value_flags / sizeof *value_flags; i++)
        if (word_starts_with(word, value_flags[i].name))
            return &value_flags[i];
    return NULL;
}

/* GCC takes a word that starts with '@' for a file of flags, even where a value is due. */
static void add_value_flag(Words *flags, const ValueFlag *flag, const char *value, const char *folder) {
    if (flag->kind == IGNORED || !*value || *value == '@')
        return;
    char *path = fs_join(folder, value);
    /* A header that is not in the build's folder is searched for, and a leading '=' stands for the sysroot. */
    bool is_path = flag->kind == FOLDER ? *value != '=' : flag->kind == HEADER && access(path, F_OK) == 0;
    words_add_format(flags, "%s%s", flag->passed_as, is_path ? path : value);
    free(path);
}

/* A launcher such as ccache may stand before the compiler. */
static char *name_of_gcc(const Words *line) {
    for (size_t i = 0; i < line->count && line->items[i][0] != '-'; i++)
        if (fnmatch("?(*-)gcc?(-+([0-9.]))", fs_base_name(line->items[i]), FNM_EXTMATCH) == 0)
            return alloc_copy(fs_base_name(line->items[i]));
    return NULL;
}

BuildCommand build_command_read(const Words *line, const char *folder) {
    BuildCommand command = {.gcc = name_of_gcc(line)};
    Words words = {0};
    int files_left = MOST_RESPONSE_FILES;
    expand_response_files(&words, line, folder, &files_left);
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        const ValueFlag *flag = find_value_flag(word);
        if (flag) {
            const char *value = word + strlen(flag->name);
            if (!*value && i + 1 < words.count)
                value = words.items[++i];
            add_value_flag(&command.flags, flag, value, folder);
        } else if (fnmatch(plain_flags, word, FNM_EXTMATCH) == 0) {
            words_add(&command.flags, word);
        }
    }
    words_free(&words);
    return command;
}

void build_command_free(BuildCommand *command) {
    free(command->gcc);
    words_free(&command->flags);
}
