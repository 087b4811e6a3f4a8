/* ICE-DT (Garg, Neider, Madhusudan and Roth), the fallback: a decision tree that separates all the counterexamples is
 * the one candidate for the loop nearest to the obligation. Unlike a clause, it can have any shape. */
#include "engine/ice/ice.h"

#include <math.h>

enum { ROUNDS = 30, MONOLITHIC_ROUNDS = 300, MAX_DEPTH = 8, MAX_TARGETS = 3 };

typedef enum { UNLABELLED, POSITIVE, NEGATIVE } Label;

typedef struct {
    const Sample *sample;
    SamplePointList points; /* the positive, the negative, and then each implication's two */
    Label *labels;
    int first_implication;
    bool is_contradictory;
} Forester;

/* An implication passes a positive label forwards, and a negative one backwards. */
static void set_label(Forester *forester, int point, Label label) {
    forester->is_contradictory |= forester->labels[point] != UNLABELLED && forester->labels[point] != label;
    forester->labels[point] = label;
    int place = point - forester->first_implication;
    if (place >= 0 && (place % 2 == 0) == (label == POSITIVE))
        forester->labels[place % 2 == 0 ? point + 1 : point - 1] = label;
}

static double impurity(const int counts[3]) {
    double total = counts[POSITIVE] + counts[NEGATIVE];
    if (counts[POSITIVE] == 0 || counts[NEGATIVE] == 0)
        return 0;
    return -counts[POSITIVE] * log(counts[POSITIVE] / total) - counts[NEGATIVE] * log(counts[NEGATIVE] / total);
}

/* Entropy, with a penalty for each implication that the split cuts. Infinite when one side is empty. */
static double split_cost(const Forester *forester, IntList members, int attribute, Wide threshold) {
    int counts[2][3] = {{0}};
    int cut = 0;
    int sizes[2] = {0, 0};
    EACH(member, members) {
        bool side = forester->points.at[*member][attribute] <= threshold;
        int place = *member - forester->first_implication;
        counts[side][forester->labels[*member]]++;
        sizes[side]++;
        cut += place >= 0 && place % 2 == 0 && side != (forester->points.at[*member + 1][attribute] <= threshold);
    }
    if (sizes[0] == 0 || sizes[1] == 0)
        return INFINITY;
    return impurity(counts[0]) + impurity(counts[1]) + cut + 0.05 * forester->sample->attributes.at[attribute].cost;
}

static Term grow(Forester *forester, IntList members, int depth) {
    int counts[3] = {0};
    EACH(member, members)
        counts[forester->labels[*member]]++;
    if (counts[POSITIVE] == 0 || counts[NEGATIVE] == 0) {
        Label label = counts[NEGATIVE] == 0 ? POSITIVE : NEGATIVE;
        EACH(member, members)
            set_label(forester, *member, label);
        return term_truth(label == POSITIVE);
    }
    double least = INFINITY;
    int attribute = NONE;
    Wide threshold = 0;
    for (int a = 0; depth < MAX_DEPTH && a < forester->sample->attributes.count; a++) {
        EACH(tried, forester->sample->attributes.at[a].thresholds) {
            double cost = split_cost(forester, members, a, *tried);
            if (cost < least) {
                least = cost;
                attribute = a;
                threshold = *tried;
            }
        }
    }
    forester->is_contradictory |= attribute == NONE;
    if (attribute == NONE)
        return term_truth(true);
    IntList sides[2] = {{0}};
    EACH(member, members)
        PUSH(sides[forester->points.at[*member][attribute] <= threshold], *member);
    Term test = term_le(forester->sample->attributes.at[attribute].term, term_constant(threshold));
    Term below = grow(forester, sides[1], depth + 1);
    return term_and(term_implies(test, below), term_or(test, grow(forester, sides[0], depth + 1)));
}

static Term tree_for(const Sample *sample) {
    Forester forester = {sample, .first_implication = sample->positive.count + sample->negative.count};
    forester.labels = NEW(Label, forester.first_implication + 2 * sample->before.count);
    for (int i = 0; i < forester.first_implication; i++) {
        bool is_positive = i < sample->positive.count;
        PUSH(forester.points, is_positive ? sample->positive.at[i] : sample->negative.at[i - sample->positive.count]);
        forester.labels[i] = is_positive ? POSITIVE : NEGATIVE;
    }
    for (int i = 0; i < sample->before.count; i++) {
        PUSH(forester.points, sample->before.at[i]);
        PUSH(forester.points, sample->after.at[i]);
    }
    IntList all = {0};
    while (all.count < forester.points.count)
        PUSH(all, all.count);
    Term tree = grow(&forester, all, 0);
    return forester.is_contradictory ? NULL : tree;
}

/* Adds a counterexample to the sample. Returns how the question went. */
static Answer challenge(Analysis *analysis, int loop, Sample *sample, Question question, SamplePointList *kind) {
    const LoopNode *node = &analysis->graph->loops[loop];
    Model model;
    if (question.goals.count == 0)
        return ANSWER_PROVED;
    Answer answer =
        teacher_decide(analysis, teacher_query(analysis, &question), NEW(bool, question.goals.count), &model);
    if (answer != ANSWER_COUNTEREXAMPLE)
        return answer;
    SamplePoint point =
        sample_point_of_model(analysis, loop, sample, kind == &sample->positive ? node->start : node->head, &model);
    SamplePoint after =
        kind == &sample->before ? sample_point_of_model(analysis, loop, sample, node->back, &model) : point;
    if (!point || !after)
        return ANSWER_UNKNOWN;
    PUSH(*kind, point);
    if (kind == &sample->before)
        PUSH(sample->after, after);
    return answer;
}

static void pursue(Analysis *analysis, Finding *finding) {
    Question goal = question_of_obligation(analysis, finding->obligation);
    IntList loops = question_dependencies(analysis, &goal);
    if (loops.count == 0 || !analysis->loops[loops.at[0]].examples)
        return;
    int loop = loops.at[0];
    LoopFacts *facts = &analysis->loops[loop];
    Sample sample = sample_new(analysis, loop, 0);
    int rounds = analysis_uses(analysis, "incremental") ? ROUNDS : MONOLITHIC_ROUNDS;
    int lemma_count = facts->lemmas.count;
    for (Term tree = term_truth(true); tree && rounds-- > 0 && analysis_may_go_on(analysis); tree = tree_for(&sample)) {
        lemma_propose(analysis, loop, tree);
        Answer answers[] = {
            challenge(analysis, loop, &sample, question_of_candidates(analysis, loop, false), &sample.positive),
            challenge(analysis, loop, &sample, question_of_candidates(analysis, loop, true), &sample.before),
            challenge(analysis, loop, &sample, goal, &sample.negative)};
        if (answers[0] == ANSWER_PROVED && answers[1] == ANSWER_PROVED && answers[2] == ANSWER_PROVED) {
            lemmas_promote(facts);
            finding->verdict = VERDICT_PROVED;
            return;
        }
        facts->lemmas.count = lemma_count;
        if (answers[0] != ANSWER_COUNTEREXAMPLE && answers[1] != ANSWER_COUNTEREXAMPLE &&
            answers[2] != ANSWER_COUNTEREXAMPLE)
            return;
    }
}

void ice_decision_trees(Analysis *analysis) {
    int targets = 0;
    EACH(finding, analysis->findings) {
        if (finding->verdict == VERDICT_UNKNOWN && finding->kind == CHECK_ASSERT && analysis_uses(analysis, "trees") &&
            targets++ < MAX_TARGETS)
            pursue(analysis, finding);
    }
}
