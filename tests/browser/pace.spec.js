// What is put off while a gesture lasts, or while a worker is slow, and that it all arrives.
import { VIEWS, drag, equations, expect, middle, picture, region, savedScene, scattered, selectedPoint, test } from "./fixtures.js";
import { openFile, settled } from "./site.js";

test("work that keeps the picture waiting shows progress until it is done", async ({ lab }) => {
  const main = region(lab, VIEWS[0]);
  const bar = () => main.evaluate((panel) => getComputedStyle(panel, "::after").animationName);
  expect(await bar()).toBe("none");
  const hold = () => {
    const [answer, held] = [self.onmessage, []];
    self.onmessage = (request) => held.push(request);
    self.resume = () => held.forEach((self.onmessage = answer));
  };
  await Promise.all(lab.workers().map((worker) => worker.evaluate(hold)));
  await lab.getByRole("button", { name: "Laplace", exact: true }).click();
  await expect.poll(bar).toBe("working");
  await expect(main.locator("canvas")).toHaveCSS("opacity", "0.4");
  await Promise.all(lab.workers().map((worker) => worker.evaluate(() => self.resume())));
  await settled(lab);
  expect(await bar()).toBe("none");
});

test("the equations catch up with a point that is still held", async ({ lab }) => {
  const [main, [x, y]] = [region(lab, VIEWS[0]), await middle(selectedPoint(lab))];
  const before = await equations(main);
  await lab.mouse.move(x, y);
  await lab.mouse.down();
  await lab.mouse.move(x + 30, y - 25, { steps: 12 });
  await settled(lab);
  const held = await equations(main);
  await lab.mouse.up();
  await settled(lab);
  expect(held).not.toBe(before);
  expect(await equations(main)).toBe(held);
});

for (const loss of ["logistic", "hinge"]) {
  test(`a crowded ${loss} fit is finished on release`, async ({ lab }) => {
    const scene = scattered(600);
    await openFile(lab, { ...scene, y: scene.y.map(Math.sign), loss, lambda: 1e-4, kernel: { type: "laplace", length: 0.1 } });
    const main = region(lab, VIEWS[0]);
    await drag(lab, await middle(selectedPoint(lab)), [-90, 0]);
    const [, power] = (await equations(main)).match(/(?:gap|norm) (?:\d×10⁻([⁰¹²³⁴⁵⁶⁷⁸⁹]+)|0(?!\.))/);
    // Two digits in the power, or zero.
    expect(power?.length ?? 2).toBe(2);
  });
}

test("scales that were held are let go on release", async ({ lab }) => {
  await drag(lab, await middle(selectedPoint(lab)), [60, -50]);
  const released = await picture(region(lab, VIEWS[0]));
  await openFile(lab, await savedScene(lab));
  expect(await picture(region(lab, VIEWS[0]))).toBe(released);
});
