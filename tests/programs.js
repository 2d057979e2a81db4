// Finds and starts the two programs that the tests and the benchmark drive.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";

export const repository = path.dirname(import.meta.dirname);
const binary = process.env.PORTCOST_BIN ?? path.join(repository, "target", "debug", "portcost");

function findBrowser(variable, names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = process.env[variable] ?? candidates.find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on the PATH. Install it, or set ${variable} to its path.`);
  return found;
}

export const launchOptions = {
  executablePath: findBrowser("PORTCOST_CHROMIUM", ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]),
  args: ["--disable-gpu", "--disable-quic"],
};

export const findFirefox = () => findBrowser("PORTCOST_FIREFOX", ["firefox", "firefox-esr"]);

/** Runs portcost and gives its standard output. */
export function portcost(...args) {
  return execFileSync(binary, args, { encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
}

/** Serves the app on a free port. */
export async function serve(...args) {
  const server = spawn(binary, ["serve", "--listen", "127.0.0.1:0", ...args]);
  const exited = once(server, "exit");
  const url = await new Promise((resolve, reject) => {
    let said = "";
    const listen = (text) => {
      said += text;
      const address = /http:\/\/127\.0\.0\.1:\d+(?=\D)/.exec(said);
      if (address) resolve(`${address[0]}/`);
    };
    server.stdout.on("data", listen);
    server.stderr.on("data", listen);
    exited.then(() => reject(new Error(`portcost serve stopped: ${said}`)), reject);
  });
  const stop = async () => {
    server.kill();
    await exited;
  };
  return { url, stop };
}
