// Small squares: the view follows what matters, and can be zoomed and dragged.

import assert from "node:assert/strict";
import { PHONE, visit } from "./browser.js";
import { IS_CHROMIUM, test } from "./selection.js";

test("on the largest board the view follows the game, and the star can be seen", async (t) => {
    const me = await visit(t, "--size 256 --start 200,12");
    const star = await me.page.$eval("#badges", (it) => it.getBoundingClientRect().width);
    assert.ok(star >= 16);
    await me.press("Two players", "Hint", "Move");
    await me.hears("Player 1 moved to (20, 12)");
    await me.press("Hint", "Move");
    assert.ok((await me.squarePixels()) >= 10);
    await me.press("Work backwards", "Next step", "Next step");
    assert.ok((await me.squarePixels()) >= 10);
    await me.press("Solve all");
    await me.placeOfSquare(253, 253);
});

test("buttons, keys and the wheel zoom, and a drag moves the board and no queen", async (t) => {
    const me = await visit(t, "--size 256 --start 100,100");
    const whole = await me.squarePixels();
    const zoom = async () => Math.round((await me.squarePixels()) / whole);
    await me.press("Zoom in", "Zoom in", "Zoom in", "Zoom out");
    assert.equal(await zoom(), 4);

    const [left, top] = await me.placeOfSquare(100, 100);
    await me.page.mouse.move(left + 50, top);
    await me.page.mouse.down();
    await me.page.mouse.move(left + 150, top + 40);
    await me.page.mouse.up();
    const [newLeft, newTop] = await me.placeOfSquare(100, 100);
    assert.ok(Math.hypot(newLeft - left - 100, newTop - top - 40) < 2);
    await me.hears("She is on (100, 100)");

    await me.type("+", ...Array(4).fill("Shift+ArrowRight"));
    assert.equal(await zoom(), 8);
    await me.placeOfSquare(140, 100);
    await me.press("Reset the view");
    assert.equal(await zoom(), 1);
    await me.page.mouse.move(left, top);
    await me.page.mouse.wheel({ deltaY: -250 });
    await me.page.waitForSelector("#zoom-out[aria-disabled=false]");
});

test("a mouse aims at tiny squares before it chooses", async (t) => {
    const me = await visit(t, "--size 256 --start 250,200");
    await me.press("Two players");
    await me.pick(150, 199);
    assert.deepEqual(await me.texts("#readout"), ["(150, 200): again to zoom in"]);
    await me.pick(150, 200);
    // No hand holds a mouse still.
    const [left, top] = await me.placeOfSquare(150, 200);
    await me.page.mouse.move(left + 1, top);
    assert.deepEqual(await me.texts("#readout"), ["(150, 200): again to choose"]);
    await me.pick(151, 200);
    await me.hears("Player 1 moved to (151, 200)");
});

const FINGER = { ...PHONE, touch: true };

/** Taps a square, 8 pixels off. Each turn misses in another direction. */
async function tapRoughly(me, x, y, turn) {
    const [left, top] = await me.placeOfSquare(x, y);
    await me.point(left + 8 * Math.cos(2.4 * turn), top + 8 * Math.sin(2.4 * turn));
}

if (IS_CHROMIUM) {
    test("the board is in its place from the first frame, and glides only later", async (t) => {
        const me = await visit(t);
        await me.prefers({ reducedMotion: "no-preference" });
        await me.page.reload();
        const [atFirst, onZoom] = await me.page.evaluate(async () => {
            await new Promise(requestAnimationFrame);
            await new Promise(requestAnimationFrame);
            const before = document.getAnimations().length;
            document.getElementById("zoom-in").click();
            return [before, document.getAnimations().length];
        });
        assert.equal(atFirst, 0);
        assert.ok(onZoom > 0);
    });

    test("a tap aims at the nearest legal move, and a second there makes it", async (t) => {
        const me = await visit(t, "--start 19,22", FINGER);
        await me.press("Two players");
        const spot = await me.placeOfSquare(4.4, 6.6);
        await me.point(...spot);
        assert.deepEqual(await me.texts("#readout, #move-list li"), ["(4, 7): again to choose"]);
        await me.point(...spot);
        await me.hears("Player 1 moved to (4, 7)");
    });

    test("a tap moves where even the closest view has small squares", async (t) => {
        const me = await visit(t, "--start 19,22", { width: 568, height: 320, touch: true });
        await me.press("Two players", "Show piles");
        await me.pick(4, 7);
        assert.ok((await me.squarePixels()) < 28);
        await me.pick(4, 7);
        await me.hears("Player 1 moved to (4, 7)");
    });

    test("tapping the queen twice moves nothing, and no illegal square is offered", async (t) => {
        const me = await visit(t, "--start 19,22", FINGER);
        await me.press("Two players");
        await me.pick(12, 6);
        await me.hears("can’t go from (19, 22) to (12, 6)");
        assert.deepEqual(await me.texts("#readout"), ["(12, 6)"]);
        const [left, top] = await me.placeOfSquare(19, 22);
        for (const tap of [0, 1]) await me.point(left - 8, top + tap);
        assert.deepEqual(await me.texts("#readout, #move-list li"), ["(19, 22) queen"]);
    });

    test("a finger answers a puzzle, and makes a far move, on the largest board", async (t) => {
        const me = await visit(t, "--size 256 --start 250,150", FINGER);
        await me.press("Two players");
        for (const turn of [0, 1, 2]) await tapRoughly(me, 203, 150, turn);
        await me.hears("Player 1 moved to (203, 150)");
        await me.press("Puzzles");
        for (const turn of [0, 1]) await tapRoughly(me, 4, 7, turn);
        await me.hears("Right!");
    });

    test("a pinch zooms", async (t) => {
        const me = await visit(t, "--size 256", FINGER);
        const [whole, [x, y]] = [await me.squarePixels(), await me.placeOfSquare(128, 128)];
        const session = await me.page.createCDPSession();
        const touch = (type, ...offsets) =>
            session.send("Input.dispatchTouchEvent", {
                type,
                touchPoints: offsets.map((offset, id) => ({ x: x + offset, y, id })),
            });
        await touch("touchStart", -30, 30);
        await touch("touchMove", -90, 90);
        await touch("touchEnd");
        await session.detach();
        assert.equal(Math.round((await me.squarePixels()) / whole), 3);
    });
}
