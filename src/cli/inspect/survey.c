#include "inspect/survey.h"

#include "common/specimen.h"
#include "common/system.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

// A large image cut into single pixels would take minutes, and gigabytes, to list.
enum { MOST_CELLS = 1 << 20 };

void keep_problem(void *context, trp_severity severity, const char *message) {
    survey *found = context;
    problem *kept = malloc(sizeof *kept + strlen(message) + 1);
    if (kept == NULL) {
        found->out_of_memory = true;
        return;
    }
    *kept = (problem){NULL, severity};
    memcpy(kept->message, message, strlen(message) + 1);
    *(found->last_problem != NULL ? &found->last_problem->next : &found->problems) = kept;
    found->last_problem = kept;
    found->error_count += severity == TRP_SEVERITY_ERROR;
}

char *relative_url(const char *file, const char *url) {
    size_t shared = 0;
    for (size_t i = 0; file[i] != '\0' && file[i] == url[i]; i++) {
        shared = file[i] == '/' ? i + 1 : shared;
    }
    size_t climbs = 0;
    for (const char *next = file + shared; *next != '\0'; next++) {
        climbs += *next == '/';
    }
    if (climbs > 0 && (!is_absolute_path(file) || shared <= 1)) {
        climbs = shared = 0;
    }
    const size_t rest = strlen(url + shared) + 1;
    char *relative = malloc(3 * climbs + rest);
    for (size_t i = 0; relative != NULL && i < 3 * climbs; i++) {
        relative[i] = "../"[i % 3];
    }
    return relative != NULL ? (char *)memcpy(relative + 3 * climbs, url + shared, rest) - 3 * climbs : NULL;
}

// The load has reported any failure but that of memory.
static trp_result measure_image(trp_renderer *renderer, const trp_image_desc *desc, trp_size *size) {
    trp_image lease;
    trp_image_info info;
    TRY(trp_image_acquire(renderer, desc, &lease));
    if (trp_image_wait(renderer, lease, INFINITY) == TRP_ERROR_OUT_OF_MEMORY) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    TRY(trp_image_get_info(renderer, lease, &info));
    *size = info.size;
    return trp_image_release(renderer, lease);
}

static trp_result measure_images(survey *found, const trp_io *io) {
    const trp_sheet_desc *desc = found->desc;
    found->images = calloc(desc->image_count, sizeof *found->images);
    if (found->images == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    trp_renderer *renderer = NULL;
    trp_result result = trp_renderer_create(
        &(trp_renderer_desc){.backend = TRP_BACKEND_NULL, .io = *io, .loading = TRP_LOADING_INLINE}, &renderer);
    for (uint32_t i = 0; result == TRP_OK && i < desc->image_count; i++) {
        found->images[i].url = relative_url(desc->url, desc->images[i].url);
        result = found->images[i].url != NULL ? measure_image(renderer, &desc->images[i], &found->images[i].size)
                                              : FAIL_OUT_OF_MEMORY();
    }
    trp_renderer_destroy(renderer);
    return result;
}

static uint32_t count_frames(survey *found) {
    const trp_size cell = found->desc->grid.cell;
    const trp_size image = found->images[0].size;
    if (cell.width == 0) {
        return found->desc->frame_count > 0 ? found->desc->frame_count : found->desc->image_count;
    }
    const int64_t count = (int64_t)(image.width / cell.width) * (image.height / cell.height);
    if (count > MOST_CELLS) {
        trp_error_set(TRP_OK, "the grid has %.0f cells, of which the first %d are listed", (double)count, MOST_CELLS);
        keep_problem(found, TRP_SEVERITY_WARNING, trp_error_message());
        return MOST_CELLS;
    }
    return (uint32_t)count;
}

void forget_problems(survey *found) {
    while (found->problems != NULL) {
        problem *next = found->problems->next;
        free(found->problems);
        found->problems = next;
    }
    found->last_problem = NULL;
    found->error_count = 0;
}

// A file that loads as neither is judged as a font only if its name says that it is one.
static void survey_if_font(const char *url, const trp_load_options *strict, const trp_load_options *lenient,
                           survey *found) {
    survey as_font = {0};
    trp_load_options options = *strict;
    options.problems.context = &as_font;
    if (trp_font_load(url, &options, &as_font.font) == TRP_OK || trp_font_load(url, lenient, &as_font.font) == TRP_OK ||
        is_named_as_font(url)) {
        forget_problems(found);
        *found = as_font;
    } else {
        forget_problems(&as_font);
    }
}

trp_result survey_file(const char *url, trp_load_options options, survey *found) {
    *found = (survey){0};
    trp_load_options strict = options;
    strict.problems = (trp_problems){keep_problem, found};
    strict.check_images = true;
    // If only the images are at fault, there is still a sheet to show.
    options.allow_missing_images = true;
    trp_result result = trp_sheet_load(url, &strict, &found->sheet);
    result = result == TRP_OK ? TRP_OK : trp_sheet_load(url, &options, &found->sheet);
    if (result != TRP_OK && result != TRP_ERROR_LIMIT) {
        survey_if_font(url, &strict, &options, found);
    }
    found->desc = trp_sheet_describe(found->font != NULL ? trp_font_describe(found->font).sheet : found->sheet);
    if (found->desc != NULL) {
        TRY(measure_images(found, &options.read.io));
        found->frame_count = count_frames(found);
    }
    return found->out_of_memory ? FAIL_OUT_OF_MEMORY() : TRP_OK;
}

void survey_free(survey *found) {
    for (uint32_t i = 0; found->images != NULL && i < found->desc->image_count; i++) {
        free(found->images[i].url);
    }
    free(found->images);
    forget_problems(found);
    trp_font_release(found->font);
    trp_sheet_release(found->sheet);
}

trp_frame_desc survey_frame(const survey *found, trp_frame_index index) {
    const trp_sheet_desc *desc = found->desc;
    if (desc->frame_count > 0) {
        return desc->frames[index];
    }
    if (desc->grid.cell.width == 0) {
        const trp_size size = found->images[index].size;
        return (trp_frame_desc){
            .rect = {0, 0, size.width, size.height}, .image = index, .size = size, .pivot = {0.5F, 0.5F}};
    }
    const trp_size cell = desc->grid.cell;
    const int32_t columns = found->images[0].size.width / cell.width;
    const trp_rect rect = {(int32_t)index % columns * cell.width, (int32_t)index / columns * cell.height, cell.width,
                           cell.height};
    return (trp_frame_desc){.rect = rect, .size = cell, .pivot = desc->grid.pivot};
}
