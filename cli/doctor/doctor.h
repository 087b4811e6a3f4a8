/* The parts of `holdfast doctor`. */
#ifndef HOLDFAST_CLI_DOCTOR_DOCTOR_H
#define HOLDFAST_CLI_DOCTOR_DOCTOR_H

#include "common/settings.h"

/* Prints one line of the diagnosis, and returns `healthy`. */
bool finding(bool healthy, const char *part, const char *format, ...) __attribute__((format(printf, 3, 4)));

/* Tries holdfast-javac, and looks at the Maven project in the current folder if there is one. */
bool check_java(const Settings *settings);
bool check_maven(void);

#endif
