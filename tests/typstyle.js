// Checks that the PDF's templates are laid out as typstyle would. With --write, lays them out.

import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { format } from "@typstyle/typstyle-wasm-bundler";

const folder = path.join(import.meta.dirname, "../crates/documents/templates");

for (const name of readdirSync(folder).filter((name) => name.endsWith(".typ"))) {
  const file = path.join(folder, name);
  const text = readFileSync(file, "utf8");
  const formatted = format(text, { max_width: 120 });
  if (formatted === text) continue;
  if (process.argv.includes("--write")) {
    writeFileSync(file, formatted);
  } else {
    console.error(`${file} is not formatted. Run: ./test format`);
    process.exitCode = 1;
  }
}
