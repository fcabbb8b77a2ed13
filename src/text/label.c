// Labels: the public calls, and what a label keeps.
#include "text/sharpness.h"
#include <math.h>
#include <string.h>

trp_label_desc trp_label_desc_default(void) {
    return (trp_label_desc){.scale = {1, 1}, .tint = {255, 255, 255}, .visible = true, .opacity = 1};
}

static const char *text_of(const trp_label_desc *desc) {
    return desc->text != NULL ? desc->text : "";
}

// The old text stays in place until nothing can fail, since the host may hold it, or be passing it in.
static trp_result set_label(trp_scene *scene, trp_composite *composite, const void *given) {
    trp_label_state *label = (trp_label_state *)composite;
    const trp_label_desc *desc = given;
    const size_t length = strlen(text_of(desc));
    char *room = length < label->text.capacity ? label->text.items : trp_allocate(scene->allocator, length + 1, 2);
    if (room == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    const bool is_rasterized = trp_is_rasterized(desc);
    const trp_sampling sampling =
        is_rasterized && !label->is_rasterized ? trp_sharpness_guess(scene, desc) : label->sampling;
    const trp_result result = trp_lettering_show(scene, composite, desc, length, sampling, &label->made);
    if (result != TRP_OK) {
        trp_free(scene->allocator, room != label->text.items ? room : NULL);
        return result;
    }
    memmove(room, text_of(desc), length + 1);
    label->text.count = length;
    if (room != label->text.items) {
        trp_free(scene->allocator, label->text.items);
        label->text.items = room;
        label->text.capacity = (length + 1) * 2;
    }
    label->sampling = sampling;
    if (desc->font != label->desc.font || is_rasterized != label->is_rasterized || label->made.waits) {
        trp_font_retain(desc->font);
        trp_font_release(label->desc.font);
        trp_sharpness_follow(scene, label, is_rasterized);
        trp_bindings_sweep(&scene->bindings);
    }
    label->desc = *desc;
    label->desc.text = room;
    return TRP_OK;
}

static void release_label(trp_scene *scene, trp_composite *composite) {
    trp_label_state *label = (trp_label_state *)composite;
    trp_sharpness_follow(scene, label, false);
    trp_font_release(label->desc.font);
    trp_free(scene->allocator, label->text.items);
}

static const trp_composite_kind label_kind = {"label", sizeof(trp_label_state), set_label, NULL, release_label, true};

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
    *desc = ((const trp_label_state *)composite)->desc;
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
    TRP_TRY(trp_composites_begin(scene));
    TRP_TRY(trp_lettering_lay_out(scene, desc, strlen(text_of(desc))));
    const trp_layout *layout = &scene->composites->layout;
    *size = (trp_vec2){(float)layout->width * fabsf(desc->scale.x), (float)layout->height * fabsf(desc->scale.y)};
    return TRP_OK;
}
