/* A proof as text for other programs: Walnut and Graphviz. */
#include "automata/linear.h"
#include "automata/product.h"
#include "automata/walnut_text.h"
#include "base/error.h"
#include "prove/export/walnut_script.h"
#include "prove/proof.h"

static void put_automaton(const numeration *numbers, const automaton *of, buffer *text)
{
    walnut_name name = walnut_name_of(numbers);
    buffer_print(text, "%s %s\n", name.text, name.text);
    walnut_write_states(numbers, of, text);
}

/* The files that define a numeration can't name it, and list its digits instead. */
static wythoff_status put_numeration_part(const numeration *numbers, bool adder, buffer *text,
                                          wythoff_error *error)
{
    if (walnut_knows(numbers))
        return FAIL(error, WYTHOFF_INVALID,
                    "Walnut has the numeration %s built in, as %s, and needs no file for it",
                    numbers->name, walnut_name_of(numbers).text);
    workshop work = workshop_open(numbers, UINT32_MAX, nullptr);
    const linear_relation addition = {.tracks = 3, .times = {1, 1, -1}};
    const automaton *part = adder ? linear_automaton(&work, &addition) : valid_words(&work, 1, 1);
    for (unsigned track = 0; part && track < part->tracks; track++) {
        for (unsigned digit = 0; digit < numbers->digits; digit++)
            buffer_print(text, "%s%u", digit ? "," : "{", digit);
        buffer_print(text, "}%c", track + 1 < part->tracks ? ' ' : '\n');
    }
    if (part)
        walnut_write_states(numbers, part, text);
    return workshop_close(&work, error);
}

/* One arrow for each state that this one leads to, with all the letters that do. */
static void put_arrows(const numeration *numbers, const automaton *of, uint32_t state, buffer *text)
{
    const uint32_t *row = state_row(of, state);
    for (uint32_t first = 0; first < of->letters; first++) {
        bool drawn = row[first] == DEAD;
        for (uint32_t earlier = 0; earlier < first && !drawn; earlier++)
            drawn = row[earlier] == row[first];
        if (drawn)
            continue;
        buffer_print(text, "    %u -> %u [label=\"", state - START, row[first] - START);
        for (uint32_t letter = first; letter < of->letters; letter++)
            if (row[letter] == row[first])
                buffer_print(text, "%s%u,%u", letter == first ? "" : "\\n",
                             letter / numbers->digits, letter % numbers->digits);
        buffer_print(text, "\"];\n");
    }
}

/* The states have the numbers that they have in the file. A SPEC needs no escapes. */
static void put_drawing(const wythoff_proof *proof, uint32_t level, buffer *text)
{
    const automaton *of = proof->levels[level];
    buffer_print(text, "digraph proof {\n    label=\"%s: ", wythoff_rules_name(proof->rules));
    if (level)
        buffer_print(text, "Grundy value %u", level);
    else
        buffer_print(text, "the losses");
    buffer_print(text,
                 "\\nAn arrow reads a digit of x and one of y, in %s, largest place first. "
                 "A double circle accepts.\";\n"
                 "    rankdir=LR;\n    node [shape=circle];\n"
                 "    start [shape=none];\n    start -> 0;\n",
                 proof->numbers.name);
    for (uint32_t state = START; state < of->states; state++) {
        if (state_value(of, state))
            buffer_print(text, "    %u [shape=doublecircle];\n", state - START);
        put_arrows(&proof->numbers, of, state, text);
    }
    buffer_print(text, "}\n");
}

static wythoff_status put_format(const wythoff_proof *proof, uint32_t level,
                                 wythoff_proof_format format, buffer *text, wythoff_error *error)
{
    switch (format) {
    case WYTHOFF_AS_WALNUT:
        put_automaton(&proof->numbers, proof->levels[level], text);
        return WYTHOFF_OK;
    case WYTHOFF_AS_WALNUT_SCRIPT:
        return put_walnut_script(proof->rules, &proof->numbers, level, text, error);
    case WYTHOFF_AS_DOT:
        put_drawing(proof, level, text);
        return WYTHOFF_OK;
    case WYTHOFF_AS_WALNUT_BASE:
    case WYTHOFF_AS_WALNUT_ADDER:
        return put_numeration_part(&proof->numbers, format == WYTHOFF_AS_WALNUT_ADDER, text, error);
    }
    return FAIL(error, WYTHOFF_INVALID, "%d is no format of a proof", (int)format);
}

wythoff_status wythoff_proof_export(const wythoff_proof *proof, uint32_t level,
                                    wythoff_proof_format format, char **text, wythoff_error *error)
{
    REQUIRE(error, text);
    *text = nullptr;
    REQUIRE(error, proof);
    TRY(proof_has_level(proof, level, error));
    buffer written = {};
    wythoff_status status = put_format(proof, level, format, &written, error);
    buffer_append(&written, "", 1);
    if (!status && written.failed)
        status = FAIL_MEMORY(error);
    if (status)
        buffer_free(&written);
    *text = written.data;
    return status;
}
