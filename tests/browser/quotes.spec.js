// Price lists, from the paste to the options.

import { twoQuotes } from "../scenarios.js";
import { button, download, expect, expectAccessible, field, goTo, openScenario, pdfText, savedScenario, settled, test } from "./harness.js";
import { dialog, pasteText } from "./importing.js";

const empty = { ...twoQuotes, options: [] };
const answer = (page, question, name) => dialog(page).getByRole("group", { name: question }).getByRole("radio", { name }).first().check();

async function added(page) {
  await page.getByRole("button", { name: /^Add \d+ option/ }).click();
  await expect(page.locator("[id='options[0]']")).toBeFocused();
  return (await savedScenario(page)).options;
}

test("the form's own labels are headers", async ({ page }) => {
  await openScenario(page, empty);
  await pasteText(page, "Card, Machine price, Cards per machine, Machines\nH200 SXM, 330000, 8, 4\n");
  expect(await added(page)).toEqual([{ sku: "nvidia-h200-sxm", cards_per_node: 8, nodes: 4, node_price: 330000 }]);
});

test("columns in any language are assigned by hand", async ({ page }) => {
  await openScenario(page, empty);
  await pasteText(page, "Beschleunigertyp;Bestückung;Angebotssumme je Einheit\nMI300X;8;235000\n");
  await expect(dialog(page).getByRole("alert")).toContainText("assign");
  await expectAccessible(page);
  const fields = { Beschleunigertyp: "Card", Bestückung: "Cards per machine", "Angebotssumme je Einheit": "Machine price" };
  for (const [header, label] of Object.entries(fields)) {
    await field(dialog(page), header).focus();
    await field(dialog(page), header).selectOption({ label });
    await expect(dialog(page).getByRole("status")).toContainText("Nothing has changed yet");
    await expect(field(dialog(page), header)).toBeFocused();
  }
  expect(await added(page)).toEqual([{ sku: "amd-mi300x", cards_per_node: 8, node_price: 235000 }]);
});

test("a rent and a purchase in one column are told apart", async ({ page }) => {
  await openScenario(page, empty);
  await pasteText(page, 'GPU,GPUs per node,Price\nH200 SXM,8,"$315,000"\nH100 SXM,8,$2.49/hr\n');
  await answer(page, "$315,000", "One machine");
  await answer(page, "$2.49/hr", "One card");
  expect(await added(page)).toMatchObject([{ node_price: 315000 }, { card_hour_price: 2.49 }]);
});

test("a quantity beside a price per GPU, and GPUs beside servers, are not machines", async ({ page }) => {
  await openScenario(page, empty);
  await pasteText(page, "GPU,GPUs per node,Qty,Price per GPU\nL40S,4,32,7400\n");
  await answer(page, "Qty", "Cards");
  expect(await added(page)).toMatchObject([{ cards_per_node: 4, nodes: 8, card_price: 7400 }]);
  await button(page, "Undo").click();
  await pasteText(page, "GPU,GPUs,Servers,Price per server\nH200 SXM,32,4,330000\n");
  expect(await added(page)).toMatchObject([{ cards_per_node: 8, nodes: 4, node_price: 330000 }]);
});

test("a bare dollar is asked about, and what was left out reaches the PDF", async ({ page }) => {
  await openScenario(page, { ...empty, currency: "CAD" });
  await pasteText(page, "GPU,GPUs per node,Price per node,Warranty\nH200 SXM,8,$450000,none\nZ9000,8,$300000,none\n");
  await answer(page, "$", /CAD/);
  expect(await added(page)).toMatchObject([{ node_price: 450000 }]);
  await goTo(page, "Decision");
  await settled(page);
  await expect(page.getByText("To supply first")).toBeVisible();
  for (const text of [await page.locator("body").innerText(), pdfText(await download(page, "PDF for purchasing"))]) {
    expect(text).toContain("“Z9000”");
    expect(text).toContain("“Warranty”");
  }
});

test("a name that could be several cards is chosen in the preview", async ({ page }) => {
  await openScenario(page, empty);
  await pasteText(page, "GPU,GPUs per node,Price per GPU-hour\nH100,8,2.50\nL40S,4,0.90\n");
  await expect(button(page, "Add 1 option")).toBeEnabled();
  await field(dialog(page), "“H100” is").selectOption("nvidia-h100-sxm");
  await expect(button(page, "Add 2 options")).toBeEnabled();
  expect(await added(page)).toMatchObject([{ sku: "nvidia-h100-sxm", card_hour_price: 2.5 }, { sku: "nvidia-l40s" }]);
  expect((await savedScenario(page)).unread_quotes).toBeUndefined();
});
