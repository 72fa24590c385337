#include "page/page.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "play/phrases.h"

/* The page with its styles and script in place, cut in two where the table goes. */
static const unsigned char before_table[] = {
#embed "before_table.html"
};
static const unsigned char after_table[] = {
#embed "after_table.html"
};

/* Each grid holds `size` rows of `size` entries. */
typedef struct {
    uint8_t losing[MOST_PAGE_SIZE * MOST_PAGE_SIZE];
    uint32_t depth[MOST_PAGE_SIZE * MOST_PAGE_SIZE];
} grids;

static wythoff_status fill_grids(const wythoff_table *table, grids *solved, wythoff_error *error)
{
    const wythoff_info *info = wythoff_table_info(table);
    wythoff_window board = {0, 0, info->size, info->size};
    TRY(wythoff_read_outcomes(table, board, solved->losing, error));
    return wythoff_read_values(table, WYTHOFF_DEPTH, board, solved->depth, error);
}

/* A JSON string that can't end the script element around it. */
static void write_string(FILE *stream, const char *text)
{
    fputc('"', stream);
    for (; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        fprintf(stream, byte < ' ' || strchr("\"\\<", byte) ? "\\u%04x" : "%c", byte);
    }
    fputc('"', stream);
}

static const char *boolean(bool value)
{
    return value ? "true" : "false";
}

static void write_move_terms(FILE *stream, const wythoff_rules *rules)
{
    const char *comma = "";
    const wythoff_term *term;
    fputs(",\n\"terms\":[", stream);
    for (size_t index = 0; (term = wythoff_rules_term(rules, index)); index++) {
        if (term->role != WYTHOFF_TERM_MOVE)
            continue;
        fprintf(stream, "%s\n{\"sentence\":", comma);
        write_string(stream, term->sentence);
        fputs(",\"postfix\":", stream);
        write_string(stream, term->postfix);
        fprintf(stream, ",\"may_add\":%s}", boolean(term->may_add));
        comma = ",";
    }
    fputc(']', stream);
}

static void write_endings(FILE *stream, const wythoff_rules *rules)
{
    const char *comma = "";
    const wythoff_term *term;
    fputs(",\n\"endings\":[", stream);
    for (size_t index = 0; (term = wythoff_rules_term(rules, index)); index++)
        if (term->role == WYTHOFF_TERM_LOSS || term->role == WYTHOFF_TERM_WIN) {
            fputs(comma, stream);
            write_string(stream, term->sentence);
            comma = ",\n";
        }
    fputc(']', stream);
}

static void write_rules(FILE *stream, const wythoff_rules *rules, const game_title *title)
{
    fputs("\"title\":", stream);
    write_string(stream, title->text);
    fputs(",\n\"spec\":", stream);
    write_string(stream, wythoff_rules_spec(rules));
    write_move_terms(stream, rules);
    write_endings(stream, rules);
    fputs(",\n\"signs\":", stream);
    write_string(stream, signs_in_words(rules));
    fputs(",\n\"goal\":", stream);
    write_string(stream, goal_in_words(rules));
    fprintf(stream, ",\n\"wythoff\":%s", boolean(!strcmp(wythoff_rules_name(rules), "wythoff")));
}

static void write_outcomes(FILE *stream, const uint8_t *losing, uint64_t size)
{
    fputs(",\n\"losing\":[", stream);
    for (uint64_t y = 0; y < size; y++) {
        fputs("\n\"", stream);
        for (uint64_t x = 0; x < size; x++)
            fputc(losing[y * size + x] ? '1' : '0', stream);
        fputs(y + 1 < size ? "\"," : "\"]", stream);
    }
}

static void write_depths(FILE *stream, const uint32_t *depth, uint64_t size)
{
    fputs(",\n\"depth\":[", stream);
    for (uint64_t y = 0; y < size; y++) {
        for (uint64_t x = 0; x < size; x++)
            fprintf(stream, "%s%" PRIu32, x ? "," : "\n[", depth[y * size + x]);
        fputs(y + 1 < size ? "]," : "]]", stream);
    }
}

static void write_json(FILE *stream, const wythoff_info *info, const game_title *title,
                       const grids *solved, wythoff_position start)
{
    fprintf(stream, "{\"size\":%" PRIu64 ",\"start\":{\"x\":%" PRIu64 ",\"y\":%" PRIu64 "},\n",
            info->size, start.x, start.y);
    write_rules(stream, info->rules, title);
    write_outcomes(stream, solved->losing, info->size);
    write_depths(stream, solved->depth, info->size);
    fputs("}\n", stream);
}

wythoff_status write_page(FILE *stream, const wythoff_table *table, wythoff_position start,
                          wythoff_error *error)
{
    const wythoff_info *info = wythoff_table_info(table);
    game_title title;
    TRY(title_in_words(info->rules, &title, error));
    grids *solved = calloc(1, sizeof *solved);
    if (!solved)
        return FAIL_MEMORY(error);
    wythoff_status status = fill_grids(table, solved, error);
    if (status == WYTHOFF_OK) {
        fwrite(before_table, 1, sizeof before_table, stream);
        write_json(stream, info, &title, solved, start);
        fwrite(after_table, 1, sizeof after_table, stream);
    }
    free(solved);
    return status;
}
