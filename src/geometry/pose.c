#include "geometry/pose.h"

#include <troupe/motion.h>

#include "geometry/glsl.h"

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
