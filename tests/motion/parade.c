#include "parade.h"

#include "conformance/dice.h"

// Times are eighths of a second, so that many ends fall together.
static double roll_seconds(dice *rolls) {
    return roll_whole(rolls, 1, 12) / 8.0;
}

static trp_vec2 roll_vector(dice *rolls, double low, double high) {
    const float x = roll_float(rolls, low, high);
    return (trp_vec2){x, roll_float(rolls, low, high)};
}

static void add_tween(stage *on, trp_actor actor, dice *rolls) {
    trp_tween tween = {.property = (trp_tweened)roll_below(rolls, TWEENED_COUNT)};
    tween.seconds = roll_seconds(rolls);
    tween.delay = roll_seconds(rolls) / 4;
    tween.ease = (trp_ease)roll_below(rolls, TRP_EASE_COUNT);
    tween.repeat = roll_chance(rolls, 0.5) ? TRP_REPEAT_ONCE : (trp_repeat)roll_whole(rolls, 1, 2);
    if (tween.property == TRP_TWEEN_TINT || tween.property == TRP_TWEEN_ADDED) {
        tween.to.tint = (trp_rgb){roll_byte(rolls), 90, 200};
    } else if (tween.property == TRP_TWEEN_POSITION) {
        tween.to.position = roll_vector(rolls, 10, 60);
    } else {
        tween.to.scale = roll_vector(rolls, 0.3, 2);
    }
    assert_ok(trp_actor_tween(on->scene, actor, &tween));
}

static void make_emitter(stage *on, trp_actor actor, dice *rolls) {
    trp_emitter_desc desc = lasting(0.5F);
    desc.life.least = 0.25F;
    desc.rate = 12;
    desc.burst = 4;
    desc.burst_interval = 0.375;
    desc.duration = roll_chance(rolls, 0.5) ? roll_seconds(rolls) : 0;
    desc.speed = (trp_range){5, 30};
    desc.gravity.y = 20;
    desc.follows = roll_chance(rolls, 0.5);
    desc.expires = roll_chance(rolls, 0.5);
    desc.seed = roll_byte(rolls);
    assert_ok(trp_actor_set_emitter(on->scene, actor, &desc));
}

static void animate(stage *on, trp_actor actor, size_t number, dice *rolls) {
    if (number % 3 == 0) {
        set_motion(on, actor, .spin = roll_float(rolls, -3, 3));
    }
    if (number % 5 == 1) {
        set_motion(on, actor, .velocity = roll_vector(rolls, -8, 8), .acceleration = {0, 2});
    }
    if (number % 5 == 1 || number % 11 == 0) {
        assert_ok(trp_actor_set_lifetime(on->scene, actor, roll_seconds(rolls)));
    }
    for (size_t i = 0; i < number % 4; i++) {
        add_tween(on, actor, rolls);
    }
    if (number % 7 == 2) {
        make_emitter(on, actor, rolls);
    }
}

parade add_parade_among(stage *on, trp_sheet *sheet, size_t apart, trp_actor *others) {
    assert_ok(trp_layer_set(on->scene, FIRST_LAYER, plain_layer(0, true)));
    const trp_layer layers[] = {FIRST_LAYER, add_timed_layer(on, 0.5F), add_timed_layer(on, 2)};
    const trp_actor_desc nothing = trp_actor_desc_default();
    parade all;
    dice rolls = {16};
    for (size_t i = 0; i < PARADE; i++) {
        for (size_t other = 0; other < apart; other++) {
            assert_ok(trp_actor_create(on->scene, &nothing, &others[i * apart + other]));
        }
        const bool is_child = i % 6 >= 3;
        trp_actor_desc desc = player_desc(sheet, i % 4 == 1 ? "die" : "walk");
        desc.position = is_child ? roll_vector(&rolls, -6, 6) : roll_vector(&rolls, 8, 120);
        desc.layer = layers[roll_below(&rolls, COUNT_OF(layers))];
        desc.depth = (float)roll_whole(&rolls, -1, 1);
        desc.user_data = i;
        all.actors[i] = add_actor(on, desc);
        if (is_child) {
            const trp_actor parent = all.actors[i - 1 - roll_below(&rolls, 3)];
            assert_ok(trp_actor_attach(on->scene, all.actors[i], parent, roll_below(&rolls, TRP_FOLLOW_ALL + 1)));
        }
        animate(on, all.actors[i], i, &rolls);
    }
    return all;
}

parade add_parade(stage *on) {
    return add_parade_among(on, hero_sheet(), 0, NULL);
}

static void mix(uint64_t *digest, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) {
        *digest = (*digest ^ ((const uint8_t *)data)[i]) * 0x100000001b3U;
    }
}

#define MIX(digest, value) mix(digest, &(value), sizeof(value))

uint64_t digest_of(stage *on, const trp_actor *actors, size_t count) {
    uint64_t digest = trp_scene_actor_count(on->scene);
    for (size_t i = 0; i < count; i++) {
        if (!trp_actor_exists(on->scene, actors[i])) {
            continue;
        }
        const trp_pose pose = pose_of(on, actors[i]);
        const trp_motion motion = motion_of(on, actors[i]);
        const double facts[] = {(double)i, lifetime_of(on, actors[i]), parent_of(on, actors[i]).id != 0, pose.opacity};
        MIX(&digest, pose.matrix);
        MIX(&digest, pose.tint);
        MIX(&digest, pose.added);
        MIX(&digest, motion);
        MIX(&digest, facts);
        if (trp_actor_get_emitter(on->scene, actors[i], &(trp_emitter_desc){0}) == TRP_OK) {
            const particles all = particles_of(on, actors[i]);
            mix(&digest, all.items, all.count * sizeof *all.items);
        }
    }
    return digest;
}
