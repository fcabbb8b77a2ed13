#include "conformance/order.h"

#define Y_DOUBT (1.0 / 256) // World units by which a y that motion gave may be off.

static const oracle_rank *root_of(const oracle_rank *rank) {
    return rank->parent != NULL ? root_of(rank->parent) : rank;
}

static int generation_of(const oracle_rank *rank) {
    return rank->parent != NULL ? 1 + generation_of(rank->parent) : 0;
}

int oracle_compare_ranks(const oracle_rank *a, const oracle_rank *b, bool y_sorted) {
    const int generations_below = generation_of(a) - generation_of(b);
    if (generations_below < 0) {
        return -oracle_compare_ranks(b, a, y_sorted);
    }
    if (a->parent != NULL && a->parent->serial == b->serial) {
        return a->depth < 0 ? -1 : 1;
    }
    if (a->parent != NULL && (generations_below > 0 || a->parent != b->parent)) {
        return oracle_compare_ranks(a->parent, generations_below > 0 ? b : b->parent, y_sorted);
    }
    if (a->depth != b->depth) {
        return a->depth < b->depth ? -1 : 1;
    }
    if (y_sorted && a->parent == NULL && a->y != b->y) {
        return a->y < b->y ? -1 : 1;
    }
    return (a->serial > b->serial) - (a->serial < b->serial);
}

static bool is_just_behind(const oracle_rank *earlier, const oracle_rank *root) {
    return earlier != NULL && earlier->depth == root->depth && root->y - earlier->y < Y_DOUBT;
}

bool oracle_is_order_doubtful(oracle_order_watch *watch, const oracle_rank *next) {
    const oracle_rank *root = root_of(next);
    if (watch->latest == NULL || watch->latest->serial != root->serial) {
        const bool rounded = root->y != (float)root->y;
        watch->doubtful = is_just_behind(rounded ? watch->latest : watch->latest_rounded, root);
        watch->latest = root;
        watch->latest_rounded = rounded ? root : watch->latest_rounded;
    }
    return watch->doubtful;
}
