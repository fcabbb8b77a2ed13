#include "conformance/pose.h"

#include "common/report.h"

#define POSITION_ERROR (1.0 / 64) // World units.
#define AXIS_ERROR 1e-3

static oracle_axes product(oracle_axes outer, oracle_axes inner) {
    return (oracle_axes){outer.a * inner.a + outer.c * inner.b, outer.b * inner.a + outer.d * inner.b,
                         outer.a * inner.c + outer.c * inner.d, outer.b * inner.c + outer.d * inner.d};
}

/// An actor's own axes are the product of these, in this order.
typedef struct factors {
    oracle_axes rotation, flip, scale;
} factors;

/// The rotation is that of the x axis, so the shear leans the y axis.
static factors split_matrix(trp_matrix m) {
    const double flip = (double)m.a * m.d - (double)m.b * m.c < 0 ? -1 : 1;
    const double length = hypot((double)m.a, (double)m.b);
    const double cosine = flip * m.a / length;
    const double sine = flip * m.b / length;
    return (factors){{cosine, sine, -sine, cosine},
                     {flip, 0, 0, 1},
                     {length, 0, flip * (cosine * m.c + sine * m.d), cosine * m.d - sine * m.c}};
}

static factors own_factors(const figure *who) {
    if (who->look.has_matrix) {
        return split_matrix(who->look.matrix);
    }
    const double radians = who->own->now[TRP_TWEEN_ROTATION].part[0];
    const double *scale = who->own->now[TRP_TWEEN_SCALE].part;
    return (factors){{cos(radians), sin(radians), -sin(radians), cos(radians)},
                     {scale[0] < 0 ? -1 : 1, 0, 0, scale[1] < 0 ? -1 : 1},
                     {fabs(scale[0]), 0, 0, fabs(scale[1])}};
}

/// The figure's axes in its layer, counting only the factors that are in `follows`, a set of trp_follow.
static oracle_axes axes_of(const figure *who, uint32_t follows) {
    if (who == NULL) {
        return (oracle_axes){1, 0, 0, 1};
    }
    const factors own = own_factors(who);
    oracle_axes axes = axes_of(who->parent, follows & who->follows);
    axes = follows & TRP_FOLLOW_ROTATION ? product(axes, own.rotation) : axes;
    axes = follows & TRP_FOLLOW_FLIP ? product(axes, own.flip) : axes;
    return follows & TRP_FOLLOW_SCALE ? product(axes, own.scale) : axes;
}

oracle_pose oracle_pose_of(const figure *who) {
    const timeline_value *own = who->own->now;
    oracle_pose pose = {axes_of(who, TRP_FOLLOW_ALL), own[TRP_TWEEN_POSITION], own[TRP_TWEEN_TINT],
                        own[TRP_TWEEN_ADDED],         own[TRP_TWEEN_OPACITY],  who->look.actor.visible};
    if (who->parent == NULL) {
        return pose;
    }
    const oracle_pose parent = oracle_pose_of(who->parent);
    const double *offset = own[TRP_TWEEN_POSITION].part;
    const oracle_axes along = axes_of(who->parent, who->follows);
    pose.position.part[0] = parent.position.part[0] + along.a * offset[0] + along.c * offset[1];
    pose.position.part[1] = parent.position.part[1] + along.b * offset[0] + along.d * offset[1];
    for (int i = 0; i < PARTS; i++) {
        pose.tint.part[i] *= who->follows & TRP_FOLLOW_TINT ? parent.tint.part[i] / 255 : 1;
        pose.opacity.part[i] *= who->follows & TRP_FOLLOW_OPACITY ? parent.opacity.part[i] / 255 : 1;
    }
    pose.visible &= parent.visible || !(who->follows & TRP_FOLLOW_VISIBILITY);
    return pose;
}

trp_matrix oracle_pose_matrix(const oracle_pose *pose) {
    const oracle_axes axes = pose->axes;
    const double *position = pose->position.part;
    return (trp_matrix){(float)axes.a, (float)axes.b,      (float)axes.c,
                        (float)axes.d, (float)position[0], (float)position[1]};
}

trp_result oracle_check_pose(const random_scene *made, const figure *who, const oracle_pose *pose) {
    trp_pose got;
    TRY(trp_actor_get_pose(made->scene, who->handle, &got));
    const oracle_axes axes = pose->axes;
    const double axis_error = AXIS_ERROR * fmax(1, fmax(hypot(axes.a, axes.b), hypot(axes.c, axes.d)));
    const double level_error = 0.5 + LEVEL_ERROR;
    const struct {
        const char *name;
        double reported, right, error;
    } checks[] = {
        {"x", got.matrix.tx, pose->position.part[0], POSITION_ERROR},
        {"y", got.matrix.ty, pose->position.part[1], POSITION_ERROR},
        {"matrix.a", got.matrix.a, axes.a, axis_error},
        {"matrix.b", got.matrix.b, axes.b, axis_error},
        {"matrix.c", got.matrix.c, axes.c, axis_error},
        {"matrix.d", got.matrix.d, axes.d, axis_error},
        {"tint.r", got.tint.r, pose->tint.part[0], level_error},
        {"tint.g", got.tint.g, pose->tint.part[1], level_error},
        {"tint.b", got.tint.b, pose->tint.part[2], level_error},
        {"added.r", got.added.r, pose->added.part[0], level_error},
        {"added.g", got.added.g, pose->added.part[1], level_error},
        {"added.b", got.added.b, pose->added.part[2], level_error},
        {"opacity, in 255ths,", got.opacity * 255.0, pose->opacity.part[0], level_error},
        {"visible", got.visible, pose->visible, 0},
    };
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        if (!(fabs(checks[i].reported - checks[i].right) <= checks[i].error)) {
            return FAIL(TRP_ERROR_ARGUMENT, "after %.3f s, actor %u reports a pose whose %s is %g, and should be %g",
                        trp_scene_time(made->scene), who->serial, checks[i].name, checks[i].reported, checks[i].right);
        }
    }
    return TRP_OK;
}
