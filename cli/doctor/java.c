/* The Java part of `holdfast doctor`: whether there is a JDK, and whether the plugin loads into it. */
#include "cli/doctor/doctor.h"
#include "cli/lower/lower.h"
#include "cli/scratch.h"
#include "common/fs.h"
#include "common/process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define JAVAC_PLUGIN_FILE "lib/holdfast/holdfast-javac.jar"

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
