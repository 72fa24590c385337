// Starts the browser that WYTHOFF_BROWSER names, chromium or firefox, cut off from the network.
// The tests share it and its tabs, as starting either costs more than a test.
// Every visit fails if the page logs anything, throws, or requests anything but its own file.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "puppeteer-core";
import { makePage } from "./program.js";
import { IS_CHROMIUM } from "./selection.js";
import { Visitor } from "./visitor.js";

/** Painting is much of what a test costs, so the usual window is a small one. */
export const WINDOW = { width: 800, height: 460 };
export const PHONE = { width: 360, height: 640 };

function findProgram(...names) {
    const folders = process.env.PATH.split(delimiter);
    const places = names.flatMap((name) => folders.map((folder) => join(folder, name)));
    return places.find(existsSync) ?? assert.fail(`${names[0]} is not on PATH`);
}

function launchChromium() {
    return launch({
        executablePath: findProgram("chromium-headless-shell", "chromium"),
        headless: "shell",
        pipe: true,
        args: [
            ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []), // root can't start it otherwise
            "--disable-component-update",
            "--disable-background-networking",
            "--disable-quic",
            "--disable-gpu",
            "--disable-software-rasterizer",
            "--in-process-gpu",
        ],
    });
}

function launchFirefox() {
    return launch({
        browser: "firefox",
        executablePath: findProgram("firefox-esr", "firefox"),
        args: ["--offline"],
        env: { ...process.env, MOZ_DISABLE_NONLOCAL_CONNECTIONS: "1" },
        extraPrefsFirefox: {
            "network.dns.disabled": true,
            "network.proxy.type": 0,
            "ui.prefersReducedMotion": 1,
            // These only save time: no spare process, no history, and no smooth anything.
            "dom.ipc.processPrelaunch.enabled": false,
            "browser.sessionhistory.max_total_viewers": 0,
            "browser.sessionhistory.max_entries": 2,
            "places.history.enabled": false,
            "layout.frame_rate": 30,
        },
    });
}

let browser;
const tabs = {};
let faults = [];
let visits = 0;

after(async () => (await browser)?.close());

async function openTab() {
    browser ??= IS_CHROMIUM ? launchChromium() : launchFirefox();
    // A context of its own is a window of its own, so that neither tab hides the other.
    const page = await (await (await browser).createBrowserContext()).newPage();
    if (IS_CHROMIUM) await page.setOfflineMode(true);
    page.on("console", (message) => faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("request", (request) => {
        const url = request.url();
        if (!request.isNavigationRequest() && !url.startsWith("data:")) faults.push(url);
    });
    // The last test's page must leave nothing behind for the next.
    await page.evaluateOnNewDocument(() => {
        if (performance.getEntriesByType("navigation")[0]?.type !== "navigate") return;
        if (location.protocol === "file:") sessionStorage.clear();
    });
    return page;
}

/** Opens `wythoff page OPTIONS` for the length of test `t`. */
export async function visit(t, options = "", { touch = false, ...screen } = WINDOW) {
    const page = await (tabs[touch] ??= openTab());
    faults = [];
    t.after(() => assert.deepEqual(faults, []));
    const me = new Visitor(page, touch);
    await page.setViewport({ ...screen, hasTouch: touch, isMobile: touch });
    if (IS_CHROMIUM) await me.prefers();
    await page.goto(`${pathToFileURL(makePage(options))}?visit=${++visits}`);
    return me;
}
