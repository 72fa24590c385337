// Makes pages with the program under test, in a folder that lasts as long as the tests.

import { execFileSync } from "node:child_process";
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const PROGRAM = process.env.WYTHOFF ?? join(import.meta.dirname, "../../build/wythoff");

const folder = mkdtempDisposableSync(join(tmpdir(), "wythoff-page-"));
process.on("exit", () => folder.remove());

/** Runs `wythoff page OPTIONS`, and gives the file's path. An option with spaces needs a list. */
export function makePage(options) {
    const file = join(folder.path, "queen.html");
    const words = Array.isArray(options) ? options : options.split(" ").filter(Boolean);
    execFileSync(PROGRAM, ["page", "-o", file, ...words], { stdio: "pipe" });
    return file;
}
