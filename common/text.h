/* Blanks, in lines that people write. */
#ifndef HOLDFAST_COMMON_TEXT_H
#define HOLDFAST_COMMON_TEXT_H

#include <stdbool.h>

#define TEXT_BLANKS " \t\r"

/* Cuts the last blanks off in place, and returns what follows the first. */
char *text_trim(char *line);
bool text_is_same_but_for_blanks(const char *x, const char *y);

#endif
