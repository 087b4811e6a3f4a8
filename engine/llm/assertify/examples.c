/* Finds for each function the most similar ones that have assertions. A function is a vector that counts each word and
 * literal of its pruned text. Punctuation is not counted: with it, any two functions would be similar. */
#include "common/corpus.h"
#include "engine/llm/assertify/inquiry.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_EXAMPLES = 3 };
static const double LEAST_SIMILARITY = 0.5;

typedef struct {
    LIST(const char *) words; /* sorted, with repeats */
    double length;
    const char *body; /* in canonical form */
} Vector;

typedef struct {
    Example example;
    Vector vector;
} Candidate;

typedef LIST(Candidate) CandidateList;

static int by_spelling(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static int repeats_at(const Vector *vector, int first) {
    int end = first;
    while (end < vector->words.count && strcmp(vector->words.at[end], vector->words.at[first]) == 0)
        end++;
    return end - first;
}

static double dot_product(const Vector *left, const Vector *right) {
    double sum = 0;
    for (int i = 0, j = 0; i < left->words.count && j < right->words.count;) {
        int order = strcmp(left->words.at[i], right->words.at[j]);
        int in_left = order <= 0 ? repeats_at(left, i) : 0;
        int in_right = order >= 0 ? repeats_at(right, j) : 0;
        sum += (double)in_left * in_right;
        i += in_left;
        j += in_right;
    }
    return sum;
}

static Vector vector_of(const char *text, bool java_tokens) {
    const char *pruned = source_pruned(text, java_tokens);
    Tokens tokens = tokens_read(pruned, strlen(pruned), java_tokens);
    Vector vector = {0};
    for (size_t i = 0; i < tokens.count; i++) {
        if (tokens_are_kind(&tokens, i, TOKEN_WORD) || tokens_are_kind(&tokens, i, TOKEN_LITERAL))
            PUSH(vector.words, source_spelling(&tokens, i, i));
    }
    if (vector.words.count > 1)
        qsort(vector.words.at, (size_t)vector.words.count, sizeof *vector.words.at, by_spelling);
    vector.length = sqrt(dot_product(&vector, &vector));
    SourceFunctionList definitions = source_functions(&tokens);
    size_t brace = definitions.count > 0 ? definitions.at[0].brace : 0;
    vector.body = source_canonical(source_spelling(&tokens, brace, tokens.count), java_tokens);
    tokens_free(&tokens);
    return vector;
}

static double cosine(const Vector *left, const Vector *right) {
    return left->length > 0 && right->length > 0 ? dot_product(left, right) / (left->length * right->length) : 0;
}

static json_object *corpus_of_unit(const Assertify *assertify) {
    json_object *corpus = corpus_new();
    EACH(function, assertify->unit->functions) {
        const char *text = json_text(json_field(llm_source(function), "text"), "");
        Tokens tokens = tokens_read(text, strlen(text), assertify->language->java_tokens);
        corpus_add(corpus, "", &tokens);
        tokens_free(&tokens);
    }
    return corpus;
}

static CandidateList read_candidates(const Assertify *assertify) {
    const char *path = settings_text(assertify->driver->settings, "llm-corpus");
    const char *problem = NULL;
    json_object *corpus = path ? corpus_read(path, &problem) : corpus_of_unit(assertify);
    if (problem)
        assertify->driver->notice = arena_format("%s; prompts have no examples", problem);
    CandidateList candidates = {0};
    json_object *entries = json_field(corpus, "functions");
    for (int i = 0; i < json_count(entries); i++) {
        json_object *entry = json_item(entries, i);
        if (strcmp(json_text(json_field(entry, "language"), ""), assertify->language->name) != 0)
            continue;
        Example example = {arena_format("%s", json_text(json_field(entry, "name"), "")),
                           arena_format("%s", json_text(json_field(entry, "text"), "")), 0};
        PUSH(candidates, ((Candidate){example, vector_of(example.text, assertify->language->java_tokens)}));
    }
    json_object_put(corpus);
    return candidates;
}

/* The function itself is no example, under any name or in any file; nor is one that holds it, or that it holds. */
static bool overlaps(const Vector *left, const Vector *right) {
    return strstr(left->body, right->body) || strstr(right->body, left->body);
}

/* Keeps the list sorted and short. Of equals the earlier stays, and a repeated text adds nothing. */
static void offer(ExampleList *best, Example example) {
    EACH(known, *best) {
        if (strcmp(known->text, example.text) == 0)
            return;
    }
    PUSH(*best, example);
    for (int i = best->count - 1; i > 0 && best->at[i - 1].similarity < example.similarity; i--) {
        best->at[i] = best->at[i - 1];
        best->at[i - 1] = example;
    }
    if (best->count > MOST_EXAMPLES)
        best->count = MOST_EXAMPLES;
}

void examples_add(Assertify *assertify) {
    if (assertify->inquiries.count == 0)
        return;
    CandidateList candidates = read_candidates(assertify);
    EACH(inquiry, assertify->inquiries) {
        Vector own = vector_of(json_text(json_field(inquiry->source, "text"), ""), assertify->language->java_tokens);
        EACH(candidate, candidates) {
            candidate->example.similarity = cosine(&own, &candidate->vector);
            if (candidate->example.similarity >= LEAST_SIMILARITY && !overlaps(&own, &candidate->vector))
                offer(&inquiry->examples, candidate->example);
        }
    }
}
