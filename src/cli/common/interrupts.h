// Makes Ctrl-C and its like wait, so that they leave no temporary file behind.
#ifndef CLI_INTERRUPTS_H
#define CLI_INTERRUPTS_H

/// Until release_interrupts(), an interrupt waits, unless `folder` is empty: then it removes that and goes through.
void hold_interrupts(const char *folder);

/// Lets through the interrupt that has waited, if any.
void release_interrupts(void);

#endif
