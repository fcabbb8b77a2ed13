// Random operations, with the cache's counts checked after each against a simple model.
// The model takes one thing from the library: which loads have ended by now. It checks how they ended.
#include "conformance/dice.h"
#include "support/rig.h"
#include <math.h>
#include <stdlib.h>

enum {
    OPERATIONS = 100000,
    IMAGES = 40,
    PRESENT_IMAGES = 34, ///< Reading the others fails.
    HANDLES = 8,
    ACTORS = 8, ///< In each of the two scenes.
    CELLS = 4,
    CROPS = 8, ///< The first are the cells.
};

/// A crop of an image, or the clip over all its cells. With no views it is nothing.
typedef struct part {
    size_t image;
    uint32_t views; ///< A bit for each crop.
} part;

typedef struct model_actor {
    trp_actor handle;
    part wanted, shown;
    part played; ///< Its sheet, which it keeps until it is given another.
} model_actor;

typedef struct model_entry {
    size_t leases;
    trp_status status;
    uint32_t views;
    bool may_fail;
} model_entry;

typedef struct model {
    rig *on;
    dice rolls;
    trp_sheet *sheets[IMAGES];
    trp_scene *scenes[2];
    model_actor actors[2][ACTORS];
    trp_image handles[HANDLES];
    size_t handle_images[HANDLES];
    model_entry entries[IMAGES];
    size_t arrivals, failures;
} model;

static const char *url_of(const model *all, size_t image) {
    return all->on->art.files[image].url;
}

static void acquire_or_release(model *all) {
    const size_t slot = roll_below(&all->rolls, HANDLES);
    if (all->handles[slot].id != 0) {
        assert_ok(trp_image_release(all->on->renderer, all->handles[slot]));
        all->handles[slot].id = 0;
        return;
    }
    const size_t image = all->handle_images[slot] = roll_below(&all->rolls, IMAGES);
    all->handles[slot] = rig_acquire(all->on, url_of(all, image));
    model_entry *entry = &all->entries[image];
    entry->status = entry->status == TRP_STATUS_FAILED ? TRP_STATUS_PENDING : entry->status;
}

static void crop(model *all, trp_scene *scene, model_actor *actor) {
    const size_t image = roll_below(&all->rolls, IMAGES);
    const int32_t index = roll_whole(&all->rolls, 0, CROPS - 1);
    const trp_rect rect = index < CELLS ? (trp_rect){index % 2 * 8, index / 2 * 8, 8, 8} : (trp_rect){index, 0, 3, 3};
    assert_ok(trp_actor_set_source(scene, actor->handle, &(trp_source){.url = url_of(all, image), .rect = rect}));
    assert_ok(trp_actor_remove_animation(scene, actor->handle));
    actor->wanted = (part){image, 1U << index};
}

static void play(model *all, trp_scene *scene, model_actor *actor) {
    const size_t image = roll_below(&all->rolls, IMAGES);
    assert_ok(trp_actor_play_with(scene, actor->handle, &(trp_play_desc){.sheet = all->sheets[image]}));
    actor->wanted = actor->played = (part){image, (1U << CELLS) - 1};
}

static void change_an_actor(model *all) {
    const size_t index = roll_below(&all->rolls, 2);
    trp_scene *scene = all->scenes[index];
    model_actor *actor = &all->actors[index][roll_below(&all->rolls, ACTORS)];
    if (actor->handle.id == 0) {
        const trp_actor_desc desc = trp_actor_desc_default();
        assert_ok(trp_actor_create(scene, &desc, &actor->handle));
    }
    if (roll_chance(&all->rolls, 0.15)) {
        assert_ok(trp_actor_destroy(scene, actor->handle));
        *actor = (model_actor){0};
    } else {
        (roll_chance(&all->rolls, 0.6) ? crop : play)(all, scene, actor);
    }
}

static void switch_scene(model *all) {
    trp_scene_destroy(all->scenes[0]);
    all->scenes[0] = all->scenes[1];
    assert_ok(trp_scene_create(all->on->renderer, NULL, &all->scenes[1]));
    for (size_t i = 0; i < ACTORS; i++) {
        all->actors[0][i] = all->actors[1][i];
        all->actors[1][i] = (model_actor){0};
    }
}

static void finish_a_load(model *all) {
    rig *on = all->on;
    const trp_image image = all->handles[roll_below(&all->rolls, HANDLES)];
    if (on->job_count > 0) {
        const bool failing = roll_chance(&all->rolls, 0.05);
        for (size_t i = 0; i < IMAGES; i++) {
            all->entries[i].may_fail |= failing && all->entries[i].leases > 0;
        }
        on->art.failing_read = failing ? on->art.reads + 1 : 0;
        rig_run_job(on, roll_below(&all->rolls, (uint32_t)on->job_count));
    } else if (on->desc.jobs.submit == NULL && image.id != 0 && roll_chance(&all->rolls, 0.1)) {
        assert_int_not_equal(trp_image_wait(on->renderer, image, INFINITY), TRP_ERROR_TIMEOUT);
    }
}

static void draw(model *all) {
    trp_scene *scene = all->scenes[roll_chance(&all->rolls, 0.1)];
    assert_ok(trp_scene_advance(scene, roll_real(&all->rolls, 0, 0.3)));
    assert_ok(trp_scene_draw(scene));
}

static void note_ended_loads(model *all) {
    trp_image_info list[IMAGES];
    const size_t count = trp_renderer_list_images(all->on->renderer, list, IMAGES);
    assert_in_range(count, 0, IMAGES);
    for (size_t i = 0; i < count; i++) {
        const size_t image = strtoul(list[i].url + sizeof "art:", NULL, 10);
        model_entry *entry = &all->entries[image];
        if (entry->status != list[i].status) {
            assert_int_equal(entry->status, TRP_STATUS_PENDING);
            const bool ready = list[i].status == TRP_STATUS_READY;
            assert_true(ready == (image < PRESENT_IMAGES) || (!ready && entry->may_fail));
            entry->status = list[i].status;
            *(ready ? &all->arrivals : &all->failures) += 1;
        }
    }
}

static bool same_part(part first, part second) {
    return first.image == second.image && first.views == second.views;
}

static void follow_actor(model *all, const trp_scene *scene, model_actor *actor) {
    model_entry *wanted = &all->entries[actor->wanted.image];
    wanted->leases++;
    if (wanted->status == TRP_STATUS_READY) {
        wanted->views |= actor->wanted.views;
        actor->shown = actor->wanted;
    } else if (actor->shown.views != 0) {
        all->entries[actor->shown.image].leases++;
    }
    if (actor->played.views != 0 && !same_part(actor->played, actor->wanted) &&
        !same_part(actor->played, actor->shown)) {
        all->entries[actor->played.image].leases++;
    }
    trp_frame_info frame;
    assert_ok(trp_actor_get_frame(scene, actor->handle, &frame));
    assert_int_equal(frame.status, wanted->status);
    assert_int_equal(frame.shown, actor->shown.views != 0);
    if (frame.shown) {
        assert_string_equal(frame.url, url_of(all, actor->shown.image));
    }
}

static void count_leases(model *all) {
    for (size_t i = 0; i < IMAGES; i++) {
        all->entries[i].leases = 0;
    }
    for (size_t i = 0; i < HANDLES; i++) {
        all->entries[all->handle_images[i]].leases += all->handles[i].id != 0;
    }
    for (size_t i = 0; i < (size_t)2 * ACTORS; i++) {
        if (all->actors[i / ACTORS][i % ACTORS].handle.id != 0) {
            follow_actor(all, all->scenes[i / ACTORS], &all->actors[i / ACTORS][i % ACTORS]);
        }
    }
}

static void check_counts(model *all) {
    trp_cache_stats expected = {0};
    for (model_entry *entry = all->entries; entry < all->entries + IMAGES; entry++) {
        if (entry->leases == 0) {
            *entry = (model_entry){0};
            continue;
        }
        expected.images++;
        expected.leases += entry->leases;
        expected.pending_loads += entry->status == TRP_STATUS_PENDING;
        for (uint32_t views = entry->views; views != 0; views /= 2) {
            expected.views += views % 2;
        }
    }
    const trp_cache_stats stats = rig_stats(all->on);
    assert_int_equal(stats.leases, expected.leases);
    assert_int_equal(stats.images, expected.images);
    assert_int_equal(stats.views, expected.views);
    assert_int_equal(stats.pending_loads, expected.pending_loads);
    assert_int_equal(stats.gpu_bytes, all->on->device.bytes);
    assert_int_equal(stats.pages, all->on->device.textures);
}

static void set_up(model *all) {
    const trp_clip_desc clip = {"all", reel_frames, .step_count = CELLS};
    for (size_t i = 0; i < IMAGES; i++) {
        const trp_size size = i < PRESENT_IMAGES ? (trp_size){16, 16} : (trp_size){0};
        const trp_image_desc image = {archive_solid(&all->on->art, i, size, RED)};
        all->sheets[i] = kept_sheet(&(trp_sheet_desc){&image, 1, .grid.cell = {8, 8}, .clips = &clip, .clip_count = 1});
    }
    all->scenes[0] = all->on->scene;
    assert_ok(trp_scene_create(all->on->renderer, NULL, &all->scenes[1]));
}

static void run_model(rig *on, uint64_t seed) {
    static void (*const operations[])(model *) = {
        acquire_or_release, acquire_or_release, change_an_actor,
        change_an_actor,    change_an_actor,    finish_a_load,
        finish_a_load,      finish_a_load,      draw,
    };
    model all = {.on = on, .rolls = {seed}};
    set_up(&all);
    for (size_t i = 0; i < OPERATIONS; i++) {
        const size_t choice = roll_below(&all.rolls, COUNT_OF(operations));
        (roll_chance(&all.rolls, 0.005) ? switch_scene : operations[choice])(&all);
        // A scene looks at the cache when it is next used. Advancing takes in no further load.
        assert_ok(trp_scene_advance(all.scenes[0], 0));
        assert_ok(trp_scene_advance(all.scenes[1], 0));
        note_ended_loads(&all);
        count_leases(&all);
        check_counts(&all);
    }
    assert_true(all.arrivals > 100 && all.failures > 10);
    for (size_t i = 0; i < HANDLES; i++) {
        assert_ok(all.handles[i].id != 0 ? trp_image_release(on->renderer, all.handles[i]) : TRP_OK);
    }
    trp_scene_destroy(all.scenes[1]);
    on->scene = all.scenes[0];
    assert_empties(on);
}

// Four images fill a page, and a frame uploads one and a half, so that loads straddle frames and pages come and go.
static const trp_cache_desc cramped = {.page_side = 32, .upload_budget = (size_t)16 * 24 * 4};

static void the_counts_follow_the_model_when_loads_end_in_any_order(void **state) {
    rig *on = *state;
    on->desc.cache = cramped;
    run_model(rig_start_holding(on), 1);
}

static void the_counts_follow_the_model_on_loader_threads(void **state) {
    rig *on = *state;
    on->desc.cache = cramped;
    on->desc.loading = TRP_LOADING_THREADS;
    run_model(rig_start(on), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_NULL(the_counts_follow_the_model_when_loads_end_in_any_order),
        RIG_NULL(the_counts_follow_the_model_on_loader_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
