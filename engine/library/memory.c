/* Turns a row's clauses about memory into obligations before the call, and extents after it. The front end's own
 * pseudo-calls for literals and `alloca` make blocks too. */
#include "engine/library/memory.h"

#include <string.h>

static const Operand ABSENT = {OPERAND_ABSENT, 0};

static Operand argument(const MemoryUse *use, int position) {
    return use->call.operands.at[position];
}

static Operand resolve(Emitter *emitter, const Syntax *name, void *context) {
    const MemoryUse *use = context;
    if (name->kind == SYNTAX_MEMBER) {
        Operand pointer = resolve(emitter, name->parts.at[0], context);
        bool is_length = strcmp(name->text, ".strlen") == 0 && pointer.variable != OPERAND_ABSENT;
        return is_length ? library_string_length(use->library, emitter, pointer) : ABSENT;
    }
    int position = name->kind == SYNTAX_NAME ? row_position(use->row, name->text) : NONE;
    return position == NONE ? ABSENT : argument(use, position);
}

static Operand plus_one(Emitter *emitter, Operand x) {
    return emit_arithmetic(emitter, OP_ADD, x, constant_operand(1));
}

/* `memset(s->first, 0, sizeof s->first + sizeof s->second)` means to go on into the next field. */
static Operand widened_to_struct(const Emitter *emitter, Operand pointer, Operand size) {
    Operand source = pointer;
    for (const Statement *made = emitter->code->at + emitter->code->count;
         size.variable == OPERAND_CONSTANT && made-- > emitter->code->at;) {
        if (source.variable < 0 || made->target != source.variable || made->op != OP_COPY)
            continue;
        const Variable *field = &emitter->function->variables.at[source.variable];
        source = made->operands.at[0];
        if (field->field_size > 0 || field->kind != VARIABLE_TEMPORARY)
            return field->field_size > 0 && size.constant > field->field_size ? source : pointer;
    }
    return pointer;
}

static void require(const MemoryUse *use, Emitter *emitter, Operand pointer, Operand size) {
    pointer = strstr(use->row->symbol, "mem") || strstr(use->row->symbol, "bzero")
                  ? widened_to_struct(emitter, pointer, size)
                  : pointer;
    const Variable *variable = pointer.variable >= 0 ? &emitter->function->variables.at[pointer.variable] : NULL;
    bool is_front_ends = use->is_checked && variable && (variable->object || variable->into != NONE);
    if (pointer.variable != OPERAND_ABSENT && size.variable == OPERAND_ABSENT)
        library_require_string(use->library, emitter, pointer);
    else if (pointer.variable != OPERAND_ABSENT && !is_front_ends)
        library_require_bytes(emitter, pointer, size);
}

static Operand size_filled(const MemoryUse *use, const MemoryClause *clause) {
    return use->sizes.at[row_filling(use->row, clause->position)];
}

/* Returns what the clause needs after the call. */
static Operand require_for_clause(MemoryUse *use, const MemoryClause *clause, Emitter *emitter) {
    if (use->is_for_runs && (clause->kind == MEMORY_LEAVES || clause->kind == MEMORY_COPIES))
        return ABSENT;
    Operand pointer = clause->position == NONE ? ABSENT : argument(use, clause->position);
    Operand size = clause->size ? compile_value(emitter, clause->size, &(Scope){resolve, use, {0}}) : ABSENT;
    if (size.variable >= 0) {
        Variable like = emitter->function->variables.at[size.variable];
        size = emit_copy(emitter, &like, size);
    }
    if (clause->kind == MEMORY_USES && pointer.variable != OPERAND_ABSENT)
        emit_require_non_null(emitter, pointer);
    if (clause->kind == MEMORY_READS || clause->kind == MEMORY_FILLS)
        require(use, emitter, pointer, size);
    if (clause->kind == MEMORY_PRINTS)
        require(use, emitter, pointer, clause->size ? size : plus_one(emitter, use->printed.length));
    if (clause->kind == MEMORY_APART)
        emit_require_apart(emitter, pointer, argument(use, clause->source), size_filled(use, clause));
    if (clause->kind == MEMORY_COPIES && argument(use, clause->source).variable >= 0)
        return emit_length_if_known(emitter, library_field(use->library, ".strlen"), argument(use, clause->source));
    use->call.points_back |= clause->kind == MEMORY_POINTS;
    return size;
}

/* A function that may write less than its limit, or has none, gets an obligation that no run can refute. */
static Operand size_written(const MemoryUse *use, const RowStep *step, Operand pointer, Emitter *emitter) {
    int stride = emitter->function->variables.at[pointer.variable].stride;
    if (stride > 1 && !step->second)
        return constant_operand(stride);
    Operand most = step->second ? compile_value(emitter, step->second, &(Scope){resolve, (void *)use, {0}}) : ABSENT;
    return emit_some_count(emitter, constant_operand(step->second ? 0 : 1), most);
}

/* Such a function may also take null for "write nothing". */
static void doubt_other_writes(const MemoryUse *use, Emitter *emitter) {
    EACH(step, use->row->steps) {
        if (step->kind != STEP_WRITES || !step->first || step->first->kind != SYNTAX_NAME)
            continue;
        int position = row_position(use->row, step->first->text);
        if (position == NONE || argument(use, position).variable < 0 || row_filling(use->row, position) != NONE)
            continue;
        Operand pointer = argument(use, position);
        Operand size = size_written(use, step, pointer, emitter);
        Operand is_null = emit_comparison(emitter, OP_EQ, pointer, constant_operand(0));
        Variable number = variable_new(VARIABLE_TEMPORARY, (Type){64, .is_signed = true});
        if (step->second && !emitter->function->variables.at[pointer.variable].object)
            size = emit_choice(emitter, &number, is_null, constant_operand(0), size);
        emit_require_bytes(emitter, pointer, size);
    }
}

static OperandList further_arguments(const MemoryUse *use) {
    int named = use->row->parameters.count;
    return (OperandList){use->call.operands.at + named, use->call.operands.count - named, 0};
}

static ScanFormat scan_format(const MemoryUse *use, const Emitter *emitter) {
    ScanFormat scan = format_of_scan(use->call.format, emitter->function->unit->language.pointer_bits / 8);
    return scan.conversions.count <= further_arguments(use).count ? scan : (ScanFormat){0};
}

/* A word from a stream can have any length, and one from a string is at most all of that. */
static Operand size_of_word(const MemoryUse *use, const Conversion *conversion, Emitter *emitter) {
    if (use->row->is_input) {
        Operand length =
            emit_arbitrary(emitter, (Type){.bits = 62}, conversion->is_first_word ? ORIGIN_INPUT : ORIGIN_APPROX);
        emitter->function->variables.at[length.variable].name = "the length of the word that is read";
        return plus_one(emitter, length);
    }
    Operand text = argument(use, 0);
    Operand length =
        emit_pseudo_call(emitter, conversion->is_first_word ? "\\word" : "\\sized", &text, 1, (Type){.bits = 62});
    emit_fact(emitter, emit_comparison(emitter, OP_LE, length, library_string_length(use->library, emitter, text)));
    return plus_one(emitter, length);
}

static void require_for_scan(MemoryUse *use, Emitter *emitter) {
    ScanFormat scan = scan_format(use, emitter);
    OperandList targets = further_arguments(use);
    for (int i = 0; i < (scan.conversions.count > 0 ? scan.conversions.count : targets.count); i++) {
        Conversion conversion = i < scan.conversions.count ? scan.conversions.at[i] : (Conversion){.size = NONE};
        Operand size = conversion.size != NONE ? constant_operand(conversion.size)
                       : conversion.is_string  ? size_of_word(use, &conversion, emitter)
                                               : emit_some_count(emitter, constant_operand(1), ABSENT);
        PUSH(use->sizes, size);
        require(use, emitter, targets.at[i], size);
    }
}

static bool prints(const Row *row) {
    EACH(clause, row->memory) {
        if (clause->kind == MEMORY_PRINTS)
            return true;
    }
    return false;
}

/* `snprintf(b, 9, "%d", 1)` does no harm to a b of 8 bytes, so what follows cannot take b to have 9. Only the functions
 * that move memory and do nothing else touch all that they ask for. */
static void take_back_assumptions(const Row *row, StatementList *code, int first) {
    if (!row->writes_errno && !row->writes_anything && row_filling(row, 0) != NONE)
        return;
    int kept = first;
    for (int s = first; s < code->count; s++) {
        if (code->at[s].op != OP_ASSUME || !code->at[s].safety)
            code->at[kept++] = code->at[s];
    }
    code->count = kept;
}

void library_require_memory(MemoryUse *use, Emitter *emitter) {
    const Row *row = use->row;
    if (!row)
        return;
    int first = emitter->code->count;
    if (row->format == FORMAT_PRINTF)
        use->printed =
            library_count_printed(use->library, emitter, use->call.format, further_arguments(use), prints(row));
    EACH(clause, row->memory) {
        Operand size = require_for_clause(use, clause, emitter);
        PUSH(use->sizes, size);
    }
    if (row->format == FORMAT_SCANF)
        require_for_scan(use, emitter);
    doubt_other_writes(use, emitter);
    take_back_assumptions(row, emitter->code, first);
    /* glibc's headers turn scanf into __isoc99_scanf. */
    const char *name =
        strncmp(row->symbol, "__isoc", strlen("__isoc")) == 0 ? strrchr(row->symbol, '_') + 1 : row->symbol;
    for (int s = first; s < emitter->code->count; s++) {
        Statement *check = &emitter->code->at[s];
        check->text = check->op == OP_CHECK ? arena_format("%s()", name) : NULL;
        check->completes = use->is_checked && (check->op != OP_CHECK || check->check == CHECK_LENGTH);
    }
}

static void tell_length(const MemoryUse *use, Emitter *emitter, Operand text, Operand length) {
    if (text.variable >= 0 && !use->is_for_runs)
        emit_known(emitter, library_field(use->library, ".strlen"), text, length);
}

static void tell_length_if(const MemoryUse *use, Emitter *emitter, Operand condition, Operand text, Operand length) {
    const Variable *view = library_field(use->library, ".strlen");
    Operand unknown = emit_arbitrary(emitter, view->type, ORIGIN_APPROX);
    tell_length(use, emitter, text, emit_choice(emitter, view, condition, length, unknown));
}

static void mark_fresh(Emitter *emitter, int block) {
    Statement *made = emitter->code->at + emitter->code->count;
    while (--made >= emitter->code->at && made->target != block)
        continue;
    if (made >= emitter->code->at)
        made->is_fresh = true;
}

static void leave_own_block(const MemoryUse *use, Emitter *emitter) {
    const Statement *call = &use->call;
    const OperandList *operands = &call->operands;
    if (strcmp(call->callee, "\\allocated") == 0 && operands->count > 1 && operands->at[0].variable >= 0 &&
        operands->at[1].variable != OPERAND_ABSENT && operands->at[operands->count - 1].variable != OPERAND_ABSENT) {
        Operand factor = operands->count > 2 ? operands->at[2] : constant_operand(1);
        emit_new_block(emitter, operands->at[0], emit_arithmetic(emitter, OP_MUL, operands->at[1], factor));
    }
    bool is_text = strcmp(call->callee, "\\text") == 0;
    if (call->target == NONE || operands->count == 0 || (!is_text && strcmp(call->callee, "\\block") != 0))
        return;
    Operand block = operand_of(call->target);
    Operand size = is_text ? constant_operand(operands->count) : operands->at[0];
    if (!is_text && operands->count == 1)
        mark_fresh(emitter, call->target);
    emit_fact(emitter, block);
    if (size.variable != OPERAND_ABSENT)
        emit_new_block(emitter, block, size);
    if (is_text || operands->count > 1)
        tell_length(use, emitter, block, is_text ? constant_operand(size.constant - 1) : operands->at[1]);
}

/* A format that is understood fails only when its letters cannot be counted in an int. */
static void leave_printed(const MemoryUse *use, Emitter *emitter, Operand text, Operand room) {
    Operand length = use->printed.length;
    Operand succeeds = emit_comparison(emitter, OP_LE, length, constant_operand(INT32_MAX));
    if (!use->printed.is_understood && use->call.target != NONE)
        succeeds = emit_comparison(emitter, OP_GE, operand_of(use->call.target), constant_operand(0));
    if (use->call.target != NONE) {
        Operand is_result = emit_comparison(emitter, OP_EQ, operand_of(use->call.target), length);
        emit_fact(emitter, emit_implies(emitter, succeeds, is_result));
    }
    Operand has_zero = succeeds;
    if (room.variable != OPERAND_ABSENT) {
        Variable number = variable_new(VARIABLE_TEMPORARY, (Type){64, .is_signed = true});
        Operand last = emit_arithmetic(emitter, OP_SUB, room, constant_operand(1));
        has_zero = emit_comparison(emitter, OP_GT, room, constant_operand(0));
        length = emit_choice(emitter, &number, emit_comparison(emitter, OP_LT, length, room), length, last);
    }
    const Variable *view = library_field(use->library, ".strlen");
    Operand left = emit_arbitrary(emitter, view->type, ORIGIN_APPROX);
    emit_fact(emitter, emit_implies(emitter, has_zero, emit_comparison(emitter, OP_LE, left, length)));
    if (use->printed.is_understood && !use->printed.may_have_zero)
        emit_fact(emitter, emit_implies(emitter, emit_and(emitter, succeeds, has_zero),
                                        emit_comparison(emitter, OP_EQ, left, length)));
    tell_length(use, emitter, text, left);
}

static void leave_scanned(const MemoryUse *use, Emitter *emitter) {
    ScanFormat scan = scan_format(use, emitter);
    for (int i = 0; use->call.target != NONE && i < scan.conversions.count; i++) {
        if (!scan.conversions.at[i].is_string)
            continue;
        Operand most = emit_arithmetic(emitter, OP_SUB, use->sizes.at[use->row->memory.count + i], constant_operand(1));
        Operand is_read = emit_comparison(emitter, OP_GT, operand_of(use->call.target), constant_operand(i));
        tell_length_if(use, emitter, is_read, further_arguments(use).at[i],
                       emit_some_count(emitter, constant_operand(0), most));
    }
}

static void leave_for_clause(const MemoryUse *use, const MemoryClause *clause, Operand size, Emitter *emitter) {
    if (clause->kind == MEMORY_ALLOCATES && use->call.target != NONE) {
        mark_fresh(emitter, use->call.target);
        if (use->library->uses_spare_bytes)
            size = emit_arithmetic(emitter, OP_ADD, size,
                                   emit_arbitrary(emitter, (Type){.bits = SLACK_BITS}, ORIGIN_APPROX));
        emit_new_block(emitter, operand_of(use->call.target), size);
    }
    if (clause->kind == MEMORY_ALLOCATES || use->is_for_runs)
        return;
    Operand pointer = argument(use, clause->position);
    if (clause->kind == MEMORY_LEAVES)
        tell_length(use, emitter, pointer, size);
    if (clause->kind == MEMORY_COPIES && size.variable != OPERAND_ABSENT)
        tell_length_if(use, emitter, emit_comparison(emitter, OP_LT, size, size_filled(use, clause)), pointer, size);
    if (clause->kind == MEMORY_PRINTS)
        leave_printed(use, emitter, pointer, size);
}

void library_leave_memory(const MemoryUse *use, Emitter *emitter) {
    if (use->call.callee)
        leave_own_block(use, emitter);
    for (int i = 0; use->row && i < use->row->memory.count; i++)
        leave_for_clause(use, &use->row->memory.at[i], use->sizes.at[i], emitter);
    if (use->row && use->row->format == FORMAT_SCANF && !use->is_for_runs)
        leave_scanned(use, emitter);
}

void library_leave_fresh(const Row *row, const Statement *call, Emitter *emitter) {
    bool allocates = call->callee && strcmp(call->callee, "\\block") == 0 && call->operands.count == 1;
    for (int i = 0; row && i < row->memory.count; i++)
        allocates |= row->memory.at[i].kind == MEMORY_ALLOCATES;
    /* The row's own call gives its result to a temporary first. */
    for (int s = emitter->code->count - 1; allocates && s >= 0; s--) {
        Statement *made = &emitter->code->at[s];
        if (made->op == OP_CALL && made->callee == call->callee) {
            made->is_fresh = made->target != NONE;
            return;
        }
    }
}
