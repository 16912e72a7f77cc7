// Times what is not a gesture, and weighs what the pages load.
import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { DIST, settled } from "../tests/browser/site.js";
import { scene } from "./scenes.js";
import { table } from "./table.js";

async function timed(work) {
  const began = performance.now();
  await work();
  return (performance.now() - began).toFixed(0);
}

export async function breadth(page, open) {
  const row = table("Errands", "What", "Size", "Time (ms)");
  for (const n of [100, 4000, 500_000]) {
    await row(["Import a table", `${n} rows`], async () => {
      const { x, y } = scene({ n });
      const csv = `x,y\n${x.map(([value], i) => `${value.toPrecision(12)},${y[i].toPrecision(12)}`).join("\n")}`;
      await open(scene({ n: 5 }));
      const file = await page.evaluateHandle((csv) => new File([csv], "table.csv"), csv);
      const drop = (file) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(file);
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
      };
      return [await timed(() => page.evaluate(drop, file).then(() => settled(page)))];
    });
  }
  for (const n of [20, 1000]) {
    await row(["Open a link, from a blank tab", `${n} points`], async () => {
      await open(scene({ n }));
      await page.waitForURL(/#scene=/);
      const link = page.url();
      await page.goto("about:blank");
      return [await timed(() => page.goto(link).then(() => settled(page)))];
    });
  }
  for (const n of [1000, 4000]) {
    await row(["Choose λ for me", `${n} points, Laplace`], async () => {
      await open(scene({ n, kernel: { type: "laplace", length: 0.3 }, views: ["expansion"] }));
      return [await timed(() => page.getByRole("button", { name: "Choose for me" }).click().then(() => settled(page)))];
    });
  }
  for (const n of [20, 4000]) {
    let opened;
    for (const name of ["Export fit", "fitted values as CSV", "Python script", "expansion as SVG", "expansion as PNG"]) {
      await row([name, `${n} points, Matérn`], async () => {
        opened ??= await open(scene({ n, kernel: { type: "matern32", length: 0.15 } }));
        const button = page.getByRole("button", { name, includeHidden: true });
        return [await timed(() => Promise.all([page.waitForEvent("download"), button.dispatchEvent("click")]))];
      });
    }
  }
  for (const name of ["from-kernel-to-space", "three-losses"]) {
    await row(["Bring every figure of a chapter to life", name], async () => {
      const read = async () => {
        await page.goto(`${name}.html`);
        for (const figure of await page.locator("figure[data-figure]").all()) {
          await figure.evaluate((element) => (element.closest(".beside") ?? element).scrollIntoView());
          await figure.locator("canvas").first().waitFor();
          await settled(page);
        }
      };
      return [await timed(read)];
    });
  }
}

export async function weight(page) {
  const row = table("Weight", "What", "KB, gzipped");
  const size = (...files) => Math.round(files.reduce((sum, file) => sum + gzipSync(readFileSync(path.join(DIST, file))).length, 0) / 1000);
  const release = readdirSync(DIST).find((name) => name.startsWith("release-"));
  const inRelease = (pattern) => readdirSync(path.join(DIST, release)).filter((name) => pattern.test(name)).map((name) => `${release}/${name}`);
  const chapters = readdirSync(DIST).filter((name) => name.endsWith(".html") && readFileSync(path.join(DIST, name), "utf8").includes('<body class="chapter"'));
  const range = (sizes) => [`${Math.min(...sizes)} to ${Math.max(...sizes)}`];
  await row(["A chapter and the style sheet"], () => range(chapters.map((name) => size(name, ...inRelease(/^style/)))));
  await row(["Its stills, which follow"], () => range(chapters.map((name) => size(...inRelease(new RegExp(`^${name.slice(0, -5)}-\\d+\\.svg`))))));
  await row(["All that the lab has loaded when it is live, but fonts"], async () => {
    const loaded = new Set();
    await page.goto("about:blank");
    page.on("request", (request) => loaded.add(request.url().match(/(release-\w+\/)?[^/]*$/)[0]));
    await page.goto("lab.html").then(() => settled(page));
    return [size(...[...loaded].filter((name) => !name.endsWith(".woff2")))];
  });
  await row(["The clerk, on first use"], () => [size(...inRelease(/^clerk/))]);
  await row(["All six fonts"], () => [size(...inRelease(/woff2$/))]);
}
