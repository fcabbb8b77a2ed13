// Advice on memory, which is beyond what POSIX names.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#include "base/os.h"

#include <sys/mman.h>
#include <unistd.h>

void trp_os_prefer_huge_pages(void *block, size_t bytes) {
#ifdef MADV_HUGEPAGE
    // Advice on only a part of a mapping would split it, and it could then no longer be resized in place.
    const size_t before = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)block - before, before + bytes, MADV_HUGEPAGE);
#else
    (void)block;
    (void)bytes;
#endif
}
