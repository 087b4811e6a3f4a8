/* Takes a failed check's message apart: `holdfast: FILE:LINE: FUNCTION: GRADE check failed: CONDITION (VALUES)`.
 * Objects carry only the finished line, which keeps them small. A file's name can hold anything, so it is found
 * last. */
#include "runtime/runtime.h"

#include <string.h>

static char *find_last(char *text, const char *separator) {
    char *last = NULL;
    for (char *next = strstr(text, separator); next; next = strstr(next + 1, separator))
        last = next;
    return last;
}

/* Ends `text` at the last separator, and returns what followed it. */
static char *cut_tail(char *text, const char *separator) {
    char *at = find_last(text, separator);
    if (!at)
        return text + strlen(text);
    *at = '\0';
    return at + strlen(separator);
}

/* The values are in the last pair of parentheses; a name such as `(*p)->n` can hold more. */
static const char *cut_values(char *condition) {
    size_t length = strlen(condition);
    if (!strstr(condition, " = ") || condition[length - 1] != ')')
        return "";
    int depth = 0;
    for (size_t i = length - 1; i > 0; i--) {
        depth += (condition[i] == ')') - (condition[i] == '(');
        if (depth == 0) {
            condition[i - 1] = '\0';
            condition[length - 1] = '\0';
            return condition + i + 1;
        }
    }
    return "";
}

static unsigned read_number(const char *digits) {
    unsigned number = 0;
    for (; *digits >= '0' && *digits <= '9'; digits++)
        number = number * 10 + (unsigned)(*digits - '0');
    return number;
}

void holdfast_split_message(char *text, HoldfastFailure *failure) {
    static const char prefix[] = "holdfast: ";
    if (strncmp(text, prefix, sizeof prefix - 1) == 0)
        text += sizeof prefix - 1;
    char *condition = cut_tail(text, " check failed: ");
    failure->values = cut_values(condition);
    failure->condition = condition;
    failure->grade = cut_tail(text, ": ");
    failure->function = cut_tail(text, ": ");
    failure->line = read_number(cut_tail(text, ":"));
    failure->file = text;
}
