// Splitting a count of days into year, month and day gives a date that exists.
// Bug: the last day of a leap year spills into the next year.
#include <assert.h>

int unknown(void);

static int year, month, day;

static int is_leap(int y) {
    return (y % 4 == 0 && y % 100 != 0) || y % 400 == 0;
}

static int days_in_month(int y, int m) {
    if (m == 2)
        return 28 + is_leap(y);
    return m == 4 || m == 6 || m == 9 || m == 11 ? 30 : 31;
}

static void set_date(int days) {
    year = 2000;
    while (days > 365) {
        days -= 365 + is_leap(year);
        year++;
    }
    month = 1;
    while (days > days_in_month(year, month)) {
        days -= days_in_month(year, month);
        month++;
    }
    day = days;
}

int main(void) {
    int days = unknown();
    if (days < 1 || days > 100000)
        return 0;

    set_date(days);
    assert(1 <= month && month <= 12);
    assert(1 <= day && day <= days_in_month(year, month));
    return 0;
}
