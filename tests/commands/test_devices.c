// `troupe devices`, and commands on a machine that lacks a backend.
#include "support/command_output.h"

// Each loader is pointed at a list of drivers that does not exist.
#define NO_VULKAN "VK_ICD_FILENAMES=none.json VK_DRIVER_FILES=none.json "
#define NO_GL "__EGL_VENDOR_LIBRARY_FILENAMES=none.json "

static const cJSON *list_at(const cJSON *object, const char *key) {
    const cJSON *list = cJSON_GetObjectItemCaseSensitive(object, key);
    assert_true(cJSON_IsArray(list));
    return list;
}

static void each_listed_device_can_be_chosen(void **state) {
    (void)state;
    cJSON *listed = cJSON_Duplicate(json_printed_by(run_command("troupe devices --json")), true);
    assert_int_equal(cJSON_GetArraySize(list_at(listed, "unusable")), 0);
    assert_true(cJSON_GetArraySize(list_at(listed, "devices")) >= 2);
    const char *table = run_command("troupe devices").out;
    for (const cJSON *device = list_at(listed, "devices")->child; device != NULL; device = device->next) {
        const char *backend = json_text_at(device, "backend");
        const cJSON *figures =
            json_printed_by(run_command("troupe render hero.png -o a.png --json --backend %s --device %.0f", backend,
                                        json_number_at(device, "index")));
        assert_string_equal(json_text_at(figures, "backend"), backend);
        assert_string_equal(json_text_at(figures, "device"), json_text_at(device, "name"));
        assert_contains(table, json_text_at(device, "name"));
    }
    cJSON_Delete(listed);
}

static void a_device_that_does_not_exist_is_a_failure(void **state) {
    (void)state;
    assert_exit(run_command("troupe render hero.png -o a.png --device 99"), 1, "99");
}

static void a_missing_backend_is_listed_with_its_reason_and_a_device_number_is_the_others(void **state) {
    (void)state;
    const cJSON *unusable = list_at(json_printed_by(run_command(NO_VULKAN "troupe devices --json")), "unusable");
    assert_int_equal(cJSON_GetArraySize(unusable), 1);
    assert_string_equal(json_text_at(unusable->child, "backend"), "vulkan");
    assert_string_not_equal(json_text_at(unusable->child, "reason"), "");
    const cJSON *figures = json_printed_by(run_command(NO_VULKAN "troupe render hero.png -o a.png --device 0 --json"));
    assert_string_equal(json_text_at(figures, "backend"), "gl");
}

static void with_no_driver_the_cpu_draws(void **state) {
    (void)state;
    static const char *const commands[] = {"devices", "check plain", "render hero.png -o a.png --json",
                                           "bench crowd --actors 1 --frames 1"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const command_run run = run_command(NO_VULKAN NO_GL "troupe %s", commands[i]);
        assert_exit(run, 0, "");
        assert_contains(run.out, "CPU (");
    }
}

static void with_no_driver_a_device_number_gives_both_reasons_and_exit_1(void **state) {
    (void)state;
    const command_run run = run_command(NO_VULKAN NO_GL "troupe render hero.png -o none.png --device 0");
    assert_exit(run, 1, "Vulkan");
    assert_contains(run.err, "EGL");
    assert_int_equal(run_command("test -e none.png").status, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_listed_device_can_be_chosen),
        cmocka_unit_test(a_device_that_does_not_exist_is_a_failure),
        cmocka_unit_test(a_missing_backend_is_listed_with_its_reason_and_a_device_number_is_the_others),
        cmocka_unit_test(with_no_driver_the_cpu_draws),
        cmocka_unit_test(with_no_driver_a_device_number_gives_both_reasons_and_exit_1),
    };
    return cmocka_run_group_tests(tests, write_hero_sheet, NULL);
}
