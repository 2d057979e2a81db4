// Dropping, picking and pasting input, and its preview.

import { readFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import {
  button, drop, expect, expectAccessible, field, goTo, inRepository, messages, openExample, savedScenario, settled, test,
} from "./harness.js";
import { choose, dialog, dropFromDisk, paste, sample, written } from "./importing.js";

function uploads(page) {
  const urls = [];
  page.on("request", (request) => request.method() !== "GET" && urls.push(new URL(request.url()).pathname));
  return urls;
}

test("a dropped folder and profile become a workload, and nothing is uploaded", async ({ page }) => {
  const sent = uploads(page);
  await openExample(page);
  await dropFromDisk(page, [sample("solver/src"), sample("solver/h100/ncu-details.csv")]);
  await expect(dialog(page)).toContainText("11 matched to the profile");
  await expect(dialog(page)).toContainText("2 from libraries");
  await field(dialog(page), "Ran on").selectOption("nvidia-h100-sxm");
  await expect(dialog(page)).toContainText("on H100");
  await expectAccessible(page);
  await button(page, "Add the workload").click();
  await expect(messages(page)).toContainText("Added as “src”");
  await expect(field(page, "Name")).toBeFocused();
  const shares = await page.getByLabel(/^GPU time, row/).evaluateAll((cells) => {
    return cells.map((cell) => ({ text: cell.value, isWhole: cell.scrollWidth <= cell.clientWidth }));
  });
  expect(shares).toContainEqual({ text: "15.25", isWhole: true });
  expect(shares.filter(({ isWhole }) => !isWhole)).toEqual([]);

  const [workload] = (await savedScenario(page)).workloads;
  expect([workload.name, workload.profiled_on, workload.libraries]).toEqual(["src", "nvidia-h100-sxm", ["cublas", "cufft"]]);
  const stencil = workload.kernels.find(({ name }) => name === "field::stencil7");
  expect([stencil.file, stencil.time_share]).toEqual(["field.cuh", expect.closeTo(0.1525, 3)]);
  expect(sent).toEqual([]);
});

test("later profiles join the workload that has their kernels, and a candidate's measures it", async ({ page }) => {
  await openExample(page);
  await choose(page, "Choose a folder", sample("solver/src"));
  await button(page, "Add the workload").click();
  await choose(page, "Choose files", sample("solver/h100/ncu-raw.csv"));
  await button(page, "Update the workload").click();
  await drop(page, sample("solver/h200/ncu-time-only.csv"));
  await field(dialog(page), "Ran on").selectOption("nvidia-h200-sxm");
  await expect(dialog(page)).toContainText("measures the H200");
  await button(page, "Update the workload").click();

  const { workloads } = await savedScenario(page);
  expect(workloads.map(({ kernels, profiled_on }) => [kernels.length, profiled_on])).toEqual([[13, "nvidia-h100-sxm"]]);
  const [{ sku, time_ns, baseline_time_ns }] = workloads[0].measured;
  expect([sku, baseline_time_ns > time_ns]).toEqual(["nvidia-h200-sxm", true]);
});

test("of two cards' traces, the user says which is today's", async ({ page }) => {
  await openExample(page);
  const packed = written("h200.json.gz", gzipSync(readFileSync(sample("train/h200/torch-trace.json"))));
  await choose(page, "Choose files", [packed, sample("train/h100/torch-trace.json")]);
  await field(dialog(page), "The work runs today on").selectOption("nvidia-h100-sxm");
  await expect(dialog(page)).toContainText("h200.json.gz measures the H200");
});

test("code that was set aside can be counted, and ignored files are not read", async ({ page }) => {
  const kernel = (name) => `__global__ void ${name}(float *x) { x[0] = 1; }\n`;
  written("app/third_party/lib/lib.cu", kernel("borrowed"));
  written("app/generated/old.cu", kernel("stale"));
  written("app/main.cu", kernel("own"));
  const folder = path.dirname(written("app/.gitignore", "generated/\n"));
  await openExample(page);
  await dropFromDisk(page, [folder]);
  await expect(dialog(page).getByRole("rowheader")).toHaveText(["own"]);
  await dialog(page).getByRole("checkbox", { name: /third_party/ }).check();
  await expect(dialog(page).getByRole("rowheader")).toHaveText(["own", "borrowed"]);
  await expect(dialog(page).getByRole("checkbox")).toBeFocused();
});

test("a folder too deep to search is named, not passed over", async ({ page }) => {
  written(`deep/${"d/".repeat(41)}far.cu`, "__global__ void far() {}\n");
  const folder = path.dirname(written("deep/near.cu", "__global__ void near() {}\n"));
  await openExample(page);
  await dropFromDisk(page, [folder]);
  await expect(dialog(page).getByRole("rowheader")).toHaveText(["near"]);
  await expect(dialog(page)).toContainText("more than 40 folders deep");
});

test("pasted quotes wait for the answers that they need", async ({ page }) => {
  await openExample(page, "Options");
  await button(page, "Paste cells").click();
  await dialog(page).getByRole("textbox").fill("GPU\tGPUs per node\tPrice\nMI300X\t8\t235.000\n");
  await button(page, "Read the cells").click();
  await expect(dialog(page)).toContainText("Is 235.000 235 or 235000?");
  await expect(button(dialog(page), "Add")).toBeDisabled();
  await expectAccessible(page);
  await dialog(page).getByRole("radio", { name: /decimal comma/ }).check();
  await dialog(page).getByRole("radio", { name: "One machine", exact: true }).check();
  await button(page, "Add 1 option").click();
  expect((await savedScenario(page)).options).toMatchObject([{ sku: "amd-mi300x", cards_per_node: 8, node_price: 235000 }]);
});

test("quotes are previewed in the currency that they will have, not in an example's", async ({ page }) => {
  await openExample(page, "Options");
  await button(page, "University").click();
  await expect(field(page, "Currency")).toHaveValue("EUR");
  await drop(page, written("quotes.csv", "GPU,GPUs per node,Price per node\nMI300X,8,235000\n"));
  await expect(dialog(page)).toContainText("$235,000");
  await button(page, "Add 1 option").click();
  await expect(field(page, "Machine price")).toHaveAccessibleDescription(/USD/);
});

test("cells pasted into the kernel table need no header", async ({ page }) => {
  await openExample(page);
  await drop(page, written("kernels.csv", "Kernel;Time share\nstencil;60 %\n"));
  await button(page, "Add the workload").click();
  await paste(page.locator("tbody input").first(), "halo\t3\trewrite\t12,5 %\n");
  await button(page, "Update the workload").click();
  expect((await savedScenario(page)).workloads[0].kernels).toEqual([
    { name: "stencil", time_share: 0.6, origin: "table" },
    { name: "halo", count: 3, class: "rewrite", time_share: 0.125, typed: ["count", "class", "time_share"] },
  ]);
});

test("a file that cannot be read says why, and costs only itself", async ({ page }) => {
  const sent = uploads(page);
  await page.setViewportSize({ width: 360, height: 740 });
  await openExample(page);
  const files = [written("run.ncu-rep", "NVR\0\x02\0"), written("quote.pdf", "%PDF-1.7\n"), sample("solver/h100/ncu-raw.csv")];
  await choose(page, "Choose files", files);
  await expect(dialog(page).getByRole("alert")).toContainText(["ncu --import", "is a PDF"]);
  await expect(dialog(page)).toContainText("11 without source");
  await expect(button(page, "Add the workload")).toBeInViewport();
  expect(sent).toEqual([]);
});

test("a long profile shows its progress, and cancelling changes nothing", async ({ page }) => {
  await openExample(page);
  const before = await savedScenario(page);
  const dataTransfer = await page.evaluateHandle(() => {
    const rows = new Blob(["1000,1,step\n".repeat(100_000)]);
    const transfer = new DataTransfer();
    transfer.items.add(new File(["Total Time (ns),Instances,Name\n", ...Array(400).fill(rows)], "long.csv"));
    return transfer;
  });
  await page.getByRole("main").dispatchEvent("drop", { dataTransfer });
  await expect(dialog(page).getByRole("status")).toHaveText("Reading long.csv…");
  await expect.poll(() => dialog(page).getByRole("progressbar").evaluate((bar) => bar.value)).toBeGreaterThan(0);
  const reader = page.workers().find((worker) => worker.url().includes("import"));
  await Promise.all([reader.waitForEvent("close"), button(page, "Cancel").click()]);
  expect(await savedScenario(page)).toEqual(before);
});

test("a TOML scenario opens, and a faulty one says where the fault is", async ({ page }) => {
  await openExample(page);
  await drop(page, written("faulty.toml", 'format = "portcost-scenario/1"\ndemnad = 3\n'));
  await expect(dialog(page).getByRole("alert")).toContainText("Did you mean demand?");
  await page.keyboard.press("Escape");
  await drop(page, inRepository("public/examples/h200-tco.toml"));
  await expect(page).toHaveURL(/#\/decision$/);
  expect((await savedScenario(page)).options.map(({ sku }) => sku)).toEqual(["nvidia-h200-sxm"]);
});

test("only portcost's own PDF goes to the server, which gives its scenario back", async ({ page }) => {
  await openExample(page, "Decision");
  await settled(page);
  const saved = await savedScenario(page);
  await goTo(page, "Workload");
  const sent = uploads(page);
  const report = await page.request.post("api/v1/report.pdf", { data: { ...saved, title: "From the PDF" } });
  await drop(page, written("report.pdf", await report.body()));
  await expect(page).toHaveURL(/#\/decision$/);
  expect((await savedScenario(page)).title).toBe("From the PDF");
  expect(sent).toEqual(["/api/v1/scenario"]);
});
