// Writes the samples' sheets, with the demo's generator. To remake them: build/bin/make_art samples/art
#include "village/art/figures.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { PATH_SIZE = 4096 };

typedef struct subject {
    const char *name;
    figure_kind kind;
    const char *trick;
} subject;

static void write_frames(FILE *file, const atlas *art) {
    for (uint32_t index = 0; index < art->frame_count; index++) {
        const trp_frame_desc frame = art->frames[index];
        fprintf(file,
                "    {\"name\": \"pose_%u\", \"rect\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d}, "
                "\"pivot\": {\"x\": %g, \"y\": %g}}%s\n",
                index, frame.rect.x, frame.rect.y, frame.rect.width, frame.rect.height, (double)frame.pivot.x,
                (double)frame.pivot.y, index + 1 < art->frame_count ? "," : "");
    }
}

static void write_clip(FILE *file, const trp_clip_desc *clip, const char *name, const char *after) {
    fprintf(file, "    {\"name\": \"%s\", \"loop\": %s, \"frames\": [\n", name, clip->once ? "false" : "true");
    for (uint32_t step = 0; step < clip->step_count; step++) {
        const bool footfall = strcmp(name, "walk") == 0 && step % 2 == 0;
        fprintf(file, "      {\"frame\": %u, \"duration_ms\": %ld%s}%s\n", clip->frames[step],
                lround(clip->durations[step] * 1000), footfall ? ", \"events\": [\"footstep\"]" : "",
                step + 1 < clip->step_count ? "," : "");
    }
    fprintf(file, "    ]}%s\n", after);
}

static trp_result write_sheet(const char *path, subject who, const atlas *art, figure_clips clips) {
    FILE *file = fopen(path, "w");
    if (file == NULL) {
        return trp_error_set(TRP_ERROR_IO, "%s: %s", path, strerror(errno));
    }
    fprintf(file, "{\n  \"version\": 1,\n  \"texture\": \"%s.png\",\n  \"frames\": [\n", who.name);
    write_frames(file, art);
    fputs("  ],\n  \"animations\": [\n", file);
    write_clip(file, &art->clips[clips.walk], "walk", ",");
    write_clip(file, &art->clips[clips.idle], "idle", ",");
    write_clip(file, &art->clips[clips.trick], who.trick, "");
    fputs("  ]\n}\n", file);
    return fclose(file) == 0 ? TRP_OK : trp_error_set(TRP_ERROR_IO, "%s: %s", path, strerror(errno));
}

static trp_result write_subject(const char *folder, subject who) {
    atlas *art = atlas_create((trp_size){FIGURE_FRAMES * FIGURE_WIDTH, FIGURE_HEIGHT});
    if (art == NULL) {
        return trp_error_set(TRP_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    const figure_clips clips = paint_figure(art, who.kind, 0);
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s.png", folder, who.name);
    trp_result result = trp_picture_save(&art->picture, path);
    if (result == TRP_OK) {
        snprintf(path, sizeof path, "%s/%s.json", folder, who.name);
        result = write_sheet(path, who, art, clips);
    }
    atlas_destroy(art);
    return result;
}

int main(int count, char **arguments) {
    static const subject subjects[] = {
        {"hero", FIGURE_HERO, "wave"}, {"fox", FIGURE_FOX, "hop"}, {"sheep", FIGURE_SHEEP, "hop"}};
    if (count != 2) {
        fputs("Usage: make_art FOLDER\n", stderr);
        return 2;
    }
    for (int index = 0; index < COUNT(subjects); index++) {
        if (write_subject(arguments[1], subjects[index]) != TRP_OK) {
            fprintf(stderr, "%s\n", trp_error_message());
            return 1;
        }
    }
    return 0;
}
