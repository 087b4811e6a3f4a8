/* holdfast-cc: gcc with the plugin, for builds that set their own CFLAGS. It adds flags only when C is being compiled
 * and the plugin is known to load, and then becomes the compiler, so output, signals and status are the compiler's. */
#include "cli/cc/cc.h"
#include "cli/plugin.h"
#include "common/arena.h"
#include "common/fs.h"
#include "common/lineage.h"
#include "common/stamp.h"

#include <stdlib.h>
#include <string.h>

/* A worker may run a script that runs holdfast-cc. */
enum { DISTCCD_GENERATIONS = 2 };

static PluginOutcome add_plugin(Words *command, const Settings *settings, const char *source) {
    PluginOutcome outcome = plugin_add(command, command, settings);
    if (outcome != PLUGIN_ADDED)
        return outcome;
    char *stamp = stamp_of_setup(settings, source, NULL);
    words_add_format(command, PLUGIN_ARGUMENT "digest=%s", stamp);
    free(stamp);
    /* A source in a response file may belong to another project, whose settings only the plugin finds. */
    if (source)
        setenv(STAMP_IS_PASSED, "1", 1);
    if (stamp_must_compile(settings))
        setenv("CCACHE_RECACHE", "1", 1);
    return PLUGIN_ADDED;
}

/* CC is not consulted: it usually names this program, and in a cross build it names the other machine's compiler.
 * A script that calls holdfast-cc again cannot be recognised by its name, so the environment counts the nesting. */
static Words choose_compiler(void) {
    const char *depth = getenv(WRAPPER_DEPTH);
    if (depth && strcmp(depth, "2") == 0)
        return (Words){0};
    Words compiler = depth ? (Words){0} : compiler_from_variable("HOLDFAST_CC");
    setenv(WRAPPER_DEPTH, depth ? "2" : "1", 1);
    return compiler.count > 0 ? compiler : compiler_on_path();
}

static int compile_here(Words *command, const Invocation *invocation) {
    PluginOutcome outcome = PLUGIN_LEFT_OUT;
    /* At a link with -flto the plugin makes room for the code that it added. */
    bool needs_plugin = invocation->compiles_c || (invocation->uses_lto && !invocation->skips_link);
    if (needs_plugin && !invocation->writes_no_code && !invocation->has_plugin) {
        Settings *settings = invocation_settings(invocation);
        outcome = add_plugin(command, settings, invocation->source);
        settings_free(settings);
    }
    if (outcome == PLUGIN_REQUIRED)
        return STATUS_ERROR;
    invocation_add_arguments(invocation, outcome == PLUGIN_ADDED || invocation->has_plugin, command);
    return become(command);
}

static int compile(Words *compiler, const Invocation *invocation) {
    int status;
    if (preprocess_for_launcher(compiler, invocation, &status) || compile_through_distcc(compiler, invocation, &status))
        return status;
    if (!invocation->source || invocation->writes_no_code)
        return compile_here(compiler, invocation);
    json_object *context = fs_has_suffix(invocation->source, ".i") ? context_read(invocation->source) : NULL;
    if (context)
        status = compile_for_client(compiler, invocation, context);
    else if (lineage_find("distccd", DISTCCD_GENERATIONS))
        status = complain("this distcc worker was sent no settings: the client must preprocess with holdfast-cc");
    else
        status = compile_here(compiler, invocation);
    json_object_put(context);
    return status;
}

int main(int argc, char **argv) {
    Words compiler = choose_compiler();
    if (compiler.count == 0)
        return complain("gcc leads back to holdfast-cc; set HOLDFAST_CC to the real compiler");
    arena_switch(arena_new());
    Invocation invocation = invocation_classify(argv + (argc > 0));
    int status = compile(&compiler, &invocation);
    words_free(&compiler);
    return status;
}
