// Linked into programs that are built with LeakSanitizer, so that it reports their leaks and not those of Vulkan.
// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer chose these names.
#define EXPORTED __attribute__((visibility("default")))

EXPORTED int dlclose(void *library);
EXPORTED const char *__lsan_default_suppressions(void);
EXPORTED const char *__lsan_default_options(void);

// The loader unloads its drivers with each instance, and what their globals held would then count as leaked.
int dlclose(void *library) {
    (void)library;
    return 0;
}

// Synchronisation validation 1.3.239 keeps every command buffer alive (Vulkan-ValidationLayers, pull request 5383).
// A Vulkan object that the program leaks is still caught: the layer itself reports it.
const char *__lsan_default_suppressions(void) {
    return "leak:libVkLayer_khronos_validation.so\n";
}

// The sanitizer misjudges the bounds of a driver's thread-local block, and can then crash in its final scan.
const char *__lsan_default_options(void) {
    return "print_suppressions=0:intercept_tls_get_addr=0";
}
// NOLINTEND(bugprone-reserved-identifier)
