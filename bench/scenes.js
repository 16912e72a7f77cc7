// Seeded data for the benchmarks. None of it is a preset.

function generator(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

export function scene({ dimension = 1, loss = "squared", n, ...more }) {
  const random = generator(n + dimension);
  const x = Array.from({ length: n }, () => Array.from({ length: dimension }, random));
  // The first point is the one that is dragged. It starts in the thick of the data.
  x[0] = Array(dimension).fill(0.5);
  const signal = x.map(([a, b = 0]) => Math.sin(9 * a) * Math.cos(5 * b) + 0.8 * (random() - 0.5));
  const y = loss === "squared" ? signal : signal.map((value) => (value > 0 ? 1 : -1));
  const kernel = { type: "gaussian", length: dimension === 1 ? 0.08 : 0.15 };
  return { version: 1, x, y, kernel, loss, lambda: 0.001, unpenalized: "constant", ...more };
}

const brownian = { kernel: { type: "brownian" }, unpenalized: "none", domain: [[0, 1]] };
const classes = { dimension: 2, loss: "hinge" };

/** For each view, what its scene needs besides the data, and the sizes to time it at. */
export const VIEWS = {
  expansion: {},
  mercer: {},
  projection: {},
  gram: {},
  selection: {},
  "selection, hinge": { ...classes, views: ["selection"] },
  "selection, Laplace": { kernel: { type: "laplace", length: 0.3 }, views: ["selection"] },
  margins: classes,
  filter: {},
  reproducing: brownian,
  population: { unpenalized: "none", sizes: [20, 300] },
  bias_variance: { unpenalized: "none", sizes: [20, 300] },
  process: { unpenalized: "none" },
  features: { unpenalized: "none", kernel: { type: "polynomial", degree: 4, offset: 1 } },
  lift: { ...classes, kernel: { type: "polynomial", degree: 2, offset: 0 } },
  distance: {},
  spike: brownian,
  parabola: {},
  geometry: {},
  hypotheses: {},
  rebuild: {},
  conventions: {},
  redundancy: { sizes: [20] },
  contours: { sizes: [2] },
  parts: { kernel: { type: "sum", terms: [{ type: "gaussian", length: 0.3 }, { type: "periodic", length: 1, period: 0.7 }] } },
  gap: { ...classes, kernel: { type: "linear" } },
  leave_out: {},
  null_spaces: {},
  by_hand: { sizes: [20] },
  line: {},
  "expansion, typed kernel": { kernel: { type: "formula", text: "1/(1 + (r/0.1)^2)" }, views: ["expansion"] },
};
