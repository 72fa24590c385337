/* libwythoff: tablebases for Wythoff's game and its relatives. This header is the manual.
 *
 * A position (x, y) is two heaps. It is P when the player to move loses, and N when that player
 * wins. A pair is a P-position with x <= y; every rule set is symmetric, so the pairs determine the
 * table. An option is a position that one move reaches. The board of size N holds the positions
 * with 0 <= x, y < N. A thin board of R rows keeps those whose smaller heap is below R.
 *
 * Errors.   A call that can fail returns a wythoff_status, and on failure leaves a sentence in
 *           *error, which may be NULL. The library never prints and never exits. (OpenMP's runtime
 *           does, if the system refuses it a thread.)
 *           A message names a setting in backquotes, as in "go on with `resume`".
 * NULL.     Where a pointer is needed, NULL is WYTHOFF_INVALID; a call that returns no status gives
 *           NULL, 0 or false. An array may be NULL if its capacity is 0. Closing NULL does nothing.
 * Threads.  Calls share no state. Rules, tables and proofs may be used from many threads at once;
 *           a cursor belongs to one thread at a time.
 * Visitors. One that returns a status ends the walk with any but WYTHOFF_OK, and the call returns
 *           that. It is given the caller's own `error`, for its reason.
 * Hosts.    A program may fork, and go on calling in the parent and the child; but a child that was
 *           forked inside a callback may only exec or _exit. After dlclose the library stays
 *           loaded. It never changes how a signal is handled: a write past RLIMIT_FSIZE is
 *           WYTHOFF_SYSTEM, and raises no SIGXFSZ.
 * Structs.  Zero a struct before filling it in: 0 is every field's default. Later releases give
 *           meaning to the `reserved` fields, so programs keep working without a rebuild.
 */
#ifndef WYTHOFF_H
#define WYTHOFF_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

#define WYTHOFF_VERSION "0.1.0"

#define WYTHOFF_MAX_SIZE (UINT64_C(1) << 50)
#define WYTHOFF_MAX_EXHAUSTIVE_SIZE (UINT64_C(1) << 20)
#define WYTHOFF_MAX_THREADS 1024
#define WYTHOFF_MAX_LEVEL 255
#define WYTHOFF_MAX_SPEC_LENGTH 4000 /* characters, in canonical form */

/* The version of the library that is running, such as "0.1.0". */
const char *wythoff_version(void);

/* The kernels in use: "avx2" or "portable". The environment's WYTHOFF_CPU caps the choice. */
const char *wythoff_cpu(void);

/* ---- Common types --------------------------------------------------------------------------- */

/* All but WYTHOFF_CANCELLED are also the command line's exit codes. */
typedef enum {
    WYTHOFF_OK = 0,
    WYTHOFF_DAMAGED = 1,   /* the table, the proof or the conjecture is wrong or damaged */
    WYTHOFF_INVALID = 2,   /* a bad argument, a missing file, no table, a newer format, a limit */
    WYTHOFF_SYSTEM = 3,    /* the disk, the memory, a read or a write failed */
    WYTHOFF_CANCELLED = 4, /* the progress callback asked to stop */
    WYTHOFF_UNDECIDED = 5  /* a proof was neither found nor refuted within the limits */
} wythoff_status;

/* The message may quote a path or a SPEC as it was given: escape it before showing it. */
typedef struct {
    char message[1024];
} wythoff_error;

typedef struct {
    uint64_t x, y;
} wythoff_position;

/* The positions from (x, y) to (x + width - 1, y + height - 1). Never empty. */
typedef struct {
    uint64_t x, y, width, height;
} wythoff_window;

/* What a table can store besides outcomes. A set of them is their bitwise or. */
typedef enum {
    WYTHOFF_GRUNDY = 1, /* the smallest number that is not the Grundy value of an option */
    WYTHOFF_DEPTH = 2   /* moves left when the winner hurries and the loser stalls */
} wythoff_value;

/* Where a field takes "a value or outcomes", this asks for outcomes: 1 for P and 0 for N. */
#define WYTHOFF_OUTCOMES 0

typedef struct {
    const char *stage;    /* what is being done, such as "solving"; a constant string */
    uint64_t done, total; /* how far this stage has come, in units of its own */
    const char *note;     /* NULL, or a sentence that the user should see */
} wythoff_progress;

/* Called often during long work, by one thread at a time. Return false to cancel. */
typedef bool wythoff_progress_fn(void *context, const wythoff_progress *progress);

/* ---- Rules ---------------------------------------------------------------------------------- */

typedef struct wythoff_rules wythoff_rules;

/* Parses a SPEC such as "gdwn:1,2+misere"; NULL means "wythoff". Refuses, by name, a mix that
 * can't be solved. For a mistake in a condition the message ends with two more lines: the text, and
 * a caret under the place. On success the caller owns *rules. */
wythoff_status wythoff_rules_parse(const char *spec, wythoff_rules **rules, wythoff_error *error);
void wythoff_rules_free(wythoff_rules *rules);

/* These strings live as long as the rules. They are printable ASCII, with no quote or backslash;
 * but a condition has spaces, brackets and signs such as < and *. For "ROOK+slide:2,1+bishop" they
 * are: */
const char *wythoff_rules_spec(const wythoff_rules *rules); /* "rook+bishop+slide:1,2" */
const char *wythoff_rules_name(const wythoff_rules *rules); /* "gdwn:1,2": a SPEC, using names */
/* "Generalized Diagonal Wythoff Nim"; NULL for a mix that no one has named. */
const char *wythoff_rules_title(const wythoff_rules *rules);

/* Whether the canonical SPEC has a term of this kind: "rook", "reflect", "misere" and so on. */
bool wythoff_rules_have(const wythoff_rules *rules, const char *term);

/* K of block:K, else 1. A position with options is P when fewer than K of them are P. */
unsigned wythoff_rules_block(const wythoff_rules *rules);

/* The most P-positions that one column, or one row, of any board can hold: 1 for Wythoff's game and
 * 3 for blocking:3. It holds for each Grundy level too. Under conditions no column need reach it.
 * It is 0 if the rules show no limit: if no move slides along a column from every position, or
 * `loss` or `win` holds in a region with no known bound. */
uint64_t wythoff_rules_column_limit(const wythoff_rules *rules);

typedef enum {
    WYTHOFF_TERM_OTHER = 0, /* `block` or `misere`, which has no condition */
    WYTHOFF_TERM_MOVE = 1,
    WYTHOFF_TERM_LOSS = 2, /* where its condition holds, the player to move has lost */
    WYTHOFF_TERM_WIN = 3   /* the same, and that player has won */
} wythoff_role;

/* What a term means. A move from (x, y) takes i from the first heap and j from the second, where
 * 0 <= i <= x, 0 <= j <= y, i + j > 0, and its condition holds as it stands or with the heaps
 * swapped. The examples are for band:3. */
typedef struct {
    const char *text; /* "band:3" */
    wythoff_role role;
    bool may_add;          /* i or j may be below 0, as under `reflect` */
    const char *condition; /* "i>0 and j>0 and abs(i-j)<3" */
    const char *postfix;   /* "i 0 > j 0 > and i j - abs 3 < and"; a minus sign alone is "neg" */
    const char *sentence;  /* "Take some from each heap, in amounts that differ by less than 3." */
} wythoff_term;

/* Term number `index` of the canonical SPEC; NULL past the last. Lives as long as the rules. */
const wythoff_term *wythoff_rules_term(const wythoff_rules *rules, size_t index);

/* Whether a move takes dx from the first heap and dy from the second, by a term whose condition
 * mentions neither x nor y. That leaves `reflect` aside. */
bool wythoff_rules_take(const wythoff_rules *rules, uint64_t dx, uint64_t dy);

/* WYTHOFF_TERM_LOSS or WYTHOFF_TERM_WIN where such a term ends the game, a loss if both do; else 0.
 * Such a position has no options. Here and below, a comparison is false if a number in it passes
 * 2^126, which no board that can be solved allows. */
wythoff_role wythoff_ending(const wythoff_rules *rules, wythoff_position at);

/* Whether `to` is an option of `from`. */
bool wythoff_is_move(const wythoff_rules *rules, wythoff_position from, wythoff_position to);

/* Calls `visit` once for each option of `from`, in no set order, until it returns false.
 * Returns false if it was stopped. The heaps must be below WYTHOFF_MAX_SIZE. */
bool wythoff_each_option(const wythoff_rules *rules, wythoff_position from,
                         bool (*visit)(void *context, wythoff_position option), void *context);

/* Whether `position` has no option. The heaps must be below WYTHOFF_MAX_SIZE. */
bool wythoff_game_over(const wythoff_rules *rules, wythoff_position position);

/* A word that a SPEC may use. */
typedef struct {
    const char *usage;     /* "slide:P,Q" or "gdwn:P,Q" */
    const char *expansion; /* what a name stands for; NULL for a term */
    const char *meaning;   /* a term's move, or a name's game */
} wythoff_word;

/* Word number `index`, the terms before the names; NULL past the last. */
const wythoff_word *wythoff_rules_word(size_t index);

/* ---- Reading a table ------------------------------------------------------------------------ */

typedef struct wythoff_table wythoff_table;

typedef enum {
    WYTHOFF_LAYOUT_AUTO = 0, /* each block in the encoding that suits it */
    WYTHOFF_LAYOUT_DENSE = 1 /* the plain table, one bit per position */
} wythoff_layout;

typedef struct {
    const wythoff_rules *rules;
    uint64_t size;
    uint64_t rows; /* equal to size unless the board is thin */
    uint64_t pairs;
    uint64_t blocks;
    uint64_t bytes;
    unsigned values; /* a set of wythoff_value */
    wythoff_layout layout;
    unsigned format_version;
    unsigned level_count; /* G + 1 if it stores the Grundy levels from 0 to G, else 0 */
    bool is_level;        /* whether it came from wythoff_open_level(), */
    unsigned level;       /* and for which level */
} wythoff_info;

/* Opens a table for reading. Reads only the header and the top of the index; every later read
 * checks the checksums of what it uses. On success the caller owns *table. */
wythoff_status wythoff_open(const char *path, wythoff_table **table, wythoff_error *error);
void wythoff_close(wythoff_table *table);

/* Lives as long as the table. */
const wythoff_info *wythoff_table_info(const wythoff_table *table);

typedef enum { WYTHOFF_N = 0, WYTHOFF_P = 1 } wythoff_outcome;

/* Here and below, a position or a window that leaves the board is WYTHOFF_INVALID. */
wythoff_status wythoff_probe(const wythoff_table *table, wythoff_position position,
                             wythoff_outcome *outcome, wythoff_error *error);

/* Finds the options that are P-positions, once each, sorted by x and then y. From an N-position
 * they are the winning moves. A P-position has them only under `block`, where the winner must
 * forbid them. Sets *count to their number and stores the first `capacity`. */
wythoff_status wythoff_winning_moves(const wythoff_table *table, wythoff_position position,
                                     wythoff_position *moves, size_t capacity, size_t *count,
                                     wythoff_error *error);

/* Counts the pairs that sort before `position`, by x and then y. For a pair that is its number:
 * (16, 26) is pair 10 of Wythoff's game. `position` may lie off the board. */
wythoff_status wythoff_pairs_before(const wythoff_table *table, wythoff_position position,
                                    uint64_t *count, wythoff_error *error);

/* Stores `count` pairs, from number `first` on. Asking past the last pair is WYTHOFF_INVALID. The
 * numbers are those of this board: see WYTHOFF_LOWER for the ones that a larger board keeps. */
wythoff_status wythoff_read_pairs(const wythoff_table *table, uint64_t first, size_t count,
                                  wythoff_position *pairs, wythoff_error *error);

/* Counts the pairs in a window, which may reach past a thin board's rows. Where pairs lie in beams,
 * it reads only the places at which a beam crosses the window's edge. */
wythoff_status wythoff_count_pairs(const wythoff_table *table, wythoff_window window,
                                   uint64_t *count, wythoff_error *error);

/* Fills outcomes[(y - window.y) * window.width + (x - window.x)] with 1 for P and 0 for N. */
wythoff_status wythoff_read_outcomes(const wythoff_table *table, wythoff_window window,
                                     uint8_t *outcomes, wythoff_error *error);

/* The same for a stored value. A value that isn't stored is WYTHOFF_INVALID, and the message gives
 * the command that generates it. Values lie in tiles of about 128 by 128, so a window that is a
 * few hundred positions each way reads fastest. */
wythoff_status wythoff_read_values(const wythoff_table *table, wythoff_value kind,
                                   wythoff_window window, uint32_t *values, wythoff_error *error);

#define WYTHOFF_ABOVE_LEVELS UINT32_MAX

/* A table that stores only levels answers for Grundy values too: with WYTHOFF_ABOVE_LEVELS, if the
 * value is above them all. */
wythoff_status wythoff_probe_value(const wythoff_table *table, wythoff_value kind,
                                   wythoff_position position, uint32_t *value,
                                   wythoff_error *error);

typedef struct {
    wythoff_window window;
    unsigned value; /* one wythoff_value, or WYTHOFF_OUTCOMES */
    bool top_first; /* begin at the largest y, as a picture does */
    uint64_t reserved[4];
} wythoff_rows;

/* The positions from (x, y) to (x + count - 1, y). A long row comes in several parts, from left to
 * right, and each but the last has a multiple of 8 positions. */
typedef struct {
    uint64_t x, y;
    const uint32_t *cells; /* they last until the visitor returns */
    size_t count;
} wythoff_row_part;

typedef wythoff_status wythoff_row_fn(void *context, const wythoff_row_part *part,
                                      wythoff_error *error);

/* Hands a window of any size to `visit`, row after row, holding at most 8 MiB of it. Values of a
 * window that is more than 16,384 wide may pass through a nameless file under TMPDIR. */
wythoff_status wythoff_each_row(const wythoff_table *table, const wythoff_rows *rows,
                                wythoff_row_fn *visit, void *context, wythoff_error *error);

/* Opens one Grundy level as a table of its own, whose P-positions are the positions of that value.
 * Every call that reads outcomes or pairs works on it. It has no values and can't be verified, and
 * above level 0 no move can be chosen from it. `table` must store that level, or all Grundy values;
 * those it reads through, into a nameless file under TMPDIR. `progress` may be NULL. On success the
 * caller owns *opened, which may outlive `table`. */
wythoff_status wythoff_open_level(const wythoff_table *table, uint32_t level,
                                  wythoff_progress_fn *progress, void *context,
                                  wythoff_table **opened, wythoff_error *error);

/* Finds the fastest win, or from a loss the move that holds out longest. Needs stored depth.
 * Where the game is over, *move is `position` itself. */
wythoff_status wythoff_best_move(const wythoff_table *table, wythoff_position position,
                                 wythoff_position *move, wythoff_error *error);

/* Chooses a move to play, with or without stored depth. With it, that is the best move. Without,
 * it is the win that takes most, of the first 64; or from a loss the move that takes least, which
 * leaves the opponent room to go wrong. Where the game is over, *chosen is `position` itself. */
wythoff_status wythoff_choose_move(const wythoff_table *table, wythoff_position position,
                                   wythoff_position *chosen, wythoff_error *error);

/* Scales a window down to `columns` by `rows` cells, at most one for each position, without
 * visiting every pair. Position (x, y) falls in column floor((x - window.x) * columns /
 * window.width), and likewise for its row. Sets cells[row * columns + column] to 1 if a P-position
 * falls there, else to 0. The window may reach past a thin board's rows. */
wythoff_status wythoff_overview(const wythoff_table *table, wythoff_window window, uint32_t columns,
                                uint32_t rows, uint8_t *cells, wythoff_error *error);

/* The same cells, each with the number of P-positions that fall in it. It reads every block that
 * has pairs in the window, so on a large table it is much slower than an overview. */
wythoff_status wythoff_count_cells(const wythoff_table *table, wythoff_window window,
                                   uint32_t columns, uint32_t rows, uint64_t *counts,
                                   wythoff_error *error);

/* Walks the pairs in a window, in order of x and then y, holding one strip of columns at a time.
 * The window's other P-positions are the mirror images of the pairs in the mirrored window. */
typedef struct wythoff_cursor wythoff_cursor;

/* The window may reach past a thin board's rows. On success the caller owns *cursor, and closes it
 * before the table. */
wythoff_status wythoff_cursor_open(const wythoff_table *table, wythoff_window window,
                                   wythoff_cursor **cursor, wythoff_error *error);

/* Stores the next pairs. *count is less than `capacity` only at the end. */
wythoff_status wythoff_cursor_next(wythoff_cursor *cursor, wythoff_position *pairs, size_t capacity,
                                   size_t *count, wythoff_error *error);
void wythoff_cursor_close(wythoff_cursor *cursor);

/* ---- Many positions at once ------------------------------------------------------------------ */

#define WYTHOFF_NO_PAIR UINT64_MAX

typedef struct {
    wythoff_position *to; /* NULL if there are none */
    size_t count;
} wythoff_move_list;

/* The arrays are the caller's, and have `count` entries. An answer whose array is NULL isn't looked
 * up. Each is what the call for one position gives. */
typedef struct {
    const wythoff_position *positions;
    size_t count;
    uint8_t *outcomes; /* 1 for P and 0 for N */
    uint32_t *grundy, *depth;
    uint64_t *pair_numbers; /* of a P-position or its mirror image; else WYTHOFF_NO_PAIR */
    wythoff_position *best_moves;
    wythoff_move_list *winning_moves;
    unsigned threads; /* 0 for OpenMP's choice; never more than OpenMP allows */
    wythoff_progress_fn *progress;
    void *context;
    uint64_t reserved[8];
} wythoff_batch;

/* Looks up scattered positions on several threads. A failure is that of the first position that
 * fails. Unless it is NULL, *answered says how many positions, from the first on, have all their
 * answers. Whatever the result, the caller owns what the lists of `winning_moves` hold. */
wythoff_status wythoff_probe_many(const wythoff_table *table, const wythoff_batch *batch,
                                  size_t *answered, wythoff_error *error);

/* Frees the moves of each list, and leaves it empty. The array itself stays the caller's. */
void wythoff_move_lists_clear(wythoff_move_list *lists, size_t count);

/* ---- Sequences ------------------------------------------------------------------------------- */

/* Term n, from 0, is as shown. It is settled if no larger board could change it or an earlier term.
 * The first two kinds need a move that goes any distance down a column, as the rook's does, and the
 * last four read `value`. */
typedef enum {
    WYTHOFF_LOWER = 0,         /* x of pair n */
    WYTHOFF_UPPER = 1,         /* y of pair n */
    WYTHOFF_PARTNER = 2,       /* the smallest y for which (n, y) is P */
    WYTHOFF_ROW = 3,           /* at (n, row) */
    WYTHOFF_DIAGONAL = 4,      /* at (n, n) */
    WYTHOFF_ANTIDIAGONALS = 5, /* at (0, 0); (1, 0), (0, 1); (2, 0), (1, 1), (0, 2); ... */
    WYTHOFF_TRIANGLE = 6       /* at (0, 0); (0, 1), (1, 1); (0, 2), (1, 2), (2, 2); ... */
} wythoff_sequence_kind;

typedef struct {
    wythoff_sequence_kind kind;
    unsigned value; /* one wythoff_value, or WYTHOFF_OUTCOMES */
    uint64_t row;
    uint64_t most_terms;           /* 0 for all that are settled; fewer may open sooner */
    wythoff_progress_fn *progress; /* for opening the first three, which may read every pair */
    void *context;
    uint64_t reserved[6];
} wythoff_sequence_spec;

typedef struct wythoff_sequence wythoff_sequence;

/* Finds how much of a sequence the board settles. On success the caller owns *sequence, may share
 * it between threads, and closes it before the table. */
wythoff_status wythoff_sequence_open(const wythoff_table *table, const wythoff_sequence_spec *spec,
                                     wythoff_sequence **sequence, wythoff_error *error);
void wythoff_sequence_close(wythoff_sequence *sequence);

/* The number of settled terms, up to `most_terms`; it stops at UINT64_MAX. */
uint64_t wythoff_sequence_length(const wythoff_sequence *sequence);

/* The terms last until the visitor returns. */
typedef wythoff_status wythoff_terms_fn(void *context, const uint64_t *terms, size_t count,
                                        wythoff_error *error);

/* Hands `count` terms, from number `first` on, to `visit`: in order, many at a time, in bounded
 * memory. Asking past the length is WYTHOFF_INVALID, and visits nothing. */
wythoff_status wythoff_each_term(const wythoff_sequence *sequence, uint64_t first, uint64_t count,
                                 wythoff_terms_fn *visit, void *context, wythoff_error *error);

/* ---- Finding patterns and differences ------------------------------------------------------- */

/* These calls report observations on one board, not theorems. They store into the caller's memory,
 * whose contents mean nothing after a failure or a cancel. `run` may be NULL for the defaults. */
typedef struct {
    unsigned threads; /* the most to use; 0 for OpenMP's choice. Only comparing uses several */
    wythoff_progress_fn *progress;
    void *context;
    uint64_t reserved[8];
} wythoff_run;

#define WYTHOFF_MAX_BEAMS 500

/* A direction from the corner in which pairs gather. Its outer pairs are those that a board of half
 * the size would not hold. */
typedef struct {
    bool wedge;   /* it broadens in step with the board, and so has two edges and no one slope */
    int decimals; /* how many have settled: of the slope, or of a wedge's edges */
    /* The least-squares line, y = slope * x + intercept. For a wedge it is the ray through the
     * median outer pair, since a fitted line may pass where no pair lies. */
    double slope, intercept;
    double least_slope, most_slope; /* the edges: y/x of its flattest and steepest outer pairs */
    double share;                   /* its part, from 0 to 1, of the pairs in the shared columns */
    double most_stray, rms_stray;   /* distance in y from the line: the farthest, and the RMS */
    uint64_t reserved[4];
} wythoff_beam;

typedef struct {
    size_t count;            /* of beams; at most WYTHOFF_MAX_BEAMS */
    uint64_t pairs_read;     /* fewer than the table's, if it was sampled */
    uint64_t shared_columns; /* every beam is on the board for x below this */
    double elsewhere;        /* the share that is in no beam */
    uint64_t reserved[4];
} wythoff_beam_summary;

/* Finds the beams, and stores the first `capacity`, flattest first. Wythoff's game has one, of
 * slope 1.618. Of more than 2^23 pairs it reads a sample, the same at every call. */
wythoff_status wythoff_find_beams(const wythoff_table *table, const wythoff_run *run,
                                  wythoff_beam *beams, size_t capacity,
                                  wythoff_beam_summary *summary, wythoff_error *error);

/* A period counts only if the row shows it this many times over. */
#define WYTHOFF_MIN_REPEATS 4

/* In a row of Grundy values, g(x + period) = g(x) + period from x = start to the end, which is true
 * of at least half of the row's x. No smaller period does that, and it fails at x = start - 1. */
typedef struct {
    uint64_t period; /* 0 if the row shows none */
    uint64_t start;
    uint64_t reserved[2];
} wythoff_period;

/* Stores periods[y] for each y below `rows`. Row 3 of Wythoff's game has period 6 from x = 8. It is
 * WYTHOFF_INVALID if the table stores no Grundy values, or has fewer rows. Holds one row in memory,
 * and reads as wythoff_each_row() does. */
wythoff_status wythoff_find_periods(const wythoff_table *table, const wythoff_run *run,
                                    wythoff_period *periods, size_t rows, wythoff_error *error);

#define WYTHOFF_MAX_EXAMPLES 10

typedef struct {
    wythoff_position position;
    unsigned lost_in; /* the table that has it as P: 0 for the first, 1 for the second */
} wythoff_difference;

typedef struct {
    uint64_t size, rows; /* the board that both tables cover */
    uint64_t count;      /* the positions on it that differ; (x, y) and (y, x) are two */
    size_t examples;     /* how many of them `first` holds */
    wythoff_difference first[WYTHOFF_MAX_EXAMPLES]; /* by x and then y */
    uint64_t reserved[4];
} wythoff_comparison;

/* Compares the outcomes of two tables, whatever their rules, boards and layouts. That they differ
 * is no failure. The time grows with the number of pairs, and the memory doesn't. Blocks that both
 * tables store in the same bytes are held to their checksums, and not unpacked. */
wythoff_status wythoff_compare(const wythoff_table *first, const wythoff_table *second,
                               const wythoff_run *run, wythoff_comparison *comparison,
                               wythoff_error *error);

/* ---- Making a table ------------------------------------------------------------------------- */

typedef enum {
    WYTHOFF_SOLVER_AUTO = 0,   /* the fastest solver for the rules */
    WYTHOFF_SOLVER_SWEEP = 1,  /* none of the solvers for Wythoff's own game or for one beam */
    WYTHOFF_SOLVER_GENERAL = 2 /* those for conditions, even where the moves have faster ones */
} wythoff_solver;

typedef struct {
    uint64_t size;
    uint64_t rows;     /* 0, or anything from size up, for a square board */
    const char *rules; /* a SPEC; NULL for Wythoff's game */
    unsigned values;   /* a set of wythoff_value */
    wythoff_layout layout;
    wythoff_solver solver;
    unsigned threads; /* 0 for OpenMP's choice; never more than OpenMP allows */
    bool resume;      /* go on from the unfinished work in PATH.partial, if there is any */
    bool force;       /* replace a file that is no table; without `resume`, drop unfinished work */
    wythoff_progress_fn *progress;
    void *context;
    bool *kept; /* unless NULL, says after wythoff_generate() if PATH.partial has this job's work */
    uint64_t level_count; /* G + 1, to store the positions of each Grundy value from 0 to G */
    uint64_t reserved[6];
} wythoff_job;

/* Solves a board into PATH.partial, and renames that to `path` once it is whole and on the disk.
 * With one zlib, the bytes depend on the size, rows, rules, values, levels and layout alone. A job
 * that clearly can't fit in memory or on the disk is refused before it starts. A failure or a
 * cancel leaves `path` as it was, and keeps PATH.partial if it holds work; but if only the last
 * step fails, syncing the folder, the new table is in place, whole. A symbolic link is followed,
 * not replaced. */
wythoff_status wythoff_generate(const char *path, const wythoff_job *job, wythoff_error *error);

/* Solves a board into a nameless file under TMPDIR, and opens it. The caller owns *table. */
wythoff_status wythoff_solve(const wythoff_job *job, wythoff_table **table, wythoff_error *error);

/* Copies an open table's file, nameless or not, to `path`, byte for byte and without checking it.
 * It replaces `path` as wythoff_generate() does, with the same `force`, but a failure or a cancel
 * keeps nothing. A table that is one level is WYTHOFF_INVALID. `run` may be NULL. */
wythoff_status wythoff_save(const wythoff_table *table, const char *path, bool force,
                            const wythoff_run *run, wythoff_error *error);

/* ---- Checking a table ----------------------------------------------------------------------- */

typedef enum {
    WYTHOFF_BY_DEFAULT = 0,  /* by formula where the rules have one, else by rules */
    WYTHOFF_BY_FORMULA = 1,  /* against the closed form; WYTHOFF_INVALID where none is known */
    WYTHOFF_BY_RULES = 2,    /* by induction: each outcome follows from those of its options */
    WYTHOFF_BY_CHECKSUMS = 3 /* only that the file is as it was written */
} wythoff_method;

typedef struct {
    wythoff_method by;
    bool exhaustive;  /* the plain way, position by position, up to WYTHOFF_MAX_EXHAUSTIVE_SIZE */
    unsigned threads; /* 0 for OpenMP's choice; never more than OpenMP allows */
    wythoff_progress_fn *progress;
    void *context;
    uint64_t reserved[8];
} wythoff_check;

/* What WYTHOFF_BY_DEFAULT means for these rules. */
wythoff_method wythoff_default_method(const wythoff_rules *rules);

/* Refuses what wythoff_verify() would refuse for the outcomes of this square board, so that a
 * caller can find out before solving it. */
wythoff_status wythoff_may_verify(const char *spec, uint64_t size, const wythoff_check *check,
                                  wythoff_error *error);

/* Checks every checksum and the index. Then, unless by checksums, it checks every outcome, and
 * every stored level and value against its definition. WYTHOFF_DAMAGED names the first wrong
 * position, or the damaged block and its offset. A check by rules or of values also checks a corner
 * of the board, and a sample of moves, by wythoff_is_move() alone. `check` may be NULL for the
 * defaults. */
wythoff_status wythoff_verify(const wythoff_table *table, const wythoff_check *check,
                              wythoff_error *error);

/* ---- Proofs: tables without a bound --------------------------------------------------------- */

/* A proof is a finite automaton that reads the digits of x and y, and that has been shown to accept
 * exactly the P-positions, for heaps of every size. A proof of Grundy level V has an automaton for
 * each level from 0 to V. */
typedef struct wythoff_proof wythoff_proof;

#define WYTHOFF_MAX_HEAP_DIGITS 100000
#define WYTHOFF_DEFAULT_STATES 16777216 /* the cap where `max_states` is 0 */

/* A position whose heaps may be of any size. Each is decimal digits, and nothing else. */
typedef struct {
    const char *x, *y;
} wythoff_heaps;

typedef struct {
    const char *rules;          /* a SPEC; NULL for those of `table`, or else Wythoff's game */
    const wythoff_table *table; /* to guess from; NULL to solve ever larger boards */
    uint32_t level; /* the Grundy level to prove; a table that is one level can't be used */
    /* "fibonacci", "pell", "tribonacci", "base:K" or "recurrence:T1,T2,..."; NULL to try many. */
    const char *numeration;
    uint64_t max_size;     /* of a board; 0 for all of `table`, or for what a minute allows */
    uint64_t max_states;   /* of any one automaton, those of the check included; 0 for 2^24 */
    const char *automaton; /* the path of a conjecture in Walnut's format, to check, not to guess */
    const char *path;      /* unless NULL, where to save the proof; that is tried before the work */
    bool force;            /* replace a file there that is no proof */
    unsigned threads;      /* 0 for OpenMP's choice; never more than OpenMP allows */
    wythoff_progress_fn *progress;
    void *context;
    uint64_t reserved[8];
} wythoff_proof_job;

typedef enum {
    WYTHOFF_GUESS_PROVED = 0,
    WYTHOFF_GUESS_REFUTED = 1,   /* the check found a position where it breaks the rules */
    WYTHOFF_GUESS_UNCHECKED = 2, /* it was still growing, and another was smaller */
    WYTHOFF_GUESS_TOO_LARGE = 3, /* guessing was given up at `states` */
    WYTHOFF_GUESS_TOO_HARD = 4   /* the check reached a cap on states, memory or time */
} wythoff_guess_fate;

typedef struct {
    const char *numeration;
    uint64_t size;   /* the board that it was guessed from */
    uint64_t states; /* of the highest level's automaton */
    wythoff_guess_fate fate;
    uint64_t reserved[2];
} wythoff_guess;

typedef enum {
    WYTHOFF_LIMIT_NONE = 0,
    WYTHOFF_LIMIT_STATES = 1,  /* an automaton passed `max_states` */
    WYTHOFF_LIMIT_MEMORY = 2,  /* the automata, or the next board, had too little room */
    WYTHOFF_LIMIT_NUMBERS = 3, /* a number or a count is too large for an automaton to follow */
    WYTHOFF_LIMIT_SIZE = 4,    /* no guess was right, up to `max_size` or the table's size */
    WYTHOFF_LIMIT_TIME = 5     /* the minute of a job that has neither */
} wythoff_limit;

/* How a search for a proof went. Only the library makes one, and later releases may add fields at
 * its end. */
typedef struct {
    const wythoff_rules *rules;
    /* Of the proof or the conjecture; if undecided, of the likeliest guess. NULL and 0 if none. */
    const char *numeration;
    uint64_t states;
    uint64_t size; /* the board of that guess; 0 if no board was needed */
    /* Where that automaton breaks the rules; both NULL if no such place is known. */
    wythoff_heaps counterexample;
    uint64_t next_size; /* if undecided, a `max_size` that is worth trying; 0 if none is */
    const wythoff_guess *guesses; /* in the order in which they were made */
    size_t guess_count;
    wythoff_limit limit; /* if undecided, the one that ended the search */
} wythoff_findings;

/* Guesses an automaton from a table, and checks it by the rules alone. The result is WYTHOFF_OK if
 * that proves it, and then the caller owns *proof. It is WYTHOFF_DAMAGED if the `automaton` given
 * is wrong; WYTHOFF_UNDECIDED if nothing was settled, which says nothing against the game having a
 * proof; and WYTHOFF_INVALID for rules that aren't linear. Unless `findings` is NULL, the caller
 * owns *findings, which is NULL unless the search came to one of the first three ends. */
wythoff_status wythoff_prove(const wythoff_proof_job *job, wythoff_proof **proof,
                             wythoff_findings **findings, wythoff_error *error);
void wythoff_findings_free(wythoff_findings *findings);

/* Whether a file begins as a proof does, and so is for wythoff_proof_open(). One that is missing or
 * forbidden is no proof, and opening it says why: only a failing system is an error here. */
wythoff_status wythoff_is_proof_file(const char *path, bool *is_proof, wythoff_error *error);

/* Reads a .wtp file and checks its checksum, but doesn't prove it again. The caller owns *proof. */
wythoff_status wythoff_proof_open(const char *path, wythoff_proof **proof, wythoff_error *error);
void wythoff_proof_close(wythoff_proof *proof);

/* Replaces `path` only once the new file is whole and on the disk. A file there that is no proof is
 * replaced only with `force`. */
wythoff_status wythoff_proof_save(const wythoff_proof *proof, const char *path, bool force,
                                  wythoff_error *error);

typedef struct {
    const wythoff_rules *rules;
    const char *numeration;
    uint32_t level;         /* the highest; 0 for a proof of the outcomes alone */
    const uint64_t *states; /* of each level's automaton, without the one that rejects for ever */
    uint64_t bytes;         /* of its file */
    unsigned format_version;
} wythoff_proof_facts;

/* Lives as long as the proof. */
const wythoff_proof_facts *wythoff_proof_info(const wythoff_proof *proof);

/* Proves it again, from the rules alone. WYTHOFF_DAMAGED names a position where it breaks them. */
wythoff_status wythoff_proof_verify(const wythoff_proof *proof, const wythoff_run *run,
                                    wythoff_error *error);

typedef struct {
    wythoff_outcome outcome;
    /* WYTHOFF_ABOVE_LEVELS if it is above the proof's level. Under `block`, which has no Grundy
     * values, it only repeats the outcome: 0 for a loss. */
    uint32_t grundy;
    wythoff_role ending;        /* as wythoff_ending() */
    bool game_over;             /* as wythoff_game_over() */
    const wythoff_heaps *moves; /* the first of those that wythoff_winning_moves() would give */
    size_t move_count;
    bool more; /* whether there are further ones */
} wythoff_answer;

/* Answers for heaps of up to WYTHOFF_MAX_HEAP_DIGITS. With `most_moves` 0 it looks for no moves,
 * which is quicker, and leaves `game_over` and `more` false. The caller owns *answer. */
wythoff_status wythoff_proof_ask(const wythoff_proof *proof, wythoff_heaps position,
                                 size_t most_moves, const wythoff_run *run, wythoff_answer **answer,
                                 wythoff_error *error);
void wythoff_answer_free(wythoff_answer *answer);

/* Writes out what the proof says of one board, into a nameless file under TMPDIR, and opens that as
 * a table. Above level 0 it is as wythoff_open_level() gives. `rows` is 0 for a square board. The
 * time grows with the number of pairs. The caller owns *table, which may outlive the proof. */
wythoff_status wythoff_proof_table(const wythoff_proof *proof, uint32_t level, uint64_t size,
                                   uint64_t rows, const wythoff_run *run, wythoff_table **table,
                                   wythoff_error *error);

/* The same for one window, in a time that doesn't grow with its distance from the corner. Pairs
 * that lie outside the window may be missing from *table, so ask that only about the window. */
wythoff_status wythoff_proof_window(const wythoff_proof *proof, uint32_t level,
                                    wythoff_window window, const wythoff_run *run,
                                    wythoff_table **table, wythoff_error *error);

typedef enum {
    WYTHOFF_AS_WALNUT = 0,        /* the automaton, as the prover Walnut reads it */
    WYTHOFF_AS_WALNUT_SCRIPT = 1, /* a script with which Walnut proves the same theorem */
    WYTHOFF_AS_DOT = 2,           /* a drawing of the automaton, for Graphviz */
    /* Only for a "recurrence:" numeration, which Walnut lacks: */
    WYTHOFF_AS_WALNUT_BASE = 3, /* its valid words */
    WYTHOFF_AS_WALNUT_ADDER = 4 /* its addition */
} wythoff_proof_format;

/* Writes one level of a proof as text. The caller owns *text, and frees it with free(). */
wythoff_status wythoff_proof_export(const wythoff_proof *proof, uint32_t level,
                                    wythoff_proof_format format, char **text, wythoff_error *error);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif
#endif
