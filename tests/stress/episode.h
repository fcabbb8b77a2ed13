// One seeded sequence of public calls: what it has made so far, and the checks round each call.
// A seed gives the same calls again with the same compiler, whose choice the order of arguments is.
#ifndef STRESS_EPISODE_H
#define STRESS_EPISODE_H

#include "conformance/dice.h"
#include "support/check.h"
#include "support/meter.h"
#include "support/spy.h"

enum { RENDERERS = 2, SCENES = 4, SHEETS = 4, FONTS = 2, POOL_SIZE = 24 };

typedef struct renderer_slot {
    trp_renderer *renderer;
    uint32_t serial; ///< Unique among all the episode's renderers and scenes.
    spy watcher;
    trp_image target; ///< The latest that was made.
} renderer_slot;

typedef struct scene_slot {
    trp_scene *scene;
    uint32_t serial;
    renderer_slot *owner;
    trp_world *world;  ///< Ends with the scene, if set.
    bool awaits_sheet; ///< One has been replaced since its latest advance.
} scene_slot;

typedef enum handle_kind { ACTOR, LAYER, LABEL, PANEL, TILEMAP, IMAGE, EFFECT, READBACK, HANDLE_KINDS } handle_kind;

typedef enum handle_life {
    LIFE_OVER,
    LIFE_HELD,
    LIFE_UNKNOWN, ///< Something else may end it, as a label does its glyphs, or a parent its children.
} handle_life;

typedef struct handle {
    uint64_t id;
    uint32_t owner; ///< A serial.
    handle_life life;
} handle;

/// What the arguments of the coming call deserve.
typedef struct verdict {
    bool stale;   ///< A handle is null, ended or another's: it must fail.
    bool invalid; ///< A value is sure to be refused.
    bool unsure;  ///< It may fail for some other reason, or use a handle whose life is unknown.
    bool lifts;   ///< A handle is a cell's, which may become an actor even if the call fails.
} verdict;

typedef struct episode {
    dice rolls;
    dice taste; ///< Only copies of it are rolled.
    trp_backend backend;
    double odd_chance, fault_chance; ///< For each value, and for each call.
    meter memory;
    renderer_slot renderers[RENDERERS];
    scene_slot scenes[SCENES];
    trp_sheet *sheets[SHEETS];
    trp_font *fonts[FONTS];
    handle handles[HANDLE_KINDS][POOL_SIZE];
    uint32_t serials;
    renderer_slot *renderer; ///< The two that this step works on. The scene is the renderer's, or empty.
    scene_slot *scene;
    verdict expected;
    bool has_replaced; ///< A sheet, so that playing a clip may first rebind a scene's actors.
    /// Listing particles takes in loads, which would keep every scene settled, so only some episodes observe them.
    bool observes_particles;
    bool call_settles; ///< The call that is being made may draw, or take in loads.
} episode;

extern episode run;

/// One row of a topic's table, which ends with a row of zeros.
typedef struct step {
    void (*take)(void);
    uint32_t weight;
    uint32_t needs; ///< Bits, by handle_kind. Without such a handle the step is taken less often.
} step;

extern const step renderer_steps[], image_steps[], sheet_steps[], scene_steps[], actor_steps[], motion_steps[],
    family_steps[], emitter_steps[], text_steps[], view_steps[], world_steps[], target_steps[], tilemap_steps[],
    shape_steps[], profile_steps[];

/// Plays a whole sequence, and releases everything. Ends the process with a message if a rule is broken.
void play_episode(trp_backend backend, uint32_t seed, uint32_t steps);

// The steps that an episode starts and ends with.
void open_renderer(void);
void close_renderer(void);
void open_scene(void);
void close_scene(void);
void create_sheet(void);

/// The episode's memory, which also refuses any block that would be slow to fill.
trp_allocator episode_allocator(void);

/// Makes a call that returns a trp_result, perhaps under failing memory or a failing device, and checks what came of
/// it. True if it succeeded.
#define CALL(call) (begin_call(#call, false), end_call(call))

/// The same for a call that takes in loads, and so may change what actors show even if it fails.
#define SETTLING_CALL(call) (begin_call(#call, true), end_call(call))

/// The same for a call that plays a clip.
#define PLAYING_CALL(call) (begin_call(#call, run.has_replaced), end_call(call))

/// Makes a call that cannot fail, and is its value.
#define PLAIN_CALL(call) (begin_plain_call(#call), call)

void begin_call(const char *text, bool settles);
bool end_call(trp_result result);
void begin_plain_call(const char *text);
void *watch_output(void *output, size_t size);

/// Those from LEASES on can also change when an image arrives, or a replaced sheet is taken up.
typedef enum aspect {
    ACTOR_COUNT,
    PROPERTIES,
    MOTIONS,
    FAMILIES,
    POSES,
    PARTICLES,
    LEASES,
    PLAYBACK,
    FRAMES,
    IMAGE_STATUS,
    ASPECTS
} aspect;

/// Digests of what the getters show.
typedef struct observation {
    uint64_t digests[ASPECTS];
} observation;

observation observe(void);

#define INSIST(condition) insist(condition, #condition)
void insist(bool holds, const char *rule);

#endif
