/* `accept` writes a facts file anew, and would lose its comments. So each comment is tied to the line that it touches,
 * and put back at the line that descends from that one. If there is none, it goes to the nearest that is left. */
#include "engine/baseline/file/comments.h"

#include "common/text.h"

#include <string.h>
#include <strings.h>

static bool starts_with_word(const char *line, const char *word) {
    size_t length = strcspn(word, TEXT_BLANKS);
    return strcspn(line, TEXT_BLANKS) == length && strncasecmp(line, word, length) == 0;
}

static bool is_heading(const char *line) {
    return starts_with_word(line, "file") || starts_with_word(line, "function") || starts_with_word(line, "observed");
}

static const char *without_first_word(const char *line) {
    line += strcspn(line, TEXT_BLANKS);
    return line + strspn(line, TEXT_BLANKS);
}

static int end_of(const Comments *comments) {
    return comments->lines.count - 1;
}

static const Section **sections_by_line(const Comments *comments) {
    const Section **sections = NEW(const Section *, comments->lines.count);
    SectionList all = baseline_all_sections(comments->baseline);
    EACH(section, all) {
        sections[section->line] = section;
        for (int line = section->line + 1; line < end_of(comments) && !is_heading(comments->lines.at[line]); line++)
            sections[line] = section;
    }
    return sections;
}

/* The nearest line in that direction that is neither blank nor a comment; otherwise 0, or the end. */
static int nearest_content(const Comments *comments, int line, int direction) {
    while (line > 0 && line < end_of(comments) && !*comments->lines.at[line])
        line += direction;
    return line;
}

/* What the comment on the lines from `first` to `last` is about. Within a function, that is the next line. Between two
 * functions it belongs to the second if it touches it, to the first if it is indented, and otherwise to neither. */
static Comment anchor_paragraph(const Comments *comments, int first, int last, bool is_indented) {
    int previous = nearest_content(comments, first, -1);
    int next = nearest_content(comments, last, +1);
    const Section *before = comments->sections[previous];
    const Section *after = comments->sections[next];
    bool touches_previous = previous == first - 1;
    bool touches_next = next == last + 1 && next != end_of(comments);
    bool follows_header = starts_with_word(comments->lines.at[previous], "holdfast-facts");
    if (previous == 0 || (before && before == after))
        return (Comment){.anchor = next, COMMENT_ABOVE, before};
    if (before && is_indented && (touches_previous || !touches_next))
        return (Comment){.anchor = previous, COMMENT_BELOW, before};
    if (touches_next && !(follows_header && touches_previous))
        return (Comment){.anchor = next, COMMENT_ABOVE, after};
    if (!before || (touches_previous && next != end_of(comments)))
        return (Comment){.anchor = previous, COMMENT_BELOW};
    return (Comment){.anchor = next, COMMENT_ABOVE};
}

/* Adds the run of comment lines that begins at `first`, and returns the number of its last line. */
static int add_paragraph(Comments *comments, NameList texts, int first) {
    int last = first;
    while (*texts.at[last + 1] && !*comments->lines.at[last + 1])
        last++;
    Comment comment = anchor_paragraph(comments, first, last, texts.at[first][0] != '#');
    for (int line = first; line <= last; line++) {
        comment.text = texts.at[line];
        comment.has_gap_above = line == first && line > 1 && !*comments->lines.at[line - 1];
        comment.ends_paragraph = line == last;
        comment.has_gap_below = line == last && !*comments->lines.at[line + 1];
        PUSH(comments->all, comment);
    }
    return last;
}

Comments comments_read(const Baseline *baseline) {
    Comments comments = {.baseline = baseline};
    NameList texts = {0}; /* each line's comment, or "" */
    /* The added line breaks make an empty line 0, and an end that is not a line of the file. */
    char *rest = arena_format("\n%s\n", baseline->text);
    do {
        char *line = strsep(&rest, "\n");
        size_t length = content_length(line);
        PUSH(texts, strchr(line + length, '#') ? line + length : "");
        PUSH(comments.lines, text_trim(arena_format("%.*s", (int)length, line)));
    } while (rest);
    comments.sections = sections_by_line(&comments);
    for (int line = 1; line < end_of(&comments); line++) {
        if (*texts.at[line] && *comments.lines.at[line])
            PUSH(comments.all, ((Comment){.text = texts.at[line], line, COMMENT_BESIDE, comments.sections[line]}));
        else if (*texts.at[line])
            line = add_paragraph(&comments, texts, line);
    }
    return comments;
}

bool comments_are_about(const Comments *comments, const Section *section) {
    EACH(comment, comments->all) {
        if (comment->owner == section)
            return true;
    }
    return false;
}

typedef struct {
    const Comments *comments;
    const Section *const *heirs;
    LineList lines; /* of the new file */
} Weaving;

static const Section *heir_of(const Weaving *weaving, const Section *old) {
    return old ? weaving->heirs[old - weaving->comments->baseline->sections.at] : NULL;
}

/* Facts and loops know which line they come from. Any other line is known by what it says. */
static bool descends_from(const Weaving *weaving, const Line *line, int old_line) {
    const char *old_text = weaving->comments->lines.at[old_line];
    if (line->is_fact_or_loop)
        return line->old_line == old_line;
    const char *text = line->text + strspn(line->text, TEXT_BLANKS);
    bool names_path = starts_with_word(text, "file") || starts_with_word(text, "output");
    return starts_with_word(text, old_text) &&
           (!names_path || strcmp(without_first_word(text), without_first_word(old_text)) == 0);
}

/* Its place among the new lines, or NONE. */
static int descendant_of(const Weaving *weaving, int old_line) {
    const Section *old = weaving->comments->sections[old_line];
    const Section *heir = heir_of(weaving, old);
    if (!*weaving->comments->lines.at[old_line] || (old && !heir))
        return NONE;
    EACH(line, weaving->lines) {
        if (line->section == heir && descends_from(weaving, line, old_line))
            return (int)(line - weaving->lines.at);
    }
    return NONE;
}

static int last_line_of(const Weaving *weaving, const Section *section) {
    int place = weaving->lines.count - 1;
    while (weaving->lines.at[place].section != section)
        place--;
    return place;
}

/* Returns the place of the new line that the comment goes with. If its own line is gone, it now stands above the next
 * one that is left, or at the end of its function or of the file. */
static int find_place(const Weaving *weaving, Comment *comment) {
    const Comments *comments = weaving->comments;
    const Section *heir = heir_of(weaving, comments->sections[comment->anchor]);
    if (heir && comment->place == COMMENT_BELOW)
        return last_line_of(weaving, heir);
    int place = descendant_of(weaving, comment->anchor);
    if (place != NONE)
        return place;
    if (comment->place == COMMENT_BESIDE)
        comment->text = arena_format("    %s", comment->text + strspn(comment->text, TEXT_BLANKS));
    /* It is not about the function that follows now, so it must not touch it. */
    comment->has_gap_below |= !comment->owner && comment->ends_paragraph;
    comment->place = COMMENT_ABOVE;
    for (int line = comment->anchor + 1; line < end_of(comments); line++) {
        if (comment->owner && comments->sections[line] != comment->owner)
            break;
        place = descendant_of(weaving, line);
        if (place != NONE)
            return place;
    }
    if (!comment->owner)
        return weaving->lines.count;
    comment->place = COMMENT_BELOW;
    return last_line_of(weaving, heir);
}

/* Returns whether a blank line must follow. */
static bool add_above(LineList *woven, CommentList comments, bool has_gap) {
    EACH(comment, comments) {
        if (comment->place != COMMENT_ABOVE)
            continue;
        PUSH(*woven, ((Line){comment->text, .has_gap_above = has_gap || comment->has_gap_above}));
        has_gap = comment->has_gap_below;
    }
    return has_gap;
}

static void add_with_comments(LineList *woven, Line line, CommentList comments) {
    line.has_gap_above = add_above(woven, comments, line.has_gap_above);
    EACH(comment, comments) {
        if (comment->place == COMMENT_BESIDE)
            line.text = arena_format("%s%s", line.text, comment->text);
    }
    PUSH(*woven, line);
    EACH(comment, comments) {
        if (comment->place == COMMENT_BELOW)
            PUSH(*woven, ((Line){comment->text, .has_gap_above = comment->has_gap_above}));
    }
}

const char *comments_weave(const Comments *comments, SectionList sections, const Section *const *heirs) {
    Weaving weaving = {comments, heirs, baseline_lines(sections)};
    CommentList *at_line = NEW(CommentList, weaving.lines.count + 1);
    EACH(original, comments->all) {
        Comment comment = *original;
        if (comment.owner && !heir_of(&weaving, comment.owner))
            continue;
        int place = find_place(&weaving, &comment);
        PUSH(at_line[place], comment);
    }
    LineList woven = {0};
    for (int i = 0; i < weaving.lines.count; i++)
        add_with_comments(&woven, weaving.lines.at[i], at_line[i]);
    add_above(&woven, at_line[weaving.lines.count], false);
    return lines_text(woven);
}
