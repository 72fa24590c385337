/* A sequence in the form that the OEIS takes: `n a(n)` lines. */
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "base/arith.h"
#include "base/error.h"
#include "cli/arguments.h"
#include "cli/number.h"
#include "export/export.h"

/* So that one past the last term is still a number. */
constexpr uint64_t LAST_TERM = UINT64_MAX - 1;

/* The first board drawn from a proof. A named move is too short to reach across it. */
enum { LEAST_BOARD = 2048 };

static wythoff_status parse_range(const char *text, bfile_request *request, wythoff_error *error)
{
    const char *colon = strchr(text, ':');
    if (!colon || colon == text)
        return FAIL(error, WYTHOFF_INVALID,
                    "--range takes FROM:TO, or FROM: for the rest of the sequence, not '%s'", text);
    TRY(parse_number(text, (size_t)(colon - text), "--range", 0, LAST_TERM, &request->first,
                     error));
    if (!colon[1])
        return WYTHOFF_OK;
    uint64_t last;
    TRY(parse_number(colon + 1, strlen(colon + 1), "--range", 0, LAST_TERM, &last, error));
    if (last < request->first)
        return FAIL(error, WYTHOFF_INVALID, "--range %s runs backwards, so it is empty", text);
    request->end = last + 1;
    return WYTHOFF_OK;
}

static wythoff_status parse_sequence(const char *name, uint64_t size, wythoff_sequence_spec *spec,
                                     wythoff_error *error)
{
    if (!strncasecmp(name, "row:", strlen("row:"))) {
        const char *row = name + strlen("row:");
        spec->kind = WYTHOFF_ROW;
        return parse_number(row, strlen(row), "R of row:R", 0, size - 1, &spec->row, error);
    }
    unsigned choice = 0;
    TRY(parse_choice(name, strlen(name), SEQUENCE_CHOICES, "--sequence", &choice, error));
    spec->kind = (wythoff_sequence_kind)choice;
    return WYTHOFF_OK;
}

wythoff_status bfile_open(const board_view *view, const char *name, const char *range,
                          bfile_request *request, wythoff_error *error)
{
    *request = (bfile_request){.name = name};
    if (range)
        TRY(parse_range(range, request, error));
    wythoff_sequence_spec spec = {.value = view->value, .most_terms = request->end};
    TRY(parse_sequence(name, wythoff_table_info(view->table)->size, &spec, error));
    return wythoff_sequence_open(view->table, &spec, &request->sequence, error);
}

static wythoff_status count_settled(const wythoff_table *table, const wythoff_sequence_spec *spec,
                                    uint64_t *length, wythoff_error *error)
{
    wythoff_sequence *sequence;
    TRY(wythoff_sequence_open(table, spec, &sequence, error));
    *length = wythoff_sequence_length(sequence);
    wythoff_sequence_close(sequence);
    return WYTHOFF_OK;
}

/* A sequence may end, so the boards stop growing once that settles nothing more. */
static wythoff_status draw_until_settled(const proof_source *source, const char *name,
                                         const wythoff_sequence_spec *spec, wythoff_table **table,
                                         wythoff_error *error)
{
    uint64_t size = MAX(MAX(spec->most_terms, spec->row + 1), LEAST_BOARD), length = 0;
    for (uint64_t before = UINT64_MAX;; size *= 2, before = length) {
        TRY(proof_source_draw(source, (wythoff_window){0, 0, size, size}, table, error));
        wythoff_status status = count_settled(*table, spec, &length, error);
        if (status == WYTHOFF_OK && length == spec->most_terms)
            return WYTHOFF_OK;
        wythoff_close(*table);
        TRY(status);
        if (length == before)
            return FAIL(error, WYTHOFF_INVALID,
                        "--range asks for term %" PRIu64
                        " of %s, but boards of size %s and %s both "
                        "settle only %s terms, so it may end there",
                        spec->most_terms - 1, name, grouped(size / 2).text, grouped(size).text,
                        grouped(length).text);
    }
}

wythoff_status bfile_draw_board(const proof_source *source, const char *name, const char *range,
                                wythoff_table **table, wythoff_error *error)
{
    bfile_request request = {};
    if (range)
        TRY(parse_range(range, &request, error));
    if (!request.end)
        return FAIL(error, WYTHOFF_INVALID,
                    "a proof's board has no end, so its b-file needs a last term, as in --range "
                    "0:10000");
    wythoff_sequence_spec spec = {.most_terms = request.end};
    TRY(parse_sequence(name, WYTHOFF_MAX_SIZE, &spec, error));
    return draw_until_settled(source, name, &spec, table, error);
}

static wythoff_status check_range(const bfile_request *request, uint64_t length,
                                  wythoff_error *error)
{
    uint64_t needed = request->end ? request->end - 1 : request->first;
    if (length == 0)
        return FAIL(error, WYTHOFF_INVALID,
                    "this board settles no term of %s; generate a larger table", request->name);
    if (needed >= length)
        return FAIL(error, WYTHOFF_INVALID,
                    "--range asks for term %" PRIu64 " of %s, but the last term that this board "
                    "settles is %" PRIu64 "; end the range there or generate a larger table",
                    needed, request->name, length - 1);
    return WYTHOFF_OK;
}

static wythoff_status keep_term(void *kept, const uint64_t *terms, size_t count, wythoff_error *)
{
    *(uint64_t *)kept = terms[count - 1];
    return WYTHOFF_OK;
}

/* Takes every term to be as long as the middle one. */
static wythoff_status expect_terms(const wythoff_sequence *sequence, uint64_t first, uint64_t count,
                                   export_buffer *out, wythoff_error *error)
{
    uint64_t middle_term = 0;
    TRY(wythoff_each_term(sequence, first + count / 2, 1, keep_term, &middle_term, error));
    uint64_t terms = capped_mul(count, digits_from(middle_term, 1) + 2);
    return export_expect(out, capped_add(digits_from(first, count), terms), "--range", error);
}

typedef struct {
    export_buffer *out;
    uint64_t next_number;
} bfile;

static wythoff_status put_terms(void *context, const uint64_t *terms, size_t count,
                                wythoff_error *error)
{
    bfile *file = context;
    for (size_t i = 0; i < count; i++) {
        TRY(export_reserve(file->out, error));
        put_number(file->out, file->next_number++, ' ');
        put_number(file->out, terms[i], '\n');
    }
    return WYTHOFF_OK;
}

wythoff_status export_bfile(const bfile_request *request, export_buffer *out, wythoff_error *error)
{
    uint64_t length = wythoff_sequence_length(request->sequence); /* the range's end at most */
    TRY(check_range(request, length, error));
    uint64_t first = request->first, count = length - first;
    TRY(expect_terms(request->sequence, first, count, out, error));
    return wythoff_each_term(request->sequence, first, count, put_terms, &(bfile){out, first},
                             error);
}
