/** The paper's Fig. 5, with the fair rival beside it, and accuracy against coverage. */

import { Chart, fitText, textWidth } from "../chart.js";
import { percent } from "../format.js";
import { report, runColour } from "../report.js";
import { token } from "../theme.js";
import { showTooltip } from "../tooltip.js";

const ROW = 28;
const HEAD = 38;
const LEAST_HEIGHT = 270;

const nameOf = ({ run }) => (run === null ? "Consensus" : report.runs[run].name);
const colourOf = ({ run }) => (run === null ? token("complete") : runColour(run));
const exact = (share) => `${(100 * share).toFixed(1)}%`;

export async function startAccuracy(section, { at, curves }) {
  const [bars, lines] = await Promise.all([
    Chart.open(section, "accuracy", drawBars),
    Chart.open(section, "coverage", drawCurves),
  ]);
  const valueAt = ({ coverage, accuracy }, x) => accuracy[coverage.findIndex((c) => c >= x)];
  lines.onPointer((x) => (x > 0 && x <= 1 ? x : null), {
    hover(x, event) {
      if (x === null) return;
      const reaching = curves.filter((curve) => valueAt(curve, x) !== undefined);
      const figures = reaching.map((curve) => `${nameOf(curve)}: ${exact(valueAt(curve, x))}`);
      showTooltip(event, `The surest ${percent(x)}`, ...figures);
    },
  });

  function drawBars() {
    const placed = (curve) =>
      curve.coverage.at(-1) < 0.995 ? ` (places ${percent(curve.coverage.at(-1))})` : "";
    const groups = [
      ["All documents", curves.map((curve) => [curve, curve.accuracy.at(-1), placed(curve)])],
      [
        `The surest ${percent(at)} of documents`,
        curves.filter(({ surest }) => surest !== null).map((curve) => [curve, curve.surest, ""]),
      ],
    ];
    const left = Math.min(130, bars.width / 3);
    const room = bars.width - left - 52;
    const layers = { bars: [], labels: [] };
    let y = 0;
    for (const [title, rows] of groups) {
      layers.labels.push({ x: 0, y: y + HEAD - 14, text: title, fontStyle: "bold" });
      y += HEAD;
      for (const [curve, share, remark] of rows) {
        const box = { left, top: y + 4, bottom: y + ROW - 4 };
        const line = { y: y + ROW / 2 };
        layers.bars.push(
          { ...box, right: left + room, fill: token("panel") },
          { ...box, right: left + room * share, fill: colourOf(curve) },
        );
        const isInside = textWidth(remark) + 8 <= room * share;
        const remarkAt = isInside
          ? { x: left + 4, fill: token("page") }
          : { x: left + room * share, fill: token("muted") };
        layers.labels.push(
          { ...line, x: 0, text: fitText(nameOf(curve), left - 8), fill: colourOf(curve) },
          { ...line, x: bars.width, text: exact(share), align: "right" },
          { ...line, ...remarkAt, text: remark },
        );
        y += ROW;
      }
    }
    bars.draw(Math.max(y + 8, bars.width > 450 ? LEAST_HEIGHT : 0), layers);
  }

  function drawCurves() {
    // The first few documents swing between none and all right, and would set the scale.
    const steady = (curve) => {
      const from = Math.max(
        0,
        curve.coverage.findIndex((share) => share >= 0.05),
      );
      return { xs: [...curve.coverage.slice(from)], ys: [...curve.accuracy.slice(from)] };
    };
    const paths = curves.map((curve) => ({
      ...steady(curve),
      stroke: colourOf(curve),
      width: curve.run === null ? 3 : 1.5,
    }));
    const lowest = Math.min(...paths.flatMap(({ ys }) => ys));
    const bottom = Math.max(0, Math.floor(lowest * 20 - 0.2) / 20);
    const dots = curves
      .filter(({ surest }) => surest !== null)
      .map((curve) => ({ x: at, y: curve.surest, size: 8, fill: colourOf(curve) }));
    const guide = [{ xs: [at, at], ys: [bottom, 1], stroke: token("faint"), dash: "dashed" }];
    lines.draw(
      LEAST_HEIGHT,
      { guide, curves: paths, dots },
      {
        x: { range: [0, 1.03], label: "Documents covered, the surest first", format: "0%" },
        y: { range: [bottom, 1 + (1 - bottom) * 0.03], label: "Accuracy", format: "0%" },
      },
    );
  }

  drawBars();
  drawCurves();
}
