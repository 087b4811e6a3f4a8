#include "engine/project/assertions/assertions.h"
void attributes_add(Project *project, json_object **functions) {
    (void)project;
    (void)functions;
}
