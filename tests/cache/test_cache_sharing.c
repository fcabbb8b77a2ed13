// One entry for each image, held by leases, with its crop views inside it.
#include "support/files.h"
#include "support/rig.h"
#include <string.h>

static const trp_size small = {16, 16};

// Four cells of 8 x 8, which the clip "all" loops over at 1 fps. The caller releases it.
static trp_sheet *grid_sheet(const char *url) {
    trp_sheet *sheet = NULL;
    const trp_sheet_desc desc = {
        .images = &(trp_image_desc){.url = url},
        .image_count = 1,
        .grid.cell = {8, 8},
        .clips = &(trp_clip_desc){.name = "all", .frames = reel_frames, .step_count = 4, .fps = 1},
        .clip_count = 1,
    };
    assert_ok(trp_sheet_create(&desc, &sheet));
    return sheet;
}

static void every_spelling_of_a_url_is_one_entry_with_one_read_decode_and_upload(void **state) {
    rig *on = *state;
    trp_rgba pixels[16 * 16];
    memset(pixels, 255, sizeof pixels);
    const char *path = write_png("a.png", 16, 16, pixels);
    on->desc.io.base_url = scratch_path("");
    rig_start_holding(on);
    trp_scene *other = NULL;
    assert_ok(trp_scene_create(on->renderer, NULL, &other));
    const char *urls[] = {"a.png", "./a.png", "x/../a.png", path, text_of("file://%s", path)};
    // The first round asks while it loads, the second once it has arrived.
    for (size_t i = 0; i < 2 * COUNT_OF(urls); i++) {
        const char *url = urls[i % COUNT_OF(urls)];
        assert_string_equal(rig_info(on, rig_acquire(on, url)).url, path);
        rig_show(on, (trp_source){.url = url}, 0, 0);
        trp_sheet *sheet = grid_sheet(url);
        const trp_actor_desc desc = player_desc(sheet, "all");
        assert_ok(trp_actor_create(other, &desc, NULL));
        trp_sheet_release(sheet);
        if (i + 1 >= COUNT_OF(urls)) {
            rig_settle(on);
        }
        assert_ok(trp_scene_draw(on->scene));
        assert_ok(trp_scene_draw(other));
    }
    assert_int_equal(rig_stats(on).images, 1);
    assert_int_equal(rig_stats(on).leases, COUNT_OF(urls) * 2 * 3);
    assert_int_equal(on->art.reads, 1);
    assert_int_equal(on->art.decodes, 1);
    assert_in_range(on->device.written_texture_bytes, sizeof pixels, 2 * sizeof pixels - 1);
}

static void only_other_decode_options_make_a_second_entry(void **state) {
    rig *on = rig_start(*state);
    const char *url = archive_pattern(&on->art, 0, small);
    const trp_image_desc descs[] = {
        {url},
        {url, .premultiplied = true},
        {url, .mipmaps = true},
        {url, .has_color_key = true},
        {url, .has_color_key = true, .color_key = {1, 2, 3}},
    };
    trp_image image;
    for (size_t i = 0; i < 2 * COUNT_OF(descs); i++) {
        assert_ok(trp_image_acquire(on->renderer, &descs[i / 2], &image));
        assert_int_equal(rig_stats(on).images, i / 2 + 1);
    }
    assert_ok(trp_image_acquire(on->renderer, &(trp_image_desc){url, .color_key = {9, 9, 9}}, &image));
    assert_int_equal(rig_stats(on).images, COUNT_OF(descs));
}

static void a_sheet_reads_nothing_and_holds_no_image(void **state) {
    rig *on = rig_start(*state);
    trp_sheet *sheet = grid_sheet(archive_pattern(&on->art, 0, small));
    rig_settle(on);
    assert_int_equal(on->art.reads, 0);
    rig_show(on, (trp_source){.sheet = sheet}, 0, 0);
    assert_ok(trp_scene_draw(on->scene));
    assert_empties(on);
    trp_sheet_release(sheet);
}

static void hidden_and_disabled_actors_keep_their_leases(void **state) {
    rig *on = rig_start(*state);
    const trp_actor actor = rig_show(on, (trp_source){.url = archive_pattern(&on->art, 0, small)}, 0, 0);
    assert_ok(trp_actor_set_visible(on->scene, actor, false));
    assert_ok(trp_actor_set_animation_enabled(on->scene, actor, false));
    assert_ok(trp_scene_draw(on->scene));
    assert_int_equal(rig_stats(on).leases, 1);
    assert_int_equal(rig_frame(on, actor).status, TRP_STATUS_READY);
    assert_ok(trp_actor_destroy(on->scene, actor));
    assert_int_equal(rig_stats(on).images, 0);
}

static void a_frame_change_takes_no_lease_and_loads_nothing(void **state) {
    rig *on = rig_start(*state);
    trp_sheet *sheet = grid_sheet(archive_pattern(&on->art, 0, small));
    const trp_actor actor = rig_show(on, (trp_source){.sheet = sheet}, 0, 0);
    assert_ok(trp_scene_draw(on->scene));
    const size_t written = on->device.written_texture_bytes;
    for (trp_frame_index i = 0; i < 8; i++) {
        assert_ok(i < 4 ? trp_actor_set_source(on->scene, actor, &(trp_source){.sheet = sheet, .index = i})
                        : trp_actor_play(on->scene, actor, "all"));
        assert_int_equal(rig_frame(on, actor).index, i % 4);
        assert_ok(trp_scene_advance(on->scene, 1));
        assert_ok(trp_scene_draw(on->scene));
        assert_int_equal(rig_stats(on).leases, 1);
    }
    assert_int_equal(on->art.reads, 1);
    assert_int_equal(on->device.written_texture_bytes, written);
    trp_sheet_release(sheet);
}

static void changing_the_crop_of_a_url_that_one_actor_holds_loads_nothing(void **state) {
    rig *on = rig_start(*state);
    const char *url = archive_pattern(&on->art, 0, small);
    const trp_actor actor = rig_show(on, (trp_source){.url = url}, 0, 0);
    for (int32_t x = 0; x < 4; x++) {
        assert_ok(trp_scene_draw(on->scene));
        assert_ok(trp_actor_set_source(on->scene, actor, &(trp_source){.url = url, .rect = {x, 0, 4, 4}}));
        assert_int_equal(rig_frame(on, actor).frame.rect.x, x);
        assert_int_equal(rig_stats(on).leases, 1);
    }
    assert_int_equal(on->art.reads, 1);
}

static void a_preload_is_a_lease_with_no_actor(void **state) {
    rig *on = rig_start(*state);
    const char *url = archive_pattern(&on->art, 0, small);
    const trp_image image = rig_acquire(on, url);
    assert_ok(trp_image_wait(on->renderer, image, 0));
    const trp_actor actor = rig_show(on, (trp_source){.url = url}, 0, 0);
    assert_true(rig_frame(on, actor).shown);
    assert_ok(trp_actor_destroy(on->scene, actor));
    assert_int_equal(rig_info(on, image).leases, 1);
    assert_int_equal(rig_info(on, image).status, TRP_STATUS_READY);
    assert_ok(trp_image_release(on->renderer, image));
    assert_empties(on);
}

static void a_grid_cell_and_the_equal_rectangle_are_one_view(void **state) {
    rig *on = rig_start(*state);
    const char *url = archive_pattern(&on->art, 0, small);
    const trp_image image = rig_acquire(on, url);
    trp_sheet *sheet = grid_sheet(url);
    rig_show(on, (trp_source){.sheet = sheet, .index = 1}, 0, 0);
    rig_show(on, (trp_source){.url = url, .cell = {8, 8}, .index = 1}, 0, 0);
    rig_show(on, (trp_source){.url = url, .rect = {8, 0, 8, 8}}, 0, 0);
    rig_show(on, (trp_source){.image = image, .rect = {8, 0, 8, 8}}, 0, 0);
    assert_ok(trp_scene_draw(on->scene));
    assert_int_equal(rig_stats(on).views, 1);
    rig_show(on, (trp_source){.url = url, .rect = {8, 0, 8, 7}}, 0, 0);
    assert_int_equal(rig_info(on, image).views, 2);
    trp_sheet_release(sheet);
}

static void destroying_an_actor_leaves_what_others_use(void **state) {
    rig *on = rig_start(*state);
    const trp_source source = {.url = archive_pattern(&on->art, 0, small)};
    const trp_actor first = rig_show(on, source, 0, 0);
    rig_show(on, source, 20, 0);
    assert_ok(trp_scene_draw(on->scene));
    assert_ok(trp_actor_destroy(on->scene, first));
    rig_show(on, (trp_source){.url = archive_pattern(&on->art, 1, small)}, 40, 0);
    assert_art(rig_capture(on), &on->art.files[0], 20, 0);
    assert_pixel(&on->picture, 0, 0, CLEAR);
    assert_int_equal(on->art.reads, 2);
}

static void an_actor_outlives_its_sheet_and_its_preload(void **state) {
    rig *on = rig_start(*state);
    const char *url = archive_pattern(&on->art, 0, (trp_size){8, 8});
    const trp_image image = rig_acquire(on, url);
    trp_sheet *sheet = grid_sheet(url);
    rig_show(on, (trp_source){.sheet = sheet}, 0, 0);
    rig_show(on, (trp_source){.image = image}, 8, 0);
    assert_ok(trp_scene_draw(on->scene));
    trp_sheet_release(sheet);
    assert_ok(trp_image_release(on->renderer, image));
    assert_ok(trp_image_wait(on->renderer, rig_acquire(on, archive_pattern(&on->art, 1, (trp_size){8, 8})), 0));
    assert_art(rig_capture(on), &on->art.files[0], 0, 0);
    assert_art(&on->picture, &on->art.files[0], 8, 0);
}

typedef struct death_watch {
    const rig *on;
    size_t deaths, views;
} death_watch;

static void note_death(void *context) {
    death_watch *watch = context;
    watch->deaths++;
    watch->views += rig_stats(watch->on).views;
}

static void the_final_release_destroys_the_views_and_then_the_texture_once(void **state) {
    rig *on = rig_start(*state);
    static death_watch watch;
    watch = (death_watch){.on = on};
    on->device.before_texture_dies = note_death;
    on->device.context = &watch;
    const trp_image image = rig_acquire(on, archive_pattern(&on->art, 0, small));
    for (int32_t x = 0; x < 3; x++) {
        const trp_actor actor = rig_show(on, (trp_source){.image = image, .rect = {x, 0, 4, 4}}, 0, 0);
        assert_ok(trp_scene_draw(on->scene));
        assert_ok(trp_actor_destroy(on->scene, actor));
    }
    assert_int_equal(rig_stats(on).views, 3);
    assert_int_equal(watch.deaths, 0);
    assert_ok(trp_image_release(on->renderer, image));
    assert_empties(on);
    assert_int_equal(watch.deaths, 1);
    assert_int_equal(watch.views, 0);
}

static void check_views_are_bounded(rig *on, int32_t limit) {
    const trp_image image = rig_acquire(on, archive_pattern(&on->art, 0, (trp_size){200, 200}));
    assert_ok(trp_image_wait(on->renderer, image, 0));
    const trp_actor keeper = rig_show(on, (trp_source){.image = image, .rect = {0, 0, 2, 2}}, 0, 0);
    const trp_actor roamer = rig_show(on, (trp_source){0}, 0, 0);
    size_t bytes_at_limit = 0;
    for (int32_t i = 1; i < 5 * limit + 500; i++) {
        const trp_source source = {.image = image, .rect = {i % 200, i / 200, 1, 1}};
        assert_ok(trp_actor_set_source(on->scene, roamer, &source));
        assert_in_range(rig_info(on, image).views, i < limit ? i + 1 : 2, i < limit ? i + 1 : limit);
        assert_ok(i % 50 == 0 ? trp_scene_draw(on->scene) : TRP_OK);
        bytes_at_limit = i == limit + 100 ? on->memory.bytes : bytes_at_limit;
    }
    assert_in_range(on->memory.bytes, 1, bytes_at_limit + bytes_at_limit / 20);
    assert_int_equal(rig_frame(on, keeper).frame.rect.width, 2);
}

static void unused_views_are_reclaimed_past_4096_an_entry(void **state) {
    check_views_are_bounded(rig_start(*state), 4096);
}

static void the_bound_on_views_is_adjustable(void **state) {
    rig *on = *state;
    on->desc.cache.views_per_image = 10;
    check_views_are_bounded(rig_start(on), 10);
}

static void views_that_a_clip_uses_are_kept_past_the_bound(void **state) {
    rig *on = *state;
    on->desc.cache.views_per_image = 2;
    const char *url = archive_pattern(&rig_start(on)->art, 0, small);
    trp_sheet *sheet = grid_sheet(url);
    assert_ok(trp_actor_play(on->scene, rig_show(on, (trp_source){.sheet = sheet}, 0, 0), "all"));
    const trp_actor roamer = rig_show(on, (trp_source){0}, 50, 50);
    for (int32_t step = 0; step < 8; step++) {
        assert_ok(trp_actor_set_source(on->scene, roamer, &(trp_source){.url = url, .rect = {step, 1, 3, 3}}));
        assert_pixel(rig_capture(on), 0, 0, archive_pixel(&on->art.files[0], step % 2 * 8, step / 2 % 2 * 8));
        assert_pixel(&on->picture, 50, 50, archive_pixel(&on->art.files[0], step, 1));
        assert_in_range(rig_stats(on).views, 5, 6);
        assert_ok(trp_scene_advance(on->scene, 1));
    }
    trp_sheet_release(sheet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_NULL(every_spelling_of_a_url_is_one_entry_with_one_read_decode_and_upload),
        RIG_NULL(only_other_decode_options_make_a_second_entry),
        RIG_NULL(a_sheet_reads_nothing_and_holds_no_image),
        RIG_NULL(hidden_and_disabled_actors_keep_their_leases),
        RIG_NULL(a_frame_change_takes_no_lease_and_loads_nothing),
        RIG_NULL(changing_the_crop_of_a_url_that_one_actor_holds_loads_nothing),
        RIG_NULL(a_preload_is_a_lease_with_no_actor),
        RIG_NULL(a_grid_cell_and_the_equal_rectangle_are_one_view),
        RIG_ONE(destroying_an_actor_leaves_what_others_use),
        RIG_ONE(an_actor_outlives_its_sheet_and_its_preload),
        RIG_NULL(the_final_release_destroys_the_views_and_then_the_texture_once),
        RIG_NULL(unused_views_are_reclaimed_past_4096_an_entry),
        RIG_NULL(the_bound_on_views_is_adjustable),
        RIG_ONE(views_that_a_clip_uses_are_kept_past_the_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
