#include "scene/finishes.h"

static bool is_earlier(uint64_t tick, uint64_t other) {
    return (tick - other) >> 63 != 0;
}

static bool comes_before(const trp_store *store, trp_finish finish, trp_finish other) {
    return finish.tick == other.tick ? store->births[finish.slot] < store->births[other.slot]
                                     : is_earlier(finish.tick, other.tick);
}

static void put(trp_finishes *finishes, trp_store *store, size_t place, trp_finish finish) {
    finishes->items[place] = finish;
    store->players[finish.slot].finish_place = (uint32_t)place + 1;
}

// Puts `finish` at `place`, or as far up or down from there as it belongs.
static void sift(trp_finishes *finishes, trp_store *store, size_t place, trp_finish finish) {
    const trp_finish *items = finishes->items;
    for (; place > 0 && comes_before(store, finish, items[(place - 1) / 2]); place = (place - 1) / 2) {
        put(finishes, store, place, items[(place - 1) / 2]);
    }
    for (size_t child = 2 * place + 1; child < finishes->count; place = child, child = 2 * place + 1) {
        child += child + 1 < finishes->count && comes_before(store, items[child + 1], items[child]);
        if (!comes_before(store, items[child], finish)) {
            break;
        }
        put(finishes, store, place, items[child]);
    }
    put(finishes, store, place, finish);
}

void trp_finishes_set(trp_finishes *finishes, trp_store *store, uint32_t slot, uint64_t tick) {
    const size_t place =
        store->players[slot].finish_place > 0 ? store->players[slot].finish_place - 1 : finishes->count++;
    sift(finishes, store, place, (trp_finish){tick, slot});
}

void trp_finishes_remove(trp_finishes *finishes, trp_store *store, uint32_t slot) {
    const size_t place_after = store->players[slot].finish_place;
    if (place_after == 0) {
        return;
    }
    store->players[slot].finish_place = 0;
    if (place_after <= --finishes->count) {
        sift(finishes, store, place_after - 1, finishes->items[finishes->count]);
    }
}

static size_t count_due_from(const trp_finishes *finishes, size_t place, uint64_t now) {
    if (place >= finishes->count || is_earlier(now, finishes->items[place].tick)) {
        return 0;
    }
    return 1 + count_due_from(finishes, 2 * place + 1, now) + count_due_from(finishes, 2 * place + 2, now);
}

size_t trp_finishes_count_due(const trp_finishes *finishes, uint64_t now) {
    return count_due_from(finishes, 0, now);
}

uint32_t trp_finishes_next_due(const trp_finishes *finishes, uint64_t now) {
    return finishes->count > 0 && !is_earlier(now, finishes->items[0].tick) ? finishes->items[0].slot : TRP_NONE;
}
