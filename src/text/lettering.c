#include "text/lettering.h"

#include "scene/properties.h"
#include "text/unicode.h"
#include <math.h>

enum {
    WIDEST_OUTLINE = 128,
    // Texels to the em:
    LARGEST_EM = 768,
    SMALLEST_EM = 4,
    LARGEST_PHASED_EM = 64, ///< In larger text, half a pixel between two letters does not show.
    LARGEST_HINTED_EM = 36,
    /// Of the squares of the em of all of a label's different glyphs.
    MOST_TEXELS = 24 << 20,
};

// Pixels. A float has no fractions there.
static const float FARTHEST_ALIGNED = 0x1p24F;

/// One of the copies of a text that lie over each other.
typedef struct coat {
    trp_vec2 offset; ///< From the label's position to the top left of the text's box.
    float outline;
    trp_rgba color;
    bool is_untinted;
} coat;

typedef struct lettering {
    trp_scene *scene;
    trp_composites *all;
    const trp_label_desc *desc;
    trp_sampling sampling;
    float texel; ///< In the label's pixels.
    bool is_phased, is_hinted;
    size_t kept; ///< Glyphs that the cache had already.
    uint32_t version;
    bool waits;
    bool lacks_room; ///< For a glyph in the cache.
} lettering;

static trp_result find_builtin_font(trp_scene *scene, const trp_font **font) {
    if (scene->composites->builtin_font == NULL) {
        TRP_TRY(trp_font_create_builtin(scene->allocator, &scene->composites->builtin_font));
    }
    *font = scene->composites->builtin_font;
    return TRP_OK;
}

trp_result trp_lettering_lay_out(trp_scene *scene, const trp_label_desc *desc, size_t length) {
    if (!isfinite(desc->wrap_width) || desc->wrap_width < 0 || (unsigned)desc->align > TRP_ALIGN_RIGHT) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the wrap width must be finite and not negative, and align a trp_align");
    }
    if (!trp_is_finite(desc->anchor) || !trp_is_finite(desc->scale)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the anchor and the scale must be finite");
    }
    if (!trp_is_font_size(desc->size)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "a label's size must be 0, or from 1 to %d pixels, not %g",
                        TRP_LARGEST_FONT_SIZE, desc->size);
    }
    if ((unsigned)desc->direction > TRP_DIRECTION_RIGHT_TO_LEFT) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the direction is not a trp_direction");
    }
    const trp_font *font = desc->font;
    TRP_TRY(font == NULL ? find_builtin_font(scene, &font) : TRP_OK);
    return trp_lay_out(&scene->composites->layout, scene->allocator, font, desc, length);
}

static void add_piece(const lettering *job, const coat *paint, trp_piece piece) {
    piece.color = paint->color;
    piece.is_untinted |= paint->is_untinted;
    job->all->pieces.items[job->all->pieces.count++] = piece;
}

// `origin` is in the label's space.
static TRP_INLINE trp_result add_cached(lettering *job, const coat *paint, const trp_placed_glyph *placed,
                                        trp_vec2 origin, const trp_glyph_key *key, const trp_track *frame) {
    const trp_cached_glyph *glyph = NULL;
    const trp_result result = trp_glyph_cache_find(job->scene, &job->all->glyphs, placed->font, key, frame, &glyph);
    if (result != TRP_OK || (glyph->track == NULL && frame == NULL)) {
        job->lacks_room = result == TRP_ERROR_LIMIT;
        return result;
    }
    const bool is_exact = frame != NULL || (job->sampling.aligned && glyph->texel * key->density < 1.001F);
    const float scale = placed->scale;
    add_piece(job, paint,
              (trp_piece){glyph->track,
                          {origin.x + glyph->center.x * scale, origin.y + glyph->center.y * scale},
                          {glyph->texel * scale, glyph->texel * scale},
                          .filter = (uint8_t)(is_exact ? job->desc->filter : TRP_FILTER_LINEAR),
                          .is_untinted = glyph->has_color});
    return TRP_OK;
}

// An aligned glyph starts on a whole texel, and its image is moved by the fraction that is left.
static trp_result add_scalable(lettering *job, const coat *paint, const trp_placed_glyph *placed, trp_vec2 origin) {
    const float density = job->sampling.density;
    trp_glyph_key key = {placed->font->serial,     placed->id,
                         density * placed->scale,  paint->outline > 0 ? paint->outline / placed->scale : 0,
                         .hinted = job->is_hinted, .is_magnified = density > 1};
    if (job->sampling.aligned && fabsf(origin.x) + fabsf(origin.y) < FARTHEST_ALIGNED) {
        const int64_t steps =
            llrintf(origin.x * density * TRP_GLYPH_PHASES) + (job->is_phased ? 0 : TRP_GLYPH_PHASES / 2);
        const uint16_t phase = (uint16_t)((uint64_t)steps % TRP_GLYPH_PHASES);
        key.phase = job->is_phased ? phase : 0;
        origin.x = (float)(steps - phase) * job->texel / TRP_GLYPH_PHASES;
        origin.y = (float)llrintf(origin.y * density + 0x1p-10F) * job->texel;
    }
    return add_cached(job, paint, placed, origin, &key, NULL);
}

static trp_result add_bitmap(lettering *job, const coat *paint, const trp_placed_glyph *placed, trp_vec2 origin) {
    trp_track *frame = NULL;
    TRP_TRY(trp_composites_find_track(job->scene, placed->font->sheet, placed->id, &frame));
    if (paint->outline == 0) {
        add_piece(job, paint,
                  (trp_piece){frame, origin, {placed->scale, placed->scale}, .filter = (uint8_t)job->desc->filter});
        return TRP_OK;
    }
    if (frame->status != TRP_STATUS_READY) {
        job->waits |= frame->status == TRP_STATUS_PENDING;
        add_piece(job, paint, (trp_piece){.scale = {1, 1}});
        return TRP_OK;
    }
    const trp_glyph_key key = {placed->font->serial, placed->id, 1, paint->outline / placed->scale,
                               .version = job->version};
    return add_cached(job, paint, placed, origin, &key, frame);
}

// Puts the built-in font's replacement in the place of each glyph that no font had.
static trp_result fill_in_box(trp_scene *scene, trp_placed_glyph *placed) {
    TRP_TRY(find_builtin_font(scene, &placed->font));
    const trp_glyph *box = placed->font->replacement;
    placed->id = box->frame;
    placed->origin.x += box->offset.x * placed->scale;
    placed->origin.y += box->offset.y * placed->scale;
    return TRP_OK;
}

static trp_result add_coat(lettering *job, const coat *paint) {
    const trp_layout *layout = &job->all->layout;
    TRP_TRY(TRP_RESERVE(job->scene->allocator, job->all->pieces, job->all->pieces.count + layout->glyphs.count));
    for (size_t i = 0; i < layout->glyphs.count; i++) {
        trp_placed_glyph *placed = &layout->glyphs.items[i];
        TRP_TRY(placed->font == NULL ? fill_in_box(job->scene, placed) : TRP_OK);
        const trp_vec2 origin = trp_sum_of(placed->origin, paint->offset);
        TRP_TRY(placed->font->face != NULL ? add_scalable(job, paint, placed, origin)
                                           : add_bitmap(job, paint, placed, origin));
    }
    return TRP_OK;
}

// The box starts on a whole pixel, so that an anchor does not blur the text.
static float box_start(double length, float anchor) {
    return anchor != 0 ? (float)-floor(length * anchor + 0.5) : 0;
}

static trp_result add_coats(lettering *job) {
    const trp_label_desc *desc = job->desc;
    const trp_layout *layout = &job->all->layout;
    const trp_vec2 corner = {box_start(layout->width, desc->anchor.x), box_start(layout->height, desc->anchor.y)};
    const trp_text_outline outline = desc->outline;
    job->all->pieces.count = 0;
    if (desc->shadow.color.a > 0) {
        TRP_TRY(
            add_coat(job, &(coat){trp_sum_of(corner, desc->shadow.offset), outline.width, desc->shadow.color, true}));
    }
    if (outline.width > 0) {
        const trp_rgba color = {outline.color.r, outline.color.g, outline.color.b, UINT8_MAX};
        TRP_TRY(add_coat(job, &(coat){corner, outline.width, color, true}));
    }
    return add_coat(job, &(coat){corner, 0, trp_white(UINT8_MAX), false});
}

static const trp_font *font_of(const lettering *job) {
    return job->desc->font != NULL ? job->desc->font : job->all->builtin_font;
}

static float size_of(const lettering *job) {
    return job->desc->size != 0 ? job->desc->size : font_of(job)->size;
}

// It may count two as one.
static size_t count_different_glyphs(const trp_layout *layout) {
    uint64_t seen[256] = {0};
    size_t count = 0;
    for (size_t i = 0; i < layout->glyphs.count; i++) {
        const uint32_t id = layout->glyphs.items[i].id;
        uint64_t *word = &seen[id / 64 % TRP_COUNT_OF(seen)];
        count += (*word >> id % 64 & 1) == 0;
        *word |= (uint64_t)1 << id % 64;
    }
    return count;
}

// Keeps the glyphs, one by one and all together, to a size that is worth its memory.
static trp_sampling bounded(const lettering *job, trp_sampling wanted) {
    const float size = size_of(job);
    const trp_layout *layout = &job->all->layout;
    const float extent = size + 2 * job->desc->outline.width;
    float largest = (float)TRP_MIN(job->scene->cache->options.limits.image_side / 2, LARGEST_EM);
    if ((float)layout->glyphs.count * (extent * wanted.density) * (extent * wanted.density) > (float)MOST_TEXELS) {
        largest = fminf(largest, sqrtf((float)MOST_TEXELS / (float)count_different_glyphs(layout)));
    }
    if (extent * wanted.density > largest) {
        // A step of the zoom's, so that it stays as it is while the text changes.
        return (trp_sampling){exp2f(floorf(2 * log2f(largest / extent)) / 2), false};
    }
    return size * wanted.density >= SMALLEST_EM ? wanted : (trp_sampling){SMALLEST_EM / size, false};
}

static void set_sampling(lettering *job, trp_sampling sampling) {
    const float size = size_of(job);
    job->sampling = sampling;
    job->texel = 1 / sampling.density;
    job->is_phased = size * sampling.density <= LARGEST_PHASED_EM;
    job->is_hinted = sampling.aligned && size * sampling.density <= LARGEST_HINTED_EM;
}

static trp_result add_pieces(lettering *job, trp_sampling wanted) {
    const trp_sampling sampling = font_of(job)->any_scalable ? bounded(job, wanted) : (trp_sampling){1};
    set_sampling(job, sampling);
    job->version = job->scene->cache->outline_version;
    trp_result result = add_coats(job);
    // First the glyphs that nothing shows give way, and then the density.
    for (bool is_first = true; job->lacks_room && (is_first || job->sampling.density > 1); is_first = false) {
        trp_glyph_cache_trim(job->scene, &job->all->glyphs, false);
        trp_bindings_sweep(&job->scene->bindings);
        job->kept = job->all->glyphs.all.count;
        set_sampling(job, is_first ? sampling : (trp_sampling){fmaxf(job->sampling.density / 2, 1), false});
        job->lacks_room = false;
        result = add_coats(job);
    }
    return result;
}

// Without laying anything out, which takes memory in proportion.
static size_t count_letters(const char *text) {
    size_t count = 0;
    int32_t state = 0;
    for (uint32_t before = '\n'; *text != '\0';) {
        const uint32_t code = trp_take_character(&text);
        count += trp_starts_grapheme(before, code, &state) && !trp_is_blank(code) && !trp_is_line_end(code);
        before = code;
    }
    return count;
}

static trp_result check_coats(const trp_scene *scene, const trp_label_desc *desc, size_t length) {
    if (!(desc->outline.width >= 0 && desc->outline.width <= WIDEST_OUTLINE)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "an outline's width must be from 0 to %d pixels, not %g", WIDEST_OUTLINE,
                        desc->outline.width);
    }
    if (!trp_is_finite(desc->shadow.offset)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the shadow's offset must be finite");
    }
    const uint32_t most = scene->cache->options.limits.actors;
    return length <= most || count_letters(desc->text) <= most
               ? TRP_OK
               : TRP_FAIL(TRP_ERROR_LIMIT, "the text has more glyphs than the limit actors of %u", most);
}

static trp_result finish(const lettering *job, trp_result result, trp_lettered *made) {
    trp_glyph_cache *glyphs = &job->all->glyphs;
    if (result != TRP_OK) {
        trp_glyph_cache_truncate(job->scene, glyphs, job->kept);
    } else {
        *made = (trp_lettered){job->sampling, job->version, job->waits};
        if (glyphs->bytes > glyphs->trim_at) {
            trp_glyph_cache_trim(job->scene, glyphs, true);
        }
    }
    trp_bindings_sweep(&job->scene->bindings);
    return result;
}

trp_result trp_lettering_show(trp_scene *scene, trp_composite *composite, const trp_label_desc *desc, size_t length,
                              trp_sampling sampling, trp_lettered *made) {
    TRP_TRY(check_coats(scene, desc, length));
    TRP_TRY(trp_lettering_lay_out(scene, desc, length));
    lettering job = {scene, scene->composites, desc, .kept = scene->composites->glyphs.all.count};
    const trp_font *font = font_of(&job);
    const trp_style style = {TRP_STYLE_FIELDS(desc), .sheet = font->face == NULL ? font->sheet : NULL,
                             .least_actors = 1};
    const trp_result result = add_pieces(&job, sampling);
    return finish(&job, result == TRP_OK ? trp_composite_show(scene, composite, &style) : result, made);
}

// Labels keep no pieces, so those that one shows are made again, from glyphs that the cache still has.
static trp_result resample(lettering *job, const trp_composite *composite, trp_sampling former, trp_sampling sampling) {
    trp_composites *all = job->all;
    set_sampling(job, former);
    TRP_TRY(add_coats(job));
    const size_t count = all->pieces.count;
    TRP_TRY(TRP_RESERVE(job->scene->allocator, all->former_pieces, count));
    for (size_t i = 0; i < count; i++) {
        all->former_pieces.items[i] = all->pieces.items[i];
    }
    TRP_TRY(add_pieces(job, sampling));
    if (all->pieces.count != count) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "a glyph of the font is blank at only some sizes");
    }
    trp_composite_exchange(job->scene, composite, all->former_pieces.items);
    return TRP_OK;
}

trp_result trp_lettering_resample(trp_scene *scene, trp_composite *composite, const trp_label_desc *desc, size_t length,
                                  trp_sampling sampling, trp_lettered *made) {
    TRP_TRY(trp_lettering_lay_out(scene, desc, length));
    lettering job = {scene, scene->composites, desc, .kept = scene->composites->glyphs.all.count,
                     .version = made->version};
    return finish(&job, resample(&job, composite, made->sampling, sampling), made);
}
