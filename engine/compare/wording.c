/* Says what a function did and does as a person would, such as "`discount(100)` returned 10, and now returns 0". */
#include "engine/compare/private.h"

#include <string.h>

enum { MOST_SHOWN = 6, LONGEST_TEXT = 40, MOST_EARLIER_CALLS = 3 };

static int find_binding(BindingList bindings, const char *name) {
    for (int i = 0; i < bindings.count; i++) {
        if (bindings.at[i].name && strcmp(bindings.at[i].name, name) == 0)
            return i;
    }
    return NONE;
}

/* Without a length, a C string has the letters before the first zero, if the run has read them all. The binding of that
 * zero then stands for the length. */
static int find_end(BindingList bindings, const char *name) {
    for (int i = 0; i <= LONGEST_TEXT; i++) {
        int letter = find_binding(bindings, arena_format("%s[%d]", name, i));
        bool is_printable = letter != NONE && bindings.at[letter].number >= ' ' && bindings.at[letter].number <= '~';
        if (is_printable)
            continue;
        if (letter == NONE || i == 0 || bindings.at[letter].number != 0 ||
            find_binding(bindings, arena_format("%s[%d]", name, i + 1)) != NONE)
            return NONE;
        bindings.at[letter] = (Binding){arena_format("strlen(%s)", name), NULL, i};
        return letter;
    }
    return NONE;
}

/* Makes one `s = "ab"` of a string's length and letters. Those that the run never read are as good as any. */
static void gather_string(BindingList bindings, Binding *string, bool is_c) {
    const char *name = string->name;
    int in_c = find_binding(bindings, arena_format("strlen(%s)", name));
    in_c = in_c == NONE && is_c ? find_end(bindings, name) : in_c;
    int length = in_c != NONE ? in_c : find_binding(bindings, arena_format("%s.length()", name));
    if (length == NONE || bindings.at[length].number > LONGEST_TEXT || string->number == 0) {
        if (length != NONE && string->number == 0)
            bindings.at[length].name = NULL;
        return;
    }
    char letters[LONGEST_TEXT];
    int count = (int)bindings.at[length].number;
    IntList used = {0};
    for (int i = 0; i < count; i++) {
        int letter = find_binding(bindings, arena_format(in_c != NONE ? "%s[%d]" : "%s.charAt(%d)", name, i));
        letter = letter == NONE ? find_binding(bindings, arena_format("%s[%d]", name, i)) : letter;
        if (letter != NONE && bindings.at[letter].number > UINT8_MAX)
            return;
        letters[i] = (char)(letter == NONE ? 'a' : bindings.at[letter].number);
        if (letter != NONE)
            PUSH(used, letter);
    }
    PUSH(used, length);
    EACH(index, used)
        bindings.at[*index].name = NULL;
    string->text = quoted_text(letters, count);
}

static bool is_just_an_object(const Binding *binding) {
    return binding->text && binding->number != 0 && binding->text[0] != '"';
}

static const char *value_of(const Function *function, const Binding *binding) {
    EACH(parameter, function->addressed->variables) {
        bool is_truth = parameter->kind == VARIABLE_PARAMETER && parameter->type.bits == 1 &&
                        function->unit->language.truth_literals;
        if (is_truth && parameter->name && strcmp(parameter->name, binding->name) == 0)
            return binding->number != 0 ? "true" : "false";
    }
    return is_just_an_object(binding) ? binding->name : binding->text ? binding->text : wide_text(binding->number);
}

static bool is_argument(const Function *function, const Binding *binding) {
    EACH(parameter, function->addressed->variables) {
        if (parameter->kind == VARIABLE_PARAMETER && parameter->name && strcmp(parameter->name, binding->name) == 0)
            return !strchr(binding->name, '.');
    }
    return false;
}

static const char *joined(const char *list, const char *item) {
    return list ? arena_format("%s, %s", list, item) : item;
}

/* Of a field, only the letters tell. */
static bool points_at_chars(const Function *function, const Binding *binding) {
    EACH(parameter, function->addressed->variables) {
        if (parameter->kind == VARIABLE_PARAMETER && parameter->name && strcmp(parameter->name, binding->name) == 0)
            return parameter->stride == 1;
    }
    return true;
}

static const char *call_text(const Function *function, BindingList inputs) {
    UNSHARE(inputs);
    EACH(input, inputs) {
        if (input->name && input->text)
            gather_string(inputs, input,
                          function->unit->language.pointer_arithmetic && points_at_chars(function, input));
    }
    const char *arguments = NULL;
    const char *assignments = NULL;
    bool has_only_arguments = true;
    int count = 0;
    EACH(input, inputs) {
        if (!input->name || strcmp(input->name, "this") == 0 ||
            (is_just_an_object(input) && strstr(input->name, "alloc() at line")))
            continue;
        arguments = joined(arguments, value_of(function, input));
        has_only_arguments &= is_argument(function, input);
        if (is_just_an_object(input) || count++ > MOST_SHOWN)
            continue;
        const char *name = input->name + (strncmp(input->name, "this.", strlen("this.")) == 0 ? strlen("this.") : 0);
        assignments =
            joined(assignments, count > MOST_SHOWN ? "…" : arena_format("%s = %s", name, value_of(function, input)));
    }
    const char *name = strstr(function->name, ".lambda") ? "its lambda" : arena_format("`%s`", function->name);
    if (has_only_arguments && name[0] == '`')
        return arena_format("`%s(%s)`", function->name, arguments ? arguments : "");
    return assignments ? arena_format("%s with `%s`", name, assignments) : name;
}

/* Such as "after `init(s)` and 8 calls of `push`, ". */
static const char *earlier_calls(TraceList trace) {
    TextList calls = {0};
    EACH(call, trace) {
        const char *text = call->arguments.count > 0 || call->times == 1 ? call_text(call->function, call->arguments)
                                                                         : arena_format("`%s`", call->function->name);
        if (call->has_returned)
            PUSH(calls, call->times > 1 ? arena_format("%d calls of %s", call->times, text) : text);
    }
    const char *text = "";
    for (int i = 0; i < calls.count && i < MOST_EARLIER_CALLS; i++)
        text = arena_format("%s%s%s", text, i == 0 ? "after " : i + 1 == calls.count ? " and " : ", ", calls.at[i]);
    return calls.count == 0 ? text
                            : arena_format("%s%s, ", text, calls.count > MOST_EARLIER_CALLS ? " and more calls" : "");
}

static const char *subject_of(const Evidence *evidence) {
    if (evidence->call)
        return evidence->call;
    return arena_format("%s%s", earlier_calls(evidence->run.trace), call_text(evidence->called, evidence->run.inputs));
}

static const char *difference_text(const Evidence *evidence) {
    Difference difference = evidence->difference;
    return arena_format("%s %s, and now %s", subject_of(evidence), difference.old.past, difference.new.present);
}

static const char *regression_text(const Evidence *evidence) {
    Difference difference = evidence->difference;
    if (!difference.old.past)
        return arena_format("it is new, and %s %s", subject_of(evidence), difference.new.present);
    return arena_format("%s now %s; it %s", subject_of(evidence), difference.new.present, difference.old.past);
}

static const char *sameness_text(const Change *change) {
    const char *old = change->nodes[OLD]->function->name;
    const char *text = change->is_edited ? "proved the same"
                       : change->cause   ? "only a callee was edited"
                                         : "it compiles to the same code";
    if (strcmp(old, change->nodes[NEW]->function->name) != 0)
        text = arena_format("it was `%s`; %s", old, text);
    if (change->mended.called)
        text = arena_format("%s wherever it was defined; %s", text, difference_text(&change->mended));
    return text;
}

const char *change_message(const Change *change) {
    switch (change->status) {
    case REGRESSED:
        return regression_text(&change->evidence);
    case CHANGED:
        return difference_text(change->evidence.called ? &change->evidence : &change->mended);
    case UNDECIDED:
        return arena_format("no run tells the two apart, and there is no proof: %s", change->reason);
    case SAME:
        return sameness_text(change);
    default:
        return change->status == ADDED ? "it is new" : "it is gone";
    }
}
