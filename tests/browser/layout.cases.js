// What matters is in sight on every screen, controls keep their places, and a gesture acts once.

import assert from "node:assert/strict";
import { visit } from "./browser.js";
import { sampleTest, test } from "./selection.js";

const SCREENS = [
    [320, 568],
    [360, 640],
    [375, 553],
    [390, 664],
    [568, 320],
    [600, 1000],
    [640, 720],
    [683, 657],
    [768, 954],
    [844, 340],
    [960, 950],
    [1280, 720],
];

/** Runs in the page. Gives what can't be seen whole, and where the panel's buttons are. */
function inspect() {
    const [...parts] = document.querySelectorAll("#board, #status, #actions button, #take, :focus");
    const faults = parts
        .filter((part) => part.checkVisibility())
        .filter((part) => {
            const { left, top, right, bottom } = part.getBoundingClientRect();
            const isInside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
            const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
            const spills = part.id !== "board" && part.scrollHeight > part.clientHeight + 1;
            return !isInside || !part.contains(onTop) || spills;
        })
        .map((part) => `#${part.id}: ${part.textContent.trim().slice(0, 80)}`);
    const { scrollWidth, scrollHeight } = document.documentElement;
    if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("the page scrolls");
    const share = document.getElementById("piles").checkVisibility() ? 0.4 : 0.5;
    const side = document.getElementById("board").clientWidth;
    if (side < share * Math.min(innerWidth, innerHeight)) faults.push(`the board is ${side} px`);
    const places = [...document.querySelectorAll("#actions button")].map((button) =>
        Object.values(button.getBoundingClientRect().toJSON()).join(),
    );
    return { faults, places };
}

// Between them, these steps show the longest messages and labels.
const TOUR = [
    (me) => me.type("Tab", "Tab", "ArrowUp", "ArrowDown"),
    (me) => me.type("Enter", "Tab", "Tab", "Enter", "Shift+ArrowLeft", "Enter"),
    async (me) => {
        await me.press("Show piles", "Hint", "Move");
        await me.hears("Player 1 let the win slip");
    },
    (me) => me.press("Work backwards", "Next step"),
    (me) => me.press("Puzzles", "(16, 26)", "Yes"),
    (me) => me.press("Lines", "Reveal the answer"),
];

for (const [width, height] of SCREENS) {
    const add = width === 375 ? sampleTest : test;
    add(`at ${width}×${height} all that matters is in sight, and no button moves`, async (t) => {
        const me = await visit(t, "--start 10,10", { width, height });
        const { places } = await me.page.evaluate(inspect);
        for (const step of TOUR) {
            await step(me);
            assert.deepEqual(await me.page.evaluate(inspect), { faults: [], places });
        }
    });
}

function doubleClick(me, [left, top]) {
    return me.page.mouse.click(left, top, { count: 2 });
}

test("a double click does one thing, but on Next step two", async (t) => {
    const me = await visit(t, "--start 5,5");
    await doubleClick(me, await me.placeOf("Two players"));
    await me.hears("Player 1 to move The queen is on (5, 5)");
    await doubleClick(me, await me.placeOfSquare(5, 0));
    await me.hears("Player 1 moved to (5, 0)");
    await me.pick(0, 0);
    await doubleClick(me, await me.placeOf("Try again from there"));
    await me.hears("Back on (5, 5)");
    await me.press("New game");
    await doubleClick(me, await me.placeOf("I go first"));
    await me.hears("Your move The queen is on (5, 5)");
    await me.press("New game");
    await doubleClick(me, await me.placeOf("Computer goes first"));
    await me.hears("Computer wins");
    await me.press("Work backwards");
    await doubleClick(me, await me.placeOf("Next step"));
    await me.hears("(1, 2) is losing");
});

test("Enter held down does one thing", async (t) => {
    const me = await visit(t, "--start 5,5");
    await me.type("Tab", "Tab");
    for (let repeat = 0; repeat < 3; repeat++) await me.page.keyboard.down("Enter");
    await me.page.keyboard.up("Enter");
    await me.hears("Place the queen");
});

test("the spot that starts the induction pauses it", async (t) => {
    const me = await visit(t);
    await me.stopClock();
    await me.press("Work backwards");
    const spot = await me.placeOf("Play through");
    await me.point(...spot);
    assert.deepEqual(await me.placeOf("Pause"), spot);
});
