// Draws into a program's own pixels, with no graphics API: a fox over a gradient, saved as a PPM.
#include <math.h>
#include <stdio.h>
#include <troupe/troupe.h>

enum { WIDTH = 160, HEIGHT = 120 };

static trp_rgba pixels[HEIGHT][WIDTH];

static void paint_sky(void) {
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            pixels[y][x] = (trp_rgba){(uint8_t)(60 + y), (uint8_t)(120 + y), 240, 255};
        }
    }
}

static bool draw_over_it(trp_renderer *renderer, trp_scene *scene) {
    const trp_cpu_target target = {
        .pixels = pixels, .size = {WIDTH, HEIGHT}, .stride = sizeof pixels[0], .order = TRP_PIXEL_RGBA};
    return trp_cpu_draw(renderer, &target, &(trp_view){.scene = scene}, 1) == TRP_OK;
}

static bool save(const char *path) {
    FILE *file = fopen(path, "wb");
    bool written = file != NULL && fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT) > 0;
    for (int i = 0; written && i < WIDTH * HEIGHT; i++) {
        written = fwrite(&pixels[i / WIDTH][i % WIDTH], 3, 1, file) == 1;
    }
    if (file == NULL || fclose(file) != 0 || !written) {
        trp_error_set(TRP_ERROR_IO, "cannot write %s", path);
        return false;
    }
    return true;
}

int main(int count, char **arguments) {
    if (count != 2) {
        fputs("Usage: pixels OUT.ppm\n", stderr);
        return 2;
    }
    const trp_renderer_desc on_the_cpu = {.backend = TRP_BACKEND_CPU, .size = {WIDTH, HEIGHT}};
    trp_renderer *renderer = NULL;
    trp_scene *scene = NULL;
    trp_actor_desc fox = trp_actor_desc_default();
    fox.position = (trp_vec2){80, 100};
    fox.scale = (trp_vec2){4, 4};
    paint_sky();

    const bool ok = trp_sheet_load("samples/art/fox.json", NULL, &fox.sheet) == TRP_OK &&
                    trp_renderer_create(&on_the_cpu, &renderer) == TRP_OK &&
                    trp_scene_create(renderer, NULL, &scene) == TRP_OK &&
                    trp_actor_create(scene, &fox, NULL) == TRP_OK && trp_scene_wait(scene, INFINITY) == TRP_OK &&
                    draw_over_it(renderer, scene) && save(arguments[1]);
    if (!ok) {
        fprintf(stderr, "%s\n", trp_error_message());
    }
    trp_renderer_destroy(renderer);
    trp_sheet_release(fox.sheet);
    return ok ? 0 : 1;
}
