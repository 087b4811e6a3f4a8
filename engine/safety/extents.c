/* A pointer that has moved no longer tells where its object lies. So each such pointer gets two variables for the
 * object's ends, which `p++` leaves alone:
 *
 *     q = p + i           q.low = p;  q.high = p + p.room
 *     x = q.room          x = q.high - q
 *
 * Any other pointer is taken for the start of its object, and its room is memory under it, which promotion names and
 * contracts can speak of. A string's length is kept under the low end, and each letter read or written bears on it. */
#include "engine/safety/pointers.h"

#include "engine/table.h"

#include <string.h>

/* Null is never accessed, so whatever is said of its room is harmless, and a large one spares contracts a case. */
#define ROOM_OF_NULL (INT64_C(1) << 62)

typedef struct {
    Operand low, high;
    Operand start; /* null when the pointer is, or was made from null */
} Ends;

typedef struct {
    int low, high, start; /* plus one; 0 until they are made */
    bool has_shared_low;
    int changes; /* counts the assignments to them so far */
    /* In `t = p; p = t + 1`, the ends of p stay as they are: */
    int twin, twin_changes;
    const StatementList *twin_code;
} Moved;

typedef struct {
    Pointers pointers;
    const SafetyPlan *plan;
    Emitter emitter;
    Moved *moved;
    bool *is_callers; /* by family: all of its objects were passed */
} Follower;

static const Variable *variable_at(const Follower *follower, int number) {
    return &follower->emitter.function->variables.at[number];
}

static bool has_ends(const Follower *follower, Operand pointer) {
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

static Ends variables_of(Follower *follower, int pointer) {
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

static Operand advanced(Follower *follower, Operand pointer, Operand bytes) {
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

static Operand low_end(Follower *follower, Operand pointer) {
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

static Operand room_of(Follower *follower, Operand pointer) {
    if (!has_ends(follower, pointer))
        return room_under(follower, pointer);
    return emit_arithmetic(&follower->emitter, OP_SUB, variables_of(follower, pointer.variable).high, pointer);
}

static Operand back_of(Follower *follower, Operand pointer) {
    if (!has_ends(follower, pointer))
        return constant_operand(0);
    return emit_arithmetic(&follower->emitter, OP_SUB, pointer, low_end(follower, pointer));
}

/* Whoever gets a pointer takes it to lie in its object. One that lies before has room for nothing. */
static Operand room_to_hand_on(Follower *follower, Operand pointer) {
    Emitter *emitter = &follower->emitter;
    Operand room = room_of(follower, pointer);
    if (!has_ends(follower, pointer))
        return room;
    Variable number = variable_new(VARIABLE_TEMPORARY, (Type){.bits = 64, .is_signed = true});
    Operand is_inside = emit_comparison(emitter, OP_GE, back_of(follower, pointer), constant_operand(0));
    return emit_choice(emitter, &number, is_inside, room, constant_operand(0));
}

static void assign(Follower *follower, int target, Operand value) {
    Statement copy = synthetic_copy(target, value, follower->emitter.site);
    copy.silent = true;
    PUSH(*follower->emitter.code, copy);
}

static void set_ends(Follower *follower, int pointer, Ends ends) {
    Ends own = variables_of(follower, pointer);
    assign(follower, own.high.variable, ends.high);
    if (own.start.variable != own.low.variable)
        assign(follower, own.start.variable, ends.start);
    if (!follower->moved[pointer].has_shared_low)
        assign(follower, own.low.variable, ends.low);
    follower->moved[pointer].changes++;
    follower->moved[pointer].twin_code = NULL;
}

/* For a pointer that has just come from memory, a call or the caller. */
static void start_afresh(Follower *follower, int pointer) {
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
    if (is_whole || !field.is_last_field)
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

static void define(Follower *follower, const Statement *statement) {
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

/* On trust, a string that the caller passed and that the function only reads stays as it is, whatever is called. */
static bool is_steady(const Follower *follower, Operand pointer) {
    const Pointers *pointers = &follower->pointers;
    return follower->plan->is_trusted && is_pointer(pointers->function, pointer) &&
           !(uses_of(pointers, pointer.variable) & (IS_WRITTEN | IS_FILLED | IS_LENT | IS_STRUCT)) &&
           follower->is_callers[pointers->families[pointer.variable]];
}

static Operand length_under(Follower *follower, Operand pointer) {
    Emitter *emitter = &follower->emitter;
    Variable length = *follower->plan->length;
    View *view = arena_copy(NULL, length.view, sizeof *view);
    view->is_constant = is_steady(follower, pointer);
    length.view = view;
    return emit_load(emitter, emit_view(emitter, &length, NONE), low_end(follower, pointer));
}

/* On trust, what lies in memory and is only read up to a zero has one. */
static void presume_zero(Follower *follower, Operand pointer, Operand length) {
    const Pointers *pointers = &follower->pointers;
    if (!follower->plan->is_trusted || !is_pointer(pointers->function, pointer) ||
        !is_read_as_string(pointers, pointer.variable))
        return;
    Emitter *emitter = &follower->emitter;
    length = length.variable == OPERAND_ABSENT ? length_under(follower, pointer) : length;
    emit_fact(emitter, emit_comparison(emitter, OP_LT, length, room_of(follower, pointer)));
}

/* Whether it is the start of a string that the function did not get as an argument, nor make. */
static bool is_stored_string(const Follower *follower, Operand pointer) {
    const Pointers *pointers = &follower->pointers;
    unsigned origins = pointer.variable >= 0 ? pointers->origins[pointer.variable] : 0;
    for (int steps = 0; pointer.variable >= 0 && steps < 2 && variable_at(follower, pointer.variable)->field_size == 0;
         steps++) {
        const Statement *copy = pointers->definitions[pointer.variable];
        pointer = copy && copy->op == OP_COPY ? copy->operands.at[0] : pointer;
    }
    if (pointer.variable >= 0 && variable_at(follower, pointer.variable)->field_size > 0)
        return origins & (FROM_MEMORY | FROM_CALLER | FROM_CALLEE | FROM_STATIC);
    return (origins & (FROM_MEMORY | FROM_CALLEE | FROM_STATIC)) && !(origins & (FROM_ARITHMETIC | FROM_CALLER));
}

static Operand is_between(Emitter *emitter, Operand x, Op op, Operand limit) {
    return emit_and(emitter, emit_comparison(emitter, OP_GE, x, constant_operand(0)),
                    emit_comparison(emitter, op, x, limit));
}

static Operand length_if(Follower *follower, Operand condition, Operand length) {
    const Variable *model = follower->plan->length;
    Operand unknown = emit_arbitrary(&follower->emitter, model->type, ORIGIN_APPROX);
    return emit_choice(&follower->emitter, model, condition, length, unknown);
}

/* Beyond the first zero, nothing is known of where the next one lies. */
static Operand length_of(Follower *follower, Operand pointer) {
    Emitter *emitter = &follower->emitter;
    Operand whole = length_under(follower, pointer);
    if (!has_ends(follower, pointer))
        return whole;
    Operand back = back_of(follower, pointer);
    return length_if(follower, is_between(emitter, back, OP_LE, whole), emit_arithmetic(emitter, OP_SUB, whole, back));
}

/* How far from the low end an access lies. */
static Operand place_of(Follower *follower, const Statement *access) {
    Operand back = back_of(follower, access->operands.at[1]);
    if (access->operands.count < 3)
        return back;
    Variable distance = variable_new(
        VARIABLE_TEMPORARY, (Type){follower->emitter.function->unit->language.pointer_bits, .is_signed = true});
    return emit_arithmetic(&follower->emitter, OP_ADD, back,
                           emit_copy(&follower->emitter, &distance, access->operands.at[2]));
}

static void read_letter(Follower *follower, const Statement *load) {
    Emitter *emitter = &follower->emitter;
    Operand letter = operand_of(load->target);
    Operand length = length_under(follower, load->operands.at[1]);
    Operand back = place_of(follower, load);
    Operand is_zero = emit_comparison(emitter, OP_EQ, letter, constant_operand(0));
    Operand is_end = emit_comparison(emitter, OP_EQ, back, length);
    emit_fact(emitter, emit_implies(emitter, is_end, is_zero));
    emit_fact(emitter, emit_implies(emitter, is_between(emitter, back, OP_LT, length),
                                    emit_comparison(emitter, OP_EQ, is_zero, constant_operand(0))));
}

/* A zero before the end shortens the string, and any other letter at the end makes it go on. */
static void write_letter(Follower *follower, const Statement *store) {
    Emitter *emitter = &follower->emitter;
    Operand pointer = store->operands.at[1];
    Operand before = length_under(follower, pointer);
    Operand back = place_of(follower, store);
    Variable letter = *variable_at(follower, store->target);
    Operand is_zero =
        emit_comparison(emitter, OP_EQ, emit_copy(emitter, &letter, store->operands.at[0]), constant_operand(0));
    const Variable *length = follower->plan->length;
    Operand with_zero = emit_choice(emitter, length, is_between(emitter, back, OP_LT, before), back, before);
    Operand with_other = length_if(follower, emit_comparison(emitter, OP_NE, back, before), before);
    Operand after = emit_choice(emitter, length, is_zero, with_zero, with_other);
    PUSH(*emitter->code, *store);
    emit_known(emitter, length, low_end(follower, pointer), after);
}

static void tell_room(Follower *follower, Operand name, Operand room) {
    emit_known(&follower->emitter, ghost_view(GHOST_ROOM), name, room);
}

/* A field's room is memory under the field. */
static void store_pointer(Follower *follower, const Statement *store) {
    Emitter *emitter = &follower->emitter;
    Operand room = room_to_hand_on(follower, store->operands.at[0]);
    Variable kept = variable_new(VARIABLE_TEMPORARY, (Type){.bits = 64, .is_signed = true});
    room = emit_operation(emitter, OP_MAX, &kept, room, constant_operand(0));
    PUSH(*emitter->code, *store);
    tell_room(follower, emit_load(emitter, store->target, store->operands.at[1]), room);
}

static Operand start_of(Follower *follower, Operand pointer) {
    return has_moved(follower, pointer) ? variables_of(follower, pointer.variable).start : present(follower, pointer);
}

/* A pointer from outside may have any number of bytes before it. No proof can lean on those, but nor may a later one
 * take `p[-1]` to have been impossible. */
static Operand whole_back_of(Follower *follower, Operand pointer) {
    const Pointers *pointers = &follower->pointers;
    Operand back = back_of(follower, pointer);
    if (is_pointer(pointers->function, pointer) &&
        !(pointers->origins[pointer.variable] & (FROM_MEMORY | FROM_CALLEE | FROM_CALLER | FROM_FIELD)))
        return back;
    Operand slack = emit_ghost(&follower->emitter, GHOST_BACK, low_end(follower, pointer));
    follower->emitter.function->variables.at[slack.variable].type = ghost_view(GHOST_BACK)->type;
    return emit_arithmetic(&follower->emitter, OP_ADD, back, slack);
}

/* A load that is not the obligations' own belongs to a contract. */
static void follow_load(Follower *follower, const Statement *load, const View *view) {
    Operand pointer = load->operands.at[1];
    Operand value;
    if (view->ghost == GHOST_START)
        value = start_of(follower, pointer);
    else if (view->ghost == GHOST_BACK)
        value = whole_back_of(follower, pointer);
    else if (view->ghost)
        value = load->safety ? room_of(follower, pointer) : room_to_hand_on(follower, pointer);
    else if (load->advisory && !(uses_of(&follower->pointers, pointer.variable) & (IS_STRING | IS_FILLED)))
        value = emit_arbitrary(&follower->emitter, follower->plan->length->type, ORIGIN_APPROX);
    else
        value = length_of(follower, pointer);
    assign(follower, load->target, value);
    if (view->is_endless && !load->advisory && is_stored_string(follower, pointer))
        presume_zero(follower, pointer, value);
}

static bool is_length_wanted(const Follower *follower, Operand pointer) {
    const Pointers *pointers = &follower->pointers;
    if (!is_pointer(pointers->function, pointer))
        return false;
    const Statement *made = pointers->definitions[pointer.variable];
    bool is_literal = made && made->op == OP_CALL && made->callee && made->callee[0] == '\\';
    return is_literal || (uses_of(pointers, pointer.variable) & IS_STRING);
}

static void follow_known(Follower *follower, const Statement *store, const View *view) {
    Emitter *emitter = &follower->emitter;
    Operand value = store->operands.at[0];
    Operand pointer = store->operands.at[1];
    if (!view->ghost && !is_length_wanted(follower, pointer))
        return;
    if (!has_ends(follower, pointer)) {
        PUSH(*emitter->code, *store);
    } else if (view->ghost) {
        assign(follower, variables_of(follower, pointer.variable).high.variable, advanced(follower, pointer, value));
        follower->moved[pointer.variable].changes++;
    } else {
        /* The string from the low end may end sooner, but no later. */
        Operand back = back_of(follower, pointer);
        Operand length = length_if(follower, emit_comparison(emitter, OP_EQ, back, constant_operand(0)), value);
        Operand is_shorter = emit_comparison(emitter, OP_LE, length, emit_arithmetic(emitter, OP_ADD, back, value));
        emit_fact(emitter,
                  emit_implies(emitter, emit_comparison(emitter, OP_GE, back, constant_operand(0)), is_shorter));
        emit_known(emitter, follower->plan->length, low_end(follower, pointer), length);
    }
}

static bool is_letter_of_string(const Follower *follower, const Statement *access, const View *view) {
    int pointer = access->operands.at[1].variable;
    unsigned wanted = IS_STRING | IS_MEASURED;
    bool is_plain = !*view->path || (strcmp(view->path, "[]") == 0 && view->offset == 0);
    return view->size == 1 && view->bits == 0 && is_plain && pointer >= 0 &&
           (uses_of(&follower->pointers, pointer) & wanted) == wanted;
}

static bool has_room_worth_keeping(const Follower *follower, const Statement *store) {
    const Variable *field = variable_at(follower, store->target);
    return field->type.is_pointer && field->rank == 1 && !(uses_of(&follower->pointers, store->target) & IS_STRUCT);
}

static void follow_access(Follower *follower, const Statement *access, const View *view) {
    bool is_letter = is_letter_of_string(follower, access, view);
    if (view->ghost || view->is_endless)
        (access->op == OP_LOAD ? follow_load : follow_known)(follower, access, view);
    else if (access->op == OP_STORE && is_letter)
        write_letter(follower, access);
    else if (access->op == OP_STORE && has_room_worth_keeping(follower, access))
        store_pointer(follower, access);
    else if (access->op == OP_LOAD && has_ends(follower, operand_of(access->target)))
        define(follower, access);
    else
        PUSH(*follower->emitter.code, *access);
    if (access->op == OP_LOAD && is_letter)
        read_letter(follower, access);
}

/* What an inlined body knows of a pointer passes in and out as memory under it. */
static void hand_over(Follower *follower, Operand pointer) {
    if (!is_pointer(follower->pointers.function, pointer) ||
        (uses_of(&follower->pointers, pointer.variable) & IS_STRUCT))
        return;
    Variable kept = variable_new(VARIABLE_TEMPORARY, (Type){.bits = 64, .is_signed = true});
    Operand room = room_to_hand_on(follower, pointer);
    if (has_ends(follower, pointer) || variable_at(follower, pointer.variable)->object)
        tell_room(follower, pointer, emit_operation(&follower->emitter, OP_MAX, &kept, room, constant_operand(0)));
}

static void follow_statement(Follower *follower, const Statement *statement) {
    follower->emitter.site = statement->site;
    for (int i = 0; statement->inlined && i < statement->operands.count; i++)
        hand_over(follower, statement->operands.at[i]);
    if (statement->op == OP_LOAD || statement->op == OP_STORE)
        follow_access(follower, statement, variable_at(follower, accessed_array(statement))->view);
    else if (has_ends(follower, operand_of(statement->target)))
        define(follower, statement);
    else
        PUSH(*follower->emitter.code, *statement);
    Operand target = operand_of(statement->op == OP_STORE ? NONE : statement->target);
    bool is_read =
        (statement->op == OP_LOAD && !statement->silent) || (statement->op == OP_CALL && !statement->points_back);
    bool is_field = target.variable >= 0 && variable_at(follower, target.variable)->field_size > 0;
    if (is_read || (is_field && is_stored_string(follower, target)))
        presume_zero(follower, target, operand_of(OPERAND_ABSENT));
}

static bool *find_callers_families(const Pointers *pointers) {
    int count = pointers->function->variables.count;
    bool *is_callers = NEW(bool, count);
    memset(is_callers, true, (size_t)count);
    for (int v = 0; v < count; v++) {
        if (pointers->origins[v] & (FROM_MEMORY | FROM_HEAP | FROM_OBJECT) ||
            pointers->function->variables.at[v].field_size > 0 ||
            (pointers->origins[v] & (FROM_CALLEE | FROM_CALLER)) == FROM_CALLEE)
            is_callers[pointers->families[v]] = false;
    }
    return is_callers;
}

/* What one statement learns of the string in `s->name`, the next must find. So where s never changes, all mentions of
 * the field have one low end. */
static void share_low_ends(Follower *follower) {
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
            assign(follower, slot->number - 1, advanced(follower, operand_of(whole), constant_operand(offset)));
        }
        variables_of(follower, v);
        follower->moved[v].low = slot->number;
        follower->moved[v].has_shared_low = true;
    }
}

/* A pointer that leaves the function takes its room along. */
static void measure_what_leaves(Pointers *pointers) {
    const Function *function = pointers->function;
    EACH(block, function->blocks) {
        if (block->end == END_RETURN && is_pointer(function, block->operand))
            pointers->uses[pointers->families[block->operand.variable]] |= IS_MEASURED;
        EACH(statement, block->code) {
            int count = statement->op == OP_STORE ? 1 : statement->inlined ? statement->operands.count : 0;
            for (int i = 0; i < count; i++) {
                if (is_pointer(function, statement->operands.at[i]))
                    pointers->uses[pointers->families[statement->operands.at[i].variable]] |= IS_MEASURED;
            }
        }
    }
}

Function *safety_follow_extents(const Function *original, const SafetyPlan *plan) {
    Follower follower = {pointers_survey(original, plan),
                         plan,
                         {function_without_code(original), NULL, original->blocks.at[0].site},
                         NEW(Moved, original->variables.count),
                         NULL};
    follower.is_callers = find_callers_families(&follower.pointers);
    measure_what_leaves(&follower.pointers);
    Function *function = follower.emitter.function;
    follower.emitter.code = &function->blocks.at[0].code;
    for (int v = 0; v < original->variables.count; v++) {
        if (original->variables.at[v].kind == VARIABLE_PARAMETER && has_ends(&follower, operand_of(v)))
            start_afresh(&follower, v);
    }
    share_low_ends(&follower);
    for (int b = 0; b < original->blocks.count; b++) {
        follower.emitter.code = &function->blocks.at[b].code;
        EACH(statement, original->blocks.at[b].code)
            follow_statement(&follower, statement);
        if (original->blocks.at[b].end == END_RETURN)
            hand_over(&follower, original->blocks.at[b].operand);
    }
    return function;
}
