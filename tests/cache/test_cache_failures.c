// One story is told again and again, each time with its next allocation, read, decode or device call failing.
// The failure must surface, or do no harm; nothing may leak; and the renderer must then tell the story right.
#include "base/error.h"
#include "support/image_files.h"
#include "support/rig.h"

enum { CROWD = 300, STORY_IMAGES = 3 };

typedef struct story {
    rig *on;
    trp_scene *scene;
    trp_sheet *sheet;
    trp_layer layer;
    trp_image images[STORY_IMAGES];
    trp_actor hero, crowd[CROWD];
    trp_picture picture;
} story;

static trp_result make_sheet(const story *told, const char *url, trp_sheet **sheet) {
    const trp_clip_desc clips[] = {
        {"walk", reel_frames, .step_count = 4, .fps = 4, .markers = &(trp_marker){"step", 1}, .marker_count = 1},
        {"fall", reel_frames, .step_count = 3, .fps = 4, .once = true},
    };
    const trp_sheet_desc desc = {&(trp_image_desc){url},        1,
                                 .grid.cell = {8, 8},           .clips = clips,
                                 .clip_count = COUNT_OF(clips), .allocator = told->on->desc.allocator};
    return trp_sheet_create(&desc, sheet);
}

static trp_result set_the_scene(story *told) {
    TRP_TRY(trp_scene_create(told->on->renderer, NULL, &told->scene));
    TRP_TRY(trp_layer_create(told->scene, plain_layer(1, true), &told->layer));
    return make_sheet(told, "art:/0", &told->sheet);
}

static trp_result preload_a_file(story *told) {
    return trp_image_acquire(told->on->renderer, &(trp_image_desc){"art:/1", .mipmaps = true}, &told->images[0]);
}

static trp_result preload_encoded_bytes(story *told) {
    static trp_bytes png;
    png = png.data != NULL ? png : solid_png_file((trp_size){6, 6}, GREEN);
    return trp_image_acquire(told->on->renderer, &(trp_image_desc){"mem:/png", .encoded = png}, &told->images[1]);
}

static trp_result preload_pixels(story *told) {
    const trp_image_desc desc = {"mem:/dot", .pixels = {&RED.r, 1, 1}};
    return trp_image_acquire(told->on->renderer, &desc, &told->images[2]);
}

static trp_result add_a_hero(story *told) {
    const trp_actor_desc desc = player_desc(told->sheet, "walk");
    return trp_actor_create(told->scene, &desc, &told->hero);
}

static trp_result add_a_crowd(story *told) {
    static trp_actor_desc descs[CROWD];
    const trp_source sources[] = {{.image = told->images[0]},
                                  {.image = told->images[1], .rect = {1, 1, 4, 4}},
                                  {.image = told->images[2]},
                                  {.url = "art:/2", .cell = {4, 4}, .index = 1}};
    for (size_t i = 0; i < CROWD; i++) {
        descs[i] = corner_desc(sources[i % COUNT_OF(sources)], (float)(20 + i * 7 % 100), (float)(i * 13 % 110));
        descs[i].layer = told->layer;
    }
    return trp_actors_create(told->scene, descs, 0, CROWD, told->crowd);
}

static trp_result wait_and_draw(story *told) {
    TRP_TRY(trp_scene_draw(told->scene));
    rig *on = told->on;
    while (on->job_count > 0) {
        rig_run_job(on, on->job_count - 1);
    }
    TRP_TRY(trp_scene_wait(told->scene, 0));
    return trp_scene_draw(told->scene);
}

static trp_result swap_a_source(story *told) {
    return trp_actor_set_source(told->scene, told->crowd[CROWD - 1], &(trp_source){.url = "art:/3"});
}

static trp_result fall(story *told) {
    return trp_actor_play(told->scene, told->hero, "fall");
}

static trp_result restyle(story *told) {
    TRP_TRY(trp_actor_set_markers_enabled(told->scene, told->hero, true));
    TRP_TRY(trp_actor_set_rotation(told->scene, told->crowd[CROWD - 4], 1));
    TRP_TRY(trp_actor_set_blend(told->scene, told->crowd[CROWD - 8], TRP_BLEND_SCREEN));
    return trp_actors_destroy(told->scene, (trp_actor_list){told->crowd, CROWD / 2});
}

static trp_result advance(story *told) {
    TRP_TRY(trp_scene_advance(told->scene, 1.3));
    const trp_events events = trp_scene_events(told->scene);
    for (size_t i = 0; i < events.count; i++) {
        if (events.items[i].result != TRP_OK) {
            return trp_error_set(events.items[i].result, "%s", events.items[i].text);
        }
    }
    return TRP_OK;
}

static trp_result reload(story *told) {
    TRP_TRY(trp_image_reload(told->on->renderer, told->images[0]));
    TRP_TRY(wait_and_draw(told));
    return trp_image_wait(told->on->renderer, told->images[0], 0);
}

static trp_result update(story *told) {
    return trp_image_update(told->on->renderer, told->images[1], (trp_point){2, 2}, &(trp_pixels){&BLUE.r, 1, 1});
}

static trp_result replace_the_sheet(story *told) {
    trp_sheet *replacement = NULL;
    TRP_TRY(make_sheet(told, "art:/4", &replacement));
    const trp_result result = trp_sheet_replace(told->sheet, replacement);
    trp_sheet_release(replacement);
    return result;
}

static trp_result take_pictures(story *told) {
    TRP_TRY(trp_renderer_capture_page(told->on->renderer, 0, &told->picture));
    trp_picture_destroy(&told->picture);
    return trp_scene_capture(told->scene, (trp_size){0}, &told->picture);
}

static const struct chapter {
    trp_result (*tell)(story *told);
    bool one_call; ///< So failing must change nothing.
} chapters[] = {
    {set_the_scene},
    {preload_a_file, true},
    {preload_encoded_bytes, true},
    {preload_pixels, true},
    {add_a_hero, true},
    {add_a_crowd, true},
    {wait_and_draw},
    {swap_a_source, true},
    {restyle},
    {advance},
    {fall, true},
    {reload},
    {update, true},
    {replace_the_sheet},
    {advance},
    {wait_and_draw},
    {advance},
    {take_pictures},
};

static trp_result tell_chapter(story *told, const struct chapter *chapter) {
    const trp_cache_stats before = rig_stats(told->on);
    const size_t actors = told->scene != NULL ? trp_scene_actor_count(told->scene) : 0;
    const trp_result result = chapter->tell(told);
    if (result != TRP_OK && chapter->one_call) {
        assert_int_equal(rig_stats(told->on).images, before.images);
        assert_int_equal(rig_stats(told->on).leases, before.leases);
        assert_int_equal(trp_scene_actor_count(told->scene), actors);
    }
    return result;
}

typedef struct fault {
    const char *text; ///< Part of the message.
    trp_result result;
    /// Makes the `n`th from now fail, or none if that is 0, and returns whether the one chosen before was reached.
    bool (*choose)(rig *on, size_t n);
} fault;

static bool choose_allocation(rig *on, size_t n) {
    const bool reached = meter_has_refused(&on->memory);
    on->memory.fail_at = n > 0 ? on->memory.requests + n : 0;
    return reached;
}

static bool choose_among(size_t *chosen, size_t count, size_t n) {
    const bool reached = *chosen != 0 && count >= *chosen;
    *chosen = n > 0 ? count + n : 0;
    return reached;
}

static bool choose_read(rig *on, size_t n) {
    return choose_among(&on->art.failing_read, on->art.reads, n);
}

static bool choose_decode(rig *on, size_t n) {
    return choose_among(&on->art.failing_decode, on->art.decodes, n);
}

static bool choose_device_call(rig *on, size_t n) {
    return choose_among(&on->device.fail_at, on->device.calls, n);
}

// Returns whether the `n`th was reached. The first telling, which has no fault, leaves its picture in the rig.
static bool tell_story(rig *on, fault kind, size_t n) {
    story told = {.on = on};
    trp_result result = TRP_OK;
    kind.choose(on, n);
    for (size_t i = 0; i < COUNT_OF(chapters) && result == TRP_OK; i++) {
        result = tell_chapter(&told, &chapters[i]);
    }
    const bool reached = kind.choose(on, 0);
    if (result != TRP_OK) {
        assert_fails(result, reached ? kind.result : TRP_OK, kind.text);
        assert_ok(told.scene != NULL ? trp_scene_draw(told.scene) : TRP_OK);
    } else if (on->picture.rgba == NULL) {
        on->picture = told.picture;
        told.picture = (trp_picture){0};
    } else {
        assert_int_equal(picture_difference(&told.picture, &on->picture), 0);
    }
    if (result == TRP_OK) {
        assert_int_equal(trp_renderer_frame_stats(on->renderer).drawn, CROWD / 2 + 1);
    }
    // Nothing can fail while letting go, even with no memory to be had.
    on->memory.fail_at = on->memory.requests + 1;
    trp_picture_destroy(&told.picture);
    trp_sheet_release(told.sheet);
    trp_scene_destroy(told.scene);
    for (size_t i = 0; i < STORY_IMAGES && told.images[i].id != 0; i++) {
        assert_ok(trp_image_release(on->renderer, told.images[i]));
    }
    on->memory.fail_at = 0;
    assert_empties(on);
    return reached;
}

static void fail_each(rig *on, fault kind, size_t at_least) {
    for (size_t i = 0; i < 5; i++) {
        archive_pattern(&on->art, i, (trp_size){16, 16});
    }
    on->desc.occlusion = TRP_OCCLUSION_OFF;
    on->device.failure = kind.result;
    tell_story(rig_start_holding(on), kind, 0);
    size_t n = 0;
    for (bool reached = true; reached;) {
        // A used renderer has grown its arrays, and so has fewer allocations to fail.
        if (on->desc.backend == TRP_BACKEND_NULL) {
            rig_stop(on);
            rig_start_holding(on);
        }
        reached = tell_story(on, kind, ++n);
        if (on->desc.backend == TRP_BACKEND_NULL || n % 8 == 0) {
            tell_story(on, kind, 0);
        }
    }
    assert_true(n > at_least);
}

static void each_allocation_can_fail(void **state) {
    rig *on = *state;
    on->device.borrowed = NULL;
    fail_each(on, (fault){"memory", TRP_ERROR_OUT_OF_MEMORY, choose_allocation}, 50);
}

static void memory_can_run_out_for_good_at_each_allocation(void **state) {
    rig *on = *state;
    on->memory.keep_failing = true;
    each_allocation_can_fail(state);
}

static void each_read_can_fail(void **state) {
    fail_each(*state, (fault){"the archive is scratched", TRP_ERROR_IO, choose_read}, 6);
}

static void each_decode_can_fail(void **state) {
    fail_each(*state, (fault){"the archive is garbled", TRP_ERROR_FORMAT, choose_decode}, 7);
}

static void each_device_allocation_write_and_draw_can_fail(void **state) {
    fail_each(*state, (fault){"the spy refused", TRP_ERROR_OUT_OF_MEMORY, choose_device_call}, 20);
}

static void the_device_can_be_lost_at_each_call_and_the_story_goes_on(void **state) {
    fail_each(*state, (fault){"no error, since recovery works", TRP_ERROR_DEVICE_LOST, choose_device_call}, 20);
}

static void each_allocation_of_a_new_renderer_can_fail(void **state) {
    rig *on = *state;
    on->desc.loading = TRP_LOADING_THREADS;
    on->desc.io.base_url = "art:/";
    for (size_t n = 1; on->renderer == NULL; n++) {
        choose_allocation(on, n);
        const trp_result result = trp_renderer_create(&on->desc, &on->renderer);
        assert_true((result != TRP_OK) == choose_allocation(on, 0));
        if (result != TRP_OK) {
            assert_fails(result, TRP_ERROR_OUT_OF_MEMORY, "memory");
            assert_int_equal(on->memory.blocks, 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_NULL(each_allocation_can_fail),
        RIG_ONE(each_allocation_can_fail),
        RIG_NULL(memory_can_run_out_for_good_at_each_allocation),
        RIG_ONE(each_read_can_fail),
        RIG_ONE(each_decode_can_fail),
        RIG_EACH(each_device_allocation_write_and_draw_can_fail),
        RIG_EACH(the_device_can_be_lost_at_each_call_and_the_story_goes_on),
        RIG_NULL(each_allocation_of_a_new_renderer_can_fail),
        RIG_EACH(each_allocation_of_a_new_renderer_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
