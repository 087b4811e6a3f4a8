/* glibc's <ctype.h> has no calls. `isspace(c)` is `(*__ctype_b_loc())[c] & 8192`, of which a proof could tell neither
 * that it lies in the table nor that it is false of the zero that ends a string. */
#include "engine/library/library.h"

#include <string.h>

static const struct {
    int mask;
    const char *name;
} CLASSES[] = {{0x100, "isupper"},   {0x200, "islower"},  {0x400, "isalpha"},  {0x800, "isdigit"},
               {0x1000, "isxdigit"}, {0x2000, "isspace"}, {0x4000, "isprint"}, {0x8000, "isgraph"},
               {0x1, "isblank"},     {0x2, "iscntrl"},    {0x4, "ispunct"},    {0x8, "isalnum"}};

/* How far a temporary is along the way from the call to an entry of the table. */
typedef enum { STAGE_NONE, STAGE_LOCATION, STAGE_TABLE, STAGE_PLACE, STAGE_ENTRY } Stage;

typedef struct {
    Stage stage;
    const char *mapping; /* "tolower" or "toupper"; NULL for the classes */
    Operand letter;
} Lookup;

static Lookup lookup_begun_by(const Statement *call) {
    static const char *const NAMES[][2] = {
        {"__ctype_b_loc", NULL}, {"__ctype_tolower_loc", "tolower"}, {"__ctype_toupper_loc", "toupper"}};
    for (size_t i = 0; call->callee && call->origin == ORIGIN_APPROX && i < sizeof NAMES / sizeof *NAMES; i++) {
        if (strcmp(call->callee, NAMES[i][0]) == 0)
            return (Lookup){STAGE_LOCATION, NAMES[i][1], {0}};
    }
    return (Lookup){0};
}

static void append_call(Emitter *emitter, const char *name, int target, Operand letter) {
    Statement call = {.op = OP_CALL, .target = target, .group = NONE, .origin = ORIGIN_APPROX, .site = emitter->site};
    call.callee = name;
    call.returns = true;
    PUSH(call.operands, letter);
    PUSH(*emitter->code, call);
}

/* The table goes from -128 to 255. A caller that passes anything else breaks <ctype.h>'s own contract. */
static void read_entry(Emitter *emitter, const Statement *load, const Lookup *lookup) {
    Operand index = emit_arithmetic(emitter, OP_ADD, lookup->letter, constant_operand(-INT8_MIN));
    Operand is_inside = emit_and(emitter, emit_comparison(emitter, OP_GE, index, constant_operand(0)),
                                 emit_comparison(emitter, OP_LE, lookup->letter, constant_operand(UINT8_MAX)));
    emit_presumption(emitter, CHECK_INDEX, is_inside, "what <ctype.h> is asked about is a letter or EOF");
    if (lookup->mapping)
        append_call(emitter, lookup->mapping, load->target, lookup->letter);
    else
        PUSH(*emitter->code,
             synthetic_copy(load->target, emit_arbitrary(emitter, (Type){.bits = 16}, ORIGIN_APPROX), load->site));
}

static bool test_class(Emitter *emitter, const Statement *test, Operand letter) {
    Operand mask = test->operands.at[1];
    for (size_t i = 0; mask.variable == OPERAND_CONSTANT && i < sizeof CLASSES / sizeof *CLASSES; i++) {
        if (CLASSES[i].mask != mask.constant)
            continue;
        Variable number = variable_new(VARIABLE_TEMPORARY, (Type){32, .is_signed = true});
        int is_in_class = function_add_variable(emitter->function, number);
        append_call(emitter, CLASSES[i].name, is_in_class, letter);
        Operand value = emit_choice(emitter, &number, operand_of(is_in_class), mask, constant_operand(0));
        PUSH(*emitter->code, synthetic_copy(test->target, value, test->site));
        return true;
    }
    return false;
}

/* The front end multiplies the letter by the size of an entry, in the width of an address. */
static Operand letter_of_offset(Emitter *emitter, Operand bytes, int size) {
    Operand exact = emit_arithmetic(emitter, OP_DIV, bytes, constant_operand(size));
    for (const Statement *before = emitter->code->at + emitter->code->count; before-- > emitter->code->at;) {
        if (bytes.variable < 0 || before->target != bytes.variable)
            continue;
        bool is_product = before->op == OP_MUL && before->operands.at[1].variable == OPERAND_CONSTANT &&
                          before->operands.at[1].constant == size;
        const Variable *target = &emitter->function->variables.at[before->target];
        if ((before->op != OP_COPY && !is_product) || target->kind != VARIABLE_TEMPORARY ||
            target->type.bits < emitter->function->unit->language.pointer_bits)
            break;
        bytes = before->operands.at[0];
        size = is_product ? 1 : size;
    }
    Variable letter = variable_new(VARIABLE_TEMPORARY, (Type){32, .is_signed = true});
    bool is_found = size == 1 && bytes.variable >= 0 && emitter->function->variables.at[bytes.variable].type.bits <= 32;
    return is_found ? emit_copy(emitter, &letter, bytes) : exact;
}

/* Returns what is known of the statement's target. */
static Lookup rewrite(Emitter *emitter, const Statement *statement, const Lookup *lookups) {
    int source = statement->operands.count > 0 ? statement->operands.at[statement->op == OP_LOAD].variable : NONE;
    Lookup lookup = source >= 0 && statement->op != OP_STORE ? lookups[source] : (Lookup){0};
    if (statement->op == OP_LOAD && lookup.stage == STAGE_LOCATION) {
        PUSH(*emitter->code, *statement);
        emitter->code->at[emitter->code->count - 1].silent = true;
    } else if (statement->op == OP_ADD && lookup.stage == STAGE_TABLE) {
        lookup.letter = letter_of_offset(emitter, statement->operands.at[1], lookup.mapping ? 4 : 2);
        PUSH(*emitter->code, *statement);
    } else if (statement->op == OP_LOAD && lookup.stage == STAGE_PLACE) {
        read_entry(emitter, statement, &lookup);
    } else {
        bool is_entry = lookup.stage == STAGE_ENTRY && !lookup.mapping;
        if (!(statement->op == OP_AND && is_entry && test_class(emitter, statement, lookup.letter)))
            PUSH(*emitter->code, *statement);
        bool keeps_entry =
            statement->op == OP_COPY && is_entry && emitter->function->variables.at[statement->target].type.bits >= 16;
        return keeps_entry ? lookup : statement->op == OP_CALL ? lookup_begun_by(statement) : (Lookup){0};
    }
    lookup.stage++;
    return lookup;
}

Function *library_undo_tables(const Function *original) {
    Emitter emitter = {function_without_code(original), NULL, {0}};
    Lookup *lookups = NEW(Lookup, original->variables.count);
    for (int b = 0; b < original->blocks.count; b++) {
        const StatementList *code = &original->blocks.at[b].code;
        emitter.code = &emitter.function->blocks.at[b].code;
        EACH(statement, *code) {
            emitter.site = statement->site;
            Lookup lookup = rewrite(&emitter, statement, lookups);
            if (statement->target != NONE && original->variables.at[statement->target].kind == VARIABLE_TEMPORARY &&
                !original->unit->language.big_endian)
                lookups[statement->target] = lookup;
        }
        EACH(statement, *code) {
            if (statement->target != NONE)
                lookups[statement->target] = (Lookup){0};
        }
    }
    return emitter.function;
}
