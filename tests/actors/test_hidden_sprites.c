// Dropping the sprites that others hide never changes the picture.
#include "conformance/dice.h"
#include "support/files.h"
#include "support/props.h"

enum { SIDE = 48 };

static const trp_rect screen = {0, 0, SIDE, SIDE};

/// Stages with occlusion off and on, which get the same calls.
static stage twins[2];

static void open_twins(const stage *on) {
    for (size_t i = 0; i < 2; i++) {
        trp_renderer_desc desc = stage_renderer_desc(on->backend);
        desc.size = (trp_size){SIDE, SIDE};
        desc.occlusion = i == 0 ? TRP_OCCLUSION_OFF : TRP_OCCLUSION_ON;
        desc.cache.page_side = 256;
        twins[i] = (stage){.backend = on->backend};
        assert_ok(trp_renderer_create(&desc, &twins[i].renderer));
    }
}

static void close_twins(void) {
    for (size_t i = 0; i < 2; i++) {
        trp_picture_destroy(&twins[i].picture);
        trp_renderer_destroy(twins[i].renderer);
    }
}

/// Starts again with a green speck on each pixel, so that dropping any that is not hidden shows.
static void scatter_specks(void) {
    trp_actor_desc speck = block_desc(GREEN, (trp_rect){0, 0, 1, 1});
    for (size_t i = 0; i < 2; i++) {
        trp_scene_destroy(twins[i].scene);
        assert_ok(trp_scene_create(twins[i].renderer, NULL, &twins[i].scene));
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                speck.position = (trp_vec2){(float)x, (float)y};
                assert_ok(trp_actor_create(twins[i].scene, &speck, NULL));
            }
        }
    }
}

/// Returns how many sprites occlusion dropped.
static size_t compare_twins(void) {
    assert_looks_like(&twins[1], stage_capture(&twins[0]));
    return trp_renderer_frame_stats(twins[0].renderer).drawn - trp_renderer_frame_stats(twins[1].renderer).drawn;
}

static size_t compare_under(trp_actor_desc cover) {
    const trp_actor actors[] = {add_actor(&twins[0], cover), add_actor(&twins[1], cover)};
    const size_t dropped = compare_twins();
    for (size_t i = 0; i < 2; i++) {
        assert_ok(trp_actor_destroy(twins[i].scene, actors[i]));
    }
    return dropped;
}

static void only_what_is_opaque_hides(void) {
    const trp_actor_desc wall = block_desc(RED, screen);
    assert_true(compare_under(wall) > SIDE * SIDE / 2);
    trp_actor_desc covers[] = {wall, wall, wall, wall, block_desc((trp_rgba){255, 0, 0, 254}, screen)};
    covers[0].opacity = 254.0F / 255;
    covers[1].blend = TRP_BLEND_ADD;
    covers[2].blend = TRP_BLEND_MULTIPLY;
    covers[3].visible = false;
    for (size_t i = 0; i < COUNT_OF(covers); i++) {
        assert_int_equal(compare_under(covers[i]), 0);
    }
}

static void edges_and_holes_hide_nothing(void) {
    trp_rgba pixels[16 * 12];
    for (size_t i = 0; i < COUNT_OF(pixels); i++) {
        pixels[i] = i % 16 < 2 || i / 16 > 9 || i == 3 * 16 + 12 ? CLEAR : RED;
    }
    trp_frame_desc frames[4];
    for (trp_turn turn = TRP_TURN_NONE; turn <= TRP_TURN_270; turn++) {
        frames[turn] = (trp_frame_desc){.rect = {0, 0, 16, 12}, .turn = turn, .trim = {3, 1}, .size = {20, 20}};
    }
    const trp_image_desc image = {.url = write_png("holed.png", 16, 12, pixels)};
    trp_sheet *sheet =
        kept_sheet(&(trp_sheet_desc){.images = &image, .image_count = 1, .frames = frames, .frame_count = 4});
    dice rolls = {6};
    size_t dropped = 0;
    for (uint32_t i = 0; i < 48; i++) {
        trp_actor_desc cover = corner_desc((trp_source){.sheet = sheet, .index = i % 4}, 0, 0);
        cover.has_pivot = false;
        cover.position.x = (float)roll_whole(&rolls, 80, 112) / 4;
        cover.position.y = roll_float(&rolls, 20, 28);
        cover.scale.x = (float)roll_whole(&rolls, 1, 4) * (i & 4 ? -1.0F : 1.0F);
        cover.scale.y = roll_float(&rolls, 0.7, 4) * (i & 8 ? -1.0F : 1.0F);
        cover.rotation = i % 5 == 0 ? roll_float(&rolls, -0.2, 1.7) : 0;
        cover.filter = (trp_filter)(i % 3);
        dropped += compare_under(cover);
    }
    assert_true(dropped > 0);
}

static void a_clip_hides_only_what_its_current_frame_does(void) {
    const trp_image_desc images[] = {{.url = solid_path(RED, SIDE, SIDE)},
                                     {.url = solid_path(CLEAR, SIDE, SIDE)},
                                     {.url = solid_path(RED, 9, SIDE)}};
    const trp_clip_desc clip = {.name = "blink", .frames = reel_frames, .step_count = 3, .fps = 1};
    trp_sheet *sheet =
        kept_sheet(&(trp_sheet_desc){.images = images, .image_count = 3, .clips = &clip, .clip_count = 1});
    for (size_t i = 0; i < 2; i++) {
        add_actor(&twins[i], player_desc(sheet, NULL));
    }
    for (int step = 0; step < 4; step++) {
        compare_twins();
        advance_by(&twins[0], 1);
        advance_by(&twins[1], 1);
    }
}

static void a_hole_made_in_an_image_uncovers_what_it_hid(void) {
    const trp_image_desc desc = {.url = solid_path(RED, SIDE, SIDE)};
    trp_image images[2];
    for (size_t i = 0; i < 2; i++) {
        assert_ok(trp_image_acquire(twins[i].renderer, &desc, &images[i]));
        add_actor(&twins[i], corner_desc((trp_source){.image = images[i]}, 0, 0));
    }
    assert_true(compare_twins() > 0);
    const trp_pixels hole = {(const uint8_t[4]){0}, 1, 1, 0};
    for (size_t i = 0; i < 2; i++) {
        assert_ok(trp_image_update(twins[i].renderer, images[i], (trp_point){20, 20}, &hole));
    }
    compare_twins();
    assert_pixel(&twins[1].picture, 20, 20, GREEN);
}

static void occlusion_drops_only_what_is_wholly_hidden(void **state) {
    stage *on = *state;
    void (*const checks[])(void) = {only_what_is_opaque_hides, edges_and_holes_hide_nothing,
                                    a_clip_hides_only_what_its_current_frame_does,
                                    a_hole_made_in_an_image_uncovers_what_it_hid};
    open_twins(on);
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        scatter_specks();
        checks[i]();
    }
    close_twins();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_EACH(occlusion_drops_only_what_is_wholly_hidden),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
