/* Runs the engine that lies beside the plugin, in a process of its own so that nothing it does can hurt the
 * compiler. */
#include "gcc-plugin/engine.h"

#include "common/process.h"
#include "gcc-plugin/diagnostics.h"

#include <dlfcn.h>

namespace holdfast {

/* The engine has its own budgets and stops a hung solver, so this is only the last line of defence. */
static const int ENGINE_TIMEOUT_SECONDS = 1800;
static const uint64_t LONGEST_WAIT_FOR_MODEL = 1000000;
static const int DEEPEST_REPLY = 256;

static std::string engine_path() {
    Dl_info plugin = {};
    if (!dladdr(&DEEPEST_REPLY, &plugin) || !plugin.dli_fname)
        return "holdfast-engine";
    char *resolved = lrealpath(plugin.dli_fname);
    std::string folder(resolved, lbasename(resolved) - resolved);
    free(resolved);
    return folder + "holdfast-engine";
}

static json_object *parse_reply(const ProcessResult &result) {
    json_tokener *tokener = json_tokener_new_ex(DEEPEST_REPLY);
    json_object *reply = json_tokener_parse_ex(tokener, result.output, -1);
    json_tokener_free(tokener);
    if (!reply)
        note_failure("the engine's reply is not JSON");
    return reply;
}

json_object *ask_engine(const std::string &unit, const std::vector<std::string> &flags, uint64_t model_seconds) {
    std::string path = engine_path();
    std::vector<const char *> words = {path.c_str(), "build"};
    for (const std::string &flag : flags)
        words.push_back(flag.c_str());
    words.push_back(nullptr);

    int timeout = ENGINE_TIMEOUT_SECONDS + (int)MIN(model_seconds, LONGEST_WAIT_FOR_MODEL);
    ProcessRequest request = {words.data(), unit.data(), unit.size(), timeout};
    ProcessResult result = {};
    json_object *reply = nullptr;
    if (process_run(&request, &result)) {
        reply = parse_reply(result);
    } else {
        char *failure = process_failure(&result);
        note_failure(path + " " + failure);
        free(failure);
    }
    process_result_free(&result);
    return reply;
}

} // namespace holdfast
