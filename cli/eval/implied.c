/* ROUGE-L gives `at + 1 < n` little credit for `at < n`, and `i < n` much for `i > n`. So the solver is asked as well.
 * The authors' assertions are put back where they stood, once among the new ones and once alone. One that is proved
 * only among the new ones follows from them. */
#include "cli/eval/eval.h"
#include "cli/results.h"
#include "common/fs.h"

#include <stdlib.h>
#include <string.h>

/* It is shorter than the keyword that it replaces. */
#define MARK "/*@*/"

const char *implied_marked(const Subject *subject) {
    char *text = arena_copy(NULL, subject->stripped, subject->size + 1);
    EACH(method, subject->methods) {
        EACH(offset, method->offsets)
            memcpy(text + *offset, MARK, sizeof MARK - 1);
    }
    return text;
}

/* `lines` gets the line of each original, in the order of the methods. */
static bool write_restored(const Subject *subject, const char *text, size_t size, IntList *lines) {
    char *restored;
    size_t restored_size;
    FILE *out = open_memstream(&restored, &restored_size);
    const char *end = text + size;
    int line = 1;
    EACH(method, subject->methods) {
        EACH(statement, method->statements) {
            const char *mark = memmem(text, (size_t)(end - text), MARK, strlen(MARK));
            for (; mark && text < mark; text++)
                line += fputc(*text, out) == '\n';
            PUSH(*lines, mark ? line : 0);
            text += mark ? strlen(MARK) : 0;
            fputs(mark ? *statement : "", out);
        }
    }
    fwrite(text, 1, (size_t)(end - text), out);
    fclose(out);
    bool is_written = subject_write_copy(subject, restored, restored_size);
    free(restored);
    return is_written;
}

/* Each function stands alone, since what its callers establish is for the new assertions to say. NULL when the file
 * does not compile. */
static json_object *prove_copy(const Subject *subject) {
    Words command = command_on_copy(subject, "prove --json --without=contracts,accesses");
    ProcessResult result;
    process_run(&(ProcessRequest){.argv = words_argv(&command)}, &result);
    const char *defect;
    json_object *results = json_parse_object(result.output, result.output_size, &defect);
    process_result_free(&result);
    words_free(&command);
    return results;
}

typedef enum { NOT_COMPILED, PROVED, OPEN } Standing;

static Standing standing_at(json_object *results, const Subject *subject, int line) {
    Standing worst = NOT_COMPILED;
    json_object *functions = json_field(results, "functions");
    for (int f = 0; f < json_count(functions); f++) {
        json_object *function = json_item(functions, f);
        json_object *obligations = json_field(function, "obligations");
        if (strcmp(fs_base_name(results_text(function, "file")), fs_base_name(subject->copy)) != 0)
            continue;
        for (int i = 0; i < json_count(obligations) && worst != OPEN; i++) {
            json_object *obligation = json_item(obligations, i);
            if (results_line(obligation) == line && results_text_is(obligation, "kind", "assert"))
                worst = results_text_is(obligation, "verdict", "proved") ? PROVED : OPEN;
        }
    }
    return worst;
}

static bool find_standings(const Subject *subject, const char *text, size_t size, IntList *standings) {
    IntList lines = {0};
    if (!write_restored(subject, text, size, &lines))
        return false;
    json_object *results = prove_copy(subject);
    EACH(line, lines)
        PUSH(*standings, (int)standing_at(results, subject, *line));
    json_object_put(results);
    return true;
}

static bool is_given_back(const Subject *subject, const char **original, json_object *row) {
    json_object *written = json_field(json_field(row, "after"), "assertions");
    for (int i = 0; i < json_count(written); i++) {
        const char *condition = json_text(json_item(written, i), "");
        if (rouge_l((TextList){original, 1, 1}, (TextList){&condition, 1, 1}, subject->is_java) >= 1)
            return true;
    }
    return false;
}

static const char *fate_of(bool is_written, int alone, int among_new) {
    if (is_written)
        return "given back";
    if (alone == NOT_COMPILED)
        return "not compiled";
    if (alone == PROVED)
        return "proved without them";
    return among_new == PROVED ? "implied" : "missed";
}

bool implied_judge(const Subject *subject, const char *annotated, size_t size, json_object *rows) {
    IntList alone = {0};
    IntList among_new = {0};
    if (!find_standings(subject, implied_marked(subject), subject->size, &alone) ||
        (size > subject->size && !find_standings(subject, annotated, size, &among_new)))
        return false;
    int number = 0;
    for (int m = 0; m < subject->methods.count; m++) {
        json_object *fates = json_set_array(json_item(rows, m), "fates");
        EACH(original, subject->methods.at[m].originals) {
            const char *fate = fate_of(is_given_back(subject, original, json_item(rows, m)),
                                       number < alone.count ? alone.at[number] : NOT_COMPILED,
                                       number < among_new.count ? among_new.at[number] : OPEN);
            json_object_array_add(fates, json_object_new_string(fate));
            number++;
        }
    }
    return true;
}

Words command_on_copy(const Subject *subject, const char *verb) {
    const char *names = "";
    EACH(method, subject->methods)
        names = arena_format("%s,%s", names, method->name);
    Words command = {0};
    words_take(&command, process_self());
    words_add_split(&command, verb);
    words_add_format(&command, "--include-functions=%s", names);
    words_add(&command, subject->copy);
    words_add(&command, "--");
    words_add_all(&command, &subject->flags);
    if (!subject->is_java)
        words_add(&command, "-Wno-error");
    return command;
}
