// Evaluates a term's condition, exactly as src/rules/condition.c does.
//
// It comes in postfix, operands first: "abs(i-j)<3" is "i j - abs 3 <". Reading that from the left,
// `i` and `j` each put a function on a stack, `-` replaces the two by a function for their
// difference, and so on. The one function that is left at the end is the condition.

/**
 * A whole number: a double while that is exact, and a BigInt only beyond, so that `===` compares
 * them. It is NaN after a division by zero or an overflow, and every comparison with NaN is false.
 * @typedef {number | bigint} Whole
 */

/** @typedef {(x: number, y: number, i: number, j: number) => boolean} Condition */
/** @typedef {(x: number, y: number, i: number, j: number) => any} Part a Whole, or a truth */

/** The library gives up on a number of this size, and so must the page. */
const TOO_LARGE = 2n ** 126n;

/** @type {Record<string, Part>} */
const VARIABLES = {
    x: (x) => x,
    y: (_x, y) => y,
    i: (_x, _y, i) => i,
    j: (_x, _y, _i, j) => j,
};

/**
 * Each takes two doubles or two BigInts, which TypeScript has no way to say.
 * @type {Record<string, (a: any, b: any) => Whole>}
 */
const ARITHMETIC = {
    min: (a, b) => (a < b ? a : b),
    max: (a, b) => (a > b ? a : b),
    "+": (a, b) => a + b,
    "-": (a, b) => a - b,
    "*": (a, b) => a * b,
    "/"(a, b) {
        if (!b) return NaN;
        let quotient = (a - (a % b)) / b;
        if (roundsUp(a, b)) quotient--;
        return quotient;
    },
    "%": (a, b) => (!b ? NaN : roundsUp(a, b) ? (a % b) + b : a % b),
};

/** @type {Record<string, (a: Part) => Part>} */
const UNARY = {
    neg: (a) => (x, y, i, j) => -a(x, y, i, j),
    abs: (a) => (x, y, i, j) => {
        const value = a(x, y, i, j);
        return value < 0 ? -value : value;
    },
    not: (a) => (x, y, i, j) => !a(x, y, i, j),
};

/** @type {Record<string, (a: Part, b: Part) => Part>} */
const TESTS = {
    "=": (a, b) => (x, y, i, j) => a(x, y, i, j) === b(x, y, i, j),
    "!=": (a, b) => (x, y, i, j) => {
        const [left, right] = [a(x, y, i, j), b(x, y, i, j)];
        return left < right || left > right; // `!==` would be true of NaN
    },
    "<": (a, b) => (x, y, i, j) => a(x, y, i, j) < b(x, y, i, j),
    "<=": (a, b) => (x, y, i, j) => a(x, y, i, j) <= b(x, y, i, j),
    ">": (a, b) => (x, y, i, j) => a(x, y, i, j) > b(x, y, i, j),
    ">=": (a, b) => (x, y, i, j) => a(x, y, i, j) >= b(x, y, i, j),
    and: (a, b) => (x, y, i, j) => a(x, y, i, j) && b(x, y, i, j),
    or: (a, b) => (x, y, i, j) => a(x, y, i, j) || b(x, y, i, j),
};

/**
 * Whether rounding a / b towards 0, as JavaScript does, rounds it up. A condition rounds down.
 * @param {any} a
 * @param {any} b
 */
function roundsUp(a, b) {
    return b < 0 ? a % b > 0 : a % b < 0;
}

/** @param {Whole} value */
function asWhole(value) {
    if (value >= TOO_LARGE || value <= -TOO_LARGE) return NaN;
    return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

/**
 * Tries doubles first. A result that they round is 2^53 or more, so it is never taken for exact.
 * @param {(a: any, b: any) => Whole} operation
 * @param {Whole} a
 * @param {Whole} b
 */
function calculate(operation, a, b) {
    if (Number.isNaN(a) || Number.isNaN(b)) return NaN;
    if (typeof a === "number" && typeof b === "number") {
        const result = operation(a, b);
        if (Number.isSafeInteger(result)) return result;
    }
    return asWhole(operation(BigInt(a), BigInt(b)));
}

/**
 * Takes a word's operands off the stack, and gives the function that it stands for.
 * @param {string} word
 * @param {Part[]} stack
 * @returns {Part}
 */
function partFor(word, stack) {
    if (word in VARIABLES) return VARIABLES[word];
    if (word in UNARY) return UNARY[word](stack.splice(-1)[0]);
    if (word in TESTS || word in ARITHMETIC) {
        const [a, b] = stack.splice(-2);
        if (word in TESTS) return TESTS[word](a, b);
        const operation = ARITHMETIC[word];
        return (x, y, i, j) => calculate(operation, a(x, y, i, j), b(x, y, i, j));
    }
    const constant = asWhole(BigInt(word));
    return () => constant;
}

/**
 * @param {string} postfix
 * @returns {Condition}
 */
export function readCondition(postfix) {
    /** @type {Part[]} */
    const stack = [];
    for (const word of postfix.split(" ")) stack.push(partFor(word, stack));
    return stack[0];
}
