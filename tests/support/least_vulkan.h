// Vulkan devices with the least limits that the specification allows, which validation enforces.
#ifndef SUPPORT_LEAST_VULKAN_H
#define SUPPORT_LEAST_VULKAN_H

/// Concerns every instance that this program, or one that it starts, makes from now on. With TROUPE_TEST_LEAST_LIMITS
/// set, any test program does this as it starts.
void use_least_vulkan_limits(void);

#endif
