/* Maven says nothing when it does not run holdfast-javac, so this looks for the reasons in a project's POMs, in their
 * parents, and in its class folders. */
#include "cli/doctor/doctor.h"
#include "cli/doctor/xml.h"
#include "common/fs.h"

#include <ftw.h>
#include <pwd.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { OPEN_FOLDERS = 16, MOST_PARENTS = 8 };

/* What the walk over the project has seen; nftw has no argument for it. */
static struct {
    bool is_healthy;
    size_t classes;
    size_t support_classes;
    const char *advice; /* The flags that a POM wants in place of the usual ones, or NULL. */
} project;

/* NAME for a value that is just ${NAME}, else the usual property. */
static const char *property_in(const char *value, const char *usual) {
    bool is_property = strncmp(value, "${", 2) == 0 && strchr(value, '}') == value + strlen(value) - 1;
    return is_property ? arena_format("%.*s", (int)strlen(value) - 3, value + 2) : usual;
}

/* A value in the compiler plugin's configuration is stronger than a -D flag. */
static void check_configuration(const char *path, const XmlElement *configuration) {
    const char *fork = xml_child_text(configuration, "fork");
    const char *executable = xml_child_text(configuration, "executable");
    const char *compiler = xml_child_text(configuration, "compilerId");
    const char *obstacle = NULL;
    if (strcasecmp(fork, "false") == 0)
        obstacle = "sets <fork>false</fork>, so Maven compiles in its own JVM; remove it, or make it true";
    else if (*executable && !fs_has_suffix(executable, "}") && !strstr(executable, "holdfast-javac"))
        obstacle = "names another <executable>; name holdfast-javac there, and that compiler in HOLDFAST_JAVAC";
    else if (*compiler && strcmp(compiler, "javac") != 0)
        obstacle = "sets a <compilerId> other than javac, which Holdfast cannot stand in for";
    if (obstacle)
        project.is_healthy = finding(false, "maven", "%s %s", path, obstacle);

    if (!project.advice && (*fork == '$' || *executable == '$'))
        project.advice = arena_format("-D%s=true -D%s=holdfast-javac, the properties that %s reads",
                                      property_in(fork, "maven.compiler.fork"),
                                      property_in(executable, "maven.compiler.executable"), fs_base_name(path));
}

/* A plugin is configured as a whole, or in one of its executions. */
static bool configures_compiler(const XmlElement *element) {
    const XmlElement *holder = element->parent;
    if (!holder || strcmp(element->name, "configuration") != 0)
        return false;
    if (strcmp(holder->name, "execution") == 0 && holder->parent)
        holder = holder->parent->parent;
    return holder && strcmp(holder->name, "plugin") == 0 &&
           strcmp(xml_child_text(holder, "artifactId"), "maven-compiler-plugin") == 0;
}

/* Where Maven keeps the parent once it has downloaded it. Like Java, this takes the home folder from the account. */
static const char *parent_path(const XmlElement *parent) {
    const struct passwd *account = getpwuid(getuid());
    char *group = arena_format("%s", xml_child_text(parent, "groupId"));
    const char *artifact = xml_child_text(parent, "artifactId");
    const char *version = xml_child_text(parent, "version");
    for (char *dot; (dot = strchr(group, '.'));)
        *dot = '/';
    return arena_format("%s/.m2/repository/%s/%s/%s/%s-%s.pom", account ? account->pw_dir : "", group, artifact,
                        version, artifact, version);
}

static void check_pom(const char *path, int depth) {
    XmlElements pom = {0};
    const char *error = xml_read(path, &pom);
    if (error || pom.count == 0) {
        project.is_healthy = finding(false, "maven", "cannot read %s", error ? error : path);
        return;
    }
    EACH(element, pom) {
        if (configures_compiler(*element))
            check_configuration(path, *element);
    }
    const char *parent = parent_path(xml_child(pom.at[0], "parent"));
    if (depth < MOST_PARENTS && access(parent, F_OK) == 0)
        check_pom(parent, depth + 1);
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
