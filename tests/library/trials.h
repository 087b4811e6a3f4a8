/* What the program that libc_rows.py prints is built on: random valid arguments, and a watch over their memory. */
#ifndef HOLDFAST_TESTS_LIBRARY_TRIALS_H
#define HOLDFAST_TESTS_LIBRARY_TRIALS_H

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <malloc.h>
#include <math.h>
#include <printf.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>

typedef __int128 Exact;

typedef struct {
    const char *name;
    int line;
    void (*try_once)(va_list list); /* the list fits some_print_format */
} Subject;

extern const Subject SUBJECTS[];

#define ONE_OF(...) ((const char *[]){__VA_ARGS__}[below(sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))])

int below(int limit);
uint64_t some_bits(int most);
int some_letter(void);
double some_real(void);

/* These lie in watched memory. A buffer holds a string, and has room for any other. */
void *zeros(size_t size);
char *text_of(const char *text);
char *some_string(void);
void *some_block(void);
void *some_buffer(void);
char *some_path(void);
char *some_print_format(void); /* for an int, a string and a pointer to an int */
char *some_scan_format(void);  /* for two buffers */

/* A file or a pipe. One in a few is open the wrong way, or is a folder, so that calls fail too. */
int some_descriptor(void);
FILE *some_stream(void);

/* What the next call may write. */
enum { TO_ITS_END = -1 };
void allow(const void *start, Exact size);
void allow_errno(void);
void allow_anything(void);

void before_call(void);
void after_call(void);
void claim(bool holds, const char *text);
_Noreturn void absent(void);

#endif
