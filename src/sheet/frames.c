#include "sheet/frames.h"

#include "base/error.h"
#include "base/rect.h"
#include <math.h>
#include <stdio.h>

static bool is_grid(const trp_sheet_desc *desc) {
    return desc->grid.cell.width != 0 || desc->grid.cell.height != 0;
}

static trp_result fail_at_frame(trp_result result, trp_frame_index index, const char *name) {
    if (name == NULL) {
        return trp_error_set(result, "frames[%u]: %s", index, trp_error_message());
    }
    return trp_error_set(result, "frames[%u] \"%.200s\": %s", index, name, trp_error_message());
}

static trp_result fill_pivot(bool *has_pivot, trp_vec2 *pivot) {
    if (!*has_pivot) {
        *has_pivot = true;
        *pivot = (trp_vec2){0.5F, 0.5F};
    }
    return isfinite(pivot->x) && isfinite(pivot->y) ? TRP_OK
                                                    : TRP_FAIL(TRP_ERROR_FRAME_INVALID, "the pivot is not finite");
}

static trp_result fill_size(trp_frame_desc *frame) {
    const trp_size stored = trp_turned_size(frame->rect, frame->turn);
    const int64_t right = (int64_t)frame->trim.x + stored.width;
    const int64_t bottom = (int64_t)frame->trim.y + stored.height;
    if (frame->size.width == 0 && frame->size.height == 0 && right <= INT32_MAX && bottom <= INT32_MAX) {
        frame->size = (trp_size){(int32_t)right, (int32_t)bottom};
    }
    if (frame->trim.x < 0 || frame->trim.y < 0 || right > frame->size.width || bottom > frame->size.height) {
        return TRP_FAIL(TRP_ERROR_FRAME_INVALID, "the trimmed part (%d, %d, %d, %d) is not inside its frame of %d x %d",
                        frame->trim.x, frame->trim.y, stored.width, stored.height, frame->size.width,
                        frame->size.height);
    }
    return TRP_OK;
}

trp_result trp_frame_fill(trp_frame_desc *frame) {
    const trp_rect rect = frame->rect;
    if (rect.x < 0 || rect.y < 0 || rect.width <= 0 || rect.height <= 0) {
        return TRP_FAIL(TRP_ERROR_FRAME_INVALID,
                        "rectangle (%d, %d, %d, %d) needs x and y of at least 0, and a width and height above 0",
                        rect.x, rect.y, rect.width, rect.height);
    }
    if ((unsigned)frame->turn > TRP_TURN_270) {
        return TRP_FAIL(TRP_ERROR_FRAME_INVALID, "%d is not a trp_turn", (int)frame->turn);
    }
    if (!isfinite(frame->resolution) || frame->resolution < 0) {
        return TRP_FAIL(TRP_ERROR_FRAME_INVALID, "the resolution must be finite and not negative");
    }
    TRP_TRY(fill_size(frame));
    const trp_rect center = frame->center;
    if ((center.x | center.y | center.width | center.height) < 0 || center.width > frame->size.width - center.x ||
        center.height > frame->size.height - center.y) {
        return TRP_FAIL(TRP_ERROR_FRAME_INVALID,
                        "the nine-slice centre (%d, %d, %d, %d) is not inside its frame of %d x %d", center.x, center.y,
                        center.width, center.height, frame->size.width, frame->size.height);
    }
    return fill_pivot(&frame->has_pivot, &frame->pivot);
}

trp_result trp_frame_check_bounds(trp_rect rect, const char *url, trp_size image) {
    if (rect.width > image.width - rect.x || rect.height > image.height - rect.y) {
        return TRP_FAIL(TRP_ERROR_FRAME_BOUNDS, "rectangle (%d, %d, %d, %d) ends outside %.500s, which is %d x %d",
                        rect.x, rect.y, rect.width, rect.height, url, image.width, image.height);
    }
    return TRP_OK;
}

bool trp_frame_crop(const trp_frame_desc *whole, trp_rect part, trp_frame_desc *frame) {
    const trp_size upright = trp_turned_size(whole->rect, whole->turn);
    const trp_rect kept =
        trp_rect_overlap(part, (trp_rect){whole->trim.x, whole->trim.y, upright.width, upright.height});
    if (kept.width == 0) {
        return false;
    }
    trp_rect rect = trp_turned_part((trp_rect){kept.x - whole->trim.x, kept.y - whole->trim.y, kept.width, kept.height},
                                    upright, whole->turn);
    // A sum past the range of a coordinate is outside any image, and stays so.
    rect.x = (int32_t)TRP_MIN((int64_t)rect.x + whole->rect.x, INT32_MAX);
    rect.y = (int32_t)TRP_MIN((int64_t)rect.y + whole->rect.y, INT32_MAX);
    *frame = (trp_frame_desc){.rect = rect,
                              .turn = whole->turn,
                              .trim = {kept.x - part.x, kept.y - part.y},
                              .size = {part.width, part.height},
                              .has_pivot = true,
                              .fault = whole->fault};
    return true;
}

static trp_result check_image(const trp_frame_desc *frame, uint32_t image_count) {
    if (frame->image >= image_count) {
        return TRP_FAIL(TRP_ERROR_FRAME_INVALID, "is on image %u, but the sheet has %u", frame->image, image_count);
    }
    return TRP_OK;
}

static trp_result keep_name(trp_definition *definition, const char **name, trp_frame_index index) {
    trp_frame_index first = 0;
    TRP_TRY(trp_arena_keep_text(&definition->arena, name));
    TRP_TRY(trp_names_add(&definition->frame_names, &definition->arena.allocator, *name, index, &first));
    if (first != index && !definition->desc.repeated_names) {
        trp_error_set(TRP_ERROR_FRAME_INVALID, "frames[%u] already has that name", first);
        return fail_at_frame(TRP_ERROR_FRAME_INVALID, index, *name);
    }
    return TRP_OK;
}

static trp_result keep_rects(trp_definition *definition) {
    trp_sheet_desc *desc = &definition->desc;
    if (desc->frames == NULL && desc->frame_count > 0) {
        return TRP_FAIL(TRP_ERROR_FRAME_INVALID, "frames is null, but frame_count is %u", desc->frame_count);
    }
    if (desc->frame_count == 0) {
        desc->frames = NULL;
        return TRP_OK;
    }
    trp_frame_desc *frames = trp_arena_copy(&definition->arena, desc->frames, desc->frame_count * sizeof *frames);
    if (frames == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    desc->frames = frames;
    TRP_TRY(trp_names_begin(&definition->frame_names, &definition->arena, desc->frame_count));
    for (trp_frame_index i = 0; i < desc->frame_count; i++) {
        if (check_image(&frames[i], desc->image_count) != TRP_OK || trp_frame_fill(&frames[i]) != TRP_OK) {
            return fail_at_frame(TRP_ERROR_FRAME_INVALID, i, frames[i].name);
        }
        TRP_TRY(keep_name(definition, &frames[i].name, i));
        TRP_TRY(trp_arena_keep_text(&definition->arena, &frames[i].fault));
    }
    return TRP_OK;
}

static trp_result check_grid(const trp_sheet_desc *desc) {
    const trp_grid_desc *grid = &desc->grid;
    if (grid->cell.width <= 0 || grid->cell.height <= 0 || grid->margin < 0 || grid->spacing < 0) {
        return TRP_FAIL(
            TRP_ERROR_FRAME_INVALID,
            "a grid needs a cell size above 0, and no negative margin or spacing; this has %d x %d, %d and %d",
            grid->cell.width, grid->cell.height, grid->margin, grid->spacing);
    }
    if (desc->frame_count > 0 || desc->image_count != 1) {
        return TRP_FAIL(TRP_ERROR_FRAME_INVALID, "a grid goes with one image and no list of frames");
    }
    if (grid->names == NULL && grid->name_count > 0) {
        return TRP_FAIL(TRP_ERROR_FRAME_INVALID, "the grid's names is null, but name_count is %u", grid->name_count);
    }
    return TRP_OK;
}

static trp_result keep_grid(trp_definition *definition) {
    trp_grid_desc *grid = &definition->desc.grid;
    TRP_TRY(check_grid(&definition->desc));
    TRP_TRY(fill_pivot(&grid->has_pivot, &grid->pivot));
    const char **names = trp_arena_copy(&definition->arena, grid->names, grid->name_count * sizeof *names);
    if (names == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    grid->names = names;
    definition->desc.frames = NULL;
    TRP_TRY(trp_names_begin(&definition->frame_names, &definition->arena, grid->name_count));
    for (trp_frame_index i = 0; i < grid->name_count; i++) {
        TRP_TRY(keep_name(definition, &names[i], i));
    }
    return TRP_OK;
}

trp_result trp_frames_keep(trp_definition *definition) {
    const trp_grid_desc *grid = &definition->desc.grid;
    if (is_grid(&definition->desc) || grid->margin != 0 || grid->spacing != 0 || grid->name_count != 0) {
        return keep_grid(definition);
    }
    definition->desc.grid = (trp_grid_desc){0};
    return keep_rects(definition);
}

trp_result trp_frames_check_index(const trp_definition *definition, trp_frame_index index) {
    const trp_sheet_desc *desc = &definition->desc;
    const uint32_t count = desc->frame_count > 0 ? desc->frame_count : desc->image_count;
    if (!is_grid(desc) && index >= count) {
        return TRP_FAIL(TRP_ERROR_FRAME_BOUNDS, "there is no frame %u; the last is %u", index, count - 1);
    }
    return TRP_OK;
}

const char *trp_frames_name(const trp_definition *definition, trp_frame_index index) {
    const trp_sheet_desc *desc = &definition->desc;
    if (index < desc->frame_count) {
        return desc->frames[index].name;
    }
    return index < desc->grid.name_count ? desc->grid.names[index] : NULL;
}

uint32_t trp_frames_image(const trp_definition *definition, trp_frame_index index) {
    const trp_sheet_desc *desc = &definition->desc;
    if (desc->frame_count > 0) {
        return desc->frames[index].image;
    }
    return is_grid(desc) ? 0 : index;
}

// How many cells fill a side exactly, or 0 if no number does.
static int64_t whole_cells(const trp_grid_desc *grid, int32_t side, int32_t cell) {
    const int64_t span = (int64_t)side - 2 * (int64_t)grid->margin + grid->spacing;
    const int64_t pitch = (int64_t)cell + grid->spacing;
    return span > 0 && span % pitch == 0 ? span / pitch : 0;
}

static trp_result locate_cell(const trp_grid_desc *grid, trp_frame_index index, const char *url, trp_size image,
                              trp_frame_desc *frame) {
    const int64_t columns = whole_cells(grid, image.width, grid->cell.width);
    const int64_t rows = whole_cells(grid, image.height, grid->cell.height);
    if (columns == 0 || rows == 0) {
        return TRP_FAIL(
            TRP_ERROR_FRAME_BOUNDS,
            "%.500s is %d x %d, which does not divide into whole cells of %d x %d with margin %d and spacing %d", url,
            image.width, image.height, grid->cell.width, grid->cell.height, grid->margin, grid->spacing);
    }
    if (index >= columns * rows) {
        return TRP_FAIL(TRP_ERROR_FRAME_BOUNDS, "%.500s has only %lld cells", url, (long long)(columns * rows));
    }
    frame->rect = (trp_rect){(int32_t)(grid->margin + index % columns * ((int64_t)grid->cell.width + grid->spacing)),
                             (int32_t)(grid->margin + index / columns * ((int64_t)grid->cell.height + grid->spacing)),
                             grid->cell.width, grid->cell.height};
    frame->size = grid->cell;
    frame->pivot = grid->pivot;
    return TRP_OK;
}

static trp_result locate(const trp_definition *definition, trp_frame_index index, const char *url, trp_size image,
                         trp_frame_desc *frame) {
    const trp_sheet_desc *desc = &definition->desc;
    if (desc->frame_count == 0) {
        *frame = (trp_frame_desc){
            .name = trp_frames_name(definition, index),
            .rect = {0, 0, image.width, image.height},
            .image = trp_frames_image(definition, index),
            .size = image,
            .has_pivot = true,
            .pivot = {0.5F, 0.5F},
        };
        return is_grid(desc) ? locate_cell(&desc->grid, index, url, image, frame) : TRP_OK;
    }
    *frame = desc->frames[index];
    return frame->fault != NULL ? TRP_FAIL(TRP_ERROR_UNSUPPORTED, "%s", frame->fault)
                                : trp_frame_check_bounds(frame->rect, url, image);
}

trp_result trp_frames_locate(const trp_definition *definition, trp_frame_index index, const char *url, trp_size image,
                             trp_frame_desc *frame) {
    const trp_result result = locate(definition, index, url, image, frame);
    if (result == TRP_OK || frame->fault != NULL) {
        return result;
    }
    fail_at_frame(result, index, frame->name);
    return definition->desc.url != NULL ? trp_error_at(result, definition->desc.url) : result;
}
