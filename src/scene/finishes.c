#include "scene/finishes.h"

static bool is_earlier(uint64_t tick, uint64_t other) {
    return (tick - other) >> 63 != 0;
}

static bool comes_before(const trp_player *players, trp_finish finish, trp_finish other) {
    return finish.tick == other.tick ? players[finish.slot].birth_place < players[other.slot].birth_place
                                     : is_earlier(finish.tick, other.tick);
}

static void put(trp_finishes *finishes, trp_player *players, size_t place, trp_finish finish) {
    finishes->items[place] = finish;
    players[finish.slot].finish_place = (uint32_t)place + 1;
}

// Puts `finish` at `place`, or as far up or down from there as it belongs.
static void sift(trp_finishes *finishes, trp_player *players, size_t place, trp_finish finish) {
    const trp_finish *items = finishes->items;
    for (; place > 0 && comes_before(players, finish, items[(place - 1) / 2]); place = (place - 1) / 2) {
        put(finishes, players, place, items[(place - 1) / 2]);
    }
    for (size_t child = 2 * place + 1; child < finishes->count; place = child, child = 2 * place + 1) {
        child += child + 1 < finishes->count && comes_before(players, items[child + 1], items[child]);
        if (!comes_before(players, items[child], finish)) {
            break;
        }
        put(finishes, players, place, items[child]);
    }
    put(finishes, players, place, finish);
}

void trp_finishes_set(trp_finishes *finishes, trp_player *players, uint32_t slot, uint64_t tick) {
    const size_t place = players[slot].finish_place > 0 ? players[slot].finish_place - 1 : finishes->count++;
    sift(finishes, players, place, (trp_finish){tick, slot});
}

void trp_finishes_remove(trp_finishes *finishes, trp_player *players, uint32_t slot) {
    const size_t place_after = players[slot].finish_place;
    if (place_after == 0) {
        return;
    }
    players[slot].finish_place = 0;
    if (place_after <= --finishes->count) {
        sift(finishes, players, place_after - 1, finishes->items[finishes->count]);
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
    return finishes->count > 0 && !is_earlier(now, finishes->items[0].tick) ? finishes->items[0].slot : TRP_NO_SLOT;
}
