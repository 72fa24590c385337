// Other games, against a brute-force solver that shares nothing with the page or the program.

import assert from "node:assert/strict";
import { visit } from "./browser.js";
import { test } from "./selection.js";

const SIZE = 13;
const BOARD = Array.from({ length: SIZE * SIZE }, (_, i) => [Math.floor(i / SIZE), i % SIZE]);

/** A rule on the smaller and the larger amount taken. */
function taking(allowed) {
    return ([x, y], [u, v]) => {
        const [less, more] = [x - u, y - v].sort((a, b) => a - b);
        return less >= 0 && more > 0 && allowed(less, more);
    };
}

const queen = taking((less, more) => less === 0 || less === more);
const knight = taking((less, more) => less === 1 && more === 2);
const reflect = ([x, y], [u, v]) => x > 0 && y > 0 && u + v === Math.abs(x - y);

/** A rule on the heaps and the amounts taken, which holds either way round. */
function moving(allowed) {
    return ([x, y], [u, v]) => {
        const [i, j] = [x - u, y - v];
        return i >= 0 && j >= 0 && i + j > 0 && (allowed(x, y, i, j) || allowed(y, x, j, i));
    };
}

const rook = taking((less) => less === 0);
const keepsQuotient = (x, y, i, j) => Math.floor((y - j) / (x - i)) === Math.floor(y / x);
const MIXED = "move(i=j or j=0 and x>=y and i<3)+loss(x=1 and y<4)+win(x+y=4)";

/** Where a game ends early: whether the player to move has lost there, and else undefined. */
const ENDINGS = {
    "terminal:2": (x, y) => (x + y <= 2 ? true : undefined),
    [MIXED](x, y) {
        if ((x === 1 && y < 4) || (y === 1 && x < 4)) return true;
        return x + y === 4 ? false : undefined;
    },
};

const GAMES = {
    "f-wythoff": [
        rook,
        moving((x, y, i, j) => i === j && i < x && x <= y && keepsQuotient(x, y, i, j)),
    ],
    "terminal:2": [queen],
    [MIXED]: [moving((x, y, i, j) => i === j || (j === 0 && x >= y && i < 3))],
    maharaja: [queen, knight],
    splythoff: [queen, reflect],
    "wythoff+misere": [queen],
    "leap:1,2+misere": [knight],
    "band:3": [taking((less, more) => less > 0 && more - less < 3)],
};

function solve(spec) {
    const ending = (square) => ENDINGS[spec]?.(...square);
    const isMove = (from, to) => GAMES[spec].some((rule) => rule(from, to));
    const options = (from) => BOARD.filter((to) => ending(from) === undefined && isMove(from, to));
    const losing = new Set();
    for (const square of BOARD.toSorted(([x, y], [u, v]) => x + y - u - v)) {
        const reached = options(square);
        const loses = reached.length
            ? !reached.some((to) => losing.has(to))
            : (ending(square) ?? !spec.includes("misere"));
        if (loses) losing.add(square);
    }
    return { options, losing };
}

for (const spec of Object.keys(GAMES)) {
    test(`${spec}: the legal moves, the induction and a whole game are right`, async (t) => {
        const { options, losing } = solve(spec);
        const start = BOARD.findLast((square) => !losing.has(square) && square[0] + 4 < square[1]);
        const me = await visit(t, ["--rules", spec, `--size=${SIZE}`, `--start=${start}`]);
        const ends = BOARD.filter((square) => options(square).length === 0);
        const endsThat = (lose) => ends.filter((end) => losing.has(end) === lose).map(String);
        assert.deepEqual(await me.squares("finishes"), endsThat(true));
        assert.deepEqual(await me.squares("traps"), endsThat(false));
        await me.press("Two players");
        assert.deepEqual(await me.squares("moves"), options(start).map(String));

        await me.press("New game", "Computer goes first");
        for (;;) {
            await me.hears("Computer moved");
            const reply = (await me.texts("#commentary"))[0].match(/\d+/g).slice(0, 2).join();
            const square = BOARD.find((it) => `${it}` === reply);
            assert.ok(losing.has(square), reply);
            const move = options(square)[0];
            if (move) await me.pick(...move);
            if (!move || options(move).length === 0) break;
        }
        await me.hears("Computer wins");

        await me.press("Work backwards", "Solve all");
        const where = (loses) => BOARD.filter((square) => losing.has(square) === loses).map(String);
        assert.deepEqual(await me.squares("losing"), where(true));
        const winning = [...(await me.squares("crossed")), ...(await me.squares("traps"))];
        assert.deepEqual(winning.sort(), where(false).sort());
    });
}

test("another game has its own rules, and none of Wythoff's text or puzzles", async (t) => {
    const me = await visit(t, "--rules maharaja");
    assert.match((await me.texts("#rule-list"))[0], /Take 1 from one heap and 2 from the other\./);
    await me.press("The pattern");
    assert.deepEqual((await me.texts("#pairs td:nth-child(2)")).slice(0, 4), [
        "(0, 0)",
        "(1, 3)",
        "(2, 6)",
        "(4, 5)",
    ]);
    await me.press("Puzzles");
    assert.deepEqual(await me.texts("#puzzle-list button"), ["Random"]);
    const words = await me.page.$eval("main", (it) => it.textContent);
    assert.doesNotMatch(words, /φ|golden|Wythoff|down-left/);
});
