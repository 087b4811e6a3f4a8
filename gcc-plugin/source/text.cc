/* Finds each function's definition in its file, and writes the `source` of its side table. A function that Holdfast
 * leaves alone is shown to no model, not even as a callee. */
#include "gcc-plugin/source/source.h"

#include "common/alloc.h"
#include "common/fs.h"
#include "common/json_fields.h"

namespace holdfast {

typedef std::map<std::string, SourceFile> SourceFiles;

/* JSON must be UTF-8, and offsets must stay as they are. */
static void mask_other_encodings(std::string &text) {
    for (size_t start = 0; start < text.size(); start++) {
        size_t end = start;
        while (end < text.size() && (unsigned char)text[end] >= 0x80)
            end++;
        if (end == start)
            continue;
        std::string run = text.substr(start, end - start);
        char *printable = alloc_printable(run.c_str());
        if (run != printable)
            text.replace(start, run.size(), run.size(), '_');
        free(printable);
        start = end;
    }
}

static const SourceFile &load_file(SourceFiles &files, const char *path) {
    SourceFile &file = files[path];
    if (!file.path.empty())
        return file;
    file.path = path;
    char *bytes = fs_read_file(path, nullptr);
    file.text = bytes ? bytes : "";
    free(bytes);
    if (file.text.compare(0, 3, "\xEF\xBB\xBF") == 0)
        file.text.erase(0, 3);
    mask_other_encodings(file.text);
    file.line_starts.push_back(0);
    for (size_t end = file.text.find('\n'); end != std::string::npos; end = file.text.find('\n', end + 1))
        file.line_starts.push_back((int)end + 1);
    file.line_starts.push_back((int)file.text.size() + 1);
    file.tokens = tokens_read(file.text.c_str(), file.text.size(), false);
    return file;
}

int offset_in(const SourceFile &file, location_t location) {
    expanded_location place = expand_location(expansion_point_location(location));
    bool is_known = place.file && place.line > 0 && place.line < (int)file.line_starts.size() && place.column > 0;
    if (!is_known || file.path != place.file)
        return NONE;
    /* Where the compiler was given preprocessed text, a line may have grown. */
    int last_letter = file.line_starts[place.line] - 2;
    while (last_letter > 0 && ISSPACE(file.text[last_letter]))
        last_letter--;
    return MIN(file.line_starts[place.line - 1] + place.column - 1, last_letter);
}

static size_t token_at(const SourceFile &file, location_t location) {
    int offset = offset_in(file, location);
    size_t low = 0;
    for (size_t high = file.tokens.count; low < high;) {
        size_t middle = (low + high) / 2;
        if ((int)file.tokens.items[middle].start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low < file.tokens.count && (int)file.tokens.items[low].start == offset ? low : file.tokens.count;
}

/* It has no file when the text is not what GCC compiled, as for a function that a macro defines. */
static Definition find_definition(SourceFiles &files, tree decl) {
    if (!DECL_SOURCE_FILE(decl))
        return {};
    const SourceFile &file = load_file(files, DECL_SOURCE_FILE(decl));
    const Tokens *tokens = &file.tokens;
    size_t name = token_at(file, DECL_SOURCE_LOCATION(decl));
    size_t last = token_at(file, DECL_STRUCT_FUNCTION(decl)->function_end_locus);
    size_t brace = tokens_find(tokens, name, "{");
    if (!tokens_are(tokens, name, IDENTIFIER_POINTER(DECL_NAME(decl))) || !tokens_are(tokens, last, "}") ||
        tokens_closer(tokens, brace) != last)
        return {};
    size_t first = name;
    while (first > 0 && !tokens_are(tokens, first - 1, ";") && !tokens_are(tokens, first - 1, "}") &&
           !tokens_are_kind(tokens, first - 1, TOKEN_DIRECTIVE))
        first--;
    return Definition{&file, first, brace, last};
}

static std::string text_up_to(const Definition &definition, size_t last) {
    const Token *tokens = definition.file->tokens.items;
    return definition.file->text.substr(tokens[definition.first].start,
                                        tokens[last].end - tokens[definition.first].start);
}

static json_object *pair_of(int first, int second) {
    json_object *pair = json_object_new_array_ext(2);
    json_object_array_add(pair, json_object_new_int(first));
    json_object_array_add(pair, json_object_new_int(second));
    return pair;
}

static void describe_slots(Function &function, const Definition &definition, json_object *source) {
    const SourceFile &file = *definition.file;
    Outline outline = outline_of(definition);
    function.slots = find_slots(function, definition, outline);
    std::vector<json_object *> names = describe_names(function, definition, outline, source);
    json_object *slots = json_set_array(source, "slots");
    int line = file.tokens.items[definition.first].line;
    for (const Slot &slot : function.slots) {
        while (file.line_starts[line] <= slot.offset)
            line++;
        json_object *json = json_append_object(slots);
        json_set_int(json, "offset", slot.offset - (int)file.tokens.items[definition.first].start);
        json_set_int(json, "line", line);
        json_object_object_add(json, "names", names[&slot - function.slots.data()]);
        if (slot.before)
            json_object_object_add(json, "point", pair_of(slot.block, slot.statement));
        json_object *edges = slot.edges.empty() ? nullptr : json_set_array(json, "edges");
        for (const auto &ends : slot.edges)
            json_object_array_add(edges, pair_of(ends.first, ends.second));
    }
}

static void describe_callees(const Function &function, const std::map<tree, Definition> &definitions,
                             json_object *callees) {
    std::set<tree> seen = {function.node->decl};
    for (const Block &block : function.blocks) {
        for (const Statement &statement : block.code) {
            auto found = definitions.find(statement.callee);
            if (found == definitions.end() || !seen.insert(statement.callee).second)
                continue;
            json_object *callee = json_append_object(callees);
            json_set_text(callee, "name", IDENTIFIER_POINTER(DECL_NAME(statement.callee)));
            json_set_text(callee, "text", text_up_to(found->second, found->second.last).c_str());
        }
    }
}

static void attach_source(Function &function, const std::map<tree, Definition> &definitions) {
    tree decl = function.node->decl;
    const Definition &definition = definitions.at(decl);
    json_object *source = json_object_new_object();
    json_set_text(source, "text", text_up_to(definition, definition.last).c_str());
    json_set_int(source, "line", definition.file->tokens.items[definition.first].line);
    json_set_text(source, "signature", text_up_to(definition, definition.brace - 1).c_str());
    json_set_text(source, "returns", spell_type(TREE_TYPE(TREE_TYPE(decl))).c_str());
    describe_slots(function, definition, source);
    describe_callees(function, definitions, json_set_array(source, "callees"));
    function.source = json_object_to_json_string_ext(source, JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE);
    function.helper = false;
    json_object_put(source);
}

void attach_sources(std::vector<Function> &functions, const Settings *settings) {
    if (!settings_text(settings, "llm-model"))
        return;
    SourceFiles files;
    std::map<tree, Definition> definitions;
    for (const Function &function : functions) {
        tree decl = function.node->decl;
        Definition definition =
            function.skipped || decl_function_context(decl) ? Definition() : find_definition(files, decl);
        if (definition.file)
            definitions[decl] = definition;
    }
    /* A header's function would be asked about, and its failures logged, once for each file that includes it. */
    for (Function &function : functions) {
        auto found = definitions.find(function.node->decl);
        if (found != definitions.end() && found->second.file->path == main_input_filename)
            attach_source(function, definitions);
    }
    for (auto &file : files)
        tokens_free(&file.second.tokens);
}

} // namespace holdfast
