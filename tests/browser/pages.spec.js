// The home page and the chapters.
import { readFile, readdir } from "node:fs/promises";
import { homedir } from "node:os";
import { PAGES, button, drag, equations, expect, middle, numbers, picture, reach, test } from "./fixtures.js";
import { DIST, settled } from "./site.js";

const CHAPTER = "one-weight-per-example.html";

/** Moves whatever a figure offers first: a handle, a slider, a turn of the picture, or a choice. */
async function disturb(page, figure) {
  const handle = figure.locator(".handle:not(.wide)").first();
  if (await handle.count()) {
    const [x, y] = await middle(handle);
    const [centreX, centreY] = await middle(figure.locator(".live .board:has(.handle:not(.wide))").first());
    return drag(page, [x, y], [x < centreX ? 25 : -25, y < centreY ? 25 : -25]);
  }
  const slider = figure.getByRole("slider").first();
  if (await slider.count()) await slider.press((await slider.evaluate((input) => input.value === input.min)) ? "End" : "Home");
  else if (await figure.locator(".handle").count()) await figure.locator(".handle").first().press("Shift+ArrowRight");
  else await figure.locator('[aria-pressed="false"], [type="checkbox"]').first().click();
  await settled(page);
}

for (const file of PAGES) {
  test(`${file} has no raw TeX or dead link, and its figures and goals work`, async ({ page, request }) => {
    test.slow();
    await page.goto(file);
    await settled(page);
    await page.locator("details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
    await page.locator("pre").evaluateAll((all) => all.forEach((code) => code.remove()));
    expect(await page.locator("body").innerText()).not.toMatch(/[$\\«]|\{\{|:::|\*\*|\]\(|7391028/);
    for (const link of new Set(await page.locator("a[href]").evaluateAll((links) => links.map((link) => link.href)))) {
      const [response, id] = [await request.get(link), new URL(link).hash.slice(1)];
      expect(response.status(), link).toBe(200);
      if (id && !link.includes("lab.html")) expect((await response.text()).includes(`id="${id}"`), link).toBe(true);
    }
    for (const figure of await page.locator("figure:has(figcaption)").all()) {
      await reach(page, figure);
      // A step of the passage may have been set off on the way here.
      await button(figure, "Reset").click();
      await reach(page, figure);
      const [before, id] = [await picture(figure), await figure.getAttribute("id")];
      await expect(figure.locator(".problem"), id).toHaveCount(0);
      // The still's numbers were computed natively, with its picture. Only round-off may differ.
      const said = async (kind) => (await figure.locator(`.${kind} .equations math:not(:has(.aside))`).allTextContents()).filter((text) => !text.includes("×10⁻¹"));
      expect(await said("live"), `${id} loads with its numbers`).toEqual(await said("still"));
      await disturb(page, figure);
      expect((await picture(figure)) === before, `${id} changes`).toBe(false);
      await button(figure, "Reset").click();
      await settled(page);
      expect((await picture(figure)) === before, `${id} resets`).toBe(true);
    }
    for (const exercise of await page.locator("[data-goal]").all()) {
      await expect(exercise.locator(".verdict")).toHaveText("Not there yet.");
      await exercise.getByRole("link", { name: "Show this in the figure" }).click();
      await expect(exercise.locator(".verdict")).toContainText("That does it");
    }
    await page.setViewportSize({ width: 390, height: 844 });
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth), "width on a phone").toBe(390);
  });
}

for (const file of ["index.html", "lab.html", CHAPTER]) {
  test(`${file} forbids requests to other origins`, async ({ page, site, faults }) => {
    await page.goto(file);
    // The test's own server, under a name that makes it another origin.
    const elsewhere = site.url.replace("127.0.0.1", "localhost");
    const violated = await page.evaluate((url) => {
      fetch(url, { mode: "no-cors" }).catch(() => {});
      return new Promise((resolve) => addEventListener("securitypolicyviolation", (event) => resolve(event.violatedDirective)));
    }, elsewhere);
    expect(violated).toBe("connect-src");
    await settled(page);
    expect(faults.splice(0).filter((fault) => !fault.includes(elsewhere))).toEqual([]);
  });
}

test("what chapter 1 says of overfitting is what its figure shows", async ({ page }) => {
  await page.goto(CHAPTER);
  const figure = page.locator("#workbench");
  const errors = async (phrase) => {
    await reach(page, figure);
    await page.getByRole("link", { name: phrase }).click();
    await settled(page);
    const [solid, hollow] = numbers((await equations(figure)).replace(/\S+×10⁻\S+?(?=error)/, "0"));
    return { solid, hollow };
  };
  const good = await errors("in between");
  const tiny = await errors("make λ tiny");
  expect(tiny.solid).toBeLessThan(good.solid / 3);
  expect(tiny.hollow).toBeGreaterThan(2 * good.hollow);
  const narrow = await errors("Very narrow bumps");
  expect([narrow.solid < good.solid, narrow.hollow > 2 * good.hollow]).toEqual([true, true]);
  for (const phrase of ["make λ large", "Very wide bumps"]) {
    const { solid, hollow } = await errors(phrase);
    expect([solid > 3 * good.solid, hollow > 2 * good.hollow], phrase).toEqual([true, true]);
  }
});

test("weights set by hand do not beat the fit", async ({ page }) => {
  await page.goto(CHAPTER);
  const figure = page.locator("#by-hand");
  await reach(page, figure);
  await page.getByRole("link", { name: "as tall as its point" }).click();
  await settled(page);
  const [error, penalty, score, best] = numbers(await equations(figure));
  expect(error + penalty).toBeCloseTo(score, 2);
  expect(score).toBeGreaterThan(1.5 * best);
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("a chapter has its formulas and a still of each figure", async ({ page }) => {
    await page.goto(CHAPTER);
    await expect(page.locator(".display math").first()).toBeVisible();
    for (const figure of await page.locator("figure").all()) {
      await expect.poll(async () => (await figure.locator("svg > use").first().boundingBox())?.width).toBeGreaterThan(200);
    }
  });
});

test("the programs do not name the folder that they were built in", async () => {
  const programs = (await readdir(DIST, { recursive: true })).filter((name) => name.endsWith(".wasm"));
  expect(programs).toHaveLength(2);
  for (const name of programs) expect((await readFile(`${DIST}/${name}`)).includes(`${homedir()}/.cargo`)).toBe(false);
});
