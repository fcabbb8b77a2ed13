// A busy host's frames, each of whose pictures is checked.
#ifndef EMBED_VULKAN_CHURN_H
#define EMBED_VULKAN_CHURN_H

#include "embed_vulkan/engine.h"

/// Each frame loads an image, releases an older one, moves actors and draws two views. `blue` is in every image.
void churn(engine *on, size_t frames, uint8_t blue);

#endif
