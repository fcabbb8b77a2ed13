// A device that draws nothing. It copies what is written to it, as a real one's staging would, so that timing it
// gives the CPU's share of a frame. Its pictures hold only the background.
#ifndef TRP_NULL_BACKEND_H
#define TRP_NULL_BACKEND_H

#include "device.h"

trp_result trp_null_open(const trp_device_options *options, trp_device **device);

#endif
