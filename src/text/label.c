// Labels: from laid-out text to pieces.
#include "text/composite.h"
#include "text/layout.h"
#include <math.h>
#include <string.h>

typedef struct label_state {
    trp_composite composite;
    trp_label_desc desc; ///< It holds the font.
    TRP_ARRAY(char) text;
} label_state;

typedef struct text_box {
    double width, height;
} text_box;

trp_label_desc trp_label_desc_default(void) {
    return (trp_label_desc){.scale = {1, 1}, .tint = {255, 255, 255}, .visible = true, .opacity = 1};
}

static const char *text_of(const trp_label_desc *desc) {
    return desc->text != NULL ? desc->text : "";
}

static trp_result find_builtin_font(trp_scene *scene, const trp_font **font) {
    TRP_TRY(trp_composites_begin(scene));
    if (scene->composites->builtin_font == NULL) {
        TRP_TRY(trp_font_create_builtin(scene->allocator, &scene->composites->builtin_font));
    }
    *font = scene->composites->builtin_font;
    return TRP_OK;
}

static trp_result measure(trp_scene *scene, const trp_label_desc *desc, const trp_font **font, text_box *box) {
    if (!isfinite(desc->wrap_width) || desc->wrap_width < 0 || (unsigned)desc->align > TRP_ALIGN_RIGHT) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the wrap width must be finite and not negative, and align a trp_align");
    }
    if (!isfinite(desc->anchor.x) || !isfinite(desc->anchor.y) || !isfinite(desc->scale.x) ||
        !isfinite(desc->scale.y)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the anchor and the scale must be finite");
    }
    *font = desc->font;
    if (*font == NULL) {
        TRP_TRY(find_builtin_font(scene, font));
    }
    *box = (text_box){0};
    for (const char *next = text_of(desc); next != NULL;) {
        const trp_line line = trp_line_at(*font, next, desc->wrap_width);
        box->width = fmax(box->width, line.width);
        box->height += (*font)->line_height;
        next = line.next;
    }
    return TRP_OK;
}

// Adds what the pen has just passed, on a line whose top left is (left, top).
static trp_result add_piece(trp_scene *scene, const trp_pen *pen, double left, double top) {
    const trp_font *font = pen->font;
    const trp_glyph *glyph = pen->glyph;
    double scale = 1;
    if (pen->missing) {
        TRP_TRY(find_builtin_font(scene, &font));
        glyph = font->replacement;
        scale = trp_box_scale(pen->font);
        top += pen->font->baseline - font->baseline * scale;
    }
    if (glyph == NULL || glyph->frame == TRP_NO_FRAME) {
        return TRP_OK;
    }
    trp_composites *all = scene->composites;
    if (all->pieces.count >= scene->cache->options.limits.actors) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "the text has more glyphs than the limit actors of %zu", all->pieces.count);
    }
    TRP_TRY(TRP_RESERVE(scene->allocator, all->pieces, all->pieces.count + 1));
    all->pieces.items[all->pieces.count++] = (trp_piece){
        .sheet = font->sheet,
        .frame = glyph->frame,
        .corner = {(float)(left + pen->origin + glyph->offset.x * scale), (float)(top + glyph->offset.y * scale)},
        .stretch = {(float)scale, (float)scale},
    };
    return TRP_OK;
}

// Lines start on whole font pixels, so that centring does not blur them.
static trp_result lay_out(trp_scene *scene, const trp_label_desc *desc, const trp_font *font, text_box box) {
    scene->composites->pieces.count = 0;
    const double left = -floor(box.width * (double)desc->anchor.x + 0.5);
    double top = -floor(box.height * (double)desc->anchor.y + 0.5);
    for (const char *next = text_of(desc); next != NULL; top += font->line_height) {
        const trp_line line = trp_line_at(font, next, desc->wrap_width);
        const double indent = floor((box.width - line.width) * (double)desc->align / TRP_ALIGN_RIGHT);
        for (trp_pen pen = {font, line.start}; pen.next < line.end;) {
            trp_pen_step(&pen);
            TRP_TRY(add_piece(scene, &pen, left + indent, top));
        }
        next = line.next;
    }
    return TRP_OK;
}

static trp_result set_label(trp_scene *scene, trp_composite *composite, const void *given) {
    label_state *label = (label_state *)composite;
    const trp_label_desc *desc = given;
    const trp_font *font = NULL;
    text_box box;
    TRP_TRY(measure(scene, desc, &font, &box));
    TRP_TRY(lay_out(scene, desc, font, box));

    // The old text stays in place until nothing can fail, since the host may hold it, or be passing it in.
    const size_t size = strlen(text_of(desc)) + 1;
    char *room = size <= label->text.capacity ? label->text.items : trp_allocate(scene->allocator, size, 2);
    if (room == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    const trp_style style = {TRP_STYLE_FIELDS(desc), .unit = 1, .sheet = font->sheet, .least_actors = 1};
    const trp_result result = trp_composite_show(scene, composite, &style);
    if (result != TRP_OK) {
        trp_free(scene->allocator, room != label->text.items ? room : NULL);
        return result;
    }
    memmove(room, text_of(desc), size);
    if (room != label->text.items) {
        trp_free(scene->allocator, label->text.items);
        label->text.items = room;
        label->text.capacity = size * 2;
    }
    trp_font_retain(desc->font);
    trp_font_release(label->desc.font);
    label->desc = *desc;
    label->desc.text = room;
    return TRP_OK;
}

static void release_label(trp_scene *scene, trp_composite *composite) {
    label_state *label = (label_state *)composite;
    trp_font_release(label->desc.font);
    trp_free(scene->allocator, label->text.items);
}

static const trp_composite_kind label_kind = {"label", sizeof(label_state), set_label, NULL, release_label};

trp_result trp_label_create(trp_scene *scene, const trp_label_desc *desc, trp_label *label) {
    return trp_composite_create(scene, &label_kind, desc, label != NULL ? &label->id : NULL);
}

trp_result trp_label_set(trp_scene *scene, trp_label label, const trp_label_desc *desc) {
    return trp_composite_set(scene, &label_kind, label.id, desc);
}

trp_result trp_label_get(const trp_scene *scene, trp_label label, trp_label_desc *desc) {
    trp_composite *composite = NULL;
    TRP_TRY(trp_composite_find(scene, &label_kind, label.id, &composite));
    TRP_NEED(desc);
    *desc = ((const label_state *)composite)->desc;
    return TRP_OK;
}

trp_result trp_label_get_actor(const trp_scene *scene, trp_label label, trp_actor *actor) {
    return trp_composite_get_actor(scene, &label_kind, label.id, actor);
}

trp_result trp_label_destroy(trp_scene *scene, trp_label label) {
    return trp_composite_destroy(scene, &label_kind, label.id);
}

trp_result trp_label_measure(trp_scene *scene, const trp_label_desc *desc, trp_vec2 *size) {
    TRP_NEED(scene);
    TRP_NEED(desc);
    TRP_NEED(size);
    const trp_font *font = NULL;
    text_box box;
    TRP_TRY(measure(scene, desc, &font, &box));
    *size = (trp_vec2){(float)box.width * fabsf(desc->scale.x), (float)box.height * fabsf(desc->scale.y)};
    return TRP_OK;
}
