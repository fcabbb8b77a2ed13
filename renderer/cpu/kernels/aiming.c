// Works out, once for a sprite, what sampling.c needs for each of its pixels.
#include "sampling.h"

// `count` texels of a level, from the one that holds the page texel `first` of level 0.
static grid grid_of(const trp_texture *page, int32_t level, trp_point first, trp_point count, uint32_t turn) {
    const trp_cpu_plane plane = page->levels[level];
    const trp_point right = trp_step_in_page(1, 0, turn);
    const trp_point below = trp_step_in_page(0, 1, turn);
    return (grid){plane.texels + (ptrdiff_t)(first.y >> level) * plane.stride + (first.x >> level),
                  {right.y * plane.stride + right.x, below.y * plane.stride + below.x},
                  {count.x - 1, count.y - 1},
                  level};
}

// The texels from `first` on, in a direction, before a square of `side` starts.
static int32_t lead_in(trp_point first, trp_point direction, int32_t side) {
    const int32_t along = direction.x != 0 ? first.x : first.y;
    return (direction.x + direction.y > 0 ? -along : along + 1) & (side - 1);
}

// In 256ths.
static int32_t mip_level(const sampler *aimed, uint32_t top) {
    if (top == 0) {
        return 0;
    }
    const float across = aimed->u.across * aimed->u.across + aimed->v.across * aimed->v.across;
    const float down = aimed->u.down * aimed->u.down + aimed->v.down * aimed->v.down;
    const float level = log2f(TRP_MAX(TRP_MAX(across, down), 1)) / 2 - 1e-3F;
    return (int32_t)ceilf(TRP_MIN(level, (float)top) * 256);
}

static filter_axis filter_axis_of(gradient along, int32_t lead, int32_t count, int32_t side) {
    const float texels = fabsf(along.across) + fabsf(along.down);
    return (filter_axis){(float)lead + (float)side / 2, (float)((count - 1) * side),
                         1 / TRP_MIN(TRP_MAX(texels, 1e-6F), 1)};
}

// Lookups keep to the texels of the coarser level that lie wholly inside the frame.
static void aim_filter(sampler *aimed, const trp_gpu_frame *frame, const trp_texture *page, trp_point first,
                       trp_point size) {
    const uint32_t turn = frame->turn;
    const int32_t level = mip_level(aimed, frame->top_mip);
    const int32_t coarser = (level + 255) / 256;
    const int32_t side = 1 << coarser;
    const trp_point lead = {lead_in(first, trp_step_in_page(1, 0, turn), side),
                            lead_in(first, trp_step_in_page(0, 1, turn), side)};
    const trp_point count = {(size.x - lead.x) >> coarser, (size.y - lead.y) >> coarser};
    const trp_point skipped = trp_step_in_page(lead.x, lead.y, turn);
    first = (trp_point){first.x + skipped.x, first.y + skipped.y};
    aimed->u_axis = filter_axis_of(aimed->u, lead.x, count.x, side);
    aimed->v_axis = filter_axis_of(aimed->v, lead.y, count.y, side);
    aimed->coarse_share = (uint32_t)level % 256;
    aimed->fine = aimed->coarse = grid_of(page, coarser, first, count, turn);
    if (aimed->coarse_share > 0) {
        aimed->fine = grid_of(page, coarser - 1, first, (trp_point){2 * count.x, 2 * count.y}, turn);
    }
}

static bool find_gradients(sampler *aimed, const placed *sprite) {
    const trp_vec2 *corners = sprite->corners;
    const double top_x = (double)corners[1].x - corners[0].x;
    const double top_y = (double)corners[1].y - corners[0].y;
    const double left_x = (double)corners[2].x - corners[0].x;
    const double left_y = (double)corners[2].y - corners[0].y;
    const double area = top_x * left_y - top_y * left_x;
    if (area == 0) {
        return false;
    }
    const double width = sprite->box.width / area;
    const double height = sprite->box.height / area;
    aimed->u = (gradient){(float)(left_y * width), (float)(-left_x * width)};
    aimed->v = (gradient){(float)(-top_y * height), (float)(top_x * height)};
    if (!sprite->quad.smoothed && trp_quad_is_straight_in_x(&sprite->quad) &&
        trp_quad_is_straight_in_y(&sprite->quad)) {
        aimed->u.start = TRP_TEXEL_SLACK * (aimed->u.across + aimed->u.down);
        aimed->v.start = TRP_TEXEL_SLACK * (aimed->v.across + aimed->v.down);
    }
    return true;
}

// The sampler has its gradients. `flags` are a look's, and `size` is that of the box that is drawn.
static TRP_INLINE void aim_at_frame(sampler *aimed, const trp_gpu_frame *frame, uint32_t flags, trp_point size,
                                    const trp_texture *page) {
    aimed->smoothed = (flags & TRP_LOOK_SMOOTH) != 0;
    aimed->sharpens = (flags & TRP_LOOK_PIXEL_ART) != 0;
    aimed->coarse_share = 0;
    if (aimed->smoothed) {
        const trp_point spare =
            trp_step_in_page((frame->spare & TRP_SPARE_LEFT) != 0, (frame->spare & TRP_SPARE_TOP) != 0, frame->turn);
        aim_filter(aimed, frame, page, (trp_point){frame->page_x - spare.x, frame->page_y - spare.y}, size);
    } else {
        aimed->fine = grid_of(page, 0, (trp_point){frame->page_x, frame->page_y}, size, frame->turn);
    }
    aimed->is_upright = aimed->u.down == 0 && aimed->v.across == 0 && aimed->coarse_share == 0;
}

bool TRP_KERNEL(aim)(sampler *aimed, const placed *sprite, const trp_texture *page) {
    if (!find_gradients(aimed, sprite)) {
        return false;
    }
    aimed->corner = sprite->corners[0];
    aim_at_frame(aimed, sprite->quad.frame, sprite->quad.look.flags,
                 (trp_point){(int32_t)sprite->box.width, (int32_t)sprite->box.height}, page);
    return true;
}

void TRP_KERNEL(aim_at_mask)(sampler *aimed, const trp_gpu_mask *mask, const trp_gpu_frame *frame,
                             const trp_texture *page, trp_point tile) {
    aimed->corner = mask->origin;
    aimed->tile = tile;
    aimed->u = (gradient){mask->rows.x.x, mask->rows.x.y};
    aimed->v = (gradient){mask->rows.y.x, mask->rows.y.y};
    aim_at_frame(aimed, frame, mask->mode >> 16, (trp_point){mask->crop.last_x + 1, mask->crop.last_y + 1}, page);
}
