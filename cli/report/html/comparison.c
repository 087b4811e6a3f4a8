/* Shows the old and the new version of a function side by side, and marks the line where the new one fails. */
#include "cli/report/html/html.h"
#include "cli/report/line_diff.h"

#include <string.h>

/* So many unchanged lines stay in sight around a difference; of the others, a run of the second length is folded. */
enum { CONTEXT = 4, SHORTEST_FOLD = 4 };

typedef struct {
    SourceFile text; /* the function's lines alone */
    int first_line;
    const PageFile *file; /* to which its lines link, or NULL */
    int failing;          /* the place in `text` of the line that fails, or -1 */
    Fact failure;
} Version;

static Version read_version(json_object *source) {
    Version version = {{.path = json_text(json_field(source, "file"), "")}, results_line(source), .failing = -1};
    const char *text = json_text(json_field(source, "text"), "");
    source_file_split(&version.text, text, strlen(text));
    return version;
}

static void place_failure(Version *version, json_object *failure) {
    int place = results_line(failure) - version->first_line;
    if (!results_text_is(failure, "file", version->text.path) || place < 0 || place >= version->text.lines.count)
        return;
    version->failing = place;
    version->failure =
        (Fact){.expr = results_text(failure, "expr"), .column = json_int(json_field(failure, "column"), 0)};
}

static void write_side(const Version *version, const char *side, int place) {
    if (place < 0) {
        html("<div class=\"%s\"></div>", side);
        return;
    }
    int line = version->first_line + place;
    bool fails = place == version->failing;
    bool has_link = version->file && source_file_line(version->file->source, line);
    html("<div class=\"%s line%s%s\" data-line=\"%d\">", side, has_link ? " numbered" : "", fails ? " here" : "", line);
    if (has_link)
        html("<a class=\"number\" tabindex=\"-1\" href=\"#%s\">%d</a>", line_anchor(version->file, line), line);
    html_code(version->text.lines.at[place], fails ? &version->failure : NULL);
    html("</div>");
}

static void write_pairs(const Version *old, const Version *new, const LinePair *pairs, int count) {
    for (const LinePair *pair = pairs; pair < pairs + count; pair++) {
        html("<div class=\"pair%s\">", pair->is_same ? "" : " differs");
        write_side(old, "old", pair->old);
        write_side(new, "new", pair->new);
        html("</div>\n");
    }
}

/* The function's first line says what it is, so that stays in sight too. */
static bool *pairs_in_sight(LinePairs pairs, int failing) {
    bool *is_in_sight = NEW(bool, pairs.count + 1);
    is_in_sight[0] = true;
    for (int i = 0; i < pairs.count; i++) {
        if (pairs.at[i].is_same && pairs.at[i].new != failing)
            continue;
        for (int near = i < CONTEXT ? 0 : i - CONTEXT; near <= i + CONTEXT && near < pairs.count; near++)
            is_in_sight[near] = true;
    }
    return is_in_sight;
}

static void write_versions(const Version *old, const Version *new) {
    LinePairs pairs = line_diff(old->text.lines, new->text.lines);
    const bool *is_in_sight = pairs_in_sight(pairs, new->failing);
    bool has_both = old->text.lines.count > 0 && new->text.lines.count > 0;
    html("<div class=\"source %s\">", has_both ? "versions" : "version");
    if (has_both)
        html("<div class=\"pair heads\"><b>Old</b><b>New</b></div>\n");
    for (int start = 0, end = 0; start < pairs.count; start = end) {
        while (end < pairs.count && is_in_sight[end] == is_in_sight[start])
            end++;
        bool is_folded = !is_in_sight[start] && end - start >= SHORTEST_FOLD;
        if (is_folded)
            html("<details><summary>%d unchanged lines</summary>\n", end - start);
        write_pairs(old, new, &pairs.at[start], end - start);
        if (is_folded)
            html("</details>\n");
    }
    html("</div>\n");
}

static void write_failure(const Page *page, json_object *failure) {
    html("<p class=\"values\"><b>Fails at</b> ");
    html_place(page, results_text(failure, "file"), results_line(failure));
    if (results_text(failure, "expr"))
        html(" <code>%s</code>", results_text(failure, "expr"));
    if (results_bad_index(failure))
        html(" <span>%s</span>", results_bad_index(failure));
    html("</p>\n");
}

void html_comparison(const Page *page, const PageFact *item) {
    json_object *change = item->fact->json;
    /* A caller that was not edited has nothing to set side by side. */
    bool is_edited = !json_field(change, "cause");
    Version old = read_version(is_edited ? json_field(change, "old_source") : NULL);
    Version new = read_version(is_edited ? json_field(change, "new_source") : NULL);
    new.file = page_file(page, new.text.path);
    json_object *failure = json_field(change, "failure");
    const char *failing_path = results_text(failure, "file");
    if (failing_path) {
        place_failure(&new, failure);
        write_failure(page, failure);
    }
    if (old.text.lines.count + new.text.lines.count > 0)
        write_versions(&old, &new);
    if (item->fact->trace)
        html_fact_steps(page, item);
    else if (failing_path && new.failing < 0)
        html_excerpt(page_file(page, failing_path), results_line(failure), NULL);
}
