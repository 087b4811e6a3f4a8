/* Prints the name of a file's backup. */
#include <stdio.h>
#include <string.h>

int print_backup_name(const char *file) {
    char name[32];
#ifdef FIXED
    if (strlen(file) >= sizeof name - 4)
#else
    if (strlen(file) >= sizeof name) /* BUG */
#endif
        return -1;
    strcpy(name, file);
    strcat(name, ".bak"); /* FAILS */
    return puts(name);
}

#ifdef DRIVER
int main(void) {
    print_backup_name("quarterly-report-2020-v12.txt");
}
#endif
