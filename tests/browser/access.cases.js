// Keyboards and screen readers.

import assert from "node:assert/strict";
import axe from "axe-core";
import { PHONE, WINDOW, visit } from "./browser.js";
import { IS_CHROMIUM, test } from "./selection.js";

test("the keyboard alone places the queen, wins a game and changes the view", async (t) => {
    const me = await visit(t, "--start 2,2");
    await me.type("Tab", "Tab", "PageUp", "ArrowUp", "ArrowLeft");
    await me.hears("She is on (2, 4)");
    await me.type("Space");
    await me.hears("Place the queen");
    await me.type("Enter", "ArrowDown", "ArrowDown", "ArrowDown");
    assert.deepEqual(await me.texts("#readout[aria-live]"), ["(2, 1) legal move"]);
    await me.type("Enter");
    await me.hears("Computer moved to (1, 0)");
    await me.type("ArrowDown", "ArrowLeft", "Space");
    await me.hears("You win!");
    await me.type("Shift+Tab", "ArrowRight");
    await me.hears("Start at the end");
    await me.type("Tab");
    const tip = await me.page.$eval("#readout", (it) => getComputedStyle(it, "::before").content);
    assert.match(tip, /Arrows look around/);
    await me.type("Shift+Tab", "End");
    await me.hears("Win from");
});

// Between them, these steps show every part of the page.
const TOUR = [
    async (me) => {
        await me.press("Show piles", "Show losing cells", "I go first", "One less in x", "Move");
        await me.hears("Computer wins");
    },
    (me) => me.press("Work backwards", "Next step"),
    (me) => me.press("The pattern"),
    (me) => me.press("Puzzles", "(16, 26)", "Yes"),
];

// Axe is slow, and reads the same markup in every browser.
for (const [colorScheme, screen] of IS_CHROMIUM ? [["light", WINDOW], ["dark", PHONE]] : []) {
    test(`axe finds no fault in any view, in the ${colorScheme} scheme`, async (t) => {
        const me = await visit(t, "--start 4,3", screen);
        await me.prefers({ colorScheme });
        await me.page.evaluate(axe.source);
        for (const step of TOUR) {
            await step(me);
            const faults = await me.page.evaluate(async () => {
                const options = { preload: false, resultTypes: ["violations"] };
                const { violations } = await window.axe.run(options);
                return violations.map(({ id, nodes }) => `${id}: ${nodes.map((it) => it.html)}`);
            });
            assert.deepEqual(faults, []);
        }
    });
}
