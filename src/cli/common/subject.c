#include "common/subject.h"

#include "common/placeholder.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

option grid_option(subject_options *options) {
    return (option){"--grid", "WxH", "Read an image as cells of this size; clip \"all\" plays them",
                    .size = &options->grid, .most = INT32_MAX};
}

option image_option(subject_options *options) {
    return (option){"--image", "FILE", "Use this in place of the sheet's first image", .text = &options->image_url};
}

option placeholders_option(subject_options *options) {
    return (option){"--placeholders", NULL, "Draw a missing image as a checkered box, with a warning",
                    .flag = &options->placeholders};
}

static void print_problem(void *context, trp_severity severity, const char *message) {
    (void)context;
    if (severity == TRP_SEVERITY_WARNING) {
        print_warning("%s", message);
    }
}

static trp_result load_sheet(subject *opened, const subject_options *options, const trp_io *io) {
    const trp_load_options load = {
        .read.io = *io,
        .problems.report = print_problem,
        .image_url = options->image_url,
        .allow_missing_images = options->placeholders,
    };
    TRY(trp_sheet_load(opened->file, &load, &opened->sheet));
    const char *format = trp_sheet_describe(opened->sheet)->format;
    if (options->grid.width > 0 && strcmp(format, "image") != 0) {
        return FAIL(TRP_ERROR_ARGUMENT, "%s: --grid is for a bare image, and this is a sheet (%s)", opened->file,
                    format);
    }
    return TRP_OK;
}

static trp_result acquire_images(subject *opened, bool placeholders) {
    const trp_sheet_desc *desc = trp_sheet_describe(opened->sheet);
    opened->images = calloc(desc->image_count, sizeof *opened->images);
    if (opened->images == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    for (uint32_t i = 0; i < desc->image_count; i++) {
        TRY(trp_image_acquire(opened->renderer, &desc->images[i], &opened->images[i]));
    }
    for (uint32_t i = 0; placeholders && i < desc->image_count; i++) {
        if (trp_image_wait(opened->renderer, opened->images[i], INFINITY) == TRP_ERROR_NOT_FOUND) {
            TRY(acquire_placeholder(opened->renderer, desc, i, &opened->images[i]));
        }
    }
    return TRP_OK;
}

static trp_result image_size(const subject *opened, uint32_t image, trp_size *size) {
    trp_image_info info;
    TRY(trp_image_wait(opened->renderer, opened->images[image], INFINITY));
    TRY(trp_image_get_info(opened->renderer, opened->images[image], &info));
    *size = info.size;
    return TRP_OK;
}

// At least 1: an image that does not divide into cells is then refused, with the reason, when it is drawn.
static uint32_t cells_along(const trp_grid_desc *grid, int32_t side, int32_t cell) {
    const int64_t count = ((int64_t)side - 2 * (int64_t)grid->margin + grid->spacing) / ((int64_t)cell + grid->spacing);
    return count > 1 ? (uint32_t)count : 1;
}

static trp_result count_frames(subject *opened, const trp_sheet_desc *desc) {
    const trp_grid_desc *grid = &desc->grid;
    if (grid->cell.width == 0) {
        opened->frame_count = desc->frame_count > 0 ? desc->frame_count : desc->image_count;
        return TRP_OK;
    }
    trp_size size;
    TRY(image_size(opened, 0, &size));
    opened->frame_count =
        cells_along(grid, size.width, grid->cell.width) * cells_along(grid, size.height, grid->cell.height);
    return TRP_OK;
}

static trp_result cut_into_cells(subject *opened, trp_size cell) {
    trp_sheet_desc desc = *trp_sheet_describe(opened->sheet);
    desc.frames = NULL;
    desc.frame_count = 0;
    desc.grid = (trp_grid_desc){.cell = cell};
    TRY(count_frames(opened, &desc));
    if (opened->frame_count > TRP_MAX_CLIP_STEPS) {
        return FAIL(TRP_ERROR_LIMIT, "%s: --grid makes %u cells, over the limit of %d", opened->file,
                    opened->frame_count, TRP_MAX_CLIP_STEPS);
    }
    trp_frame_index *cells = calloc(opened->frame_count, sizeof *cells);
    if (cells == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    for (trp_frame_index i = 0; i < opened->frame_count; i++) {
        cells[i] = i;
    }
    const trp_clip_desc all = {.name = "all", .frames = cells, .step_count = opened->frame_count};
    desc.clips = &all;
    desc.clip_count = 1;
    trp_sheet *cut = NULL;
    const trp_result result = trp_sheet_create(&desc, &cut);
    free(cells);
    trp_sheet_release(opened->sheet);
    opened->sheet = cut;
    return result;
}

trp_result open_subject(subject *opened, const char *file, const subject_options *options,
                        const trp_renderer_desc *renderer) {
    *opened = (subject){.file = file};
    TRY(load_sheet(opened, options, &renderer->io));
    TRY(trp_renderer_create(renderer, &opened->renderer));
    TRY(acquire_images(opened, options->placeholders));
    return options->grid.width > 0 ? cut_into_cells(opened, options->grid)
                                   : count_frames(opened, trp_sheet_describe(opened->sheet));
}

void close_subject(subject *opened) {
    trp_renderer_destroy(opened->renderer);
    trp_sheet_release(opened->sheet);
    free(opened->images);
    *opened = (subject){0};
}

trp_result subject_frame_size(const subject *opened, trp_frame_index frame, trp_size *size) {
    const trp_sheet_desc *desc = trp_sheet_describe(opened->sheet);
    if (desc->frame_count == 0 && desc->grid.cell.width == 0) {
        return image_size(opened, frame, size);
    }
    *size = desc->frame_count > 0 ? desc->frames[frame].size : desc->grid.cell;
    return TRP_OK;
}

static bool is_file(const char *path, const struct stat *file) {
    struct stat status;
    return path != NULL && stat(path, &status) == 0 && status.st_dev == file->st_dev && status.st_ino == file->st_ino;
}

trp_result check_not_input(const subject *opened, const char *path) {
    struct stat output;
    if (stat(path, &output) != 0) {
        return TRP_OK;
    }
    const trp_sheet_desc *desc = trp_sheet_describe(opened->sheet);
    bool is_input = is_file(desc->url, &output);
    for (uint32_t i = 0; i < desc->image_count && !is_input; i++) {
        is_input = is_file(desc->images[i].url, &output);
    }
    return is_input ? FAIL(TRP_ERROR_IO, "%s: is what is being drawn; give -o another name", path) : TRP_OK;
}
