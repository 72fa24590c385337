/* Huffman's method joins the two rarest trees until one is left. A symbol's depth in that is the
 * length of its code:
 *
 *     counts     a 5   b 2   c 1   d 1
 *     joins      (c d) 2,  (b (c d)) 4,  (a (b (c d))) 9
 *     codes      a 0   b 10   c 110   d 111
 *
 * Where counts tie, there are several best codes, and a table's bytes depend on which is taken. It
 * must be zlib's. So the lower tree goes first, and any further tie falls as it does in a binary
 * heap that prefers its right child, and moves a tree down only past one that is strictly rarer.
 */
#include "format/huffman_code.h"

#include "base/arith.h"
#include "base/invariant.h"

/* A tree is one number: its count, then its height, then its root's node. The nodes are the symbols
 * and after them the joins, in order. */
typedef uint32_t code_tree;
enum { NODE_BITS = 10, HEIGHT_BITS = 6, COUNT_SHIFT = NODE_BITS + HEIGHT_BITS };
enum { NODE_MASK = (1 << NODE_BITS) - 1, HEIGHT_MASK = (1 << HEIGHT_BITS) - 1 };

/* The children of trees[i] are at 2i and 2i + 1. The place after the last has the greatest number.
 */
typedef struct {
    code_tree trees[MAX_CODE_SYMBOLS + 2];
    size_t count;
} tree_heap;

static bool is_no_commoner(code_tree a, code_tree b)
{
    return a <= (b | NODE_MASK);
}

/* Puts a tree at `place`, or as far below it as it belongs. */
static inline void sink(tree_heap *heap, size_t place, code_tree tree)
{
    for (size_t child; (child = 2 * place) <= heap->count; place = child) {
        child += is_no_commoner(heap->trees[child + 1], heap->trees[child]);
        if (is_no_commoner(tree, heap->trees[child]))
            break;
        heap->trees[place] = heap->trees[child];
    }
    heap->trees[place] = tree;
}

static code_tree take_rarest(tree_heap *heap)
{
    code_tree rarest = heap->trees[1], last = heap->trees[heap->count];
    heap->trees[heap->count--] = UINT32_MAX;
    sink(heap, 1, last);
    return rarest;
}

/* Sets the parent of each node but the root, which it returns. */
static size_t join_trees(const uint32_t *counts, size_t symbols, uint16_t *parents)
{
    tree_heap heap = {.count = 0};
    for (size_t i = 0; i < symbols; i++) {
        heap.trees[heap.count + 1] = counts[i] << COUNT_SHIFT | (uint32_t)i;
        heap.count += counts[i] != 0;
    }
    INVARIANT(heap.count >= 2);
    heap.trees[heap.count + 1] = UINT32_MAX;
    for (size_t place = heap.count / 2; place > 0; place--)
        sink(&heap, place, heap.trees[place]);

    uint32_t node = (uint32_t)symbols;
    for (; heap.count > 1; node++) {
        code_tree a = take_rarest(&heap), b = heap.trees[1];
        uint32_t count = (a >> COUNT_SHIFT) + (b >> COUNT_SHIFT);
        uint32_t height = MAX(a >> NODE_BITS & HEIGHT_MASK, b >> NODE_BITS & HEIGHT_MASK) + 1;
        parents[a & NODE_MASK] = parents[b & NODE_MASK] = (uint16_t)node;
        sink(&heap, 1, count << COUNT_SHIFT | height << NODE_BITS | node);
    }
    return node - 1;
}

bool huffman_code_build(huffman_code *code, size_t symbols, unsigned most_bits)
{
    uint16_t parents[2 * MAX_CODE_SYMBOLS] = {};
    uint8_t depths[2 * MAX_CODE_SYMBOLS] = {};
    for (size_t node = join_trees(code->counts, symbols, parents); node-- > symbols;)
        depths[node] = depths[parents[node]] + 1;

    unsigned of_length[MAX_CODE_BITS + 1] = {}, next_code[MAX_CODE_BITS + 1] = {};
    for (size_t i = 0; i < symbols; i++) {
        code->lengths[i] = code->counts[i] ? depths[parents[i]] + 1 : 0;
        if (code->lengths[i] > most_bits)
            return false;
        if (code->lengths[i])
            of_length[code->lengths[i]]++;
    }
    /* Codes count upwards, by length and then by symbol. */
    for (unsigned length = 1; length <= most_bits; length++)
        next_code[length] = 2 * (next_code[length - 1] + of_length[length - 1]);
    for (size_t i = 0; i < symbols; i++)
        if (code->lengths[i])
            code->codes[i] = huffman_reversed(next_code[code->lengths[i]]++, code->lengths[i]);
    return true;
}
