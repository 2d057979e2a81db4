// A screen of its own with a file manager on it. Firefox lets no automation hand it a folder, so
// the test drags one there with the mouse.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import path from "node:path";

/** The file manager stands to the right of the browser's window, and this is its first icon. */
const MANAGER_LEFT = 1400;
const ICON = { x: MANAGER_LEFT + 205, y: 110 };
const DROP = { x: 500, y: 450 };
const STEPS = 12;

/** `folder` has to be alone in its parent. */
export async function startDesktop(folder, home) {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "2100x900x24", "-nolisten", "tcp"]);
  const [display] = await once(screen.stdout, "data");
  mkdirSync(home, { recursive: true });
  const env = { PATH: process.env.PATH, HOME: home, DISPLAY: `:${String(display).trim()}`, LANG: "C.UTF-8" };
  const manager = spawn("pcmanfm", ["--no-desktop", path.dirname(folder)], { env, stdio: "ignore" });
  const xdotool = (...args) => execFileSync("xdotool", args.map(String), { env, encoding: "utf8", timeout: 30_000 });
  const title = `^${path.basename(path.dirname(folder))}$`;
  xdotool("search", "--sync", "--onlyvisible", "--name", title, "windowmove", "--sync", MANAGER_LEFT, 0);
  return {
    env,
    /** Picks the folder up, and holds it over the browser. */
    drag() {
      xdotool("mouseup", 1, "sleep", 0.5, "mousemove", ICON.x, ICON.y, "sleep", 0.2, "mousedown", 1);
      for (let step = 1; step <= STEPS; step++) {
        const [x, y] = ["x", "y"].map((axis) => Math.round(ICON[axis] + ((DROP[axis] - ICON[axis]) * step ** 2) / STEPS ** 2));
        xdotool("mousemove", x, y, "sleep", 0.1);
      }
    },
    drop: () => xdotool("mousemove_relative", 5, 5, "sleep", 0.5, "mouseup", 1),
    stop() {
      manager.kill();
      screen.kill();
    },
  };
}
