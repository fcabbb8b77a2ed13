// Picking agrees with what is drawn. TROUPE_TEST_SEEDS asks for more random scenes.
#include "conformance/random_scene.h"
#include "support/files.h"
#include "support/props.h"
#include "support/seeds.h"

#include <math.h>
#include <stdlib.h>

enum {
    ON_PIXELS = USE_PACKING | USE_HOLES | USE_CLIPS | USE_UNEVEN_CLIPS | USE_FLIPS | USE_ORDER,
    ANYHOW = ON_PIXELS | USE_FRACTIONS | USE_ROTATION | USE_SIZES | USE_CAMERA | USE_SNAPPING,
};

/// The user data of the actor at a point; 0 if there is none.
static uint64_t pick(const trp_view *view, float x, float y, trp_pick_mode mode) {
    trp_hit hit = {{7}, 7};
    assert_ok(trp_view_pick(view, (trp_vec2){x, y}, mode, &hit));
    assert_true(hit.actor.id == 0 ? hit.user_data == 0 : trp_actor_exists(view->scene, hit.actor));
    return hit.user_data;
}

static size_t count_in(const trp_view *view, trp_box box) {
    size_t count = 0;
    assert_ok(trp_view_pick_all(view, box, NULL, 0, &count));
    return count;
}

static trp_actor add_numbered(stage *on, uint64_t number, trp_rect rect) {
    trp_actor_desc desc = block_desc(RED, rect);
    desc.user_data = number;
    return add_actor(on, desc);
}

// Each actor's number becomes its user data, and its red and green.
static void paint_numbers(const random_scene *made, uint32_t actors) {
    trp_scene *scene = random_scene_handle(made);
    assert_ok(trp_scene_set_background(scene, BLACK));
    for (uint32_t number = 1; number <= actors; number++) {
        const trp_actor actor = random_scene_actor(made, number - 1);
        assert_ok(trp_actor_set_tint(scene, actor, (trp_rgb){0, 0, 0}));
        assert_ok(trp_actor_set_added(scene, actor, (trp_rgb){(uint8_t)number, (uint8_t)(number >> 8), 0}));
        assert_ok(trp_actor_set_user_data(scene, actor, number));
    }
}

typedef struct agreement {
    size_t pixels, covered, wrong;
} agreement;

static void compare_frame(stage *on, trp_scene *scene, const scene_recipe *recipe, agreement *total) {
    trp_picture_destroy(&on->picture);
    assert_ok(trp_scene_wait(scene, 60));
    assert_ok(trp_scene_capture(scene, (trp_size){0}, &on->picture));
    for (int32_t y = 0; y < recipe->size.height; y++) {
        for (int32_t x = 0; x < recipe->size.width; x++) {
            const trp_rgba drawn = pixel_at(&on->picture, x, y);
            const uint64_t number = drawn.r + 256U * drawn.g;
            total->pixels++;
            total->covered += number != 0;
            total->wrong += number != pick(&(trp_view){scene}, ((float)x + 0.1F) / recipe->content_scale,
                                           ((float)y + 0.9F) / recipe->content_scale, TRP_PICK_PIXEL);
        }
    }
}

static agreement compare(stage *on, scene_recipe recipe) {
    agreement total = {0};
    for (uint64_t i = 0; i < seed_count(1); i++) {
        random_scene *made = NULL;
        assert_ok(random_scene_create(on->renderer, &recipe, i + 1, &made));
        for (int frame = 0; frame < 3; frame++) {
            paint_numbers(made, recipe.actors);
            compare_frame(on, random_scene_handle(made), &recipe, &total);
            assert_ok(random_scene_advance(made, 0.37));
            assert_ok(random_scene_change_actors(made, recipe.actors / 2));
            assert_ok(random_scene_change_view(made));
        }
        random_scene_destroy(made);
    }
    assert_true(total.covered * 4 > total.pixels && total.covered < total.pixels);
    return total;
}

static void every_pixel_picks_the_trimmed_flipped_and_animated_actor_that_drew_it(void **state) {
    assert_int_equal(compare(*state, (scene_recipe){ON_PIXELS, 3, 30, {64, 48}, 1}).wrong, 0);
}

static void picking_through_the_spatial_index_agrees_with_every_pixel(void **state) {
    assert_int_equal(compare(*state, (scene_recipe){ON_PIXELS, 2, 4500, {40, 32}, 1, 26}).wrong, 0);
}

// The device's own rounding decides a pixel whose centre is on a texel's edge.
static void picking_with_rotation_and_zoom_agrees_with_all_but_a_pixel_in_a_thousand(void **state) {
    const agreement total = compare(*state, (scene_recipe){ANYHOW, 3, 24, {80, 64}, 1.5F});
    assert_in_range(total.wrong, 0, total.covered / 1000);
}

static bool is_drawn_in(const trp_picture *picture, trp_rect rect) {
    bool drawn = false;
    for (int32_t i = 0; i < rect.width * rect.height; i++) {
        drawn |= pixel_at(picture, rect.x + i % rect.width, rect.y + i / rect.width).a != 0;
    }
    return drawn;
}

// `picture` shows the box filled in.
static size_t compare_boxes(const trp_view *view, const trp_picture *picture) {
    size_t wrong = 0;
    for (int32_t y = 2; y < 42; y++) {
        for (int32_t x = 2; x < 42; x++) {
            wrong += (pick(view, (float)x, (float)y, TRP_PICK_BOX) != 0) != (pixel_at(picture, x, y).a != 0);
            const size_t count = count_in(view, (trp_box){(float)x, (float)y, 4, 2});
            assert_true(count == 1 || !is_drawn_in(picture, (trp_rect){x, y, 4, 2}));
            assert_true(count == 0 || is_drawn_in(picture, (trp_rect){x - 2, y - 2, 8, 6}));
        }
    }
    return wrong;
}

static void a_box_is_the_untrimmed_frame_turned_and_scaled_as_drawn(void **state) {
    stage *on = *state;
    const trp_image_desc image = {.url = solid_path(RED, 12, 8)};
    const trp_frame_desc frames[] = {{.rect = {0, 0, 12, 8}},
                                     {.rect = {0, 0, 2, 3}, .turn = TRP_TURN_90, .trim = {7, 1}, .size = {12, 8}}};
    trp_sheet *sheet =
        kept_sheet(&(trp_sheet_desc){.images = &image, .image_count = 1, .frames = frames, .frame_count = 2});
    dice rolls = {3};
    size_t wrong = 0;
    for (int i = 0; i < 12; i++) {
        trp_actor_desc desc = corner_desc((trp_source){.sheet = sheet}, roll_float(&rolls, 20, 24), 22.3F);
        desc.has_pivot = i % 2 == 0;
        desc.pivot.x = roll_float(&rolls, 0, 1);
        desc.rotation = i < 2 ? 0 : roll_float(&rolls, -4, 4);
        desc.scale = (trp_vec2){roll_float(&rolls, 1, 2), i % 4 < 2 ? -1.5F : 1};
        desc.size = (trp_vec2){9, 14};
        desc.fit = (trp_fit)(i % 3);
        desc.user_data = 1;
        const trp_actor actor = add_actor(on, desc);
        const trp_picture *filled = stage_capture(on);
        assert_ok(trp_actor_set_source(on->scene, actor, &(trp_source){.sheet = sheet, .index = 1}));
        wrong += compare_boxes(&(trp_view){on->scene}, filled);
        assert_ok(trp_actor_destroy(on->scene, actor));
    }
    assert_in_range(wrong, 0, 2);
}

static void a_hole_is_picked_through_by_pixel_but_not_by_box(void **state) {
    stage *on = *state;
    add_numbered(on, 1, (trp_rect){0, 0, 9, 9});
    const trp_rgba pixels[] = {RED, {255, 255, 255, 0}, {0, 0, 0, 1}, CLEAR};
    trp_actor_desc holed = corner_desc((trp_source){.url = write_png("holed.png", 4, 1, pixels)}, 0, 0);
    holed.user_data = 2;
    add_actor(on, holed);
    for (int x = 0; x < 5; x++) {
        assert_int_equal(pick(&(trp_view){on->scene}, (float)x, 0, TRP_PICK_PIXEL), x == 0 || x == 2 ? 2 : 1);
        assert_int_equal(pick(&(trp_view){on->scene}, (float)x, 0, TRP_PICK_BOX), x < 4 ? 2 : 1);
    }
}

static void a_wholly_transparent_frame_still_has_a_box(void **state) {
    stage *on = *state;
    trp_actor_desc trigger = block_desc(CLEAR, (trp_rect){10, 10, 40, 40});
    trigger.user_data = 1;
    add_actor(on, trigger);
    const trp_view view = {on->scene};
    assert_int_equal(pick(&view, 48, 48, TRP_PICK_PIXEL), 0);
    assert_int_equal(pick(&view, 48, 48, TRP_PICK_BOX), 1);
    assert_int_equal(count_in(&view, (trp_box){48, 48, 9, 9}), 1);
}

static void what_the_view_does_not_show_is_passed_over(void **state) {
    stage *on = *state;
    const trp_view view = {on->scene};
    const trp_rect rect = {0, 0, 200, 20};
    add_numbered(on, 1, rect);
    assert_ok(trp_actor_set_visible(on->scene, add_numbered(on, 2, rect), false));
    assert_ok(trp_actor_set_opacity(on->scene, add_numbered(on, 3, rect), 0));
    assert_ok(trp_actor_set_scale(on->scene, add_numbered(on, 4, rect), (trp_vec2){0, 0}));
    assert_ok(trp_actor_destroy(on->scene, add_numbered(on, 5, rect)));
    add_actor(on, corner_desc((trp_source){0}, 0, 0));
    trp_layer_desc desc = trp_layer_desc_default();
    trp_layer layer;
    assert_ok(trp_layer_create(on->scene, &desc, &layer));
    assert_ok(trp_actor_set_layer(on->scene, add_numbered(on, 6, rect), layer));
    assert_int_equal(pick(&view, 0, 0, TRP_PICK_BOX), 6);
    assert_int_equal(pick(&(trp_view){on->scene, .layers = &(trp_layer){0}, .layer_count = 1}, 0, 0, TRP_PICK_BOX), 1);
    desc.opacity = 0;
    assert_ok(trp_layer_set(on->scene, layer, &desc));
    assert_int_equal(pick(&view, 0, 0, TRP_PICK_PIXEL), 1);
    assert_int_equal(count_in(&view, (trp_box){-9, -9, 99, 99}), 1);

    const trp_view clipped = {on->scene, .scissor = {5, 0, 5, 5}};
    for (int x = 4; x <= 10; x++) {
        assert_int_equal(pick(&clipped, (float)x, 2, TRP_PICK_PIXEL), x >= 5 && x < 10);
        assert_int_equal(count_in(&clipped, (trp_box){(float)x, 2, 1, 1}), x >= 5 && x < 10);
    }
    assert_int_equal(pick(&view, 150, 2, TRP_PICK_BOX), 0);
    assert_int_equal(pick(&view, -3e38F, 3e38F, TRP_PICK_BOX), 0);
}

static void picking_follows_the_viewport_and_each_layers_options(void **state) {
    stage *on = *state;
    trp_layer_desc descs[] = {trp_layer_desc_default(), trp_layer_desc_default()};
    descs[0].parallax.x = 0.5F;
    descs[0].offset.x = 510;
    descs[1].screen_space = true;
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        trp_layer layer;
        assert_ok(trp_layer_create(on->scene, &descs[i], &layer));
        assert_ok(trp_actor_set_layer(on->scene, add_numbered(on, i + 1, (trp_rect){0, 0, 2, 2}), layer));
    }
    const trp_view view = {on->scene, &(trp_camera){.position = {1000, 0}, .zoom = 2}, {30, 40, 60, 60}};
    assert_int_equal(pick(&view, 53, 43, TRP_PICK_PIXEL), 1);
    assert_int_equal(pick(&view, 31, 41, TRP_PICK_PIXEL), 2);
    assert_int_equal(pick(&view, 32, 41, TRP_PICK_PIXEL), 0);
}

static void all_in_a_box_come_front_first_and_are_counted_past_the_capacity(void **state) {
    stage *on = *state;
    assert_ok(trp_renderer_resize(on->renderer, (trp_size){128, 128}, 2));
    const trp_actor first = add_numbered(on, 1, (trp_rect){0, 0, 10, 10});
    add_numbered(on, 2, (trp_rect){0, 0, 10, 10});
    add_numbered(on, 3, (trp_rect){19, 0, 10, 10});
    add_numbered(on, 4, (trp_rect){20, 0, 10, 10});
    assert_ok(trp_actor_set_depth(on->scene, first, 1));
    const trp_view view = {on->scene};
    trp_hit hits[3] = {0};
    size_t count = 0;
    assert_ok(trp_view_pick_all(&view, (trp_box){9, 5, 11, 1}, hits, 2, &count));
    assert_int_equal(count, 3);
    assert_true(hits[0].actor.id == first.id && hits[0].user_data == 1 && hits[1].user_data == 3);
    assert_int_equal(hits[2].actor.id, 0);
    assert_int_equal(count_in(&view, (trp_box){10, 0, 9, 10}), 0);
    assert_int_equal(count_in(&view, (trp_box){-1e30F, -1e30F, 3e30F, 3e30F}), 4);
    assert_fails(trp_view_pick_all(&view, (trp_box){0, 0, -1, 1}, hits, 2, &count), TRP_ERROR_ARGUMENT, "negative");
    assert_fails(trp_view_pick_all(&view, (trp_box){0, 0, 1, 1}, NULL, 2, &count), TRP_ERROR_ARGUMENT, "hits");
    assert_fails(trp_view_pick(&view, (trp_vec2){NAN, 0}, TRP_PICK_BOX, hits), TRP_ERROR_ARGUMENT, "finite");
}

// A drag that has just begun, or has gone straight down, has no area.
static void a_box_with_no_width_finds_what_it_crosses(void **state) {
    stage *on = *state;
    add_numbered(on, 1, (trp_rect){0, 0, 10, 10});
    assert_int_equal(count_in(&(trp_view){on->scene}, (trp_box){5.5F, 5.5F, 0, 0}), 1);
    assert_int_equal(count_in(&(trp_view){on->scene}, (trp_box){5, 5, 0, 20}), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ONE(every_pixel_picks_the_trimmed_flipped_and_animated_actor_that_drew_it),
        ON_ONE(picking_through_the_spatial_index_agrees_with_every_pixel),
        ON_ONE(picking_with_rotation_and_zoom_agrees_with_all_but_a_pixel_in_a_thousand),
        ON_ONE(a_box_is_the_untrimmed_frame_turned_and_scaled_as_drawn),
        ON_NULL(a_hole_is_picked_through_by_pixel_but_not_by_box),
        ON_NULL(a_wholly_transparent_frame_still_has_a_box),
        ON_NULL(what_the_view_does_not_show_is_passed_over),
        ON_NULL(picking_follows_the_viewport_and_each_layers_options),
        ON_NULL(all_in_a_box_come_front_first_and_are_counted_past_the_capacity),
        ON_NULL(a_box_with_no_width_finds_what_it_crosses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
