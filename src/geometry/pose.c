#include "geometry/pose.h"

#include "base/memory.h"
#include <math.h>
#include <string.h>
#include <troupe/motion.h>

// How C spells what the shaders' text needs; streams.glsl has the same for GLSL.

typedef unsigned int uint;
typedef float vec2 __attribute__((vector_size(8)));
typedef float vec4 __attribute__((vector_size(16)));
typedef uint uvec2 __attribute__((vector_size(8)));
typedef uint uvec4 __attribute__((vector_size(16)));
typedef int ivec4 __attribute__((vector_size(16)));

typedef struct reader {
    const trp_streams *streams;
    trp_features features;
} reader;

#define POSED
#define FUNCTION static TRP_INLINE
#define STRUCT(name)                                                                                                   \
    typedef struct name name; /* NOLINT(bugprone-macro-parentheses) */                                                 \
    struct name
#define USES(feature) ((from.features & (feature)) != 0)
#define WORDS(stream, index) words_at(from.streams->stream, index)
#define POSITION(slot) vec2(from.streams->positions[slot].x, from.streams->positions[slot].y)
#define precise
#define vec2(...) ((vec2){__VA_ARGS__})
#define vec4(...) ((vec4){__VA_ARGS__})
#define uvec2(...) ((uvec2){__VA_ARGS__})
#define uvec4(...) ((uvec4){__VA_ARGS__})
#define as_floats(words) ((vec4)(words))
#define to_float(word) ((float)(word))
#define to_floats(words) __builtin_convertvector((ivec4)(words), vec4)
#define to_uints(numbers) ((uvec4) __builtin_convertvector(numbers, ivec4))
#define min TRP_MIN
#define max TRP_MAX
#define sqrt sqrtf
#define floor rounded_down

FUNCTION uvec4 words_at(const void *stream, uint index) {
    uvec4 words;
    memcpy(&words, (const char *)stream + index * sizeof words, sizeof words);
    return words;
}

FUNCTION float as_float(uint word) {
    float number = 0;
    memcpy(&number, &word, sizeof number);
    return number;
}

// An overflow in a host's values can bring any number here.
FUNCTION uint to_uint(float number) {
    return number >= 0 && number < 0x1p31F ? (uint)(int)number : 0;
}

// floorf() is a call on processors without SSE4.
FUNCTION float rounded_down(float number) {
    const float whole = fabsf(number) < 0x1p23F ? (float)(int)number : number;
    return whole - (float)(whole > number);
}

FUNCTION uint high_product(uint left, uint right) {
    return (uint)((uint64_t)left * right >> 32);
}

FUNCTION vec4 bounded(vec4 numbers, float most) {
    const ivec4 over = numbers > most;
    return (vec4)(((ivec4)numbers & (numbers > 0) & ~over) | ((ivec4)vec4(most, most, most, most) & over));
}

#include "eases.glsl"
#include "pose.glsl"

#include "particle.glsl"

static const trp_features ANY_FEATURE = TRP_FEATURES_POSED | TRP_FEATURE_TRANSFORMED | TRP_FEATURE_ADDED;

static uvec2 words_of(uint64_t number) {
    return uvec2((uint)number, (uint)(number >> 32));
}

static trp_vec2 vector_of(vec2 numbers) {
    return (trp_vec2){numbers[0], numbers[1]};
}

static trp_gpu_basis basis_of(vec4 numbers) {
    return (trp_gpu_basis){numbers[0], numbers[1], numbers[2], numbers[3]};
}

static trp_rgba bytes_of(vec4 color) {
    const uint word = word_of(color);
    trp_rgba bytes;
    memcpy(&bytes, &word, sizeof bytes);
    return bytes;
}

static trp_instance instance_of(pose found, uint32_t slot) {
    trp_instance instance = {vector_of(found.position), vector_of(found.offset), basis_of(found.basis), .slot = slot};
    memcpy(&instance.look, &found.look, sizeof instance.look);
    return instance;
}

trp_own_pose trp_own_pose_at(const trp_streams *streams, uint32_t slot, uint64_t now) {
    const own_pose own = own_pose_of((reader){streams, ANY_FEATURE}, slot, words_of(now));
    return (trp_own_pose){vector_of(own.position), vector_of(own.scale),
                          basis_of(carried_basis(own, ~0U, vec4(1, 0, 0, 1))), bytes_of(own.tint), bytes_of(own.added)};
}

trp_vec2 trp_own_position_at(const trp_streams *streams, uint32_t slot, uint64_t now) {
    return vector_of(own_pose_of((reader){streams, TRP_FEATURE_MOVING}, slot, words_of(now)).position);
}

// Most have no parent, and for those the walk folds away.
static pose any_pose_of(reader from, uint slot, uint64_t now) {
    const reader of_root = {from.streams, from.features & ~TRP_FEATURE_ATTACHED};
    return from.streams->links[slot].parent == TRP_GAP ? pose_of(of_root, slot, words_of(now))
                                                       : pose_of(from, slot, words_of(now));
}

trp_instance trp_posed_at(const trp_streams *streams, trp_features features, uint32_t slot, uint64_t now) {
    return instance_of(any_pose_of((reader){streams, features}, slot, now), slot);
}

trp_instance trp_particle_at(const trp_streams *streams, trp_features features, uint32_t entry, uint64_t now,
                             trp_lifespan *lifespan) {
    const reader from = {streams, features};
    const uint32_t slot = trp_entry_slot(streams, entry);
    const particle found = particle_of(from, entry, any_pose_of(from, slot, now), words_of(now));
    *lifespan = (trp_lifespan){found.age, found.life};
    trp_instance instance = instance_of(found.drawn, slot);
    instance.look.first_frame = trp_frame_at_phase(streams, &instance.look, found.phase);
    instance.look.steps_and_layer = (instance.look.steps_and_layer & ~TRP_STEP_MASK) | 1;
    return instance;
}

float trp_progress_at(const trp_gpu_motion *tween, uint64_t now) {
    return progress_of(words_at(tween, 0), words_at(tween, 1), words_of(now));
}

trp_vec2 trp_distances_after(float seconds, float drag) {
    return vector_of(distances_after(seconds, drag));
}

float trp_ease_at(trp_ease ease, float fraction) {
    return (unsigned)ease < TRP_EASE_COUNT && !isnan(fraction) ? eased(ease, TRP_MIN(TRP_MAX(fraction, 0), 1)) : NAN;
}
