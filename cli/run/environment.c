/* A build may name its compiler in a way that no variable overrides, such as `CC = gcc`, or /usr/bin/cc in build.ninja.
 * So Holdfast steps in below the build's choice:
 *
 *     GCC      looks for its compiler proper, cc1, in COMPILER_PATH, and finds a shim there
 *     javac    is a shim on PATH
 *     Maven    loads an extension that MAVEN_OPTS names
 *     Gradle   gets the init script, from a shim on PATH or on its command line
 *
 * None of this is written into a build's files, so the next plain build is plain. */
#include "cli/run/run.h"
#include "cli/scratch.h"
#include "cli/shim/shim.h"
#include "common/fs.h"
#include "common/process.h"
#include "common/settings_table.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAVEN_EXTENSION "lib/holdfast/holdfast-maven.jar"

/* Moves malloc'd text into the arena. NULL becomes empty. */
static const char *kept(char *text) {
    const char *copy = arena_format("%s", text ? text : "");
    free(text);
    return copy;
}

static const char *own_file(const char *relative) {
    return kept(process_own_file(NULL, relative));
}

static void prepend(const char *variable, const char *item, const char *separator) {
    const char *rest = getenv(variable);
    setenv(variable, rest && *rest ? arena_format("%s%s%s", item, separator, rest) : item, 1);
}

/* A build moves from folder to folder, so paths are made absolute. */
static void export_flags(const Settings *settings) {
    for (const SettingSpec *spec = setting_specs; spec < setting_specs + setting_count; spec++) {
        const char *variable = kept(setting_variable(spec));
        const char *value = settings_text(settings, spec->name);
        bool is_from_variable = strcmp(settings_origin(settings, spec->name), variable) == 0;
        bool is_path = value && (spec->kind == SETTING_PATH || (spec->kind == SETTING_PROGRAM && strchr(value, '/')));
        if (is_path && value[0] != '/')
            value = kept(fs_join(kept(fs_resolve(".")), value));
        if (settings_is_from_flag(settings, spec->name) || (is_from_variable && is_path))
            setenv(variable, value ? value : "", 1);
    }
}

/* The shim is there only for a tool that is installed, so that `command -v gradle` stays truthful. */
static void add_shim_to_path(const char *tool) {
    if (*kept(process_find_program(tool)))
        prepend("PATH", own_file(arena_format(SHIM_FOLDER "/%s", tool)), ":");
}

/* Scripts such as mvnw find the JDK by following the javac on PATH, which is about to be the shim. */
static void name_the_jdk(void) {
    const char *home = getenv("JAVA_HOME");
    const char *javac = kept(process_find_program("javac"));
    const char *java = kept(process_find_program("java"));
    if ((home && *home) || !*javac || !*java)
        return;
    const char *folder = kept(fs_parent(kept(fs_resolve(javac))));
    const char *jdk = kept(fs_parent(folder));
    bool is_one_jdk = strcmp(folder, kept(fs_parent(kept(fs_resolve(java))))) == 0;
    if (is_one_jdk && access(arena_format("%s/release", jdk), F_OK) == 0)
        setenv("JAVA_HOME", jdk, 1);
}

/* Maven's launcher splits MAVEN_OPTS at blanks, and knows no quotes. A path with one is reached through a link. */
static const char *without_blanks(const char *path) {
    if (!strpbrk(path, " \t\n*?["))
        return path;
    const char *link = scratch_file(".jar");
    return link && symlink(path, link) == 0 ? link : path;
}

/* The property is a list, and of two options that set it the later wins. */
static void add_maven_extension(const char *jar) {
    static const char option[] = "-Dmaven.ext.class.path=";
    const char *options = getenv("MAVEN_OPTS");
    const char *given = options ? strstr(options, option) : NULL;
    if (!given) {
        prepend("MAVEN_OPTS", arena_format("%s%s", option, jar), " ");
        return;
    }
    const char *list = given + strlen(option);
    setenv("MAVEN_OPTS", arena_format("%.*s%s:%s", (int)(list - options), options, jar, list), 1);
}

static void prepare_java(void) {
    const char *extension = own_file(MAVEN_EXTENSION);
    if (access(extension, R_OK) != 0)
        return;
    name_the_jdk();
    add_shim_to_path("javac");
    add_shim_to_path("gradle");
    add_maven_extension(without_blanks(extension));
    setenv("HOLDFAST_WRAPPER_JAVAC", own_file("bin/holdfast-javac"), 1);
}

static bool prepare_c(void) {
    const char *folder = own_file(SHIM_FOLDER "/gcc");
    const char *shim = arena_format("%s/cc1", folder);
    if (access(shim, X_OK) != 0) {
        complain("cannot run %s: %s; install Holdfast again", shim, strerror(errno));
        return false;
    }
    if (strchr(folder, ':')) {
        complain("%s cannot be put on a search path; install Holdfast under a path with no colon", folder);
        return false;
    }
    prepend("COMPILER_PATH", folder, ":");
    /* ccache would skip a compilation that must be recorded, and hand an object with checks to a later plain build. */
    unsetenv("CCACHE_NODISABLE");
    setenv("CCACHE_DISABLE", "1", 1);
    /* A distcc worker would compile without the plugin. */
    setenv("DISTCC_HOSTS", "localhost", 1);
    return true;
}

bool environment_prepare(const Run *run) {
    export_flags(run->settings);
    setenv("HOLDFAST_RECORD", run->records, 1);
    /* A run within a run, as from a Makefile's recipe, finds the shims in place. */
    if (getenv(SHIMS_ARE_ON))
        return true;
    setenv(SHIMS_ARE_ON, "1", 1);
    prepare_java();
    return prepare_c();
}

/* Gradle takes an init script only from its command line or its home, and ./gradlew is not looked up on PATH. */
static bool is_gradle_by_path(const char *word) {
    const char *name = fs_base_name(word);
    if (strcmp(name, "gradlew") == 0)
        return true;
    return name != word && strcmp(name, "gradle") == 0 && *kept(process_find_program(word));
}

/* The program may follow a launcher, as in `sh gradlew` or `env CI=1 ./gradlew`. Elsewhere its name is only a file's.
 */
static size_t index_of_program(const Words *command) {
    static const char *const launchers[] = {"sh", "bash", "env", "nice", "nohup", "time", "timeout", "xvfb-run", NULL};
    if (!word_is_among(fs_base_name(command->items[0]), launchers))
        return 0;
    for (size_t i = 1; i < command->count; i++) {
        if (is_gradle_by_path(command->items[i]) && !strchr(command->items[i], ' '))
            return i;
    }
    return 0;
}

Words environment_adapt_command(const Words *command) {
    Words adapted = {0};
    size_t program = index_of_program(command);
    for (size_t i = 0; i < command->count; i++) {
        words_add(&adapted, command->items[i]);
        if (i == program && is_gradle_by_path(command->items[i]))
            gradle_add_init_script(&adapted, command->items + i + 1);
    }
    return adapted;
}
