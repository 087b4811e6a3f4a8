/* Builds the messages that ask for assertions. Each level adds to the end of the one before, and examples come as
 * earlier turns of the conversation. */
#include "engine/llm/assertify/inquiry.h"

#include "engine/llm/formula/formula.h"
#include "engine/llm/prompt.h"

#include <string.h>

/* No tokenizer suits every model. Code has nearer four bytes to a token, so this errs on the safe side. */
enum { BYTES_PER_TOKEN = 3, TOKENS_PER_MESSAGE = 8 };

/* NULL, which stands for a prompt that cannot be read, spreads. */
static const char *joined(const char *text, const char *separator, const char *more) {
    if (!text || !more)
        return NULL;
    return arena_format("%s%s%s", text, *text ? separator : "", more);
}

static const char *with_part(const Assertify *assertify, const char *text, const char *prompt,
                             const PromptField *fields) {
    return joined(text, "\n", prompt_text(assertify->driver, prompt, fields));
}

static const char *system_message(const Assertify *assertify) {
    const char *rules =
        with_part(assertify, "", arena_format("assert-rules-%s", assertify->language->name), &(PromptField){0});
    const char *count = arena_format("%d", assertify->most_assertions);
    const PromptField fields[] = {{"language", assertify->language->name}, {"rules", rules}, {"count", count}, {0}};
    return rules ? with_part(assertify, "", "assert-system", fields) : NULL;
}

static const char *function_part(const Assertify *assertify, const char *name, const char *head, const char *code) {
    Tokens tokens = tokens_read(head, strlen(head), assertify->language->java_tokens);
    const char *signature = source_spelling(&tokens, 0, tokens.count);
    tokens_free(&tokens);
    const PromptField fields[] = {{"name", name}, {"signature", signature}, {"code", code}, {0}};
    return with_part(assertify, "", "assert-function", fields);
}

/* The parameters, and the fields and globals that the code mentions. */
static const char *inputs_of(const Assertify *assertify, const Inquiry *inquiry) {
    json_object *names = json_field(inquiry->source, "names");
    const char *inputs = "";
    for (int i = 0; i < json_count(names); i++) {
        const char *name = json_text(json_field(json_item(names, i), "name"), "");
        const char *type = json_text(json_field(json_item(names, i), "type"), "");
        const char *kind = json_text(json_field(json_item(names, i), "kind"), "");
        bool is_outside = strcmp(kind, "field") == 0 || strcmp(kind, "global") == 0;
        if (strcmp(kind, "parameter") == 0 ||
            (is_outside && source_mentions(inquiry->code, name, assertify->language->java_tokens)))
            inputs = joined(inputs, ", ", arena_format("%s (%s, %s)", name, kind, type));
    }
    Glossary glossary = glossary_of_names(inquiry->function, inquiry->source, NULL);
    EACH(path, glossary.names) {
        if (path->is_path && source_mentions(inquiry->code, path->spelling, assertify->language->java_tokens))
            inputs = joined(inputs, ", ", arena_format("%s (field, %s)", path->spelling, path->type));
    }
    return *inputs ? inputs : "none";
}

static const char *callees_of(const Inquiry *inquiry) {
    const char *lines = "";
    EACH(callee, inquiry->callees) {
        if (callee->text)
            lines = joined(lines, "\n", arena_format("- %s: %s", callee->name, callee->text));
    }
    return lines;
}

static const char *question(const Assertify *assertify, const Inquiry *inquiry) {
    const char *name = inquiry->function->name;
    const PromptField fields[] = {{"name", name},
                                  {"summary", inquiry->summary.text},
                                  {"inputs", inputs_of(assertify, inquiry)},
                                  {"output", json_text(json_field(inquiry->source, "returns"), "none")},
                                  {"callees", callees_of(inquiry)},
                                  {"facts", inquiry->facts},
                                  {0}};
    const char *signature = json_text(json_field(inquiry->source, "signature"), "");
    const char *text = function_part(assertify, name, signature, inquiry->code);
    if (inquiry->summary.text)
        text = with_part(assertify, text, "assert-summary", fields);
    if (assertify->level >= LEVEL_INTERFACE)
        text = with_part(assertify, text, "assert-interface", fields);
    if (*inquiry->facts)
        text = with_part(assertify, text, "assert-facts", fields);
    if (*callees_of(inquiry))
        text = with_part(assertify, text, "assert-callees", fields);
    return with_part(assertify, text, "assert-ask", fields);
}

/* An assertion belongs to the first slot that is shown after it, or else to the last. */
static int slot_after(IntList offsets, IntList shown, size_t offset) {
    EACH(slot, shown) {
        if (offsets.at[*slot] >= (int)offset)
            return *slot;
    }
    return shown.count > 0 ? shown.at[shown.count - 1] : 0;
}

static void add_example(const Assertify *assertify, const Example *example, LlmRequest *request) {
    Tokens tokens = tokens_read(example->text, strlen(example->text), assertify->language->java_tokens);
    const char *blanked = source_blanked(&tokens, true);
    Tokens pruned = tokens_read(blanked, tokens.size, assertify->language->java_tokens);
    IntList offsets = source_statement_offsets(&pruned);
    IntList shown = {0};
    const char *code = source_marked(example->text, assertify->language->java_tokens, offsets, &shown);

    SuggestionList answers = {0};
    SourceAssertionList assertions = source_assertions(&tokens, 0, tokens.count);
    EACH(assertion, assertions) {
        Suggestion answer = {.slot = slot_after(offsets, shown, tokens.items[assertion->last].start),
                             .text = source_spelling(&tokens, assertion->condition_first, assertion->condition_last)};
        if (answers.count < assertify->most_assertions)
            PUSH(answers, answer);
    }
    const char *head = source_spelling(&tokens, 0, tokens_find(&tokens, 0, "{") - 1);
    const PromptField fields[] = {{"name", example->name}, {0}};
    const char *text = with_part(assertify, function_part(assertify, example->name, head, code), "assert-ask", fields);
    PUSH(request->messages, ((LlmMessage){"user", text}));
    PUSH(request->messages, ((LlmMessage){"assistant", reply_text(answers)}));
    tokens_free(&pruned);
    tokens_free(&tokens);
}

static bool is_complete(const LlmRequest *request) {
    EACH(message, request->messages) {
        if (!message->content)
            return false;
    }
    return true;
}

static bool fits(const Assertify *assertify, const LlmRequest *request) {
    size_t tokens = (size_t)assertify->reply_tokens;
    EACH(message, request->messages)
        tokens += strlen(message->content) / BYTES_PER_TOKEN + TOKENS_PER_MESSAGE;
    return tokens <= (size_t)assertify->context;
}

/* The least similar example goes first, and after the examples the callees. */
bool messages_of_first_request(const Assertify *assertify, Inquiry *inquiry) {
    for (;;) {
        LlmRequest *request = &inquiry->request;
        *request = (LlmRequest){0};
        PUSH(request->messages, ((LlmMessage){"system", system_message(assertify)}));
        for (int i = inquiry->examples.count - 1; i >= 0; i--)
            add_example(assertify, &inquiry->examples.at[i], request);
        PUSH(request->messages, ((LlmMessage){"user", question(assertify, inquiry)}));
        if (!is_complete(request))
            return false;
        if (fits(assertify, request))
            return true;
        if (inquiry->examples.count > 0) {
            inquiry->examples.count--;
        } else if (inquiry->callees.count > 0) {
            inquiry->callees.count--;
        } else {
            inquiry->reply = REPLY_TOO_LONG;
            return false;
        }
    }
}

bool messages_of_second_request(const Assertify *assertify, const Inquiry *inquiry, LlmRequest *request) {
    const char *rejected = "";
    EACH(suggestion, inquiry->suggestions) {
        if (suggestion->status == SUGGESTION_INVALID)
            rejected =
                joined(rejected, "\n",
                       arena_format("- slot %d, `%s`: %s", suggestion->slot, suggestion->text, suggestion->reason));
    }
    bool is_malformed = inquiry->reply == REPLY_MALFORMED;
    if (!*rejected && !is_malformed)
        return false;
    EACH(message, inquiry->request.messages)
        PUSH(request->messages, *message);
    const PromptField fields[] = {{"rejected", rejected}, {0}};
    const char *complaint = with_part(assertify, "", is_malformed ? "assert-reformat" : "assert-retry", fields);
    /* What the model really wrote may be of any size, so it is shown what was read. */
    PUSH(request->messages, ((LlmMessage){"assistant", is_malformed ? "..." : reply_text(inquiry->suggestions)}));
    PUSH(request->messages, ((LlmMessage){"user", complaint}));
    return is_complete(request);
}
