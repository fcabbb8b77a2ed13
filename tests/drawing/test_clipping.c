// Clip rectangles, masks and actors' parameters.
#include "support/effects.h"
#include "support/files.h"
#include "support/props.h"
#include "support/rig.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const trp_rect whole = {0, 0, 128, 128};
static const trp_rgb white = {255, 255, 255};

static trp_actor add_group(stage *on, float x, float y) {
    return add_actor(on, corner_desc((trp_source){0}, x, y));
}

static trp_actor add_child(stage *on, trp_actor parent, trp_actor_desc desc) {
    const trp_actor child = add_actor(on, desc);
    assert_ok(trp_actor_attach(on->scene, child, parent, TRP_FOLLOW_ALL));
    return child;
}

static trp_actor add_hidden_disc(trp_scene *scene, trp_vec2 center, float radius) {
    const trp_shape shape = trp_shape_circle(center, radius, white);
    trp_actor disc = {0};
    assert_ok(trp_shape_create(scene, &shape, &disc));
    assert_ok(trp_actor_set_visible(scene, disc, false));
    return disc;
}

static uint64_t picked(stage *on, float x, float y, trp_pick_mode mode) {
    trp_hit hit;
    assert_ok(trp_view_pick(&(trp_view){.scene = on->scene}, (trp_vec2){x, y}, mode, &hit));
    return hit.actor.id;
}

static size_t count_in(stage *on, trp_box box) {
    size_t count = 0;
    assert_ok(trp_view_pick_all(&(trp_view){.scene = on->scene}, box, NULL, 0, &count));
    return count;
}

static void a_clip_rectangle_follows_its_actor_and_holds_its_descendants(void **state) {
    stage *on = *state;
    const trp_actor list = add_group(on, 20, 30);
    const trp_actor rows = add_child(on, list, corner_desc((trp_source){0}, 0, 0));
    assert_ok(trp_actor_set_clip_rect(on->scene, list, &(trp_box){0, 0, 40, 25}));
    const trp_actor row = add_child(on, rows, block_desc(RED, (trp_rect){-200, -200, 400, 400}));
    assert_covers(on, 20, 30, 40, 25);
    assert_ok(trp_actor_set_scale(on->scene, list, (trp_vec2){2, -1}));
    assert_ok(trp_actor_set_motion(on->scene, list, (trp_motion){.velocity = {10, 0}}));
    advance_by(on, 1);
    assert_covers(on, 30, 5, 80, 25);
    assert_ok(trp_actor_set_clip_rect(on->scene, rows, &(trp_box){30, -9, 99, 19}));
    assert_covers(on, 90, 20, 20, 10);
    assert_ok(trp_actor_set_clip_rect(on->scene, list, NULL));
    assert_covers(on, 90, 20, 38, 19);
    assert_ok(trp_actor_detach(on->scene, row));
    assert_covers(on, 0, 0, 128, 128);
}

static void a_layers_clip_rectangle_is_in_screen_units_from_the_viewport(void **state) {
    stage *on = *state;
    add_actor(on, block_desc(RED, (trp_rect){-500, -500, 1000, 1000}));
    assert_ok(trp_layer_set_clip_rect(on->scene, (trp_layer){0}, &(trp_box){10, 10, 20, 20}));
    assert_ok(trp_scene_set_camera(on->scene, &(trp_camera){.position = {33, 7}, .zoom = 3, .rotation = 1}));
    assert_ok(trp_renderer_resize(on->renderer, (trp_size){128, 128}, 2));
    trp_picture picture = {0};
    const trp_view view = {.scene = on->scene, .viewport = {5, 0, 50, 50}};
    assert_ok(trp_renderer_capture(on->renderer, &view, 1, (trp_size){0}, &picture));
    assert_ok(trp_renderer_resize(on->renderer, (trp_size){128, 128}, 1));
    check_covers(&picture, (trp_rect){30, 20, 40, 40}, __FILE__, __LINE__);
    trp_picture_destroy(&picture);
}

static void a_masks_alpha_and_opacity_multiply_until_it_is_destroyed(void **state) {
    stage *on = *state;
    const trp_actor sprite = add_actor(on, block_desc(RED, whole));
    trp_actor_desc desc = block_desc((trp_rgba){0, 0, 255, 102}, (trp_rect){10, 20, 30, 40});
    desc.visible = false;
    const trp_actor mask = add_actor(on, desc);
    assert_ok(trp_actor_set_mask(on->scene, sprite, mask));
    assert_covers(on, 10, 20, 30, 40);
    assert_pixel(&on->picture, 20, 30, (trp_rgba){255, 0, 0, 102});
    assert_ok(trp_actor_set_opacity(on->scene, mask, 0.5F));
    assert_pixel(stage_capture(on), 20, 30, (trp_rgba){255, 0, 0, 51});
    assert_ok(trp_actor_set_source(on->scene, mask, &(trp_source){0}));
    assert_int_equal(count_alike(stage_capture(on), whole, CLEAR), 128 * 128);
    assert_ok(trp_actor_destroy(on->scene, mask));
    assert_int_equal(count_alike(stage_capture(on), whole, RED), 128 * 128);
}

static void picking_respects_clip_rectangles_and_masks(void **state) {
    stage *on = *state;
    const trp_actor back = add_actor(on, block_desc(BLUE, whole));
    const trp_actor diamond = add_group(on, 64, 64);
    const trp_actor front = add_child(on, diamond, block_desc(RED, (trp_rect){-200, -200, 400, 400}));
    assert_ok(trp_actor_set_rotation(on->scene, diamond, 0.7853982F));
    assert_ok(trp_actor_set_clip_rect(on->scene, diamond, &(trp_box){-20, -20, 40, 40}));
    for (trp_pick_mode mode = TRP_PICK_PIXEL; mode <= TRP_PICK_BOX; mode++) {
        assert_int_equal(picked(on, 64, 38, mode), front.id);
        assert_int_equal(picked(on, 46, 46, mode), back.id);
    }
    assert_int_equal(count_in(on, (trp_box){40, 40, 8, 8}), 1);
    assert_int_equal(count_in(on, (trp_box){40, 40, 12, 12}), 2);

    assert_ok(trp_layer_set_mask(on->scene, (trp_layer){0}, add_hidden_disc(on->scene, (trp_vec2){64, 64}, 10)));
    assert_int_equal(picked(on, 64, 56, TRP_PICK_PIXEL), front.id);
    assert_int_equal(picked(on, 55, 55, TRP_PICK_PIXEL), 0);
    assert_int_equal(picked(on, 55, 55, TRP_PICK_BOX), front.id);
    assert_int_equal(count_in(on, (trp_box){0, 0, 128, 53}), 0);
}

static void what_is_clipped_away_hides_nothing(void **state) {
    rig *on = *state;
    on->desc.occlusion = TRP_OCCLUSION_ON;
    rig_start(on);
    trp_actor actors[3];
    trp_actor_desc descs[] = {block_desc(RED, (trp_rect){0, 0, 8, 8}), block_desc(BLUE, whole),
                              block_desc(BLUE, whole)};
    assert_ok(trp_actors_create(on->scene, descs, 0, 3, actors));
    assert_ok(trp_actor_set_clip_rect(on->scene, actors[1], &(trp_box){20, 0, 99, 99}));
    assert_ok(trp_actor_set_mask(on->scene, actors[2], add_hidden_disc(on->scene, (trp_vec2){20, 20}, 20)));
    trp_shape ring = trp_shape_circle((trp_vec2){64, 64}, 90, white);
    ring.stroke = 1;
    assert_ok(trp_shape_create(on->scene, &ring, NULL));
    assert_ok(trp_scene_wait(on->scene, INFINITY));
    assert_pixel(rig_capture(on), 3, 3, RED);
}

// Each target is a page of its own.
static trp_source painted_row(rig *on, trp_rgba color) {
    trp_image target = {0};
    assert_ok(trp_image_create_target(on->renderer, &(trp_target_desc){.size = {128, 1}}, &target));
    assert_ok(trp_scene_set_background(on->scene, color));
    assert_ok(trp_renderer_draw_into(on->renderer, target, &(trp_view){.scene = on->scene}, 1));
    return (trp_source){.image = target};
}

// Each mask has an alpha of its own, so that no other page can stand in for it.
static void a_mask_works_on_any_of_more_pages_than_a_call_reads(void **state) {
    enum { ROWS = 128, MASKS = 140 };
    rig *on = rig_start(*state);
    trp_source colors[ROWS];
    trp_source alphas[MASKS];
    for (int i = 0; i < MASKS; i++) {
        alphas[i] = painted_row(on, (trp_rgba){0, 0, 0, (uint8_t)(100 + i)});
    }
    for (int i = 0; i < ROWS; i++) {
        colors[i] = painted_row(on, i % 2 == 0 ? RED : BLUE);
    }
    trp_actor masks[MASKS];
    for (int i = 0; i < MASKS; i++) {
        masks[i] = rig_show(on, alphas[i], 0, 0);
        assert_ok(trp_actor_set_scale(on->scene, masks[i], (trp_vec2){1, 128}));
        assert_ok(trp_actor_set_visible(on->scene, masks[i], false));
    }
    for (int i = 0; i < ROWS; i++) {
        assert_ok(trp_actor_set_mask(on->scene, rig_show(on, colors[i], 0, i), masks[(size_t)i / 20 * 23]));
    }
    assert_ok(trp_scene_set_background(on->scene, CLEAR));
    const trp_picture *picture = rig_capture(on);
    for (int i = 0; i < ROWS; i++) {
        trp_rgba expected = i % 2 == 0 ? RED : BLUE;
        expected.a = (uint8_t)(100 + i / 20 * 23);
        assert_pixel(picture, 60, i, expected);
    }
    assert_in_range(trp_renderer_frame_stats(on->renderer).draw_calls, 7, 40);
}

static void nothing_shows_in_a_target_through_a_mask_of_that_target(void **state) {
    stage *on = *state;
    trp_image target = {0};
    assert_ok(trp_image_create_target(on->renderer, &(trp_target_desc){.size = {64, 64}}, &target));
    const trp_actor sprite = add_actor(on, block_desc(RED, (trp_rect){0, 0, 20, 100}));
    assert_ok(trp_renderer_draw_into(on->renderer, target, &(trp_view){.scene = on->scene}, 1));
    trp_actor_desc desc = corner_desc((trp_source){.image = target}, 10, 0);
    desc.visible = false;
    assert_ok(trp_actor_set_mask(on->scene, sprite, add_actor(on, desc)));
    assert_covers(on, 10, 0, 10, 64);
    assert_ok(trp_renderer_draw_into(on->renderer, target, &(trp_view){.scene = on->scene}, 1));
    assert_int_equal(count_alike(stage_capture(on), whole, CLEAR), 128 * 128);
    assert_ok(trp_image_release(on->renderer, target));
}

// A family this deep has its poses worked out by the host, as a scene that outgrows the device's buffers has.
static void shapes_and_clipping_are_the_same_when_the_host_gathers_and_after_compaction(void **state) {
    enum { FILLERS = 5000, DEPTH = 520 };
    stage *on = *state;
    trp_actor *fillers = calloc(FILLERS, sizeof *fillers);
    const trp_shape speck = trp_shape_circle((trp_vec2){-50, 0}, 1, white);
    for (int i = 0; i < FILLERS; i++) {
        assert_ok(trp_shape_create(on->scene, &speck, &fillers[i]));
    }
    const trp_vec2 points[] = {{10, 10}, {110, 60}, {10, 110}, {40, 60}};
    const trp_shape shape = trp_shape_polygon(points, 4, white);
    trp_actor polygon = {0};
    assert_ok(trp_shape_create(on->scene, &shape, &polygon));
    assert_ok(trp_actor_set_mask(on->scene, polygon, add_hidden_disc(on->scene, (trp_vec2){50, 50}, 30)));
    const trp_actor child = add_child(on, polygon, block_desc(RED, (trp_rect){0, 0, 50, 50}));
    assert_ok(trp_actor_set_parameters(on->scene, polygon, (float[]){1, 2, 3, 4}));
    trp_picture before = take_picture(on);

    for (int i = 1; i < DEPTH; i++) {
        assert_ok(trp_actor_attach(on->scene, fillers[i], fillers[i - 1], 0));
    }
    assert_looks_like(on, &before);
    assert_ok(trp_actors_destroy(on->scene, (trp_actor_list){fillers, FILLERS}));
    const size_t bytes = trp_renderer_cache_stats(on->renderer).gpu_bytes;
    for (int i = 0; i < 200; i++) {
        advance_by(on, 0);
    }
    assert_looks_like(on, &before);
    assert_true(trp_renderer_cache_stats(on->renderer).gpu_bytes < bytes);
    float parameters[TRP_ACTOR_PARAMETERS];
    assert_ok(trp_actor_get_parameters(on->scene, child, parameters));
    assert_memory_equal(parameters, ((float[]){1, 2, 3, 4}), sizeof parameters);
    trp_picture_destroy(&before);
    free(fillers);
}

// Returns the sprites that were left to the device.
static size_t draw_sorted_discs(rig *on, trp_ordering ordering) {
    on->desc.ordering = ordering;
    rig_start(on);
    assert_ok(trp_layer_set(on->scene, (trp_layer){0}, plain_layer(0, true)));
    for (int i = 0; i < 40; i++) {
        const trp_vec2 center = {(float)(i * 37 % 150 - 10), (float)(i * 53 % 150 - 10)};
        const trp_shape shape = trp_shape_circle(center, 20, (trp_rgb){(uint8_t)(6 * i), 99, 0});
        trp_actor disc = {0};
        assert_ok(trp_shape_create(on->scene, &shape, &disc));
        assert_ok(trp_actor_set_clip_rect(on->scene, disc, i % 2 == 0 ? &(trp_box){-30, -9, 60, 18} : NULL));
    }
    rig_capture(on);
    return trp_renderer_frame_stats(on->renderer).device_ordered;
}

static void the_device_sorts_clipped_shapes_as_the_host_does(void **state) {
    static uint8_t by_host[128 * 128 * 4];
    rig *on = *state;
    assert_int_equal(draw_sorted_discs(on, TRP_ORDERING_HOST), 0);
    memcpy(by_host, on->picture.rgba, sizeof by_host);
    rig_stop(on);
    assert_int_equal(draw_sorted_discs(on, TRP_ORDERING_DEVICE), 40);
    assert_memory_equal(on->picture.rgba, by_host, sizeof by_host);
}

// The least device has buffers of 65,536 texels.
static void a_scene_past_a_devices_limits_draws_again_once_it_is_within_them(void **state) {
    enum { POINTS = 40000, LISTS = 7000 };
    static trp_vec2 points[POINTS];
    static trp_actor lists[LISTS];
    rig *on = *state;
    on->device.max_buffer_texels = 65536;
    rig_start(on);
    for (int i = 0; i < POINTS; i++) {
        points[i].x = (float)i;
    }
    const trp_shape shapes[] = {trp_shape_polyline(points, POINTS, 1, white),
                                trp_shape_polyline((trp_vec2[]){{10, 20}, {50, 20}, {50, 60}}, 3, 4, white)};
    trp_actor actors[2];
    assert_ok(trp_shape_create(on->scene, &shapes[0], &actors[0]));
    assert_ok(trp_shape_create(on->scene, &shapes[1], &actors[1]));
    assert_ok(trp_actor_set_clip_rect(on->scene, actors[1], &(trp_box){0, 0, 128, 40}));
    assert_fails(trp_scene_draw(on->scene), TRP_ERROR_LIMIT, "shapes and parameters");
    assert_ok(trp_actor_destroy(on->scene, actors[0]));
    check_covers(rig_capture(on), (trp_rect){10, 18, 42, 22}, __FILE__, __LINE__);

    for (int i = 0; i < LISTS; i++) {
        lists[i] = rig_show(on, (trp_source){0}, 0, 0);
        assert_ok(trp_actor_set_clip_rect(on->scene, lists[i], &(trp_box){0}));
    }
    assert_fails(trp_scene_draw(on->scene), TRP_ERROR_LIMIT, "7001 clip rectangles");
    assert_ok(trp_actors_destroy(on->scene, (trp_actor_list){lists, LISTS}));
    check_covers(rig_capture(on), (trp_rect){10, 18, 42, 22}, __FILE__, __LINE__);
}

static void a_still_frame_uploads_nothing_and_a_scroll_little(void **state) {
    stage *on = *state;
    trp_actor rows = {0};
    for (int i = 0; i < 100; i++) {
        const trp_actor list = add_group(on, (float)i, 0);
        assert_ok(trp_actor_set_clip_rect(on->scene, list, &(trp_box){0, 0, 1, 50}));
        rows = add_child(on, list, block_desc(RED, (trp_rect){0, 0, 9, 99}));
    }
    assert_int_equal(draw_stats(on).draw_calls, 1);
    assert_int_equal(draw_stats(on).upload_bytes, 0);
    uint64_t pixels = 0;
    assert_ok(trp_view_count_pixels(&(trp_view){.scene = on->scene}, NULL, &pixels));
    assert_int_equal(pixels, 100 * 50);
    assert_ok(trp_actor_set_position(on->scene, rows, (trp_vec2){0, -3}));
    assert_in_range(draw_stats(on).upload_bytes, 1, 64);
}

static void a_warm_up_for_them_changes_no_picture_and_spares_later_compiles(void **state) {
    rig *on = rig_start(*state);
    const trp_actor sprite = rig_show(on, (trp_source){.url = solid_path(RED, 30, 30)}, 0, 0);
    assert_ok(trp_scene_wait(on->scene, INFINITY));
    assert_ok(trp_scene_warm_up(on->scene, TRP_USE_SHAPES | TRP_USE_CLIPPING | TRP_USE_PARAMETERS));
    assert_int_equal(count_alike(rig_capture(on), whole, RED), 900);
    const trp_shape line = trp_shape_line((trp_vec2){0, 60}, (trp_vec2){99, 99}, 2, white);
    assert_ok(trp_shape_create(on->scene, &line, NULL));
    assert_ok(trp_actor_set_mask(on->scene, sprite, add_hidden_disc(on->scene, (trp_vec2){0, 0}, 20)));
    assert_pixel(rig_capture(on), 20, 20, CLEAR);
    assert_int_equal(trp_renderer_frame_stats(on->renderer).compiles, 0);
}

static void bad_boxes_masks_and_parameters_are_refused(void **state) {
    stage *on = *state;
    const trp_actor actor = add_actor(on, block_desc(RED, whole));
    const trp_shape shape = trp_shape_line((trp_vec2){0, 0}, (trp_vec2){9, 9}, 1, white);
    trp_actor line = {0};
    assert_ok(trp_shape_create(on->scene, &shape, &line));
    assert_int_equal(trp_actor_set_clip_rect(on->scene, actor, &(trp_box){0, 0, -1, 1}), TRP_ERROR_ARGUMENT);
    assert_int_equal(trp_layer_set_clip_rect(on->scene, (trp_layer){0}, &(trp_box){NAN}), TRP_ERROR_ARGUMENT);
    assert_int_equal(trp_actor_set_parameters(on->scene, actor, (float[]){0, 0, 0, INFINITY}), TRP_ERROR_ARGUMENT);
    assert_int_equal(trp_actor_set_mask(on->scene, actor, line), TRP_ERROR_ARGUMENT);
    assert_contains(trp_error_message(), "a frame, a rectangle or a circle");
    assert_ok(trp_actor_destroy(on->scene, line));
    assert_int_equal(trp_actor_set_mask(on->scene, actor, line), TRP_ERROR_DISPOSED);
    assert_contains(trp_error_message(), "the mask");
    assert_int_equal(picked(on, 99, 99, TRP_PICK_PIXEL), actor.id);
}

#define PAINTER                                                                                                        \
    "vec4 effect(vec2 texel) { return mix(trp_sample(texel), trp_actor_parameters, trp_actor_parameters.a); }\n"

static void an_effect_reads_each_actors_parameters_in_one_sorted_call(void **state) {
    stage *on = *state;
    trp_layer_desc desc = *plain_layer(0, true);
    assert_ok(trp_effect_create(on->renderer, &(trp_effect_desc){PAINTER, compile_effect(PAINTER)}, &desc.effect));
    assert_ok(trp_layer_set(on->scene, (trp_layer){0}, &desc));
    add_actor(on, block_desc(RED, (trp_rect){0, 20, 40, 40}));
    const trp_actor enemy = add_actor(on, corner_desc((trp_source){.url = solid_path(RED, 40, 40)}, 0, 10));
    add_actor(on, block_desc(RED, (trp_rect){0, 0, 40, 40}));
    assert_int_equal(count_alike(stage_capture(on), whole, RED), 40 * 60);

    assert_ok(trp_actor_set_parameters(on->scene, enemy, (float[]){0, 1, 0, 1}));
    const trp_actor sword = add_child(on, enemy, block_desc(RED, (trp_rect){50, 0, 5, 5}));
    assert_int_equal(count_alike(stage_capture(on), whole, GREEN), 40 * 10 + 25);
    assert_int_equal(draw_stats(on).draw_calls, 1);
    assert_ok(trp_actor_set_parameters(on->scene, sword, (float[]){0, 1, 0, 1}));
    assert_ok(trp_actor_set_parameters(on->scene, enemy, (float[]){0, 0, 1, 1}));
    assert_int_equal(count_alike(stage_capture(on), whole, BLUE), 40 * 10);
    assert_ok(trp_actor_set_parameters(on->scene, enemy, NULL));
    assert_int_equal(count_alike(stage_capture(on), whole, RED), 40 * 60);
    assert_int_equal(count_alike(&on->picture, whole, GREEN), 25);
    assert_ok(trp_effect_destroy(on->renderer, desc.effect));
}

// That effect paints every pixel that it is given opaque.
static void an_effect_stored_by_version_1_is_cut_to_shapes_clip_rectangles_and_masks(void **state) {
    stage *on = *state;
    const trp_vec2 points[] = {{70, 70}, {120, 90}, {70, 120}};
    trp_shape shapes[] = {trp_shape_circle((trp_vec2){90, 30}, 20, white), trp_shape_polygon(points, 3, white),
                          trp_shape_rectangle((trp_box){45, 45, 9, 9}, white)};
    shapes[2].hard_edged = true;
    const trp_actor clipped = add_actor(on, block_desc(RED, (trp_rect){0, 0, 64, 64}));
    const trp_actor masked = add_actor(on, block_desc(RED, (trp_rect){0, 64, 64, 64}));
    trp_actor_desc mask = block_desc((trp_rgba){0, 0, 0, 102}, (trp_rect){10, 80, 30, 30});
    mask.visible = false;
    mask.rotation = 0.3F;
    assert_ok(trp_actor_set_clip_rect(on->scene, clipped, &(trp_box){5, 5, 20, 30}));
    assert_ok(trp_actor_set_mask(on->scene, masked, add_actor(on, mask)));
    assert_ok(trp_scene_submit_shapes(on->scene, shapes, 0, 3));
    trp_picture plain = take_picture(on);

    trp_layer_desc desc = trp_layer_desc_default();
    const trp_effect_desc stored = {.spirv = read_bytes(SOURCE_FOLDER "/tests/devices/effect_v1.spv"), .margin = 1};
    assert_ok(trp_effect_create(on->renderer, &stored, &desc.effect));
    assert_ok(trp_layer_set(on->scene, (trp_layer){0}, &desc));
    const trp_picture *shaded = stage_capture(on);
    for (int32_t i = 0; i < 128 * 128; i++) {
        assert_near(shaded->rgba[4 * i + 3], plain.rgba[4 * i + 3], 0);
    }
    assert_pixel(shaded, 90, 30, (trp_rgba){255, 100, 0, 255});
    trp_picture_destroy(&plain);
    assert_ok(trp_effect_destroy(on->renderer, desc.effect));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_EACH(a_clip_rectangle_follows_its_actor_and_holds_its_descendants),
        ON_EACH(a_layers_clip_rectangle_is_in_screen_units_from_the_viewport),
        ON_EACH(a_masks_alpha_and_opacity_multiply_until_it_is_destroyed),
        ON_NULL(picking_respects_clip_rectangles_and_masks),
        RIG_EACH(what_is_clipped_away_hides_nothing),
        RIG_EACH(a_mask_works_on_any_of_more_pages_than_a_call_reads),
        ON_EACH(nothing_shows_in_a_target_through_a_mask_of_that_target),
        ON_EACH(shapes_and_clipping_are_the_same_when_the_host_gathers_and_after_compaction),
        TEST_ON(TRP_BACKEND_VULKAN, the_device_sorts_clipped_shapes_as_the_host_does, rig_set_up, rig_tear_down),
        RIG_EACH(a_scene_past_a_devices_limits_draws_again_once_it_is_within_them),
        ON_NULL(a_still_frame_uploads_nothing_and_a_scroll_little),
        RIG_DRIVERS(a_warm_up_for_them_changes_no_picture_and_spares_later_compiles),
        ON_NULL(bad_boxes_masks_and_parameters_are_refused),
        ON_DRIVERS(an_effect_reads_each_actors_parameters_in_one_sorted_call),
        TEST_ON(TRP_BACKEND_VULKAN, an_effect_stored_by_version_1_is_cut_to_shapes_clip_rectangles_and_masks,
                stage_open, stage_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
