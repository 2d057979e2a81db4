// New files for a workload that is there already, and files that give none.

import { cpSync } from "node:fs";
import path from "node:path";
import { serve } from "../programs.js";
import { button, drop, expect, expectAccessible, field, group, openExample, savedScenario, settled, test, unfold } from "./harness.js";
import { choose, dialog, dropFromDisk, paste, sample, written } from "./importing.js";

const kernel = (name) => `__global__ void ${name}(float *x) { x[0] = 1; }\n`;
const changes = (page) => page.locator("#import-changes");
const source = (folder, text) => path.dirname(written(`${folder}/main.cu`, text));

async function addWorkload(page, files) {
  await openExample(page);
  await dropFromDisk(page, files);
  await button(page, "Add the workload").click();
  await expect(field(page, "Name")).toBeFocused();
}

async function workloadsAfterUpdate(page) {
  await button(page, "Update the workload").click();
  await expect(dialog(page)).toBeHidden();
  await expect(page.locator("[id='workloads[0]']")).toBeFocused();
  return (await savedScenario(page)).workloads;
}

test("changed source keeps corrections, and its preview lists the changes", async ({ page }) => {
  await addWorkload(page, [source("old/app", `#include <cufft.h>\n${kernel("stays")}${kernel("goes")}`)]);
  await field(page, "Lines of GPU code").fill("900");
  await page.getByRole("button", { name: /details of row 1/ }).click();
  await field(page, "Lines").fill("77");
  await page.getByRole("checkbox", { name: /FP64|double/i }).check();
  await dropFromDisk(page, [source("new/app", `#include <curand.h>\n${kernel("stays")}${kernel("comes")}`)]);
  await expect(changes(page)).toContainText(/Added.*comes.*cuRAND.*Removed.*goes.*cuFFT.*Kept.*Lines of GPU code.*stays: lines, features/);
  await expectAccessible(page);
  const kernels = [{ name: "stays", lines: 77, features: ["fp64"] }, { name: "comes", lines: 1 }];
  expect(await workloadsAfterUpdate(page)).toMatchObject([{ lines: 900, libraries: ["curand"], kernels }]);
  await expect(page.getByRole("main")).toContainText("Read from: app");
});

test("a profile that names no card is asked about, and says what it replaces", async ({ page }) => {
  await addWorkload(page, [sample("solver/src"), sample("solver/h100/ncu-raw.csv")]);
  await drop(page, sample("solver/h200/ncu-details.csv"));
  await expect(dialog(page).getByRole("alert")).toContainText("Which card");
  await expect(button(dialog(page), "Add")).toBeDisabled();
  await field(dialog(page), "Ran on").selectOption("nvidia-h100-sxm");
  await expect(changes(page)).toContainText(/Replaced.*from ncu-raw.csv on the H100 SXM, by .* from ncu-details.csv/);
  await field(dialog(page), "Ran on").selectOption("nvidia-h200-sxm");
  await expect(changes(page)).toContainText(/Added.*Measured speeds: H200/);
  await expect(changes(page)).not.toContainText("Replaced");
  await button(page, "Cancel").click();

  await drop(page, sample("train/h100/torch-trace.json"));
  await expect(button(page, "Add the workload")).toBeEnabled();
  await field(dialog(page), "Goes into").selectOption("0");
  await expect(changes(page)).toContainText(/Replaced.*from ncu-raw.csv.*from torch-trace.json/);
});

test("a profile inside a dropped folder is read, even one that git ignores", async ({ page }) => {
  const folder = path.dirname(written("solver/.gitignore", "*.csv\n"));
  cpSync(sample("solver/src"), path.join(folder, "src"), { recursive: true });
  cpSync(sample("solver/h100/ncu-raw.csv"), path.join(folder, "runs/monday.csv"));
  written("solver/runs/results.csv", "step,loss\n1,0.5\n");
  await openExample(page);
  await dropFromDisk(page, [folder]);
  await expect(dialog(page)).toContainText("11 matched to the profile");
  await expect(dialog(page).locator(".import-file strong")).toHaveText(["solver", "solver/runs/monday.csv"]);
});

test("a trace and a report join the code that they are about", async ({ page }) => {
  await addWorkload(page, [path.dirname(written("train/train.py", "import torch\nmodel.cuda()\n"))]);
  await drop(page, sample("train/h100/torch-trace.json"));
  expect(await workloadsAfterUpdate(page)).toHaveLength(1);
  await drop(page, written("freeze.txt", "numpy==2.1.3\ntorch==2.6.0\nflash-attn==2.7.4\n"));
  const [{ origins }, ...others] = await workloadsAfterUpdate(page);
  expect([origins.map(({ kind }) => kind), others]).toEqual([["source", "profile", "report"], []]);
});

test("an update needs no finished field, and stores no guess of the profile's card", async ({ page }) => {
  await addWorkload(page, [sample("solver/src"), sample("solver/h100/ncu-details.csv")]);
  await page.goto("./#/options");
  await field(page, "Card you use today").selectOption("nvidia-a100-sxm4-80gb");
  await page.goto("./#/workload");
  await field(page, "Memory per job").fill("4o");
  await dropFromDisk(page, [sample("solver/src")]);
  await expect(changes(page)).toContainText("Nothing");
  const workloads = await workloadsAfterUpdate(page);
  expect(workloads.map(({ memory_gb, profiled_on, kernels }) => [memory_gb, profiled_on, kernels.length])).toEqual([["4o", undefined, 13]]);
});

test("a changed example's kernels do not join one's own code", async ({ page }) => {
  await openExample(page);
  await field(page, "Class, row 1").selectOption("rewrite");
  await dropFromDisk(page, [source("app", kernel("own"))]);
  await button(page, "Add the workload").click();
  await expect(group(page, "app")).toBeVisible();
  expect((await savedScenario(page)).workloads).toMatchObject([{ name: "app", kernels: [{ name: "own" }] }]);
});

test("a column pasted into GPU time gives shares", async ({ page }) => {
  await addWorkload(page, [source("app", ["a", "b", "c"].map(kernel).join(""))]);
  await paste(field(page, "GPU time, row 1"), "20\n10\n5\n");
  const { kernels } = (await savedScenario(page)).workloads[0];
  expect(kernels.map(({ name, time_share }) => [name, time_share])).toEqual([["a", 0.2], ["b", 0.1], ["c", 0.05]]);
});

test("what is no workload is refused with its cause", async ({ page }) => {
  const picture = Buffer.from("\xff\xd8\xff\xe0\0\x10JFIF", "latin1");
  const photos = (folder, count) => path.dirname(Array.from({ length: count }, (_, index) => written(`${folder}/${index}.jpg`, picture))[0]);
  const cases = [
    [photos("holiday", 30), "no source code"],
    [photos("one", 1), "is a picture"],
    [written("empty.cu", ""), "only empty files"],
    [written("budget.csv", "Name,Category,Amount,Share\nRent,Home,900,45 %\nFood,Daily,400,20 %\n"), /kernel/i],
    [written("src.7z", Buffer.from("7z\xbc\xaf\x27\x1c", "latin1")), "is an archive"],
    [written("trace.json", '{"traceEvents": [{"ph": "X", "cat": "cpu_op", "name": "aten::a'), "cut short"],
  ];
  await openExample(page);
  for (const [file, cause] of cases) {
    await dropFromDisk(page, [file]);
    await expect(dialog(page).getByRole("alert")).toContainText(cause);
    await expect(button(dialog(page), "Add")).toBeDisabled();
    await button(page, "Cancel").click();
  }
});

test("folders are still read once the server has stopped", async ({ page, context, faults }) => {
  const server = await serve();
  try {
    const reader = context.waitForEvent("requestfinished", (request) => request.url().endsWith("worker_bg.wasm"));
    await page.goto(`${server.url}#/workload`);
    await Promise.all([settled(page), reader]);
  } finally {
    await server.stop();
  }
  await choose(page, "Choose a folder", sample("solver/src"));
  await button(page, "Add the workload").click();
  await drop(page, sample("solver/h100/ncu-raw.csv"));
  await button(page, "Update the workload").click();
  await unfold(page, "More about this workload");
  await expect(field(page, "Profiled on")).toHaveValue("nvidia-h100-sxm");
  await page.close();
  expect(faults.splice(0).filter((fault) => !fault.includes("ERR_CONNECTION"))).toEqual([]);
});

test("an open preview follows what another tab changes", async ({ page, context }) => {
  await addWorkload(page, [source("old/app", kernel("a") + kernel("b"))]);
  await expect(page.locator("#autosave")).toHaveText("Saved in this browser");
  await dropFromDisk(page, [source("new/app", kernel("a") + kernel("b") + kernel("c"))]);
  await expect(changes(page)).toContainText("Added");
  const second = await context.newPage();
  await second.goto("./#/workload");
  await field(second, "Lines of GPU code").fill("900");
  await expect(changes(page)).toContainText("Kept");
  expect(await workloadsAfterUpdate(page)).toMatchObject([{ lines: 900, kernels: [{}, {}, {}] }]);
});
