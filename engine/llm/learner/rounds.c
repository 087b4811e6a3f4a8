/* LimICE's loop with a model. A round asks for literals and whole invariants: at random while that brings new ones, and
 * then with the reasons why the proof fails. Invariants go to the teacher, and literals to the incremental learner,
 * which builds clauses of them. Decision trees come last. */
#include "engine/explain/explain.h"
#include "engine/ice/ice.h"
#include "engine/llm/learner/lesson.h"

#include <string.h>

enum {
    MOST_RANDOM_ROUNDS = 2,
    MOST_REASON_ROUNDS = 3,
    MOST_FORMULAS = 16, /* of each kind in one reply */
    LARGEST_FORMULA = 200,
    LONGEST_QUOTE = 200,
    QUESTIONS_PER_ROUND = 400,
};

static const Learner FOLLOWING_LEARNERS[] = {{"goals", learn_goals}, {"reserve", learn_from_reserve}, {NULL, NULL}};

static const char *quoted(const char *text) {
    return arena_format("%.*s", (int)strcspn(arena_format("%.*s", LONGEST_QUOTE, text), "\r\n"), text);
}

/* A literal may be a lemma as it stands, and an invariant's comparisons are literals. Returns whether it is new. */
static bool take_formula(Analysis *analysis, Topic *topic, const char *text) {
    const char *problem;
    Term truth = lemma_read(analysis->function, topic->variables, text, &problem);
    if (!truth) {
        PUSH(topic->refusals, arena_format("%s cannot be read: %s", quoted(text), problem));
        return false;
    }
    if (term_size(truth) > LARGEST_FORMULA)
        return false;
    int count_before = topic->proposals.count;
    TermList parts = term_members(TERM_AND, truth);
    EACH(part, parts)
        term_list_add_once(&topic->proposals, *part);
    bool is_new = topic->proposals.count > count_before;
    if (is_new && !term_has_role(truth, ROLE_BOUND))
        PUSH(analysis->loops[topic->loop].literals, truth);
    if (is_new)
        PUSH(topic->literals, quoted(text));
    return is_new;
}

static bool take_reply(Lesson *lesson, Topic *topic, const LlmRequest *request) {
    json_object *reply = request->truncated ? NULL : llm_reply_object(request->reply);
    bool has_news = false;
    topic->refusals.count = topic->requests.count = 0;
    for (int is_literal = 0; is_literal < 2; is_literal++) {
        json_object *texts = json_field(reply, is_literal ? "literals" : "invariants");
        for (int i = 0; i < json_count(texts) && i < MOST_FORMULAS; i++)
            has_news |= take_formula(lesson->analysis, topic, json_text(json_item(texts, i), ""));
    }
    const char *direction = json_text(json_field(reply, "direction"), NULL);
    if (direction && strcmp(json_text(json_field(reply, "scope"), ""), "other loop") == 0) {
        EACH(other, lesson->topics) {
            if (other != topic)
                PUSH(other->requests, quoted(direction));
        }
        has_news |= lesson->topics.count > 1;
    }
    json_object_put(reply);
    return has_news;
}

/* Proposals of all loops are checked together, since one may hold only with another's help. */
static void settle(Lesson *lesson) {
    EACH(topic, lesson->topics) {
        EACH(proposal, topic->proposals)
            lemma_propose(lesson->analysis, topic->loop, *proposal);
    }
    if (teacher_settle(lesson->analysis) > 0)
        obligations_decide(lesson->analysis);
}

static void teach(Lesson *lesson) {
    Analysis *analysis = lesson->analysis;
    settle(lesson);
    if (obligations_are_worth_pursuing(analysis)) {
        learners_propose(analysis, FOLLOWING_LEARNERS);
        settle(lesson);
    }
    for (int level = 0; level < ICE_LEVELS - 1 && obligations_are_worth_pursuing(analysis); level++) {
        if (ice_incremental(analysis, level) > 0) {
            obligations_decide(analysis);
            settle(lesson);
        }
    }
}

/* The model is asked about one loop after another, so that what is proved of each is in the next one's prompt. */
static bool run_round(Lesson *lesson, Mode mode) {
    Analysis *analysis = lesson->analysis;
    analysis->budget.questions_left = QUESTIONS_PER_ROUND * lesson->topics.count;
    if (mode == MODE_REASON)
        explain_open_obligations(analysis);
    bool has_news = false;
    EACH(topic, lesson->topics) {
        LlmRequest request;
        if (!obligations_are_worth_pursuing(analysis))
            break;
        if (!topic_request(lesson, topic, mode, &request)) {
            lesson->lacks_reply = true;
            return false;
        }
        llm_ask(lesson->driver->llm, &request, 1);
        json_object_put(request.schema);
        lesson->lacks_reply |= !request.reply || request.truncated;
        if (take_reply(lesson, topic, &request)) {
            has_news = true;
            settle(lesson);
        }
    }
    if (has_news && obligations_are_worth_pursuing(analysis))
        teach(lesson);
    return has_news;
}

void lesson_run(Lesson *lesson) {
    Analysis *analysis = lesson->analysis;
    examples_collect(analysis);
    goals_hand_down(analysis);
    lesson->topics = topics_choose(analysis);
    for (int round = 0; round < MOST_RANDOM_ROUNDS && run_round(lesson, MODE_RANDOM); round++)
        continue;
    for (int round = 0; round < MOST_REASON_ROUNDS && !lesson->lacks_reply && run_round(lesson, MODE_REASON); round++)
        continue;
    bool has_literals = false;
    EACH(topic, lesson->topics)
        has_literals |= topic->literals.count > 0;
    if (has_literals && obligations_are_worth_pursuing(analysis))
        ice_decision_trees(analysis);
}
