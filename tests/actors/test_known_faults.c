// Faults that other sprite renderers shipped, each reduced to a test.
#include "support/files.h"
#include "support/props.h"

static trp_actor_desc frame_actor(const char *url, trp_frame_desc frame, trp_vec2 position) {
    trp_actor_desc desc = trp_actor_desc_default();
    desc.sheet = kept_sheet(&(trp_sheet_desc){
        .images = &(trp_image_desc){.url = url}, .image_count = 1, .frames = &frame, .frame_count = 1});
    desc.position = position;
    return desc;
}

static void a_neighbouring_frame_never_bleeds_in(void **state) {
    stage *on = *state;
    trp_rgba pixels[12 * 12];
    for (size_t i = 0; i < COUNT_OF(pixels); i++) {
        pixels[i] = i % 12 / 4 == 1 && i / 12 / 4 == 1 ? RED : GREEN;
    }
    const trp_source red = {.url = write_png("walled.png", 12, 12, pixels), .rect = {4, 4, 4, 4}};
    assert_ok(trp_renderer_resize(on->renderer, (trp_size){48, 64 * 12}, 1));
    trp_actor actors[64];
    for (int k = 0; k < 64; k++) {
        trp_actor_desc desc = corner_desc(red, 10 + (float)k / 64, (float)k * (12 + 1.0F / 64));
        desc.scale = (trp_vec2){2, 2};
        actors[k] = add_actor(on, desc);
    }
    for (trp_filter filter = TRP_FILTER_NEAREST; filter <= TRP_FILTER_PIXEL_ART; filter++) {
        for (int k = 0; k < 64; k++) {
            assert_ok(trp_actor_set_filter(on->scene, actors[k], filter));
        }
        const trp_picture *picture = stage_capture(on);
        int red_pixels = 0;
        for (int32_t i = 0; i < picture->width * picture->height; i++) {
            const trp_rgba pixel = pixel_at(picture, i % picture->width, i / picture->width);
            assert_int_equal(pixel.g, 0);
            red_pixels += pixel.r == 255 && pixel.a == 255;
        }
        assert_int_equal(red_pixels, 64 * 8 * 8);
    }
}

static void a_turned_frame_equals_the_upright_one_under_every_flip(void **state) {
    stage *on = *state;
    trp_rgba stored[4][24];
    for (trp_frame_index y = 0; y < 4; y++) {
        for (trp_frame_index x = 0; x < 6; x++) {
            stored[TRP_TURN_NONE][y * 6 + x] = stored[TRP_TURN_90][x * 4 + 3 - y] =
                stored[TRP_TURN_180][(3 - y) * 6 + 5 - x] = stored[TRP_TURN_270][(5 - x) * 4 + y] =
                    reel_color(y * 6 + x);
        }
    }
    for (trp_turn turn = TRP_TURN_NONE; turn <= TRP_TURN_270; turn++) {
        const trp_rect rect = turn % 2 == 0 ? (trp_rect){0, 0, 6, 4} : (trp_rect){0, 0, 4, 6};
        const char *path = write_png(text_of("turned_%d.png", turn), rect.width, rect.height, stored[turn]);
        const trp_actor actor =
            add_actor(on, frame_actor(path, (trp_frame_desc){.rect = rect, .turn = turn}, (trp_vec2){3, 2}));
        for (int flips = 0; flips < 4; flips++) {
            assert_ok(trp_actor_set_scale(on->scene, actor, (trp_vec2){flips & 1 ? -1 : 1, flips & 2 ? -1 : 1}));
            assert_covers(on, 0, 0, 6, 4);
            for (int32_t i = 0; i < 24; i++) {
                assert_pixel(&on->picture, flips & 1 ? 5 - i % 6 : i % 6, flips & 2 ? 3 - i / 6 : i / 6, stored[0][i]);
            }
        }
        assert_ok(trp_actor_destroy(on->scene, actor));
    }
}

static void a_trimmed_frame_does_not_jump_when_flipped(void **state) {
    stage *on = *state;
    const trp_frame_desc frame = {.rect = {0, 0, 10, 12}, .trim = {4, 6}, .size = {32, 32}};
    const trp_actor actor = add_actor(on, frame_actor(solid_path(RED, 10, 12), frame, (trp_vec2){100, 100}));
    assert_covers(on, 88, 90, 10, 12);
    assert_ok(trp_actor_set_scale(on->scene, actor, (trp_vec2){-1, 1}));
    assert_covers(on, 102, 90, 10, 12);
}

static void a_flip_mirrors_about_the_pivot(void **state) {
    stage *on = *state;
    const trp_frame_desc frame = {.rect = {0, 0, 16, 16}, .has_pivot = true, .pivot = {1, 0}};
    trp_actor_desc desc = frame_actor(solid_path(RED, 16, 16), frame, (trp_vec2){50, 50});
    desc.scale.x = -1;
    add_actor(on, desc);
    assert_covers(on, 50, 50, 16, 16);
}

static void draw_white_over_black(stage *on, float opacity, trp_blend blend) {
    trp_actor_desc desc = block_desc(WHITE, (trp_rect){0, 0, 4, 4});
    desc.opacity = opacity;
    desc.blend = blend;
    add_actor(on, desc);
    assert_ok(trp_scene_set_background(on->scene, BLACK));
    stage_capture(on);
}

static void opacity_fades_a_premultiplied_sprite(void **state) {
    stage *on = *state;
    draw_white_over_black(on, 105.0F / 255, TRP_BLEND_NORMAL);
    assert_pixel(&on->picture, 1, 1, (trp_rgba){105, 105, 105, 255});
}

static void an_additive_sprite_fades_once(void **state) {
    stage *on = *state;
    draw_white_over_black(on, 0.5F, TRP_BLEND_ADD);
    assert_pixel(&on->picture, 1, 1, (trp_rgba){128, 128, 128, 255});
}

static void equal_depths_never_swap(void **state) {
    stage *on = *state;
    trp_actor_desc pair[] = {block_desc(RED, (trp_rect){0, 0, 1, 1}), block_desc(GREEN, (trp_rect){0, 0, 1, 1})};
    trp_actor_desc visitor = block_desc(BLUE, (trp_rect){30, 0, 1, 1});
    assert_ok(trp_renderer_resize(on->renderer, (trp_size){32, 20}, 1));
    trp_actor guest = add_actor(on, visitor);
    for (int i = 0; i < 1000; i++) {
        const trp_point place = {i / 2 % 25, i / 2 / 25};
        pair[i % 2].position = (trp_vec2){(float)place.x, (float)place.y};
        pair[i % 2].depth = 3;
        add_actor(on, pair[i % 2]);
    }
    for (int frame = 0; frame < 100; frame++) {
        if (frame % 2 == 0) {
            assert_ok(trp_actor_destroy(on->scene, guest));
        } else {
            visitor.depth = (float)(frame % 7);
            guest = add_actor(on, visitor);
        }
        stage_capture(on);
        for (int32_t i = 0; i < 500; i++) {
            assert_pixel(&on->picture, i % 25, i / 25, GREEN);
        }
    }
}

static void small_steps_do_not_slow_a_clip(void **state) {
    stage *on = *state;
    trp_sheet *sheet =
        reel_sheet(&(trp_clip_desc){.name = "spin", .frames = reel_frames, .step_count = 30, .fps = 30}, 1);
    const trp_actor stepped = add_actor(on, player_desc(sheet, NULL));
    for (int i = 0; i < 625; i++) {
        advance_by(on, 0.016);
    }
    advance_by(on, 0.01);
    assert_shows(on, stepped, 0);
    assert_near(actor_playback(on, stepped).seconds, 0.01, 2e-6);
    const trp_actor leapt = add_actor(on, player_desc(sheet, NULL));
    advance_by(on, 10.01);
    assert_shows(on, leapt, 0);
    assert_near(actor_playback(on, leapt).seconds, 0.01, 2e-6);
}

static void a_fast_clip_ends_on_its_last_frame(void **state) {
    stage *on = *state;
    const trp_clip_desc clip = {
        .name = "pop", .frames = reel_frames, .step_count = 11, .frame_seconds = 0.01, .once = true};
    const trp_actor actor = add_actor(on, player_desc(reel_sheet(&clip, 1), NULL));
    advance_by(on, 0.055);
    assert_shows(on, actor, 5);
    assert_int_equal(trp_scene_events(on->scene).count, 0);
    advance_by(on, 1);
    assert_shows(on, actor, 10);
    assert_int_equal(count_events(on, TRP_EVENT_COMPLETED), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_EACH(a_neighbouring_frame_never_bleeds_in),
        ON_EACH(a_turned_frame_equals_the_upright_one_under_every_flip),
        ON_ONE(a_trimmed_frame_does_not_jump_when_flipped),
        ON_ONE(a_flip_mirrors_about_the_pivot),
        ON_ONE(opacity_fades_a_premultiplied_sprite),
        ON_ONE(an_additive_sprite_fades_once),
        ON_ONE(equal_depths_never_swap),
        ON_ONE(small_steps_do_not_slow_a_clip),
        ON_ONE(a_fast_clip_ends_on_its_last_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
