/* Any bytes as a list of positions. How a pipe cuts them into pieces must change nothing. */
#include "base/arith.h"
#include "fuzz.h"
#include "input/input.h"

typedef struct {
    const uint8_t *data;
    size_t left, piece;
    uint64_t digest; /* of the positions and the notes */
    wythoff_status status;
    wythoff_error error;
} reading;

static wythoff_status give_piece(void *context, void *bytes, size_t capacity, size_t *got,
                                 wythoff_error *)
{
    reading *run = context;
    *got = MIN(MIN(capacity, run->piece), run->left);
    memcpy(bytes, run->data, *got);
    run->data += *got;
    run->left -= *got;
    return WYTHOFF_OK;
}

static void absorb(reading *run, uint64_t number)
{
    run->digest = run->digest * 1000003 + number + 1;
}

static wythoff_status take_position(void *context, const mpz_t x, const mpz_t y, wythoff_error *)
{
    assert(mpz_sgn(x) >= 0 && mpz_sgn(y) >= 0);
    absorb(context, mpz_fdiv_ui(x, 999999937));
    absorb(context, mpz_fdiv_ui(y, 999999937));
    return WYTHOFF_OK;
}

static void take_note(void *context, const char *sentence)
{
    absorb(context, strlen(sentence));
}

static reading read_in_pieces(const uint8_t *data, size_t size, size_t piece)
{
    reading run = {.data = data, .left = size, .piece = piece};
    input_client client = {give_piece, take_position, take_note, &run};
    run.status = input_read_positions(&client, &run.error);
    return run;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    reading whole = read_in_pieces(data, size, size),
            cut = read_in_pieces(data, size, 1 + size % 3);
    assert(whole.status == cut.status && whole.digest == cut.digest);
    if (!was_accepted(whole.status, &whole.error))
        assert(!strcmp(whole.error.message, cut.error.message));
    return 0;
}
