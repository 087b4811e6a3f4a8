/* Finds what compilers and linkers have left in a project, whatever the build tool. A product is known by its contents:
 * an object, a program or a library names its C files in its symbol table, and a jar lists its classes. */
#include "cli/run/probe.h"
#include "cli/run/run.h"
#include "common/file_tree.h"
#include "common/fs.h"
#include "common/json_fields.h"
#include "common/record_folder.h"

#include <ar.h>
#include <ctype.h>
#include <elf.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const char *start;
    size_t size;
} Bytes;

/* The folder that `make -C`, `cmake --build`, `mvn -f` or `gradle -p` is sent to by this word and the next, or NULL. */
static const char *folder_in(char *const *word) {
    static const char *const options[] = {"-C", "--directory", "--build", "-f", "--file", "-p", "--project-dir", NULL};
    static const char *const build_files[] = {"Makefile", "makefile",     "GNUmakefile",      "build.ninja",
                                              "pom.xml",  "build.gradle", "build.gradle.kts", NULL};
    const char *value = word_is_among(word[0], options) ? word[1] : NULL;
    if (!value && word_starts_with(word[0], "-C"))
        value = word[0] + strlen("-C");
    if (!value)
        return NULL;
    const char *folder = record_path_from(value, fs_has_suffix(value, "pom.xml") ? ".." : ".");
    for (const char *const *name = build_files; *name; name++) {
        if (access(arena_format("%s/%s", folder, *name), F_OK) == 0)
            return folder;
    }
    return NULL;
}

static void add_unless_covered(TextList *folders, const char *folder) {
    EACH(known, *folders) {
        if (strcmp(*known, folder) == 0 || fs_below(*known, folder))
            return;
    }
    PUSH(*folders, folder);
}

/* A home folder may be a git checkout, but what is built in it belongs to many projects. */
static bool is_a_project(const Settings *settings) {
    const char *home = getenv("HOME");
    bool is_home = home && strcmp(record_path_from(".", home), settings_root(settings)) == 0;
    return settings_root_is_marked(settings) && !is_home;
}

TextList products_folders(const Settings *settings, const Words *command) {
    TextList folders = {0};
    if (is_a_project(settings))
        PUSH(folders, settings_root(settings));
    for (size_t i = 0; i < command->count; i++) {
        const char *folder = folder_in(command->items + i);
        if (folder)
            add_unless_covered(&folders, folder);
    }
    if (folders.count == 0)
        PUSH(folders, record_path_from(".", "."));
    return folders;
}

static bool starts_with(Bytes bytes, const char *magic) {
    return bytes.size >= strlen(magic) && memcmp(bytes.start, magic, strlen(magic)) == 0;
}

static bool is_relocatable_object(Bytes bytes) {
    if (!starts_with(bytes, ELFMAG) || bytes.size < sizeof(Elf32_Ehdr))
        return false;
    const char *type = bytes.start + offsetof(Elf32_Ehdr, e_type);
    return bytes.start[EI_DATA] == ELFDATA2LSB ? type[0] == ET_REL : type[1] == ET_REL;
}

static bool is_in_a_file_name(char letter) {
    return isalnum((unsigned char)letter) || (unsigned char)letter > SCHAR_MAX || (letter && strchr("_-+.", letter));
}

/* What stands before each `ending`, back to the start of a file's name: "inflate" for "src/inflate.c". */
static TextList stems_before(Bytes bytes, const char *ending, size_t ending_size) {
    TextList stems = {0};
    const char *end = bytes.start + bytes.size;
    for (const char *at = bytes.start; (at = memmem(at, (size_t)(end - at), ending, ending_size)); at += ending_size) {
        const char *start = at;
        while (start > bytes.start && at - start < NAME_MAX && is_in_a_file_name(start[-1]))
            start--;
        if (start < at)
            PUSH(stems, arena_format("%.*s", (int)(at - start), start));
    }
    return stems;
}

static void add_source(Product *product, json_object *sources, const char *stem, const char *suffix) {
    const char *name = arena_format("%s%s", stem, suffix);
    if (json_field(sources, name))
        PUSH(product->sources, name);
}

static bool read_native_file(Product *product, Bytes bytes, json_object *sources) {
    TextList stems = stems_before(bytes, ".c", sizeof ".c");
    EACH(stem, stems)
        add_source(product, sources, *stem, ".c");
    /* A stripped program has only its own name to go by. */
    if (stems.count == 0) {
        const char *name = fs_base_name(product->path);
        add_source(product, sources, arena_format("%.*s", (int)strcspn(name, "."), name), ".c");
    }
    /* In a build folder outside the project, no source is in sight. */
    return product->sources.count > 0 || (stems.count > 0 && is_relocatable_object(bytes));
}

static bool read_class(Product *product, Bytes bytes, json_object *sources) {
    const char *name = fs_base_name(product->path);
    int folder_length = (int)(name - product->path);
    const char *top_level = arena_format("%.*s", (int)strcspn(name, "$."), name);
    const char *support = arena_format("%.*s%s" SUPPORT_CLASS, folder_length, product->path, top_level);
    product->has_java_checks = access(support, F_OK) == 0;
    /* These two declare no class, and so get no record. */
    if (strcmp(top_level, "package-info") != 0 && strcmp(top_level, "module-info") != 0)
        add_source(product, sources, top_level, ".java");
    return starts_with(bytes, "\xca\xfe\xba\xbe") && (product->has_java_checks || product->sources.count > 0);
}

/* A library's jar may well have a class of the same name as one of the project's, so no source is laid to its charge.
 */
static bool read_jar(Product *product, Bytes bytes, json_object *sources) {
    product->has_java_checks = memmem(bytes.start, bytes.size, SUPPORT_CLASS, strlen(SUPPORT_CLASS)) != NULL;
    TextList stems = stems_before(bytes, ".class", strlen(".class"));
    EACH(stem, stems) {
        if (!json_field(sources, arena_format("%s.java", *stem)))
            return product->has_java_checks;
    }
    return product->has_java_checks || stems.count > 0;
}

static bool read_contents(Product *product, Bytes bytes, json_object *sources) {
    if (starts_with(bytes, ELFMAG) || starts_with(bytes, ARMAG))
        return read_native_file(product, bytes, sources);
    if (fs_has_suffix(product->path, ".class"))
        return read_class(product, bytes, sources);
    if (fs_has_suffix(product->path, ".jar"))
        return read_jar(product, bytes, sources);
    /* To make, it is libtool's note on an object that is the target. */
    static const char libtool_note[] = "a libtool object file";
    return fs_has_suffix(product->path, ".lo") && memmem(bytes.start, bytes.size, libtool_note, strlen(libtool_note));
}

static bool read_product(Product *product, json_object *sources) {
    struct stat status;
    if (lstat(product->path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return false;
    int descriptor = open(product->path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    void *start = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    close(descriptor);
    if (start == MAP_FAILED)
        return false;
    product->modified = status.st_mtim;
    bool is_product = read_contents(product, (Bytes){start, (size_t)status.st_size}, sources);
    munmap(start, (size_t)status.st_size);
    return is_product;
}

Products products_find(TextList folders) {
    FilePaths candidates = {0};
    json_object *sources = json_object_new_object();
    EACH(folder, folders) {
        FilePaths files = file_tree_list(*folder, SKIP_GIT_FOLDERS);
        EACH(file, files) {
            if (probe_has_path(*file))
                continue;
            if (fs_has_suffix(*file, ".c") || fs_has_suffix(*file, ".java"))
                json_set_flag(sources, fs_base_name(*file), true);
            else
                PUSH(candidates, *file);
        }
    }
    Products products = {0};
    EACH(path, candidates) {
        Product product = {.path = *path};
        if (read_product(&product, sources))
            PUSH(products, product);
    }
    json_object_put(sources);
    return products;
}
