/* A string's length is kept under the low end of its object, and each letter that is read or written bears on it. */
#include "engine/safety/follower.h"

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
void presume_zero(Follower *follower, Operand pointer, Operand length) {
    const Pointers *pointers = &follower->pointers;
    if (!follower->plan->is_trusted || !is_pointer(pointers->function, pointer) ||
        !is_read_as_string(pointers, pointer.variable))
        return;
    Emitter *emitter = &follower->emitter;
    length = length.variable == OPERAND_ABSENT ? length_under(follower, pointer) : length;
    emit_fact(emitter, emit_comparison(emitter, OP_LT, length, room_of(follower, pointer)));
}

/* Whether it is the start of a string that the function did not get as an argument, nor make. */
bool is_stored_string(const Follower *follower, Operand pointer) {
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

Operand length_if(Follower *follower, Operand condition, Operand length) {
    const Variable *model = follower->plan->length;
    Operand unknown = emit_arbitrary(&follower->emitter, model->type, ORIGIN_APPROX);
    return emit_choice(&follower->emitter, model, condition, length, unknown);
}

/* Beyond the first zero, nothing is known of where the next one lies. */
Operand length_of(Follower *follower, Operand pointer) {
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

void read_letter(Follower *follower, const Statement *load) {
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
void write_letter(Follower *follower, const Statement *store) {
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

bool is_letter_of_string(const Follower *follower, const Statement *access, const View *view) {
    int pointer = access->operands.at[1].variable;
    unsigned wanted = IS_STRING | IS_MEASURED;
    bool is_plain = !*view->path || (strcmp(view->path, "[]") == 0 && view->offset == 0);
    return view->size == 1 && view->bits == 0 && is_plain && pointer >= 0 &&
           (uses_of(&follower->pointers, pointer) & wanted) == wanted;
}

bool *find_callers_families(const Pointers *pointers) {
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
