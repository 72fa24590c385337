// Uses a page as a person would: by the words and the places of what is on the screen.

import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";

const PATIENCE_MS = 5000;

export class Visitor {
    constructor(page, touches) {
        this.page = page;
        this.touches = touches;
    }

    /** The middle of the button, tab or toggle with these words, which nothing may cover. */
    placeOf(name) {
        return this.page.evaluate((wanted) => {
            const wordsOn = (it) => it.getAttribute("aria-label") ?? it.textContent;
            const control = [...document.querySelectorAll("button, .toggles label")].find(
                (it) => wordsOn(it).replace(/\s/g, " ") === wanted && it.checkVisibility(),
            );
            if (!control) throw new Error(`no control says "${wanted}"`);
            if (control.closest("#more")) control.scrollIntoView({ block: "nearest" });
            const { left, top, width, height } = control.getBoundingClientRect();
            const middle = [Math.round(left + width / 2), Math.round(top + height / 2)];
            if (control.contains(document.elementFromPoint(...middle))) return middle;
            throw new Error(`"${wanted}" is out of sight`);
        }, name);
    }

    /** By mouse even on a phone, where taps as quick as these would be double taps. */
    async press(...names) {
        for (const name of names) await this.page.mouse.click(...(await this.placeOf(name)));
    }

    /** The middle of a square on the screen; x and y may be fractions. */
    placeOfSquare(x, y) {
        return this.page.evaluate(
            (at) => {
                const paper = document.getElementById("paper");
                const box = paper.getBoundingClientRect();
                const side = box.width / paper.getBBox().width;
                const left = Math.round(box.left + (at.x + 0.5) * side);
                const top = Math.round(box.bottom - (at.y + 0.5) * side);
                if (document.elementFromPoint(left, top)?.id === "board") return [left, top];
                throw new Error(`(${at.x}, ${at.y}) is out of sight`);
            },
            { x, y },
        );
    }

    /** Clicks or taps a place on the screen. */
    async point(left, top) {
        if (this.touches) await this.page.touchscreen.tap(left, top);
        else await this.page.mouse.click(left, top);
    }

    async pick(x, y) {
        await this.point(...(await this.placeOfSquare(x, y)));
    }

    /** Each is a key, or one with another held down: "Shift+Tab". */
    async type(...keys) {
        const { keyboard } = this.page;
        for (const chord of keys) {
            const [, held, key] = chord.match(/^(?:(\w+)\+)?(.+)$/);
            if (held) await keyboard.down(held);
            await keyboard.press(key);
            if (held) await keyboard.up(held);
        }
    }

    /** Sets the system's preferences, in Chromium. Each visit starts with these defaults. */
    prefers({ colorScheme = "light", reducedMotion = "reduce" } = {}) {
        return this.page.emulateMediaFeatures([
            { name: "prefers-color-scheme", value: colorScheme },
            { name: "prefers-reduced-motion", value: reducedMotion },
        ]);
    }

    /** Types over one of the number fields. */
    async fill(heap, text) {
        await this.page.evaluate((id) => document.getElementById(id).focus(), `heap-${heap}`);
        await this.type("Control+a", "Backspace", ...text);
    }

    /** Waits until the status, which a screen reader hears, has these words. Gives all of them. */
    async hears(text) {
        const deadline = Date.now() + PATIENCE_MS;
        for (;;) {
            const [status] = await this.texts("[role=status]");
            if (status.includes(text)) return status;
            assert.ok(Date.now() < deadline, `expected "${text}" in "${status}"`);
            await setTimeout(20);
        }
    }

    /** The visible text of each match, with plain spaces. */
    texts(selector) {
        return this.page.evaluate(
            (wanted) =>
                [...document.querySelectorAll(wanted)]
                    .filter((it) => it.checkVisibility())
                    .map((it) => (it.innerText ?? it.textContent).replace(/\s+/g, " ").trim()),
            selector,
        );
    }

    /** The squares that a layer of the picture covers, as "x,y", sorted by x and then y. */
    squares(layer) {
        return this.page.evaluate((id) => {
            const [paper, path] = ["paper", id].map((it) => document.getElementById(it));
            const size = paper.getBBox().width;
            const covered = [];
            for (let x = 0; x < size; x++) {
                for (let y = 0; y < size; y++) {
                    if (path.isPointInFill(new DOMPoint(x + 0.5, y + 0.5))) {
                        covered.push(`${x},${y}`);
                    }
                }
            }
            return covered;
        }, `${layer}-layer`);
    }

    /** Each arrow on the board, as "x,y to x,y". */
    arrows() {
        return this.page.evaluate(() =>
            [...document.querySelectorAll("#arrows path")].map((arrow) =>
                [0, arrow.getTotalLength()]
                    .map((length) => arrow.getPointAtLength(length))
                    .map(({ x, y }) => `${Math.floor(x)},${Math.floor(y)}`)
                    .join(" to "),
            ),
        );
    }

    /** A square's width on the screen. */
    squarePixels() {
        return this.page.evaluate(() => {
            const paper = document.getElementById("paper");
            return paper.getBoundingClientRect().width / paper.getBBox().width;
        });
    }

    /** From here on, the page's timers run only in wait(). */
    stopClock() {
        return this.page.evaluate(() => {
            window.timers = new Map();
            let count = 0;
            window.setTimeout = (action) => window.timers.set(++count, action) && count;
            window.clearTimeout = (timer) => window.timers.delete(timer);
        });
    }

    /** Runs the timers, and those that they set, until there are none. */
    wait() {
        return this.page.evaluate(() => {
            for (const [timer, action] of window.timers) {
                window.timers.delete(timer);
                action();
            }
        });
    }
}
