#include "base/zone_log.h"

#include "base/memory.h"

enum { MOST_CONTINUATION_BYTES = 3 };

void trp_zone_set_name(trp_zone *zone, const char *name) {
    const size_t most = sizeof zone->name - 1;
    size_t length = strnlen(name, most);
    while (length > most - MOST_CONTINUATION_BYTES && ((uint8_t)name[length] & 0xc0) == 0x80) {
        length--;
    }
    memcpy(zone->name, name, length);
    zone->name[length] = '\0';
}

void trp_zone_log_add(trp_zone_log *log, const trp_zone *zone) {
    trp_zone *place = &log->items[log->added % log->capacity];
    if (log->added++ >= log->capacity) {
        log->lost_until = TRP_MAX(log->lost_until, place->start);
    }
    *place = *zone;
}

void trp_zone_log_note(trp_zone_log *log, const char *name, double start, double seconds) {
    trp_zone zone = {.start = start, .seconds = seconds, .kind = TRP_ZONE_LIBRARY};
    trp_zone_set_name(&zone, name);
    trp_zone_log_add(log, &zone);
}
