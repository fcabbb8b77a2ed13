// The threads that the CPU backend draws on: its own, and a host's, however that runs its jobs.
#include "pictures.h"
#include "support/meter.h"
#include "support/stage.h"

#include <errno.h>
#include <pthread.h>

enum { MOST_JOBS = 4096, THREADS = 4 };

static int starts_allowed = -1; ///< Negative for any number.
static int threads_started;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chose these names.
int __real_pthread_create(pthread_t *thread, const pthread_attr_t *options, void *(*run)(void *), void *argument);
int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *options, void *(*run)(void *), void *argument);
int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *options, void *(*run)(void *), void *argument) {
    if (starts_allowed == 0) {
        return EAGAIN;
    }
    starts_allowed -= starts_allowed > 0;
    threads_started++;
    return __real_pthread_create(thread, options, run, argument);
}
// NOLINTEND(bugprone-reserved-identifier)

typedef struct job {
    void (*run)(void *argument);
    void *argument;
    pthread_t thread;
} job;

static job jobs[MOST_JOBS];
static size_t job_count;

static void hold(void *context, void (*run)(void *argument), void *argument) {
    (void)context;
    assert_in_range(job_count, 0, MOST_JOBS - 1);
    jobs[job_count++] = (job){run, argument};
}

static void run_at_once(void *context, void (*run)(void *argument), void *argument) {
    hold(context, run, argument);
    run(argument);
}

static void *run_job(void *held) {
    ((job *)held)->run(((job *)held)->argument);
    return NULL;
}

static void run_on_a_new_thread(void *context, void (*run)(void *argument), void *argument) {
    hold(context, run, argument);
    assert_int_equal(__real_pthread_create(&jobs[job_count - 1].thread, NULL, run_job, &jobs[job_count - 1]), 0);
}

static void assert_draws_as_one_thread_does(trp_jobs host) {
    for (size_t i = 0; i < large_scene_count; i++) {
        trp_picture alone;
        trp_picture helped;
        assert_ok(draw_scene(&large_scenes[i], (trp_renderer_desc){TRP_BACKEND_CPU, .threads = 1}, &alone));
        assert_ok(draw_scene(&large_scenes[i], (trp_renderer_desc){TRP_BACKEND_CPU, .jobs = host, .threads = THREADS},
                             &helped));
        assert_int_equal(picture_difference(&alone, &helped), 0);
        trp_picture_destroy(&alone);
        trp_picture_destroy(&helped);
    }
}

static int reset(void **state) {
    (void)state;
    starts_allowed = -1;
    threads_started = 0;
    job_count = 0;
    return 0;
}

static void it_starts_one_thread_fewer_than_it_draws_on(void **state) {
    (void)state;
    assert_draws_as_one_thread_does((trp_jobs){0});
    assert_int_equal(threads_started, large_scene_count * (THREADS - 1));
}

static void a_hosts_threads_take_the_place_of_its_own(void **state) {
    (void)state;
    assert_draws_as_one_thread_does((trp_jobs){run_on_a_new_thread});
    assert_true(job_count >= large_scene_count);
    assert_int_equal(threads_started, 0);
    for (size_t i = 0; i < job_count; i++) {
        pthread_join(jobs[i].thread, NULL);
    }
}

static void a_host_may_run_a_job_at_once(void **state) {
    (void)state;
    assert_draws_as_one_thread_does((trp_jobs){run_at_once});
    assert_true(job_count >= large_scene_count);
}

static void jobs_that_wait_delay_nothing_do_not_pile_up_and_may_outlive_the_renderer(void **state) {
    (void)state;
    assert_draws_as_one_thread_does((trp_jobs){hold});
    assert_int_equal(job_count, large_scene_count * (THREADS - 1));
    for (size_t i = 0; i < job_count; i++) {
        run_job(&jobs[i]);
    }
}

static void a_thread_that_does_not_start_is_an_error(void **state) {
    (void)state;
    for (int allowed = 0; allowed < THREADS - 1; allowed++) {
        meter counts = {0};
        trp_renderer *renderer = NULL;
        const trp_renderer_desc desc = {TRP_BACKEND_CPU, .allocator = meter_allocator(&counts), .threads = THREADS};
        starts_allowed = allowed;
        assert_fails(trp_renderer_create(&desc, &renderer), TRP_ERROR_OUT_OF_MEMORY, "cannot start a thread");
        assert_int_equal(counts.blocks, 0);
    }
}

static void too_many_threads_are_refused(void **state) {
    (void)state;
    const trp_renderer_desc desc = {TRP_BACKEND_CPU, .threads = TRP_MAX_THREADS + 1};
    assert_fails(trp_renderer_create(&desc, &(trp_renderer *){0}), TRP_ERROR_LIMIT, "TRP_MAX_THREADS");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(it_starts_one_thread_fewer_than_it_draws_on, reset),
        cmocka_unit_test_setup(a_hosts_threads_take_the_place_of_its_own, reset),
        cmocka_unit_test_setup(a_host_may_run_a_job_at_once, reset),
        cmocka_unit_test_setup(jobs_that_wait_delay_nothing_do_not_pile_up_and_may_outlive_the_renderer, reset),
        cmocka_unit_test_setup(a_thread_that_does_not_start_is_an_error, reset),
        cmocka_unit_test_setup(too_many_threads_are_refused, reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
