/** Each measure against the number of topics. */

import { Chart } from "../chart.js";
import { el, fill, find, swatch } from "../dom.js";
import { counted } from "../format.js";
import { token } from "../theme.js";
import { showTooltip } from "../tooltip.js";
import { entryColour, entryColourNumber } from "./entries.js";

const HEIGHT = 190;
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

export function startCurves(section, advice) {
  const key = ({ entry }) =>
    el("li", {}, swatch(`var(--model-${entryColourNumber(entry)})`), entry);
  fill(find(section, "entries"), advice.curves.map(key));
  return Promise.all(advice.measures.map((measure) => startCurve(section, measure, advice)));
}

async function startCurve(section, measure, { tried, asGood, best, curves }) {
  const chart = await Chart.open(section, measure, draw);
  const measured = curves.filter(({ values }) => values[measure]);
  // The numbers tried stand at equal steps, since sweeps often double them.
  const place = (count) => tried.indexOf(count);
  chart.onPointer((x) => tried[Math.round(x)], {
    hover(count, event) {
      if (count === null) return;
      const figures = measured.map(({ entry, counts, values }) => {
        const seeds = values[measure][counts.indexOf(count)];
        return seeds && `${entry}: ${mean(seeds).toFixed(3)}`;
      });
      showTooltip(event, counted(count, "topic"), ...figures);
    },
  });

  function draw() {
    const dots = measured.flatMap(({ entry, counts, values }) =>
      values[measure].flatMap((seeds, i) =>
        seeds.map((y) => ({
          x: place(counts[i]),
          y,
          size: 5,
          fill: entryColour(entry),
          opacity: seeds.length > 1 ? 0.5 : 1,
        })),
      ),
    );
    const lines = measured.map(({ entry, counts, values }) => ({
      xs: counts.map(place),
      ys: values[measure].map(mean),
      stroke: entryColour(entry),
      width: 2,
    }));
    const [low, high] = [Math.min, Math.max].map((pick) => pick(...dots.map(({ y }) => y)));
    // A least span keeps a flat curve looking flat.
    const margin = Math.max((high - low) * 0.12, (0.1 - (high - low)) / 2);
    const [bottom, top] = [low - margin, high + margin];
    const band = asGood.map((count) => ({
      left: place(count) - 0.5,
      right: place(count) + 0.5,
      bottom,
      top,
      fill: token("complete"),
      opacity: count === best ? 0.2 : 0.08,
    }));
    const every = Math.ceil((tried.length * 36) / chart.width);
    const named = tried.filter((_, i) => i % every === 0).map((n) => [place(n), `${n}`]);
    chart.draw(
      HEIGHT,
      { band, lines, dots },
      {
        x: { range: [-0.5, tried.length - 0.5], label: "Topics", ticks: new Map(named) },
        y: { range: [bottom, top], format: "0.00" },
      },
    );
  }
  draw();
}
