// Getting a file into the viewer, at first and after each edit.
#include "view/viewer.h"

static trp_result paint_background(const viewer *app) {
    const view_settings *settings = app->settings;
    return settings->has_background ? trp_scene_set_background(app->shown.scene, settings->background) : TRP_OK;
}

static trp_result choose_first_page(viewer *app) {
    const char *clip = app->settings->clip;
    if (clip == NULL) {
        return TRP_OK;
    }
    TRY(check_not_scene(&app->shown.subject, "--clip"));
    if (trp_sheet_find_clip(app->shown.subject.sheet, clip, &(trp_clip_index){0}) != TRP_OK) {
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
    trp_scene *notes = NULL;
    TRY(trp_scene_create(app->renderer, NULL, &notes));
    return open_overlay(&app->notes, app->renderer, notes);
}

trp_result open_viewer(viewer *app, view_settings *settings) {
    *app = (viewer){settings, WATCH_INITIALIZER, settings->drawing.renderer.io, .paused = settings->paused};
    app->io.reader = watch_reader(&app->files);
    TRY(read_subject(&app->shown.subject, settings->file, &settings->subject, &app->io));
    TRY(open_window(app));
    TRY(place_subject(&app->shown.subject, app->renderer));
    app->is_scene = app->shown.subject.world != NULL;
    TRY(choose_first_page(app));
    TRY(show_page(&app->shown, &app->page));
    app->page = app->shown.page;
    aim_first(app);
    return paint_background(app);
}

void close_viewer(viewer *app) {
    close_exhibit(&app->shown);
    trp_window_destroy(app->window);
    clear_watch(&app->files);
}

static trp_result open_again(viewer *app, trp_renderer *renderer, bool quiet, exhibit *opened) {
    subject_options options = app->settings->subject;
    options.quiet = quiet;
    options.is_scene = app->is_scene;
    // The page says which layout now, and an edit may have renamed it.
    options.layout = NULL;
    TRY(read_subject(&opened->subject, app->settings->file, &options, &app->io));
    TRY(place_subject(&opened->subject, renderer));
    app->is_scene = opened->subject.world != NULL;
    return show_page(opened, &app->page);
}

// The window's renderer knows an image by its URL, so it cannot hold the old pixels and try the new ones too.
static trp_result rehearse(viewer *app) {
    const trp_renderer_desc desc = {.backend = TRP_BACKEND_NULL,
                                    .io = app->io,
                                    .limits.image_side = trp_renderer_device(app->renderer)->max_image_side};
    trp_renderer *renderer = NULL;
    TRY(trp_renderer_create(&desc, &renderer));
    exhibit trial = {0};
    const trp_result result = open_again(app, renderer, true, &trial);
    close_exhibit(&trial);
    trp_renderer_destroy(renderer);
    return result;
}

static trp_result replace_exhibit(viewer *app) {
    const double seconds = page_seconds(&app->shown);
    app->chosen = (selection){0};
    close_exhibit(&app->shown);
    const trp_result result = open_again(app, app->renderer, false, &app->shown);
    if (result != TRP_OK) {
        close_exhibit(&app->shown);
        return result;
    }
    app->page = app->shown.page;
    TRY(paint_background(app));
    return trp_scene_advance(app->shown.scene, seconds);
}

static void report(viewer *app, trp_result result) {
    if (result == TRP_OK) {
        clear_note(&app->notes, NOTE_TOP);
        return;
    }
    set_note(&app->notes, NOTE_TOP, "%s", trp_error_message());
    print_line(stderr, "troupe: %s", trp_error_message());
}

void reload(viewer *app) {
    // Whether this load fails depends only on the files that it reads.
    clear_watch(&app->files);
    trp_result result = rehearse(app);
    if (result != TRP_OK && app->is_scene) {
        // The edit may have made it a sheet.
        app->is_scene = false;
        result = rehearse(app);
    }
    app->is_broken = result != TRP_OK;
    report(app, result == TRP_OK ? replace_exhibit(app) : result);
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
