// Actors that move by themselves: each sheep bounces in, trots off, fades and expires, and another takes its place.
// The program sets nothing from frame to frame. It only answers events.
#include <stdio.h>
#include <string.h>
#include <troupe/troupe.h>
#include <troupe/window.h>

enum { SHEEP = 24 };

static bool drop_in(trp_scene *scene, trp_sheet *sheet, uint64_t number, double delay) {
    const trp_vec2 landing = {100 + (float)(number * 7 % SHEEP) * 36, 200 + (float)number * 20};
    trp_actor_desc desc = trp_actor_desc_default();
    desc.sheet = sheet;
    desc.clip = "idle";
    desc.position = (trp_vec2){landing.x, -20};
    desc.scale = (trp_vec2){4, 4};
    desc.depth = landing.y;
    desc.user_data = number;
    const trp_tween fall = {.property = TRP_TWEEN_POSITION,
                            .to.position = landing,
                            .seconds = 1.2,
                            .delay = delay,
                            .ease = TRP_EASE_BOUNCE_OUT};
    trp_actor sheep = {0};
    return trp_actor_create(scene, &desc, &sheep) == TRP_OK && trp_actor_tween(scene, sheep, &fall) == TRP_OK;
}

static bool trot_off(trp_scene *scene, trp_actor sheep) {
    const trp_motion trot = {.velocity = {30, 0}, .acceleration = {30, 0}};
    const trp_tween fade = {.property = TRP_TWEEN_OPACITY, .to.opacity = 0, .seconds = 1, .delay = 2.5};
    return trp_actor_set_motion(scene, sheep, trot) == TRP_OK && trp_actor_tween(scene, sheep, &fade) == TRP_OK &&
           trp_actor_set_lifetime(scene, sheep, 3.5) == TRP_OK && trp_actor_play(scene, sheep, "walk") == TRP_OK;
}

static bool answer_events(trp_scene *scene, trp_sheet *sheet) {
    const trp_events events = trp_scene_events(scene);
    bool ok = true;
    for (size_t index = 0; ok && index < events.count; index++) {
        const trp_event event = events.items[index];
        if (event.kind == TRP_EVENT_TWEEN_ENDED && strcmp(event.text, "position") == 0) {
            ok = trot_off(scene, event.actor);
        } else if (event.kind == TRP_EVENT_EXPIRED) {
            // The actor is gone, but the event has its user data.
            ok = drop_in(scene, sheet, event.user_data, 0);
        }
    }
    return ok;
}

int main(void) {
    trp_sheet *sheet = NULL;
    trp_window *window = NULL;
    trp_scene *scene = NULL;
    const trp_scene_desc meadow = {.background = {112, 176, 92, 255}};
    bool ok = trp_sheet_load("samples/art/sheep.json", NULL, &sheet) == TRP_OK &&
              trp_window_create(&(trp_window_desc){.title = "Motion"}, &window) == TRP_OK &&
              trp_scene_create(trp_window_renderer(window), &meadow, &scene) == TRP_OK;
    for (uint64_t number = 0; ok && number < SHEEP; number++) {
        ok = drop_in(scene, sheet, number, 0.2 * (double)(number * 5 % SHEEP));
    }
    ok = ok && trp_scene_wait(scene, 10) == TRP_OK;
    while (ok && trp_window_poll(window) && !trp_window_key_pressed(window, TRP_KEY_ESCAPE)) {
        ok = trp_scene_advance(scene, trp_window_elapsed(window)) == TRP_OK && answer_events(scene, sheet) &&
             trp_scene_draw(scene) == TRP_OK;
    }
    if (!ok) {
        fprintf(stderr, "%s\n", trp_error_message());
    }
    trp_window_destroy(window);
    trp_sheet_release(sheet);
    return ok ? 0 : 1;
}
