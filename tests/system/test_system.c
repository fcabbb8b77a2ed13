// The system layer, by calls that every system has: this program is also built for Windows.
#include "base/os.h"
#include "support/check.h"
#include "support/files.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { THREADS = 4, ROUNDS = 200 };

static const trp_allocator plain = {0};

typedef struct relay {
    trp_mutex mutex;
    trp_condition changed;
    int runners, turn;
} relay;

static void run_own_turns(void *context) {
    relay *race = context;
    trp_mutex_lock(&race->mutex);
    const int lane = race->runners++;
    for (int round = 0; round < ROUNDS; round++) {
        while (race->turn % THREADS != lane) {
            trp_condition_wait(&race->changed, &race->mutex, INFINITY);
        }
        race->turn++;
        trp_condition_wake_all(&race->changed);
    }
    trp_mutex_unlock(&race->mutex);
}

static void threads_take_turns_under_a_mutex(void **state) {
    (void)state;
    relay race = {.mutex = TRP_MUTEX_INITIALIZER};
    trp_condition_init(&race.changed);
    trp_thread threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        assert_ok(trp_thread_start(&threads[i], TRP_PRIORITY_BACKGROUND, run_own_turns, &race));
    }
    for (int i = 0; i < THREADS; i++) {
        trp_thread_join(&threads[i]);
    }
    assert_int_equal(race.turn, THREADS * ROUNDS);
    trp_condition_destroy(&race.changed);
}

static void a_wait_that_nobody_ends_sleeps_until_its_deadline(void **state) {
    (void)state;
    trp_mutex mutex;
    trp_condition never;
    trp_mutex_init(&mutex);
    trp_condition_init(&never);
    trp_mutex_lock(&mutex);
    trp_condition_wait(&never, &mutex, trp_os_seconds() - 5);
    int waits = 0;
    for (const double deadline = trp_os_seconds() + 0.03; trp_os_seconds() < deadline; waits++) {
        trp_condition_wait(&never, &mutex, deadline);
    }
    // A slow machine only makes them fewer.
    assert_true(waits < 100);
    trp_mutex_unlock(&mutex);
    trp_condition_destroy(&never);
    trp_mutex_destroy(&mutex);
}

static trp_result append_piece(void *context, const void *data, size_t size) {
    const char **text = context;
    *text = text_of("%s%.*s", *text, (int)size, (const char *)data);
    return TRP_OK;
}

static bool append_name(void *context, const char *name) {
    if (name[0] != '.') {
        append_piece(context, name, strlen(name));
    }
    return true;
}

static void a_file_is_replaced_whole_under_any_name(void **state) {
    (void)state;
    const char *names[] = {"plain.txt", "勇者 é 🐑.txt", text_of("%0230d", 0)};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *folder = text_of("%040zu/", i);
        const char *path = scratch_path(text_of("%s%s", folder, names[i]));
        assert_ok(trp_os_write_file(&plain, path, (trp_bytes){"the first", 9}));
        assert_ok(trp_os_write_file(&plain, path, (trp_bytes){"a\r\nb\n\x1a", 6}));
        const char *content = "";
        assert_ok(trp_os_read_file(path, 6, append_piece, &content));
        assert_string_equal(content, "a\r\nb\n\x1a");
        assert_fails(trp_os_read_file(path, 5, append_piece, &content), TRP_ERROR_LIMIT, "is 6 bytes");
        const char *listed = "";
        trp_os_list_folder(scratch_path(folder), append_name, &listed);
        assert_string_equal(listed, names[i]);
    }
}

static void a_failed_write_leaves_nothing_behind(void **state) {
    (void)state;
    scratch_path("failed/folder/");
    const trp_bytes content = {"x", 1};
    assert_fails(trp_os_write_file(&plain, scratch_path("failed/folder"), content), TRP_ERROR_IO, "cannot");
    assert_fails(trp_os_write_file(&plain, text_of("%sno/file", scratch_path("failed/")), content), TRP_ERROR_IO,
                 "cannot create");
    const char *listed = "";
    trp_os_list_folder(scratch_path("failed/"), append_name, &listed);
    assert_string_equal(listed, "folder");
    assert_ok(trp_os_write_file(&plain, TRP_OS_CHOOSE("/dev/null", "/dev/null", "NUL"), content));
}

static void what_is_absent_is_not_found(void **state) {
    (void)state;
    const char *nothing = "";
    const char *path = scratch_path("absent");
    assert_fails(trp_os_read_file(path, 1, append_piece, &nothing), TRP_ERROR_NOT_FOUND, "cannot open");
    assert_fails(trp_os_read_file(text_of("%s/a", path), 1, append_piece, &nothing), TRP_ERROR_NOT_FOUND,
                 "cannot open");
    trp_os_list_folder(path, append_name, &nothing);
    assert_string_equal(nothing, "");
    assert_null(trp_os_open_library("troupe-absent"));
    assert_contains(trp_error_message(), "troupe-absent");
}

static void a_library_gives_its_functions(void **state) {
    (void)state;
    void *library = trp_os_open_library(TRP_OS_CHOOSE("libm.so.6", "libSystem.B.dylib", "ucrtbase.dll"));
    assert_non_null(library);
    double (*round_down)(double) = (double (*)(double))trp_os_find_function(library, "floor");
    assert_true(round_down != NULL && round_down(2.5) == 2);
    assert_true(trp_os_find_function(library, "trp_absent") == NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_take_turns_under_a_mutex),
        cmocka_unit_test(a_wait_that_nobody_ends_sleeps_until_its_deadline),
        cmocka_unit_test(a_file_is_replaced_whole_under_any_name),
        cmocka_unit_test(a_failed_write_leaves_nothing_behind),
        cmocka_unit_test(what_is_absent_is_not_found),
        cmocka_unit_test(a_library_gives_its_functions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
