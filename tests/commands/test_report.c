// `troupe report`, on traces whose times are made up, and on stored ones.
#include "support/command_output.h"

#include <string.h>

#define STORED "'" SOURCE_FOLDER "'/tests/commands/stored/"

static const char *events;

// Times are milliseconds. Events are put in front, so that the trace is in no useful order.
static void add_slice(const char *category, const char *name, double start, double length, const char *arguments) {
    events =
        text_of("{\"ph\":\"X\",\"pid\":1,\"cat\":\"%s\",\"name\":\"%s\",\"ts\":%.3f,\"dur\":%.3f,\"args\":{%s}},%s",
                category, name, 1e12 + start * 1000, length * 1000, arguments, events);
}

static const char *report_on_events(void) {
    write_text("t.json", text_of("{\"otherData\":{\"troupe_trace\":1},\"traceEvents\":[%s"
                                 "{\"ph\":\"X\",\"pid\":1,\"cat\":\"audio\",\"name\":\"mix\"},7]}",
                                 events));
    assert_exit(run_command("troupe report t.json -o t.html"), 0, "");
    return read_bytes(scratch_path("t.html")).data;
}

typedef struct made_up_frame {
    double paths, unnamed, submit; ///< Beyond the usual.
    const char *figures;
} made_up_frame;

// A usual frame takes 10 ms: an update of 4 with 1 of paths in it, 2 in no zone, and a draw of 4 with 3 of submit.
static double add_frame(double start, int number, made_up_frame extra) {
    const double draw = start + 6 + extra.paths + extra.unnamed;
    const double end = draw + 4 + extra.submit;
    add_slice("frame", "frame", start, end - start,
              text_of("\"frame\":%d,%s", number,
                      extra.figures != NULL ? extra.figures : "\"compiles\":0,\"upload_bytes\":100"));
    add_slice("program", "update", start, 4 + extra.paths, "");
    add_slice("program", "paths", start + 1, 1 + extra.paths, "");
    add_slice("library", "draw", draw, end - draw, "");
    add_slice("library", "submit", draw + 1, end - draw - 1, "");
    add_slice("pass", "target", draw + 1, 2 + extra.submit, "");
    add_slice("view", "target, view 1", draw + 2, 1 + extra.submit, "");
    return end;
}

static const char *row_of(const char *page, int frame) {
    const char *row = strstr(page, text_of("<tr><td>%d<td>", frame));
    assert_non_null(row);
    return text_of("%.*s", (int)strcspn(row, "\n"), row);
}

static void the_worst_frames_come_first_each_with_its_cause(void **state) {
    (void)state;
    const made_up_frame extras[30] = {
        [3] = {.paths = 40},
        [11] = {.submit = 200, .figures = "\"upload_bytes\":5000000"},
        [17] = {.unnamed = 15},
        [29] = {.submit = 30, .figures = "\"compiles\":2"},
    };
    events = "";
    double start = 0;
    for (int i = 0; i < 30; i++) {
        start = add_frame(start, 100 + i, extras[i]);
    }
    const char *page = report_on_events();
    assert_contains(page, "<dt>Frames<dd>30<");
    assert_contains(page, "<dt>Median<dd>10.000 ms<");
    assert_contains(page, "<dt>Over twice the median<dd>4<");
    assert_true(strstr(page, "<tr><td>111<") < strstr(page, "<tr><td>103<"));
    assert_true(strstr(page, "<tr><td>103<") < strstr(page, "<tr><td>129<"));
    assert_int_equal(count_text(page, "About as long as usual"), 6);

    assert_string_equal(row_of(page, 103),
                        "<tr><td>103<td>0.03<td>50.000<td>-<td>+40.000 ms in program: <b>paths</b><td>");
    assert_contains(row_of(page, 111), "<td>+200.000 ms in library: <b>submit</b> (");
    assert_contains(row_of(page, 111),
                    "+200.000 ms in device: <b>target</b><br>+200.000 ms in device: <b>target, view 1</b>"
                    "<td>bytes uploaded: 5,000,000 <small>usually 100</small>");
    assert_contains(row_of(page, 117), "<td>+15.000 ms in program: <b>in no zone</b><td>");
    assert_contains(row_of(page, 129), "shader to compile");
    assert_null(strstr(row_of(page, 129), "device"));

    // Each zone's own time, less those inside it.
    assert_contains(strstr(page, "<span>update</span>"), "</div><span>3.000 ms</span>");
    assert_contains(strstr(page, "<span>paths</span>"), "</div><span>2.333 ms</span>");
    assert_null(strstr(page, "mix"));
}

static void a_zone_that_spans_frames_is_shared_among_them(void **state) {
    (void)state;
    events = "";
    add_slice("program", "level", -5, 1000, "");
    add_slice("program", "save", 25, 30, "");
    const double ends[] = {0, 10, 20, 30, 60, 70};
    for (int i = 0; i < 5; i++) {
        add_slice("frame", "frame", ends[i], ends[i + 1] - ends[i], "");
    }
    const char *page = report_on_events();
    assert_contains(row_of(page, 3), "<td>+25.000 ms in program: <b>save</b><td>");
    assert_contains(strstr(page, "<span>level</span>"), "</div><span>8.000 ms</span>");
    assert_null(strstr(page, "in no zone"));
}

static void a_frame_of_no_length_gives_a_page_of_plain_numbers(void **state) {
    (void)state;
    events = "";
    add_slice("frame", "frame", 0, 0, "\"gpu_ms\":1e999,\"drawn\":-4");
    add_slice("program", "none", 0, 0, "");
    const char *page = report_on_events();
    assert_true(strstr(page, "nan") == NULL && strstr(page, "inf") == NULL);
}

static void stored_traces_open_whole(void **state) {
    (void)state;
    assert_exit(run_command("troupe report " STORED "bench-1.6-trace.json -o old.html"), 0, "");
    const char *page = read_bytes(scratch_path("old.html")).data;
    assert_contains(page, "<h2>smoke</h2>\n<p>Drawn by cpu on CPU (");
    assert_contains(page, "<dt>Frames<dd>3<");
    assert_contains(page, "<span>submit</span>");
    assert_exit(run_command("troupe report " STORED "trace-v1.json -o v1.html"), 0, "");
    page = read_bytes(scratch_path("v1.html")).data;
    assert_contains(page, "<h2>Fold</h2>\n<p>Drawn by cpu on CPU (");
    static const char *const parts[] = {"<dt>Device, median",  "<span>update</span>",         "<span>advance</span>",
                                        "<span>screen</span>", "<span>screen, view 0</span>", "<dt>Draw calls<dd>1<"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        assert_contains(page, parts[i]);
    }
}

static void each_process_of_a_benchmarks_trace_has_its_own_device(void **state) {
    (void)state;
    assert_exit(run_command("troupe bench army --actors 9 --frames 4 --sweep backend=null,cpu --trace b.json && "
                            "troupe report b.json -o b.html"),
                0, "");
    const char *page = read_bytes(scratch_path("b.html")).data;
    assert_contains(page, "<h2>army backend=null</h2>\n<p>Drawn by null on ");
    assert_contains(page, "<h2>army backend=cpu</h2>\n<p>Drawn by cpu on ");
    assert_int_equal(count_text(page, "<dt>Frames<dd>4<"), 2);
    assert_int_equal(count_text(page, "<dt>Device, median"), 1);
}

static void what_is_no_trace_is_refused_by_name_and_nothing_is_written(void **state) {
    (void)state;
    static const char *const files[][2] = {
        {"{\"traceEvents\":[\n{\"ph\":", "line 2: is not valid JSON"},
        {"[{\"scene\": \"smoke\"}]", "has no \"traceEvents\""},
        {"{\"traceEvents\":[{\"ph\":\"X\",\"name\":\"Paint\",\"ts\":1,\"dur\":1}]}", "has no frames of troupe's"},
        {"{\"traceEvents\":[0,{\"ph\":\"X\",\"name\":\"frame\",\"ts\":1,\"dur\":-1}]}", "traceEvents[1] \"frame\": "},
        {"{\"otherData\":{\"troupe_trace\":2},\"traceEvents\":[]}", "is a trace of version 2"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_text("bad.json", files[i][0]);
        assert_exit(run_command("troupe report bad.json -o bad.html"), 1, text_of("troupe: bad.json: %s", files[i][1]));
    }
    assert_int_equal(run_command("test -e bad.html").status, 1);
    assert_exit(run_command("troupe report bad.json"), 2, "-o FILE.html is missing");
    assert_exit(run_command("troupe report bad.json -o ./bad.json"), 2, "would replace the trace");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_worst_frames_come_first_each_with_its_cause),
        cmocka_unit_test(a_zone_that_spans_frames_is_shared_among_them),
        cmocka_unit_test(a_frame_of_no_length_gives_a_page_of_plain_numbers),
        cmocka_unit_test(stored_traces_open_whole),
        cmocka_unit_test(each_process_of_a_benchmarks_trace_has_its_own_device),
        cmocka_unit_test(what_is_no_trace_is_refused_by_name_and_nothing_is_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
