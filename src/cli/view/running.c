// The viewer's frames: input, time, notes and drawing.
#include "view/viewer.h"

#include "common/keys.h"
#include "common/system.h"
#include <math.h>

enum { LONGEST_STEP_MS = 60000 };

#define PLAIN_STEP_SECONDS 0.1

// A display that does not pace its frames would otherwise have a whole core spent on a still picture.
#define SHORTEST_FRAME_SECONDS (1.0 / 250)

static trp_result step_to_next_frame(trp_scene *scene, trp_actor actor) {
    trp_playback_info before = {0};
    if (actor.id != 0) {
        TRY(trp_actor_get_playback(scene, actor, &before));
    }
    if (before.state != TRP_PLAY_PLAYING || before.speed == 0) {
        return trp_scene_advance(scene, PLAIN_STEP_SECONDS);
    }
    trp_playback_info now = before;
    // A clip of one frame has its next when it starts again.
    for (int i = 0; i < LONGEST_STEP_MS && now.step == before.step && now.state == TRP_PLAY_PLAYING; i++) {
        const double seconds = now.seconds;
        TRY(trp_scene_advance(scene, 1e-3));
        TRY(trp_actor_get_playback(scene, actor, &now));
        if ((now.seconds - seconds) * now.speed < 0) {
            break;
        }
    }
    return TRP_OK;
}

static trp_result pass_time(viewer *app) {
    app->paused ^= trp_window_key_pressed(app->window, TRP_KEY_SPACE);
    if (trp_window_key_pressed(app->window, '.')) {
        app->paused = true;
        return step_to_next_frame(app->shown.scene, app->chosen.actor.id != 0 ? app->chosen.actor : app->shown.lead);
    }
    return trp_scene_advance(app->shown.scene, app->paused ? 0 : trp_window_elapsed(app->window));
}

static trp_result follow_input(viewer *app) {
    const trp_vec2 screen = trp_renderer_screen_size(app->renderer);
    browse(app, presses_between(app->window, '[', ']') + trp_window_key_pressed(app->window, TRP_KEY_TAB));
    if (trp_window_key_pressed(app->window, 'F')) {
        fit(&app->eye, app->shown.bounds, screen);
    }
    const bool clicked = steer(&app->eye, app->window);
    trp_camera camera = camera_of(&app->eye, screen);
    camera.snap = trp_scene_camera(app->shown.scene).snap;
    TRY(trp_scene_set_camera(app->shown.scene, &camera));
    if (clicked) {
        TRY(select_at(&app->chosen, &app->shown, trp_window_pointer(app->window).position));
    }
    return pass_time(app);
}

static void note_state(viewer *app) {
    const exhibit *shown = &app->shown;
    const char *kind = shown->page.kind == PAGE_CLIP ? "clip" : shown->page.kind == PAGE_LAYOUT ? "layout" : "showing";
    char count[64] = "";
    if (shown->page_count > 1) {
        snprintf(count, sizeof count, " (%zu of %zu)", shown->page.number + 1, shown->page_count);
    }
    const trp_vec2 center = trp_world_to_file(shown->subject.world, app->eye.center);
    set_note(&app->notes, NOTE_TOP_LEFT, "%s\t%.32s%s\ncamera\t%.0f, %.0f\nzoom\t%.3g\ntime\t%.*f s%s", kind,
             shown->page.name, count, roundf(center.x) + 0.0, roundf(center.y) + 0.0, app->eye.zoom,
             app->paused ? 3 : 1, page_seconds(shown), app->paused ? ", paused" : "");
}

static trp_result write_notes(viewer *app) {
    note_board *notes = &app->notes;
    app->hides_notes ^= trp_window_key_pressed(app->window, 'H');
    app->hides_statistics ^= trp_window_key_pressed(app->window, 'I');
    TRY(trp_renderer_show_statistics(app->renderer, !app->hides_notes && !app->hides_statistics));
    if (app->hides_notes || app->shown.scene == NULL) {
        clear_note(notes, NOTE_TOP_LEFT);
        clear_note(notes, NOTE_BOTTOM);
    } else {
        note_state(app);
        set_note(notes, NOTE_BOTTOM,
                 "Drag pan | Wheel zoom | Click pick | F fit | Space pause | . step | %sI stats | H hide",
                 app->shown.page_count < 2          ? ""
                 : app->shown.subject.world != NULL ? "Tab layout | "
                                                    : "Tab clip | ");
    }
    TRY(note_selection(notes, &app->chosen, &app->shown));
    return lay_out_notes(notes);
}

static trp_result run_frame(viewer *app) {
    TRY(follow_loading(app, has_changed(&app->files) || trp_window_key_pressed(app->window, 'R')));
    const bool is_showing = app->shown.scene != NULL;
    if (is_showing) {
        TRY(follow_input(app));
    }
    TRY(write_notes(app));
    return trp_scene_draw(is_showing ? app->shown.scene : app->notes.scene);
}

static bool wants_to_leave(const trp_window *window) {
    return trp_window_key_pressed(window, TRP_KEY_ESCAPE) || trp_window_key_pressed(window, 'Q');
}

trp_result run_viewer(viewer *app) {
    while (trp_window_poll(app->window) && !wants_to_leave(app->window)) {
        const double due = now_seconds() + SHORTEST_FRAME_SECONDS;
        TRY(run_frame(app));
        const double early = due - now_seconds();
        if (early > 0) {
            sleep_seconds(early);
        }
    }
    return TRP_OK;
}
