// Loader threads, a host's threads, and renderers on several threads. cmocka asserts only on the main one.
#include "base/error.h"
#include "support/files.h"
#include "support/image_files.h"
#include "support/rig.h"
#include <math.h>
#include <pthread.h>
#include <sched.h>

enum { FILES = 12, ROUNDS = 60 };

typedef struct player {
    trp_renderer *renderer;
    trp_sheet *sheet;
    const char *const *urls;
    trp_result result;
} player;

// Good and damaged files of both formats, so that the decoders' failures meet on threads too.
static void write_files(const char *urls[FILES]) {
    const trp_bytes files[] = {solid_png_file((trp_size){40, 40}, RED),
                               read_bytes(SOURCE_FOLDER "/tests/cache/jpeg/progressive.jpg")};
    for (size_t i = 0; i < FILES; i++) {
        urls[i] = write_bytes(text_of("%zu.image", i), files[i % 2].data, files[i % 2].size - (i < FILES / 2 ? 0 : 12));
    }
}

static trp_result play_round(const player *host, trp_scene *scene) {
    trp_image images[FILES];
    for (size_t i = 0; i < FILES; i++) {
        TRP_TRY(trp_image_acquire(host->renderer, &(trp_image_desc){host->urls[i], .mipmaps = i % 3 == 0}, &images[i]));
    }
    const trp_actor_desc desc = player_desc(host->sheet, "walk");
    TRP_TRY(trp_actor_create(scene, &desc, NULL));
    TRP_TRY(trp_scene_draw(scene));
    for (size_t i = 0; i < FILES; i++) {
        TRP_TRY(trp_image_reload(host->renderer, images[i]));
        // The others are released while they load.
        if (i % 4 < 2) {
            const trp_result result = trp_image_wait(host->renderer, images[i], INFINITY);
            if (result != (i < FILES / 2 ? TRP_OK : TRP_ERROR_FORMAT)) {
                return TRP_ERROR_IO;
            }
        }
        TRP_TRY(trp_image_release(host->renderer, images[i]));
    }
    return trp_scene_wait(scene, INFINITY);
}

static void *play(void *context) {
    player *host = context;
    for (size_t round = 0; round < ROUNDS && host->result == TRP_OK; round++) {
        trp_scene *scene = NULL;
        host->result = trp_scene_create(host->renderer, NULL, &scene);
        host->result = host->result == TRP_OK ? play_round(host, scene) : host->result;
        trp_scene_destroy(scene);
    }
    return NULL;
}

static void play_at_once(player *players, size_t count) {
    pthread_t threads[2];
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, play, &players[i]), 0);
    }
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
    for (size_t i = 0; i < count; i++) {
        assert_ok(players[i].result);
        assert_int_equal(trp_renderer_cache_stats(players[i].renderer).images, 0);
    }
}

static rig *start_threaded(rig *on) {
    on->desc.loading = TRP_LOADING_THREADS;
    return rig_start(on);
}

static void two_renderers_on_two_threads_share_a_sheet_and_do_not_meet(void **state) {
    rig *on = start_threaded(*state);
    const char *urls[FILES];
    write_files(urls);
    player players[] = {{on->renderer, hero_sheet(), urls}, {NULL, hero_sheet(), urls}};
    assert_ok(trp_renderer_create(&on->desc, &players[1].renderer));
    play_at_once(players, COUNT_OF(players));
    trp_renderer_destroy(players[1].renderer);
}

typedef struct waiting_reader {
    atomic_bool entered, may_leave;
} waiting_reader;

static trp_result read_slowly(void *context, const char *url, trp_sink *sink) {
    (void)url;
    (void)sink;
    waiting_reader *reader = context;
    reader->entered = true;
    while (!reader->may_leave) {
        sched_yield();
    }
    return TRP_FAIL(TRP_ERROR_IO, "said on a loader thread");
}

static void frames_go_on_while_a_read_blocks_and_its_message_reaches_the_waiter(void **state) {
    rig *on = *state;
    static waiting_reader reader;
    on->desc.io.reader = (trp_reader){read_slowly, &reader};
    rig_show(start_threaded(on), (trp_source){.url = "art:/0"}, 0, 0);
    do {
        assert_ok(trp_scene_draw(on->scene));
        sched_yield();
    } while (!reader.entered);
    assert_ok(trp_scene_draw(on->scene));
    const trp_result early = trp_scene_wait(on->scene, 0.01);
    reader.may_leave = true;
    assert_int_equal(early, TRP_ERROR_TIMEOUT);
    assert_fails(trp_scene_wait(on->scene, INFINITY), TRP_ERROR_IO, "art:/0: said on a loader thread");
}

static void a_renderer_can_be_destroyed_while_its_threads_load(void **state) {
    rig *on = *state;
    for (size_t i = 0; i < 50; i++) {
        archive_pattern(&on->art, i, (trp_size){64, 64});
    }
    for (size_t count = 1; count <= 50; count += 7) {
        start_threaded(on);
        for (size_t i = 0; i < count; i++) {
            rig_acquire(on, on->art.files[i].url);
        }
        assert_ok(trp_renderer_update(on->renderer));
        rig_stop(on);
    }
}

typedef struct late_jobs {
    held_job jobs[FILES];
    size_t count;
} late_jobs;

static void *run_late(void *context) {
    late_jobs *late = context;
    for (size_t i = late->count; i-- > 0;) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        late->jobs[i].run(late->jobs[i].job);
    }
    return NULL;
}

static void destroying_a_renderer_waits_for_the_hosts_jobs(void **state) {
    rig *on = rig_start_holding(*state);
    for (size_t i = 0; i < FILES; i++) {
        rig_acquire(on, archive_pattern(&on->art, i, (trp_size){8, 8}));
    }
    assert_ok(trp_renderer_update(on->renderer));
    assert_int_equal(on->job_count, FILES);
    late_jobs late = {.count = FILES};
    for (size_t i = 0; i < FILES; i++) {
        late.jobs[i] = on->jobs[--on->job_count];
    }
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, run_late, &late), 0);
    rig_stop(on);
    assert_int_equal(pthread_join(thread, NULL), 0);
}

static void a_renderer_passes_from_thread_to_thread(void **state) {
    rig *on = start_threaded(*state);
    const char *urls[FILES];
    write_files(urls);
    player host = {on->renderer, hero_sheet(), urls};
    play_at_once(&host, 1);
    play(&host);
    play_at_once(&host, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_NULL(two_renderers_on_two_threads_share_a_sheet_and_do_not_meet),
        RIG_NULL(frames_go_on_while_a_read_blocks_and_its_message_reaches_the_waiter),
        RIG_NULL(a_renderer_can_be_destroyed_while_its_threads_load),
        RIG_NULL(destroying_a_renderer_waits_for_the_hosts_jobs),
        RIG_NULL(a_renderer_passes_from_thread_to_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
