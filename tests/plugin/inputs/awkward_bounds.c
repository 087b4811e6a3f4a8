/* Correct loops that look as if they ran past an array or divided by zero. */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

struct text {
    int length;
    char data[1];
};

static int table[8] = {1, 1, 1, 1, 1, 0, 1, 1};
static jmp_buf escape;

static int trailing_array(int length) {
    struct text *text = malloc(sizeof *text + length);
    int sum = 0;
    for (text->length = 0; text->length < length; text->length++)
        text->data[text->length] = 2;
    for (int i = 0; i < length; i++)
        sum += text->data[i];
    free(text);
    return sum;
}

static int address_of_the_end(int n) {
    int count = 0;
    for (int i = 0; i <= n; i++)
        count += &table[i] != &table[8];
    return count;
}

static int never_entered(int from, int to, int divisor) {
    int sum = 0;
    for (int i = from; i < to; i++)
        sum += table[i] / divisor;
    return sum;
}

static int ends_at_sentinel(int n) {
    int i = 0;
    while (i < n && table[i] != 0)
        i++;
    return i;
}

static void leave_at(int i, int last) {
    if (i == last)
        longjmp(escape, 1);
}

static void left_by_a_call(int n) {
    for (int i = 0; i < n; i++) {
        leave_at(i, 8);
        printf("%d", table[i]);
    }
}

static int guarded_access(int n, int divisor) {
    int sum = 0;
    for (int i = 0; i < n; i++) {
        if (i < 8 && divisor != 0)
            sum += table[i] / divisor;
    }
    return sum;
}

static int declared_size_is_no_size(const int values[2], int n) {
    int sum = 0;
    for (const int *p = values; p < values + n; p++)
        sum += *p;
    return sum;
}

static int size_changes_after_declaration(int n) {
    int values[n];
    int length = n;
    n = 1;
    for (int i = 0; i < length; i++)
        values[i] = i + n;
    return values[length - 1];
}

static int whole_matrix_as_bytes(void) {
    int matrix[3][4] = {{1}, {2}, {3}};
    int sum = 0;
    for (const unsigned char *p = (unsigned char *)matrix; p < (unsigned char *)(matrix + 3); p++)
        sum += *p;
    return sum;
}

static int index_wraps(int n) {
    static int counts[256];
    unsigned char at = 250;
    for (int i = 0; i < n; i++)
        counts[at++]++;
    return counts[0];
}

static int bound_shrinks(int *bound) {
    static int remaining;
    int sum = 0;
    bound = bound ? bound : &remaining;
    remaining = 12;
    for (int i = 0; i < remaining; i++) {
        sum += table[i];
        --*bound;
    }
    return sum;
}

/* The size is not the number that it is computed from. */
static int size_is_converted(signed char length, int n) {
    char bytes[(unsigned char)length];
    bytes[0] = 0;
    for (int i = 0; i < n; i++)
        bytes[i] = 1;
    return bytes[0];
}

static int size_wraps(unsigned char length, int n) {
    char bytes[(unsigned char)(length - 1) + 1L];
    bytes[0] = 0;
    for (int i = 0; i < n; i++)
        bytes[i] = 1;
    return bytes[0];
}

static int size_has_no_name(const char *text, int n) {
    char bytes[__builtin_strlen(text) + 1];
    bytes[0] = 0;
    for (int i = 0; i < n; i++)
        bytes[i] = 1;
    return bytes[0];
}

static int exits_before_the_overrun(int n) {
    for (int i = 0; i < n; i++) {
        if (i == 8)
            exit(0);
        printf("%d", table[i]);
    }
    return 1;
}

int main(int count, char **arguments) {
    (void)arguments;
    int many = 99 + count;
    printf("%d %d %d\n", trailing_array(many), address_of_the_end(7 + count), never_entered(many, 20, count - 1));
    printf("%d %d\n", ends_at_sentinel(many), guarded_access(many, count - 1));
    printf("%d %d\n", declared_size_is_no_size(table, 7 + count), size_changes_after_declaration(many));
    printf("%d %d %d\n", whole_matrix_as_bytes(), index_wraps(3 * many), bound_shrinks(NULL));
    printf("%d %d %d\n", size_is_converted(-56, many), size_wraps(0, many), size_has_no_name("abc", 3 + count));
    if (setjmp(escape) == 0)
        left_by_a_call(100);
    return exits_before_the_overrun(100);
}
