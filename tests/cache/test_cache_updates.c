// What the cache knows of an image's crops follows an update, at a cost that goes by the update's size.
#include "cache/crops.h"
#include "cache/outline.h"
#include "conformance/dice.h"
#include "frame/renderer.h"
#include "image/turn.h"
#include "support/rig.h"
#include "support/seeds.h"
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 200, HEIGHT = 144, CROPS = 12 };

static const trp_rgba FAINT = {0, 0, 200, 90}, SOLID = {200, 0, 0, 255};

typedef struct canvas {
    trp_renderer *renderer;
    trp_cache *cache;
    trp_image image;
    trp_entry *entry;
} canvas;

static canvas open_canvas(trp_renderer *renderer, bool mipmaps) {
    static const uint8_t clear[WIDTH * HEIGHT * 4];
    canvas made = {renderer, &renderer->cache};
    const trp_image_desc desc = {.url = "canvas", .pixels = {clear, WIDTH, HEIGHT}, .mipmaps = mipmaps};
    assert_ok(trp_image_acquire(renderer, &desc, &made.image));
    assert_ok(trp_image_wait(renderer, made.image, 60));
    assert_ok(trp_cache_find_handle(made.cache, made.image, &made.entry));
    return made;
}

static void fill(const canvas *on, trp_rect rect, trp_rgba color) {
    static trp_rgba pixels[WIDTH * HEIGHT];
    for (int32_t i = 0; i < rect.width * rect.height; i++) {
        pixels[i] = color;
    }
    assert_ok(trp_image_update(on->renderer, on->image, (trp_point){rect.x, rect.y},
                               &(trp_pixels){(const uint8_t *)pixels, rect.width, rect.height}));
}

// A crop with an outline for each way up.
static trp_crop *take_crop(const canvas *on, trp_rect rect) {
    trp_crop *crop = NULL;
    assert_ok(trp_crop_acquire(on->cache, on->entry, rect, &crop));
    for (trp_turn turn = TRP_TURN_NONE; turn <= TRP_TURN_270; turn++) {
        if (crop->outlines[turn] == NULL) {
            assert_ok(trp_outline_make(&on->cache->options.allocator, crop, turn));
        }
    }
    return crop;
}

static trp_rect roll_rect(dice *rolls, int32_t most_side) {
    const int32_t width = roll_whole(rolls, 1, TRP_MIN(most_side, WIDTH));
    const int32_t height = roll_whole(rolls, 1, TRP_MIN(most_side, HEIGHT));
    return (trp_rect){roll_whole(rolls, 0, WIDTH - width), roll_whole(rolls, 0, HEIGHT - height), width, height};
}

// Random rectangles seldom take an edge away, so some edits do just that.
static void edit_at_random(const canvas *on, dice *rolls, trp_rect visible) {
    const trp_rect edges[] = {{visible.x, visible.y, visible.width, 1},
                              {visible.x, visible.y, 1, visible.height},
                              {visible.x, visible.y + visible.height - 1, visible.width, 1},
                              {visible.x + visible.width - 1, visible.y, 1, visible.height}};
    const trp_rgba colors[] = {CLEAR, CLEAR, FAINT, SOLID, SOLID};
    const int32_t sides[] = {1, 1, 1, 8, 8, 40, WIDTH};
    if (visible.width > 0 && roll_chance(rolls, 0.5)) {
        fill(on, edges[roll_below(rolls, COUNT_OF(edges))], CLEAR);
    } else {
        const trp_rect rect = roll_rect(rolls, sides[roll_below(rolls, COUNT_OF(sides))]);
        fill(on, rect, colors[roll_below(rolls, COUNT_OF(colors))]);
    }
}

static void assert_outline_holds(const trp_crop *crop, trp_turn turn, const trp_outline *fresh) {
    const trp_outline *outline = crop->outlines[turn];
    const trp_size size = trp_turned_size(crop->visible, turn);
    assert_int_equal(outline->mask_rows, fresh->mask_rows);
    assert_memory_equal(outline->storage, fresh->storage, sizeof(uint64_t) * 4 * fresh->mask_rows);
    for (int32_t y = 0; y < size.height; y++) {
        const trp_row_spans row = outline->rows[y];
        assert_true(row.seen_first <= fresh->rows[y].seen_first && row.seen_end >= fresh->rows[y].seen_end);
        assert_true(row.seen_end <= size.width && row.solid_end <= size.width);
        uint8_t alpha = UINT8_MAX;
        for (int32_t x = row.solid_first; x < row.solid_end; x++) {
            alpha &= trp_crop_texel(crop, turn, x, y)[3];
        }
        assert_int_equal(alpha, UINT8_MAX);
    }
}

static void assert_agrees_with_a_fresh_measurement(const canvas *on, const trp_crop *crop, trp_turn turn) {
    const trp_allocator *allocator = &on->cache->options.allocator;
    trp_crop fresh = {.entry = on->entry, .rect = crop->rect};
    trp_crop_measure(allocator, &fresh);
    assert_memory_equal(&crop->visible, &fresh.visible, sizeof fresh.visible);
    assert_ok(trp_outline_make(allocator, &fresh, turn));
    assert_outline_holds(crop, turn, fresh.outlines[turn]);
    trp_free(allocator, fresh.outlines[turn]);
}

static void play_random_updates(trp_renderer *renderer, uint64_t seed) {
    dice rolls = {seed};
    const canvas on = open_canvas(renderer, seed % 4 == 0);
    trp_rect rects[CROPS] = {{0, 0, WIDTH, HEIGHT}};
    for (size_t i = 1; i < CROPS; i++) {
        rects[i] = roll_rect(&rolls, i % 2 == 0 ? 40 : WIDTH);
    }
    trp_rect visible = {0};
    for (int step = 0; step < 60; step++) {
        edit_at_random(&on, &rolls, visible);
        rects[1] = roll_rect(&rolls, WIDTH);
        for (size_t i = CROPS; i-- > 0;) {
            trp_crop *crop = take_crop(&on, rects[i]);
            assert_agrees_with_a_fresh_measurement(&on, crop, (trp_turn)roll_below(&rolls, 4));
            visible = crop->visible;
            trp_crop_release(on.cache, crop);
        }
    }
    assert_ok(trp_image_release(renderer, on.image));
}

static void after_random_updates_each_crop_agrees_with_a_fresh_measurement(void **state) {
    rig *on = *state;
    on->desc.cache.views_per_image = 2 * CROPS;
    rig_start(on);
    for (uint64_t seed = 1; seed <= seed_count(8); seed++) {
        play_random_updates(on->renderer, seed);
    }
}

// The host's copy is made opaque behind the cache's back, so that any texel that it reads again shows in its answers.
static void spoil(const canvas *on) {
    memset(on->entry->bitmap.rgba, UINT8_MAX, sizeof(trp_rgba) * WIDTH * HEIGHT);
}

static void assert_spans(const trp_crop *crop, int32_t y, trp_row_spans expected) {
    assert_memory_equal(&crop->outlines[TRP_TURN_NONE]->rows[y], &expected, sizeof expected);
}

static void erasing_at_an_edge_reads_no_texel_outside_the_update(void **state) {
    const canvas on = open_canvas(rig_start(*state)->renderer, false);
    const trp_rect whole = {0, 0, WIDTH, HEIGHT};
    const trp_rect corner = {190, 140, 1, 1};
    trp_crop_release(on.cache, take_crop(&on, whole));
    fill(&on, (trp_rect){10, 10, 80, 80}, SOLID);
    fill(&on, corner, SOLID);
    // The first edit at an edge counts the visible part's texels.
    fill(&on, corner, SOLID);
    fill(&on, (trp_rect){5, 10, 5, 1}, FAINT);
    spoil(&on);
    fill(&on, corner, CLEAR);
    fill(&on, (trp_rect){5, 10, 5, 1}, SOLID);
    trp_crop *crop = take_crop(&on, whole);
    assert_memory_equal(&crop->visible, (&(trp_rect){5, 10, 85, 80}), sizeof(trp_rect));
    assert_spans(crop, 0, (trp_row_spans){0, 85, 0, 85});
    assert_spans(crop, 1, (trp_row_spans){5, 85, 5, 85});
    trp_crop_release(on.cache, crop);
}

static void with_mipmaps_an_update_reads_no_texel_outside_itself_for_the_outline(void **state) {
    const canvas on = open_canvas(rig_start(*state)->renderer, true);
    const trp_rect whole = {0, 0, WIDTH, HEIGHT};
    trp_crop_release(on.cache, take_crop(&on, whole));
    spoil(&on);
    fill(&on, (trp_rect){20, 7, 3, 1}, SOLID);
    trp_crop *crop = take_crop(&on, whole);
    assert_spans(crop, 7, (trp_row_spans){20, 23, 20, 23});
    trp_crop_release(on.cache, crop);
}

static void an_update_leaves_other_crops_alone_and_scenes_too_unless_a_quad_changes(void **state) {
    const canvas on = open_canvas(rig_start(*state)->renderer, false);
    trp_crop *touched = take_crop(&on, (trp_rect){0, 0, 8, 8});
    trp_crop *beside = take_crop(&on, (trp_rect){8, 0, 8, 8});
    const uint64_t first = on.entry->version;
    spoil(&on);
    fill(&on, (trp_rect){7, 0, 1, 1}, SOLID);
    assert_int_equal(touched->visible.width, 8);
    assert_ptr_equal(take_crop(&on, beside->rect), beside);
    assert_int_equal(beside->visible.width, 0);
    const uint64_t second = on.entry->version;
    assert_int_not_equal(second, first);
    fill(&on, (trp_rect){7, 0, 1, 1}, FAINT);
    assert_int_equal(on.entry->version, second);
    trp_crop_release(on.cache, touched);
    trp_crop_release(on.cache, beside);
    trp_crop_release(on.cache, beside);
}

static void an_update_that_is_short_of_memory_is_refused_or_right(void **state) {
    rig *on = rig_start(*state);
    const trp_rect whole = {0, 0, WIDTH, HEIGHT};
    for (size_t nth = 1, refused = 1; refused; nth++) {
        const canvas image = open_canvas(on->renderer, false);
        fill(&image, (trp_rect){10, 10, 80, 80}, SOLID);
        trp_free(&image.cache->options.allocator, image.entry->crop_grid);
        image.entry->crop_grid = NULL;
        trp_crop_release(image.cache, take_crop(&image, whole));
        on->memory.fail_at = on->memory.requests + nth;
        const trp_result result = trp_image_update(on->renderer, image.image, (trp_point){10, 10},
                                                   &(trp_pixels){(const uint8_t[80 * 4]){0}, 80, 1});
        refused = meter_has_refused(&on->memory);
        on->memory.fail_at = 0;
        trp_crop *crop = take_crop(&image, whole);
        assert_int_equal(crop->visible.y, result == TRP_OK ? 11 : 10);
        assert_agrees_with_a_fresh_measurement(&image, crop, (trp_turn)(nth % 4));
        trp_crop_release(image.cache, crop);
        assert_ok(trp_image_release(on->renderer, image.image));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_NULL(after_random_updates_each_crop_agrees_with_a_fresh_measurement),
        RIG_NULL(erasing_at_an_edge_reads_no_texel_outside_the_update),
        RIG_NULL(with_mipmaps_an_update_reads_no_texel_outside_itself_for_the_outline),
        RIG_NULL(an_update_leaves_other_crops_alone_and_scenes_too_unless_a_quad_changes),
        RIG_NULL(an_update_that_is_short_of_memory_is_refused_or_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
