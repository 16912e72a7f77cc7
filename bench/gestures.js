// Runs in the page: makes one gesture, a step on every frame, and reports what kept up.

export async function gesture({ kind, seconds = 0, count = 3 }) {
  const frame = () => new Promise(requestAnimationFrame);
  const idle = async () => {
    do await frame();
    while (document.querySelector("main").ariaBusy === "true");
  };

  // A triangle wave, one notch a frame.
  const notches = (step) => Math.abs(((step + 30) % 40) - 20) - 10;
  const handle = document.querySelector(".handle");
  const box = handle?.getBoundingClientRect();
  const pointer = (type, t) => {
    // Across it goes at a steady pace, since a class's point on the line follows nothing else.
    const [clientX, clientY] = [box.left + 22 + 4 * notches(t), box.top + 22 + 25 * (Math.cos(t / 10) - 1)];
    handle.dispatchEvent(new PointerEvent(type, { bubbles: true, isPrimary: true, pointerId: 1, clientX, clientY }));
  };
  const slider = document.querySelector(`[type=range][aria-label*="${kind === "λ" ? "Strength" : "Width"}"]`);
  const start = Number(slider?.value);
  const slide = (type, step) => {
    slider.value = start + Number(slider.step) * notches(step);
    slider.dispatchEvent(new Event(type, { bubbles: true }));
  };

  // A view is drawn exactly when its canvas is cleared.
  const draws = new Map([...document.querySelectorAll(".panel canvas")].map((canvas) => [canvas, 0]));
  const { clearRect } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.clearRect = function (...rectangle) {
    draws.set(this.canvas, draws.get(this.canvas) + 1);
    clearRect.apply(this, rectangle);
  };

  const longTasks = [];
  const observer = new PerformanceObserver((list) => longTasks.push(...list.getEntries()));
  observer.observe({ type: "longtask" });
  if (kind === "drag") pointer("pointerdown", 0);
  await idle();
  draws.forEach((_, canvas) => draws.set(canvas, 0));
  performance.clearMeasures();
  // This clock stands at the start of the frame.
  const began = document.timeline.currentTime;
  let steps = 0;
  while (document.timeline.currentTime - began < 1000 * seconds || draws.values().next().value < count) {
    steps += 1;
    if (kind === "drag") pointer("pointermove", steps);
    else slide("input", steps);
    await frame();
  }
  const elapsed = (document.timeline.currentTime - began) / 1000;
  const durations = (name) => performance.getEntriesByName(name).map((entry) => entry.duration);
  const result = {
    steps,
    compute: durations("compute"),
    draw: durations("draw"),
    views: [...draws.values()].map((count) => count / elapsed),
  };

  CanvasRenderingContext2D.prototype.clearRect = clearRect;
  if (kind === "drag") pointer("pointerup", steps);
  else slide("change", steps);
  await idle();
  observer.disconnect();
  return { ...result, long: longTasks.length };
}

/** Opens a scene and edits it by typed values. Each time runs from the event until the view has been drawn. */
export async function steps(text) {
  const main = document.querySelector("main");
  const timed = async (input, change) => {
    const began = performance.now();
    change();
    input.dispatchEvent(new Event("change", { bubbles: true }));
    await new Promise((resolve) => {
      const observer = new MutationObserver(() => main.ariaBusy === "false" && resolve(observer.disconnect()));
      observer.observe(main, { attributeFilter: ["aria-busy"] });
    });
    const took = performance.now() - began;
    await new Promise(requestAnimationFrame);
    return took;
  };
  const nudged = async (selector) => {
    const times = [];
    while (times.length < 5 && times.reduce((sum, time) => sum + time, 0) < 2000) {
      const input = document.querySelector(selector);
      times.push(await timed(input, () => (input.value *= 1.02)));
    }
    return times;
  };

  const [picker, files] = [document.querySelector("[type=file]"), new DataTransfer()];
  files.items.add(new File([text], "scene.json"));
  return [[await timed(picker, () => (picker.files = files.files))], await nudged(".entry input"), await nudged("[aria-label='Value of λ']")];
}
