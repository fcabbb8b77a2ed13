#include "conformance/random_family.h"

#include "common/report.h"
#include "conformance/pose.h"
#include "conformance/random_look.h"

enum { FOLLOWS_AXES = TRP_FOLLOW_ROTATION | TRP_FOLLOW_SCALE | TRP_FOLLOW_FLIP, GENERATIONS = 7 };

trp_result random_family_settle(random_scene *made, figure *who) {
    if (!who->unsettled) {
        return TRP_OK;
    }
    const trp_actor_desc next = random_look(made).actor;
    who->unsettled = who->look.has_matrix = false;
    who->look.actor.rotation = next.rotation;
    who->look.actor.scale = next.scale;
    TRY(figure_set(made, who, TRP_TWEEN_ROTATION));
    return figure_set(made, who, TRP_TWEEN_SCALE);
}

static figure *choose_parent(random_scene *made, figure *who) {
    if (made->recipe.extras & WITH_DEEP_FAMILIES) {
        return (who - made->figures) % GENERATIONS > 0 ? who - 1 : who;
    }
    const uint32_t entered = made->created < made->recipe.actors ? made->created : made->recipe.actors;
    return &made->figures[roll_below(&made->rolls, entered)];
}

trp_result random_family_attach(random_scene *made, figure *who) {
    dice *rolls = &made->rolls;
    figure *parent = choose_parent(made, who);
    if (!parent->alive || figure_descends_from(parent, who)) {
        return TRP_OK;
    }
    TRY(random_family_settle(made, parent));
    who->parent = NULL;
    figure_move_family(made, who, parent->look.layer_number);
    who->parent = parent;
    who->follows = roll_chance(rolls, 0.3) ? TRP_FOLLOW_ALL : roll_below(rolls, TRP_FOLLOW_ALL + 1);
    TRY(trp_actor_attach(made->scene, who->handle, parent->handle, who->follows));
    // As an offset, a root's position would mostly put it out of sight.
    const double *position = who->own->now[TRP_TWEEN_POSITION].part;
    if (hypot(position[0], position[1]) < 40) {
        return TRP_OK;
    }
    who->look.actor.position = random_offset(made);
    return figure_set(made, who, TRP_TWEEN_POSITION);
}

static void keep_pose(figure *who, const oracle_pose *pose) {
    timeline_set(who->own, TRP_TWEEN_POSITION, pose->position);
    if (who->follows & TRP_FOLLOW_TINT) {
        timeline_set(who->own, TRP_TWEEN_TINT, pose->tint);
    }
    if (who->follows & TRP_FOLLOW_OPACITY) {
        timeline_set(who->own, TRP_TWEEN_OPACITY, pose->opacity);
    }
    if (who->follows & FOLLOWS_AXES) {
        who->unsettled = who->look.has_matrix = true;
        who->look.matrix = oracle_pose_matrix(pose);
    }
    who->look.actor.visible = pose->visible;
}

trp_result random_family_detach(random_scene *made, figure *who) {
    const oracle_pose pose = oracle_pose_of(who);
    if (timeline_may_round_otherwise(pose.tint, LEVEL_ERROR) ||
        timeline_may_round_otherwise(pose.opacity, LEVEL_ERROR)) {
        return TRP_OK;
    }
    TRY(trp_actor_detach(made->scene, who->handle));
    TRY(oracle_check_pose(made, who, &pose));
    if (who->parent == NULL) {
        return TRP_OK;
    }
    keep_pose(who, &pose);
    who->parent = NULL;
    const timeline *own = who->own;
    const bool reshapes =
        own->spin != 0 || own->tweens[TRP_TWEEN_ROTATION].running || own->tweens[TRP_TWEEN_SCALE].running;
    return reshapes || figure_has_children(made, who) ? random_family_settle(made, who) : TRP_OK;
}
