#include "support/troop.h"

#include "conformance/dice.h"

static trp_sheet *troop_sheet(rig *on, size_t number) {
    const trp_image_desc image = {archive_pattern(&on->art, number, (trp_size){16, 16}), .mipmaps = number == 2};
    const trp_clip_desc clip = {"all", reel_frames, .step_count = 4};
    return kept_sheet(&(trp_sheet_desc){&image, 1, .grid.cell = {8, 8}, .clips = &clip, .clip_count = 1});
}

void add_troop(rig *on, size_t count, bool in_order, trp_actor *actors) {
    trp_sheet *sheets[] = {troop_sheet(on, 0), troop_sheet(on, 1), troop_sheet(on, 2)};
    dice rolls = {4};
    for (size_t i = 0; i < count; i++) {
        trp_actor_desc desc = player_desc(sheets[i % COUNT_OF(sheets)], "all");
        desc.position = (trp_vec2){roll_float(&rolls, -4, RIG_SIDE), roll_float(&rolls, -4, RIG_SIDE)};
        desc.offset = roll_real(&rolls, 0, 1);
        desc.opacity = roll_float(&rolls, 0.3, 1.5);
        desc.depth = in_order ? 0 : roll_float(&rolls, 0, 1);
        desc.rotation = roll_chance(&rolls, 0.3) ? roll_float(&rolls, 0, 6) : 0;
        desc.filter = (trp_filter)roll_below(&rolls, TRP_FILTER_PIXEL_ART + 1);
        desc.blend = roll_chance(&rolls, 0.02) ? (trp_blend)roll_below(&rolls, TRP_BLEND_SCREEN + 1) : TRP_BLEND_NORMAL;
        desc.fit = roll_chance(&rolls, 0.2) ? TRP_FIT_STRETCH : TRP_FIT_NATURAL;
        desc.size = (trp_vec2){5, 11};
        assert_ok(trp_actor_create(on->scene, &desc, actors != NULL ? &actors[i] : NULL));
    }
}
