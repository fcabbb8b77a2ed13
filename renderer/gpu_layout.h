// The bytes that the shaders read. Little-endian, as every supported device is.
#ifndef TRP_GPU_LAYOUT_H
#define TRP_GPU_LAYOUT_H

#include "gpu_bits.h"
#include <troupe/base.h>

/// A set of TRP_FEATURE_* bits.
typedef uint32_t trp_features;

/// The buffers of a batch, in binding order. Those before TRP_STREAM_ORDER hold one element per actor slot.
typedef enum trp_stream {
    TRP_STREAM_POSITION, ///< trp_vec2
    TRP_STREAM_LOOK,     ///< trp_gpu_look
    TRP_STREAM_BASIS,    ///< trp_gpu_basis
    TRP_STREAM_PHASE,    ///< trp_gpu_phase
    TRP_STREAM_BOX,      ///< trp_gpu_box
    TRP_STREAM_ORDER,    ///< uint32_t entries, back to front: slots, pieces, particles or TRP_GAP
    TRP_STREAM_FRAME,    ///< trp_gpu_frame
    TRP_STREAM_LAYER,    ///< trp_gpu_layer, one per layer
    TRP_STREAM_TRIM,     ///< uint32_t for each place in the order: a byte each of texels off the left, top, right and
                         ///< bottom
    TRP_STREAM_LINK,     ///< trp_gpu_link, one per actor slot
    TRP_STREAM_MOTION,   ///< trp_gpu_motion
    TRP_STREAM_WAVE,     ///< trp_gpu_wave, each followed by its trp_gpu_lot
    TRP_STREAM_ORIGIN,   ///< trp_gpu_origin
    TRP_STREAM_EXTRA,    ///< trp_gpu_extra, one per actor slot
    TRP_STREAM_RECORD,   ///< Runs of trp_gpu_piece, each followed by its trp_gpu_point; and actors' parameters
    TRP_STREAM_CLIPPING, ///< trp_gpu_clipping
    TRP_STREAM_COUNT,

    // Only a device that sorts is asked for these, and only its sort reads them.
    TRP_STREAM_DEPTH = TRP_STREAM_COUNT, ///< uint32_t for each place in the order: a key that sorts as the depth does
    TRP_STREAM_SORTED,                   ///< The order after the sort, which the device writes
    TRP_STREAM_SCRATCH,                  ///< The device's own, of trp_scratch_texels()
    TRP_STREAM_KINDS,
} trp_stream;

enum {
    TRP_ACTOR_STREAMS = TRP_STREAM_ORDER,
    TRP_PAGE_SLOTS = 16, ///< Textures in one batch: the least that OpenGL 3.3 and Vulkan guarantee, and an effect's.
    TRP_MOST_PAGE_SLOTS = 256,
    TRP_FRAME_TEXELS = 3, ///< Texels in one trp_gpu_frame.
    TRP_LAYER_TEXELS = 3,
    TRP_MOTION_TEXELS = 2,
    TRP_WAVE_TEXELS = 11,
    TRP_ORIGIN_TEXELS = 2,
};

/// Bytes in one texel of a stream, which is read as that many unsigned 32-bit channels.
static inline size_t trp_stream_texel_bytes(trp_stream stream) {
    if (stream == TRP_STREAM_ORDER || stream == TRP_STREAM_TRIM || stream == TRP_STREAM_DEPTH ||
        stream == TRP_STREAM_SORTED) {
        return 4;
    }
    return stream == TRP_STREAM_POSITION ? 8 : 16;
}

static inline size_t trp_sort_tiles(size_t places) {
    return (places + TRP_SORT_TILE - 1) / TRP_SORT_TILE;
}

/// For sorting up to that many places in each of some layers. sort.comp has the layout.
static inline size_t trp_scratch_texels(size_t places, size_t layers) {
    return (TRP_SORT_HEADER + TRP_SORT_DIGITS * (1 + trp_sort_tiles(places)) + layers * TRP_SORT_DRAW_WORDS) / 4 +
           places;
}

typedef struct trp_gpu_look {
    trp_rgb tint;
    uint8_t opacity;
    trp_rgb added;
    uint8_t flags;            ///< TRP_LOOK_*
    uint32_t first_frame;     ///< Index in the frame stream.
    uint32_t steps_and_layer; ///< Frames from there that the phase picks among, and above them the layer.
} trp_gpu_look;

/// Rotation and scale: (x, y) becomes (a x + c y, b x + d y).
typedef struct trp_gpu_basis {
    float a, b, c, d;
} trp_gpu_basis;

/// The fraction of a cycle at a clock reading is `base + microseconds * increment`, over 2^64. Overflow is the loop.
typedef struct trp_gpu_phase {
    uint64_t base, increment;
} trp_gpu_phase;

typedef struct trp_gpu_box {
    trp_vec2 size, pivot;
} trp_gpu_box;

/// A posed actor's rotation and scale, kept apart so that each can be tweened and followed by itself.
typedef struct trp_gpu_shape {
    trp_vec2 direction; ///< The rotation's cosine and sine.
    trp_vec2 scale;
} trp_gpu_shape;

typedef struct trp_gpu_link {
    uint32_t parent;  ///< A slot, or TRP_GAP.
    uint32_t follows; ///< A set of trp_follow.
    uint32_t motion;  ///< The texel of the actor's first, or 0.
    float shear;      ///< What a matrix adds to x for each unit of y, before the rotation.
} trp_gpu_link;

/// A tween, a spin, or a velocity with its acceleration. It starts from the value in the actor's own streams.
typedef struct trp_gpu_motion {
    uint64_t start; ///< By the layer's clock, after any delay.
    union {
        uint64_t increment;    ///< Of a spin or a tween that repeats, as in trp_gpu_phase. A tween's cycle is two ways.
        float rate;            ///< Of a tween that runs once: 1 over its seconds.
        trp_vec2 acceleration; ///< Of a travel.
    };
    union {
        trp_vec2 vector; ///< A position, a scale or a velocity.
        trp_rgba color;  ///< With no alpha.
        struct {
            float number; ///< The turns to make, or an opacity from 0 to 255.
            float given;  ///< The rotation, opacity or spin as the host gave it. Only the host reads it.
        };
    } to;
    uint32_t mode; ///< TRP_MOTION_*, and above them the trp_ease.
    uint32_t next; ///< The texel of the actor's next, or 0.
} trp_gpu_motion;

/// A steady flow of particles, or a burst, with its emitter's settings. A group of them is born on each beat. Times are
/// ticks from the first beat, and angles are turns.
typedef struct trp_gpu_wave {
    uint64_t start, increment; ///< The layer's clock at the first beat, and the beats in a tick, over 2^64.

    uint64_t end;        ///< No beat is later.
    uint64_t trail_ends; ///< From then on, no living particle has a recorded origin.

    uint32_t seed, group;
    uint32_t places; ///< For all that can be alive at once.
    uint32_t flags;  ///< TRP_WAVE_*

    uint32_t recorded; ///< The beats before this one have their origins in a ring,
    uint32_t origins;  ///< which starts at this texel,
    uint32_t ring;     ///< and holds this many: 0 or a power of two.
    uint32_t last_stage;

    float period; ///< Seconds from beat to beat.
    float drag;
    trp_vec2 gravity;

    struct {
        float life, speed, direction, spin;
    } least, span;

    float least_rotation, least_scale;
    trp_vec2 area;

    float rotation_span, scale_span;
    float clip_rate, clip_start; ///< In cycles.

    float stage_scales[4];
    trp_rgba stage_colors[4];
} trp_gpu_wave;

/// Up to 2^TRP_LOT_BITS of a wave's places.
typedef struct trp_gpu_lot {
    uint32_t wave; ///< A texel.
    uint32_t first_place;
    uint32_t slot; ///< The emitter's.
    uint32_t unused;
} trp_gpu_lot;

/// Where an emitter was on one beat.
typedef struct trp_gpu_origin {
    trp_vec2 position, offset;
    trp_gpu_basis basis;
} trp_gpu_origin;

/// What few actors have. All zero is none of it.
typedef struct trp_gpu_extra {
    uint32_t shape;      ///< The texel of its first piece.
    uint32_t clipping;   ///< Its own or its nearest ancestor's. Without one it has its layer's.
    uint32_t parameters; ///< Their texel: its own or its nearest ancestor's.
    // Only the host reads these.
    uint32_t pieces : 24;
    uint32_t run_power : 6; ///< The shape's run is 2 to this power long.
    uint32_t owns_clipping : 1, owns_parameters : 1;
} trp_gpu_extra;

/// One quad of a shape, which lies in its actor's box.
typedef struct trp_gpu_piece {
    uint32_t kind; ///< TRP_PIECE_*
    uint32_t slot; ///< Its actor's.
    union {
        float radius;   ///< Of a box.
        uint32_t point; ///< Of any other: the texels from this one to its first point. The rest follow that.
    };
    union {
        float stroke;        ///< Of a segment or a box; that of a filled box is too wide to leave a hole.
        uint16_t corners[2]; ///< Of a triangle: the texels from its first point to the other two.
    };
} trp_gpu_piece;

typedef struct trp_gpu_point {
    trp_vec2 place; ///< From the top left of the box round the shape,
    trp_vec2 size;  ///< which is this large unless the actor has been given another size.
} trp_gpu_point;

/// The rows of a matrix that takes a step on the screen to the coordinates of something on it.
typedef struct trp_gpu_rows {
    trp_vec2 x, y;
} trp_gpu_rows;

/// A mask's coordinates are its drawn texels from the top left, or a shape's half widths from its centre.
typedef struct trp_gpu_mask {
    uint32_t mode; ///< TRP_MASK_*, or 0 for no mask.
    uint32_t slot; ///< As in its frame.
    uint32_t frame;
    float opacity; ///< 1 for no mask.
    trp_gpu_rows rows;
    trp_vec2 origin;
    union {
        struct {
            uint16_t page_x, last_x, page_y, last_y;
        } crop;
        struct {
            float half_height;
            uint32_t fractions;
        } shape; ///< As coverage.glsl says.
    };
} trp_gpu_mask;

/// Two boxes that are not upright. In its own coordinates, each reaches from -1 to 1. All zero is everything.
typedef struct trp_gpu_slanted {
    trp_vec2 centres[2];
    trp_gpu_rows rows[2];
} trp_gpu_slanted;

/// Where one view shows what is under some clip rectangles and masks, in the pixels of the whole picture.
typedef struct trp_gpu_clipping {
    float left, top, right, bottom; ///< Whole, and round all the rest.
    trp_gpu_mask mask;
    trp_gpu_slanted slanted[2];
} trp_gpu_clipping;

/// One step of a clip, or a still frame. All is measured upright, in frame pixels, unless it says otherwise.
typedef struct trp_gpu_frame {
    uint16_t page_x, page_y; ///< The page texel that shows at the visible part's top left.
    uint16_t width, height;  ///< Of the visible part.
    trp_vec2 corner;         ///< The visible part's top left, from the pivot.

    uint8_t turn;    ///< trp_turn
    uint8_t spare;   ///< TRP_SPARE_* and TRP_FOREIGN_*
    uint8_t slot;    ///< The low bits of `page`. Those under the batch's slot mask say which of its pages.
    uint8_t top_mip; ///< The coarsest level that has a texel wholly inside the frame.
    uint32_t start;  ///< The top 32 bits of the phase at which this step begins.
    float unit;      ///< World units per frame pixel.
    uint32_t page;   ///< Which of the scene's pages. Only the host reads it.

    trp_vec2 size;  ///< Untrimmed.
    trp_vec2 pivot; ///< A fraction of that.
} trp_gpu_frame;

/// How a layer's coordinates become pixels.
typedef struct trp_gpu_mapping {
    trp_gpu_basis view; ///< For directions.
    trp_vec2 origin;    ///< A whole point near the camera, subtracted first to keep precision far out.
    trp_vec2 offset;    ///< The pixel at which `origin` shows.
} trp_gpu_mapping;

/// How one view shows one layer.
typedef struct trp_gpu_layer {
    trp_gpu_mapping mapping;
    float opacity;
    uint32_t margin : 8;    ///< Of the layer's effect, in frame pixels.
    uint32_t clipping : 24; ///< Or 0.
    uint64_t lag;           ///< The scene's clock less the layer's.
} trp_gpu_layer;

/// Five uvec4: push constants, or one uniform array.
typedef struct trp_gpu_constants {
    trp_gpu_mapping mapping;          ///< Every layer's, unless the batch has TRP_FEATURE_LAYERED.
    trp_vec2 clip_scale, clip_offset; ///< Pixels to clip space. The backend sets these, for its viewport.
    uint64_t clock;                   ///< Microseconds.
    trp_vec2 tile;                    ///< The pixel of the whole picture that is at the target's top left.
    uint32_t first, count;            ///< The sprites to draw: places in the order stream, or else slots.
    uint16_t instance_quads;          ///< Sprites per instance; the last instance may have fewer.
    uint8_t slot_mask;                ///< The batch's page slots, less one.
    uint8_t slot_of_masks;            ///< Unless it is 0, the one that holds the page of every mask in the batch.
    trp_features features;
} trp_gpu_constants;

_Static_assert(sizeof(trp_gpu_look) == 16, "a look is one texel");
_Static_assert(sizeof(trp_gpu_frame) == (size_t)16 * TRP_FRAME_TEXELS, "a frame is three texels");
_Static_assert(sizeof(trp_gpu_layer) == (size_t)16 * TRP_LAYER_TEXELS, "a layer is three texels");
_Static_assert(sizeof(trp_gpu_motion) == (size_t)16 * TRP_MOTION_TEXELS, "a motion is two texels");
_Static_assert(sizeof(trp_gpu_wave) == (size_t)16 * TRP_WAVE_TEXELS, "a wave is eleven texels");
_Static_assert(sizeof(trp_gpu_extra) == 16 && sizeof(trp_gpu_piece) == 16, "each is one texel");
_Static_assert(sizeof(trp_gpu_clipping) == (size_t)16 * TRP_CLIPPING_TEXELS, "a clipping is ten texels");
_Static_assert(sizeof(trp_gpu_constants) == 80, "the constants are five vectors");

#endif
