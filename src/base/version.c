#include <troupe/base.h>

const char *trp_version(void) {
    return TRP_VERSION;
}
