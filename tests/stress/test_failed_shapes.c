// No getter shows a shape, a clip rectangle or a mask, so these tests compare pictures: of a scene that has met a
// failed call, a compaction or a lost device, and of a twin that has not.
#include "support/rig.h"
#include <math.h>

/// The cast's actors, by what each starts as.
enum { SPRITE, PLAYER, ROUNDED, RING, PATH, FILL, PARENT, CHILD, EMITTER, CELL, MASK, ROLES };

enum { GEAR_POINTS = 90, CROWD_FOR_EACH_ROLE = 500, STEPS_TO_COMPACT = 200 };

typedef struct cast {
    trp_scene *scene;
    trp_layer layer; ///< It has only the tiles.
    trp_actor actors[ROLES];
} cast;

/// With `spoilt`, one value is to be refused.
typedef trp_result change(const cast *on, bool spoilt);

static const trp_rgb amber = {255, 180, 20};

/// Its points are valid until the next call. A spoilt one crosses itself.
static trp_shape gear(size_t count, bool spoilt) {
    static trp_vec2 points[GEAR_POINTS];
    for (size_t i = 0; i < count; i++) {
        const float heading = 6.283F * (float)(spoilt ? 3 * i : i) / (float)count;
        const float reach = i % 2 == 0 ? 30.0F : 18.0F;
        points[i] = (trp_vec2){reach * cosf(heading), reach * sinf(heading)};
    }
    trp_shape shape = trp_shape_polygon(points, count, amber);
    shape.position = (trp_vec2){64, 64};
    shape.opacity = 0.6F;
    return shape;
}

static trp_actor add_shape(const cast *on, trp_shape shape) {
    trp_actor actor;
    assert_ok(trp_shape_create(on->scene, &shape, &actor));
    return actor;
}

static trp_actor add_sprite(const cast *on, trp_frame_index cell, float x, float y) {
    trp_actor_desc desc = corner_desc((trp_source){.sheet = hero_sheet(), .index = cell}, x, y);
    desc.scale = (trp_vec2){6, 6};
    trp_actor actor;
    assert_ok(trp_actor_create(on->scene, &desc, &actor));
    return actor;
}

static trp_actor add_tiles(const cast *on) {
    trp_tilemap_desc desc = trp_tilemap_desc_default();
    desc.grid.cell = (trp_size){REEL_CELL, REEL_CELL};
    desc.sheet = hero_sheet();
    desc.layer = on->layer;
    trp_tilemap map;
    trp_actor cell;
    assert_ok(trp_tilemap_create(on->scene, &desc, &map));
    assert_ok(trp_tilemap_fill(on->scene, map, (trp_rect){0, 0, 12, 12}, 3));
    assert_ok(trp_tilemap_get_actor(on->scene, map, (trp_point){3, 3}, &cell));
    return cell;
}

static trp_actor add_role(const cast *on, size_t role) {
    trp_shape shape = gear(role == PATH ? 6 : 12, false);
    switch (role) {
    case ROUNDED:
        shape = trp_shape_rectangle((trp_box){70, 6, 50, 30}, (trp_rgb){20, 200, 90});
        shape.radius = 9;
        return add_shape(on, shape);
    case RING:
    case MASK:
        shape = trp_shape_circle((trp_vec2){role == RING ? 24 : 80, 80}, 22, (trp_rgb){90, 90, 255});
        shape.stroke = 14;
        return add_shape(on, shape);
    case PATH:
        shape.kind = TRP_SHAPE_POLYLINE;
        shape.stroke = 5;
        shape.position.x = 96;
        return add_shape(on, shape);
    case FILL:
        return add_shape(on, shape);
    case CELL:
        return add_tiles(on);
    default:
        return add_sprite(on, (trp_frame_index)role, 4 + 6 * (float)role, 4 + 12 * (float)role);
    }
}

/// Before each role come `crowd` actors that are then destroyed, so that a compaction moves every role.
static cast make_cast(rig *on, size_t crowd) {
    static trp_actor extras[ROLES * CROWD_FOR_EACH_ROLE];
    const trp_actor_desc blank = trp_actor_desc_default();
    cast made = {0};
    assert_ok(trp_scene_create(on->renderer, NULL, &made.scene));
    assert_ok(trp_layer_create(made.scene, plain_layer(-1, false), &made.layer));
    for (size_t role = 0; role < ROLES; role++) {
        for (size_t i = 0; i < crowd; i++) {
            assert_ok(trp_actor_create(made.scene, &blank, &extras[role * crowd + i]));
        }
        made.actors[role] = add_role(&made, role);
    }
    assert_ok(trp_actors_destroy(made.scene, (trp_actor_list){extras, ROLES * crowd, 0}));
    trp_emitter_desc sparks = trp_emitter_desc_default();
    sparks.burst = 12;
    sparks.speed = (trp_range){5, 40};
    assert_ok(trp_actor_set_emitter(made.scene, made.actors[EMITTER], &sparks));
    assert_ok(trp_actor_play(made.scene, made.actors[PLAYER], "walk"));
    assert_ok(trp_actor_attach(made.scene, made.actors[CHILD], made.actors[PARENT], 0));
    assert_ok(trp_actor_set_position(made.scene, made.actors[CHILD], (trp_vec2){14, -10}));
    assert_ok(trp_scene_wait(made.scene, 60));
    assert_ok(trp_scene_advance(made.scene, 0.3));
    return made;
}

static trp_result create_fill(const cast *on, bool spoilt) {
    const trp_shape shape = gear(GEAR_POINTS, spoilt);
    return trp_shape_create(on->scene, &shape, NULL);
}

static trp_result set_gear(const cast *on, size_t role, size_t count, float stroke, bool spoilt) {
    trp_shape shape = gear(count, spoilt && stroke == 0);
    shape.stroke = spoilt ? -stroke : stroke;
    return trp_actor_set_shape(on->scene, on->actors[role], &shape);
}

static trp_result give_player_a_fill(const cast *on, bool spoilt) {
    return set_gear(on, PLAYER, 20, 0, spoilt);
}

static trp_result give_fill_more_points(const cast *on, bool spoilt) {
    return set_gear(on, FILL, GEAR_POINTS, 0, spoilt);
}

static trp_result give_rectangle_a_stroke(const cast *on, bool spoilt) {
    return set_gear(on, ROUNDED, 40, 2, spoilt);
}

static trp_result give_path_a_frame(const cast *on, bool spoilt) {
    const trp_source source = {.url = reel_path(), .rect = {0, 0, spoilt ? -8 : 8, 8}};
    return trp_actor_set_source(on->scene, on->actors[PATH], &source);
}

static trp_result submit(const cast *on, bool spoilt) {
    const trp_shape shapes[] = {trp_shape_circle((trp_vec2){110, 110}, 9, amber), gear(GEAR_POINTS, false),
                                trp_shape_line((trp_vec2){0, 120}, (trp_vec2){spoilt ? NAN : 90, 99}, 3, amber)};
    return trp_scene_submit_shapes(on->scene, shapes, 0, COUNT_OF(shapes));
}

static trp_result clip_family(const cast *on, bool spoilt) {
    return trp_actor_set_clip_rect(on->scene, on->actors[PARENT], &(trp_box){1, -1, spoilt ? -4 : 4, 4});
}

static trp_result clip_emitter(const cast *on, bool spoilt) {
    return trp_actor_set_clip_rect(on->scene, on->actors[EMITTER], &(trp_box){spoilt ? INFINITY : 0, -2, 3, 4});
}

static trp_result clip_tiles(const cast *on, bool spoilt) {
    return trp_layer_set_clip_rect(on->scene, on->layer, &(trp_box){5, 7, 40, spoilt ? NAN : 30});
}

static trp_result mask_fill(const cast *on, bool spoilt) {
    return trp_actor_set_mask(on->scene, on->actors[FILL], on->actors[spoilt ? EMITTER : MASK]);
}

static trp_result mask_by_cell(const cast *on, bool spoilt) {
    return trp_actor_set_mask(on->scene, on->actors[SPRITE], on->actors[spoilt ? FILL : CELL]);
}

static trp_result mask_tiles(const cast *on, bool spoilt) {
    return trp_layer_set_mask(on->scene, on->layer, on->actors[spoilt ? FILL : SPRITE]);
}

static trp_result destroy_mask(const cast *on, bool spoilt) {
    return trp_actor_destroy(on->scene, spoilt ? (trp_actor){0} : on->actors[MASK]);
}

/// Each changes the picture that those before it leave.
static change *const changes[] = {clip_family,
                                  clip_emitter,
                                  clip_tiles,
                                  mask_fill,
                                  mask_by_cell,
                                  mask_tiles,
                                  give_player_a_fill,
                                  give_fill_more_points,
                                  give_rectangle_a_stroke,
                                  give_path_a_frame,
                                  create_fill,
                                  destroy_mask,
                                  submit};

static trp_picture picture_of(const cast *on) {
    trp_picture picture;
    assert_ok(trp_scene_wait(on->scene, 60));
    assert_ok(trp_scene_capture(on->scene, (trp_size){0}, &picture));
    return picture;
}

static bool look_alike(const cast twins[2]) {
    trp_picture pictures[] = {picture_of(&twins[0]), picture_of(&twins[1])};
    const bool alike = picture_difference(&pictures[0], &pictures[1]) == 0;
    trp_picture_destroy(&pictures[0]);
    trp_picture_destroy(&pictures[1]);
    return alike;
}

static void assert_alike(const cast twins[2], size_t number) {
    if (!look_alike(twins)) {
        fail_msg("the twins differ, at change %zu", number);
    }
}

static void change_both(const cast twins[2], size_t number) {
    assert_ok(changes[number](&twins[0], false));
    assert_ok(changes[number](&twins[1], false));
}

static void end_twins(rig *on, const cast twins[2]) {
    trp_scene_destroy(twins[0].scene);
    trp_scene_destroy(twins[1].scene);
    assert_empties(on);
}

static void a_refused_call_changes_no_pixel_and_an_accepted_one_does(void **state) {
    rig *on = rig_start(*state);
    const cast twins[] = {make_cast(on, 0), make_cast(on, 0)};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        assert_int_not_equal(changes[i](&twins[0], true), TRP_OK);
        assert_alike(twins, i);
        assert_ok(changes[i](&twins[0], false));
        if (look_alike(twins)) {
            fail_msg("change %zu does not show", i);
        }
        assert_ok(changes[i](&twins[1], false));
        assert_alike(twins, i);
    }
    end_twins(on, twins);
}

/// Makes a change, after those before it, and draws. Request number `failing` of all that is refused, if it comes.
static bool runs_out_of_memory(rig *on, size_t number, size_t failing) {
    const cast twins[] = {make_cast(on, 0), make_cast(on, 0)};
    for (size_t i = 0; i < number; i++) {
        change_both(twins, i);
    }
    assert_alike(twins, number);
    on->memory.fail_at = on->memory.requests + failing;
    const trp_result changed = changes[number](&twins[0], false);
    const trp_result drawn =
        changed == TRP_OK && changes[number] != give_path_a_frame ? trp_scene_draw(twins[0].scene) : changed;
    const bool refused = meter_has_refused(&on->memory);
    on->memory.fail_at = 0;
    assert_true(drawn == TRP_OK || (refused && drawn == TRP_ERROR_OUT_OF_MEMORY));
    if (changed != TRP_OK) {
        assert_alike(twins, number);
        assert_ok(changes[number](&twins[0], false));
    }
    assert_ok(changes[number](&twins[1], false));
    assert_alike(twins, number);
    end_twins(on, twins);
    return refused;
}

static void a_call_or_a_draw_that_runs_out_of_memory_changes_no_pixel_and_can_be_made_again(void **state) {
    rig *on = rig_start(*state);
    size_t refusals = 0;
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        for (size_t failing = 1; runs_out_of_memory(on, i, failing); failing++) {
            refusals++;
        }
    }
    assert_true(refusals >= COUNT_OF(changes));
}

static void compact(rig *on, const cast twins[2]) {
    const size_t before = on->memory.bytes;
    for (size_t i = 0; i < 2 * (size_t)STEPS_TO_COMPACT; i++) {
        assert_ok(trp_scene_advance(twins[i % 2].scene, 0));
    }
    assert_true(on->memory.bytes + (size_t)ROLES * CROWD_FOR_EACH_ROLE * 16 < before);
}

static void a_compaction_between_any_two_changes_changes_no_pixel(void **state) {
    rig *on = rig_start(*state);
    for (size_t when = 0; when < COUNT_OF(changes); when++) {
        const cast twins[] = {make_cast(on, CROWD_FOR_EACH_ROLE), make_cast(on, 0)};
        for (size_t i = 0; i < COUNT_OF(changes); i++) {
            change_both(twins, i);
            if (i == when) {
                compact(on, twins);
            }
            assert_alike(twins, i);
        }
        end_twins(on, twins);
    }
}

static void shapes_clip_rectangles_and_masks_outlive_a_lost_device(void **state) {
    rig *on = rig_start(*state);
    const cast made = make_cast(on, 0);
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        assert_ok(changes[i] != destroy_mask ? changes[i](&made, false) : TRP_OK);
    }
    trp_picture before = picture_of(&made);
    const size_t opens = on->device.opens;
    on->device.lost = true;
    assert_ok(trp_scene_draw(made.scene));
    trp_picture after = picture_of(&made);
    assert_int_equal(on->device.opens, opens + 1);
    assert_int_equal(picture_difference(&before, &after), 0);
    trp_picture_destroy(&before);
    trp_picture_destroy(&after);
    trp_scene_destroy(made.scene);
    assert_empties(on);
}

// The CPU compiles no shader for each new renderer.
#define RIG_CPU(test) TEST_ON(TRP_BACKEND_CPU, test, rig_set_up, rig_tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_CPU(a_refused_call_changes_no_pixel_and_an_accepted_one_does),
        RIG_CPU(a_call_or_a_draw_that_runs_out_of_memory_changes_no_pixel_and_can_be_made_again),
        RIG_CPU(a_compaction_between_any_two_changes_changes_no_pixel),
        RIG_EACH(shapes_clip_rectangles_and_masks_outlive_a_lost_device),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
