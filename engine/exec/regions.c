/* Lays objects out in memory. Each has a region of its own, and starts in the middle of it, because a pointer that is
 * an input may have elements on both sides. */
#include "engine/exec/machine.h"

Datum region_start(Machine *machine, uint64_t identity, Region shape) {
    TableSlot *slot = table_slot(&machine->region_numbers, identity);
    int most_regions = 1 << (machine->language->pointer_bits < 64 ? 11 : 18);
    if (slot->number == 0 && machine->regions.count < most_regions) {
        Arena *outer = arena_switch(machine->lasting);
        PUSH(machine->regions, shape);
        arena_switch(outer);
        slot->number = machine->regions.count;
    }
    if (slot->number == 0)
        return datum_inexact();
    Wide start = ((Wide)slot->number << machine->region_bits) + wide_power_of_two(machine->region_bits - 1);
    Region *region = region_at(machine, start);
    region->size = shape.size;
    /* Two versions of a program share an object, but not its declaration. */
    region->declared = shape.declared;
    region->unit = shape.unit;
    return datum_of(start);
}

Region *region_at(Machine *machine, Wide address) {
    Wide number = address >> machine->region_bits;
    if (number < 1 || number > machine->regions.count)
        return NULL;
    Region *region = &machine->regions.at[number - 1];
    if (region->run != machine->run) {
        region->earlier_clobber = region->run == machine->run - 1 ? region->last_clobber : 0;
        region->earlier_class = region->run == machine->run - 1 ? region->class : 0;
        region->run = machine->run;
        region->owner = region->length_input = NONE;
        region->size = region->declared || region->is_local ? region->size : -1;
        region->first_clobber = region->last_clobber = 0;
        region->class = region->value = 0;
        region->class_name = NULL;
        region->walk = (Walk){0};
        region->has_start = region->declared || region->is_local;
        region->is_touched = region->holds_no_null = false;
        region->is_fixed = region->is_unordered = false;
        region->filler = 0;
    }
    return region;
}

Wide region_offset(const Machine *machine, Wide address) {
    return (address & (wide_power_of_two(machine->region_bits) - 1)) - wide_power_of_two(machine->region_bits - 1);
}

bool region_holds(Machine *machine, Wide address, Wide size) {
    const Region *region = region_at(machine, address);
    if (!region || region != region_at(machine, address + size))
        return false;
    Wide offset = region_offset(machine, address);
    return (!region->has_start || offset >= 0) && (region->size < 0 || offset + size <= region->size);
}
