/* Reads a file of contracts. A wrong row is a wrong proof, so whatever is not understood is an error. */
#include "engine/library/library.h"

#include "common/fnv.h"
#include "common/text_file.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_MEGABYTES = 4, MOST_PARAMETERS = 32 };

/* In a run a field lies beyond all that the program itself can reach. */
enum { FIRST_FIELD = 1 << 29, FIELD_SIZE = 8 };

static const char BLANKS[] = " \t\n";

typedef struct {
    Library *library;
    bool is_installed;
    const char *place;
    Row *row;
    bool reads_bytes; /* of the present clause */
    const char **error;
    jmp_buf on_error;
} Reader;

static _Noreturn void reject(Reader *reader, const char *problem) {
    *reader->error = arena_format("%s: %s", reader->place, problem);
    longjmp(reader->on_error, 1);
}

static char *trimmed(char *text) {
    text += strspn(text, BLANKS);
    for (size_t length = strlen(text); length > 0 && strchr(BLANKS, text[length - 1]); length--)
        text[length - 1] = '\0';
    return text;
}

/* Takes the first word off the text. It is empty at the end. */
static char *next_word(char **text) {
    char *word = *text + strspn(*text, BLANKS);
    char *end = word + strcspn(word, BLANKS);
    *text = *end ? end + 1 : end;
    *end = '\0';
    return word;
}

static uint64_t key_of(const char *symbol) {
    return fnv_add(FNV_START, symbol, strlen(symbol));
}

const Variable *library_field(const Library *library, const char *member) {
    EACH(field, library->fields) {
        if (member && strcmp(field->view->path, member) == 0)
            return field;
    }
    return NULL;
}

/* `field NAME TYPE SPELLING [first] [bytes|constant]` */
static void read_field(Reader *reader, char *rest) {
    const char *path = arena_format(".%s", next_word(&rest));
    const char *type = next_word(&rest);
    const char *spelling = next_word(&rest);
    const char *trait = next_word(&rest);
    bool is_first = strcmp(trait, "first") == 0;
    trait = is_first ? next_word(&rest) : trait;
    char *end;
    long bits = type[0] == 'i' || type[0] == 'u' ? strtol(type + 1, &end, 10) : 0;
    if (bits < 1 || bits > 64 || *end || !strchr(spelling, '@') || *next_word(&rest) ||
        (*trait && strcmp(trait, "bytes") != 0 && strcmp(trait, "constant") != 0))
        reject(
            reader,
            "a field is written as: field NAME TYPE SPELLING [first] [bytes|constant], as in: field size u31 @.size()");
    if (library_field(reader->library, path))
        reject(reader, arena_format("there is a field %s already", path + 1));

    bool is_bytes = strcmp(trait, "bytes") == 0;
    View *view = NEW(View, 1);
    *view = (View){.path = path,
                   .of = "",
                   .kind = is_bytes ? "" : arena_format("library%s;", path),
                   .object = NONE,
                   .element = 1,
                   .offset = is_bytes ? 0 : FIRST_FIELD + FIELD_SIZE * reader->library->fields.count,
                   .size = FIELD_SIZE,
                   .start = NONE,
                   .is_constant = strcmp(trait, "constant") == 0,
                   .is_endless = is_bytes};
    if (is_first) {
        view->kind = arena_format("%s;", path + 1);
        view->offset = 0;
        view->size = bits > 32 ? FIELD_SIZE : (int)sizeof(int32_t);
    }
    Variable field = variable_new(VARIABLE_ARRAY, (Type){(int)bits, .is_signed = type[0] == 'i'});
    field.view = view;
    field.name = spelling;
    field.hidden = true;
    PUSH(reader->library->fields, field);
}

int row_position(const Row *row, const char *name) {
    for (int i = 0; i < row->parameters.count; i++) {
        if (strcmp(row->parameters.at[i], name) == 0)
            return i;
    }
    return NONE;
}

int row_filling(const Row *row, int position) {
    for (int i = 0; i < row->memory.count; i++) {
        MemoryClauseKind kind = row->memory.at[i].kind;
        if ((kind == MEMORY_FILLS || kind == MEMORY_PRINTS) && row->memory.at[i].position == position)
            return i;
    }
    return NONE;
}

static bool is_parameter(const Reader *reader, const char *name) {
    return row_position(reader->row, name) != NONE;
}

static bool names_parameter(const Reader *reader, const Syntax *syntax) {
    return syntax->kind == SYNTAX_NAME && syntax->text && is_parameter(reader, syntax->text);
}

static void check_names(Reader *reader, const Syntax *syntax, bool is_after_call) {
    const char *word = arena_format(" %s ", syntax->text ? syntax->text : "");
    if (syntax->kind == SYNTAX_CALL) {
        if (syntax->parts.count != 2 || !syntax_is(syntax->parts.at[0], SYNTAX_NAME, "\\entry") || !is_after_call)
            reject(reader, "the only call that a contract may have is \\entry(…), in `ensures` or `sets`");
        check_names(reader, syntax->parts.at[1], false);
        return;
    }
    bool is_known = strstr(" NULL null true false \\rest ", word) || (is_after_call && strcmp(word, " \\result ") == 0);
    if (syntax->kind == SYNTAX_NAME && !is_known && !names_parameter(reader, syntax))
        reject(reader, arena_format("%s is no parameter, and cannot be used here", syntax->text));
    const Variable *field = syntax->kind == SYNTAX_MEMBER ? library_field(reader->library, syntax->text) : NULL;
    if (syntax->kind == SYNTAX_MEMBER && !field)
        reject(reader, arena_format("no field %s has been declared", syntax->text));
    reader->reads_bytes |= field && field->view->is_endless;
    bool is_strange = syntax->kind == SYNTAX_UNARY ? !strstr(" ! - ", word) : strcmp(word, " >>> ") == 0;
    if (is_strange || syntax->kind == SYNTAX_INDEX || syntax->kind == SYNTAX_FORALL)
        reject(reader, "a contract has only numbers, comparisons, casts and fields");
    EACH(part, syntax->parts)
        check_names(reader, *part, is_after_call);
}

static const Syntax *read_expression(Reader *reader, const char *text, bool is_after_call) {
    const char *error;
    const Syntax *syntax = syntax_parse(text, &error);
    if (!syntax)
        reject(reader, arena_format("\"%s\" cannot be read: %s", text, error));
    check_names(reader, syntax, is_after_call);
    return syntax;
}

static RowStep read_pair(Reader *reader, RowStepKind kind, char *text, const char *joint) {
    char *second = strstr(text, joint);
    if (second)
        *second = '\0';
    bool is_after_call = kind >= STEP_SETS;
    return (RowStep){kind, .first = read_expression(reader, trimmed(text), is_after_call),
                     .second = second ? read_expression(reader, trimmed(second + strlen(joint)), is_after_call) : NULL};
}

static RowStep read_requirement(Reader *reader, char *rest) {
    const char *kind = next_word(&rest);
    for (CheckKind check = CHECK_INDEX; check <= CHECK_NULL; check++) {
        if (strcmp(kind, CHECK_NAMES[check]) != 0 || check == CHECK_OVERFLOW)
            continue;
        RowStep step = read_pair(reader, STEP_REQUIRES, rest, ",");
        step.check = check;
        if (check == CHECK_NULL && (step.second || !names_parameter(reader, step.first)))
            reject(reader, "`requires null` is followed by the parameter that must not be null");
        return step;
    }
    reject(reader, "`requires` is followed by index, length, divisor or null");
}

/* An emulation reads as many arguments as it likes, so only Holdfast's own rows may name one. */
static void read_emulation(Reader *reader, char *rest) {
    const char *error;
    const Syntax *call = syntax_parse(trimmed(rest), &error);
    if (!reader->is_installed || !call || call->kind != SYNTAX_CALL)
        reject(reader, "`runs` is for the installed rows, and is followed by a call");
    for (int i = 1; i < call->parts.count; i++)
        check_names(reader, call->parts.at[i], false);
    reader->row->emulation = call;
}

static void read_lends(Reader *reader, char *rest) {
    RowStep step = {STEP_LENDS, .first = read_expression(reader, trimmed(rest), false)};
    if (!names_parameter(reader, step.first))
        reject(reader, "`lends` is followed by a parameter");
    PUSH(reader->row->steps, step);
}

static void read_format(Reader *reader, char *rest) {
    Row *row = reader->row;
    rest = trimmed(rest);
    row->format = strcmp(rest, "printf") == 0 ? FORMAT_PRINTF : strcmp(rest, "scanf") == 0 ? FORMAT_SCANF : FORMAT_NONE;
    if (row->format == FORMAT_NONE || !row->has_rest)
        reject(reader, "`format` is followed by printf or scanf, in a row whose parameters end with ...");
    PUSH(row->steps, ((RowStep){.kind = STEP_WRITES}));
}

static void read_input(Reader *reader, char *rest) {
    reader->row->is_input = true;
    if (*trimmed(rest))
        reader->row->is_complete = read_expression(reader, trimmed(rest), true);
    if (reader->reads_bytes || strstr(rest, "\\entry"))
        reject(reader, "`input` may be followed by a condition on the parameters and the result alone");
}

static void read_writes(Reader *reader, char *rest) {
    Row *row = reader->row;
    rest = trimmed(rest);
    row->writes_anything |= strcmp(rest, "anything") == 0;
    row->calls_back |= strcmp(rest, "callbacks") == 0;
    row->writes_library |= strcmp(rest, "library") == 0;
    row->writes_errno |= row->writes_library || strcmp(rest, "errno") == 0;
    if (strcmp(rest, "...") == 0) {
        PUSH(row->steps, ((RowStep){.kind = STEP_WRITES}));
    } else if (strncmp(rest, "every ", strlen("every ")) == 0) {
        const char *member = arena_format(".%s", trimmed(rest + strlen("every ")));
        const Variable *field = library_field(reader->library, member);
        if (!field)
            reject(reader, arena_format("no field %s has been declared", member));
        PUSH(row->steps, ((RowStep){STEP_WRITES, .every = arena_copy(NULL, field, sizeof *field)}));
    } else if (!*rest || !strstr(" anything callbacks library errno nothing ", arena_format(" %s ", rest)) ||
               strchr(rest, ' ')) {
        RowStep step = read_pair(reader, STEP_WRITES, rest, ",");
        if (step.first->kind != SYNTAX_MEMBER && !names_parameter(reader, step.first))
            reject(reader, "`writes` is followed by a parameter, a field, ..., errno, library, anything or nothing");
        PUSH(row->steps, step);
    }
}

static const struct {
    const char *word, *form;
    int least_parts, most_parts;
} MEMORY_FORMS[MEMORY_KIND_COUNT] = {
    {"uses", "uses P", 1, 1},
    {"points", "points P, where P is the first parameter", 1, 1},
    {"reads", "reads P, or reads P, SIZE", 1, 2},
    {"prints", "prints P, or prints P, SIZE, after `format printf`", 1, 2},
    {"fills", "fills P, SIZE", 2, 2},
    {"leaves", "leaves P, LENGTH", 2, 2},
    {"copies", "copies P, Q, after `fills P`", 2, 2},
    {"apart", "apart P, Q, after `fills P`", 2, 2},
    {"allocates", "allocates SIZE", 1, 1},
};

static bool fits_row(const Row *row, const MemoryClause *clause) {
    if (clause->kind == MEMORY_COPIES || clause->kind == MEMORY_APART)
        return clause->source != NONE && row_filling(row, clause->position) != NONE;
    return clause->kind == MEMORY_POINTS ? clause->position == 0
                                         : clause->kind != MEMORY_PRINTS || row->format == FORMAT_PRINTF;
}

/* False for a word that begins no such clause. */
static bool read_memory_clause(Reader *reader, const char *word, char *rest) {
    MemoryClause clause = {.position = NONE, .source = NONE};
    while (clause.kind < MEMORY_KIND_COUNT && strcmp(word, MEMORY_FORMS[clause.kind].word) != 0)
        clause.kind++;
    if (clause.kind == MEMORY_KIND_COUNT)
        return false;
    bool is_of_result = clause.kind == MEMORY_ALLOCATES;
    RowStep step = read_pair(reader, STEP_REQUIRES, rest, ",");
    int parts = 1 + (step.second != NULL);
    if (!is_of_result && names_parameter(reader, step.first))
        clause.position = row_position(reader->row, step.first->text);
    if (step.second && names_parameter(reader, step.second))
        clause.source = row_position(reader->row, step.second->text);
    if (parts < MEMORY_FORMS[clause.kind].least_parts || parts > MEMORY_FORMS[clause.kind].most_parts ||
        (!is_of_result && clause.position == NONE) || !fits_row(reader->row, &clause))
        reject(reader, arena_format("`%s` is written as: %s", word, MEMORY_FORMS[clause.kind].form));
    if (clause.kind != MEMORY_COPIES && clause.kind != MEMORY_APART)
        clause.size = is_of_result ? step.first : step.second;
    PUSH(reader->row->memory, clause);
    return true;
}

/* Returns whether the clause says what the function writes. */
static bool read_clause(Reader *reader, char *rest) {
    Row *row = reader->row;
    const char *word = next_word(&rest);
    if (strcmp(word, "writes") == 0) {
        read_writes(reader, rest);
        return true;
    }
    if (read_memory_clause(reader, word, rest))
        return false;
    if (strcmp(word, "sets") == 0 || strcmp(word, "has") == 0) {
        RowStep step = read_pair(reader, STEP_SETS, rest, " = ");
        if (step.first->kind != SYNTAX_MEMBER || !step.second)
            reject(reader, "`sets` is written as in: sets list.size = 0");
        step.is_fact = strcmp(word, "has") == 0;
        PUSH(row->steps, step);
        return !step.is_fact;
    }
    if (strcmp(word, "requires") == 0)
        PUSH(row->steps, read_requirement(reader, rest));
    else if (strcmp(word, "returns") == 0 && strcmp(trimmed(rest), "\\new") == 0)
        row->returns_new = true;
    else if (strcmp(word, "throws") == 0 && !*trimmed(rest))
        row->may_throw = true;
    else if (strcmp(word, "returns") == 0)
        PUSH(row->steps, ((RowStep){STEP_RETURNS, .first = read_expression(reader, trimmed(rest), false)}));
    else if (strcmp(word, "ensures") == 0)
        PUSH(row->steps, ((RowStep){STEP_ENSURES, .first = read_expression(reader, trimmed(rest), true)}));
    else if (strcmp(word, "nullable") == 0)
        row->nullable = read_expression(reader, *trimmed(rest) ? trimmed(rest) : "true", false);
    else if (strcmp(word, "runs") == 0)
        read_emulation(reader, rest);
    else if (strcmp(word, "lends") == 0)
        read_lends(reader, rest);
    else if (strcmp(word, "format") == 0)
        read_format(reader, rest);
    else if (strcmp(word, "input") == 0)
        read_input(reader, rest);
    else if (strcmp(word, "feeds") == 0 && !*trimmed(rest))
        row->feeds_input = true;
    else if (strcmp(word, "overridable") == 0 && !*trimmed(rest))
        row->is_overridable = true;
    else if (*word)
        reject(reader, arena_format("no clause begins with \"%s\"", word));
    return false;
}

static void read_parameters(Reader *reader, char *list) {
    Row *row = reader->row;
    for (list = trimmed(list); list && *list;) {
        const char *name = trimmed(strsep(&list, ","));
        bool is_name = *name && !name[strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")];
        if (strcmp(name, "...") == 0 && !list)
            row->has_rest = true;
        else if (!is_name || row->parameters.count == MOST_PARAMETERS ||
                 (strcmp(name, "_") != 0 && is_parameter(reader, name)))
            reject(reader, arena_format("\"%s\" cannot be a parameter", name));
        else
            PUSH(row->parameters, name);
    }
}

/* The first bracket that a colon follows, or NULL. A Java method's name has brackets of its own. */
static char *end_of_head(char *text, char **colon) {
    for (char *end = text; (end = strchr(end, ')')); end++) {
        *colon = end + 1 + strspn(end + 1, BLANKS);
        if (**colon == ':')
            return end;
    }
    return NULL;
}

/* `SYMBOL… (PARAMETERS): CLAUSE; CLAUSE…` */
static void read_row(Reader *reader, char *text) {
    char *colon = NULL;
    char *end = end_of_head(text, &colon);
    char *open = end ? memrchr(text, '(', (size_t)(end - text)) : NULL;
    if (!open || open == text + strspn(text, BLANKS))
        reject(reader, "a row is written as: NAME (PARAMETERS): CLAUSE; CLAUSE");
    *open = *end = '\0';
    Row row = {.place = reader->place, .is_installed = reader->is_installed};
    reader->row = &row;
    read_parameters(reader, open + 1);
    bool tells_writes = false;
    for (char *rest = colon + 1; rest;) {
        int step = row.steps.count;
        reader->reads_bytes = false;
        tells_writes |= read_clause(reader, strsep(&rest, ";"));
        if (step < row.steps.count)
            row.steps.at[step].reads_bytes = reader->reads_bytes && row.steps.at[step].kind != STEP_WRITES;
    }
    if (!tells_writes)
        reject(reader, "a row must say what the function writes, if only `writes nothing`");
    for (row.symbol = next_word(&text); *row.symbol; row.symbol = next_word(&text))
        table_slot(&reader->library->rows, key_of(row.symbol))->item = arena_copy(NULL, &row, sizeof row);
    reader->row = NULL;
}

static void read_entry(Reader *reader, char *text) {
    if (strncmp(text, "field ", strlen("field ")) == 0 && !strstr(text, "):"))
        read_field(reader, text + strlen("field "));
    else if (*trimmed(text))
        read_row(reader, text);
}

/* Tabs, and the no-break spaces of text that was copied from a web page, are blanks like any other. */
static void make_blanks_plain(char *text) {
    for (char *at = text; *at; at++) {
        if (strncmp(at, "\xc2\xa0", 2) == 0)
            memset(at, ' ', 2);
        if (*at == '\t')
            *at = ' ';
    }
}

/* A line that begins with a blank goes on with the entry above it. */
static void read_lines(Reader *reader, const char *path, char *text) {
    make_blanks_plain(text);
    char *entry = arena_format("%s", "");
    reader->place = arena_format("%s:1", path);
    for (int number = 1; text; number++) {
        char *line = strsep(&text, "\n");
        line[strcspn(line, "#")] = '\0';
        if (!*line || strchr(BLANKS, *line)) {
            entry = *trimmed(line) ? arena_format("%s %s", entry, line) : entry;
            continue;
        }
        read_entry(reader, entry);
        entry = line;
        reader->place = arena_format("%s:%d", path, number);
    }
    read_entry(reader, entry);
}

const char *library_read(Library *library, const char *path, bool is_installed) {
    char *defect = NULL;
    char *own = text_file_read(path, MOST_MEGABYTES, &defect);
    char *text = own ? arena_format("%s", own) : arena_format("%s: %s", path, defect);
    bool is_read = own != NULL;
    free(own);
    free(defect);
    if (!is_read)
        return text;
    const char **error = NEW(const char *, 1);
    Reader reader = {library, is_installed, .error = error};
    if (!setjmp(reader.on_error))
        read_lines(&reader, path, text);
    return *error;
}

const Row *row_for_interpreter(const Row *row) {
    Row *copy = arena_copy(NULL, row, sizeof *row);
    memset(&copy->steps, 0, sizeof copy->steps);
    copy->is_emulated = row->emulation != NULL;
    EACH(step, row->steps) {
        bool is_effect = step->kind == STEP_WRITES || step->kind == STEP_SETS;
        if (!step->reads_bytes && !(is_effect && copy->is_emulated))
            PUSH(copy->steps, *step);
    }
    return copy;
}

/* GCC turns `printf("a\n")` into `__builtin_puts("a")`, which is `puts`. */
const Row *library_row_named(const Library *library, const char *symbol) {
    static const char prefix[] = "__builtin_";
    const Row *row = table_find(&library->rows, key_of(symbol));
    if (row && strcmp(row->symbol, symbol) == 0)
        return row;
    return strncmp(symbol, prefix, strlen(prefix)) == 0 ? library_row_named(library, symbol + strlen(prefix)) : NULL;
}

/* A program may have a `read` of its own in a file that Holdfast was not given. The front end calls a function's
 * results approximations when it comes from a system header, and a name with dots is no such accident. */
const Row *library_row_of_any(const Library *library, const Statement *call) {
    const Row *row = call->callee ? library_row_named(library, call->callee) : NULL;
    if (!row)
        return NULL;
    int extra = call->operands.count - row->parameters.count;
    bool is_meant = !row->is_installed || call->origin == ORIGIN_APPROX || strchr(row->symbol, '.');
    return is_meant && (extra == 0 || (extra > 0 && row->has_rest)) ? row : NULL;
}

const Row *library_row(const Library *library, const Statement *call) {
    bool is_effect = call->target == NONE && call->returns && !call->barrier;
    return is_effect ? NULL : library_row_of_any(library, call);
}
