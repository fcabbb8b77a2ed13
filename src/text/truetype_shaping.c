// From characters to a TrueType font's glyphs and their places.
#include "base/error.h"
#include "text/truetype_face.h"
#include <hb-aat.h>
#include <hb-ot.h>

bool trp_truetype_has(const trp_face *face, uint32_t code) {
    return hb_font_get_nominal_glyph(((const trp_truetype *)face)->shaper, code, &(hb_codepoint_t){0});
}

// It is given no language, since HarfBuzz would guess one from the process's locale.
static bool shape_into_buffer(trp_truetype *face, const trp_text_run *run) {
    hb_buffer_t *buffer = face->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_script(buffer, (hb_script_t)run->script);
    hb_buffer_set_direction(buffer, run->right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_add_utf32(buffer, run->codes, (int)run->code_count, run->first, (int)(run->end - run->first));
    hb_shape(face->shaper, buffer, NULL, 0);
    if (run->right_to_left) {
        hb_buffer_reverse_clusters(buffer);
    }
    return hb_buffer_allocation_successful(buffer) &&
           hb_buffer_get_content_type(buffer) == HB_BUFFER_CONTENT_TYPE_GLYPHS;
}

static trp_result shape_locked(trp_truetype *face, const trp_text_run *run, const trp_allocator *allocator,
                               trp_shaped_glyphs *glyphs) {
    if (!shape_into_buffer(face, run)) {
        return TRP_FAIL(TRP_ERROR_FORMAT,
                        "%.1000s: HarfBuzz cannot shape the text: the font is damaged, or memory ran out", face->label);
    }
    unsigned count = 0;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(face->buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(face->buffer, NULL);
    TRP_TRY(TRP_RESERVE(allocator, *glyphs, glyphs->count + count));
    for (unsigned i = 0; i < count; i++) {
        glyphs->items[glyphs->count++] = (trp_shaped_glyph){
            infos[i].codepoint,
            infos[i].cluster,
            {(float)places[i].x_offset * face->unit, -(float)places[i].y_offset * face->unit},
            (float)places[i].x_advance * face->unit,
        };
    }
    return TRP_OK;
}

trp_result trp_truetype_shape(trp_face *face, const trp_text_run *run, const trp_allocator *allocator,
                              trp_shaped_glyphs *glyphs) {
    trp_truetype *own = (trp_truetype *)face;
    trp_mutex_lock(&own->lock);
    const trp_result result = shape_locked(own, run, allocator, glyphs);
    trp_mutex_unlock(&own->lock);
    return result;
}

// The lookups of the features that are on by default, for text of no script. The caller destroys the set.
static hb_set_t *usual_lookups(hb_face_t *tables, hb_tag_t table) {
    static const char names[][5] = {"rvrn", "ltra", "ltrm", "rand", "trak", "ccmp", "locl", "rlig", "calt", "clig",
                                    "liga", "rclt", "abvm", "blwm", "mark", "mkmk", "curs", "dist", "kern"};
    const hb_tag_t scripts[] = {HB_OT_TAG_DEFAULT_SCRIPT, HB_OT_TAG_DEFAULT_LANGUAGE, HB_TAG('l', 'a', 't', 'n'), 0};
    hb_tag_t features[TRP_COUNT_OF(names) + 1] = {0};
    for (size_t i = 0; i < TRP_COUNT_OF(names); i++) {
        features[i] = hb_tag_from_string(names[i], 4);
    }
    hb_set_t *lookups = hb_set_create();
    hb_ot_layout_collect_lookups(tables, table, scripts, NULL, features, lookups);
    return lookups;
}

// The glyphs that may be moved for the sake of more than a neighbour. The caller destroys the set.
static hb_set_t *moved_by_context(hb_face_t *tables) {
    hb_set_t *glyphs = hb_set_create();
    hb_set_t *lookups = usual_lookups(tables, HB_OT_TAG_GPOS);
    hb_set_t *input = hb_set_create();
    hb_set_t *context = hb_set_create();
    for (hb_codepoint_t lookup = HB_SET_VALUE_INVALID; hb_set_next(lookups, &lookup);) {
        hb_set_clear(input);
        hb_set_clear(context);
        hb_ot_layout_lookup_collect_glyphs(tables, HB_OT_TAG_GPOS, lookup, context, input, context, NULL);
        if (!hb_set_is_empty(context)) {
            hb_set_union(glyphs, input);
        }
    }
    hb_set_destroy(context);
    hb_set_destroy(input);
    hb_set_destroy(lookups);
    return glyphs;
}

// Whether some text of this glyph and the listed ones could become another glyph.
static bool may_be_replaced(hb_face_t *tables, const hb_set_t *lookups, hb_codepoint_t id,
                            const trp_numeric_lists *lists) {
    hb_set_t *glyphs = hb_set_create();
    hb_set_add(glyphs, id);
    for (uint32_t i = 0; i < lists->glyph_count; i++) {
        hb_set_add(glyphs, lists->glyphs[i].frame);
    }
    const unsigned count = hb_set_get_population(glyphs);
    hb_ot_layout_lookups_substitute_closure(tables, lookups, glyphs);
    const bool grew = hb_set_get_population(glyphs) != count;
    hb_set_destroy(glyphs);
    return grew;
}

// Whether shaping two glyphs changes nothing but the gap between them.
static bool measure_pair(trp_truetype *face, const trp_glyph *first, const trp_glyph *second, float *kerning) {
    const uint32_t codes[] = {first->code, second->code};
    if (!shape_into_buffer(face, &(trp_text_run){codes, 2, 0, 2, HB_SCRIPT_COMMON}) ||
        hb_buffer_get_length(face->buffer) != 2) {
        return false;
    }
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(face->buffer, NULL);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(face->buffer, NULL);
    *kerning = ((float)places[0].x_advance + (float)places[1].x_offset -
                (float)hb_font_get_glyph_h_advance(face->shaper, first->frame)) *
               face->unit;
    return infos[0].codepoint == first->frame && infos[1].codepoint == second->frame && places[0].x_offset == 0 &&
           places[0].y_offset == 0 && places[1].y_offset == 0 &&
           (int64_t)places[1].x_advance - places[1].x_offset ==
               hb_font_get_glyph_h_advance(face->shaper, second->frame);
}

// Lists the glyph after the others, with its pairs, unless one of those is more than kerning.
static void list_if_plain(trp_truetype *face, trp_glyph glyph, trp_numeric_lists *lists) {
    uint32_t kerning_count = lists->kerning_count;
    lists->glyphs[lists->glyph_count] = glyph;
    for (uint32_t i = 0; i <= 2 * lists->glyph_count; i++) {
        const trp_glyph *first = i % 2 == 0 ? &glyph : &lists->glyphs[i / 2];
        const trp_glyph *second = i % 2 == 0 ? &lists->glyphs[i / 2] : &glyph;
        float amount = 0;
        if (!measure_pair(face, first, second, &amount)) {
            return;
        }
        if (amount != 0) {
            lists->kernings[kerning_count++] = (trp_kerning){first->code, second->code, 0, amount};
        }
    }
    lists->kerning_count = kerning_count;
    lists->glyph_count++;
}

void trp_truetype_list_numeric(trp_truetype *face, trp_numeric_lists *lists) {
    hb_face_t *tables = hb_font_get_face(face->shaper);
    if (hb_aat_layout_has_substitution(tables) || hb_aat_layout_has_positioning(tables)) {
        return;
    }
    hb_set_t *contextual = moved_by_context(tables);
    hb_set_t *substitutions = usual_lookups(tables, HB_OT_TAG_GSUB);
    // The digits go first, so that it is a sign that is left out if the two do not go together.
    for (uint32_t i = 0; i < TRP_NUMERIC_CODES; i++) {
        const uint32_t code = TRP_FIRST_NUMERIC + (i + '0' - TRP_FIRST_NUMERIC) % TRP_NUMERIC_CODES;
        hb_codepoint_t id = 0;
        if (hb_font_get_nominal_glyph(face->shaper, code, &id) && !hb_set_has(contextual, id) &&
            !may_be_replaced(tables, substitutions, id, lists)) {
            const float advance = (float)hb_font_get_glyph_h_advance(face->shaper, id) * face->unit;
            list_if_plain(face, (trp_glyph){.code = code, .frame = id, .advance = advance}, lists);
        }
    }
    hb_set_destroy(substitutions);
    hb_set_destroy(contextual);
}
