/* Has a bug on purpose: nothing compares `days` with the array's size, so a ninth day overwrites the balance. */
#include <stdio.h>
#include <stdlib.h>

static struct {
    int spent[8];
    int balance;
    int limit;
} account = {.balance = 500, .limit = 100};

static void reset_days(int days) {
    for (int day = 0; day < days; day++)
        account.spent[day] = 0;
}

int main(int argc, char **argv) {
    reset_days(argc > 1 ? (int)strtol(argv[1], NULL, 10) : 7);
    printf("balance: %d\n", account.balance);
    return 0;
}
