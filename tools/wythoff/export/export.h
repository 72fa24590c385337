/* The export formats. Each streams in bounded memory. */
#ifndef EXPORT_EXPORT_H
#define EXPORT_EXPORT_H

#include "board/proof_source.h"
#include "board/view.h"
#include "export/export_buffer.h"

wythoff_status export_pairs(const board_view *view, export_buffer *out, wythoff_error *error);
wythoff_status export_csv(const board_view *view, export_buffer *out, wythoff_error *error);
wythoff_status export_npy(const board_view *view, export_buffer *out, wythoff_error *error);
wythoff_status export_pbm(const board_view *view, export_buffer *out, wythoff_error *error);

/* In the order of wythoff_sequence_kind. */
#define SEQUENCE_CHOICES "lower|upper|partner|row:R|diagonal|antidiagonals|triangle"

/* What --sequence and --range ask for. */
typedef struct {
    const char *name; /* as it was typed */
    wythoff_sequence *sequence;
    uint64_t first;
    uint64_t end; /* one past the last term; 0 for as far as the board settles */
} bfile_request;

/* `range` is FROM:TO, FROM: or nullptr. On success the caller closes request->sequence. */
wythoff_status bfile_open(const board_view *view, const char *name, const char *range,
                          bfile_request *request, wythoff_error *error);

/* Draws ever larger boards of a proof, until one settles the range. The caller owns *table. */
wythoff_status bfile_draw_board(const proof_source *source, const char *name, const char *range,
                                wythoff_table **table, wythoff_error *error);

/* Writes nothing unless the board settles the whole range. */
wythoff_status export_bfile(const bfile_request *request, export_buffer *out, wythoff_error *error);

/* Does the whole command, for a format that only a proof has. */
wythoff_status export_proof_text(const arguments *args, wythoff_proof_format format,
                                 wythoff_error *error);

#endif
