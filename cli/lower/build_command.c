/* Takes from a build's command line its compiler, and the flags that shape what a source file means. A line that cannot
 * be followed is refused, since a proof under other flags would be about another program. */
#include "cli/lower/compile_commands.h"
#include "cli/lower/flags.h"
#include "common/alloc.h"
#include "common/fs.h"
#include "common/json_fields.h"
#include "common/text_file.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_RESPONSE_FILES = 64, MOST_MEGABYTES = 16 };

/* Whom the driver hands a flag to. Both compilers apply the three in this order, wherever they stand on the line, so
 * that `-Wp,-DA -UA` defines A. */
typedef enum { DRIVER, PREPROCESSOR, CLANG_FRONT_END, STAGE_COUNT } Stage;

typedef struct {
    const char *folder;
    json_object *precompiled;
    BuildCommand *command;
    Words stages[STAGE_COUNT];
    Stage stage;
    Words header_folders; /* Those of -I and -iquote. */
    char *sysroot;
    int response_files_left;
    char *problem;
} Reader;

static void refuse(Reader *reader, char *problem) {
    if (reader->problem)
        free(problem);
    else
        reader->problem = problem;
}

static bool is_like(const char *pattern, const char *word) {
    return fnmatch(pattern, word, FNM_EXTMATCH) == 0;
}

static bool exists(const char *folder, const char *name) {
    char *path = fs_join(folder, name);
    bool found = access(path, F_OK) == 0;
    free(path);
    return found;
}

Words build_command_split(const char *text, Quoting quoting) {
    static const char blanks[] = " \t\r\n";
    Words words = {0};
    char *word = alloc_copy(text);
    while (*(text += strspn(text, blanks))) {
        size_t length = 0;
        for (char quote = '\0'; *text && (quote || !strchr(blanks, *text)); text++) {
            bool may_escape = quoting == AS_RESPONSE_FILE || !quote || (quote == '"' && strchr("\"\\$`", text[1]));
            if (*text == '\\' && text[1] && may_escape) {
                word[length++] = *++text;
                /* CMake writes a dollar sign as `\$$`, the way that make and Ninja need it. */
                if (quoting == AS_SHELL && word_starts_with(text, "$$"))
                    text++;
            } else if (*text == quote) {
                quote = '\0';
            } else if (!quote && (*text == '"' || *text == '\'')) {
                quote = *text;
            } else {
                word[length++] = *text;
            }
        }
        word[length] = '\0';
        words_add(&words, word);
    }
    free(word);
    return words;
}

/* Adds the word, or the words of the response file that it names. */
static void expand(Reader *reader, const char *word, Words *expanded) {
    if (word[0] != '@') {
        words_add(expanded, word);
        return;
    }
    if (reader->response_files_left-- <= 0) {
        refuse(reader, alloc_format("it names more than %d response files", MOST_RESPONSE_FILES));
        return;
    }
    char *path = fs_join(reader->folder, word + 1);
    char *defect;
    char *text = text_file_read(path, MOST_MEGABYTES, &defect);
    if (!text)
        refuse(reader, alloc_format("its response file %s cannot be read: %s", path, defect));
    Words inner = build_command_split(text ? text : "", AS_RESPONSE_FILE);
    for (size_t i = 0; i < inner.count && !reader->problem; i++)
        expand(reader, inner.items[i], expanded);
    words_free(&inner);
    free(defect);
    free(text);
    free(path);
}

static void sort_into_stages(Reader *reader, const Words *words) {
    for (size_t i = 0; i < words->count; i++) {
        char *word = words->items[i];
        bool has_next = i + 1 < words->count;
        if (word_starts_with(word, "-Wp,")) {
            for (char *rest = word + strlen("-Wp,"); rest;)
                expand(reader, strsep(&rest, ","), &reader->stages[PREPROCESSOR]);
        } else if (strcmp(word, "-Xpreprocessor") == 0 && has_next) {
            words_add(&reader->stages[PREPROCESSOR], words->items[++i]);
        } else if (strcmp(word, "-Xclang") == 0 && has_next) {
            words_add(&reader->stages[CLANG_FRONT_END], words->items[++i]);
        } else if (word_starts_with(word, "-Xclang=")) {
            words_add(&reader->stages[CLANG_FRONT_END], word + strlen("-Xclang="));
        } else {
            words_add(&reader->stages[DRIVER], word);
        }
    }
}

static void pass_on(Reader *reader, const char *flag, const char *value) {
    if (reader->stage != DRIVER)
        words_add(&reader->command->flags, "-Xpreprocessor");
    words_add_format(&reader->command->flags, "%s%s", flag, value);
}

static void add_folder(Reader *reader, const char *flag, const char *value) {
    bool is_below_sysroot = *value == '=' || word_starts_with(value, "$SYSROOT");
    char *path = is_below_sysroot ? alloc_copy(value) : fs_join(reader->folder, value);
    pass_on(reader, flag, path);
    free(path);
}

/* The header that the build precompiles into that file, or NULL. */
static const char *source_of_precompiled(const Reader *reader, const char *folder, const char *name) {
    char *path = fs_join(folder, name);
    char *resolved = fs_resolve(path);
    const char *header = json_text(json_field(reader->precompiled, resolved), NULL);
    free(resolved);
    free(path);
    return header;
}

/* Malloc'd, or NULL. Meson leaves only NAME.gch where GCC looks for NAME. */
static char *header_in(const Reader *reader, const char *folder, const char *name) {
    char *compiled = alloc_format("%s.gch", name);
    const char *source = source_of_precompiled(reader, folder, compiled);
    free(compiled);
    if (source)
        return alloc_copy(source);
    return exists(folder, name) ? fs_join(folder, name) : NULL;
}

/* A compiler looks for a forced header in its current folder first, and Holdfast's is not the build's. */
static void add_header(Reader *reader, const char *flag, const char *name) {
    char *path = header_in(reader, reader->folder, name);
    for (size_t i = 0; i < reader->header_folders.count && !path; i++)
        path = header_in(reader, reader->header_folders.items[i], name);
    if (!path && exists(".", name))
        refuse(reader, alloc_format("its header %s is not where the build looks for it", name));
    pass_on(reader, flag, path ? path : name);
    free(path);
}

/* GCC cannot read what Clang precompiled, so the header itself is included. CMake names that too; Meson does not. */
static void add_precompiled_header(Reader *reader, const char *flag, const char *name) {
    const Words *words = &reader->stages[reader->stage];
    const char *source = source_of_precompiled(reader, reader->folder, name);
    char *beside = alloc_prefix(name, strlen(name) - (is_like("*.[pg]ch", name) ? strlen(".pch") : 0));
    if (!word_is_among(beside, words_argv(words)) || strcmp(beside, name) == 0) {
        if (source)
            pass_on(reader, flag, source);
        else
            refuse(reader, alloc_format("no entry says which header %s is made from", name));
    }
    free(beside);
}

/* Only these define a macro, and Clang has others that GCC would reject. */
static void add_sanitizers(Reader *reader, const char *word, const char *list) {
    char *flag = alloc_prefix(word, (size_t)(list - word));
    char *names = alloc_copy(list);
    for (char *rest = names; rest;) {
        const char *name = strsep(&rest, ",");
        if (is_like("@(?(kernel-)?(hw)address|thread|all)", name))
            pass_on(reader, flag, name);
    }
    free(names);
    free(flag);
}

/* These are errors from GCC 14 on, unless the build says otherwise. GCC rejects -Wno-error= of a warning that it does
 * not know, but takes any -Wno-. */
static void add_warning(Reader *reader, const char *word) {
    static const char lenient[] = "-Wno-?(error=)@(implicit?(-int|-function-declaration)|int-conversion|"
                                  "incompatible-pointer-types|return-mismatch|declaration-missing-parameter-type)";
    if (is_like(lenient, word))
        pass_on(reader, "-Wno-", strchr(word, '=') ? strchr(word, '=') + 1 : word + strlen("-Wno-"));
    if (reader->stage == DRIVER)
        words_add(&reader->command->warnings, word);
}

/* A file of specs can add any flag and run any program, so it can be neither followed nor passed over. A name that
 * stands for no file, here or among a toolchain's *.specs, adds nothing. */
static void check_specs(Reader *reader, const char *name) {
    if (exists(reader->folder, name) || fs_has_suffix(name, ".specs"))
        refuse(reader, alloc_format("it takes flags from the specs file %s", name));
}

/* Beside programs, the folder of -B may hold headers and specs. */
static void add_tool_folder(Reader *reader, const char *flag, const char *folder) {
    char *headers = fs_join(folder, "include");
    char *specs = fs_join(folder, "specs");
    if (exists(reader->folder, headers))
        add_folder(reader, flag, headers);
    check_specs(reader, specs);
    free(specs);
    free(headers);
}

static void replace(char **text, char *new_text) {
    free(*text);
    *text = new_text;
}

static void read_value(Reader *reader, Flag flag, const char *word, const char *value) {
    /* GCC takes a word that starts with '@' for a file of flags, even where a value is due. */
    if (!*value || *value == '@') {
        refuse(reader, alloc_format("its flag %s has no usable value", word));
        return;
    }
    switch (flag.kind) {
    case FLAG_TEXT:
        pass_on(reader, flag.passed_as, value);
        break;
    case FLAG_FOLDER:
        add_folder(reader, flag.passed_as, value);
        break;
    case FLAG_SYSROOT:
        replace(&reader->sysroot, fs_join(reader->folder, value));
        break;
    case FLAG_HEADER:
        add_header(reader, flag.passed_as, value);
        break;
    case FLAG_PRECOMPILED_HEADER:
        add_precompiled_header(reader, flag.passed_as, value);
        break;
    case FLAG_LANGUAGE:
        if (!is_like("@(c|none|cpp-output)", value))
            refuse(reader, alloc_format("it compiles the file as %s", value));
        break;
    case FLAG_TARGET:
        replace(&reader->command->target, alloc_copy(value));
        break;
    case FLAG_TOOL_FOLDER:
        add_tool_folder(reader, flag.passed_as, value);
        break;
    case FLAG_SPECS:
        check_specs(reader, value);
        break;
    default:
        break;
    }
}

/* Returns whether it took the next word too. */
static bool read_word(Reader *reader, const char *word, const char *next) {
    if (word[0] != '-') {
        if (is_like("@(*[$`]*|&&|[|][|]|;)", word))
            refuse(reader, alloc_format("its word %s needs a shell", word));
        return false;
    }
    Flag flag = flag_classify(word);
    /* Clang's front end has flags of its own, which the driver's would override here but not there. */
    if (flag.kind == FLAG_UNKNOWN || (flag.kind == FLAG_KEPT && reader->stage == CLANG_FRONT_END))
        refuse(reader, alloc_format("Holdfast cannot follow its flag %s", word));
    else if (flag.kind == FLAG_KEPT)
        pass_on(reader, word, "");
    else if (flag.kind == FLAG_WARNING)
        add_warning(reader, word);
    else if (flag.kind == FLAG_SANITIZERS)
        add_sanitizers(reader, word, flag.value);
    else if (flag.kind != FLAG_IGNORED)
        read_value(reader, flag, word, flag.value ? flag.value : next);
    return flag.kind >= FLAG_IGNORED_VALUE && !flag.value;
}

static void note_header_folders(Reader *reader, const char *wanted) {
    for (const Words *words = reader->stages; words < reader->stages + STAGE_COUNT; words++) {
        for (size_t i = 0; i < words->count; i++) {
            Flag flag = flag_classify(words->items[i]);
            const char *value = flag.value ? flag.value : words->items[i + 1];
            if (flag.kind == FLAG_FOLDER && value && strcmp(flag.passed_as, wanted) == 0)
                words_take(&reader->header_folders, fs_join(reader->folder, value));
        }
    }
}

static void read_stages(Reader *reader) {
    note_header_folders(reader, "-iquote");
    note_header_folders(reader, "-I");
    for (reader->stage = DRIVER; reader->stage < STAGE_COUNT; reader->stage++) {
        const Words *words = &reader->stages[reader->stage];
        for (size_t i = 0; i < words->count && !reader->problem; i++)
            i += read_word(reader, words->items[i], i + 1 < words->count ? words->items[i + 1] : "");
    }
}

/* --sysroot would also choose programs and specs, so it goes on as -isysroot. It comes first, since the line's own
 * -isysroot overrides it. */
static void add_sysroot(Reader *reader) {
    Words flags = {0};
    words_add_format(&flags, "-isysroot%s", reader->sysroot);
    words_add_all(&flags, &reader->command->flags);
    words_free(&reader->command->flags);
    reader->command->flags = flags;
}

static bool is_compiler(const char *name) {
    return is_like("?(*-)@(gcc|cc|clang)?(-+([0-9.]))?(-posix|-win32)", name);
}

/* A bare `cc` or `gcc` is often a link to a name that tells the target and the version. */
static char *name_of_compiler(const char *word, const char *folder) {
    char *path = fs_join(folder, word);
    char *resolved = fs_resolve(path);
    bool is_link = strchr(word, '/') && is_like("?(g)cc", fs_base_name(word)) && is_compiler(fs_base_name(resolved));
    char *name = alloc_copy(fs_base_name(is_link ? resolved : word));
    free(resolved);
    free(path);
    return name;
}

/* Launchers such as ccache and env may stand before the compiler. Returns the position after it. */
static size_t read_compiler(Reader *reader, const Words *line) {
    const char *last = "";
    for (size_t i = 0; i < line->count && line->items[i][0] != '-' && line->items[i][0] != '@'; i++) {
        const char *word = line->items[i];
        if (is_like("@(cd|@(CPATH|C_INCLUDE_PATH|GCC_EXEC_PREFIX|CCC_OVERRIDE_OPTIONS)=*)", word))
            refuse(reader, alloc_format("its word %s needs a shell", word));
        if (is_like("+([A-Z_0-9])=*", word))
            continue;
        last = word;
        if (is_compiler(fs_base_name(word))) {
            reader->command->compiler = name_of_compiler(word, reader->folder);
            return i + 1;
        }
    }
    refuse(reader, *last ? alloc_format("its compiler, %s, is not the C compiler of GCC or Clang", last)
                         : alloc_copy("it names no compiler"));
    return line->count;
}

char *build_command_read(const Words *line, const char *folder, json_object *precompiled, BuildCommand *command) {
    *command = (BuildCommand){0};
    Reader reader = {folder, precompiled, command, .response_files_left = MOST_RESPONSE_FILES};
    Words words = {0};
    for (size_t i = read_compiler(&reader, line); i < line->count; i++)
        expand(&reader, line->items[i], &words);
    sort_into_stages(&reader, &words);
    read_stages(&reader);
    if (reader.sysroot)
        add_sysroot(&reader);

    if (reader.problem)
        build_command_free(command);
    for (Stage stage = DRIVER; stage < STAGE_COUNT; stage++)
        words_free(&reader.stages[stage]);
    words_free(&reader.header_folders);
    words_free(&words);
    free(reader.sysroot);
    return reader.problem;
}

BuildCommand build_command_of_record(json_object *flags, const char *root) {
    BuildCommand command = {0};
    Words line = {0};
    words_add(&line, "gcc");
    for (int i = 0; i < json_count(flags); i++)
        words_add(&line, json_text(json_item(flags, i), ""));
    free(build_command_read(&line, root, NULL, &command));
    words_free(&line);
    return command;
}

void build_command_free(BuildCommand *command) {
    free(command->compiler);
    free(command->target);
    words_free(&command->flags);
    words_free(&command->warnings);
    *command = (BuildCommand){0};
}
