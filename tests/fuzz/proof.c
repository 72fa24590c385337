/* Any text as a proof, under the right checksum. If it opens, then its answers, the board that it
 * draws and its exports all come, and the first two agree. */
#include <stdio.h>
#include <zlib.h>

#include "base/text_lines.h"
#include "table_file.h"

enum { SIDE = 12, MOST_MOVES = 3 };

/* The lines before any checksum, and then the checksum that they have. */
static const char *resealed(const char *path)
{
    text_lines in;
    buffer text = {};
    assert(text_lines_read(path, SIZE_MAX, &in, nullptr) == WYTHOFF_OK);
    for (; in.line && strncmp(in.line, "crc32 ", strlen("crc32 ")) != 0; text_lines_next(&in))
        buffer_print(&text, "%s\n", in.line);
    buffer_print(&text, "crc32 %08lx\n", crc32_z(0, text.data, text.length));
    path = path_holding(text.data, text.length);
    buffer_free(&text);
    buffer_free(&in.text);
    return path;
}

static void assert_answer_agrees(const wythoff_proof *proof, const wythoff_table *board,
                                 wythoff_position at)
{
    char x[24], y[24];
    snprintf(x, sizeof x, "%d", (int)at.x);
    snprintf(y, sizeof y, "%d", (int)at.y);
    wythoff_answer *answer;
    wythoff_outcome drawn;
    assert(wythoff_proof_ask(proof, (wythoff_heaps){x, y}, MOST_MOVES, nullptr, &answer, nullptr) ==
           WYTHOFF_OK);
    assert(wythoff_probe(board, at, &drawn, nullptr) == WYTHOFF_OK && drawn == answer->outcome);
    for (size_t i = 0; i < answer->move_count; i++) {
        wythoff_position to = {strtoull(answer->moves[i].x, nullptr, 10),
                               strtoull(answer->moves[i].y, nullptr, 10)};
        assert(wythoff_is_move(wythoff_proof_info(proof)->rules, at, to));
    }
    wythoff_answer_free(answer);
}

static void use(const wythoff_proof *proof)
{
    wythoff_table *board;
    assert(wythoff_proof_table(proof, 0, SIDE, 0, nullptr, &board, nullptr) == WYTHOFF_OK);
    assert_answer_agrees(proof, board, (wythoff_position){3, 5});
    assert_answer_agrees(proof, board, (wythoff_position){9, SIDE - 1});
    wythoff_close(board);
    for (unsigned format = WYTHOFF_AS_WALNUT; format <= WYTHOFF_AS_DOT; format++) {
        wythoff_error error = {""};
        char *text;
        uint32_t level = wythoff_proof_info(proof)->level;
        if (was_accepted(wythoff_proof_export(proof, level, format, &text, &error), &error))
            assert(text[strlen(text) - 1] == '\n');
        free(text);
    }
}

static void try_file(const char *path)
{
    wythoff_proof *proof;
    wythoff_error error = {""};
    if (wythoff_proof_open(path, &proof, &error) == WYTHOFF_OK)
        use(proof);
    else
        assert(error.message[0]);
    wythoff_proof_close(proof);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *path = path_holding(data, size);
    try_file(path);
    try_file(resealed(path));
    return 0;
}
