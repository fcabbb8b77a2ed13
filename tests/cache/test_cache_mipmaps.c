// Mipmapped images that share pages look as they do alone.
#include "conformance/dice.h"
#include "frame/renderer.h"
#include "support/rig.h"
#include <math.h>

enum { NEIGHBOURS = 60, SUBJECT = ARCHIVE_FILES - 1 };

static trp_image acquire(rig *on, const char *url) {
    trp_image image = {0};
    assert_ok(trp_image_acquire(on->renderer, &(trp_image_desc){url, .mipmaps = true}, &image));
    assert_ok(trp_image_wait(on->renderer, image, 0));
    return image;
}

static trp_rgba roll_color(dice *rolls) {
    return (trp_rgba){roll_byte(rolls), roll_byte(rolls), roll_byte(rolls), 255};
}

// Each image is shrunk into a cell of 8 x 8 pixels.
static trp_vec2 cell_of(int32_t number) {
    const trp_point cell = {number % 16 * 8, number / 16 * 8};
    return (trp_vec2){(float)cell.x, (float)cell.y};
}

static void check_one_call(rig *on, int32_t count, int32_t shortest, int32_t longest) {
    trp_layer_desc layer = trp_layer_desc_default();
    layer.y_sorted = true;
    trp_actor_desc desc = corner_desc((trp_source){0}, 0, 0);
    assert_ok(trp_layer_create(rig_start(on)->scene, &layer, &desc.layer));
    desc.size = (trp_vec2){8, 8};
    desc.fit = TRP_FIT_STRETCH;
    desc.filter = TRP_FILTER_LINEAR;
    dice rolls = {4};
    trp_actor actors[256];
    for (int32_t i = 0; i < count; i++) {
        const trp_size size = {roll_whole(&rolls, shortest, longest), roll_whole(&rolls, shortest, longest)};
        desc.source.image = acquire(on, archive_solid(&on->art, (size_t)i, size, roll_color(&rolls)));
        assert_ok(trp_actor_create(on->scene, &desc, &actors[i]));
    }
    for (int32_t stride = 1; stride < 100; stride += 38) {
        for (int32_t i = 0; i < count; i++) {
            assert_ok(trp_actor_set_position(on->scene, actors[i], cell_of(i * stride % 256)));
        }
        rig_capture(on);
        assert_int_equal(trp_renderer_frame_stats(on->renderer).draw_calls, 1);
        for (int32_t i = 0; i < count * 64; i++) {
            const trp_vec2 cell = cell_of(i / 64 * stride % 256);
            assert_pixel(&on->picture, (int32_t)cell.x + i % 8, (int32_t)cell.y + i / 8 % 8,
                         on->art.files[i / 64].color);
        }
    }
}

static void two_hundred_mipmapped_images_on_moving_y_sorted_actors_are_one_draw_call(void **state) {
    rig *on = *state;
    on->desc.cache.page_side = 0;
    check_one_call(on, 200, 16, 256);
}

static void forty_large_mipmapped_images_are_one_draw_call_too(void **state) {
    check_one_call(*state, 40, RIG_PAGE_SIDE / 2 + 1, RIG_PAGE_SIDE);
}

// The whole image and an inner part of it, stored each way up, at many scales and angles and under both smooth filters.
static trp_image show_subject(rig *on, trp_size size) {
    const trp_image_desc image = {archive_pattern(&on->art, SUBJECT, size), .mipmaps = true};
    const trp_rect rects[] = {{0, 0, size.width, size.height}, {5, 3, size.width - 12, size.height - 9}};
    trp_frame_desc frames[8];
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        frames[i] = (trp_frame_desc){.rect = rects[i / 4], .turn = (trp_turn)(i % 4)};
    }
    trp_actor_desc desc = trp_actor_desc_default();
    desc.source.sheet = kept_sheet(&(trp_sheet_desc){&image, 1, frames, COUNT_OF(frames)});
    dice rolls = {5};
    for (uint32_t i = 0; i < 64; i++) {
        const trp_vec2 cell = cell_of((int32_t)(i / 8 * 32 + i % 8 * 2));
        const float scale = i < 8 ? 1.1F : expf(roll_float(&rolls, log(2), log(24))) / (float)size.width;
        desc.source.index = i % COUNT_OF(frames);
        desc.position = (trp_vec2){cell.x + roll_float(&rolls, 7, 9), cell.y + roll_float(&rolls, 7, 9)};
        desc.scale = (trp_vec2){scale, scale};
        desc.rotation = i % 3 == 0 ? 0 : roll_float(&rolls, 0, 6.3);
        desc.filter = roll_chance(&rolls, 0.5) ? TRP_FILTER_LINEAR : TRP_FILTER_PIXEL_ART;
        assert_ok(trp_actor_create(on->scene, &desc, NULL));
    }
    return acquire(on, image.url);
}

static void paint(rig *on, trp_image image) {
    static trp_rgba noise[23 * 17];
    dice rolls = {6};
    for (size_t i = 0; i < COUNT_OF(noise); i++) {
        noise[i] = roll_color(&rolls);
    }
    assert_ok(trp_image_update(on->renderer, image, (trp_point){9, 13}, &(trp_pixels){&noise[0].r, 23, 17}));
}

static const trp_region *region_of(const rig *on, trp_image image) {
    trp_entry *entry = NULL;
    assert_ok(trp_cache_find_handle(&on->renderer->cache, image, &entry));
    return entry->region;
}

// The odd ones are as large as `like`, and the others near enough to be of the same group.
static trp_image add_neighbour(rig *on, size_t number, trp_size like) {
    dice rolls = {number + 1};
    const trp_rgba color = roll_color(&rolls);
    const trp_size size = {like.width + roll_whole(&rolls, -8, 8), like.height + roll_whole(&rolls, -8, 8)};
    return acquire(on, archive_solid(&on->art, number, number % 2 == 0 ? size : like, color));
}

// An odd one, away from the top and left of its page.
static size_t find_inner(const rig *on, const trp_image *neighbours) {
    for (size_t i = NEIGHBOURS; i-- > 0;) {
        const trp_rect spot = region_of(on, neighbours[i])->spot.rect;
        if (spot.x > 0 && spot.y > 0 && i % 2 == 1) {
            return i;
        }
    }
    fail();
    return 0;
}

// Leaves the subject alone on its page, and thins the others, until compaction has moved it.
static void force_move(rig *on, trp_image subject, const trp_image *neighbours) {
    const trp_page *page = region_of(on, subject)->page;
    for (size_t i = 0; i < NEIGHBOURS; i++) {
        if (region_of(on, neighbours[i])->page == page || i % 3 > 0) {
            assert_ok(trp_image_release(on->renderer, neighbours[i]));
        }
    }
    assert_ok(trp_renderer_update(on->renderer));
    assert_ptr_not_equal(region_of(on, subject)->page, page);
}

static void check_among_neighbours(rig *on, trp_size size, int tolerance) {
    // The pictures outlive their renderer.
    on->desc.allocator = (trp_allocator){0};
    trp_image subject = show_subject(rig_start(on), size);
    trp_picture alone = rig_keep_picture(on);
    paint(on, subject);
    trp_picture painted = rig_keep_picture(on);
    assert_true(picture_difference(&alone, &painted) > 50);
    rig_stop(on);

    rig_start(on);
    trp_image neighbours[NEIGHBOURS];
    for (size_t i = 0; i < NEIGHBOURS; i++) {
        neighbours[i] = add_neighbour(on, i, size);
    }
    // So that the subject has other images' texels all round it.
    const size_t inner = find_inner(on, neighbours);
    assert_ok(trp_image_release(on->renderer, neighbours[inner]));
    subject = show_subject(on, size);
    neighbours[inner] = add_neighbour(on, inner, size);
    assert_true(region_of(on, subject)->spot.rect.x > 0 && region_of(on, subject)->spot.rect.y > 0);
    assert_in_range(picture_difference(rig_capture(on), &alone), 0, tolerance);
    paint(on, subject);
    assert_in_range(picture_difference(rig_capture(on), &painted), 0, tolerance);
    on->device.lost = true;
    assert_in_range(picture_difference(rig_capture(on), &painted), 0, tolerance);
    force_move(on, subject, neighbours);
    assert_in_range(picture_difference(rig_capture(on), &painted), 0, tolerance);
    assert_ok(trp_image_reload(on->renderer, subject));
    assert_in_range(picture_difference(rig_capture(on), &alone), 0, tolerance);
    rig_stop(on);
    trp_picture_destroy(&alone);
    trp_picture_destroy(&painted);
}

static void no_pixel_depends_on_the_place_through_updates_recovery_moves_and_reloads(void **state) {
    check_among_neighbours(*state, (trp_size){75, 67}, 0);
    check_among_neighbours(*state, (trp_size){64, 32}, 0);
}

// Dividing by a page's side that is no power of two can tip the sampler's rounding of a weight.
static void a_large_image_keeps_its_pixels_through_all_that_too(void **state) {
    rig *on = *state;
    on->device.max_image_side = 1024;
    check_among_neighbours(on, (trp_size){150, 171}, 2);
    check_among_neighbours(on, (trp_size){300, 45}, 2);
}

static void a_page_with_levels_is_saved_as_its_finest(void **state) {
    rig *on = *state;
    on->desc.cache.page_side = 512;
    acquire(rig_start(on), archive_pattern(&on->art, 0, (trp_size){33, 61}));
    const trp_image second = acquire(on, archive_pattern(&on->art, 1, (trp_size){64, 64}));
    assert_int_equal(rig_stats(on).pages, 1);
    assert_ok(trp_renderer_capture_page(on->renderer, 0, &on->picture));
    assert_art(&on->picture, &on->art.files[0], 0, 0);
    assert_pixel(&on->picture, 33, 0, CLEAR);
    assert_art(&on->picture, &on->art.files[1], region_of(on, second)->spot.rect.x, region_of(on, second)->spot.rect.y);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_EACH(two_hundred_mipmapped_images_on_moving_y_sorted_actors_are_one_draw_call),
        RIG_EACH(forty_large_mipmapped_images_are_one_draw_call_too),
        RIG_EACH(no_pixel_depends_on_the_place_through_updates_recovery_moves_and_reloads),
        RIG_EACH(a_large_image_keeps_its_pixels_through_all_that_too),
        RIG_NULL(a_page_with_levels_is_saved_as_its_finest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
