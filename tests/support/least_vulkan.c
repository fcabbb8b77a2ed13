#include "support/least_vulkan.h"

#include <stdlib.h>

void use_least_vulkan_limits(void) {
    setenv("VK_ADD_LAYER_PATH", PROGRAM_FOLDER "/../tests/support/least_vulkan", 1);
    setenv("VK_INSTANCE_LAYERS", "VK_LAYER_TROUPE_least_validated", 1);
}

__attribute__((constructor)) static void use_them_if_asked(void) {
    if (getenv("TROUPE_TEST_LEAST_LIMITS") != NULL) {
        use_least_vulkan_limits();
    }
}
