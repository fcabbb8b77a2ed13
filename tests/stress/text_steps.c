// text.h and panel.h.
#include "stress/assets.h"
#include "stress/values.h"

// Labels and panels have these fields in common.
#define PLACE(desc)                                                                                                    \
    do {                                                                                                               \
        (desc).anchor = any_vec2(0, 1);                                                                                \
        (desc).position = any_vec2(0, 80);                                                                             \
        (desc).rotation = one_in(3) ? any_float(-7, 7) : 0;                                                            \
        (desc).scale = any_vec2(-2, 3);                                                                                \
        (desc).opacity = any_float(0, 2);                                                                              \
        (desc).filter = any_enum(3);                                                                                   \
        (desc).depth = any_float(-5, 5);                                                                               \
        (desc).layer = any_layer();                                                                                    \
    } while (0)

static void load_font(void) {
    trp_load_options options = any_load_options();
    trp_font *fallback = run.fonts[below(FONTS)];
    options.font = (trp_font_options){one_in(2) ? any_float(4, 40) : 0, one_in(8), &fallback,
                                      one_in(2) && fallback != NULL, one_in(8) ? any_float(0, 8) : 0};
    trp_font *font = NULL;
    CALL(trp_font_load(OPTIONAL(any_font_url()), OPTIONAL(&options), OUTPUT(&font)));
    INSIST(PLAIN_CALL(trp_font_describe(font)).glyph_count > 0);
    INSIST(PLAIN_CALL(trp_font_covers(font, " \n")));
    trp_font **slot = &run.fonts[below(FONTS)];
    PLAIN_CALL(trp_font_release(*slot));
    *slot = font;
}

static trp_label_desc any_label_desc(trp_label label) {
    trp_label_desc desc = PLAIN_CALL(trp_label_desc_default());
    run.expected.unsure = true;
    // What a getter gives, its text included, can be handed back.
    if (one_in(2) || trp_label_get(run.scene->scene, label, &desc) != TRP_OK) {
        desc.font = run.fonts[below(FONTS)];
        desc.text = ONE_OF(const char *, NULL, "", "A", "AV fi 0112", "A\u0301 \u05d0\u05d0 (a)",
                           "two \"words\"\n\n\tand more", "\xff\xc3 \xe6\xbc\xa2\xf0\x9f");
    }
    desc.align = any_enum(3);
    desc.wrap_width = one_in(2) ? any_float(0, 40) : 0;
    desc.size = one_in(3) ? any_float(4, 40) : 0;
    desc.direction = any_enum(3);
    desc.outline = (trp_text_outline){one_in(3) ? any_float(0, 3) : 0, any_rgb()};
    desc.shadow = (trp_text_shadow){any_vec2(-3, 3), {0, 0, 0, one_in(3) ? 128 : 0}};
    PLACE(desc);
    return desc;
}

static void create_label(void) {
    const trp_label_desc desc = any_label_desc((trp_label){0});
    trp_label label = {0};
    if (CALL(trp_label_create(the_scene(), NEEDED(&desc), OPTIONAL(&label))) && label.id != 0) {
        keep_handle(LABEL, label.id, LIFE_HELD);
    }
}

static void set_label(void) {
    const trp_label label = {any_handle(LABEL)};
    trp_label_desc desc = any_label_desc(label);
    CALL(trp_label_set(the_scene(), label, NEEDED(&desc)));
    CALL(trp_label_get(the_scene(), (trp_label){any_handle(LABEL)}, OUTPUT(&desc)));
}

static void measure_label(void) {
    const trp_label_desc desc = any_label_desc((trp_label){0});
    // Most fields have no bearing on the size.
    run.expected = (verdict){.unsure = true};
    CALL(trp_label_measure(the_scene(), NEEDED(&desc), OUTPUT(&(trp_vec2){0})));
}

// Whatever ends a root ends its label or panel too.
static void keep_root(handle_kind kind, uint64_t id, trp_actor root) {
    INSIST(trp_actor_exists(run.scene->scene, root));
    doubt_handle(kind, id);
    keep_handle(ACTOR, root.id, LIFE_UNKNOWN);
}

static void get_label_root(void) {
    const trp_label label = {any_handle(LABEL)};
    trp_actor root = {0};
    if (CALL(trp_label_get_actor(the_scene(), label, OUTPUT(&root)))) {
        keep_root(LABEL, label.id, root);
    }
}

static void destroy_label(void) {
    const trp_label label = {any_handle(LABEL)};
    if (CALL(trp_label_destroy(the_scene(), label))) {
        end_handle(LABEL, label.id);
    }
}

static trp_panel_desc any_panel_desc(trp_panel panel) {
    trp_panel_desc desc = PLAIN_CALL(trp_panel_desc_default());
    run.expected.unsure = true;
    if (one_in(2) || trp_panel_get(run.scene->scene, panel, &desc) != TRP_OK) {
        desc.sheet = NEEDED(any_sheet());
        desc.name = one_in(2) ? any_frame_name() : NULL;
        desc.slice = one_in(2) ? "box" : NULL;
        desc.index = (trp_frame_index)any_int(0, 1);
    }
    desc.size = any_vec2(0, 90);
    PLACE(desc);
    return desc;
}

static void create_panel(void) {
    const trp_panel_desc desc = any_panel_desc((trp_panel){0});
    trp_panel panel = {0};
    if (CALL(trp_panel_create(the_scene(), NEEDED(&desc), OPTIONAL(&panel))) && panel.id != 0) {
        keep_handle(PANEL, panel.id, LIFE_HELD);
    }
}

static void set_panel(void) {
    const trp_panel panel = {any_handle(PANEL)};
    trp_panel_desc desc = any_panel_desc(panel);
    CALL(trp_panel_set(the_scene(), panel, NEEDED(&desc)));
    CALL(trp_panel_get(the_scene(), (trp_panel){any_handle(PANEL)}, OUTPUT(&desc)));
}

static void get_panel_root(void) {
    const trp_panel panel = {any_handle(PANEL)};
    trp_actor root = {0};
    if (CALL(trp_panel_get_actor(the_scene(), panel, OUTPUT(&root)))) {
        keep_root(PANEL, panel.id, root);
    }
}

static void destroy_panel(void) {
    const trp_panel panel = {any_handle(PANEL)};
    if (CALL(trp_panel_destroy(the_scene(), panel))) {
        end_handle(PANEL, panel.id);
    }
}

const step text_steps[] = {
    {load_font, 1},
    {create_label, 4},
    {set_label, 6, 1 << LABEL},
    {measure_label, 1},
    {get_label_root, 3, 1 << LABEL},
    {destroy_label, 2, 1 << LABEL},
    {create_panel, 6},
    {set_panel, 8, 1 << PANEL},
    {get_panel_root, 3, 1 << PANEL},
    {destroy_panel, 2, 1 << PANEL},
    {0},
};
