#include "view/ordering.h"

#include "view/plan.h"

enum {
    FEWEST_MEMBERS = 16384, ///< The host sorts fewer in a few tenths of a millisecond.
    MEMBERS_PER_EDIT = 16,  ///< With more edits than one in this many, the host sorts from scratch.
    // A change of mind makes the layer's list anew. So it takes 8 busy frames to go, and 32 calm ones to come back.
    BUSY_FRAME_SCORE = 4,
    HIGHEST_SCORE = 32,
};

void trp_churn_update(trp_churn *churn, const trp_layer_state *layer) {
    const bool is_busy =
        layer->living >= FEWEST_MEMBERS && layer->ys.head - churn->cursor > layer->living / MEMBERS_PER_EDIT;
    churn->cursor = layer->ys.head;
    churn->score =
        is_busy ? TRP_MIN(churn->score + BUSY_FRAME_SCORE, (uint32_t)HIGHEST_SCORE) : churn->score - (churn->score > 0);
    churn->is_high = churn->score == HIGHEST_SCORE || (churn->is_high && churn->score > 0);
}

// The sort cannot find the actor of a piece.
trp_sort_keys trp_ordering_keys(const trp_ordering_offer *offer, const trp_snapshot *scene,
                                const trp_layer_state *layer) {
    if (offer->most_places == 0 || !layer->desc.y_sorted || layer->uses_equations ||
        (layer->features & TRP_FEATURE_LINES) != 0 ||
        scene->table->pages.count > trp_page_slots(offer->page_slots, &layer->desc)) {
        return TRP_SORT_NONE;
    }
    return layer->uses_depth ? TRP_SORT_BY_DEPTH_AND_Y : TRP_SORT_BY_Y;
}
