// Which browser the cases run in, and which of them run. Firefox is slow to start and to drive, so
// scripts/test gives it only a sample. Node's own filter would report the rest as skipped.

import { test as register } from "node:test";

/** Firefox is driven by WebDriver BiDi, through which the tests neither touch nor emulate. */
export const IS_CHROMIUM = process.env.WYTHOFF_BROWSER !== "firefox";

/** A case that is in the sample too. */
export function sampleTest(name, body) {
    register(name, body);
}

export function test(name, body) {
    if (!process.env.WYTHOFF_SAMPLE) register(name, body);
}
