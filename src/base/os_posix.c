// Clocks, threads and locales on POSIX.
#include "base/os.h"

#include "base/error.h"
#include "base/memory.h"
#include <locale.h>
#include <math.h>
#include <poll.h>
#include <sys/resource.h>
#include <time.h>

#ifdef __APPLE__
#include <pthread/qos.h>
#include <xlocale.h>
#endif

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double trp_os_seconds(void) {
    return read_clock(CLOCK_MONOTONIC);
}

bool trp_os_wait_for_input(int descriptor, double deadline) {
    const double seconds = fmin(fmax(deadline - trp_os_seconds(), 0), 1);
    return poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, (int)ceil(seconds * 1000)) > 0;
}

void trp_mutex_init(trp_mutex *mutex) {
    pthread_mutex_init(mutex, NULL);
}

void trp_mutex_destroy(trp_mutex *mutex) {
    pthread_mutex_destroy(mutex);
}

void trp_mutex_lock(trp_mutex *mutex) {
    pthread_mutex_lock(mutex);
}

void trp_mutex_unlock(trp_mutex *mutex) {
    pthread_mutex_unlock(mutex);
}

void trp_condition_init(trp_condition *condition) {
    pthread_cond_init(condition, NULL);
}

void trp_condition_destroy(trp_condition *condition) {
    pthread_cond_destroy(condition);
}

void trp_condition_wake_all(trp_condition *condition) {
    pthread_cond_broadcast(condition);
}

void trp_condition_wait(trp_condition *condition, trp_mutex *mutex, double deadline) {
    if (isinf(deadline)) {
        pthread_cond_wait(condition, mutex);
        return;
    }
    // Timed waits go by the wall clock, which can jump, so each is kept short.
    const double until = read_clock(CLOCK_REALTIME) + fmin(deadline - trp_os_seconds(), 1);
    const struct timespec time = {(time_t)until, (long)((until - floor(until)) * 1e9)};
    pthread_cond_timedwait(condition, mutex, &time);
}

static void lower_priority(void) {
#if defined(__linux__)
    // Linux keeps a nice value for each thread; elsewhere this would slow the whole process.
    setpriority(PRIO_PROCESS, 0, 5);
#elif defined(__APPLE__)
    pthread_set_qos_class_self_np(QOS_CLASS_UTILITY, 0);
#endif
}

static void *run_thread(void *argument) {
    const trp_thread *thread = argument;
    if (thread->priority == TRP_PRIORITY_BACKGROUND) {
        lower_priority();
    }
    thread->run(thread->context);
    return NULL;
}

trp_result trp_thread_start(trp_thread *thread, trp_priority priority, void (*run)(void *context), void *context) {
    thread->priority = priority;
    thread->run = run;
    thread->context = context;
    if (pthread_create(&thread->handle, NULL, run_thread, thread) != 0) {
        return TRP_FAIL(TRP_ERROR_OUT_OF_MEMORY, "cannot start a thread; TRP_LOADING_INLINE needs none");
    }
    return TRP_OK;
}

void trp_thread_join(trp_thread *thread) {
    pthread_join(thread->handle, NULL);
}

// Should this fail, uselocale() changes nothing. It cannot in glibc or musl, which keep the C locale in static memory.
trp_locale trp_os_use_plain_locale(void) {
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return (trp_locale){uselocale(plain), plain};
}

void trp_os_restore_locale(const trp_locale *locale) {
    if (locale->plain != NULL) {
        uselocale(locale->previous);
        freelocale(locale->plain);
    }
}
