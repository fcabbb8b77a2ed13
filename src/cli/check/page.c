// The findings as one HTML page, with the failures first.
#include "check/findings.h"

#include "common/html.h"

static const char style[] =
    "h2{margin-top:32px}h2+p{margin:0 0 8px;overflow-wrap:anywhere}h2 span{font-size:15px}\n"
    ".failed{color:var(--orange)}.skipped{color:var(--faint)}.passed{color:var(--green)}\n"
    ".pictures{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(280px,100%),1fr));gap:12px}\n"
    "img{display:block;width:100%;image-rendering:pixelated;"
    "background:repeating-conic-gradient(var(--rule) 0 25%,var(--page) 0 50%) 0 0/16px 16px}\n";

static void write_introduction(FILE *stream, const findings *found) {
    const size_t *count = found->by_status;
    const bool failed = count[TRIAL_FAILED] > 0;
    fputs("<p>", stream);
    write_html_device(stream, &found->device);
    fprintf(stream, "%s.</p>\n", found->device.software ? ", a software device" : "");
    fprintf(stream, "<p class='%s'><b>%s</b> %zu passed, %zu failed, %zu skipped.</p>\n", failed ? "notice" : "passed",
            failed ? "Failed:" : "Passed:", count[TRIAL_PASSED], count[TRIAL_FAILED], count[TRIAL_SKIPPED]);
    fputs("<p>Each scene shows its first wrong frame, or else its last. Among the differences, red pixels are wrong, "
          "and blue ones are not judged: devices may differ there, as near an edge.</p>\n",
          stream);
}

static trp_result write_figure(FILE *stream, const char *caption, const trp_picture *picture) {
    fprintf(stream, "<figure><figcaption>%s</figcaption>", caption);
    TRY(write_html_picture(stream, picture, caption));
    fputs("</figure>\n", stream);
    return TRP_OK;
}

static trp_result write_outcome(FILE *stream, const trial_outcome *outcome) {
    const char *status = trial_status_name(outcome->status);
    fprintf(stream, "<h2 id='%s'>%s <span class='%s'>%s</span></h2>\n<p>%s%s", outcome->scene->name,
            outcome->scene->name, status, status, outcome->scene->about, outcome->reason[0] != '\0' ? ": " : "");
    write_html_text(stream, outcome->reason);
    fputs("</p>\n", stream);
    if (outcome->pictures.drawn.rgba == NULL) {
        return TRP_OK;
    }
    fputs("<div class='pictures'>", stream);
    TRY(write_figure(stream, "Expected", &outcome->pictures.expected));
    TRY(write_figure(stream, "Drawn", &outcome->pictures.drawn));
    TRY(write_figure(stream, "Differences", &outcome->pictures.marked));
    fputs("</div>\n", stream);
    return TRP_OK;
}

trp_result write_findings_page(FILE *stream, const void *context) {
    const findings *found = context;
    begin_page(stream, "troupe check", style, "");
    write_introduction(stream, found);
    for (trial_status status = TRIAL_FAILED; status <= TRIAL_PASSED; status++) {
        for (size_t i = 0; i < found->count; i++) {
            TRY(found->outcomes[i].status == status ? write_outcome(stream, &found->outcomes[i]) : TRP_OK);
        }
    }
    end_page(stream);
    return TRP_OK;
}
