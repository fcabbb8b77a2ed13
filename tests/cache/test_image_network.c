// http: URLs, against a server that each test starts on the loopback interface.
#include "support/check.h"
#include "support/files.h"
#include "support/image_files.h"
#include "support/meter.h"
#include <math.h>
#include <netinet/in.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>
#include <zlib.h>

enum { TEXT_SIZE = 2048, POLL_MILLISECONDS = 10 };

typedef struct server {
    int listener;
    const char *url;
    trp_bytes image;
    pthread_t thread;
    atomic_int requests, connections;
    atomic_bool stopping;
} server;

static const trp_rgba red = {255, 0, 0, 255};
static const trp_read_options online = {.io.allow_network = true};

static bool send_bytes(int client, trp_bytes bytes) {
    return send(client, bytes.data, bytes.size, MSG_NOSIGNAL) == (ssize_t)bytes.size;
}

static void send_head(int client, const char *status, const char *field) {
    char head[TEXT_SIZE];
    const int size = snprintf(head, sizeof head, "HTTP/1.1 %s\r\nConnection: close\r\n%s\r\n", status, field);
    send_bytes(client, (trp_bytes){head, (size_t)size});
}

// These keep the connection open. The sheet is compressed, as servers send JSON, though nobody may have asked.
static void answer_for_game(const server *site, int client, const char *path) {
    char sheet[] = "{\"texture\": \"red.png\"}";
    uint8_t packed[TEXT_SIZE];
    z_stream stream = {(Bytef *)sheet, sizeof sheet - 1, .next_out = packed, .avail_out = sizeof packed};
    deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
    deflate(&stream, Z_FINISH);
    trp_bytes body = {0};
    const char *start = "404 Not Found";
    if (strcmp(path, "/game/latest.json") == 0) {
        start = "302 Found\r\nLocation: v2/hero.json";
    } else if (strcmp(path, "/game/v2/hero.json") == 0) {
        start = "200 OK\r\nContent-Encoding: gzip";
        body = (trp_bytes){packed, stream.total_out};
    } else if (strcmp(path, "/game/v2/red.png") == 0) {
        start = "200 OK";
        body = site->image;
    }
    deflateEnd(&stream);
    char head[TEXT_SIZE];
    const int size = snprintf(head, sizeof head, "HTTP/1.1 %s\r\nContent-Length: %zu\r\n\r\n", start, body.size);
    send_bytes(client, (trp_bytes){head, (size_t)size});
    send_bytes(client, body);
}

static void answer(const server *site, int client, const char *path) {
    if (strcmp(path, "/art/red%20one.png") == 0) {
        send_head(client, "200 OK", "");
        send_bytes(client, site->image);
    } else if (strcmp(path, "/moved") == 0) {
        send_head(client, "302 Found", "Location: /art/red%20one.png\r\n");
    } else if (strcmp(path, "/elsewhere") == 0) {
        char field[TEXT_SIZE / 2];
        snprintf(field, sizeof field, "Location: ftp%s/red.png\r\n", site->url + strlen("http"));
        send_head(client, "302 Found", field);
    } else if (strcmp(path, "/loop") == 0) {
        send_head(client, "302 Found", "Location: /loop\r\n");
    } else if (strcmp(path, "/cut") == 0) {
        send_head(client, "200 OK", "Content-Length: 300000\r\n");
        send_bytes(client, site->image);
    } else if (strcmp(path, "/endless") == 0) {
        send_head(client, "200 OK", "");
        while (send_bytes(client, site->image)) {
        }
    } else if (strcmp(path, "/silent") == 0) {
        recv(client, &(char){0}, 1, 0);
    } else {
        send_head(client, strcmp(path, "/broken") == 0 ? "500 Internal Server Error" : "404 Not Found", "");
    }
}

// Returns whether the connection stays open.
static bool serve_request(server *site, int client) {
    char request[TEXT_SIZE] = "";
    for (size_t size = 0; strstr(request, "\r\n\r\n") == NULL; size++) {
        if (size + 1 == sizeof request || recv(client, request + size, 1, 0) != 1) {
            return false;
        }
    }
    site->requests++;
    char *path = request + strlen("GET ");
    path[strcspn(path, " ")] = '\0';
    const bool of_game = strncmp(path, "/game/", strlen("/game/")) == 0;
    (of_game ? answer_for_game : answer)(site, client, path);
    return of_game;
}

static void serve_client(server *site, int client) {
    site->connections++;
    for (bool open = true; open && !site->stopping;) {
        open = poll(&(struct pollfd){.fd = client, .events = POLLIN}, 1, POLL_MILLISECONDS) != 1 ||
               serve_request(site, client);
    }
}

static void *serve(void *context) {
    server *site = context;
    while (!site->stopping) {
        if (poll(&(struct pollfd){.fd = site->listener, .events = POLLIN}, 1, POLL_MILLISECONDS) == 1) {
            const int client = accept(site->listener, NULL, NULL);
            serve_client(site, client);
            close(client);
        }
    }
    return NULL;
}

static int start_server(void **state) {
    static server site;
    site = (server){.listener = socket(AF_INET, SOCK_STREAM, 0), .image = solid_png_file((trp_size){2, 2}, red)};
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    assert_int_equal(bind(site.listener, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(site.listener, (struct sockaddr *)&address, &size), 0);
    assert_int_equal(listen(site.listener, 4), 0);
    site.url = text_of("http://127.0.0.1:%d", ntohs(address.sin_port));
    *state = &site;
    return pthread_create(&site.thread, NULL, serve, &site);
}

static int stop_server(void **state) {
    server *site = *state;
    site->stopping = true;
    pthread_join(site->thread, NULL);
    return close(site->listener);
}

static trp_result fetch(const server *site, const char *path, trp_read_options options) {
    meter memory = {0};
    options.allocator = meter_allocator(&memory);
    trp_picture picture = {0};
    const trp_result result = trp_picture_load(text_of("%s%s", site->url, path), &options, &picture);
    if (result == TRP_ERROR_UNSUPPORTED && strstr(trp_error_message(), "this build has no libcurl") != NULL) {
        skip();
    }
    if (result == TRP_OK) {
        assert_memory_equal(picture.rgba, &red, 4);
    } else {
        assert_contains(trp_error_message(), site->url);
    }
    trp_picture_destroy(&picture);
    assert_int_equal(memory.blocks, 0);
    assert_in_range(memory.peak_bytes, 0, 1 << 20);
    return result;
}

static void the_network_is_off_until_the_host_turns_it_on(void **state) {
    server *site = *state;
    assert_fails(fetch(site, "/art/red%20one.png", (trp_read_options){0}), TRP_ERROR_UNSUPPORTED, "allow_network");
    assert_int_equal(site->requests, 0);
    assert_ok(fetch(site, "/art/red%20one.png", online));
    assert_int_equal(site->requests, 1);
}

static void a_name_with_a_space_is_fetched_by_itself_and_from_a_base(void **state) {
    server *site = *state;
    assert_ok(fetch(site, "/art/red one.png", online));
    const trp_read_options options = {.io = {.base_url = text_of("%s/art", site->url), .allow_network = true}};
    trp_picture picture;
    assert_ok(trp_picture_load("red one.png", &options, &picture));
    trp_picture_destroy(&picture);
}

static void a_servers_refusal_and_a_broken_transfer_are_errors(void **state) {
    assert_fails(fetch(*state, "/absent.png", online), TRP_ERROR_NOT_FOUND, "404");
    assert_fails(fetch(*state, "/broken", online), TRP_ERROR_IO, "500");
    assert_fails(fetch(*state, "/cut", online), TRP_ERROR_IO, "cannot fetch");
}

static void redirects_are_followed_but_not_for_ever(void **state) {
    server *site = *state;
    assert_ok(fetch(site, "/moved", online));
    assert_fails(fetch(site, "/loop", online), TRP_ERROR_IO, "redirects");
    assert_in_range(site->requests, 4, 20);
}

static void the_size_limit_holds_whether_or_not_the_size_is_declared(void **state) {
    server *site = *state;
    trp_read_options options = online;
    options.limits.file_bytes = site->image.size;
    assert_ok(fetch(site, "/moved", options));
    options.limits.file_bytes--;
    assert_fails(fetch(site, "/moved", options), TRP_ERROR_LIMIT, "file_bytes");
    options.limits.file_bytes = 100000;
    assert_fails(fetch(site, "/cut", options), TRP_ERROR_LIMIT, "file_bytes of 100000");
    assert_fails(fetch(site, "/endless", options), TRP_ERROR_LIMIT, "file_bytes of 100000");
}

static void a_server_that_never_answers_meets_the_time_limit(void **state) {
    trp_read_options options = online;
    options.io.network_seconds = 0.1;
    assert_fails(fetch(*state, "/silent", options), TRP_ERROR_LIMIT, "network_seconds of 0.1");
}

static void a_redirect_to_another_protocol_is_refused(void **state) {
    server *site = *state;
    assert_fails(fetch(site, "/elsewhere", online), TRP_ERROR_IO, "protocol");
    assert_int_equal(site->connections, 1);
}

static void a_libcurl_that_cannot_limit_protocols_fetches_nothing(void **state) {
    server *site = *state;
    assert_ok(fetch(site, "/moved", online));
    write_text(
        "old/curl.c",
        "int curl_easy_setopt(void *easy, int option) { return option == 181 ? 48 : 0; }\n"
        "#define STUB(name) const char *curl_##name(void) { return \"unknown option\"; }\n"
        "STUB(easy_init) STUB(easy_getinfo) STUB(easy_cleanup) STUB(easy_strerror) STUB(multi_init) "
        "STUB(multi_add_handle)\n"
        "STUB(multi_perform) STUB(multi_poll) STUB(multi_info_read) STUB(multi_remove_handle) STUB(multi_cleanup)\n");
    const command_run run = run_command("cc -shared -fPIC -o old/libcurl.so.4 old/curl.c && LD_LIBRARY_PATH=old troupe "
                                        "inspect --allow-network %s/moved",
                                        site->url);
    assert_contains(run.err, "libcurl refuses a setting");
}

static trp_renderer *online_renderer(void) {
    trp_renderer *renderer = NULL;
    assert_ok(trp_renderer_create(
        &(trp_renderer_desc){.backend = TRP_BACKEND_NULL, .io = {.allow_network = true, .network_seconds = 3600}},
        &renderer));
    return renderer;
}

static void a_sheet_behind_a_redirect_loads_with_each_file_fetched_once_on_one_connection(void **state) {
    server *site = *state;
    assert_ok(fetch(site, "/art/red one.png", online));
    site->requests = site->connections = 0;
    trp_sheet *sheet = NULL;
    assert_ok(trp_sheet_load(text_of("%s/game/latest.json", site->url), &(trp_load_options){online}, &sheet));
    trp_renderer *renderer = online_renderer();
    trp_scene *scene = NULL;
    assert_ok(trp_scene_create(renderer, NULL, &scene));
    assert_ok(trp_scene_hold_sheet(scene, sheet));
    assert_ok(trp_scene_wait(scene, INFINITY));
    assert_int_equal(trp_scene_progress(scene).ready, 1);
    assert_int_equal(site->requests, 3);
    assert_int_equal(site->connections, 1);
    trp_renderer_destroy(renderer);
    trp_sheet_release(sheet);
}

static void the_commands_fetch_each_file_once_too(void **state) {
    server *site = *state;
    assert_ok(fetch(site, "/moved", online));
    static const char *const commands[] = {"inspect", "render -o out.png"};
    for (size_t i = 0; i < 2 * COUNT_OF(commands); i++) {
        site->requests = site->connections = 0;
        const command_run run = run_command("troupe %s --allow-network %s/game/%s", commands[i / 2], site->url,
                                            i % 2 ? "v2/red.png" : "latest.json");
        assert_int_equal(run.status, 0);
        assert_int_equal(site->requests, i % 2 ? 1 : 3);
        assert_int_equal(site->connections, 1);
    }
}

// If the fetch were waited for, this would take an hour.
static void destroying_the_renderer_stops_a_fetch(void **state) {
    server *site = *state;
    assert_ok(fetch(site, "/art/red one.png", online));
    trp_renderer *renderer = online_renderer();
    assert_ok(trp_image_acquire(renderer, &(trp_image_desc){.url = text_of("%s/silent", site->url)}, &(trp_image){0}));
    while (site->requests < 2) {
        poll(NULL, 0, POLL_MILLISECONDS);
    }
    trp_renderer_destroy(renderer);
    assert_ok(fetch(site, "/art/red one.png", online));
}

#define WITH_SERVER(test) cmocka_unit_test_setup_teardown(test, start_server, stop_server)

int main(void) {
    // libcurl would send even a loopback request to a proxy that the environment names.
    setenv("no_proxy", "127.0.0.1", 1);
    const struct CMUnitTest tests[] = {
        WITH_SERVER(the_network_is_off_until_the_host_turns_it_on),
        WITH_SERVER(a_name_with_a_space_is_fetched_by_itself_and_from_a_base),
        WITH_SERVER(a_servers_refusal_and_a_broken_transfer_are_errors),
        WITH_SERVER(redirects_are_followed_but_not_for_ever),
        WITH_SERVER(the_size_limit_holds_whether_or_not_the_size_is_declared),
        WITH_SERVER(a_server_that_never_answers_meets_the_time_limit),
        WITH_SERVER(a_redirect_to_another_protocol_is_refused),
        WITH_SERVER(a_libcurl_that_cannot_limit_protocols_fetches_nothing),
        WITH_SERVER(a_sheet_behind_a_redirect_loads_with_each_file_fetched_once_on_one_connection),
        WITH_SERVER(the_commands_fetch_each_file_once_too),
        WITH_SERVER(destroying_the_renderer_stops_a_fetch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
