#include "common/html.h"

#include "common/utf8.h"
#include <string.h>

static const char head[] =
    "<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'>\n"
    "<meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; style-src 'unsafe-inline'; "
    "img-src data:\">\n"
    "<meta name='viewport' content='width=device-width, initial-scale=1'>\n";

static const char shared_style[] =
    ":root{color-scheme:light dark;--page:#fff;--card:#f5f6f8;--ink:#1c2026;--faint:#5a6472;--rule:#d8dce2;"
    "--blue:#1f66c9;--orange:#c2590a;--green:#17805c;--purple:#8a4fc7;--none:#dfe3e8}\n"
    "@media(prefers-color-scheme:dark){:root{--page:#14171b;--card:#1d2127;--ink:#e6e9ed;--faint:#9ba5b2;"
    "--rule:#363c45;--blue:#6aa9ff;--orange:#f5a04c;--green:#4cc79b;--purple:#c39bf0;--none:#0c0e11}}\n"
    "body{max-width:1080px;margin:0 auto;padding:16px 24px 48px;background:var(--page);color:var(--ink);"
    "font:15px/1.5 system-ui,sans-serif}\n"
    "h1{margin-bottom:0}h2{margin:48px 0 4px;overflow-wrap:anywhere}a{color:var(--blue)}\n"
    ".notice{padding:8px 14px;border-left:4px solid var(--orange);background:var(--card)}\n"
    ".scroll{overflow-x:auto}table{width:100%;border-collapse:collapse;font-variant-numeric:tabular-nums}\n"
    "th,td{padding:6px 10px;border-bottom:1px solid var(--rule);text-align:right}tr>:first-child{text-align:left}\n"
    "th,dt,small,.legend{color:var(--faint);font-size:13px;font-weight:400}\n"
    "figure{margin:0;padding:12px 16px;border-radius:8px;background:var(--card)}figcaption{margin-bottom:8px}\n";

void begin_page(FILE *stream, const char *title, const char *style, const char *more_style) {
    fprintf(stream, "%s<title>%s</title>\n<style>\n%s%s%s</style></head><body>\n<h1>%s</h1>\n", head, title,
            shared_style, style, more_style, title);
}

void end_page(FILE *stream) {
    fputs("</body></html>\n", stream);
}

void write_html_text(FILE *stream, const char *text) {
    for (size_t size = 0; *text != '\0'; text += size) {
        size = first_character(text).size;
        if (strchr("&<>\"'", *text) != NULL) {
            fprintf(stream, "&#%d;", *text);
        } else {
            print_text(stream, "%.*s", (int)size, text);
        }
    }
}

void write_html_device(FILE *stream, const trp_device_info *device) {
    fprintf(stream, "troupe %s, %s on ", trp_version(), trp_backend_name(device->backend));
    write_html_text(stream, device->name);
}

void write_device_notice(FILE *stream, const char *backend, bool software) {
    if (strcmp(backend, trp_backend_name(TRP_BACKEND_NULL)) == 0) {
        fputs("<p class='notice'>The null backend draws no pixels. These times are the library's own.</p>\n", stream);
    } else if (software) {
        fputs("<p class='notice'>This is a software device: the CPU does the drawing. These times say little about a "
              "GPU.</p>\n",
              stream);
    }
}

void begin_fact(FILE *stream, const char *name) {
    fprintf(stream, "<div><dt>%s<dd>", name);
}

void end_fact(FILE *stream) {
    fputs("</div>\n", stream);
}

static void write_base64(FILE *stream, const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (ptrdiff_t left = (ptrdiff_t)size; left > 0; left -= 3, bytes += 3) {
        const int group = bytes[0] << 16 | (left > 1 ? bytes[1] << 8 : 0) | (left > 2 ? bytes[2] : 0);
        for (int i = 0; i < 4; i++) {
            fputc(i <= left ? digits[group >> (18 - 6 * i) & 63] : '=', stream);
        }
    }
}

trp_result write_html_picture(FILE *stream, const trp_picture *picture, const char *description) {
    trp_file png;
    TRY(trp_picture_encode(picture, &png));
    fprintf(stream, "<img alt='%s' src='data:image/png;base64,", description);
    write_base64(stream, png.data, png.size);
    fputs("'>", stream);
    trp_file_destroy(&png);
    return TRP_OK;
}
