// Fold: call the sheep, mind the foxes, and lead the flock home. README.md is a tour of the files.
#include "script.h"
#include "soak.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const char usage[] = "Usage: game [--backend vulkan|gl|null] [--size WxH] [--headless]\n"
                            "            [--script FILE | --soak SECONDS [--fps RATE]] [--trace FILE]\n"
                            "--headless needs a script or a soak.\n";

typedef struct options {
    trp_renderer_desc renderer;
    bool headless;
    const char *script, *trace;
    double soak, rate;
} options;

static bool read_backend(const char *name, trp_backend *backend) {
    for (*backend = TRP_BACKEND_AUTO; *backend <= TRP_BACKEND_CPU; ++*backend) {
        if (strcmp(name, trp_backend_name(*backend)) == 0) {
            return true;
        }
    }
    return false;
}

static bool read_positive(const char *text, double *number) {
    char more;
    return sscanf(text, "%lf%c", number, &more) == 1 && *number > 0 && isfinite(*number);
}

static bool read_option(const char *name, const char *value, options *chosen) {
    trp_size *size = &chosen->renderer.size;
    char more;
    if (strcmp(name, "--script") == 0) {
        chosen->script = value;
        chosen->renderer.loading = TRP_LOADING_INLINE; // So that loading takes the same steps every time.
        return true;
    }
    if (strcmp(name, "--trace") == 0) {
        chosen->trace = value;
        return true;
    }
    return (strcmp(name, "--backend") == 0 && read_backend(value, &chosen->renderer.backend)) ||
           (strcmp(name, "--size") == 0 && sscanf(value, "%6dx%6d%c", &size->width, &size->height, &more) == 2) ||
           (strcmp(name, "--soak") == 0 && read_positive(value, &chosen->soak)) ||
           (strcmp(name, "--fps") == 0 && read_positive(value, &chosen->rate));
}

static bool read_options(int count, char **arguments, options *chosen) {
    for (int index = 1; index < count; index++) {
        const char *name = arguments[index];
        if (strcmp(name, "--headless") == 0) {
            chosen->headless = true;
        } else if (++index == count || !read_option(name, arguments[index], chosen)) {
            return false;
        }
    }
    const int players = (chosen->script != NULL) + (chosen->soak > 0);
    return players == 1 || (players == 0 && !chosen->headless);
}

static float held(const trp_window *window, trp_key letter, trp_key arrow) {
    return trp_window_key_down(window, letter) || trp_window_key_down(window, arrow) ? 1 : 0;
}

static input read_window(const trp_window *window) {
    return (input){.direction = {held(window, TRP_KEY_D, TRP_KEY_RIGHT) - held(window, TRP_KEY_A, TRP_KEY_LEFT),
                                 held(window, TRP_KEY_S, TRP_KEY_DOWN) - held(window, TRP_KEY_W, TRP_KEY_UP)},
                   .pointer = trp_window_pointer(window).position,
                   .click = trp_window_button_pressed(window, TRP_BUTTON_LEFT),
                   .restart = trp_window_key_pressed(window, TRP_KEY_R)};
}

static void play_by_hand(game *play, trp_window *window) {
    bool shows_statistics = false;
    while (trp_window_poll(window)) {
        shows_statistics ^= trp_window_key_pressed(window, TRP_KEY_I);
        must(trp_renderer_show_statistics(play->renderer, shows_statistics));
        if (trp_window_key_pressed(window, TRP_KEY_ESCAPE)) {
            must(trp_window_set_closing(window, true));
        }
        const input player = read_window(window);
        game_update(play, &player, (float)fmin(trp_window_elapsed(window), LONGEST_STEP));
        game_draw(play);
    }
}

int main(int count, char **arguments) {
    options chosen = {.rate = 60};
    if (!read_options(count, arguments, &chosen)) {
        fputs(usage, stderr);
        return 2;
    }
    trp_window *window = NULL;
    trp_renderer *renderer = NULL;
    if (chosen.headless) {
        must(trp_renderer_create(&chosen.renderer, &renderer));
    } else {
        must(trp_window_create(&(trp_window_desc){.title = "Fold", .renderer = chosen.renderer}, &window));
        renderer = trp_window_renderer(window);
    }

    must(chosen.trace != NULL ? trp_profile_start(renderer, &(trp_profile_desc){.name = "Fold"}) : TRP_OK);
    game *play = game_create(renderer);
    if (chosen.script != NULL) {
        script_play(chosen.script, play, window);
    } else if (chosen.soak > 0) {
        soak(play, window, chosen.soak, chosen.rate);
    } else {
        play_by_hand(play, window);
    }
    must(chosen.trace != NULL ? trp_profile_save(renderer, chosen.trace) : TRP_OK);
    game_destroy(play);

    if (chosen.soak > 0) {
        print_memory(renderer, "at the end");
    }
    trp_renderer_destroy(chosen.headless ? renderer : NULL);
    trp_window_destroy(window);
    return 0;
}
