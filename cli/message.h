/* Output that may quote a user's text. Each call prints exactly one line, free of control characters. */
#ifndef HOLDFAST_CLI_MESSAGE_H
#define HOLDFAST_CLI_MESSAGE_H

#include <json-c/json.h>

typedef enum { STATUS_OK, STATUS_NOT_PROVED, STATUS_ERROR } Status;

void print_line(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Prints "holdfast: …" on standard error, and returns STATUS_ERROR. */
Status complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Prints indented JSON, as many lines as it takes. */
void print_json(json_object *value);

#endif
