#include "files.h"

// Each takes a frame's number, which gives it a place and a name of its own.
#define NAME "clip%u_%u"
#define NAME_OF(frame) (frame) / CLIP_LENGTH, (frame) % CLIP_LENGTH
#define CORNER_OF(frame) (frame) % 512 * 8, (frame) / 512 * 8
#define JSON_RECT "{\"x\": %u, \"y\": %u, \"w\": 8, \"h\": 8}"

static const char *comma(uint32_t index) {
    return index > 0 ? ",\n" : "";
}

static void write_troupe(FILE *file, uint32_t frame_count) {
    fputs("{\"texture\": \"page.png\", \"frames\": [", file);
    for (uint32_t i = 0; i < frame_count; i++) {
        fprintf(file, "%s{\"name\": \"" NAME "\", \"rect\": " JSON_RECT "}", comma(i), NAME_OF(i), CORNER_OF(i));
    }
    fputs("], \"animations\": [", file);
    for (uint32_t clip = 0; clip < frame_count / CLIP_LENGTH; clip++) {
        fprintf(file, "%s{\"name\": \"clip%u\", \"frames\": [", comma(clip), clip);
        for (uint32_t step = 0; step < CLIP_LENGTH; step++) {
            fprintf(file, "%s{\"frame\": \"" NAME "\", \"duration_ms\": 100}", comma(step), clip, step);
        }
        fputs("]}", file);
    }
    fputs("]}", file);
}

static void write_hash(FILE *file, uint32_t frame_count, const char *extra) {
    fputs("{\"frames\": {", file);
    for (uint32_t i = 0; i < frame_count; i++) {
        fprintf(file,
                "%s\"" NAME "\": {\"frame\": " JSON_RECT ", \"rotated\": false, \"spriteSourceSize\": " JSON_RECT
                ", \"sourceSize\": {\"w\": 10, \"h\": 10}%s}",
                comma(i), NAME_OF(i), CORNER_OF(i), 1U, 1U, extra);
    }
    fputs("}, \"meta\": {\"image\": \"page.png\"", file);
}

static void write_texturepacker(FILE *file, uint32_t frame_count) {
    write_hash(file, frame_count, "");
    fputs("}}", file);
}

static void write_aseprite(FILE *file, uint32_t frame_count) {
    write_hash(file, frame_count, ", \"duration\": 100");
    fputs(", \"frameTags\": [", file);
    for (uint32_t clip = 0; clip < frame_count / CLIP_LENGTH; clip++) {
        fprintf(file, "%s{\"name\": \"clip%u\", \"from\": %u, \"to\": %u, \"direction\": \"pingpong\"}", comma(clip),
                clip, clip * CLIP_LENGTH, (clip + 1) * CLIP_LENGTH - 1);
    }
    fputs("]}}", file);
}

static void write_sparrow(FILE *file, uint32_t frame_count) {
    fputs("<TextureAtlas imagePath='page.png'>\n", file);
    for (uint32_t i = 0; i < frame_count; i++) {
        fprintf(file, "<SubTexture name='" NAME "' x='%u' y='%u' width='8' height='8'/>\n", NAME_OF(i), CORNER_OF(i));
    }
    fputs("</TextureAtlas>\n", file);
}

static void write_libgdx(FILE *file, uint32_t frame_count) {
    fputs("page.png\nsize:4096,4096\n", file);
    for (uint32_t i = 0; i < frame_count; i++) {
        fprintf(file, "clip%u\nindex:%u\nbounds:%u,%u,8,8\n", NAME_OF(i), CORNER_OF(i));
    }
}

// Writes 16-bit words, low byte first, and then zeros up to `total` words.
static void write_words(FILE *file, size_t total, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < total; i++) {
        fputc(i < count ? (int)(words[i] & 255) : 0, file);
        fputc(i < count ? (int)(words[i] >> 8 & 255) : 0, file);
    }
}

// One layer, and in each frame a cel of one pixel.
static void write_aseprite_native(FILE *file, uint32_t frame_count) {
    enum { FRAME = 16, LAYER = 24, CEL = 30 };
    const uint32_t size = 128 + LAYER + frame_count * (FRAME + CEL);
    write_words(file, 64, (uint32_t[]){size, size >> 16, 0xA5E0, frame_count, 8, 8, 32}, 7);
    for (uint32_t i = 0; i < frame_count; i++) {
        write_words(file, FRAME / 2, (uint32_t[]){FRAME + CEL + (i == 0 ? LAYER : 0), 0, 0xF1FA, i == 0 ? 2 : 1}, 4);
        write_words(file, i == 0 ? LAYER / 2 : 0, (uint32_t[]){LAYER, 0, 0x2004, 1}, 4);
        write_words(file, 11, (uint32_t[]){CEL, 0, 0x2005, 0, 0, 0, 255}, 7);
        write_words(file, 4, (uint32_t[]){1, 1, i, 0xffff}, 4);
    }
}

const file_kind file_kinds[] = {
    {"troupe", write_troupe, 100000},
    {"texturepacker", write_texturepacker, 100000},
    {"aseprite", write_aseprite, 100000},
    {"sparrow", write_sparrow, 100000},
    {"libgdx", write_libgdx, 100000},
    // The format counts its frames in 16 bits.
    {"aseprite-native", write_aseprite_native, 65000},
};
const size_t file_kind_count = sizeof file_kinds / sizeof *file_kinds;
