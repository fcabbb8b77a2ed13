// troupe: a batched sprite renderer. This header includes the whole core API; window.h, gl.h and vulkan.h
// are opt-in.
#ifndef TRP_TROUPE_H
#define TRP_TROUPE_H

#include "actor.h"
#include "base.h"
#include "bulk.h"
#include "clipping.h"
#include "cpu.h"
#include "effect.h"
#include "emitter.h"
#include "family.h"
#include "image.h"
#include "io.h"
#include "load.h"
#include "motion.h"
#include "panel.h"
#include "picture.h"
#include "playback.h"
#include "profile.h"
#include "renderer.h"
#include "scene.h"
#include "shape.h"
#include "sheet.h"
#include "sprite.h"
#include "target.h"
#include "text.h"
#include "tilemap.h"
#include "view.h"
#include "world.h"

#endif
