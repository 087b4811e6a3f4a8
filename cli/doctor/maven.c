/* Maven says nothing when it does not run holdfast-javac, so this looks for the reasons in a project's POMs, in their
 * parents, and in its class folders. */
#include "cli/doctor/doctor.h"
#include "common/alloc.h"
#include "common/fs.h"

#include <ftw.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { OPEN_FOLDERS = 16, MOST_PARENTS = 8 };

/* What the walk over the project has seen; nftw has no argument for it. */
static struct {
    bool is_healthy;
    size_t classes;
    size_t support_classes;
    char *advice; /* The flags that a POM wants in place of the usual ones, or NULL. */
} project;

static void blank_comments(char *text) {
    for (char *start; (start = strstr(text, "<!--"));) {
        const char *end = strstr(start, "-->");
        memset(start, ' ', end ? (size_t)(end - start) : strlen(start));
    }
}

/* The trimmed text of the first element with that name; malloc'd, and empty when there is none. */
static char *element(const char *xml, const char *name) {
    static const char blanks[] = " \t\r\n";
    char *opener = alloc_format("<%s>", name);
    char *closer = alloc_format("</%s>", name);
    const char *start = strstr(xml, opener);
    const char *end = start ? strstr(start, closer) : NULL;
    if (end) {
        start += strlen(opener);
        start += strspn(start, blanks);
        while (end > start && strchr(blanks, end[-1]))
            end--;
    }
    free(closer);
    free(opener);
    return end ? alloc_prefix(start, (size_t)(end - start)) : alloc_copy("");
}

/* NAME for a value that is just ${NAME}, else the usual property; malloc'd. */
static char *property_in(const char *value, const char *usual) {
    bool is_property = strncmp(value, "${", 2) == 0 && strchr(value, '}') == value + strlen(value) - 1;
    return is_property ? alloc_prefix(value + 2, strlen(value) - 3) : alloc_copy(usual);
}

/* A value in the compiler plugin's configuration is stronger than a -D flag. */
static void check_configuration(const char *path, const char *configuration) {
    char *fork = element(configuration, "fork");
    char *executable = element(configuration, "executable");
    char *compiler = element(configuration, "compilerId");
    const char *obstacle = NULL;
    if (strcmp(fork, "false") == 0)
        obstacle = "sets <fork>false</fork>, so Maven compiles in its own JVM; remove it, or make it true";
    else if (*executable && !fs_has_suffix(executable, "}") && !strstr(executable, "holdfast-javac"))
        obstacle = "names another <executable>; name holdfast-javac there, and that compiler in HOLDFAST_JAVAC";
    else if (*compiler && strcmp(compiler, "javac") != 0)
        obstacle = "sets a <compilerId> other than javac, which Holdfast cannot stand in for";
    if (obstacle)
        project.is_healthy = finding(false, "maven", "%s %s", path, obstacle);

    if (!project.advice && (*fork == '$' || *executable == '$')) {
        char *fork_name = property_in(fork, "maven.compiler.fork");
        char *executable_name = property_in(executable, "maven.compiler.executable");
        project.advice = alloc_format("-D%s=true -D%s=holdfast-javac, the properties that %s reads", fork_name,
                                      executable_name, fs_base_name(path));
        free(executable_name);
        free(fork_name);
    }
    free(compiler);
    free(executable);
    free(fork);
}

/* Where Maven keeps the parent once it has downloaded it. Like Java, this takes the home folder from the account. */
static char *parent_path(const char *pom) {
    const struct passwd *account = getpwuid(getuid());
    char *parent = element(pom, "parent");
    char *group = element(parent, "groupId");
    char *artifact = element(parent, "artifactId");
    char *version = element(parent, "version");
    for (char *dot; (dot = strchr(group, '.'));)
        *dot = '/';
    char *path = alloc_format("%s/.m2/repository/%s/%s/%s/%s-%s.pom", account ? account->pw_dir : "", group, artifact,
                              version, artifact, version);
    free(version);
    free(artifact);
    free(group);
    free(parent);
    return path;
}

static void check_pom(const char *path, int depth) {
    char *pom = fs_read_file(path, NULL);
    if (!pom)
        return;
    blank_comments(pom);
    for (const char *plugin = pom; (plugin = strstr(plugin, ">maven-compiler-plugin<")); plugin++) {
        const char *end = strstr(plugin, "</plugin>");
        char *configuration = alloc_prefix(plugin, end ? (size_t)(end - plugin) : strlen(plugin));
        check_configuration(path, configuration);
        free(configuration);
    }
    char *parent = parent_path(pom);
    if (depth < MOST_PARENTS)
        check_pom(parent, depth + 1);
    free(parent);
    free(pom);
}

static int visit(const char *path, const struct stat *status, int type, struct FTW *position) {
    (void)status;
    const char *name = path + position->base;
    if (type == FTW_D && position->level > 0 && (name[0] == '.' || strcmp(name, "src") == 0))
        return FTW_SKIP_SUBTREE;
    if (strcmp(name, "pom.xml") == 0 && !strstr(path, "/target/"))
        check_pom(path + strlen("./"), 0);
    if (strstr(path, "/target/classes/")) {
        project.classes += fs_has_suffix(name, ".class");
        project.support_classes += fs_has_suffix(name, "$$Holdfast.class");
    }
    return FTW_CONTINUE;
}

bool check_maven(void) {
    project.is_healthy = true;
    nftw(".", visit, OPEN_FOLDERS, FTW_PHYS | FTW_ACTIONRETVAL);
    const char *flags =
        project.advice ? project.advice : "-Dmaven.compiler.fork=true -Dmaven.compiler.executable=holdfast-javac";
    if (!project.is_healthy)
        return false;
    if (project.support_classes > 0)
        return finding(true, "maven", "%zu of the compiled classes have checks", project.support_classes);
    if (project.classes > 0)
        return finding(false, "maven",
                       "no compiled class has checks; Maven skips classes that are up to date, so if there are loops, "
                       "run mvn clean, then build with %s",
                       flags);
    return finding(true, "maven", "nothing is compiled yet; build with %s", flags);
}
