#include "common/subject.h"

#include "common/placeholder.h"
#include "common/specimen.h"
#include "common/watch.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

option layout_option(subject_options *options) {
    return (option){"--layout", "NAME", "A scene's layout, by name or id (default: the one it starts with)",
                    .text = &options->layout};
}

option filter_option(subject_options *options) {
    return (option){"--filter", FILTER_CHOICES, "Default: what the file says, else nearest", .choice = &options->filter,
                    .given = &options->has_filter};
}

option grid_option(subject_options *options) {
    return (option){"--grid", "WxH", "Read an image as cells of this size; clip \"all\" plays them",
                    .size = &options->grid, .most = INT32_MAX};
}

option image_option(subject_options *options) {
    return (option){"--image", "FILE", "Use this in place of the sheet's first image", .text = &options->image_url};
}

option placeholders_option(subject_options *options) {
    return (option){"--placeholders", NULL, "Draw a missing image as a checkered box, and skip what cannot be drawn",
                    .flag = &options->placeholders};
}

static void print_problem(void *context, trp_severity severity, const char *message) {
    (void)context;
    if (severity == TRP_SEVERITY_WARNING) {
        print_warning("%s", message);
    }
}

static trp_problems problems_of(const subject *opened) {
    return (trp_problems){.report = opened->options.quiet ? NULL : print_problem};
}

static trp_bytes content_of(const subject *opened) {
    const trp_bytes given = opened->options.content;
    return given.data != NULL ? given : (trp_bytes){opened->content.data, opened->content.size};
}

// A file that loads as neither is judged as a font only if its name says that it is one.
static trp_result load_sheet_or_font(subject *opened, const trp_load_options *load) {
    const trp_result result = trp_sheet_load(opened->file, load, &opened->sheet);
    if (result != TRP_ERROR_FORMAT) {
        return result;
    }
    char complaint[2048];
    snprintf(complaint, sizeof complaint, "%s", trp_error_message());
    trp_font *font = NULL;
    trp_result as_font = trp_font_load(opened->file, load, &font);
    if (as_font == TRP_ERROR_FORMAT && !is_named_as_font(opened->file)) {
        return FAIL(result, "%s", complaint);
    }
    as_font = as_font == TRP_OK ? make_specimen(font, opened->file, &opened->io, &opened->sheet) : as_font;
    trp_font_release(font);
    return as_font;
}

static trp_result load_sheet(subject *opened) {
    const subject_options *options = &opened->options;
    const trp_load_options load = {
        .read.io = opened->io,
        .problems = problems_of(opened),
        .content = content_of(opened),
        .image_url = options->image_url,
        .allow_missing_images = options->placeholders,
    };
    TRY(load_sheet_or_font(opened, &load));
    const char *format = trp_sheet_describe(opened->sheet)->format;
    if (options->grid.width > 0 && strcmp(format, "image") != 0) {
        return FAIL(TRP_ERROR_ARGUMENT, "%s: --grid is for a bare image, and this is a sheet (%s)", opened->file,
                    format);
    }
    if (options->layout != NULL) {
        return FAIL(TRP_ERROR_ARGUMENT, "%s: --layout is for a scene, and this is a sheet (%s)", opened->file, format);
    }
    return TRP_OK;
}

static trp_result reserve_leases(subject *opened, size_t count) {
    opened->images = calloc(count + 1, sizeof *opened->images);
    return opened->images != NULL ? TRP_OK : FAIL_OUT_OF_MEMORY();
}

static trp_result acquire_images(subject *opened, const trp_sheet_desc *desc) {
    trp_image *leases = opened->images + opened->image_count;
    for (uint32_t i = 0; i < desc->image_count; i++) {
        TRY(trp_image_acquire(opened->renderer, &desc->images[i], &leases[i]));
        opened->image_count++;
    }
    for (uint32_t i = 0; opened->options.placeholders && i < desc->image_count; i++) {
        if (trp_image_wait(opened->renderer, leases[i], INFINITY) == TRP_ERROR_NOT_FOUND) {
            TRY(acquire_placeholder(opened->renderer, desc, i, &leases[i]));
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

static trp_result place_sheet(subject *opened) {
    const trp_sheet_desc *desc = trp_sheet_describe(opened->sheet);
    TRY(reserve_leases(opened, desc->image_count));
    TRY(acquire_images(opened, desc));
    return opened->options.grid.width > 0 ? cut_into_cells(opened, opened->options.grid) : count_frames(opened, desc);
}

// This comes before the scene first looks at its images, so its actors never see one fail.
static trp_result acquire_world_placeholders(subject *opened) {
    const trp_world_info *info = trp_world_describe(opened->world);
    size_t count = 0;
    for (size_t i = 0; i < info->sheet_count; i++) {
        count += trp_sheet_describe(info->sheets[i])->image_count;
    }
    TRY(reserve_leases(opened, count));
    for (size_t i = 0; i < info->sheet_count; i++) {
        TRY(acquire_images(opened, trp_sheet_describe(info->sheets[i])));
    }
    return TRP_OK;
}

static trp_world_options world_options_of(const subject *opened) {
    const subject_options *options = &opened->options;
    return (trp_world_options){
        .problems = problems_of(opened),
        .content = content_of(opened),
        .layout = options->layout,
        .allow_missing_images = options->placeholders,
        .filter = options->filter,
        .force_filter = options->has_filter,
        .allow_other_files = true,
        .fresh_images = true,
    };
}

bool is_scene(const trp_world *world) {
    return world != NULL && trp_world_describe(world)->format != NULL;
}

static trp_result place(subject *opened) {
    if (!is_scene(opened->world)) {
        trp_world_destroy(opened->world);
        opened->world = NULL;
        TRY(load_sheet(opened));
        return place_sheet(opened);
    }
    const subject_options *options = &opened->options;
    const char *flag = options->grid.width > 0 ? "--grid" : options->image_url != NULL ? "--image" : NULL;
    TRY(flag != NULL ? check_not_scene(opened, flag) : TRP_OK);
    return options->placeholders ? acquire_world_placeholders(opened) : TRP_OK;
}

trp_result read_subject(subject *opened, const char *file, const subject_options *options, const trp_io *io) {
    *opened = (subject){.file = file, .io = *io, .options = *options, .borrows_renderer = true};
    if (options->content.data != NULL) {
        return TRP_OK;
    }
    // A mistyped path is told before a window or a device is opened for it.
    if (strchr(file, ':') == NULL && status_of(file).kind == KIND_ABSENT) {
        return trp_file_read(file, &(trp_read_options){.io = *io}, &opened->content);
    }
    return read_ahead(&opened->file, io, &opened->content);
}

trp_result begin_subject(subject *opened, trp_renderer *renderer) {
    const trp_world_options load = world_options_of(opened);
    return trp_world_begin_load(renderer, opened->file, &load, &opened->world);
}

trp_result place_subject(subject *opened, trp_renderer *renderer) {
    opened->renderer = renderer;
    return place(opened);
}

// The image that --image replaces is not read, and is the user's art all the same.
static void watch_own_image(const subject *opened, const trp_io *io) {
    trp_sheet *sheet = NULL;
    const trp_load_options load = {.read.io = *io, .content = content_of(opened), .allow_missing_images = true};
    (void)trp_sheet_load(opened->file, &load, &sheet);
    trp_sheet_release(sheet);
}

trp_result open_subject(subject *opened, const char *file, const subject_options *options,
                        const trp_renderer_desc *renderer) {
    watch *inputs = malloc(sizeof *inputs);
    if (inputs == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    *inputs = (watch)WATCH_INITIALIZER;
    trp_renderer_desc watched = *renderer;
    watched.io.reader = watch_reader(inputs);
    const trp_result result = read_subject(opened, file, options, &watched.io);
    opened->inputs = inputs;
    opened->borrows_renderer = false;
    TRY(result);
    if (options->image_url != NULL) {
        watch_own_image(opened, &(trp_io){.reader = watched.io.reader});
    }
    TRY(trp_renderer_create(&watched, &opened->renderer));
    const trp_world_options load = world_options_of(opened);
    TRY(trp_world_load(opened->renderer, opened->file, &load, &opened->world));
    TRY(place(opened));
    return opened->world != NULL ? wait_for_subject(opened, trp_world_scene(opened->world)) : TRP_OK;
}

void close_subject(subject *opened) {
    trp_world_destroy(opened->world);
    for (size_t i = 0; i < opened->image_count; i++) {
        trp_image_release(opened->renderer, opened->images[i]);
    }
    if (!opened->borrows_renderer) {
        trp_renderer_destroy(opened->renderer);
    }
    trp_sheet_release(opened->sheet);
    free(opened->images);
    trp_file_destroy(&opened->content);
    if (opened->inputs != NULL) {
        clear_watch(opened->inputs);
        free(opened->inputs);
    }
    *opened = (subject){0};
}

trp_filter subject_filter(const subject *opened) {
    if (opened->options.has_filter || opened->sheet == NULL) {
        return opened->options.filter;
    }
    return trp_sheet_describe(opened->sheet)->smooth ? TRP_FILTER_LINEAR : TRP_FILTER_NEAREST;
}

const char *layout_name(const trp_node *layout) {
    return layout->name[0] == '\0' && layout->id != NULL ? layout->id : layout->name;
}

trp_result check_not_scene(const subject *opened, const char *flag) {
    return opened->sheet != NULL
               ? TRP_OK
               : FAIL(TRP_ERROR_ARGUMENT, "%s: %s is for an image or a sheet, and this is a scene", opened->file, flag);
}

trp_result wait_for_subject(const subject *opened, trp_scene *scene) {
    const trp_result result = trp_scene_wait(scene, INFINITY);
    return result == TRP_ERROR_UNSUPPORTED && opened->options.placeholders ? TRP_OK : result;
}

float subject_resolution(const subject *opened, trp_frame_index frame) {
    const trp_sheet_desc *desc = trp_sheet_describe(opened->sheet);
    return frame < desc->frame_count && desc->frames[frame].resolution != 0 ? desc->frames[frame].resolution
                                                                            : desc->resolution;
}

trp_result subject_frame_size(const subject *opened, trp_frame_index frame, trp_size *size) {
    const trp_sheet_desc *desc = trp_sheet_describe(opened->sheet);
    if (desc->frame_count == 0 && desc->grid.cell.width == 0) {
        return image_size(opened, frame, size);
    }
    *size = desc->frame_count > 0 ? desc->frames[frame].size : desc->grid.cell;
    return TRP_OK;
}

trp_result check_not_input(const subject *opened, const char *path) {
    return is_watched(opened->inputs, status_of(path))
               ? FAIL(TRP_ERROR_IO, "%s: is what is being drawn, or belongs to it; give -o another name", path)
               : TRP_OK;
}
