// scene.h.
#include "stress/values.h"
#include <string.h>

void open_scene(void) {
    const trp_scene_desc desc = {
        {9, 9, 9, ONE_OF(uint8_t, 0, 255)}, one_in(2) ? any_float(1, 16) : 0, (uint32_t)any_int(0, 40)};
    const bool has_desc = run.expected.invalid || !one_in(4);
    trp_scene *scene = NULL;
    if (CALL(trp_scene_create(the_renderer(), has_desc ? &desc : NULL, OUTPUT(&scene)))) {
        *run.scene = (scene_slot){scene, ++run.serials, run.renderer};
    }
}

void close_scene(void) {
    if (run.scene->world != NULL && one_in(2)) {
        PLAIN_CALL(trp_world_destroy(run.scene->world));
    } else {
        PLAIN_CALL(trp_scene_destroy(run.scene->scene));
    }
    end_handles_of(run.scene->serial);
    *run.scene = (scene_slot){0};
}

static void read_events(void) {
    const trp_events events = PLAIN_CALL(trp_scene_events(the_scene()));
    for (size_t i = 0; i < events.count; i++) {
        const trp_event *event = &events.items[i];
        INSIST(event->kind <= TRP_EVENT_EMITTER_ENDED && event->text != NULL && strlen(event->text) < 100000);
        insist(event->result == TRP_OK || event->text[0] != '\0', "a failure has a message");
    }
}

static void check_expired_are_gone(void) {
    const trp_events events = trp_scene_events(run.scene->scene);
    for (size_t i = 0; i < events.count; i++) {
        INSIST(events.items[i].kind != TRP_EVENT_EXPIRED || !trp_actor_exists(run.scene->scene, events.items[i].actor));
    }
}

static void advance(void) {
    if (SETTLING_CALL(trp_scene_advance(the_scene(), any_seconds(0.4)))) {
        run.scene->awaits_sheet = false;
        check_expired_are_gone();
    }
    read_events();
}

static void draw(void) {
    SETTLING_CALL(trp_scene_draw(the_scene()));
}

static void capture(void) {
    trp_picture picture = {0};
    SETTLING_CALL(trp_scene_capture(the_scene(), one_in(2) ? any_size(64) : (trp_size){0}, OUTPUT(&picture)));
    trp_picture_destroy(&picture);
}

static void wait_for_scene(void) {
    SETTLING_CALL(trp_scene_wait(the_scene(), any_patience()));
}

static void set_scene(void) {
    CALL(trp_scene_set_paused(the_scene(), one_in(4)));
    CALL(trp_scene_set_background(the_scene(), (trp_rgba){1, 2, 3, roll_byte(&run.rolls)}));
}

static void set_camera(void) {
    const trp_camera camera = one_in(4) ? PLAIN_CALL(trp_camera_default()) : any_camera();
    CALL(trp_scene_set_camera(the_scene(), NEEDED(&camera)));
}

static void read_scene(void) {
    const trp_scene *scene = the_scene();
    const trp_progress progress = PLAIN_CALL(trp_scene_progress(scene));
    INSIST(progress.ready + progress.failed <= progress.total);
    INSIST(PLAIN_CALL(trp_scene_time(scene)) >= 0 && PLAIN_CALL(trp_scene_camera(scene)).zoom > 0);
    INSIST(PLAIN_CALL(trp_scene_actor_count(scene)) == 0 || scene != NULL);
}

static trp_layer_desc any_layer_desc(void) {
    trp_layer_desc desc = PLAIN_CALL(trp_layer_desc_default());
    desc.order = any_int(-2, 2);
    desc.y_sorted = one_in(2);
    desc.visible = !one_in(6);
    desc.opacity = any_float(0.3, 2);
    desc.offset = any_vec2(-10, 10);
    desc.parallax = one_in(3) ? any_vec2(0, 2) : desc.parallax;
    desc.screen_space = one_in(5);
    desc.time_scale = one_in(2) ? any_float(0, 3) : desc.time_scale;
    desc.effect.id = one_in(2) && (holds_any(EFFECT) || is_odd()) ? any_handle(EFFECT) : 0;
    desc.parameters[below(TRP_EFFECT_PARAMETERS)] = any_float(0, 1);
    return desc;
}

static void create_layer(void) {
    const trp_layer_desc desc = any_layer_desc();
    trp_layer layer = {0};
    if (CALL(trp_layer_create(the_scene(), NEEDED(&desc), OUTPUT(&layer)))) {
        keep_handle(LAYER, layer.id, LIFE_HELD);
    }
}

static void set_layer(void) {
    trp_layer_desc desc = any_layer_desc();
    CALL(trp_layer_set(the_scene(), any_layer(), NEEDED(&desc)));
    CALL(trp_layer_get(the_scene(), any_layer(), OUTPUT(&desc)));
}

static void hold_sheet(void) {
    trp_scene *scene = the_scene();
    trp_sheet *sheet = any_sheet();
    CALL(trp_scene_hold_sheet(scene, NEEDED(sheet)));
    CALL(trp_scene_drop_sheet(scene, NEEDED(one_in(2) ? sheet : any_sheet())));
}

// A real device would compile for seconds.
static void warm_up(void) {
    if (run.backend == TRP_BACKEND_NULL) {
        SETTLING_CALL(trp_scene_warm_up(the_scene(), any_enum(TRP_USE_ALL + 1)));
    }
}

const step scene_steps[] = {
    {close_scene, 1}, {advance, 20},
    {read_events, 3}, {draw, 20},
    {capture, 3},     {wait_for_scene, 10},
    {set_scene, 2},   {set_camera, 4},
    {read_scene, 2},  {create_layer, 3},
    {set_layer, 5},   {hold_sheet, 2},
    {warm_up, 2},     {0},
};
