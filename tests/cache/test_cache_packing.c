// How many pages and bytes each group of images takes. TROUPE_TEST_SEEDS asks for more series of loads and releases.
#include "base/rect.h"
#include "cache/groups.h"
#include "conformance/dice.h"
#include "frame/renderer.h"
#include "support/rig.h"
#include "support/seeds.h"
#include <stdlib.h>

enum { SLOTS = 240, MIPMAPPED_PAGE_BYTES = RIG_PAGE_BYTES * 4 / 3, UPLOAD_BUDGET = 64 << 10 };

typedef enum shape { SMALL, LARGE, LONG, SHAPE_COUNT } shape;

static const trp_size background = {240, 135};
static const size_t background_bytes = (size_t)240 * 135 * 4;

// Pages, images and the device's limit are all an eighth of the usual size.
static rig *start(rig *on) {
    on->device.max_image_side = 1024;
    return rig_start(on);
}

static trp_image load(rig *on, size_t number, trp_size size, bool mipmaps) {
    const trp_image_desc desc = {archive_solid(&on->art, number, size, RED), .mipmaps = mipmaps};
    trp_image image = {0};
    assert_ok(trp_image_acquire(on->renderer, &desc, &image));
    // A wait starts the load, and does not compact.
    while (trp_image_wait(on->renderer, image, 0) == TRP_ERROR_TIMEOUT) {
        rig_run_job(on, 0);
    }
    assert_ok(trp_image_wait(on->renderer, image, 0));
    return image;
}

// A power of two has the most levels, and so the strictest alignment.
static int32_t roll_small_side(dice *rolls) {
    return roll_chance(rolls, 0.3) ? 4 << roll_below(rolls, 5) : roll_whole(rolls, 4, 80);
}

static trp_size roll_size(dice *rolls, shape kind) {
    if (kind == SMALL) {
        return (trp_size){roll_small_side(rolls), roll_small_side(rolls)};
    }
    if (kind == LARGE) {
        return (trp_size){roll_whole(rolls, 129, 256), roll_whole(rolls, 129, 256)};
    }
    const trp_size wide = {roll_whole(rolls, 257, 500), roll_whole(rolls, 16, 64)};
    return roll_chance(rolls, 0.5) ? wide : (trp_size){wide.height, wide.width};
}

static void compact(rig *on) {
    size_t updates = 0;
    size_t written = 0;
    do {
        assert_in_range(updates++, 0, 1000);
        const size_t before = on->device.written_texture_bytes;
        assert_ok(trp_renderer_update(on->renderer));
        written = on->device.written_texture_bytes - before;
        assert_in_range(written, 0, on->desc.loading == TRP_LOADING_INLINE ? SIZE_MAX : UPLOAD_BUDGET);
    } while (written > 0);
}

static void four_large_images_waste_nothing(void **state) {
    rig *on = start(*state);
    for (size_t i = 0; i < 4; i++) {
        load(on, i, (trp_size){240, 144}, i == 2);
    }
    assert_int_equal(rig_stats(on).page_bytes, rig_stats(on).occupied_bytes);
}

static void check_forty(rig *on, bool assorted, shape kind, double mipmapped, size_t most_pages,
                        size_t most_compacted) {
    for (uint64_t seed = 1; seed <= (assorted ? 3 : 1); seed++) {
        dice rolls = {seed};
        start(on);
        for (size_t i = 0; i < 40; i++) {
            load(on, i, assorted ? roll_size(&rolls, kind) : background, roll_chance(&rolls, mipmapped));
            assert_in_range(rig_stats(on).page_bytes, 1,
                            2 * rig_stats(on).occupied_bytes +
                                (mipmapped > 0 && mipmapped < 1 ? 2 : 1) * (size_t)MIPMAPPED_PAGE_BYTES);
        }
        assert_in_range(rig_stats(on).pages, 1, most_pages);
        compact(on);
        assert_in_range(rig_stats(on).pages, 1, most_compacted);
        rig_stop(on);
    }
}

static void forty_large_images_take_few_pages_within_the_bound(void **state) {
    for (int mipmapped = 0; mipmapped < 2; mipmapped++) {
        check_forty(*state, false, LARGE, mipmapped, 8, 4);
        check_forty(*state, true, LARGE, mipmapped, 11, 7);
        check_forty(*state, true, LONG, mipmapped, 19, 14);
    }
    check_forty(*state, true, LARGE, 0.5, 16, 12);
}

// Nine of these fit on a page, but only one on a quarter of a page.
static void images_that_fill_a_part_of_a_page_badly_get_whole_pages(void **state) {
    rig *on = *state;
    for (int mipmapped = 0; mipmapped < 2; mipmapped++) {
        start(on);
        for (size_t i = 0; i < 45; i++) {
            load(on, i, (trp_size){66, 66}, mipmapped);
            compact(on);
        }
        assert_in_range(rig_stats(on).pages, 5, 11);
        rig_stop(on);
    }
}

static void large_images_that_come_and_go_stay_on_few_pages(void **state) {
    rig *on = start(*state);
    dice rolls = {1};
    trp_image images[40];
    for (size_t turn = 0; turn < 600; turn++) {
        const size_t i = turn < COUNT_OF(images) ? turn : roll_below(&rolls, COUNT_OF(images));
        if (turn >= COUNT_OF(images)) {
            assert_ok(trp_image_release(on->renderer, images[i]));
        }
        images[i] = load(on, i, roll_size(&rolls, LARGE), true);
        compact(on);
        assert_in_range(rig_stats(on).pages, 1, 10);
    }
}

static void the_survivors_on_a_vast_page_move_to_a_smaller_one_within_the_upload_budget(void **state) {
    rig *on = *state;
    on->desc.cache.upload_budget = UPLOAD_BUDGET;
    rig_start_holding(on);
    trp_image images[64];
    for (size_t i = 0; i < COUNT_OF(images); i++) {
        images[i] = load(on, i, background, false);
    }
    size_t alive = COUNT_OF(images);
    for (size_t survivors = 8; survivors > 0; survivors /= 8) {
        for (; alive > survivors; alive--) {
            assert_ok(trp_image_release(on->renderer, images[COUNT_OF(images) - alive]));
        }
        compact(on);
        assert_int_equal(rig_stats(on).pages, 1);
        assert_in_range(on->device.texture_bytes, 1, survivors * background_bytes * 3 / 2);
    }
}

static void a_grid_leaves_half_of_the_gpu_budget_that_is_free_to_other_images(void **state) {
    rig *on = *state;
    on->desc.cache.gpu_budget = 17 * background_bytes;
    start(on);
    for (size_t i = 0; i < 9; i++) {
        load(on, i, background, false);
    }
    // This one fits in no cell of the others' pages.
    load(on, 9, (trp_size){360, 360}, false);
    load(on, 10, background, false);
    assert_in_range(on->device.peak_bytes, 1, on->desc.cache.gpu_budget);
}

static void a_first_mipmapped_image_takes_a_sixteenth_of_a_page_or_under_a_budget_only_its_own_bytes(void **state) {
    rig *on = *state;
    load(start(on), 0, (trp_size){32, 32}, true);
    assert_int_equal(rig_stats(on).page_bytes, MIPMAPPED_PAGE_BYTES / 16 - 1);
    rig_stop(on);
    on->desc.cache.gpu_budget = 32 * 32 * 4 * 4 / 3;
    load(start(on), 0, (trp_size){32, 32}, true);
}

static void a_device_with_no_memory_for_a_grid_gets_a_page_for_the_one_image(void **state) {
    rig *on = start(*state);
    for (size_t i = 0; i < 4; i++) {
        load(on, i, background, false);
    }
    on->device.fail_at = on->device.calls + 1;
    on->device.failure = TRP_ERROR_OUT_OF_MEMORY;
    load(on, 4, background, false);
    assert_int_equal(on->device.texture_bytes, 5 * background_bytes);
}

// The texels of a level of the page that an image is written to.
static trp_rect texels_of(const trp_entry *entry, uint32_t level) {
    const trp_rect spot = entry->region->spot.rect;
    return (trp_rect){spot.x >> level, spot.y >> level, entry->bitmap.size.width >> level,
                      entry->bitmap.size.height >> level};
}

static void check_apart(const trp_entry *first, const trp_entry *second) {
    const uint32_t levels = TRP_MIN(first->bitmap.levels, second->bitmap.levels);
    for (uint32_t level = 0; level < levels && first->region->page == second->region->page; level++) {
        assert_int_equal(trp_rect_overlap(texels_of(first, level), texels_of(second, level)).width, 0);
    }
}

// The spy checks that each write stays inside its texture's level.
static void check_places(const rig *on) {
    for (trp_link *link = on->renderer->cache.entries.first; link != NULL; link = link->next) {
        const trp_entry *entry = TRP_OWNER(link, trp_entry, link);
        const trp_rect spot = entry->region->spot.rect;
        assert_int_equal((spot.x | spot.y) * 2 % (1 << entry->bitmap.levels), 0);
        assert_int_equal(entry->region->page->levels > 1, entry->bitmap.levels > 1);
        for (trp_link *other = link->next; other != NULL; other = other->next) {
            check_apart(entry, TRP_OWNER(other, trp_entry, link));
        }
    }
}

// Small images of up to a third of a page a side can leave compaction with no move while a little over the bound.
static void check_bound(const rig *on) {
    size_t bytes[TRP_GROUP_COUNT] = {0};
    size_t needs[TRP_GROUP_COUNT] = {0};
    for (trp_link *link = on->renderer->cache.atlas.pages.first; link != NULL; link = link->next) {
        const trp_page *page = TRP_OWNER(link, trp_page, link);
        bytes[page->group] += trp_page_bytes(page);
        needs[page->group] += page->occupied_bytes;
    }
    for (trp_group group = 0; group < TRP_GROUP_COUNT; group++) {
        const bool mipmapped = group == TRP_GROUP_SMALL_MIPMAPPED || group == TRP_GROUP_LARGE_MIPMAPPED;
        const size_t bound = 2 * needs[group] + (mipmapped ? MIPMAPPED_PAGE_BYTES : RIG_PAGE_BYTES);
        assert_in_range(bytes[group], 0, trp_group_is_large(group) ? bound : bound * 5 / 4);
    }
    assert_int_equal(rig_stats(on).page_bytes, on->device.texture_bytes);
}

// Each round replaces half of the images, and changes how many are alive.
static void play_rounds(rig *on, uint64_t seed) {
    dice rolls = {seed};
    trp_image images[SLOTS] = {0};
    const double large = roll_real(&rolls, 0, 0.3);
    for (int round = 0; round < 8; round++) {
        const double alive = round % 4 == 3 ? 0.1 : roll_real(&rolls, 0.5, 1);
        for (size_t i = 0; i < SLOTS; i++) {
            const bool wanted = roll_chance(&rolls, alive);
            if (images[i].id != 0 && (!wanted || roll_chance(&rolls, 0.5))) {
                assert_ok(trp_image_release(on->renderer, images[i]));
                images[i] = (trp_image){0};
            }
            if (wanted && images[i].id == 0) {
                const shape kind = !roll_chance(&rolls, large) ? SMALL : roll_chance(&rolls, 0.7) ? LARGE : LONG;
                images[i] = load(on, i, roll_size(&rolls, kind), roll_chance(&rolls, 0.7));
                assert_ok(trp_renderer_update(on->renderer));
            }
        }
        compact(on);
        check_places(on);
        check_bound(on);
    }
}

static void random_loads_and_releases_keep_images_aligned_apart_and_within_the_bound(void **state) {
    rig *on = *state;
    on->desc.cache.upload_budget = UPLOAD_BUDGET;
    for (uint64_t seed = 1; seed <= seed_count(3); seed++) {
        on->device.max_image_side = 1024;
        play_rounds(rig_start_holding(on), seed);
        rig_stop(on);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_NULL(four_large_images_waste_nothing),
        RIG_NULL(forty_large_images_take_few_pages_within_the_bound),
        RIG_NULL(large_images_that_come_and_go_stay_on_few_pages),
        RIG_NULL(images_that_fill_a_part_of_a_page_badly_get_whole_pages),
        RIG_NULL(the_survivors_on_a_vast_page_move_to_a_smaller_one_within_the_upload_budget),
        RIG_NULL(a_grid_leaves_half_of_the_gpu_budget_that_is_free_to_other_images),
        RIG_NULL(a_first_mipmapped_image_takes_a_sixteenth_of_a_page_or_under_a_budget_only_its_own_bytes),
        RIG_NULL(a_device_with_no_memory_for_a_grid_gets_a_page_for_the_one_image),
        RIG_NULL(random_loads_and_releases_keep_images_aligned_apart_and_within_the_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
