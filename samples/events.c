// Game logic driven by animation: the hero waves, walks when that one-shot completes, and stops after four footsteps,
// which are markers in hero.json. Playback needs no pixels, so this runs on the null backend and prints the events.
// It loads inline, so that the one-shot does not wait for its image and the times are the same on every run.
#include <stdio.h>
#include <troupe/troupe.h>

enum { STEPS_PER_SECOND = 50, FOOTSTEPS = 4 };

static bool act(trp_scene *scene) {
    uint64_t footsteps = 0;
    bool ok = true;
    while (ok && footsteps < FOOTSTEPS) {
        ok = trp_scene_advance(scene, 1.0 / STEPS_PER_SECOND) == TRP_OK;

        // The list holds until the next advance, so a handler may play, create or destroy actors.
        const trp_events events = trp_scene_events(scene);
        for (size_t index = 0; ok && index < events.count; index++) {
            const trp_event event = events.items[index];
            if (event.kind == TRP_EVENT_COMPLETED) {
                printf("%.2f s: %s completed\n", trp_scene_time(scene), event.text);
                ok = trp_actor_play(scene, event.actor, "walk") == TRP_OK;
            } else if (event.kind == TRP_EVENT_MARKER) {
                // A long step can cross one marker several times.
                footsteps += event.count;
                printf("%.2f s: %s\n", trp_scene_time(scene), event.text);
            }
        }
    }
    return ok;
}

int main(void) {
    trp_renderer *renderer = NULL;
    trp_scene *scene = NULL;
    trp_actor hero = {0};
    trp_actor_desc desc = trp_actor_desc_default();
    desc.clip = "wave";

    const bool ok =
        trp_sheet_load("samples/art/hero.json", NULL, &desc.sheet) == TRP_OK &&
        trp_renderer_create(&(trp_renderer_desc){.backend = TRP_BACKEND_NULL, .loading = TRP_LOADING_INLINE},
                            &renderer) == TRP_OK &&
        trp_scene_create(renderer, NULL, &scene) == TRP_OK && trp_actor_create(scene, &desc, &hero) == TRP_OK &&
        trp_actor_set_markers_enabled(scene, hero, true) == TRP_OK && act(scene);
    if (!ok) {
        fprintf(stderr, "%s\n", trp_error_message());
    }
    trp_renderer_destroy(renderer);
    trp_sheet_release(desc.sheet);
    return ok ? 0 : 1;
}
