/* Carries people's comments from one version of a facts file to the next. */
#ifndef HOLDFAST_ENGINE_BASELINE_FILE_COMMENTS_H
#define HOLDFAST_ENGINE_BASELINE_FILE_COMMENTS_H

#include "engine/baseline/file/facts.h"

typedef enum { COMMENT_ABOVE, COMMENT_BESIDE, COMMENT_BELOW } CommentPlace;

typedef struct {
    const char *text; /* with the blanks before it */
    int anchor;       /* the number of the line that it is about */
    CommentPlace place;
    const Section *owner; /* NULL when it is not about one function */
    bool ends_paragraph, has_gap_above, has_gap_below;
} Comment;

typedef LIST(Comment) CommentList;

typedef struct {
    const Baseline *baseline;
    NameList lines;           /* by number, without comments and indentation; one past the last stands for the end */
    const Section **sections; /* that each line is part of, or NULL */
    CommentList all;
} Comments;

Comments comments_read(const Baseline *baseline);
bool comments_are_about(const Comments *comments, const Section *section);

/* The text of a file with these sorted sections and the comments. `heirs` gives, for each section of the old file, the
 * one among them that takes its place. Where that is NULL, the function's comments are left out. */
const char *comments_weave(const Comments *comments, SectionList sections, const Section *const *heirs);

#endif
