// An allocator that counts what it hands out, and can refuse. Any thread may use it.
#ifndef SUPPORT_METER_H
#define SUPPORT_METER_H

#include <stdatomic.h>
#include <troupe/troupe.h>

/// All zero is ready for use.
typedef struct meter {
    atomic_size_t blocks, bytes; ///< Held now.
    atomic_size_t peak_bytes;
    atomic_size_t requests;   ///< Allocations and resizes so far, refused ones included.
    atomic_size_t fail_at;    ///< The request, counted from 1, that is refused. 0 for none.
    atomic_bool keep_failing; ///< Refuse every later request too.
} meter;

trp_allocator meter_allocator(meter *counts);

/// Whether the request that `fail_at` names has been made.
bool meter_has_refused(const meter *counts);

#endif
