// Times the built site through the page, and its peers in the same browser.
import { readFileSync } from "node:fs";
import os from "node:os";
import { chromium } from "@playwright/test";
import { launchOptions, openFile, serve, settled } from "../tests/browser/site.js";
import { breadth, weight } from "./breadth.js";
import { gesture, steps } from "./gestures.js";
import { peer } from "./peers.js";
import { VIEWS, scene } from "./scenes.js";
import { quantile, spread, table } from "./table.js";

const site = await serve();
const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: 1366, height: 650 }, serviceWorkers: "block", baseURL: site.url });
page.setDefaultTimeout(120_000);
console.log(`Chromium ${browser.version()}, ${os.cpus().length} cores of ${os.cpus()[0].model}`);

async function open(description) {
  await page.goto("about:blank");
  await page.goto("lab.html?timing");
  await settled(page);
  await page.evaluate(() => performance.clearMeasures());
  if (typeof description === "function") await description();
  else await openFile(page, description);
  await settled(page);
  return page.evaluate(() => performance.getEntriesByName("compute")[0].duration);
}

async function time(kind) {
  // The first pass is not counted: the browser is still compiling the WebAssembly on the same cores.
  await page.evaluate(gesture, { kind, seconds: 1 });
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () => (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  const [before, result] = [await busy(), await page.evaluate(gesture, { kind, seconds: 2 })];
  const frame = (1000 * ((await busy()) - before)) / result.steps;
  await session.detach();
  return { ...result, frame };
}

/** The WebAssembly memory of the page and its workers, and the page's JavaScript heap, in MB. */
async function memory() {
  const own = () => eval("wasm_bindgen")().then((exports) => exports.memory.buffer.byteLength);
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  const sizes = await Promise.all([page, ...page.workers()].map((scope) => scope.evaluate(own)));
  return (sizes.reduce((sum, size) => sum + size, (await session.send("Runtime.getHeapUsage")).usedSize) / 1e6).toFixed(0);
}

const peers = await serve();
const SCRIPTS = { "matrix.js": "ml-matrix/matrix.umd.js", "libsvm.js": "libsvm-js/dist/browser/wasm/libsvm.js", "libsvm.wasm": "libsvm-js/dist/browser/wasm/libsvm.wasm" };
peers.read = (name) =>
  SCRIPTS[name] ? readFileSync(new URL(`../node_modules/${SCRIPTS[name]}`, import.meta.url)) : '<script src="matrix.js"></script><script src="libsvm.js"></script>';

const ridge = (type, more) => ({ unpenalized: "none", kernel: { type, ...(more ?? { length: 0.08 }) } });
const hinge = { dimension: 2, loss: "hinge" };
const against = table("Peers", "Work", "n", "Step", "Target", "Ours (ms)", "p95", "Peer (ms)", "p95", "Ratio");
for (const [name, needs, n, targets] of [
  ["Ridge, Gaussian", ridge("gaussian"), 1000, { drag: 30, λ: 30, width: 10 }],
  ["Ridge, Matérn 3/2", ridge("matern32"), 1000, { drag: 30, λ: 30, width: 2.5 }],
  ["Ridge, Laplace, λ = 10⁻⁶", { ...ridge("laplace"), lambda: 1e-6 }, 1000, { drag: 30, λ: 30 }],
  ["Ridge, typed formula", ridge("formula", { text: "1/(1 + (r/0.1)^2)" }), 1000, { drag: 30, λ: 30 }],
  ["Hinge, 2-D", hinge, 200, { drag: 10 }],
  ["Hinge, 2-D", hinge, 1000, { drag: 10, width: 3 }],
]) {
  for (const [kind, target] of Object.entries(targets)) {
    await against([name, n, kind, `${target}×`], async () => {
      const description = scene({ n, ...needs });
      await open(description);
      const [file] = await Promise.all([page.waitForEvent("download"), page.getByText("Export fit").dispatchEvent("click")]);
      const { fitted } = JSON.parse(readFileSync(await file.path(), "utf8"));
      const { compute } = await time(kind);
      await page.goto(peers.url);
      const theirs = await page.evaluate(peer, { scene: description, kind });
      // libsvm-js gives only the sign of its function.
      const differs = (value, i) => (description.loss === "hinge" ? value * theirs.fitted[i] < -0.01 : Math.abs(value - theirs.fitted[i]) > 1e-7);
      if (fitted.some(differs)) throw new Error(`${name}: the peer has solved another problem`);
      return [...spread(compute), ...spread(theirs.times), `${(quantile(theirs.times, 0.5) / quantile(compute, 0.5)).toFixed(1)}×`];
    });
  }
}

const felt = ["Compute (ms)", "p95", "Draw (ms)", "Page (ms)", "Updates/s of each view", "Tasks over 50 ms"];
const cells = ({ compute, draw, frame, views, long }) => [...spread(compute), spread(draw)[0], frame.toFixed(1), views.map(Math.round).join(", "), long];
const gestures = table("Gestures", "Scene", "n", "Step", ...felt);
for (const dimension of [1, 2]) {
  for (const loss of ["squared", "logistic", "hinge"]) {
    for (const n of [200, 1000]) {
      for (const kind of ["drag", "λ"]) {
        await gestures([`${dimension}-D ${loss}`, n, kind], () => open(scene({ dimension, loss, n })).then(() => time(kind)).then(cells));
      }
    }
  }
}
const matern = { kernel: { type: "matern32", length: 0.15 } };
for (const kind of ["drag", "λ"]) {
  await gestures(["CO₂", 2225, kind], () => open(() => page.getByLabel("Mauna Loa").click()).then(() => time(kind)).then(cells));
}

const harder = table("Harder", "Scene", "n", "Step", ...felt);
for (const [name, n, kind, needs] of [
  ["1-D logistic, Laplace", 1000, "drag", { dimension: 1, loss: "logistic", kernel: { type: "laplace", length: 0.3 } }],
  ["1-D hinge, Laplace", 1000, "λ", { dimension: 1, loss: "hinge", kernel: { type: "laplace", length: 0.3 } }],
  ["2-D squared, Matérn", 1000, "drag", matern],
  ["2-D squared, narrow Matérn", 200, "drag", { kernel: { type: "matern52", length: 0.04 } }],
  ["2-D squared, periodic", 200, "drag", { kernel: { type: "periodic", length: 0.8, period: 0.37 } }],
  ["2-D logistic, degree 5", 1000, "λ", { loss: "logistic", kernel: { type: "polynomial", degree: 5, offset: 1 } }],
  ["2-D hinge, narrow Gaussian", 1000, "drag", { loss: "hinge", kernel: { type: "gaussian", length: 0.012 } }],
]) {
  await harder([name, n, kind], () => open(scene({ dimension: 2, n, lambda: 1e-5, ...needs })).then(() => time(kind)).then(cells));
}

const growth = table("Growth", "Scene", "n", "Cold fit (ms)", "Drag step (ms)", "Memory (MB)");
for (const [name, needs] of [["1-D Gaussian", {}], ["1-D Matérn", matern], ["2-D logistic", { ...hinge, loss: "logistic" }], ["2-D hinge", hinge], ["2-D Matérn", { dimension: 2, ...matern }], ["2-D typed formula", { dimension: 2, ...ridge("formula", { text: "1/(1 + (r/0.1)^2)" }) }]]) {
  for (const n of [400, 4000]) {
    await growth([name, n], async () => [(await open(scene({ n, ...needs }))).toFixed(0), spread((await time("drag")).compute)[0], await memory()]);
  }
}

await table("Endurance", "Scene", "Memory after 1,000 drag steps (MB)", "After 11,000")(["1-D Matérn, n = 200"], async () => {
  await open(scene({ n: 200, ...matern }));
  const after = (count) => page.evaluate(gesture, { kind: "drag", count }).then(() => page.evaluate(() => performance.clearMeasures())).then(memory);
  return [await after(1000), await after(10_000)];
});

const views = table("Views", "View", "n", "Opens (ms)", "A moved point (ms)", "A step of λ (ms)");
for (const [view, { sizes = [20, 1000], ...needs }] of Object.entries(VIEWS)) {
  await views([view, sizes.join(", ")], async () => {
    const times = [];
    for (const n of sizes) {
      const description = scene({ n, views: [view], settings: { sample_size: Math.min(n, 300) }, ...needs });
      await open({ ...description, x: [], y: [], views: ["expansion"] });
      times.push(await page.evaluate(steps, JSON.stringify(description)));
      if (await page.locator(".problem").count()) throw new Error(`${view} has no picture`);
    }
    return [0, 1, 2].map((column) => times.map((row) => quantile(row[column], 0.5).toFixed(0)).join(", "));
  });
}

await breadth(page, open);
await weight(page);

await browser.close();
site.close();
peers.close();
