/* Runs the engine on a unit. */
#ifndef HOLDFAST_PLUGIN_ENGINE_H
#define HOLDFAST_PLUGIN_ENGINE_H

#include "gcc-plugin/compat.h"

namespace holdfast {

/* The engine's reply, which the caller must put, or null after noting what went wrong. */
json_object *ask_engine(const std::string &unit, const std::vector<std::string> &flags, uint64_t model_seconds);

} // namespace holdfast

#endif
