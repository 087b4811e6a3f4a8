/* Runs the engine for a command. */
#ifndef HOLDFAST_CLI_ENGINE_CALL_H
#define HOLDFAST_CLI_ENGINE_CALL_H

#include "cli/command.h"
#include "cli/message.h"
#include "cli/words.h"
#include "common/process.h"
#include "common/settings.h"

#define ENGINE_FILE "lib/holdfast/holdfast-engine"

/* The engine's path, the verb, and the settings that were given as flags. */
Words engine_call_begin(const char *verb, const Settings *settings);

/* The same for work that takes a while: with its progress, and with what --timeout and --reproduce ask for. */
Words engine_call_begin_long(const char *verb, const Arguments *arguments);

/* The engine's answer, or NULL after a complaint. */
json_object *engine_call(const Words *command);

/* Complains of a run that failed. */
Status engine_explain_failure(const char *engine, const ProcessResult *answer);

#endif
