/* Asks the engine for the contracts of all the files at once, and makes facts of them. */
#include "cli/annotate/annotate.h"
#include "cli/check/subject.h"
#include "cli/engine_call.h"
#include "cli/results.h"
#include "common/alloc.h"
#include "common/fs.h"

#include <stdlib.h>
#include <string.h>

static json_object *ask_engine(const Arguments *arguments, const Subject *subject) {
    Words command = engine_call_begin("check", arguments->settings);
    words_add_format(&command, "--assertions=%s", arguments_option(arguments, "attributes") ? "attributes" : "asserts");
    words_add(&command, "--effort=quick"); /* Contracts have an effort of their own. */
    words_add_all(&command, &subject->operands);
    json_object *answer = engine_call(&command);
    words_free(&command);
    if (results_text(answer, "notice")) {
        complain("%s", results_text(answer, "notice"));
        json_object_put(answer);
        return NULL;
    }
    return answer;
}

json_object *contracts_find(const Arguments *arguments) {
    /* Records have their flags. Those after -- are for the drafts. */
    Arguments own = *arguments;
    if (own.operands.count == 0 || fs_is_folder(own.operands.items[0]))
        own.compiler_flags = (Words){0};
    /* Whichever functions are to get asserts, the calls of all the others must be seen. */
    const char *included = settings_text(arguments->settings, "include-functions");
    included = arena_format("%s", included ? included : "");
    settings_set(arguments->settings, "include-functions", "");
    Subject subject;
    json_object *answer = subject_find(&subject, &own) && subject.failed.count == 0 ? ask_engine(&own, &subject) : NULL;
    settings_set(arguments->settings, "include-functions", included);
    if (answer) {
        json_set_text(answer, "root", subject.root);
        json_set_flag(answer, "lacks_files", subject.notices.count > 0);
    }
    for (int i = 0; answer && i < subject.notices.count; i++)
        complain("%s", subject.notices.at[i]);
    subject_free(&subject);
    return answer;
}

static const char *key_of(json_object *function) {
    return arena_format("%d %s", results_line(function), results_text(function, "name"));
}

static bool list_has(json_object *list, json_object *assertion) {
    for (int i = 0; i < json_count(list); i++)
        if (results_text_is(json_item(list, i), "text", results_text(assertion, "text")))
            return true;
    return false;
}

/* A file may be compiled twice, or included by a test that calls its private functions. */
static void keep_shared(json_object *known, json_object *copy, const char *key) {
    json_object *list = json_field(known, key);
    for (int i = json_count(list); i-- > 0;)
        if (!list_has(json_field(copy, key), json_item(list, i)))
            json_object_array_del_idx(list, (size_t)i, 1);
}

void contracts_give(Document *document, json_object *answer) {
    const char *own = document->resolved;
    json_object *functions = json_field(answer, "functions");
    for (int i = 0; i < json_count(functions); i++) {
        json_object *function = json_item(functions, i);
        const char *file = json_text(json_field(function, "file"), "/");
        if (strcmp(fs_base_name(file), fs_base_name(own)) != 0 &&
            strcmp(fs_base_name(file), fs_base_name(document->path)) != 0)
            continue;
        char *resolved = fs_resolve(file);
        json_object *known = json_field(document->contracts, key_of(function));
        if (strcmp(resolved, own) == 0 && known) {
            keep_shared(known, function, "assertions");
            keep_shared(known, function, "attributes");
        } else if (strcmp(resolved, own) == 0) {
            json_object_object_add(document->contracts, key_of(function), json_object_get(function));
        }
        free(resolved);
    }
}

json_object *contracts_of(const Document *document, json_object *function) {
    bool is_left_alone =
        results_text(function, "file") || results_text(function, "skipped") || json_flag(function, "helper");
    return is_left_alone ? NULL : json_field(document->contracts, key_of(function));
}

Use contracts_use(json_object *assertion) {
    if (results_text_is(assertion, "use", "safety"))
        return USE_SAFETY;
    return results_text_is(assertion, "use", "contract") ? USE_CONTRACT : USE_NONE;
}

const char *contracts_text(const Document *document, json_object *assertion, Range parameters) {
    const char *text = results_text(assertion, "text");
    Tokens words = syntax_read(text, strlen(text), document->is_java);
    for (size_t i = words.count; document->is_java && i-- > 0;) {
        if (!tokens_are(&words, i, "this") || i + 2 >= words.count)
            continue;
        char *field = syntax_spelling(&words, i + 2);
        if (tokens_find(&document->expressions, parameters.first, field) >= parameters.end)
            text = arena_format("%.*s%s", (int)words.items[i].start, text, text + words.items[i + 2].start);
        free(field);
    }
    tokens_free(&words);
    return text;
}

/* An assert would turn the exception into another, but a method that throws the same one may say it sooner. A handler
 * or a `finally` would no longer run, and a constructor may have used the parameter in its first call. */
static bool may_check_for_null(const Document *document, Body body) {
    const Tokens *tokens = &document->tokens;
    return document->style.null_check && tokens_find(tokens, body.open, "try") > body.close &&
           !syntax_is_any(tokens, body.open + 1, "this super");
}

/* An override has the contract of what it overrides. */
static bool is_for_users(const Tokens *tokens, Body body) {
    size_t first = body.name;
    while (first > 0 && !syntax_is_any(tokens, first - 1, "; { }"))
        first--;
    Range head = {first, body.name};
    return syntax_find(tokens, head, "public") < head.end && syntax_find(tokens, head, "Override") == head.end;
}

static void add_precondition(Document *document, json_object *function, json_object *assertion) {
    Body body = body_of(&document->tokens, function);
    bool is_certain = results_text_is(assertion, "basis", "failure");
    if (results_text_is(assertion, "basis", "environment") && checkers_fear_threads(document))
        return;
    Site site;
    if (body.open >= document->tokens.count ||
        (document->is_java && is_certain && !may_check_for_null(document, body)) ||
        !site_at_entry(&document->tokens, body.open, &site))
        return;
    size_t head = body_with_head(document, function).first;
    Range parameters = {head, tokens_find(&document->expressions, head, "{")};
    Fact *fact = facts_add_one(document, is_certain ? AT_ENTRY : FROM_CALLERS,
                               contracts_text(document, assertion, parameters), site);
    fact->contract = contracts_of(document, function);
    fact->non_null = results_text(assertion, "non_null");
    fact->may_always_run = results_text_is(assertion, "basis", "callers");
    fact->use = contracts_use(assertion);
    if (document->is_java && is_certain && document->style.import_offset)
        fact->definition = (Definition){"import java.util.Objects;\n", document->style.import_offset};
    /* Java's own exception says as much, and only the users of a class are helped by a name. */
    if (document->is_java && fact->non_null && !(is_certain && is_for_users(&document->tokens, body)))
        fact->use = USE_NONE;
}

void contracts_add_facts(Document *document, json_object *function) {
    json_object *assertions = json_field(contracts_of(document, function), "assertions");
    for (int i = 0; i < json_count(assertions); i++) {
        json_object *assertion = json_item(assertions, i);
        if (results_text_is(assertion, "role", "precondition"))
            add_precondition(document, function, assertion);
        else if (results_text_is(assertion, "role", "postcondition"))
            facts_add_at_returns(document, function, results_text(assertion, "text"), NULL);
    }
}
