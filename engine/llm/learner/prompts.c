/* Writes the request about one loop. It is guided by obligations: it says what is proved around the loop, and what the
 * code after it needs of it. In reason mode it also says at which step, and in what state, each proposal failed. */
#include "common/source_text.h"
#include "engine/explain/explain.h"
#include "engine/llm/learner/lesson.h"
#include "engine/llm/prompt.h"
#include "engine/llm/suggestion.h"

#include <string.h>

enum { MOST_ITEMS = 12, MOST_DIAGNOSES = 4, MOST_REPLY_TOKENS = 4096, REPLY_SHARE_OF_CONTEXT = 4 };

#define RANDOM_TEMPERATURE 0.8
#define STRING "{\"type\":\"string\"}"
#define LIST_OF_STRINGS "{\"type\":\"array\",\"maxItems\":8,\"items\":" STRING "}"
#define FORMULAS "\"invariants\":" LIST_OF_STRINGS ",\"literals\":" LIST_OF_STRINGS "},\"additionalProperties\":false,"

static const char *const SCHEMAS[] = {
    [MODE_RANDOM] = "{\"type\":\"object\",\"properties\":{" FORMULAS "\"required\":[\"invariants\",\"literals\"]}",
    [MODE_REASON] = "{\"type\":\"object\",\"properties\":{\"cause\":" STRING
                    ",\"scope\":{\"enum\":[\"this loop\",\"other loop\"]},\"direction\":" STRING "," FORMULAS
                    "\"required\":[\"cause\",\"scope\",\"direction\",\"invariants\",\"literals\"]}",
};
static const char *const MODE_FILES[] = {[MODE_RANDOM] = "lemma-random", [MODE_REASON] = "lemma-reason"};

static const Function *holder_of(const Analysis *analysis, int loop) {
    return analysis->function->blocks.at[analysis->flow->loops.at[loop].head].site.function;
}

/* Counted within its function, so that moving the function changes no request. */
static int own_line(const Function *holder, int line) {
    return line - json_int(json_field(llm_source(holder), "line"), 1) + 1;
}

static int line_of_loop(const Analysis *analysis, int loop) {
    return own_line(holder_of(analysis, loop), loop_line(analysis->function, analysis->flow->loops.at[loop].head));
}

static const char *numbered_code(const Function *function) {
    const char *text = json_text(json_field(llm_source(function), "text"), "");
    Tokens tokens = tokens_read(text, strlen(text), !function->unit->language.pointer_arithmetic);
    char *rest = source_blanked(&tokens, false);
    tokens_free(&tokens);
    char *code = NEW(char, 16 * strlen(text) + 16);
    char *end = code;
    for (int number = 1; rest; number++) {
        const char *line = strsep(&rest, "\n");
        int length = (int)strlen(line);
        while (length > 0 && strchr(" \t\r", line[length - 1]))
            length--;
        if (length > 0)
            end = stpcpy(end, arena_format("%s%d: %.*s", end == code ? "" : "\n", number, length, line));
    }
    return code;
}

static const char *as_items(TextList texts) {
    const char *list = texts.count == 0 ? "- none" : "";
    for (int i = 0; i < texts.count && i < MOST_ITEMS; i++)
        list = arena_format("%s%s- %s", list, i > 0 ? "\n" : "", texts.at[i]);
    return list;
}

static void add_formula(const Analysis *analysis, int loop, Term formula, const char *label, TextList *texts) {
    const char *text = check_is_visible(analysis, loop, formula) ? check_text(analysis, NULL, formula) : NULL;
    if (text)
        PUSH(*texts, arena_format("%s%s", label, text_with_names(analysis->function, text)));
}

static void add_lemmas(const Analysis *analysis, int loop, const char *label, TextList *texts) {
    EACH(lemma, analysis->loops[loop].lemmas) {
        if (lemma->status == LEMMA_PROVED)
            add_formula(analysis, loop, lemma->formula, label, texts);
    }
}

static TextList known_facts(const Lesson *lesson, const Topic *topic) {
    TextList texts = {0};
    add_lemmas(lesson->analysis, topic->loop, "", &texts);
    EACH(other, lesson->topics) {
        const char *label = arena_format("of the loop at line %d: ", line_of_loop(lesson->analysis, other->loop));
        if (other != topic && holder_of(lesson->analysis, other->loop) == holder_of(lesson->analysis, topic->loop))
            add_lemmas(lesson->analysis, other->loop, label, &texts);
    }
    return texts;
}

static TextList goals_of(const Analysis *analysis, const Topic *topic) {
    TextList texts = {0};
    EACH(finding, analysis->findings) {
        Site site = finding->statement->site;
        if (finding->verdict == VERDICT_UNKNOWN && site.function == holder_of(analysis, topic->loop) &&
            texts.count < MOST_ITEMS / 2)
            PUSH(texts,
                 arena_format("the %s at line %d", CHECK_NAMES[finding->kind], own_line(site.function, site.line)));
    }
    EACH(request, topic->requests)
        PUSH(texts, arena_format("for another loop: %s", *request));
    EACH(wanted, analysis->loops[topic->loop].wanted)
        add_formula(analysis, topic->loop, *wanted, "the code that follows needs ", &texts);
    return texts;
}

static TextList failures_of(Analysis *analysis, const Topic *topic) {
    TextList texts = {0};
    EACH(finding, analysis->findings) {
        if (finding->verdict == VERDICT_UNKNOWN && finding->explanation && texts.count < MOST_DIAGNOSES &&
            finding->explained_at == analysis->flow->loops.at[topic->loop].head)
            PUSH(texts, text_with_names(analysis->function, finding->explanation));
    }
    for (int i = topic->proposals.count - 1, told = 0; i >= 0 && told < MOST_DIAGNOSES; i--) {
        const char *diagnosis = explain_candidate(analysis, topic->loop, topic->proposals.at[i]);
        told += diagnosis != NULL;
        if (diagnosis)
            PUSH(texts, text_with_names(analysis->function, diagnosis));
    }
    EACH(refusal, topic->refusals)
        PUSH(texts, *refusal);
    return texts;
}

/* `a[]` stands for both a pointer and its elements. */
static const char *names_of(const Function *function, const Topic *topic) {
    const char *names = "";
    for (int i = 0; i < topic->variables.count; i++) {
        const char *name = function->variables.at[topic->variables.at[i]].name;
        bool is_first = name != NULL;
        bool has_elements = false;
        for (int j = 0; is_first && j < topic->variables.count; j++) {
            const Variable *other = &function->variables.at[topic->variables.at[j]];
            if (other->name && strcmp(other->name, name) == 0) {
                is_first = j >= i;
                has_elements |= other->kind == VARIABLE_ARRAY;
            }
        }
        if (is_first)
            names = arena_format("%s%s%s%s", names, *names ? ", " : "", name, has_elements ? "[]" : "");
    }
    return names;
}

bool topic_request(Lesson *lesson, Topic *topic, Mode mode, LlmRequest *request) {
    Analysis *analysis = lesson->analysis;
    const Function *holder = holder_of(analysis, topic->loop);
    PromptField fields[] = {
        {"language", analysis->language->name},
        {"code", numbered_code(holder)},
        {"line", arena_format("%d", line_of_loop(analysis, topic->loop))},
        {"names", names_of(analysis->function, topic)},
        {"known", as_items(known_facts(lesson, topic))},
        {"goals", as_items(goals_of(analysis, topic))},
        {"literals", as_items(topic->literals)},
        {"failures", mode == MODE_REASON ? as_items(failures_of(analysis, topic)) : ""},
        {0},
    };
    const char *system = prompt_text(lesson->driver, "lemma-system", fields);
    const char *context = prompt_text(lesson->driver, "lemma-loop", fields);
    const char *task = prompt_text(lesson->driver, MODE_FILES[mode], fields);
    if (!system || !context || !task)
        return false;
    uint64_t room = settings_number(lesson->driver->settings, "llm-context") / REPLY_SHARE_OF_CONTEXT;
    *request = (LlmRequest){
        .schema = json_tokener_parse(SCHEMAS[mode]),
        .max_tokens = room < MOST_REPLY_TOKENS ? (int)room : MOST_REPLY_TOKENS,
        .temperature = mode == MODE_RANDOM ? RANDOM_TEMPERATURE : 0,
        .label = arena_format("%s: %s: lemmas", relative_file(lesson->driver, holder), holder->name),
    };
    PUSH(request->messages, ((LlmMessage){"system", system}));
    PUSH(request->messages, ((LlmMessage){"user", arena_format("%s\n%s", context, task)}));
    return true;
}

const char *prompts_identity(Driver *driver, const Function *function) {
    static const char *const files[] = {"lemma-system", "lemma-loop", "lemma-random", "lemma-reason"};
    static const PromptField fields[] = {{"language", "1"}, {"code", "2"},     {"line", "3"},
                                         {"names", "4"},    {"known", "5"},    {"goals", "6"},
                                         {"literals", "7"}, {"failures", "8"}, {0}};
    const char *identity = arena_format("lemmas 1 %s %s", settings_text(driver->settings, "llm-model"),
                                        settings_text(driver->settings, "llm-context"));
    for (size_t i = 0; i < sizeof files / sizeof files[0]; i++) {
        const char *text = prompt_text(driver, files[i], fields);
        identity = arena_format("%s\n%s", identity, text ? text : "");
    }
    LIST(const Function *) holders = {0};
    EACH(block, function->blocks) {
        bool is_new = true;
        EACH(holder, holders)
            is_new &= *holder != block->site.function;
        if (is_new)
            PUSH(holders, block->site.function);
    }
    EACH(holder, holders)
        identity = arena_format("%s\n%s", identity, numbered_code(*holder));
    return identity;
}
