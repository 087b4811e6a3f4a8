/* The IR as text. It is for people, and without its names and lines it is what the method hash covers, so it must tell
 * apart any two functions that an analysis could. */
#include "common/ir.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    FILE *out;
    const Function *function;
    bool with_source;
    const char **labels; /* of each variable; NULL for one that goes by its number */
} Writer;

/* An array goes by the name of its pointer, and its index tells the two apart. */
static int by_name(const void *left, const void *right) {
    const Variable *first = *(const Variable *const *)left;
    const Variable *second = *(const Variable *const *)right;
    int order = (first->kind == VARIABLE_ARRAY) - (second->kind == VARIABLE_ARRAY);
    return order != 0 ? order : strcmp(first->name, second->name);
}

/* A name that several variables have gets each one's number, as in `i#4`. */
static const char **labels_of(const Function *function) {
    const char **labels = NEW(const char *, function->variables.count);
    LIST(const Variable *) named = {0};
    EACH(variable, function->variables) {
        if (variable->name)
            PUSH(named, variable);
    }
    if (named.count > 1)
        qsort(named.at, (size_t)named.count, sizeof(const Variable *), by_name);
    for (int i = 0; i < named.count; i++) {
        bool is_shared = (i > 0 && by_name(&named.at[i - 1], &named.at[i]) == 0) ||
                         (i + 1 < named.count && by_name(&named.at[i], &named.at[i + 1]) == 0);
        int number = (int)(named.at[i] - function->variables.at);
        labels[number] = is_shared ? arena_format("%s#%d", named.at[i]->name, number) : named.at[i]->name;
    }
    return labels;
}

static void write_operand(const Writer *writer, const char *before, Operand operand) {
    char buffer[WIDE_TEXT_SIZE];
    fputs(before, writer->out);
    if (operand.variable < 0)
        fputs(operand.variable == OPERAND_ABSENT ? "_" : wide_format(operand.constant, buffer), writer->out);
    else if (writer->labels && writer->labels[operand.variable])
        fputs(writer->labels[operand.variable], writer->out);
    else
        fprintf(writer->out, "%%%d", operand.variable);
}

static void write_operands(const Writer *writer, const char *before, OperandList operands, int first) {
    for (int i = first; i < operands.count; i++)
        write_operand(writer, i == first ? before : ", ", operands.at[i]);
}

static void write_whole(const Writer *writer, const char *before, int variable) {
    write_operand(writer, before, operand_of(variable));
    if (writer->function->variables.at[variable].kind == VARIABLE_ARRAY)
        fprintf(writer->out, "[]%s", element_fields(&writer->function->variables.at[variable]));
}

static void write_flag(const Writer *writer, bool is_set, const char *name) {
    if (is_set)
        fprintf(writer->out, " %s", name);
}

static void write_variable(const Writer *writer, int number) {
    FILE *out = writer->out;
    const Variable *variable = &writer->function->variables.at[number];
    write_whole(writer, "  ", number);
    fprintf(out, ": %s", VARIABLE_KIND_NAMES[variable->kind]);
    if (variable->type.is_pointer)
        fprintf(out, " ptr stride %d", variable->stride);
    else
        fprintf(out, " %s", type_name(variable->type));
    if (variable->kind == VARIABLE_ARRAY)
        fprintf(out, " rank %d", variable->rank);
    if (variable->layout && variable->layout->count > 0)
        fprintf(out, " count %s", wide_text(variable->layout->count));
    if (variable->base != NONE)
        write_operand(writer, " base ", operand_of(variable->base));
    if (variable->address != NONE)
        write_operand(writer, " address ", operand_of(variable->address));
    if (variable->scope_first != NONE)
        fprintf(out, " scope %d-%d", variable->scope_first, variable->scope_last);
    if (variable->frame != 0)
        fprintf(out, " frame %d", variable->frame);
    if (variable->length_of != NONE)
        fprintf(out, " length-of %d", variable->length_of);
    write_flag(writer, variable_ghost(variable), "room");
    write_flag(writer, variable->access && variable->access->view_variable->view->is_endless, "of-bytes");
    write_flag(writer, variable->no_overflow, "no-overflow");
    write_flag(writer, variable->hidden, "hidden");
    write_flag(writer, variable->automatic, "automatic");
    write_flag(writer, variable->stable, "stable");
    write_flag(writer, variable->approximate, "approximate");
    write_flag(writer, !variable->name && !writer->with_source, "unnamed");
    fputc('\n', out);
}

static void write_element(const Writer *writer, int array, OperandList operands) {
    write_operand(writer, "", operand_of(array));
    write_operands(writer, "[", operands, 1);
    fprintf(writer->out, "]%s", element_fields(&writer->function->variables.at[array]));
}

/* What stands after the `=`, or alone. */
static void write_action(const Writer *writer, const Statement *statement) {
    Op op = statement->op;
    OperandList operands = statement->operands;
    if (op == OP_COPY || op == OP_STORE) {
        write_operand(writer, "", operands.at[0]);
    } else if (op == OP_LOAD) {
        write_element(writer, operands.at[0].variable, operands);
    } else if (OP_MARKS[op]) {
        write_operand(writer, "", operands.at[0]);
        fprintf(writer->out, " %s", OP_MARKS[op]);
        write_operand(writer, " ", operands.at[1]);
    } else {
        fputs(OP_NAMES[op], writer->out);
        write_flag(writer, op == OP_CALL && statement->callee && writer->with_source, statement->callee);
        write_flag(writer, op == OP_CHECK, CHECK_NAMES[statement->check]);
        write_flag(writer, op == OP_ANY || op == OP_CALL, ORIGIN_NAMES[statement->origin]);
        write_operands(writer, " ", operands, 0);
    }
}

static void write_statement(const Writer *writer, const Statement *statement) {
    FILE *out = writer->out;
    fputs("    ", out);
    if (statement->op == OP_STORE)
        write_element(writer, statement->target, statement->operands);
    else if (statement->target != NONE)
        write_operand(writer, "", operand_of(statement->target));
    fputs(statement->target != NONE ? " = " : "", out);
    write_action(writer, statement);
    if (statement->group != NONE)
        fprintf(out, " g%d", statement->group);
    write_flag(writer, statement->barrier, "barrier");
    write_flag(writer, statement->returns, "returns");
    write_flag(writer, statement->usually_returns, "usually-returns");
    write_flag(writer, statement->has_body, "has-body");
    write_flag(writer, statement->is_foreign, "foreign");
    write_flag(writer, statement->delivers, "delivers");
    write_flag(writer, statement->op == OP_CALL && !statement->callee, "nameless");
    write_flag(writer, statement->synthetic, "synthetic");
    write_flag(writer, statement->silent, "silent");
    write_flag(writer, statement->outlasts_joins, "outlasts-joins");
    write_flag(writer, statement->advisory, "advisory");
    write_flag(writer, statement->safety, statement->safety == SAFETY_PRESUMED ? "presumed" : "safety");
    if (writer->with_source && statement->site.line > 0)
        fprintf(out, "  # line %d", statement->site.line);
    fputc('\n', out);
}

static void write_block(const Writer *writer, int number) {
    FILE *out = writer->out;
    const Block *block = &writer->function->blocks.at[number];
    fprintf(out, "  b%d:", number);
    if (block->scope > 0 || !writer->with_source)
        fprintf(out, " scope %d", block->scope);
    if (block->frame != 0 || block->site.block != number)
        fprintf(out, " frame %d was b%d", block->frame, block->site.block);
    fputc('\n', out);
    EACH(statement, block->code)
        write_statement(writer, statement);
    fprintf(out, "    %s", END_NAMES[block->end]);
    if (block->operand.variable != OPERAND_ABSENT)
        write_operand(writer, " ", block->operand);
    EACH(successor, block->successors)
        fprintf(out, " b%d", *successor);
    EACH(range, block->cases)
        fprintf(out, " %s..%s", wide_text(range->low), wide_text(range->high));
    fputc('\n', out);
}

void ir_write_text(FILE *out, const Function *function, bool with_source) {
    Writer writer = {out, function, with_source, with_source ? labels_of(function) : NULL};
    fprintf(out, "function %s\n", with_source ? function->name : "");
    for (int v = 0; v < function->variables.count; v++)
        write_variable(&writer, v);
    for (int g = 0; g < function->groups.count; g++) {
        fprintf(out, "  g%d:", g);
        EACH(member, function->groups.at[g].variables)
            write_whole(&writer, " ", *member);
        write_flag(&writer, function->groups.at[g].retypes, "retypes");
        if (function->groups.at[g].retypes && function->groups.at[g].spared_base != NONE)
            write_operand(&writer, " beside ", operand_of(function->groups.at[g].spared_base));
        fputc('\n', out);
    }
    for (int b = 0; b < function->blocks.count; b++)
        write_block(&writer, b);
}
