// The steps that the tests of importing share.

import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { button, inRepository, test } from "./harness.js";

export const sample = (name) => inRepository("tests/fixtures/samples", name);
export const dialog = (page) => page.getByRole("dialog", { name: "Import" });

export function written(name, content) {
  const file = test.info().outputPath(name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, content);
  return file;
}

export async function choose(page, label, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, label).click()]);
  await chooser.setFiles(files);
}

/** A drop from the operating system, which alone can carry a folder. */
export async function dropFromDisk(page, files) {
  const browser = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await browser.send("Input.dispatchDragEvent", { type, x: 200, y: 400, data: { items: [], files, dragOperationsMask: 1 } });
  }
}

export function paste(input, text) {
  return input.evaluate((element, cells) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", cells);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

export async function pasteText(page, text) {
  await button(page, "Paste cells").click();
  await dialog(page).getByRole("textbox").fill(text);
  await button(page, "Read the cells").click();
}
