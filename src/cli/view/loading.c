// Getting a file into the viewer, at first and after each edit.
#include "view/viewer.h"

#include <math.h>

static trp_result paint_background(const viewer *app) {
    const view_settings *settings = app->settings;
    return settings->has_background ? trp_scene_set_background(app->shown.scene, settings->background) : TRP_OK;
}

static trp_result choose_first_page(viewer *app) {
    const char *clip = app->settings->clip;
    if (clip == NULL || app->has_opened) {
        return TRP_OK;
    }
    TRY(check_not_scene(&app->coming.subject, "--clip"));
    if (trp_sheet_find_clip(app->coming.subject.sheet, clip, &(trp_clip_index){0}) != TRP_OK) {
        return FAIL(TRP_ERROR_CLIP_INVALID, "%s: there is no clip named \"%s\"; `troupe inspect` lists them",
                    app->settings->file, clip);
    }
    app->page.kind = PAGE_CLIP;
    snprintf(app->page.name, sizeof app->page.name, "%s", clip);
    return TRP_OK;
}

static void aim_first(viewer *app) {
    const view_settings *settings = app->settings;
    fit(&app->eye, app->shown.home, trp_renderer_screen_size(app->renderer));
    if (settings->has_camera) {
        app->eye.center = trp_world_from_file(app->shown.subject.world, settings->camera);
    }
    app->eye.zoom = settings->has_zoom ? (float)settings->zoom : app->eye.zoom;
}

static trp_result open_window(viewer *app) {
    char title[NOTE_SIZE];
    snprintf(title, sizeof title, "%s - troupe view", app->settings->file);
    trp_window_desc desc = {.title = title, .renderer = drawing_renderer_desc(&app->settings->drawing)};
    desc.renderer.io = app->io;
    TRY(trp_window_create(&desc, &app->window));
    app->renderer = trp_window_renderer(app->window);
    return open_notes(&app->notes, app->renderer);
}

static trp_result read_file(viewer *app) {
    subject_options options = app->settings->subject;
    // The page says which layout now, and an edit may have renamed it.
    options.layout = app->has_opened ? NULL : options.layout;
    return read_subject(&app->coming.subject, app->settings->file, &options, &app->io);
}

trp_result open_viewer(viewer *app, view_settings *settings) {
    *app = (viewer){settings, WATCH_INITIALIZER, settings->drawing.renderer.io, .paused = settings->paused};
    app->io.reader = watch_reader(&app->files);
    TRY(read_file(app));
    TRY(open_window(app));
    return begin_subject(&app->coming.subject, app->renderer);
}

void close_viewer(viewer *app) {
    close_exhibit(&app->coming);
    close_exhibit(&app->shown);
    trp_window_destroy(app->window);
    clear_watch(&app->files);
}

static trp_result restart(viewer *app) {
    close_exhibit(&app->coming);
    // Whether this load fails depends only on the files that it reads.
    clear_watch(&app->files);
    TRY(read_file(app));
    return begin_subject(&app->coming.subject, app->renderer);
}

static trp_result place_exhibit(viewer *app, exhibit *opened, trp_renderer *renderer) {
    TRY(place_subject(&opened->subject, renderer));
    TRY(choose_first_page(app));
    return show_page(opened, &app->page);
}

// The window's renderer knows a sheet's image by its URL, so it cannot hold the old pixels and try the new ones too.
static trp_result rehearse_sheet(viewer *app) {
    const trp_renderer_desc desc = {.backend = TRP_BACKEND_NULL,
                                    .io = app->io,
                                    .limits.image_side = trp_renderer_device(app->renderer)->max_image_side};
    trp_renderer *renderer = NULL;
    TRY(trp_renderer_create(&desc, &renderer));
    exhibit trial = {app->coming.subject};
    trial.subject.world = NULL;
    trial.subject.options.quiet = true;
    trp_result result = place_exhibit(app, &trial, renderer);
    result = result == TRP_OK ? wait_for_page(&trial) : result;
    // It was only borrowed.
    trial.subject.content = (trp_file){0};
    close_exhibit(&trial);
    trp_renderer_destroy(renderer);
    return result;
}

static void close_shown(viewer *app) {
    app->chosen = (selection){0};
    close_exhibit(&app->shown);
}

// Puts the coming exhibit, if it can be drawn, in place of the one shown, and `seconds` into its page.
static trp_result replace_exhibit(viewer *app, double seconds) {
    TRY(wait_for_page(&app->coming));
    close_shown(app);
    app->shown = app->coming;
    app->coming = (exhibit){0};
    app->page = app->shown.page;
    if (!app->has_opened) {
        aim_first(app);
    }
    app->has_opened = true;
    TRY(paint_background(app));
    return trp_scene_advance(app->shown.scene, seconds);
}

static trp_result open_sheet(viewer *app) {
    const double seconds = page_seconds(&app->shown);
    TRY(app->has_opened ? rehearse_sheet(app) : TRP_OK);
    close_shown(app);
    TRY(place_exhibit(app, &app->coming, app->renderer));
    return replace_exhibit(app, seconds);
}

static void note_progress(viewer *app, const trp_world_progress *progress) {
    set_note(&app->notes, NOTE_BOTTOM_RIGHT, "loading\t%.0f%%\nfiles\t%zu, %.1f MiB\nimages\t%zu of %zu",
             floor(progress->fraction * 100.0), progress->files, (double)progress->bytes / (1 << 20),
             progress->images.ready, progress->images.total);
}

static trp_result continue_loading(viewer *app) {
    exhibit *coming = &app->coming;
    const trp_world_progress progress = trp_world_poll(coming->subject.world);
    note_progress(app, &progress);
    if (!progress.is_built) {
        return progress.result;
    }
    if (coming->scene == NULL) {
        return is_scene(coming->subject.world) ? place_exhibit(app, coming, app->renderer) : open_sheet(app);
    }
    return progress.status != TRP_STATUS_PENDING ? replace_exhibit(app, page_seconds(&app->shown)) : TRP_OK;
}

static void report(viewer *app, trp_result result) {
    if (result == TRP_OK) {
        clear_note(&app->notes, NOTE_TOP);
        return;
    }
    set_note(&app->notes, NOTE_TOP, "%s", trp_error_message());
    print_line(stderr, "troupe: %s", trp_error_message());
}

trp_result follow_loading(viewer *app, bool is_stale) {
    if (!is_stale && app->coming.subject.world == NULL) {
        return TRP_OK;
    }
    const trp_result result = is_stale ? restart(app) : continue_loading(app);
    if (result == TRP_OK && app->coming.subject.world != NULL) {
        return TRP_OK;
    }
    TRY(app->has_opened ? TRP_OK : result);
    app->is_broken = result != TRP_OK;
    report(app, result);
    clear_note(&app->notes, NOTE_BOTTOM_RIGHT);
    close_exhibit(&app->coming);
    return TRP_OK;
}

void browse(viewer *app, int steps) {
    if (steps % (int64_t)app->shown.page_count == 0) {
        return;
    }
    const trp_result result = turn_page(&app->shown, steps);
    if (result != TRP_OK || !app->is_broken) {
        report(app, result);
    }
    if (app->shown.page.number != app->page.number) {
        app->page = app->shown.page;
        app->chosen = (selection){0};
        fit(&app->eye, app->shown.home, trp_renderer_screen_size(app->renderer));
        (void)paint_background(app);
    }
}
