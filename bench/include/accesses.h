/* What the traced copy of a program from generators/buffers.py is compiled with. The driver is in accesses.c. */
#include <alloca.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_CONDITIONS = 256 };

/* A way into a program. */
struct entry {
    int seed;
    int is_outside; /* It calls a helper with any arguments, so a right program may fail. */
    void (*call)(void);
};

extern const struct entry entries[]; /* The last has no call. */
extern volatile int current_line;
extern char conditions[MOST_CONDITIONS + 1]; /* '1' where one held when it was last tested, '0' where not, else '-' */

int input(void);
int any_count(void);
void *any_buffer(size_t element_size);
long room(const void *pointer);
int is_string(const void *pointer);

void *traced_malloc(size_t size);
void *traced_calloc(size_t count, size_t size);
void *traced_realloc(void *old, size_t size);
char *traced_strdup(const char *text);
char *traced_fgets(char *line, int size, FILE *file);
long traced_read(int file, void *buffer, size_t size);
int traced_getchar(void);
_Noreturn void traced_exit(int status);

#ifndef DRIVER
#define AT (current_line = __LINE__)
#define ANY_BUFFER(type) ((type *)any_buffer(sizeof(type)))
#define malloc traced_malloc
#define calloc traced_calloc
#define realloc traced_realloc
#define strdup traced_strdup
#define fgets traced_fgets
#define read traced_read
#define getchar traced_getchar
#define exit traced_exit
#endif
