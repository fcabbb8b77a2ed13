#include "support/demo.h"

demo_result usual_demo;

demo_figures demo_figures_of(command_run run) {
    const cJSON *json = json_printed_by(run);
    const cJSON *hero = cJSON_GetObjectItem(json, "hero");
    assert_int_equal(cJSON_GetArraySize(hero), 2);
    return (demo_figures){
        .actors = json_number_at(json, "actors"),
        .draw_calls = json_number_at(json, "draw_calls"),
        .images = json_number_at(json, "images"),
        .hero = {(float)cJSON_GetArrayItem(hero, 0)->valuedouble, (float)cJSON_GetArrayItem(hero, 1)->valuedouble},
        .backend = text_of("%s", json_text_at(json, "backend")),
    };
}

demo_result run_demo(const char *options) {
    demo_result result = {demo_figures_of(run_command("troupe demo -o taken.png --json --validate --backend %s %s",
                                                      trp_backend_name(USUAL_BACKEND), options))};
    assert_ok(trp_picture_load(scratch_path("taken.png"), NULL, &result.picture));
    return result;
}

double share_changed(const trp_picture *first, const trp_picture *second) {
    return (double)count_differing_pixels(first, second, 2) / first->width / first->height;
}

int run_usual_demo(void **state) {
    (void)state;
    usual_demo = run_demo("--seconds 1");
    return 0;
}

int free_usual_demo(void **state) {
    (void)state;
    trp_picture_destroy(&usual_demo.picture);
    return 0;
}
