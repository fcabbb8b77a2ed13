// Emitters: a fire, a wisp that leaves a trail, and fireworks. A click sets off one more.
#include <stdio.h>
#include <troupe/troupe.h>
#include <troupe/window.h>

static const float UP = -1.5708F;

// Every particle here is the same soft white spot, which adds its light to the night.
static bool add_emitter(trp_scene *scene, trp_sheet *props, trp_vec2 position, const trp_emitter_desc *emitter,
                        trp_actor *actor) {
    trp_actor_desc spot = trp_actor_desc_default();
    spot.source = (trp_source){.sheet = props, .name = "glow1_0"};
    spot.position = position;
    spot.blend = TRP_BLEND_ADD;
    spot.filter = TRP_FILTER_LINEAR;
    return trp_actor_create(scene, &spot, actor) == TRP_OK && trp_actor_set_emitter(scene, *actor, emitter) == TRP_OK;
}

static bool add_fire(trp_scene *scene, trp_sheet *props) {
    trp_emitter_desc fire = trp_emitter_desc_default();
    fire.rate = 160;
    fire.area = (trp_vec2){70, 10};
    fire.life = (trp_range){0.6F, 1.3F};
    fire.speed = (trp_range){30, 90};
    fire.direction = (trp_range){UP - 0.4F, UP + 0.4F};
    fire.gravity = (trp_vec2){0, -200};
    fire.stages[0] = (trp_particle_stage){1.5F, {255, 190, 70, 90}};
    fire.stages[1] = (trp_particle_stage){1.2F, {255, 90, 20, 170}};
    fire.stages[2] = (trp_particle_stage){0.3F, {160, 20, 20, 0}};
    fire.stage_count = 3;
    trp_actor_desc hearth = trp_actor_desc_default();
    hearth.sheet = props;
    hearth.clip = "campfire1";
    hearth.position = (trp_vec2){640, 650};
    hearth.scale = (trp_vec2){6, 6};
    return trp_actor_create(scene, &hearth, NULL) == TRP_OK &&
           add_emitter(scene, props, (trp_vec2){640, 620}, &fire, &(trp_actor){0});
}

// Particles stay where they were born, so an emitter that moves leaves a trail.
static bool add_wisp(trp_scene *scene, trp_sheet *props) {
    trp_emitter_desc trail = trp_emitter_desc_default();
    trail.rate = 300;
    trail.life = (trp_range){0.5F, 1.5F};
    trail.speed = (trp_range){0, 30};
    trail.gravity = (trp_vec2){0, 50};
    trail.stages[0] = (trp_particle_stage){0.6F, {110, 255, 220, 200}};
    trail.stages[1] = (trp_particle_stage){0.1F, {40, 90, 255, 60}};
    trail.stage_count = 2;
    const trp_tween flight = {.property = TRP_TWEEN_POSITION,
                              .to.position = {1130, 400},
                              .seconds = 3,
                              .ease = TRP_EASE_SINE_IN_OUT,
                              .repeat = TRP_REPEAT_BACK_AND_FORTH};
    trp_actor wisp = {0};
    return add_emitter(scene, props, (trp_vec2){150, 520}, &trail, &wisp) &&
           trp_actor_tween(scene, wisp, &flight) == TRP_OK;
}

// With no interval it bursts once, and its actor goes with the last spark.
static bool add_firework(trp_scene *scene, trp_sheet *props, trp_vec2 position, trp_rgba color, double interval) {
    trp_emitter_desc sparks = trp_emitter_desc_default();
    sparks.burst = 400;
    sparks.burst_interval = interval;
    sparks.expires = true;
    sparks.life = (trp_range){1, 2};
    sparks.speed = (trp_range){60, 380};
    sparks.gravity = (trp_vec2){0, 70};
    sparks.drag = 2;
    sparks.stages[0] = (trp_particle_stage){0.35F, color};
    sparks.stages[1] = (trp_particle_stage){0, color};
    sparks.stage_count = 2;
    sparks.seed = (uint32_t)(int32_t)position.x;
    return add_emitter(scene, props, position, &sparks, &(trp_actor){0});
}

int main(void) {
    trp_sheet *props = NULL;
    trp_window *window = NULL;
    trp_scene *scene = NULL;
    const trp_scene_desc night = {.background = {16, 14, 36, 255}};
    bool ok = trp_sheet_load("samples/kumo/props.json", NULL, &props) == TRP_OK &&
              trp_window_create(&(trp_window_desc){.title = "Particles"}, &window) == TRP_OK &&
              trp_scene_create(trp_window_renderer(window), &night, &scene) == TRP_OK && add_fire(scene, props) &&
              add_wisp(scene, props) &&
              add_firework(scene, props, (trp_vec2){300, 200}, (trp_rgba){255, 110, 190, 255}, 2.3) &&
              add_firework(scene, props, (trp_vec2){980, 180}, (trp_rgba){255, 210, 90, 255}, 1.7) &&
              trp_scene_wait(scene, 10) == TRP_OK;
    while (ok && trp_window_poll(window) && !trp_window_key_pressed(window, TRP_KEY_ESCAPE)) {
        if (trp_window_button_pressed(window, TRP_BUTTON_LEFT)) {
            ok = add_firework(scene, props, trp_window_pointer(window).position, (trp_rgba){140, 190, 255, 255}, 0);
        }
        ok = ok && trp_scene_advance(scene, trp_window_elapsed(window)) == TRP_OK && trp_scene_draw(scene) == TRP_OK;
    }
    if (!ok) {
        fprintf(stderr, "%s\n", trp_error_message());
    }
    trp_window_destroy(window);
    trp_sheet_release(props);
    return ok ? 0 : 1;
}
