// Rasterised glyphs in the image cache: when they come, what they share, and when they go.
#include "base/memory.h"
#include "support/files.h"
#include "support/fonts.h"
#include "support/rig.h"
#include <math.h>

static void sprites_and_text_in_two_fonts_are_one_draw_call(void **state) {
    stage *on = *state;
    add_actor(on, block_desc(BLUE, (trp_rect){0, 0, 60, 60}));
    trp_label_desc desc = label_in(kept_font(BLOCKS("blocks.otf"), 0), "A");
    desc.outline = (trp_text_outline){1, {255, 0, 0}};
    add_text(on->scene, desc);
    add_actor(on, block_desc(GREEN, (trp_rect){60, 0, 60, 60}));
    add_text(on->scene, label_in(kept_font(DEJAVU, 0), "\nTwo"));
    add_text(on->scene, label_in(NULL, "\n\n\nthree"));
    assert_pixel(stage_capture(on), 4, 8, WHITE);
    assert_pixel(&on->picture, 8, 8, RED);
    assert_int_equal(draw_stats(on).draw_calls, 1);
}

static void new_glyphs_show_in_the_next_frame_with_no_job_run_and_no_upload_budget(void **state) {
    rig *on = *state;
    on->desc.cache.upload_budget = 1;
    rig_start_holding(on);
    trp_label_desc desc = label_in(kept_font(BLOCKS("blocks.ttf"), 0), "A");
    const trp_label label = add_text(on->scene, desc);
    check_covers(rig_capture(on), (trp_rect){0, 4, 8, 8}, __FILE__, __LINE__);
    desc.text = "V";
    assert_ok(trp_label_set(on->scene, label, &desc));
    check_covers(rig_capture(on), (trp_rect){0, 0, 8, 8}, __FILE__, __LINE__);
    assert_int_equal(on->job_count, 0);
}

static void labels_share_glyphs_and_the_last_one_takes_them_along(void **state) {
    rig *on = rig_start(*state);
    trp_label_desc desc = label_in(kept_font(BLOCKS("blocks.ttf"), 0), "AA A");
    const trp_label first = add_text(on->scene, desc);
    const trp_label second = add_text(on->scene, desc);
    assert_ok(trp_scene_draw(on->scene));
    assert_int_equal(rig_stats(on).images, 1);
    assert_ok(trp_label_destroy(on->scene, first));
    assert_ok(trp_actor_set_lifetime(on->scene, root_of_label(on->scene, second), 1));
    assert_ok(trp_scene_advance(on->scene, 2));
    const trp_cache_stats stats = rig_stats(on);
    assert_int_equal(stats.images + stats.views + stats.leases + stats.pages + stats.page_bytes, 0);
    add_text(on->scene, desc);
    assert_empties(on);
}

static void changing_numbers_allocate_nothing_once_their_digits_are_known(void **state) {
    rig *on = rig_start(*state);
    trp_label_desc desc = label_in(kept_font(DEJAVU, 0), "HP 0000");
    const trp_label label = add_text(on->scene, desc);
    size_t requests = 0;
    for (int i = 0; i < 600; i++) {
        requests = i == 300 ? on->memory.requests : requests;
        desc.text = text_of("%s%d", i % 2 == 0 ? "HP " : "", i % 300 * 33);
        assert_ok(trp_label_set(on->scene, label, &desc));
    }
    assert_int_equal(on->memory.requests, requests);
}

typedef struct peaks {
    size_t host, device;
} peaks;

static peaks cycle_glyphs(rig *on, trp_label label, trp_label_desc desc) {
    enum { FIRST = 0x4e00, GLYPHS = 20000, AT_ONCE = 100 };
    peaks most = {0};
    char text[3 * AT_ONCE + 1];
    desc.text = text;
    for (uint32_t first = FIRST; first < FIRST + GLYPHS; first += AT_ONCE) {
        char *end = text;
        for (uint32_t code = first; code < first + AT_ONCE; code++) {
            end = put_utf8(end, code);
        }
        assert_true(trp_font_covers(desc.font, text));
        assert_ok(trp_label_set(on->scene, label, &desc));
        assert_ok(trp_scene_draw(on->scene));
        most = (peaks){TRP_MAX(most.host, on->memory.bytes), TRP_MAX(most.device, rig_stats(on).gpu_bytes)};
    }
    return most;
}

static void cycling_20000_glyphs_reaches_a_steady_size_on_the_host_and_the_device(void **state) {
    rig *on = rig_start(*state);
    trp_label_desc desc = label_in(kept_font(MICRO_HEI, 0), "");
    desc.wrap_width = RIG_SIDE;
    const trp_label label = add_text(on->scene, desc);
    const peaks first = cycle_glyphs(on, label, desc);
    const peaks second = cycle_glyphs(on, label, desc);
    print_message("host %zu then %zu bytes, device %zu then %zu\n", first.host, second.host, first.device,
                  second.device);
    assert_true(second.host <= first.host + first.host / 20 && second.device <= first.device + RIG_PAGE_BYTES);
    // All of them would take over 20 MiB on each.
    assert_true(second.host < 8 << 20 && second.device < 4 << 20);
    assert_empties(on);
}

static trp_label_desc dressed(trp_font *font, const char *text) {
    trp_label_desc desc = label_in(font, text);
    desc.outline.width = 1;
    desc.shadow = (trp_text_shadow){{1, 1}, {0, 0, 255, 255}};
    desc.wrap_width = 60;
    return desc;
}

enum { CREATE, SET, ZOOM, STEP_COUNT };

static trp_result take_step(rig *on, int step, trp_font *font, trp_label *label) {
    const trp_label_desc desc = dressed(font, step == CREATE ? "A" : "V\u0301 \u05d0 fi 0");
    if (step == ZOOM) {
        assert_ok(trp_scene_set_camera(on->scene, &(trp_camera){.zoom = 2}));
        return trp_scene_draw(on->scene);
    }
    return step == CREATE ? trp_label_create(on->scene, &desc, label) : trp_label_set(on->scene, *label, &desc);
}

static const char *summary(const rig *on) {
    const trp_cache_stats stats = rig_stats(on);
    return text_of("%zu actors, %zu images, %zu leases", trp_scene_actor_count(on->scene), stats.images, stats.leases);
}

// Returns whether the step made as many requests as that.
static bool fail_one_request(rig *on, trp_font *font, int step, size_t request, const trp_picture *expected) {
    rig_start(on);
    trp_label label = {0};
    for (int earlier = 0; earlier < step; earlier++) {
        assert_ok(take_step(on, earlier, font, &label));
    }
    trp_picture before = rig_keep_picture(on);
    const char *held = summary(on);
    on->memory.fail_at = on->memory.requests + request;
    const trp_result result = take_step(on, step, font, &label);
    const bool refused = meter_has_refused(&on->memory);
    on->memory.fail_at = 0;
    assert_true(result == TRP_OK || (refused && result == TRP_ERROR_OUT_OF_MEMORY));
    if (result != TRP_OK && step != ZOOM) {
        assert_string_equal(summary(on), held);
        assert_int_equal(picture_difference(rig_capture(on), &before), 0);
    }
    for (int later = step + (result == TRP_OK); later < STEP_COUNT; later++) {
        assert_ok(take_step(on, later, font, &label));
    }
    assert_int_equal(picture_difference(rig_capture(on), expected), 0);
    trp_picture_destroy(&before);
    rig_stop(on);
    return refused;
}

static void a_failed_allocation_changes_nothing_and_the_call_can_be_made_again(void **state) {
    rig *on = rig_start(*state);
    trp_font *font = kept_font(BLOCKS("blocks.ttf"), 0);
    trp_label label = {0};
    for (int step = 0; step < STEP_COUNT; step++) {
        assert_ok(take_step(on, step, font, &label));
    }
    trp_picture expected;
    assert_ok(trp_picture_save(rig_capture(on), scratch_path("expected.png")));
    assert_ok(trp_picture_load(scratch_path("expected.png"), NULL, &expected));
    rig_stop(on);
    for (int step = 0; step < STEP_COUNT; step++) {
        size_t request = 1;
        while (fail_one_request(on, font, step, request, &expected)) {
            request += 1 + request / 60;
        }
        assert_true(request > 20);
    }
    trp_picture_destroy(&expected);
}

static void a_refused_label_leaves_no_glyph_behind(void **state) {
    rig *on = rig_start(*state);
    trp_font *font = kept_font(BLOCKS("blocks.ttf"), 0);
    const trp_label label = add_text(on->scene, label_in(font, "A"));
    const char *held = summary(on);
    trp_label_desc bad[5];
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        bad[i] = dressed(font, "V01");
    }
    bad[0].outline.width = -1;
    bad[1].outline.width = 129;
    bad[2].shadow.offset.y = NAN;
    bad[3].direction = (trp_direction)3;
    bad[4].opacity = NAN;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_fails(trp_label_set(on->scene, label, &bad[i]), TRP_ERROR_ARGUMENT, "");
        assert_string_equal(summary(on), held);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_EACH(sprites_and_text_in_two_fonts_are_one_draw_call),
        RIG_EACH(new_glyphs_show_in_the_next_frame_with_no_job_run_and_no_upload_budget),
        RIG_NULL(labels_share_glyphs_and_the_last_one_takes_them_along),
        RIG_NULL(changing_numbers_allocate_nothing_once_their_digits_are_known),
        RIG_NULL(cycling_20000_glyphs_reaches_a_steady_size_on_the_host_and_the_device),
        TEST_ON(TRP_BACKEND_CPU, a_failed_allocation_changes_nothing_and_the_call_can_be_made_again, rig_set_up,
                rig_tear_down),
        RIG_NULL(a_refused_label_leaves_no_glyph_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
