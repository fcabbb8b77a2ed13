// actor.h, playback.h and bulk.h.
#include "stress/assets.h"
#include "stress/values.h"

enum { CROWD = 300 };

trp_source any_source(void) {
    trp_source source = {0};
    const uint32_t form = below(8);
    run.expected.unsure = true;
    if (form < 3 || is_odd()) {
        source.sheet = any_sheet();
        source.name = one_in(2) ? any_frame_name() : NULL;
    }
    if (form == 3 && (holds_any(IMAGE) || is_odd())) {
        const verdict before = run.expected;
        source.image = any_image();
        // Here a null image is no source at all.
        run.expected = source.image.id == 0 ? before : run.expected;
    } else if (form > 3 && form < 7) {
        source.url = any_image_url();
    }
    if (form >= 3 && form < 7 && one_in(2)) {
        source.rect = one_in(2) ? any_rect(34) : source.rect;
        source.cell = source.rect.width == 0 || is_odd() ? (trp_size){any_int(8, 8), any_int(16, 16)} : source.cell;
    }
    source.index = source.sheet != NULL || source.cell.width != 0 ? (trp_frame_index)any_int(0, 2) : 0;
    return source;
}

static trp_actor_desc any_actor_desc(void) {
    trp_actor_desc desc = PLAIN_CALL(trp_actor_desc_default());
    desc.sheet = one_in(3) ? NULL : any_sheet();
    desc.clip = desc.sheet != NULL && one_in(3) ? any_clip_name() : NULL;
    desc.source = desc.clip == NULL && (desc.sheet == NULL || one_in(4)) ? any_source() : desc.source;
    desc.offset = one_in(3) ? any_double(0, 2) : 0;
    desc.speed = one_in(3) ? any_float(-2, 3) : 1;
    desc.position = any_vec2(-20, 100);
    if (one_in(2)) {
        desc.rotation = any_float(-7, 7);
        desc.scale = any_vec2(-3, 3);
        desc.size = any_vec2(0, 60);
        desc.fit = any_enum(3);
        desc.opacity = any_float(0, 2);
        desc.blend = any_enum(4);
        desc.filter = any_enum(3);
        desc.depth = any_float(-5, 5);
    }
    desc.has_pivot = one_in(4);
    desc.pivot = desc.has_pivot ? any_vec2(-1, 2) : desc.pivot;
    desc.layer = any_layer();
    return desc;
}

static void create(void) {
    const trp_actor_desc desc = any_actor_desc();
    trp_actor actor = {0};
    if (CALL(trp_actor_create(the_scene(), NEEDED(&desc), OPTIONAL(&actor))) && actor.id != 0) {
        keep_handle(ACTOR, actor.id, LIFE_HELD);
    }
}

static void create_many(void) {
    static trp_actor_desc descs[CROWD];
    static trp_actor actors[CROWD];
    const size_t kinds = 1 + below(3);
    const size_t count = one_in(6) ? CROWD : kinds + below(2);
    for (size_t i = 0; i < count; i++) {
        descs[i] = i < kinds ? any_actor_desc() : descs[i - kinds];
    }
    if (CALL(trp_actors_create(the_scene(), NEEDED(descs), one_in(2) ? sizeof *descs : 0, is_odd() ? SIZE_MAX : count,
                               actors))) {
        keep_handle(ACTOR, actors[0].id, LIFE_HELD);
        keep_handle(ACTOR, actors[count - 1].id, count > 1 ? LIFE_HELD : LIFE_UNKNOWN);
    }
}

static void destroy(void) {
    const trp_actor actor = any_actor();
    if (CALL(trp_actor_destroy(the_scene(), actor))) {
        end_handle(ACTOR, actor.id);
    }
}

static void read_actor(void) {
    CALL(trp_actor_get_info(the_scene(), any_actor(), OUTPUT(&(trp_actor_info){0})));
    CALL(trp_actor_get_frame(the_scene(), any_actor(), OUTPUT(&(trp_frame_info){0})));
    CALL(trp_actor_get_playback(the_scene(), any_actor(), OUTPUT(&(trp_playback_info){0})));
    const bool exists = PLAIN_CALL(trp_actor_exists(the_scene(), any_actor()));
    INSIST(exists == !(run.expected.stale || run.expected.invalid) || run.expected.unsure);
}

static void set_source(void) {
    const trp_source source = any_source();
    CALL(trp_actor_set_source(the_scene(), any_actor(), NEEDED(&source)));
}

static void set_matrix(void) {
    CALL(trp_actor_set_matrix(the_scene(), any_actor(), any_matrix()));
}

static void set_pivot(void) {
    const bool has_pivot = one_in(2);
    const trp_vec2 pivot = has_pivot ? any_vec2(-1, 2) : (trp_vec2){0};
    CALL(trp_actor_set_pivot(the_scene(), any_actor(), has_pivot ? &pivot : NULL));
}

static void set_properties(void) {
    SOMETIMES(trp_actor_set_position, any_actor(), any_vec2(-200, 300));
    SOMETIMES(trp_actor_set_rotation, any_actor(), any_float(-7, 7));
    SOMETIMES(trp_actor_set_scale, any_actor(), any_vec2(-4, 4));
    SOMETIMES(trp_actor_set_size, any_actor(), any_vec2(0, 80), any_enum(3));
    SOMETIMES(trp_actor_set_tint, any_actor(), any_rgb());
    SOMETIMES(trp_actor_set_added, any_actor(), any_rgb());
    SOMETIMES(trp_actor_set_opacity, any_actor(), any_float(-0.2, 2));
    SOMETIMES(trp_actor_set_visible, any_actor(), !one_in(4));
    SOMETIMES(trp_actor_set_blend, any_actor(), any_enum(4));
    SOMETIMES(trp_actor_set_filter, any_actor(), any_enum(3));
    SOMETIMES(trp_actor_set_layer, any_actor(), any_layer());
    SOMETIMES(trp_actor_set_depth, any_actor(), any_float(-5, 5));
    SOMETIMES(trp_actor_set_user_data, any_actor(), ONE_OF(uint64_t, 0, 7, UINT64_MAX));
}

static trp_play_desc any_play_desc(void) {
    run.expected.unsure = true;
    return (trp_play_desc){.clip = one_in(2) ? any_clip_name() : NULL,
                           .index = (trp_clip_index)any_int(0, 1),
                           .sheet = one_in(2) ? any_sheet() : NULL,
                           .restart = one_in(2),
                           .keep_phase = one_in(3),
                           .offset = any_double(-1, 2),
                           .looping = any_enum(3)};
}

static void play_with(void) {
    const trp_play_desc desc = any_play_desc();
    PLAYING_CALL(trp_actor_play_with(the_scene(), any_actor(), NEEDED(&desc)));
}

static void steer_playback(void) {
    if (one_in(3)) {
        PLAYING_CALL(trp_actor_play(the_scene(), any_actor(), NEEDED(any_clip_name())));
    }
    SOMETIMES(trp_actor_restart, any_actor());
    SOMETIMES(trp_actor_pause, any_actor());
    SOMETIMES(trp_actor_resume, any_actor());
    SOMETIMES(trp_actor_seek, any_actor(), any_double(-1, 3));
    SOMETIMES(trp_actor_set_speed, any_actor(), any_float(-3, 3));
    SOMETIMES(trp_actor_set_animation_enabled, any_actor(), !one_in(4));
    SOMETIMES(trp_actor_set_markers_enabled, any_actor(), !one_in(4));
    if (one_in(2)) {
        SOMETIMES(trp_actor_stop, any_actor());
        SOMETIMES(trp_actor_remove_animation, any_actor());
    }
}

static void destroy_many(void) {
    const trp_actor_list list = any_list();
    run.expected.unsure |= list.count > 1;
    if (CALL(trp_actors_destroy(the_scene(), list))) {
        for (size_t i = 0; i < list.count; i++) {
            end_handle(ACTOR, list.actors[i].id);
        }
    }
}

static void play_many(void) {
    const trp_play_desc desc = any_play_desc();
    PLAYING_CALL(trp_actors_play(the_scene(), any_list(), NEEDED(&desc)));
}

static void set_many(void) {
    const trp_actor_list list = any_list();
    const uint32_t property = below(6);
    trp_vec2 values[MOST_LISTED];
    for (size_t i = 0; i < list.count; i++) {
        values[i] = (trp_vec2){property < 5 ? any_float(-3, 90) : 1, property < 2 ? any_float(-3, 90) : 1};
    }
    const size_t stride = sizeof *values;
    (void)(property == 0 && CALL(trp_actors_set_positions(the_scene(), list, NEEDED(values), 0)));
    (void)(property == 1 && CALL(trp_actors_set_scales(the_scene(), list, NEEDED(values), stride)));
    (void)(property == 2 && CALL(trp_actors_set_rotations(the_scene(), list, NEEDED(&values->x), stride)));
    (void)(property == 3 && CALL(trp_actors_set_opacities(the_scene(), list, NEEDED(&values->x), stride)));
    (void)(property == 4 && CALL(trp_actors_set_depths(the_scene(), list, NEEDED(&values->x), stride)));
    (void)(property == 5 && CALL(trp_actors_set_tints(the_scene(), list, NEEDED((const trp_rgb *)values), 0)));
}

static void set_many_looks(void) {
    SOMETIMES_FOR_EACH(trp_actors_set_matrices, trp_matrix, any_matrix())
    SOMETIMES_FOR_EACH(trp_actors_set_added, trp_rgb, any_rgb())
    SOMETIMES_FOR_EACH(trp_actors_set_filters, trp_filter, any_enum(3))
    SOMETIMES_FOR_EACH(trp_actors_set_user_data, uint64_t, below(9))
    SOMETIMES_FOR_EACH(trp_actors_set_sources, trp_source, any_source())
}

static void set_many_ranks(void) {
    SOMETIMES_FOR_EACH(trp_actors_set_visible, bool, !one_in(4))
    SOMETIMES_FOR_EACH(trp_actors_set_blends, trp_blend, any_enum(4))
    SOMETIMES_FOR_EACH(trp_actors_set_layers, trp_layer, any_layer())
}

static void set_many_boxes(void) {
    const trp_actor_list list = any_list();
    const uint32_t form = below(3);
    trp_vec2 values[MOST_LISTED];
    for (size_t i = 0; i < list.count && form > 0; i++) {
        values[i] = any_vec2(0, 9);
    }
    if (form == 2) {
        CALL(trp_actors_set_sizes(the_scene(), list, NEEDED(values), 0, any_enum(3)));
    } else {
        CALL(trp_actors_set_pivots(the_scene(), list, form > 0 ? values : NULL, 0));
    }
}

static void steer_many(void) {
    SOMETIMES_FOR_EACH(trp_actors_set_speeds, float, any_float(-3, 3))
    SOMETIMES_FOR_EACH(trp_actors_set_animation_enabled, bool, !one_in(4))
    SOMETIMES_FOR_EACH(trp_actors_set_markers_enabled, bool, !one_in(4))
    SOMETIMES_FOR_EACH(trp_actors_seek, double, any_double(-1, 3))
    SOMETIMES(trp_actors_restart, any_list());
    SOMETIMES(trp_actors_pause, any_list());
    SOMETIMES(trp_actors_resume, any_list());
    if (one_in(3)) {
        SOMETIMES(trp_actors_stop, any_list());
        SOMETIMES(trp_actors_remove_animation, any_list());
    }
}

const step actor_steps[] = {
    {create, 30},
    {create_many, 6},
    {destroy, 6, 1 << ACTOR},
    {read_actor, 2, 1 << ACTOR},
    {set_source, 12, 1 << ACTOR},
    {set_matrix, 3, 1 << ACTOR},
    {set_pivot, 2, 1 << ACTOR},
    {set_properties, 10, 1 << ACTOR},
    {play_with, 12, 1 << ACTOR},
    {steer_playback, 14, 1 << ACTOR},
    {destroy_many, 2, 1 << ACTOR},
    {play_many, 4, 1 << ACTOR},
    {set_many, 6, 1 << ACTOR},
    {set_many_looks, 5, 1 << ACTOR},
    {set_many_ranks, 4, 1 << ACTOR},
    {set_many_boxes, 2, 1 << ACTOR},
    {steer_many, 6, 1 << ACTOR},
    {0},
};
