// The examples of docs/motion.md, word for word.
#include "support/props.h"
#include "support/stage.h"

static trp_actor add_blank_actor(trp_scene *scene) {
    const trp_actor_desc desc = trp_actor_desc_default();
    trp_actor actor = {0};
    assert_ok(trp_actor_create(scene, &desc, &actor));
    return actor;
}

static trp_pose pose_of(const trp_scene *scene, trp_actor actor) {
    trp_pose pose;
    assert_ok(trp_actor_get_pose(scene, actor, &pose));
    return pose;
}

static void the_coin_jumps_then_fades_and_goes(void **state) {
    trp_scene *scene = ((stage *)*state)->scene;
    const trp_actor coin = add_blank_actor(scene);
    const trp_tween fade = {.property = TRP_TWEEN_OPACITY, .to.opacity = 0, .seconds = 0.5, .delay = 0.5};
    trp_actor_set_motion(scene, coin, (trp_motion){.velocity = {40, -200}, .acceleration = {0, 400}});
    trp_actor_tween(scene, coin, &fade);
    trp_actor_set_lifetime(scene, coin, 1);

    assert_ok(trp_scene_advance(scene, 0.5));
    assert_near(pose_of(scene, coin).matrix.ty, -50, 0.01);
    assert_near(pose_of(scene, coin).opacity, 1, 0.001);
    assert_ok(trp_scene_advance(scene, 0.25));
    assert_near(pose_of(scene, coin).opacity, 0.5, 0.01);
    assert_ok(trp_scene_advance(scene, 0.25));
    assert_false(trp_actor_exists(scene, coin));
}

static void the_sword_turns_and_flips_and_the_bar_stays_above(void **state) {
    trp_scene *scene = ((stage *)*state)->scene;
    const trp_actor knight = add_blank_actor(scene);
    const trp_actor sword = add_blank_actor(scene);
    const trp_actor bar = add_blank_actor(scene);
    trp_actor_set_position(scene, sword, (trp_vec2){6, -8});
    trp_actor_attach(scene, sword, knight, TRP_FOLLOW_ALL);
    trp_actor_set_position(scene, bar, (trp_vec2){0, -30});
    trp_actor_attach(scene, bar, knight, TRP_FOLLOW_OPACITY | TRP_FOLLOW_VISIBILITY);

    assert_ok(trp_actor_set_scale(scene, knight, (trp_vec2){-1, 1}));
    assert_ok(trp_actor_set_rotation(scene, knight, 1.5708F));
    assert_near(pose_of(scene, sword).matrix.tx, 8, 0.01);
    assert_near(pose_of(scene, sword).matrix.ty, -6, 0.01);
    assert_near(pose_of(scene, bar).matrix.ty, -30, 0.01);
    assert_near(pose_of(scene, bar).matrix.a, 1, 0.01);
}

static void the_blast_goes_with_its_last_spark(void **state) {
    trp_scene *scene = ((stage *)*state)->scene;
    const trp_actor blast = add_blank_actor(scene);
    trp_emitter_desc sparks = trp_emitter_desc_default();
    sparks.burst = 200;
    sparks.life = (trp_range){0.5F, 1};
    sparks.speed = (trp_range){50, 300};
    sparks.stages[1] = (trp_particle_stage){.scale = 0, .color = {255, 80, 0, 0}};
    sparks.stage_count = 2;
    sparks.expires = true;
    trp_actor_set_emitter(scene, blast, &sparks);

    size_t alive = 0;
    assert_ok(trp_scene_advance(scene, 0.25));
    assert_ok(trp_actor_get_particles(scene, blast, NULL, 0, &alive));
    assert_int_equal(alive, 200);
    assert_ok(trp_scene_advance(scene, 1));
    assert_false(trp_actor_exists(scene, blast));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_NULL(the_coin_jumps_then_fades_and_goes),
        ON_NULL(the_sword_turns_and_flips_and_the_bar_stays_above),
        ON_NULL(the_blast_goes_with_its_last_spark),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
