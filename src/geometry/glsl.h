// How C spells what the shaders' text needs; streams.glsl has the same for GLSL. Include it last, and only in a source
// file.
#ifndef TRP_GLSL_H
#define TRP_GLSL_H

#include "base/memory.h"
#include "geometry/streams.h"
#include <math.h>
#include <string.h>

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
#define TRP_CUT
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

#endif
