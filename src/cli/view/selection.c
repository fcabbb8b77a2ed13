#include "view/selection.h"

#include <string.h>

enum { MOST_FACTS = 10, FACT_SIZE = 256, WIDEST_SHOWN_FACT = 48 };

// Darkening and then adding gold shows on a sprite of any colour.
static const trp_rgb marked_tint = {150, 150, 150};
static const trp_rgb marked_added = {105, 80, 0};

typedef struct facts {
    struct {
        const char *name;
        char value[FACT_SIZE];
    } items[MOST_FACTS];
    size_t count;
} facts;

/// An empty value is left out.
TRP_PRINTF(3) static void add_fact(facts *known, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(known->items[known->count].value, FACT_SIZE, format, arguments);
    va_end(arguments);
    known->items[known->count].name = name;
    known->count += length > 0;
}

static const char *or_empty(const char *text) {
    return text != NULL ? text : "";
}

static const char *file_name_of(const char *url) {
    const char *slash = strrchr(url, '/');
    return strncmp(url, "data:", 5) == 0 ? "" : slash != NULL ? slash + 1 : url;
}

static void add_world_facts(facts *known, const trp_world *world, trp_actor actor, const trp_actor_info *info) {
    const trp_node *node = trp_world_node_of(world, actor);
    if (node != NULL) {
        add_fact(known, "id", "%s", or_empty(node->id));
        // An instance with no name of its own inherits its class's.
        add_fact(known, "name", "%s", strcmp(node->name, node->class_name) != 0 ? node->name : "");
        add_fact(known, "class", "%s", node->class_name);
    }
    const trp_world_info *described = trp_world_describe(world);
    for (size_t i = 0; i < described->layer_count; i++) {
        if (described->layers[i].layer.id == info->layer.id) {
            add_fact(known, "layer", "%s", described->layers[i].name);
        }
    }
    const trp_vec2 position = trp_world_to_file(world, node != NULL ? node->position : info->position);
    add_fact(known, "at", "%g, %g", position.x + 0.0, position.y + 0.0);
}

static trp_result gather_facts(const exhibit *shown, trp_actor actor, facts *known) {
    trp_actor_info info;
    trp_frame_info frame;
    trp_playback_info playback;
    TRY(trp_actor_get_info(shown->scene, actor, &info));
    TRY(trp_actor_get_frame(shown->scene, actor, &frame));
    TRY(trp_actor_get_playback(shown->scene, actor, &playback));
    if (shown->subject.world != NULL) {
        add_world_facts(known, shown->subject.world, actor, &info);
    }
    if (frame.frame.name != NULL) {
        add_fact(known, "frame", "%s", frame.frame.name);
    } else {
        add_fact(known, "frame", "%u", frame.index);
    }
    add_fact(known, "clip", "%s", or_empty(playback.clip));
    add_fact(known, "size", "%d x %d", frame.frame.size.width, frame.frame.size.height);
    add_fact(known, "image", "%s", file_name_of(or_empty(frame.url)));
    return TRP_OK;
}

static trp_result print_actor(const exhibit *shown, trp_actor actor) {
    facts known = {0};
    TRY(gather_facts(shown, actor, &known));
    for (size_t i = 0; i < known.count; i++) {
        print_text(stdout, "%s%s: %s", i > 0 ? "; " : "", known.items[i].name, known.items[i].value);
    }
    putchar('\n');
    fflush(stdout);
    return TRP_OK;
}

static trp_result colour(trp_scene *scene, trp_actor actor, trp_rgb tint, trp_rgb added) {
    TRY(trp_actor_set_tint(scene, actor, tint));
    return trp_actor_set_added(scene, actor, added);
}

trp_result select_at(selection *chosen, const exhibit *shown, trp_vec2 screen) {
    if (chosen->actor.id != 0) {
        TRY(colour(shown->scene, chosen->actor, chosen->tint, chosen->added));
        *chosen = (selection){0};
    }
    trp_hit hit;
    TRY(trp_view_pick(&(trp_view){.scene = shown->scene}, screen, TRP_PICK_PIXEL, &hit));
    if (hit.actor.id == 0) {
        return TRP_OK;
    }
    trp_actor_info info;
    TRY(trp_actor_get_info(shown->scene, hit.actor, &info));
    *chosen = (selection){hit.actor, info.tint, info.added};
    TRY(colour(shown->scene, hit.actor, marked_tint, marked_added));
    return print_actor(shown, hit.actor);
}

trp_result note_selection(note_board *notes, const selection *chosen, const exhibit *shown) {
    facts known = {0};
    if (chosen->actor.id != 0) {
        TRY(gather_facts(shown, chosen->actor, &known));
    }
    char text[NOTE_SIZE] = "";
    for (size_t i = 0; i < known.count; i++) {
        const size_t length = strlen(text);
        const char *value = known.items[i].value;
        snprintf(text + length, sizeof text - length, "%s%s\t%.*s%s", i > 0 ? "\n" : "", known.items[i].name,
                 WIDEST_SHOWN_FACT, value, strlen(value) > WIDEST_SHOWN_FACT ? "..." : "");
    }
    set_note(notes, NOTE_BOTTOM_LEFT, "%s", text);
    return TRP_OK;
}
