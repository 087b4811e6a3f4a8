/* What a model is shown of a function, and the places where its assertions can go. attach_sources is the way in. */
#ifndef HOLDFAST_PLUGIN_SOURCE_SOURCE_H
#define HOLDFAST_PLUGIN_SOURCE_SOURCE_H

#include "common/settings.h"
#include "gcc-plugin/ir.h"

extern "C" {
#include "common/tokens.h"
}

namespace holdfast {

/* Bytes of a file, from `start` up to `end`. */
struct Span {
    int start = NONE;
    int end = NONE;
};

inline bool holds(Span span, int offset) {
    return span.start <= offset && offset < span.end;
}

struct SourceFile {
    std::string path;
    std::string text;
    std::vector<int> line_starts;
    Tokens tokens = {};
};

/* Positions of tokens. */
struct Definition {
    const SourceFile *file = nullptr;
    size_t first = 0;
    size_t brace = 0;
    size_t last = 0;
};

/* A statement that stands directly in a block, without its labels. */
struct Phrase {
    Span span;
    bool is_loop = false;
    bool is_plain = false;     /* an assert before it runs exactly when it does */
    bool ends_plainly = false; /* it cannot be left by a jump */
    int closing_brace = NONE;  /* the offset of the one that follows it, if it is the last of its block */
    int silent_loop = NONE; /* the start of the innermost loop around it, if that may have no test between two rounds */
};

struct Outline {
    std::vector<Phrase> phrases; /* in the order of their starts */
    std::vector<Span> scopes;
};

/* text.cc */
void attach_sources(std::vector<Function> &functions, const Settings *settings);
/* NONE for a place that is unknown or in another file. */
int offset_in(const SourceFile &file, location_t location);

/* outline.cc */
Outline outline_of(const Definition &definition);

/* slots.cc. The offsets are the file's. */
std::vector<Slot> find_slots(const Function &function, const Definition &definition, const Outline &outline);

/* names.cc */
void note_enumerators(void *type, void * /*data*/);
std::string spell_type(tree type);
/* Adds `names` to the source, and returns the list of those in scope for each slot. */
std::vector<json_object *> describe_names(const Function &function, const Definition &definition,
                                          const Outline &outline, json_object *source);

/* shadows.cc */
void find_ambiguous_names(std::vector<Function> &functions);

} // namespace holdfast

#endif
