/* Says what annotate left alone, so that a file without new asserts is not taken for one that needs none. */
#include "cli/annotate/annotate.h"

#include <stdlib.h>

void notes_add(Document *document, const char *function, const char *reason) {
    json_object *functions = json_field(document->notes, reason);
    json_set_flag(functions ? functions : json_set_object(document->notes, reason), function, true);
}

void notes_print(const Document *document) {
    json_object_object_foreach(document->notes, reason, functions) {
        Words names = {0};
        size_t left = (size_t)json_object_object_length(functions);
        json_object_object_foreach(functions, name, unused) {
            (void)unused;
            words_add_format(&names, "%s%s", name, --left > 0 ? "," : "");
        }
        char *list = words_joined(&names);
        complain("%s: asserts are left out of %s: %s", document->path, list, reason);
        free(list);
        words_free(&names);
    }
}
