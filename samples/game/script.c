#include "script.h"

#include "autopilot.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { STEPS_PER_SECOND = 30, MOST_SECONDS = 3600, LINE_SIZE = 1024 };

typedef struct player {
    game *game;
    trp_window *window;
    input input;
    autopilot pilot;
    bool piloted, closed;
} player;

static void step(player *script) {
    const float seconds = 1.0F / STEPS_PER_SECOND;
    const input now = script->piloted ? autopilot_play(&script->pilot, script->game, seconds) : script->input;
    game_update(script->game, &now, seconds);
    script->input.click = script->input.restart = false;
    if (script->window != NULL) {
        script->closed = !trp_window_poll(script->window);
        game_draw(script->game);
    }
}

// Stops early on reaching the phase `until`, and says whether it did.
static bool run(player *script, float seconds, const char *until) {
    for (long steps = lroundf(seconds * STEPS_PER_SECOND); steps > 0 && !script->closed; steps--) {
        step(script);
        if (strcmp(phase_name(script->game->phase), until) == 0) {
            return true;
        }
    }
    return script->closed;
}

// Whether the line is `command` and then `count` numbers of a sane size.
static bool is(const char *line, const char *command, int count, float numbers[2]) {
    char word[LINE_SIZE];
    char more[2];
    const int read = sscanf(line, "%1023s %f %f %1s", word, &numbers[0], &numbers[1], more);
    return read == 1 + count && strcmp(word, command) == 0 && fabsf(numbers[0]) + fabsf(numbers[1]) < 1e5F;
}

static trp_result obey(player *script, const char *line) {
    float numbers[2] = {0, 0};
    char word[LINE_SIZE];
    if (is(line, "wait", 1, numbers)) {
        run(script, numbers[0], "");
    } else if (is(line, "point", 2, numbers) || is(line, "click", 2, numbers)) {
        script->input.pointer = (trp_vec2){numbers[0], numbers[1]};
        script->input.click = is(line, "click", 2, numbers);
    } else if (is(line, "walk", 2, numbers)) {
        script->input.direction = (trp_vec2){numbers[0], numbers[1]};
    } else if (is(line, "restart", 0, numbers)) {
        script->input.restart = true;
    } else if (is(line, "report", 0, numbers)) {
        game_report(script->game);
    } else if (sscanf(line, " picture %1023[^\r\n]", word) == 1) {
        game_save_picture(script->game, word);
    } else if (sscanf(line, " autopilot %1023s", word) == 1 && (strcmp(word, "on") == 0 || strcmp(word, "off") == 0)) {
        script->piloted = strcmp(word, "on") == 0;
    } else if (sscanf(line, " until %1023s %f", word, numbers) == 2 && fabsf(numbers[0]) <= MOST_SECONDS) {
        return run(script, numbers[0], word) ? TRP_OK : trp_error_set(TRP_ERROR_TIMEOUT, "the game is not %s", word);
    } else if (sscanf(line, "%1s", word) == 1 && word[0] != '#') {
        return trp_error_set(TRP_ERROR_FORMAT, "not a command: %.*s", (int)strcspn(line, "\r\n"), line);
    }
    return TRP_OK;
}

void script_play(const char *path, game *play, trp_window *window) {
    FILE *file = fopen(path, "r");
    if (file == NULL) {
        must(trp_error_set(TRP_ERROR_IO, "%s: %s", path, strerror(errno)));
        return;
    }
    player script = {.game = play, .window = window};
    char line[LINE_SIZE];
    for (int number = 1; !script.closed && fgets(line, sizeof line, file) != NULL; number++) {
        const trp_result result = obey(&script, line);
        must(result == TRP_OK ? TRP_OK : trp_error_set(result, "%s:%d: %s", path, number, trp_error_message()));
    }
    fclose(file);
}
