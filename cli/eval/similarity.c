/* Compares generated assertions with the original ones, by the tokens of their conditions. The word `assert`, the
 * semicolon and any message are left out: they would make every two assertions somewhat alike. */
#include "cli/eval/eval.h"

#include <string.h>

static size_t operator_length(const char *text) {
    static const char *const operators[] = {">>>", "==", "!=", "<=", ">=", "&&", "||",
                                            "<<",  ">>", "->", "++", "--", NULL};
    for (const char *const *spelling = operators; *spelling; spelling++) {
        if (word_starts_with(text, *spelling))
            return strlen(*spelling);
    }
    return 1;
}

static void add_lexemes(TextList *lexemes, const char *condition, bool is_java) {
    Tokens tokens = tokens_read(condition, strlen(condition), is_java);
    size_t first = 0;
    size_t end = tokens.count;
    while (tokens_are(&tokens, first, "(") && tokens_closer(&tokens, first) + 1 == end) {
        first++;
        end--;
    }
    while (first < end) {
        size_t count = operator_length(condition + tokens.items[first].start);
        PUSH(*lexemes, source_spelling(&tokens, first, first + count - 1));
        first += count;
    }
    tokens_free(&tokens);
}

static TextList lexemes_of(TextList conditions, bool is_java) {
    TextList lexemes = {0};
    EACH(condition, conditions)
        add_lexemes(&lexemes, *condition, is_java);
    return lexemes;
}

static int longest_common_subsequence(TextList left, TextList right) {
    int *lengths = NEW(int, right.count + 1);
    EACH(lexeme, left) {
        int diagonal = 0;
        for (int j = 1; j <= right.count; j++) {
            int above = lengths[j];
            if (strcmp(*lexeme, right.at[j - 1]) == 0)
                lengths[j] = diagonal + 1;
            else if (lengths[j - 1] > above)
                lengths[j] = lengths[j - 1];
            diagonal = above;
        }
    }
    return lengths[right.count];
}

/* The F1 of precision and recall comes to twice the common length over the sum of the lengths. */
double rouge_l(TextList originals, TextList generated, bool is_java) {
    TextList left = lexemes_of(originals, is_java);
    TextList right = lexemes_of(generated, is_java);
    int common = longest_common_subsequence(left, right);
    return common > 0 ? 2.0 * common / (left.count + right.count) : 0;
}

static bool is_within(TextList some, TextList all, bool is_java) {
    EACH(condition, some) {
        bool is_found = false;
        EACH(other, all)
            is_found |= rouge_l((TextList){condition, 1, 1}, (TextList){other, 1, 1}, is_java) >= 1;
        if (!is_found)
            return false;
    }
    return some.count > 0;
}

const char *set_relation(TextList originals, TextList generated, bool is_java) {
    bool has_all = is_within(originals, generated, is_java);
    if (is_within(generated, originals, is_java))
        return has_all ? "equal" : "superset";
    return has_all ? "subset" : "other";
}
