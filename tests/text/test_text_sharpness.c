// Labels are rasterised for the scale at which they show.
#include "support/fonts.h"
#include "support/rig.h"
#include "text/composite.h"
#include <math.h>

enum { SETTLING_FRAMES = 10 };

static void zoom_to(trp_scene *scene, float zoom) {
    assert_ok(trp_scene_set_camera(scene, &(trp_camera){.zoom = zoom}));
}

static void draw_frames(const rig *on, int count) {
    for (int frame = 0; frame < count; frame++) {
        assert_ok(trp_scene_advance(on->scene, 1.0 / 60));
        assert_ok(trp_scene_draw(on->scene));
    }
}

static trp_label add_block(const rig *on) {
    return add_text(on->scene, label_in(kept_font(BLOCKS("blocks.ttf"), 0), "A"));
}

static trp_actor glyph_at(const rig *on, float x, float y) {
    trp_hit hit;
    assert_ok(trp_view_pick(&(trp_view){on->scene}, (trp_vec2){x, y}, TRP_PICK_BOX, &hit));
    return hit.actor;
}

// The texels across the glyph at a point of the screen, which has a clear one on each side.
static int32_t texels_at(const rig *on, float x, float y) {
    return rig_frame(on, glyph_at(on, x, y)).frame.rect.width - 2;
}

static void text_at_scale_1_has_hard_edges_wherever_it_is(void **state) {
    trp_label_desc desc = label_in(kept_font(BLOCKS("blocks.ttf"), 0), "AV fi");
    for (int step = 0; step < 4; step++) {
        desc.position = (trp_vec2){(float)step / 4, (float)step / 3};
        assert_int_equal(count_soft_pixels(picture_of_text(*state, desc)), 0);
    }
}

// Each advance is 10.625 pixels, so rounding them would crowd some letters.
static void letters_keep_their_fractions_of_a_pixel(void **state) {
    const trp_picture *picture = picture_of_text(*state, label_in(kept_font(BLOCKS("blocks.ttf"), 17), "iiiiiiii"));
    for (int letter = 0; letter < 8; letter++) {
        double ink = 0;
        double moment = 0;
        for (int32_t x = (int32_t)fmax(letter * 10.625 - 3, 0); x < letter * 10.625 + 6; x++) {
            ink += pixel_at(picture, x, 9).a;
            moment += pixel_at(picture, x, 9).a * (x + 0.5);
        }
        assert_near(moment / ink, letter * 10.625 + 17.0 / 16, 0.16);
    }
}

static void zoom_content_scale_and_family_scale_all_draw_as_a_larger_font_does(void **state) {
    rig *on = rig_start(*state);
    const trp_label large = add_text(on->scene, label_in(kept_font(DEJAVU, 48), "Sgé"));
    // The two baselines are rounded apart.
    assert_true(trp_font_describe(kept_font(DEJAVU, 48)).baseline ==
                3 * trp_font_describe(kept_font(DEJAVU, 16)).baseline);
    trp_picture expected = rig_keep_picture(on);
    assert_ok(trp_label_destroy(on->scene, large));
    const trp_actor root = root_of_label(on->scene, add_text(on->scene, label_in(kept_font(DEJAVU, 16), "Sgé")));
    for (int way = 0; way < 4; way++) {
        draw_frames(on, 1);
        trp_actor_desc parent = trp_actor_desc_default();
        parent.scale = (trp_vec2){3, 3};
        trp_actor owner = {0};
        assert_ok(trp_actor_create(on->scene, &parent, &owner));
        zoom_to(on->scene, way == 0 ? 3 : 1);
        assert_ok(trp_renderer_resize(on->renderer, (trp_size){RIG_SIDE, RIG_SIDE}, way == 1 ? 3 : 1));
        assert_ok(way == 2 ? trp_actor_set_scale(on->scene, root, parent.scale) : TRP_OK);
        assert_ok(way == 3 ? trp_actor_attach(on->scene, root, owner, TRP_FOLLOW_ALL) : TRP_OK);
        assert_int_equal(picture_difference(rig_capture(on), &expected), 0);
        zoom_to(on->scene, 1);
        assert_ok(trp_renderer_resize(on->renderer, (trp_size){RIG_SIDE, RIG_SIDE}, 1));
        assert_ok(trp_actor_set_scale(on->scene, root, (trp_vec2){1, 1}));
    }
    trp_picture_destroy(&expected);
}

static void the_largest_view_of_a_labels_own_layer_decides(void **state) {
    rig *on = rig_start(*state);
    const trp_actor root = root_of_label(on->scene, add_block(on));
    const trp_view views[] = {{on->scene, .camera = &(trp_camera){.zoom = 0.5F}},
                              {on->scene, .camera = &(trp_camera){.zoom = 4}},
                              {on->scene}};
    assert_ok(trp_renderer_draw(on->renderer, views, COUNT_OF(views)));
    assert_int_equal(texels_at(on, 4, 8), 32);
    trp_layer_desc desc = trp_layer_desc_default();
    desc.screen_space = true;
    trp_layer overlay;
    assert_ok(trp_layer_create(on->scene, &desc, &overlay));
    assert_ok(trp_renderer_draw(on->renderer, views, COUNT_OF(views)));
    assert_ok(trp_actor_set_layer(on->scene, root, overlay));
    assert_ok(trp_renderer_draw(on->renderer, views, COUNT_OF(views)));
    assert_int_equal(texels_at(on, 4, 8), 8);
}

static void a_minimap_leaves_the_screens_glyphs_alone(void **state) {
    rig *on = rig_start(*state);
    add_block(on);
    trp_image minimap;
    assert_ok(trp_image_create_target(on->renderer, &(trp_target_desc){.size = {32, 32}}, &minimap));
    const trp_view afar = {on->scene, .camera = &(trp_camera){.zoom = 0.5F}};
    for (int frame = 0; frame < 10; frame++) {
        draw_frames(on, 1);
        assert_ok(trp_renderer_draw_into(on->renderer, minimap, &afar, 1));
        assert_int_equal(texels_at(on, 4, 8), 8);
    }
    for (int draw = 0; draw < 4; draw++) {
        assert_ok(trp_renderer_draw_into(on->renderer, minimap, &afar, 1));
    }
    assert_int_equal(texels_at(on, 4, 8), 4);
}

static void a_continuous_zoom_takes_few_steps_and_settles_on_the_very_scale(void **state) {
    rig *on = rig_start(*state);
    add_block(on);
    int32_t before = 8;
    int steps = 0;
    for (int frame = 0; frame <= 200; frame++) {
        const float zoom = frame < 200 ? exp2f((float)frame / 80 + 0.03F * sinf((float)frame)) : 5.5F;
        zoom_to(on->scene, zoom);
        draw_frames(on, 1);
        const int32_t texels = texels_at(on, 4 * zoom, 8 * zoom);
        assert_true((float)texels >= 8 * zoom / 1.11F && (float)texels <= 8 * zoom * 2);
        steps += texels != before;
        before = texels;
    }
    assert_in_range(steps, 3, 6);
    draw_frames(on, SETTLING_FRAMES);
    assert_int_equal(texels_at(on, 22, 44), 44);
}

static void an_ancestors_scale_tween_is_followed_and_takes_no_more_memory_as_it_repeats(void **state) {
    rig *on = rig_start(*state);
    const trp_actor_desc parent = trp_actor_desc_default();
    trp_actor owner;
    assert_ok(trp_actor_create(on->scene, &parent, &owner));
    assert_ok(trp_actor_attach(on->scene, root_of_label(on->scene, add_block(on)), owner, TRP_FOLLOW_ALL));
    draw_frames(on, SETTLING_FRAMES);
    trp_tween grow = {.property = TRP_TWEEN_SCALE, .to.scale = {7, 7}, .seconds = 0.5};
    assert_ok(trp_actor_tween(on->scene, owner, &grow));
    draw_frames(on, 30 + SETTLING_FRAMES);
    assert_int_equal(texels_at(on, 28, 56), 56);
    grow = (trp_tween){
        .property = TRP_TWEEN_SCALE, .to.scale = {1, 1}, .seconds = 0.37, .repeat = TRP_REPEAT_BACK_AND_FORTH};
    assert_ok(trp_actor_tween(on->scene, owner, &grow));
    draw_frames(on, 200);
    const size_t images = rig_stats(on).images;
    draw_frames(on, 400);
    assert_int_equal(rig_stats(on).images, images);
    assert_in_range(images, 4, 10);
}

// Those that the next frame will look at.
static size_t restless_labels(const rig *on) {
    return on->scene->composites->restless_labels.count;
}

static void labels_whose_scale_stays_cost_a_frame_nothing(void **state) {
    rig *on = rig_start(*state);
    trp_label_desc desc = label_in(kept_font(BLOCKS("blocks.ttf"), 0), "A");
    trp_label last = {0};
    for (int i = 0; i < 300; i++) {
        last = add_text(on->scene, desc);
    }
    draw_frames(on, SETTLING_FRAMES);
    assert_int_equal(restless_labels(on), 0);
    desc.text = "AV";
    desc.position.x = 5;
    assert_ok(trp_label_set(on->scene, last, &desc));
    assert_ok(trp_scene_set_camera(on->scene, &(trp_camera){.position = {3, 3}, .zoom = 1}));
    assert_ok(trp_scene_draw(on->scene));
    assert_int_equal(restless_labels(on), 0);
    assert_ok(trp_actor_set_scale(on->scene, root_of_label(on->scene, last), (trp_vec2){1.01F, 1.01F}));
    draw_frames(on, 1);
    assert_int_equal(restless_labels(on), 1);
    draw_frames(on, SETTLING_FRAMES);
    assert_int_equal(restless_labels(on), 0);
}

static void a_label_in_a_large_family_follows_its_scale(void **state) {
    rig *on = rig_start(*state);
    const trp_actor_desc desc = trp_actor_desc_default();
    trp_actor actors[200];
    for (size_t i = 0; i < COUNT_OF(actors); i++) {
        assert_ok(trp_actor_create(on->scene, &desc, &actors[i]));
        assert_ok(i > 0 ? trp_actor_attach(on->scene, actors[i], actors[0], TRP_FOLLOW_ALL) : TRP_OK);
    }
    assert_ok(trp_actor_attach(on->scene, root_of_label(on->scene, add_block(on)), actors[199], TRP_FOLLOW_ALL));
    add_block(on);
    draw_frames(on, SETTLING_FRAMES);
    assert_ok(trp_actor_set_scale(on->scene, actors[0], (trp_vec2){5, 5}));
    assert_int_equal(restless_labels(on), 1);
    draw_frames(on, 1);
    assert_int_equal(texels_at(on, 20, 40), 40);
}

static void a_zoom_keeps_what_the_host_did_to_single_glyphs(void **state) {
    rig *on = rig_start(*state);
    add_text(on->scene, label_in(kept_font(BLOCKS("blocks.ttf"), 0), "AAA"));
    assert_ok(trp_actor_destroy(on->scene, glyph_at(on, 4, 8)));
    assert_ok(trp_actor_set_tint(on->scene, glyph_at(on, 14, 8), (trp_rgb){255, 0, 0}));
    assert_ok(trp_actor_set_position(on->scene, glyph_at(on, 24, 8), (trp_vec2){24, 18}));
    zoom_to(on->scene, 4);
    check_covers(rig_capture(on), (trp_rect){40, 16, 72, 72}, __FILE__, __LINE__);
    assert_pixel(&on->picture, 40, 16, RED);
    assert_int_equal(texels_at(on, 100, 70), 32);
}

static void turned_text_is_smoothed(void **state) {
    rig *on = rig_start(*state);
    const trp_actor root = root_of_label(on->scene, add_block(on));
    assert_ok(trp_actor_set_position(on->scene, root, (trp_vec2){40, 40}));
    assert_int_equal(count_soft_pixels(rig_capture(on)), 0);
    assert_ok(trp_actor_set_rotation(on->scene, root, 0.3F));
    assert_true(count_soft_pixels(rig_capture(on)) > 16);
}

static void a_glyph_stops_growing_however_far_the_zoom_goes(void **state) {
    rig *on = rig_start(*state);
    add_block(on);
    assert_ok(trp_scene_set_camera(on->scene, &(trp_camera){.position = {4, 8}, .zoom = 1e5F}));
    draw_frames(on, 1);
    assert_in_range(texels_at(on, 1, 1), 256, 384);
}

static void the_glyphs_of_a_close_view_go_some_time_after_it(void **state) {
    rig *on = rig_start(*state);
    add_text(on->scene, label_in(kept_font(DEJAVU, 0), "ABCDEFGH"));
    zoom_to(on->scene, 40);
    draw_frames(on, 1);
    assert_true(rig_stats(on).occupied_bytes > 4 << 20);
    zoom_to(on->scene, 1);
    draw_frames(on, 601);
    assert_true(rig_stats(on).occupied_bytes < 64 << 10);
}

static void under_a_tight_budget_text_is_softer_and_the_frame_is_drawn(void **state) {
    rig *on = *state;
    on->desc.cache.gpu_budget = (size_t)2 * RIG_PAGE_BYTES;
    rig_start(on);
    add_text(on->scene, label_in(kept_font(BLOCKS("blocks.ttf"), 0), "AV012"));
    assert_ok(trp_scene_set_camera(on->scene, &(trp_camera){.position = {4, 8}, .zoom = 40}));
    assert_pixel(rig_capture(on), 1, 1, WHITE);
    assert_in_range(texels_at(on, 1, 1), 16, 319);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_EACH(text_at_scale_1_has_hard_edges_wherever_it_is),
        ON_ONE(letters_keep_their_fractions_of_a_pixel),
        RIG_EACH(zoom_content_scale_and_family_scale_all_draw_as_a_larger_font_does),
        RIG_NULL(the_largest_view_of_a_labels_own_layer_decides),
        RIG_NULL(a_minimap_leaves_the_screens_glyphs_alone),
        RIG_NULL(a_continuous_zoom_takes_few_steps_and_settles_on_the_very_scale),
        RIG_NULL(an_ancestors_scale_tween_is_followed_and_takes_no_more_memory_as_it_repeats),
        RIG_NULL(labels_whose_scale_stays_cost_a_frame_nothing),
        RIG_NULL(a_label_in_a_large_family_follows_its_scale),
        RIG_ONE(a_zoom_keeps_what_the_host_did_to_single_glyphs),
        RIG_ONE(turned_text_is_smoothed),
        RIG_NULL(a_glyph_stops_growing_however_far_the_zoom_goes),
        RIG_NULL(the_glyphs_of_a_close_view_go_some_time_after_it),
        RIG_ONE(under_a_tight_budget_text_is_softer_and_the_frame_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
