// Shared libraries on POSIX, which does not name the ways to ask what is loaded.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#include "base/os.h"

#include "base/error.h"
#include <dlfcn.h>
#include <string.h>

void *trp_os_open_library(const char *name) {
    void *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    if (library == NULL) {
        trp_error_set(TRP_ERROR_NOT_FOUND, "%s", dlerror());
    }
    return library;
}

void *trp_os_find_library(const char *name) {
    return dlopen(name, RTLD_LAZY | RTLD_LOCAL | RTLD_NOLOAD);
}

trp_function trp_os_find_function(void *library, const char *name) {
    const void *symbol = dlsym(library, name);
    trp_function function = NULL;
    memcpy(&function, &symbol, sizeof function);
    return function;
}

#ifdef __APPLE__

uint64_t trp_os_library_loads(void) {
    return 0;
}

#else

#include <link.h>

static int read_loads(struct dl_phdr_info *first, size_t size, void *loads) {
    (void)size;
    *(uint64_t *)loads = first->dlpi_adds;
    return 1;
}

uint64_t trp_os_library_loads(void) {
    uint64_t loads = 0;
    dl_iterate_phdr(read_loads, &loads);
    return loads;
}

#endif
