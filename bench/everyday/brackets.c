/* Tells whether brackets are balanced. */

int balanced(const char *text) {
    char expected[32];
    int depth = 0;
    for (; *text; text++) {
        if (*text == '(' || *text == '[') {
            if (depth == 32)
                return 0;
            expected[depth++] = *text == '(' ? ')' : ']';
        } else if (*text == ')' || *text == ']') {
#ifdef FIXED
            if (depth == 0 || expected[--depth] != *text)
#else
            if (expected[--depth] != *text) /* BUG */
#endif
                return 0;
        }
    }
    return depth == 0;
}

#ifdef DRIVER
int main(void) {
    balanced("()]");
}
#endif
