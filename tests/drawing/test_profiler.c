// A program's profile and its overlay. Nothing here depends on how long anything takes.
#include "frame/profiler.h"
#include "support/command_output.h"
#include "support/rig.h"
#include <math.h>
#include <string.h>

static trp_profile_frame frames[64];
static trp_zone zones[4096];
static size_t frame_count, zone_count;

static void list_all(const rig *on) {
    assert_ok(trp_renderer_finish(on->renderer));
    frame_count = trp_profile_list_frames(on->renderer, frames, COUNT_OF(frames));
    zone_count = trp_profile_list_zones(on->renderer, zones, COUNT_OF(zones));
    assert_true(frame_count <= COUNT_OF(frames) && zone_count <= COUNT_OF(zones));
}

static const trp_zone *find_zone(trp_zone_kind kind, const char *name, size_t skipped) {
    for (const trp_zone *zone = zones; zone < zones + zone_count; zone++) {
        if (zone->kind == kind && strcmp(zone->name, name) == 0 && skipped-- == 0) {
            return zone;
        }
    }
    return NULL;
}

static double end_of(const trp_zone *zone) {
    return zone->start + zone->seconds;
}

static rig *start_with_a_block(void **state) {
    rig *on = rig_start(*state);
    const trp_actor_desc block = block_desc(RED, (trp_rect){0, 0, RIG_SIDE, RIG_SIDE});
    assert_ok(trp_actor_create(on->scene, &block, NULL));
    assert_ok(trp_scene_wait(on->scene, INFINITY));
    return on;
}

static trp_image make_target(const rig *on) {
    trp_image target = {0};
    assert_ok(trp_image_create_target(on->renderer, &(trp_target_desc){.size = {64, 64}}, &target));
    return target;
}

static void draw_into(const rig *on, trp_image target) {
    assert_ok(trp_renderer_draw_into(on->renderer, target, &(trp_view){on->scene}, 1));
}

static void draw_frames(const rig *on, size_t count) {
    while (count-- > 0) {
        assert_ok(trp_scene_draw(on->scene));
    }
}

static void the_devices_time_covers_every_pass_and_view_of_a_frame(void **state) {
    rig *on = start_with_a_block(state);
    const trp_image target = make_target(on);
    assert_ok(trp_renderer_set_logical_screen(on->renderer, &(trp_logical_screen){{32, 32}, .pixelated = true}));
    assert_ok(trp_profile_start(on->renderer, NULL));
    for (int frame = 0; frame < 3; frame++) {
        draw_into(on, target);
        assert_ok(trp_renderer_draw(on->renderer, (trp_view[]){{on->scene}, {on->scene}, {on->scene}}, 3));
    }
    list_all(on);
    assert_int_equal(frame_count, 3);
    for (size_t frame = 0; frame < frame_count; frame++) {
        static const char *const names[] = {"target", "canvas", "screen"};
        double sum = 0;
        for (uint32_t pass = 0; pass < COUNT_OF(names); pass++) {
            const trp_zone *zone = find_zone(TRP_ZONE_PASS, names[pass], frame);
            assert_non_null(zone);
            assert_true(zone->pass == pass && zone->frame == frames[frame].number);
            assert_true(zone->seconds > 0 && zone->start >= frames[frame].start);
            sum += zone->seconds;
        }
        assert_near(frames[frame].stats.gpu_seconds, sum, 1e-12);
        double staged = 0;
        for (trp_work work = 0; work < TRP_WORK_COUNT; work++) {
            staged += frames[frame].stats.work_seconds[work];
        }
        assert_true(frames[frame].stats.driver_seconds <= staged);
        assert_true(frames[frame].passes == 3 && frames[frame].stats.draw_calls == 5);
        sum = 0;
        for (uint32_t view = 0; view < 3; view++) {
            const trp_zone *zone = find_zone(TRP_ZONE_VIEW, "canvas", 3 * frame + view);
            assert_non_null(zone);
            assert_true(zone->view == view && zone->pass == 1 && zone->seconds > 0);
            sum += zone->seconds;
        }
        assert_true(sum <= find_zone(TRP_ZONE_PASS, "canvas", frame)->seconds + 1e-12);
    }
    assert_null(find_zone(TRP_ZONE_VIEW, "screen", 0));
    assert_true(trp_renderer_frame_stats(on->renderer).gpu_seconds == frames[2].stats.gpu_seconds);
}

static void views_past_the_limit_count_as_the_last_and_a_profile_changes_no_pixel(void **state) {
    rig *on = start_with_a_block(state);
    trp_view views[TRP_MAX_TIMED_VIEWS + 3];
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        views[i] = (trp_view){on->scene, .viewport = {(float)(6 * i), (float)(5 * i), 9, 9}};
    }
    trp_picture pictures[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(i == 1 ? trp_profile_start(on->renderer, NULL) : TRP_OK);
        assert_ok(trp_renderer_capture(on->renderer, views, COUNT_OF(views), (trp_size){0}, &pictures[i]));
    }
    assert_int_equal(picture_difference(&pictures[0], &pictures[1]), 0);
    trp_picture_destroy(&pictures[0]);
    trp_picture_destroy(&pictures[1]);
    list_all(on);
    assert_int_equal(find_zone(TRP_ZONE_VIEW, "capture", TRP_MAX_TIMED_VIEWS - 1)->view, TRP_MAX_TIMED_VIEWS - 1);
    assert_null(find_zone(TRP_ZONE_VIEW, "capture", TRP_MAX_TIMED_VIEWS));
}

static void a_frame_of_many_passes_is_timed_whole(void **state) {
    rig *on = start_with_a_block(state);
    const trp_image target = make_target(on);
    assert_ok(trp_profile_start(on->renderer, NULL));
    for (int pass = 0; pass < 300; pass++) {
        draw_into(on, target);
    }
    draw_frames(on, 1);
    list_all(on);
    assert_non_null(find_zone(TRP_ZONE_PASS, "target", 299));
    assert_true(frames[0].passes == 301 && frames[0].stats.gpu_seconds > 0);
}

static void report(const trp_ticket *ticket, double start, double seconds) {
    ticket->report(ticket->context, &(trp_timed_span){ticket, .start = start, .seconds = seconds, .ends_pass = true});
}

static trp_ticket add_draw(trp_profiler *profiler, size_t sprites, bool is_last) {
    const trp_ticket ticket = trp_profiler_add_pass(profiler, "pass", sprites, true);
    trp_profiler_add_draw(profiler, &(trp_frame_stats){0}, is_last);
    return ticket;
}

static void with_no_profile_a_slow_target_and_its_upscale_are_still_one_time(void **state) {
    (void)state;
    trp_profiler profiler = {0};
    trp_profiler_meet_device(&profiler);
    const trp_ticket first[] = {add_draw(&profiler, 100000, false), add_draw(&profiler, 1, true)};
    const trp_ticket second[] = {add_draw(&profiler, 100000, false), add_draw(&profiler, 1, true)};
    report(&first[0], 0, 0.2);
    assert_true(trp_profiler_device_time(&profiler).seconds < 0);
    report(&first[1], 0, 0.002);
    report(&second[0], 0, 0.1);
    assert_near(trp_profiler_device_time(&profiler).seconds, 0.202, 1e-12);
    report(&second[1], 0, 0.003);
    assert_near(trp_profiler_device_time(&profiler).seconds, 0.103, 1e-12);
    // Occlusion weighs itself against the crowd's cost, and not the upscale's.
    assert_near(profiler.sprite_seconds, 1e-6, 1e-15);

    add_draw(&profiler, 1, false);
    const trp_ticket after_an_untimed_pass = add_draw(&profiler, 1, true);
    report(&after_an_untimed_pass, 0, 0.001);
    assert_near(trp_profiler_device_time(&profiler).seconds, 0.103, 1e-12);

    const trp_ticket only_targets = add_draw(&profiler, 1, false);
    report(&only_targets, 0, 0.007);
    assert_near(trp_profiler_device_time(&profiler).seconds, 0.007, 1e-12);
}

static void a_devices_clock_is_moved_to_the_hosts_whatever_it_counts_from(void **state) {
    (void)state;
    trp_profiler profiler = {.zones = {true, zones, COUNT_OF(zones)},
                             .record = &(trp_record){frames, COUNT_OF(frames)}};
    const double starts[] = {1e12, 0.5, 0.999, 0.001};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        const trp_ticket ticket = add_draw(&profiler, 1, true);
        report(&ticket, starts[i], 0);
        const double start = zones[profiler.zones.added - 1].start;
        assert_true(start >= ticket.submitted - 1e-3 && start <= trp_os_seconds() + 1e-3);
    }
}

static void zones_nest_as_they_ran_and_frames_leave_no_gap(void **state) {
    rig *on = start_with_a_block(state);
    trp_renderer *renderer = on->renderer;
    assert_ok(trp_profile_start(renderer, NULL));
    for (int frame = 0; frame < 2; frame++) {
        char name[] = "update";
        assert_ok(trp_profile_begin_zone(renderer, name));
        name[0] = 'X';
        assert_ok(trp_scene_advance(on->scene, 0.016));
        assert_ok(trp_profile_end_zone(renderer));
        assert_ok(trp_profile_begin_zone(renderer, "render"));
        draw_frames(on, 1);
        assert_ok(trp_profile_end_zone(renderer));
    }
    list_all(on);
    assert_int_equal(frame_count, 2);
    assert_near(frames[0].start + frames[0].seconds, frames[1].start, 1e-9);
    const trp_zone *update = find_zone(TRP_ZONE_PROGRAM, "update", 1);
    const trp_zone *render = find_zone(TRP_ZONE_PROGRAM, "render", 1);
    const trp_zone *advance = find_zone(TRP_ZONE_LIBRARY, "advance", 1);
    const trp_zone *draw = find_zone(TRP_ZONE_LIBRARY, "draw", 1);
    const trp_zone *batch = find_zone(TRP_ZONE_LIBRARY, "batch", 1);
    const double moments[] = {frames[1].start,
                              update->start,
                              advance->start,
                              end_of(advance),
                              end_of(update),
                              render->start,
                              draw->start,
                              batch->start,
                              end_of(batch),
                              end_of(draw),
                              frames[1].start + frames[1].seconds,
                              end_of(render)};
    for (size_t i = 1; i < COUNT_OF(moments); i++) {
        assert_true(moments[i] >= moments[i - 1] - 1e-9);
    }
    assert_true(batch->seconds == frames[1].stats.work_seconds[TRP_WORK_BATCH]);
    assert_non_null(find_zone(TRP_ZONE_LIBRARY, "finish", 0));
}

static void a_program_marks_frames_of_several_draws_or_of_targets_alone(void **state) {
    rig *on = start_with_a_block(state);
    const trp_image target = make_target(on);
    assert_ok(trp_profile_start(on->renderer, NULL));
    draw_into(on, target);
    assert_fails(trp_profile_save(on->renderer, scratch_path("none.json")), TRP_ERROR_NOT_FOUND,
                 "trp_profile_end_frame");
    assert_ok(trp_profile_end_frame(on->renderer));
    assert_ok(trp_profile_end_frame(on->renderer));
    for (size_t draws = 2; draws <= 3; draws++) {
        assert_ok(trp_profile_begin_frame(on->renderer));
        assert_ok(trp_profile_begin_frame(on->renderer));
        draw_frames(on, draws);
    }
    assert_ok(trp_profile_end_frame(on->renderer));
    draw_frames(on, 1);
    list_all(on);
    assert_int_equal(frame_count, 4);
    assert_true(frames[0].passes == 1 && frames[1].passes == 2 && frames[2].passes == 3 && frames[3].passes == 1);
    assert_int_equal(frames[2].stats.drawn, 3);
}

static void the_ring_keeps_the_newest_whole_frames(void **state) {
    rig *on = start_with_a_block(state);
    assert_ok(trp_profile_start(on->renderer, &(trp_profile_desc){.frames = 5}));
    draw_frames(on, 12);
    list_all(on);
    assert_true(frame_count == 5 && frames[0].number == 7 && frames[4].number == 11);
    assert_true(find_zone(TRP_ZONE_LIBRARY, "draw", 4) != NULL && find_zone(TRP_ZONE_LIBRARY, "draw", 5) == NULL);

    assert_ok(trp_profile_start(on->renderer, &(trp_profile_desc){.zones = 20}));
    draw_frames(on, 12);
    assert_ok(trp_profile_stop(on->renderer));
    draw_frames(on, 3);
    list_all(on);
    assert_in_range(frame_count, 1, 4);
    assert_int_equal(frames[frame_count - 1].number, 23);
    assert_non_null(find_zone(TRP_ZONE_LIBRARY, "images", frame_count - 1));

    assert_ok(trp_profile_start(on->renderer, &(trp_profile_desc){.zones = 1}));
    draw_frames(on, 2);
    assert_fails(trp_profile_encode(on->renderer, &(trp_file){0}), TRP_ERROR_NOT_FOUND, "start it with more");
}

static void recording_allocates_nothing_and_with_no_profile_nothing_is_kept(void **state) {
    rig *on = start_with_a_block(state);
    draw_frames(on, 3);
    for (int is_on = 0; is_on < 2; is_on++) {
        assert_ok(is_on ? trp_profile_start(on->renderer, &(trp_profile_desc){.frames = 8}) : TRP_OK);
        const size_t requests = on->memory.requests;
        assert_ok(trp_profile_begin_zone(on->renderer, "all"));
        draw_frames(on, 50);
        assert_ok(trp_profile_end_zone(on->renderer));
        assert_int_equal(on->memory.requests, requests);
        assert_int_equal(trp_profile_list_frames(on->renderer, NULL, 0), is_on ? 8 : 0);
    }
}

static void mistakes_are_refused_whether_or_not_it_records_and_keep_the_record(void **state) {
    rig *on = start_with_a_block(state);
    trp_renderer *renderer = on->renderer;
    assert_fails(trp_profile_encode(renderer, &(trp_file){0}), TRP_ERROR_NOT_FOUND, "trp_profile_start");
    assert_fails(trp_profile_end_zone(renderer), TRP_ERROR_ARGUMENT, "no zone is open");
    for (int depth = 0; depth < TRP_MAX_ZONE_DEPTH; depth++) {
        assert_ok(trp_profile_begin_zone(renderer, "early"));
    }
    assert_fails(trp_profile_begin_zone(renderer, "deep"), TRP_ERROR_LIMIT, "TRP_MAX_ZONE_DEPTH");
    assert_ok(trp_profile_start(renderer, NULL));
    assert_ok(trp_profile_end_zone(renderer));
    draw_frames(on, 2);
    assert_fails(trp_profile_start(renderer, &(trp_profile_desc){UINT32_MAX}), TRP_ERROR_LIMIT, "at most");
    for (size_t request = 1; request <= 4; request++) {
        on->memory.fail_at = on->memory.requests + request;
        assert_fails(trp_profile_start(renderer, NULL), TRP_ERROR_OUT_OF_MEMORY, "");
    }
    assert_fails(trp_profile_save(renderer, "/absent/trace.json"), TRP_ERROR_IO, "/absent/trace.json");
    list_all(on);
    assert_int_equal(frame_count, 2);
    assert_null(find_zone(TRP_ZONE_PROGRAM, "early", 0));
}

static void a_profile_goes_on_over_a_lost_device(void **state) {
    rig *on = start_with_a_block(state);
    assert_ok(trp_profile_start(on->renderer, NULL));
    draw_frames(on, 1);
    assert_ok(trp_renderer_finish(on->renderer));
    on->device.lost = true;
    draw_frames(on, 2);
    list_all(on);
    assert_true(on->device.opens == 2 && frame_count == 3 && frames[2].stats.gpu_seconds > 0);
}

static const cJSON *find_event(const cJSON *trace, const char *category, const char *key) {
    for (const cJSON *event = cJSON_GetObjectItem(trace, "traceEvents")->child; event != NULL; event = event->next) {
        if (cJSON_HasObjectItem(event, key) && strcmp(json_text_at(event, key), category) == 0) {
            return event;
        }
    }
    fail_msg("no event has %s %s", key, category);
    return NULL;
}

static void the_trace_is_json_with_real_starts_and_names_as_text(void **state) {
    rig *on = start_with_a_block(state);
    const char *odd = "\"}]<b>\\\n\x1b\xff勇者";
    assert_ok(trp_profile_start(on->renderer, &(trp_profile_desc){.name = odd, .process = 7}));
    assert_ok(trp_profile_begin_zone(on->renderer, text_of("%s%47s勇者", odd, "")));
    assert_ok(trp_profile_end_zone(on->renderer));
    draw_frames(on, 1);
    list_all(on);
    assert_ok(trp_profile_save(on->renderer, scratch_path("trace.json")));
    const command_run saved = run_command("cat trace.json");
    assert_null(strpbrk(saved.out, "\x1b\xff"));
    const cJSON *trace = json_printed_by(saved);
    const char *cleaned = "\"}]<b>\\\n\x1b\xef\xbf\xbd勇者";
    assert_string_equal(json_text_at(cJSON_GetObjectItem(find_event(trace, "process_name", "name"), "args"), "name"),
                        cleaned);
    const cJSON *zone = find_event(trace, "program", "cat");
    assert_string_equal(json_text_at(zone, "name"), text_of("%s%47s", cleaned, ""));
    assert_int_equal(json_number_at(zone, "pid"), 7);
    assert_near(json_number_at(zone, "ts") / 1e6, zones[0].start, 1e-8);
    const cJSON *frame = find_event(trace, "frame", "cat");
    assert_near(json_number_at(frame, "dur") / 1e6, frames[0].seconds, 1e-8);
    assert_near(json_number_at(cJSON_GetObjectItem(frame, "args"), "gpu_ms") / 1e3, frames[0].stats.gpu_seconds, 1e-8);
    assert_string_equal(json_text_at(find_event(trace, "view", "cat"), "name"), "screen, view 0");
}

static void a_long_name_is_cut_between_characters(void **state) {
    (void)state;
    for (int padding = TRP_ZONE_NAME_SIZE - 5; padding < TRP_ZONE_NAME_SIZE; padding++) {
        trp_zone zone;
        trp_zone_set_name(&zone, text_of("%*s😀!", padding, ""));
        assert_string_equal(zone.name, text_of("%*s%s", padding, "", padding == TRP_ZONE_NAME_SIZE - 5 ? "😀" : ""));
    }
}

static size_t pixels_covered_on_screen(const rig *on) {
    static trp_rgba pixels[240][320];
    const trp_cpu_target screen = {pixels, {320, 240}, .clears = true};
    assert_ok(trp_cpu_draw(on->renderer, &screen, &(trp_view){on->scene}, 1));
    return (size_t)320 * 240 - count_pixels_of(&(trp_picture){320, 240, (uint8_t *)pixels}, CLEAR);
}

static void the_statistics_show_on_the_screen_alone_and_count_nothing_of_their_own(void **state) {
    (void)state;
    rig own = {.desc = stage_renderer_desc(TRP_BACKEND_CPU)};
    own.desc.size = (trp_size){320, 240};
    assert_ok(trp_renderer_create(&own.desc, &own.renderer));
    assert_ok(trp_scene_create(own.renderer, NULL, &own.scene));
    assert_ok(trp_renderer_show_statistics(own.renderer, true));
    assert_int_equal(pixels_covered_on_screen(&own), 0);
    assert_in_range(pixels_covered_on_screen(&own), 140 * 120, 180 * 140);
    const trp_frame_stats stats = trp_renderer_frame_stats(own.renderer);
    assert_true(stats.actors == 0 && stats.drawn == 0 && stats.draw_calls == 0 && stats.hidden == 0);
    trp_picture captured;
    assert_ok(trp_scene_capture(own.scene, (trp_size){0}, &captured));
    assert_int_equal(count_pixels_of(&captured, CLEAR), 320 * 240);
    trp_picture_destroy(&captured);

    trp_scene *overlay = NULL;
    assert_ok(trp_renderer_get_overlay(own.renderer, &overlay));
    const trp_shape note = trp_shape_rectangle((trp_box){0, 200, 10, 10}, (trp_rgb){255, 0, 0});
    assert_ok(trp_shape_create(overlay, &note, NULL));
    assert_ok(trp_renderer_show_statistics(own.renderer, false));
    assert_int_equal(pixels_covered_on_screen(&own), 100);
    assert_ok(trp_renderer_show_statistics(own.renderer, true));
    trp_scene_destroy(overlay);
    assert_int_equal(pixels_covered_on_screen(&own) + pixels_covered_on_screen(&own), 0);
    assert_int_equal(trp_renderer_cache_stats(own.renderer).images, 0);
    trp_renderer_destroy(own.renderer);
}

static void the_statistics_survive_each_failed_allocation(void **state) {
    rig *on = *state;
    bool refused = true;
    for (size_t request = 1; refused; request++) {
        rig_start(on);
        on->memory.fail_at = on->memory.requests + request;
        for (int frame = 0; frame < 3; frame++) {
            trp_result result = trp_renderer_show_statistics(on->renderer, true);
            result = result == TRP_OK ? trp_scene_draw(on->scene) : result;
            assert_true(result == TRP_OK || result == TRP_ERROR_OUT_OF_MEMORY);
        }
        refused = meter_has_refused(&on->memory);
        on->memory.fail_at = 0;
        draw_frames(on, 2);
        trp_scene *overlay = NULL;
        assert_ok(trp_renderer_get_overlay(on->renderer, &overlay));
        assert_in_range(trp_scene_actor_count(overlay), 100, 200);
        rig_stop(on);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_EACH(the_devices_time_covers_every_pass_and_view_of_a_frame),
        RIG_EACH(views_past_the_limit_count_as_the_last_and_a_profile_changes_no_pixel),
        RIG_EACH(a_frame_of_many_passes_is_timed_whole),
        cmocka_unit_test(with_no_profile_a_slow_target_and_its_upscale_are_still_one_time),
        cmocka_unit_test(a_devices_clock_is_moved_to_the_hosts_whatever_it_counts_from),
        RIG_NULL(zones_nest_as_they_ran_and_frames_leave_no_gap),
        RIG_NULL(a_program_marks_frames_of_several_draws_or_of_targets_alone),
        RIG_NULL(the_ring_keeps_the_newest_whole_frames),
        RIG_NULL(recording_allocates_nothing_and_with_no_profile_nothing_is_kept),
        RIG_NULL(mistakes_are_refused_whether_or_not_it_records_and_keep_the_record),
        RIG_EACH(a_profile_goes_on_over_a_lost_device),
        RIG_ONE(the_trace_is_json_with_real_starts_and_names_as_text),
        cmocka_unit_test(a_long_name_is_cut_between_characters),
        cmocka_unit_test(the_statistics_show_on_the_screen_alone_and_count_nothing_of_their_own),
        RIG_NULL(the_statistics_survive_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
