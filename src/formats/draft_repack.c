// Laying out the new image for each page that has frames with a treatment, and pointing its frames there.
#include "base/compare.h"
#include "formats/draft.h"
#include "image/turn.h"
#include "sheet/frames.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct item {
    trp_frame_desc *frame;
    const trp_triangle *triangles;
    trp_part part; ///< With no `to` and no `first_triangle` yet.
} item;

// Mirroring a frame mirrors where its stored part lies in it, and that part along the side that it was turned to.
static uint32_t mirror_frame(trp_frame_desc *frame, uint32_t mirrors) {
    const trp_size stored = trp_turned_size(frame->rect, frame->turn);
    if ((mirrors & TRP_MIRROR_X) != 0) {
        frame->trim.x = frame->size.width - frame->trim.x - stored.width;
    }
    if ((mirrors & TRP_MIRROR_Y) != 0) {
        frame->trim.y = frame->size.height - frame->trim.y - stored.height;
    }
    const bool sideways = frame->turn == TRP_TURN_90 || frame->turn == TRP_TURN_270;
    return sideways && (mirrors == TRP_MIRROR_X || mirrors == TRP_MIRROR_Y) ? mirrors ^ (TRP_MIRROR_X | TRP_MIRROR_Y)
                                                                            : mirrors;
}

// Its place in the new image would hide that it had none in the old.
static void refuse_if_outside(trp_draft *draft, trp_frame_desc *frame) {
    const trp_draft_page *page = &draft->pages.items[frame->image];
    if (frame->fault == NULL && page->size.width > 0 &&
        trp_frame_check_bounds(frame->rect, page->label, page->size) != TRP_OK) {
        trp_place place =
            trp_place_item(&draft->loader->documents->place, "frames", (size_t)(frame - draft->frames.items));
        place.name = frame->name;
        frame->fault = trp_report_fault(&place, "%s", trp_error_message());
        frame->rect = (trp_rect){0, 0, 1, 1};
    }
}

static size_t gather(trp_draft *draft, item *items) {
    size_t count = 0;
    size_t treated = 0;
    for (size_t i = 0; i < draft->frames.count; i++) {
        trp_frame_desc *frame = &draft->frames.items[i];
        const bool has_treatment = treated < draft->treatments.count && draft->treatments.items[treated].frame == i;
        const trp_treatment treatment = has_treatment ? draft->treatments.items[treated++] : (trp_treatment){0};
        if (draft->pages.items[frame->image].repacked) {
            refuse_if_outside(draft, frame);
            items[count++] = (item){frame,
                                    treatment.triangles,
                                    {frame->rect, .mirrors = mirror_frame(frame, treatment.mirrors),
                                     .triangle_count = treatment.triangle_count, .channels = treatment.channels}};
        }
    }
    return count;
}

// By page, and then from the tallest down. Equal parts come together.
static int compare_items(const void *first, const void *second) {
    const item *a = first;
    const item *b = second;
    if (a->frame->image != b->frame->image || a->part.from.height != b->part.from.height) {
        return a->frame->image != b->frame->image ? TRP_COMPARE(a->frame->image, b->frame->image)
                                                  : TRP_COMPARE(b->part.from.height, a->part.from.height);
    }
    const int order = memcmp((const void *)&a->part, (const void *)&b->part, sizeof a->part);
    return order != 0 || a->part.triangle_count == 0 ? order
                                                     : memcmp((const void *)a->triangles, (const void *)b->triangles,
                                                              a->part.triangle_count * sizeof *a->triangles);
}

static bool repeats(const item *items, size_t index) {
    return index > 0 && compare_items(&items[index - 1], &items[index]) == 0;
}

// Fills rows of `width`, and returns the height that they come to, or one past `most`.
static int32_t lay_out(const item *items, size_t count, int32_t width, int32_t most, trp_repack *repack) {
    trp_triangle *triangles = (trp_triangle *)(repack->parts + repack->part_count);
    trp_part *part = repack->parts;
    trp_point pen = {0};
    int32_t bottom = 0;
    uint32_t triangle_count = 0;
    for (size_t i = 0; i < count && bottom <= most; i++) {
        if (!repeats(items, i)) {
            *part = items[i].part;
            part->to = pen.x + part->from.width > width ? (trp_point){0, bottom} : pen;
            part->first_triangle = triangle_count;
            for (uint32_t j = 0; j < part->triangle_count; j++) {
                triangles[triangle_count++] = items[i].triangles[j];
            }
            pen = (trp_point){part->to.x + part->from.width, part->to.y};
            bottom = TRP_MAX(bottom, pen.y + part->from.height);
            part++;
        }
        items[i].frame->rect.x = part[-1].to.x;
        items[i].frame->rect.y = part[-1].to.y;
    }
    return bottom;
}

static void repack_page(trp_draft *draft, const item *items, size_t count) {
    const int32_t most = TRP_MIN(draft->loader->options.read.limits.image_side, 1 << 20);
    trp_repack shape = {0};
    double area = 0;
    double widest = 0;
    for (size_t i = 0; i < count; i++) {
        if (!repeats(items, i)) {
            shape.part_count++;
            shape.triangle_count += items[i].part.triangle_count;
            area += (double)items[i].part.from.width * items[i].part.from.height;
            widest = fmax(widest, items[i].part.from.width);
        }
    }
    trp_repack *repack = trp_loader_allocate(draft->loader, 1, trp_repack_size(shape.part_count, shape.triangle_count));
    if (repack == NULL) {
        return;
    }
    *repack = shape;
    repack->size.width = (int32_t)fmax(fmin(ceil(sqrt(area)), most), widest);
    repack->size.height = lay_out(items, count, repack->size.width, most, repack);
    draft->images.items[items->frame->image].repack = repack;
    if (TRP_MAX(repack->size.width, repack->size.height) > most) {
        trp_report(&draft->loader->documents->place, TRP_ERROR_LIMIT,
                   "the frames of %.500s, once cut apart, do not fit in the limit image_side of %d",
                   draft->pages.items[items->frame->image].label, most);
    }
}

void trp_draft_repack(trp_draft *draft) {
    item *items = trp_loader_allocate(draft->loader, draft->frames.count, sizeof *items);
    if (items == NULL) {
        return;
    }
    const size_t count = gather(draft, items);
    qsort(items, count, sizeof *items, compare_items);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && items[end].frame->image == items[start].frame->image) {
            end++;
        }
        repack_page(draft, items + start, end - start);
    }
}
