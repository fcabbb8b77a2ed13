#include "game.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// The build says where the assets are, so the game runs from any folder.
static const char *const maps[] = {GAME_ASSETS "/meadow.tmx", GAME_ASSETS "/river.tmx"};
enum { LEVELS = sizeof maps / sizeof *maps };

const char *phase_name(phase which) {
    static const char *const names[PHASES] = {"loading", "playing", "cleared", "won"};
    return names[which];
}

void game_report(const game *play) {
    const level *stage = play->level;
    printf("%s: level %d, %.1f s, at %.0f %.0f, %zu sheep, %d following, %d of %d home\n", phase_name(play->phase),
           play->level_number, (double)play->seconds, (double)stage->shepherd.position.x,
           (double)stage->shepherd.position.y, stage->sheep.count, stage->following, stage->home, stage->goal);
}

static void enter(game *play, phase next) {
    play->phase = next;
    play->phase_seconds = 0;
    game_report(play);
}

// The new level is made before the old one goes, so the images that they share stay loaded.
static void load_level(game *play, int number) {
    level *next = level_create(play->renderer, &play->art, maps[number - 1], ++play->levels_loaded);
    level_destroy(play->level);
    play->level = next;
    play->level_number = number;
    play->seconds = number == 1 ? 0 : play->seconds;
    play->progress = 0;
    enter(play, PHASE_LOADING);
}

static void print_problem(void *context, trp_severity severity, const char *message) {
    fprintf(context, "%s: %s\n", severity == TRP_SEVERITY_ERROR ? "error" : "warning", message);
}

static trp_sheet *load_sheet(const char *path) {
    const trp_load_options options = {.problems = {.report = print_problem, .context = stderr}};
    trp_sheet *sheet = NULL;
    must(trp_sheet_load(path, &options, &sheet));
    return sheet;
}

game *game_create(trp_renderer *renderer) {
    game *play = allocate(1, sizeof *play);
    play->renderer = renderer;
    // A whole scale keeps the art's pixels square.
    const trp_logical_screen screen = {{SCREEN_WIDTH, SCREEN_HEIGHT}, TRP_SCALING_WHOLE};
    must(trp_renderer_set_logical_screen(renderer, &screen));
    play->art.shepherd = load_sheet(GAME_ASSETS "/hero.json");
    play->art.sheep = load_sheet(GAME_ASSETS "/sheep.json");
    play->art.fox = load_sheet(GAME_ASSETS "/fox.json");
    play->art.hud = load_sheet(GAME_ASSETS "/hud.json");
    play->hud = hud_create(renderer, &play->art);
    load_level(play, 1);
    game_update(play, &(input){0}, 0);
    return play;
}

void game_destroy(game *play) {
    level_destroy(play->level);
    trp_scene_destroy(play->hud.scene);
    must(trp_image_release(play->renderer, play->hud.map.picture));
    trp_sheet_release(play->art.shepherd);
    trp_sheet_release(play->art.sheep);
    trp_sheet_release(play->art.fox);
    trp_sheet_release(play->art.hud);
    free(play);
}

// The bar takes at least a second to fill, which leaves time to read the level's name.
static void update_loading(game *play, float seconds) {
    must(trp_renderer_update(play->renderer));
    const trp_progress images = trp_scene_progress(play->level->scene);
    play->progress = fminf(play->progress + seconds, (float)(images.ready + images.failed) / (float)images.total);
    if (play->progress == 1) {
        must(trp_scene_wait(play->level->scene, 0)); // Only to hear of an image that failed.
        minimap_paint(&play->hud, play->renderer, play->level);
        enter(play, PHASE_PLAYING);
    }
}

static void update_playing(game *play, const input *player, float seconds) {
    if (!box_holds(minimap_place, player->pointer)) {
        level_point(play->level, player->pointer, player->click);
    } else if (player->click) {
        const trp_view view = minimap_view(&play->hud.map, play->level);
        trp_vec2 goal;
        must(trp_view_to_world(&view, play->level->standing, player->pointer, &goal));
        shepherd_send(play->level, goal);
    }
    level_update(play->level, player->direction, seconds);
    play->seconds += seconds;
    if (play->level->home >= play->level->goal) {
        play->level->hovered = (trp_hit){0};
        enter(play, play->level_number == LEVELS ? PHASE_WON : PHASE_CLEARED);
    }
}

void game_update(game *play, const input *player, float seconds) {
    must(trp_profile_begin_zone(play->renderer, "update"));
    must(trp_scene_advance(play->hud.scene, seconds));
    play->phase_seconds += seconds;
    if (player->restart) {
        load_level(play, 1);
    } else if (play->phase == PHASE_LOADING) {
        update_loading(play, seconds);
    } else if (play->phase == PHASE_PLAYING) {
        update_playing(play, player, seconds);
    } else if (player->click && play->phase_seconds > 1) {
        load_level(play, play->level_number % LEVELS + 1);
    } else {
        level_update(play->level, player->direction, seconds);
    }
    level_aim_camera(play->level);
    must(trp_profile_end_zone(play->renderer));
}

// Brings the HUD up to date, and returns how many views make the frame.
static size_t compose(game *play, trp_view views[2]) {
    hud *display = &play->hud;
    if (play->phase == PHASE_LOADING) {
        hud_show_loading(display, play->level->title, play->progress);
        views[0] = (trp_view){.scene = display->scene, .layers = &display->loading, .layer_count = 1};
        return 1;
    }
    char victory[64];
    snprintf(victory, sizeof victory, "All home in %d:%02d!\nClick to play again", (int)play->seconds / 60,
             (int)play->seconds % 60);
    const char *banners[PHASES] = {[PHASE_CLEARED] = "The fold is full!\nClick to go on", [PHASE_WON] = victory};
    hud_show_level(display, play->level, play->seconds, banners[play->phase]);
    level_show_hovered(play->level);
    views[0] = (trp_view){.scene = play->level->scene};
    views[1] = (trp_view){.scene = display->scene, .layers = &display->playing, .layer_count = 1};
    return 2;
}

void game_draw(game *play) {
    trp_view views[2];
    const size_t count = compose(play, views);
    must(trp_renderer_draw(play->renderer, views, count));
}

void game_save_picture(game *play, const char *path) {
    trp_view views[2];
    const size_t count = compose(play, views);
    trp_picture picture;
    must(trp_renderer_capture(play->renderer, views, count, (trp_size){0, 0}, &picture));
    must(trp_picture_save(&picture, path));
    trp_picture_destroy(&picture);
}
