#include "base/handles.h"

#include "base/error.h"
#include "base/map.h"
#include "base/os.h"

trp_handles trp_handles_begin(uint64_t salt) {
    // A salt is an address, which a later pool may have too.
    const double now = trp_os_seconds();
    return (trp_handles){.first_generation = (uint32_t)trp_hash(salt, (trp_bytes){&now, sizeof now}) & ~1U};
}

trp_result trp_handles_grow(trp_handles *handles, const trp_allocator *allocator, uint32_t capacity) {
    TRP_TRY(trp_resize(allocator, &handles->entries, capacity, sizeof *handles->entries));
    handles->capacity = capacity;
    return TRP_OK;
}

void trp_handles_free(trp_handles *handles, const trp_allocator *allocator) {
    trp_free(allocator, handles->entries);
    *handles = (trp_handles){0};
}

uint32_t trp_handles_take(trp_handles *handles) {
    if (handles->free_count == 0) {
        handles->entries[handles->slot_count].generation = handles->first_generation + 1;
        return handles->slot_count++;
    }
    const uint32_t slot = handles->first_free;
    handles->first_free = handles->entries[slot].value;
    handles->free_count--;
    handles->entries[slot].generation++;
    return slot;
}

void trp_handles_give_back(trp_handles *handles, uint32_t slot) {
    handles->entries[slot] = (trp_handle_entry){handles->entries[slot].generation + 1, handles->first_free};
    handles->first_free = slot;
    handles->free_count++;
}
