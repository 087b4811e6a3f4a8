/* The Java part of `holdfast doctor`. Maven says nothing when it does not run holdfast-javac, so this looks in a
 * project's POMs and class folders for the reasons. */
#include "cli/doctor.h"
#include "cli/java.h"
#include "cli/scratch.h"
#include "common/alloc.h"
#include "common/fs.h"
#include "common/process.h"

#include <errno.h>
#include <ftw.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { OPEN_FOLDERS = 16 };

/* What the walk over the project has seen; nftw has no argument for it. */
static struct {
    bool is_healthy;
    size_t classes;
    size_t support_classes;
} project;

static bool check_wrapper(const Settings *settings) {
    static const char sample[] = "class Sample { int f(int n) { int i = 0; while (i < n) i++; return i; } }\n";
    const char *source = scratch_file(".java");
    const char *dump = scratch_file(".jsonl");
    if (!source || !dump || !fs_write_atomically(source, sample, strlen(sample)))
        return finding(false, "java", "cannot write a temporary file: %s", strerror(errno));

    java_export_settings(settings);
    char *wrapper = process_own_file(NULL, JAVAC_WRAPPER_FILE);
    const char *argv[] = {"env",
                          "HOLDFAST_INCLUDE_FILES=*",
                          wrapper,
                          "--holdfast-lower",
                          "build",
                          dump,
                          "-XDshould-stop.ifNoError=FLOW",
                          source,
                          NULL};
    ProcessResult result;
    bool healthy = process_run(&(ProcessRequest){.argv = argv}, &result) && access(dump, R_OK) == 0;
    char *failure = process_failure(&result);
    if (healthy)
        finding(true, "java", "the plugin loads into javac");
    else
        finding(false, "java", "holdfast-javac %s", failure);
    free(failure);
    process_result_free(&result);
    free(wrapper);
    return healthy;
}

static void blank(char *text, const char *opener, const char *closer) {
    for (char *start; (start = strstr(text, opener));) {
        const char *end = strstr(start, closer);
        memset(start, ' ', end ? (size_t)(end - start) : strlen(start));
    }
}

static bool matches(const char *text, const char *pattern) {
    regex_t expression;
    if (regcomp(&expression, pattern, REG_EXTENDED | REG_NOSUB) != 0)
        return false;
    bool found = regexec(&expression, text, 0, NULL, 0) == 0;
    regfree(&expression);
    return found;
}

/* A value in the compiler plugin's configuration is stronger than a -D flag. */
static const char *obstacle_in(const char *configuration) {
    if (matches(configuration, "<fork>[[:space:]]*false"))
        return "sets <fork>false</fork>, so Maven compiles in its own JVM; remove it, or make it true";
    if (matches(configuration, "<executable>[[:space:]]*[^$[:space:]]") && !strstr(configuration, "holdfast-javac"))
        return "names another <executable>; name holdfast-javac there, and that compiler in HOLDFAST_JAVAC";
    if (strstr(configuration, "<compilerId>") && !matches(configuration, "<compilerId>[[:space:]]*javac[[:space:]]*<"))
        return "sets a <compilerId> other than javac, which Holdfast cannot stand in for";
    return NULL;
}

static void check_pom(const char *path) {
    char *pom = fs_read_file(path, NULL);
    if (!pom)
        return;
    blank(pom, "<!--", "-->");
    for (const char *plugin = pom; (plugin = strstr(plugin, ">maven-compiler-plugin<")); plugin++) {
        const char *end = strstr(plugin, "</plugin>");
        char *configuration = alloc_prefix(plugin, end ? (size_t)(end - plugin) : strlen(plugin));
        const char *obstacle = obstacle_in(configuration);
        if (obstacle)
            project.is_healthy = finding(false, "maven", "%s %s", path, obstacle);
        free(configuration);
    }
    free(pom);
}

static int visit(const char *path, const struct stat *status, int type, struct FTW *position) {
    (void)status;
    const char *name = path + position->base;
    if (type == FTW_D && position->level > 0 && (name[0] == '.' || strcmp(name, "src") == 0))
        return FTW_SKIP_SUBTREE;
    if (strcmp(name, "pom.xml") == 0 && !strstr(path, "/target/"))
        check_pom(path + strlen("./"));
    if (strstr(path, "/target/classes/")) {
        project.classes += fs_has_suffix(name, ".class");
        project.support_classes += fs_has_suffix(name, "$$Holdfast.class");
    }
    return FTW_CONTINUE;
}

static bool check_maven(void) {
    project.is_healthy = true;
    nftw(".", visit, OPEN_FOLDERS, FTW_PHYS | FTW_ACTIONRETVAL);
    if (!project.is_healthy)
        return false;
    if (project.support_classes > 0)
        return finding(true, "maven", "%zu of the compiled classes have checks", project.support_classes);
    if (project.classes > 0)
        return finding(
            false, "maven",
            "no compiled class has checks; Maven skips classes that are up to date, so if there are loops, "
            "run mvn clean, then build with -Dmaven.compiler.fork=true -Dmaven.compiler.executable=holdfast-javac");
    return finding(true, "maven", "nothing in the POMs keeps Maven from running holdfast-javac");
}

bool check_java(const Settings *settings) {
    bool is_maven = access("pom.xml", R_OK) == 0;
    char *jar = process_own_file(NULL, JAVAC_PLUGIN_FILE);
    char *javac = process_find_program("javac");
    bool has_jdk = javac || getenv("JAVA_HOME") || settings_text(settings, "javac");
    bool has_plugin = access(jar, R_OK) == 0;
    free(javac);
    free(jar);
    if (!has_plugin)
        return finding(!is_maven, "java", "Holdfast was built without a JDK, so it serves C alone");
    if (!has_jdk)
        return finding(!is_maven, "java", "there is no JDK here, so Holdfast serves C alone");
    bool healthy = check_wrapper(settings);
    return (!is_maven || check_maven()) && healthy;
}
