/* The JSON-lines log. Each failure is one write to a file opened for appending, so lines from several threads and
 * processes do not mix. */
#include "runtime/runtime.h"

#include <fcntl.h>
#include <stddef.h>
#include <time.h>
#include <unistd.h>

/* Escaping at most doubles the message's parts; the rest is for the keys and numbers. */
enum { LONGEST_ENTRY = 2 * HOLDFAST_LONGEST_MESSAGE + 256 };

typedef struct {
    char text[LONGEST_ENTRY];
    size_t length;
} Entry;

static void put_letter(Entry *entry, char letter) {
    if (entry->length < sizeof entry->text)
        entry->text[entry->length++] = letter;
}

static void put(Entry *entry, const char *text) {
    for (; *text; text++)
        put_letter(entry, *text);
}

static void put_digits(Entry *entry, unsigned long long number) {
    if (number >= 10)
        put_digits(entry, number / 10);
    put_letter(entry, (char)('0' + number % 10));
}

/* The plugin lets no control character into a message. */
static void put_field(Entry *entry, const char *key, const char *value) {
    put(entry, ",\"");
    put(entry, key);
    put(entry, "\":\"");
    for (; *value; value++) {
        if (*value == '"' || *value == '\\')
            put_letter(entry, '\\');
        put_letter(entry, *value);
    }
    put_letter(entry, '"');
}

void holdfast_append_to_log(const char *path, const HoldfastFailure *failure) {
    static const char *const action_names[] = {
        [HOLDFAST_ABORT] = "abort", [HOLDFAST_LOG] = "log", [HOLDFAST_TRAP] = "trap"};
    Entry entry = {.length = 0};
    put(&entry, "{\"time\":");
    put_digits(&entry, (unsigned long long)time(NULL));
    put(&entry, ",\"pid\":");
    put_digits(&entry, (unsigned long long)getpid());
    put_field(&entry, "file", failure->file);
    put(&entry, ",\"line\":");
    put_digits(&entry, failure->line);
    put_field(&entry, "function", failure->function);
    put_field(&entry, "grade", failure->grade);
    put_field(&entry, "condition", failure->condition);
    put_field(&entry, "values", failure->values);
    put_field(&entry, "action", action_names[failure->action]);
    put(&entry, "}\n");

    int file = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0)
        return;
    holdfast_write(file, entry.text, entry.length);
    close(file);
}
