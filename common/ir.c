/* The IR's spellings, the ranges of its types, and its text dump. */
#include "common/ir.h"

#include <string.h>

const char *const OP_NAMES[] = {"copy",  "neg", "abs",    "not",  "add",    "sub",   "mul",    "div",
                                "rem",   "min", "max",    "and",  "or",     "xor",   "shl",    "shr",
                                "eq",    "ne",  "lt",     "le",   "gt",     "ge",    "select", "load",
                                "store", "any", "forget", "call", "assume", "check", NULL};
const char *const END_NAMES[] = {"goto", "branch", "switch", "choose", "return", "stop", NULL};
const char *const ORIGIN_NAMES[] = {"input", "approx", "element", "uninit", NULL};
const char *const CHECK_NAMES[] = {"assert", "index", "divisor", "length", "overflow", "null", NULL};
const char *const VARIABLE_KIND_NAMES[] = {"parameter", "local", "temporary", "memory", "array", "address", NULL};

const char *language_cast(const Language *language, int bits, bool is_signed) {
    EACH(name, language->types) {
        if (name->type.bits == bits && name->type.is_signed == is_signed)
            return name->spelling;
    }
    return NULL;
}

const char *language_wrapping_cast(const Language *language, int bits) {
    const char *cast = language_cast(language, bits, false);
    return cast ? cast : language_cast(language, bits, true);
}

bool language_type(const Language *language, const char *spelling, Type *type) {
    EACH(name, language->types) {
        if (strcmp(name->spelling, spelling) == 0) {
            *type = name->type;
            return true;
        }
    }
    return false;
}

const char *type_name(Type type) {
    return arena_format("%c%d", type.is_signed ? 'i' : 'u', type.bits);
}

Wide type_min(Type type) {
    return type.is_signed ? -wide_power_of_two(type.bits - 1) : 0;
}

Wide type_max(Type type) {
    return wide_power_of_two(type.bits - type.is_signed) - 1;
}

Wide type_wrap(Type type, Wide value) {
    Wide modulus = wide_power_of_two(type.bits);
    Wide wrapped = value & (modulus - 1);
    return wrapped > type_max(type) ? wrapped - modulus : wrapped;
}

static void dump_operand(FILE *out, Operand operand) {
    char buffer[WIDE_TEXT_SIZE];
    if (operand.variable >= 0)
        fprintf(out, " v%d", operand.variable);
    else
        fprintf(out, " %s", operand.variable == OPERAND_ABSENT ? "-" : wide_format(operand.constant, buffer));
}

static void dump_flag(FILE *out, bool is_set, const char *name) {
    if (is_set)
        fprintf(out, " %s", name);
}

static void dump_variable(FILE *out, const Variable *variable) {
    fprintf(out, " %s %s", VARIABLE_KIND_NAMES[variable->kind], type_name(variable->type));
    if (variable->type.is_pointer)
        fprintf(out, " stride %d", variable->stride);
    if (variable->kind == VARIABLE_ARRAY)
        fprintf(out, " rank %d%s", variable->rank, element_fields(variable));
    if (variable->base != NONE)
        fprintf(out, " base v%d", variable->base);
    if (variable->address != NONE)
        fprintf(out, " address v%d", variable->address);
    if (variable->scope_first != NONE)
        fprintf(out, " scope %d-%d", variable->scope_first, variable->scope_last);
    if (variable->frame != 0)
        fprintf(out, " frame %d", variable->frame);
    dump_flag(out, variable->no_overflow, "no-overflow");
    dump_flag(out, variable->hidden, "hidden");
    dump_flag(out, variable->automatic, "automatic");
    dump_flag(out, variable->stable, "stable");
    dump_flag(out, variable->approximate, "approximate");
    dump_flag(out, !variable->name, "unnamed");
}

static void dump_statement(FILE *out, const Statement *statement) {
    fputs("    ", out);
    if (statement->target != NONE)
        fprintf(out, "v%d = ", statement->target);
    fputs(OP_NAMES[statement->op], out);
    dump_flag(out, statement->op == OP_CHECK, CHECK_NAMES[statement->check]);
    dump_flag(out, statement->op == OP_ANY || statement->op == OP_CALL, ORIGIN_NAMES[statement->origin]);
    EACH(operand, statement->operands)
        dump_operand(out, *operand);
    if (statement->group != NONE)
        fprintf(out, " g%d", statement->group);
    dump_flag(out, statement->barrier, "barrier");
    dump_flag(out, statement->returns, "returns");
    dump_flag(out, statement->usually_returns, "usually-returns");
    dump_flag(out, statement->has_body, "has-body");
    dump_flag(out, statement->is_foreign, "foreign");
    dump_flag(out, statement->op == OP_CALL && !statement->callee, "nameless");
    dump_flag(out, statement->synthetic, "synthetic");
    dump_flag(out, statement->silent, "silent");
    dump_flag(out, statement->advisory, "advisory");
}

static void dump_block(FILE *out, const Block *block, bool with_source) {
    fprintf(out, " scope %d frame %d was b%d\n", block->scope, block->frame, block->site.block);
    EACH(statement, block->code) {
        dump_statement(out, statement);
        if (with_source)
            fprintf(out, "  # line %d %s", statement->site.line, statement->callee ? statement->callee : "");
        fputc('\n', out);
    }
    fprintf(out, "    %s", END_NAMES[block->end]);
    dump_operand(out, block->operand);
    EACH(successor, block->successors)
        fprintf(out, " b%d", *successor);
    EACH(range, block->cases)
        fprintf(out, " %s..%s", wide_text(range->low), wide_text(range->high));
    fputc('\n', out);
}

void ir_dump(FILE *out, const Function *function, bool with_source) {
    fprintf(out, "function %s\n", with_source ? function->name : "");
    for (int v = 0; v < function->variables.count; v++) {
        const Variable *variable = &function->variables.at[v];
        fprintf(out, "  v%d", v);
        dump_variable(out, variable);
        if (with_source && variable->name)
            fprintf(out, "  # %s", variable->name);
        fputc('\n', out);
    }
    for (int g = 0; g < function->groups.count; g++) {
        fprintf(out, "  g%d", g);
        EACH(member, function->groups.at[g].variables)
            fprintf(out, " v%d", *member);
        fputc('\n', out);
    }
    for (int b = 0; b < function->blocks.count; b++) {
        fprintf(out, "  b%d", b);
        dump_block(out, &function->blocks.at[b], with_source);
    }
}
