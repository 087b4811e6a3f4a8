/* Finds the JDK as Maven's own launcher does, and builds javac's command line. The user's words are passed on unread,
 * so every option, @argfile and -J flag means what it always did. */
#include "javac-wrapper/jdk.h"

#include "common/alloc.h"
#include "common/fs.h"
#include "common/process.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define PLUGIN_JAR "lib/holdfast/holdfast-javac.jar"

enum { OLDEST_JDK = 17 };

static const char *const internal_packages[] = {"api", "code", "comp", "jvm", "main", "parser", "tree", "util"};
enum { PACKAGE_COUNT = sizeof internal_packages / sizeof internal_packages[0] };

/* A link named javac may lead back to this program. */
static bool is_another_program(const char *path) {
    char *resolved = fs_resolve(path);
    const char *name = fs_base_name(resolved);
    bool is_another = strcmp(name, "holdfast-javac") != 0 && strcmp(name, "holdfast-shim") != 0;
    free(resolved);
    return is_another;
}

char *jdk_find_javac(const Settings *settings) {
    const char *chosen = settings_text(settings, "javac");
    if (chosen)
        return process_find_program_if(chosen, is_another_program);

    const char *home = getenv("JAVA_HOME");
    if (home && *home) {
        char *path = fs_join(home, "bin/javac");
        char *found = process_find_program_if(path, is_another_program);
        free(path);
        if (found)
            return found;
    }
    return process_find_program_if("javac", is_another_program);
}

/* From the JDK's release file, which spares starting it. 0 when it has none; 1 for Java 8 and before. */
static long feature_version(const char *javac) {
    static const char key[] = "JAVA_VERSION=\"";
    char *resolved = fs_resolve(javac);
    char *folder = fs_parent(resolved);
    char *path = fs_join(folder, "../release");
    char *release = fs_read_file(path, NULL);
    const char *line = release ? strstr(release, key) : NULL;
    long version = line ? strtol(line + strlen(key), NULL, 10) : 0;
    free(release);
    free(path);
    free(folder);
    free(resolved);
    return version;
}

char *jdk_obstacle(const char *javac) {
    long version = feature_version(javac);
    if (version > 0 && version < OLDEST_JDK)
        return alloc_format("%s is older than JDK %d", javac, OLDEST_JDK);

    char *jar = process_own_file(NULL, PLUGIN_JAR);
    char *obstacle = NULL;
    if (access(jar, R_OK) != 0)
        obstacle = alloc_format("%s is missing; build Holdfast again with a JDK installed", jar);
    free(jar);
    return obstacle;
}

/* javac splits the plugin's option at spaces, so values are URL-encoded. */
static char *plugin_option(const char *const *options) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return alloc_copy("-Xplugin:Holdfast");
    fputs("-Xplugin:Holdfast", stream);
    for (const char *const *option = options; *option; option += 2) {
        fprintf(stream, " %s=", option[0]);
        for (const unsigned char *byte = (const unsigned char *)option[1]; *byte; byte++)
            fprintf(stream, isalnum(*byte) || *byte == '/' ? "%c" : "%%%02X", *byte);
    }
    fclose(stream);
    return text;
}

static const char **command_with_room(const char *javac, size_t room, char *const *arguments) {
    size_t count = 0;
    while (arguments[count])
        count++;
    const char **command = alloc_zeroed((1 + room + count + 1) * sizeof *command);
    command[0] = javac;
    memcpy(command + 1 + room, arguments, count * sizeof *command);
    return command;
}

const char *const *jdk_plain_command(const char *javac, char *const *arguments) {
    return command_with_room(javac, 0, arguments);
}

/* As a module of javac's own JVM, the plugin is found without touching the build's class path or processor path. */
const char *const *jdk_command_with_plugin(const char *javac, const char *const *options, char *const *arguments) {
    const char **command = command_with_room(javac, PACKAGE_COUNT + 4, arguments);
    const char **next = command + 1;
    /* javac ends before the optimising JIT pays for itself. A -J flag of the user's comes later, and wins. */
    *next++ = "-J-XX:TieredStopAtLevel=1";
    char *jar = process_own_file(NULL, PLUGIN_JAR);
    *next++ = alloc_format("-J--module-path=%s", jar);
    free(jar);
    *next++ = "-J--add-modules=holdfast.javac";
    for (size_t i = 0; i < PACKAGE_COUNT; i++)
        *next++ =
            alloc_format("-J--add-exports=jdk.compiler/com.sun.tools.javac.%s=holdfast.javac", internal_packages[i]);
    *next = plugin_option(options);
    return command;
}
