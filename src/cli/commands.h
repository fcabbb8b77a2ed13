// The subcommands. Each takes the words after its name, and has a row in main.c.
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "common/options.h"

exit_code bench_command(word_list words);
exit_code check_command(word_list words);
exit_code demo_command(word_list words);
exit_code devices_command(word_list words);
exit_code inspect_command(word_list words);
exit_code pack_command(word_list words);
exit_code render_command(word_list words);
exit_code report_command(word_list words);
exit_code view_command(word_list words);

#endif
