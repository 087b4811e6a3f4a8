/* A pointer that has moved no longer tells where its object lies. So each such pointer gets two variables for the
 * object's ends, which `p++` leaves alone:
 *
 *     q = p + i           q.low = p;  q.high = p + p.room
 *     x = q.room          x = q.high - q
 *
 * Any other pointer is taken for the start of its object, and its room is memory under it, which promotion names and
 * contracts can speak of. */
#include "engine/safety/follower.h"

#include "engine/table.h"

/* Null is never accessed, so whatever is said of its room is harmless, and a large one spares contracts a case. */
#define ROOM_OF_NULL (INT64_C(1) << 62)

bool has_ends(const Follower *follower, Operand pointer) {
    const Pointers *pointers = &follower->pointers;
    return is_pointer(pointers->function, pointer) && !variable_at(follower, pointer.variable)->object &&
           (pointers->origins[pointer.variable] & (FROM_ARITHMETIC | FROM_OBJECT | FROM_NULL)) &&
           (uses_of(pointers, pointer.variable) & IS_MEASURED);
}

static bool has_moved(const Follower *follower, Operand pointer) {
    return has_ends(follower, pointer) && (follower->pointers.origins[pointer.variable] & FROM_ARITHMETIC);
}

static Variable address_variable(const Follower *follower, VariableKind kind) {
    Variable address =
        variable_new(kind, (Type){follower->emitter.function->unit->language.pointer_bits, .is_pointer = true});
    address.no_overflow = address.hidden = address.approximate = true;
    return address;
}

Ends variables_of(Follower *follower, int pointer) {
    Moved *moved = &follower->moved[pointer];
    if (moved->low == 0) {
        const Variable *own = variable_at(follower, pointer);
        Variable end =
            address_variable(follower, own->kind == VARIABLE_TEMPORARY ? VARIABLE_TEMPORARY : VARIABLE_LOCAL);
        const char *own_name = end.name = own->name;
        moved->low = 1 + function_add_variable(follower->emitter.function, end);
        end.name = end.name ? arena_format("\\end(%s)", end.name) : NULL;
        moved->high = 1 + function_add_variable(follower->emitter.function, end);
        end.name = own_name;
        bool has_own_start = uses_of(&follower->pointers, pointer) & HAS_OWN_START;
        moved->start = has_own_start ? 1 + function_add_variable(follower->emitter.function, end) : moved->low;
    }
    return (Ends){operand_of(moved->low - 1), operand_of(moved->high - 1), operand_of(moved->start - 1)};
}

Operand advanced(Follower *follower, Operand pointer, Operand bytes) {
    Variable address = address_variable(follower, VARIABLE_TEMPORARY);
    return emit_operation(&follower->emitter, OP_ADD, &address, pointer, bytes);
}

/* What an unmoved pointer has after it. */
static Operand room_under(Follower *follower, Operand pointer) {
    Emitter *emitter = &follower->emitter;
    if (!is_pointer(follower->pointers.function, pointer)) {
        bool is_null = pointer.variable == OPERAND_CONSTANT && pointer.constant == 0;
        return is_null ? constant_operand(ROOM_OF_NULL)
                       : emit_arbitrary(emitter, ghost_view(GHOST_ROOM)->type, ORIGIN_APPROX);
    }
    const Object *object = variable_at(follower, pointer.variable)->object;
    if (object)
        return object->size > 0 ? constant_operand(object->size) : room_under(follower, operand_of(OPERAND_ABSENT));
    Operand room = emit_ghost(emitter, GHOST_ROOM, pointer);
    if (follower->plan->is_trusted && is_presumed_whole(&follower->pointers, pointer.variable) &&
        !(uses_of(&follower->pointers, pointer.variable) & IS_INDEXED)) {
        emit_fact(emitter, emit_comparison(emitter, OP_GE, room,
                                           constant_operand(variable_at(follower, pointer.variable)->stride)));
        emitter->code->at[emitter->code->count - 1].safety = SAFETY_CHECKED;
    }
    return room;
}

static Operand present(Follower *follower, Operand pointer) {
    Variable address = address_variable(follower, VARIABLE_TEMPORARY);
    return pointer.variable == OPERAND_ABSENT ? emit_copy(&follower->emitter, &address, pointer) : pointer;
}

Operand low_end(Follower *follower, Operand pointer) {
    return has_moved(follower, pointer) ? variables_of(follower, pointer.variable).low : present(follower, pointer);
}

static Ends ends_of(Follower *follower, Operand pointer) {
    if (has_ends(follower, pointer)) {
        Ends ends = variables_of(follower, pointer.variable);
        return has_moved(follower, pointer) ? ends : (Ends){pointer, ends.high, pointer};
    }
    Operand room = room_under(follower, pointer);
    Operand low = present(follower, pointer);
    return (Ends){low, advanced(follower, low, room), low};
}

Operand room_of(Follower *follower, Operand pointer) {
    if (!has_ends(follower, pointer))
        return room_under(follower, pointer);
    return emit_arithmetic(&follower->emitter, OP_SUB, variables_of(follower, pointer.variable).high, pointer);
}

Operand back_of(Follower *follower, Operand pointer) {
    if (!has_ends(follower, pointer))
        return constant_operand(0);
    return emit_arithmetic(&follower->emitter, OP_SUB, pointer, low_end(follower, pointer));
}

/* Whoever gets a pointer takes it to lie in its object. One that lies before has room for nothing. */
Operand room_to_hand_on(Follower *follower, Operand pointer) {
    Emitter *emitter = &follower->emitter;
    Operand room = room_of(follower, pointer);
    if (!has_ends(follower, pointer))
        return room;
    Variable number = variable_new(VARIABLE_TEMPORARY, (Type){.bits = 64, .is_signed = true});
    Operand is_inside = emit_comparison(emitter, OP_GE, back_of(follower, pointer), constant_operand(0));
    return emit_choice(emitter, &number, is_inside, room, constant_operand(0));
}

void assign_silently(Follower *follower, int target, Operand value) {
    Statement copy = synthetic_copy(target, value, follower->emitter.site);
    copy.silent = true;
    PUSH(*follower->emitter.code, copy);
}

static void set_ends(Follower *follower, int pointer, Ends ends) {
    Ends own = variables_of(follower, pointer);
    assign_silently(follower, own.high.variable, ends.high);
    if (own.start.variable != own.low.variable)
        assign_silently(follower, own.start.variable, ends.start);
    if (!follower->moved[pointer].has_shared_low)
        assign_silently(follower, own.low.variable, ends.low);
    follower->moved[pointer].changes++;
    follower->moved[pointer].twin_code = NULL;
}

/* For a pointer that has just come from memory, a call or the caller. */
void start_afresh(Follower *follower, int pointer) {
    Operand room = room_under(follower, operand_of(pointer));
    set_ends(follower, pointer,
             (Ends){operand_of(pointer), advanced(follower, operand_of(pointer), room), operand_of(pointer)});
}

/* The variable whose ends the source's are a copy of, or the source itself. */
static int twin_of(const Follower *follower, int source) {
    const Moved *moved = &follower->moved[source];
    bool is_current =
        moved->twin_code == follower->emitter.code && follower->moved[moved->twin].changes == moved->twin_changes;
    return is_current ? moved->twin : source;
}

static void derive_ends(Follower *follower, const Statement *statement) {
    int target = statement->target;
    Operand source = statement->operands.at[0];
    int twin = has_ends(follower, source) ? twin_of(follower, source.variable) : NONE;
    if (twin == target)
        return;
    set_ends(follower, target, ends_of(follower, source));
    if (twin == NONE)
        return;
    Moved *moved = &follower->moved[target];
    moved->twin = twin;
    moved->twin_changes = follower->moved[twin].changes;
    moved->twin_code = follower->emitter.code;
}

/* For a choice between two pointers, the least and the greatest too. */
static void choose_ends(Follower *follower, const Statement *statement) {
    Emitter *emitter = &follower->emitter;
    const Operand *sources = statement->operands.at + (statement->op == OP_SELECT);
    Operand takes_first = statement->op == OP_SELECT ? statement->operands.at[0]
                                                     : emit_comparison(emitter, statement->op == OP_MIN ? OP_LE : OP_GE,
                                                                       sources[0], sources[1]);
    Ends first = ends_of(follower, sources[0]);
    Ends second = ends_of(follower, sources[1]);
    Variable address = address_variable(follower, VARIABLE_TEMPORARY);
    Ends chosen = {.low = emit_choice(emitter, &address, takes_first, first.low, second.low)};
    chosen.high = emit_choice(emitter, &address, takes_first, first.high, second.high);
    chosen.start = emit_choice(emitter, &address, takes_first, first.start, second.start);
    set_ends(follower, statement->target, chosen);
}

static Operand emit_slack(Emitter *emitter) {
    return emit_arbitrary(emitter, (Type){.bits = SLACK_BITS}, ORIGIN_APPROX);
}

/* An array in a struct ends with itself, or with the struct if that is cut short. A last one may go on. */
static void narrow_ends(Follower *follower, const Statement *copy) {
    Emitter *emitter = &follower->emitter;
    Variable field = *variable_at(follower, copy->target);
    Operand source = copy->operands.at[0];
    Wide offset;
    int whole = struct_around(&follower->pointers, copy->target, &offset);
    Operand size = constant_operand(field.field_size);
    bool is_whole = follower->plan->is_trusted && is_presumed_whole(&follower->pointers, whole);
    if (!is_whole) {
        Variable number = variable_new(VARIABLE_TEMPORARY, (Type){.bits = 64, .is_signed = true});
        Operand room = room_to_hand_on(follower, source);
        size = field.is_last_field ? room : emit_operation(emitter, OP_MIN, &number, room, size);
    }
    /* Code that clears several fields at once goes further, and what follows it is not unreachable. */
    size = emit_arithmetic(emitter, OP_ADD, size, emit_slack(emitter));
    Operand start = is_whole ? operand_of(whole) : ends_of(follower, source).start;
    set_ends(follower, copy->target, (Ends){source, advanced(follower, source, size), start});
}

static void point_back(Follower *follower, const Statement *call) {
    Ends ends = ends_of(follower, call->operands.at[0]);
    PUSH(*follower->emitter.code, *call);
    ends.start = operand_of(call->target);
    set_ends(follower, call->target, ends);
}

void define_with_ends(Follower *follower, const Statement *statement) {
    Op op = statement->op;
    bool is_chosen = op == OP_SELECT || op == OP_MIN || op == OP_MAX;
    bool is_derived = op == OP_COPY || op == OP_ADD;
    if (statement->points_back) {
        point_back(follower, statement);
        return;
    }
    if (is_chosen)
        choose_ends(follower, statement);
    if (op == OP_COPY && variable_at(follower, statement->target)->field_size > 0)
        narrow_ends(follower, statement);
    else if (is_derived)
        derive_ends(follower, statement);
    PUSH(*follower->emitter.code, *statement);
    if (!is_chosen && !is_derived)
        start_afresh(follower, statement->target);
}

Operand start_of(Follower *follower, Operand pointer) {
    return has_moved(follower, pointer) ? variables_of(follower, pointer.variable).start : present(follower, pointer);
}

/* A pointer from outside may have any number of bytes before it. No proof can lean on those, but nor may a later one
 * take `p[-1]` to have been impossible. */
Operand whole_back_of(Follower *follower, Operand pointer) {
    const Pointers *pointers = &follower->pointers;
    Operand back = back_of(follower, pointer);
    if (is_pointer(pointers->function, pointer) &&
        !(pointers->origins[pointer.variable] & (FROM_MEMORY | FROM_CALLEE | FROM_CALLER | FROM_FIELD)))
        return back;
    Operand slack = emit_ghost(&follower->emitter, GHOST_BACK, low_end(follower, pointer));
    follower->emitter.function->variables.at[slack.variable].type = ghost_view(GHOST_BACK)->type;
    return emit_arithmetic(&follower->emitter, OP_ADD, back, slack);
}

/* What one statement learns of the string in `s->name`, the next must find. So where s never changes, all mentions of
 * the field have one low end. */
void share_low_ends(Follower *follower) {
    const Pointers *pointers = &follower->pointers;
    Table lows = {0};
    for (int v = 0; v < pointers->function->variables.count; v++) {
        Wide offset;
        if (variable_at(follower, v)->field_size == 0 || !has_ends(follower, operand_of(v)) ||
            !(uses_of(pointers, v) & IS_STRING))
            continue;
        int whole = struct_around(pointers, v, &offset);
        if (!variable_at(follower, whole)->object &&
            (variable_at(follower, whole)->kind != VARIABLE_PARAMETER || pointers->is_assigned[whole]))
            continue;
        TableSlot *slot = table_slot(&lows, ((uint64_t)whole << 32) + (uint64_t)offset + 1);
        if (slot->number == 0) {
            slot->number =
                1 + function_add_variable(follower->emitter.function, address_variable(follower, VARIABLE_LOCAL));
            assign_silently(follower, slot->number - 1,
                            advanced(follower, operand_of(whole), constant_operand(offset)));
        }
        variables_of(follower, v);
        follower->moved[v].low = slot->number;
        follower->moved[v].has_shared_low = true;
    }
}
