/* Lays objects out in memory. Each has a region of its own, and starts in the middle of it, because a pointer that is
 * an input may have elements on both sides. */
#include "engine/replay/state.h"

Datum region_start(Replay *replay, uint64_t identity, Region shape) {
    TableSlot *slot = table_slot(&replay->region_numbers, identity);
    int most_regions = 1 << (replay->flow->function->unit->language.pointer_bits < 64 ? 11 : 18);
    if (slot->number == 0 && replay->regions.count < most_regions) {
        Arena *outer = arena_switch(replay->lasting);
        PUSH(replay->regions, shape);
        arena_switch(outer);
        slot->number = replay->regions.count;
    }
    if (slot->number == 0)
        return datum_inexact();
    Wide start = ((Wide)slot->number << replay->region_bits) + wide_power_of_two(replay->region_bits - 1);
    region_at(replay, start)->size = shape.size;
    return datum_of(start);
}

Region *region_at(Replay *replay, Wide address) {
    Wide number = address >> replay->region_bits;
    if (number < 1 || number > replay->regions.count)
        return NULL;
    Region *region = &replay->regions.at[number - 1];
    if (region->run != replay->run) {
        region->run = replay->run;
        region->owner = NONE;
        region->first_clobber = region->last_clobber = 0;
    }
    return region;
}

Wide region_offset(const Replay *replay, Wide address) {
    return (address & (wide_power_of_two(replay->region_bits) - 1)) - wide_power_of_two(replay->region_bits - 1);
}

bool region_holds(Replay *replay, Wide address, Wide size) {
    const Region *region = region_at(replay, address);
    if (!region || region != region_at(replay, address + size))
        return false;
    Wide offset = region_offset(replay, address);
    bool has_start = region->declared || region->is_local;
    return (!has_start || offset >= 0) && (region->size < 0 || offset + size <= region->size);
}
