/* Finds the Java method that --entry names. Its symbol is like "shop.Cart.add(int)", which nobody wants to type. */
#include "cli/message.h"
#include "cli/prove/prove.h"
#include "cli/results.h"
#include "common/alloc.h"

#include <stdlib.h>
#include <string.h>

char *java_entry_symbol(const Words *units, const char *name) {
    char *wanted = alloc_format(".%s(", name);
    char *found = NULL;
    size_t matches = 0;
    for (size_t i = 0; i < units->count; i++) {
        json_object *unit = json_object_from_file(units->items[i]);
        json_object *functions = json_field(unit, "functions");
        for (int j = 0; j < json_count(functions); j++) {
            const char *symbol = results_text(json_item(functions, j), "symbol");
            char *dotted = alloc_format(".%s", symbol ? symbol : "");
            if (strstr(dotted, wanted) && matches++ == 0)
                found = alloc_copy(dotted + 1);
            free(dotted);
        }
        json_object_put(unit);
    }
    free(wanted);
    if (matches == 1)
        return found;
    if (found)
        complain("several methods are called %s; name one in full, such as '%s'", name, found);
    free(found);
    return alloc_copy(name);
}
