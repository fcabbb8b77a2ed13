// family.h.
#include "stress/values.h"

static trp_actor parent_of(trp_actor actor) {
    trp_actor parent = {0};
    trp_actor_get_parent(run.scene->scene, actor, &parent, NULL);
    return parent;
}

static bool would_make_cycle(trp_actor child, trp_actor parent) {
    while (parent.id != 0 && parent.id != child.id) {
        parent = parent_of(parent);
    }
    return parent.id != 0;
}

static void attach(void) {
    const trp_actor child = any_actor();
    const trp_actor parent = any_actor();
    run.expected.invalid |= would_make_cycle(child, parent);
    if (CALL(trp_actor_attach(the_scene(), child, parent, any_enum(TRP_FOLLOW_ALL + 1)))) {
        INSIST(parent_of(child).id == parent.id);
        doubt_handle(ACTOR, child.id);
    }
}

// A cycle may also be closed by several of the pairs together, after the first ones were fine.
static void attach_many(void) {
    const trp_actor_list list = any_list();
    trp_actor parents[MOST_LISTED] = {0};
    for (size_t i = 0; i < list.count; i++) {
        parents[i] = any_actor();
    }
    run.expected.invalid |= list.actors != NULL && would_make_cycle(list.actors[0], parents[0]);
    if (CALL(trp_actors_attach(the_scene(), list, NEEDED(parents), 0, any_enum(TRP_FOLLOW_ALL + 1)))) {
        doubt_listed(list);
    }
}

static void detach(void) {
    const trp_actor actor = any_actor();
    if (CALL(trp_actor_detach(the_scene(), actor))) {
        INSIST(parent_of(actor).id == 0);
    }
    SOMETIMES(trp_actors_detach, any_list());
}

// This is how the glyphs of labels and the parts of panels come to leave their families.
static void read_children(void) {
    const trp_actor actor = any_actor();
    trp_actor children[3] = {0};
    const size_t capacity = below(COUNT_OF(children) + 1);
    size_t count = 0;
    if (!CALL(trp_actor_get_children(the_scene(), actor, capacity > 0 ? NEEDED(children) : NULL, capacity,
                                     OUTPUT(&count)))) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(children); i++) {
        INSIST(i < count && i < capacity ? parent_of(children[i]).id == actor.id : children[i].id == 0);
    }
    if (children[0].id != 0) {
        keep_handle(ACTOR, children[0].id, LIFE_UNKNOWN);
    }
}

static void read_family(void) {
    CALL(trp_actor_get_parent(the_scene(), any_actor(), OUTPUT(&(trp_actor){0}), OPTIONAL(&(uint32_t){0})));
    CALL(trp_actor_get_pose(the_scene(), any_actor(), OUTPUT(&(trp_pose){0})));
}

const step family_steps[] = {
    {attach, 14, 1 << ACTOR},       {attach_many, 4, 1 << ACTOR}, {detach, 4, 1 << ACTOR},
    {read_children, 3, 1 << ACTOR}, {read_family, 1, 1 << ACTOR}, {0},
};
