/* Quotes source in findings. A column counts bytes from 1, and is 0 when it is not known; `expr` may be NULL. */
#ifndef HOLDFAST_CLI_EXCERPT_H
#define HOLDFAST_CLI_EXCERPT_H

void excerpt_print(const char *text, int line, int column, const char *expr);
/* Where `expr` is written around the column; with no column, its only place. NULL when a macro hides it, for example.
 */
const char *excerpt_find(const char *text, int column, const char *expr);
/* The assert on a line of source, as it is written. */
const char *excerpt_of_assert(const char *text, int column);

#endif
