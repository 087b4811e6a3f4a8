/* The other end of the javac plugin's EngineLink. */
#ifndef HOLDFAST_JAVAC_WRAPPER_SERVE_H
#define HOLDFAST_JAVAC_WRAPPER_SERVE_H

/* Answers each line of standard input with one line of JSON, until the input ends. Returns an exit status. */
#include <stdbool.h>

int serve(bool annotates);

#endif
