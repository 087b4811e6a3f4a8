/* To find out how much sprintf will write takes as long as the call itself. Most formats cannot fill their buffer
 * whatever the arguments are, and that can be seen here. A limit that is too low only costs a check. */
#include "gcc-plugin/bounds/bounds.h"

namespace holdfast {

static const HOST_WIDE_INT NO_LIMIT = -1;

static HOST_WIDE_INT read_count(const char *&at) {
    HOST_WIDE_INT count = 0;
    for (; ISDIGIT(*at); at++)
        count = std::min<HOST_WIDE_INT>(count * 10 + (*at - '0'), INT_MAX);
    return count;
}

/* `precision` is negative when none is given. */
static HOST_WIDE_INT longest_value(char conversion, HOST_WIDE_INT precision, bool is_long) {
    static const HOST_WIDE_INT INT_LETTERS = sizeof "-2147483648" - 1;
    static const HOST_WIDE_INT LONG_LETTERS = sizeof "01777777777777777777777" - 1;
    static const HOST_WIDE_INT AROUND_DIGITS = sizeof "-.e+308" - 1;
    static const HOST_WIDE_INT USUAL_PRECISION = 6;
    if (conversion == '%' || (conversion == 'c' && !is_long))
        return 1;
    if (conversion == 's')
        return precision;
    if (strchr("diuxXop", conversion))
        return std::max(precision + 2, is_long || strchr("op", conversion) ? LONG_LETTERS : INT_LETTERS);
    if (strchr("gGeE", conversion))
        return (precision < 1 ? USUAL_PRECISION : precision) + AROUND_DIGITS + (TOLOWER(conversion) == 'e');
    return NO_LIMIT;
}

/* From after the percent sign to after the conversion. */
static HOST_WIDE_INT longest_directive(const char *&at) {
    at += strspn(at, "-+ #0");
    HOST_WIDE_INT width = read_count(at);
    HOST_WIDE_INT precision = *at == '.' ? read_count(++at) : NO_LIMIT;
    at += strspn(at, "h");
    size_t modifiers = strspn(at, "ljzt");
    at += modifiers;
    HOST_WIDE_INT letters = *at ? longest_value(*at++, precision, modifiers > 0) : NO_LIMIT;
    return letters < 0 ? NO_LIMIT : std::max(width, letters);
}

HOST_WIDE_INT longest_output(const char *format) {
    HOST_WIDE_INT total = 1;
    for (const char *at = format; at && *at;) {
        HOST_WIDE_INT letters = *at++ == '%' ? longest_directive(at) : 1;
        if (letters < 0)
            return NO_LIMIT;
        total += letters;
    }
    return format ? total : NO_LIMIT;
}

} // namespace holdfast
