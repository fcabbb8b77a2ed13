#include "image/repack.h"

#include "base/memory.h"
#include "base/rect.h"
#include <math.h>

typedef struct copying {
    const trp_picture *from, *to;
    const trp_part *part;
    trp_rect area; ///< What of the part lies in the image.
} copying;

static int32_t clamped(double number, int32_t least, int32_t length) {
    return (int32_t)fmin(fmax(number, least), (double)least + length);
}

static void copy_span(const copying *job, int32_t y, int32_t left, int32_t right) {
    const trp_part *part = job->part;
    const int32_t down = y - part->from.y;
    const int32_t row = part->to.y + ((part->mirrors & TRP_MIRROR_Y) != 0 ? part->from.height - 1 - down : down);
    const uint8_t *source = job->from->rgba + (size_t)y * (size_t)job->from->width * 4;
    trp_rgba *target = (trp_rgba *)job->to->rgba + (size_t)row * (size_t)job->to->width + part->to.x;
    for (int32_t x = left; x < right; x++) {
        const int32_t across = x - part->from.x;
        target[(part->mirrors & TRP_MIRROR_X) != 0 ? part->from.width - 1 - across : across] =
            trp_channels_read(&part->channels, source + (size_t)x * 4);
    }
}

// As a GPU would: the pixels whose centres are inside, or on a top or a left edge.
static void copy_triangle(const copying *job, const trp_vec2 corners[3]) {
    const trp_rect area = job->area;
    const float top = fminf(corners[0].y, fminf(corners[1].y, corners[2].y));
    const float bottom = fmaxf(corners[0].y, fmaxf(corners[1].y, corners[2].y));
    const int32_t end = clamped(ceil(bottom - 0.5), area.y, area.height);
    for (int32_t y = clamped(ceil(top - 0.5), area.y, area.height); y < end; y++) {
        double left = INFINITY;
        double right = -INFINITY;
        for (int edge = 0; edge < 3; edge++) {
            // Two triangles that share an edge must work it out from the same end.
            const bool descends = corners[edge].y < corners[(edge + 1) % 3].y;
            const trp_vec2 upper = corners[descends ? edge : (edge + 1) % 3];
            const trp_vec2 lower = corners[descends ? (edge + 1) % 3 : edge];
            if (upper.y <= y + 0.5 && y + 0.5 < lower.y) {
                const double x = upper.x + (y + 0.5 - upper.y) * ((double)lower.x - upper.x) / (lower.y - upper.y);
                left = fmin(left, x);
                right = fmax(right, x);
            }
        }
        copy_span(job, y, clamped(ceil(left - 0.5), area.x, area.width),
                  clamped(ceil(right - 0.5), area.x, area.width));
    }
}

static void copy_part(const trp_repack *repack, copying job) {
    const trp_part *part = job.part;
    const trp_triangle *triangles = (const trp_triangle *)(repack->parts + repack->part_count);
    for (uint32_t i = 0; i < part->triangle_count; i++) {
        copy_triangle(&job, triangles[part->first_triangle + i].corners);
    }
    for (int32_t y = job.area.y; part->triangle_count == 0 && y < job.area.y + job.area.height; y++) {
        copy_span(&job, y, job.area.x, job.area.x + job.area.width);
    }
}

trp_result trp_repack_apply(const trp_repack *repack, trp_picture *picture) {
    const trp_size size = repack->size;
    const trp_picture made = {size.width, size.height,
                              trp_allocate_zeroed(&picture->allocator, (size_t)size.height, (size_t)size.width * 4),
                              picture->allocator};
    for (uint32_t i = 0; made.rgba != NULL && i < repack->part_count; i++) {
        const trp_part *part = &repack->parts[i];
        const trp_rect area = trp_rect_overlap(part->from, (trp_rect){0, 0, picture->width, picture->height});
        copy_part(repack, (copying){picture, &made, part, area});
    }
    trp_picture_destroy(picture);
    *picture = made;
    return made.rgba != NULL ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY;
}
