/** Lays a clustering out as discs of documents, in units of the distance between two dots. */

import { report } from "../report.js";

const TURNS = 24;
/** Only the discs placed last, and the nearest kin, are tried as a new disc's neighbour. */
const NEIGHBOURS_TRIED = 40;

/**
 * @param {import("./clustering.js").Clustering} clustering
 * @param {(doc: number) => number} groupOf documents of one group gather on one side of a disc
 * @returns {import("../documents/map.js").Scene}
 */
export function discScene(clustering, groupOf) {
  const { members, medoids, assignments, bonds } = clustering;
  const [x, y] = [0, 1].map(() => new Float32Array(report.documents.count).fill(Number.NaN));
  const rings = members.map(ringsOf);
  const discs = pack(
    rings.map(({ length }) => length + 1),
    clustering,
  );
  for (const [cluster, disc] of discs.entries()) {
    [x[medoids[cluster]], y[medoids[cluster]]] = [disc.x, disc.y];
    for (const [level, ring] of rings[cluster].entries()) {
      ring.sort((one, other) => groupOf(one) - groupOf(other));
      for (const [i, doc] of ring.entries()) {
        const angle = (2 * Math.PI * (i + 0.5)) / ring.length;
        x[doc] = disc.x + (level + 2) * Math.sin(angle);
        y[doc] = disc.y - (level + 2) * Math.cos(angle);
      }
    }
  }
  const spokes = members.flatMap((documents) => documents.slice(1));
  const joined = bonds.map(([a, b]) => [medoids[a], medoids[b]]);
  return {
    x,
    y,
    dot: 0.42,
    links: {
      a: Int32Array.from([...joined.map(([a]) => a), ...spokes]),
      b: Int32Array.from([
        ...joined.map(([, b]) => b),
        ...spokes.map((doc) => medoids[assignments[doc]]),
      ]),
      hundredths: Int8Array.from([
        ...bonds.map((bond) => bond[2]),
        ...spokes.map((doc) => clustering.own(doc)),
      ]),
    },
    shades: [30, 100],
    rings: Array.from(medoids),
    bonds: joined,
    captions: discs.map((disc, cluster) => ({
      x: disc.x,
      y: disc.y + disc.radius,
      below: true,
      texts: (discs.length > 10 ? [1, 0] : [2, 1, 0]).map((words) =>
        clustering.label(cluster, words),
      ),
      pick: (event) => clustering.pick(cluster, event),
    })),
  };
}

/** The documents around the medoid, ring by ring from radius 2. */
function ringsOf(documents) {
  const rings = [];
  for (let start = 1; start < documents.length; start += rings.at(-1).length)
    rings.push(documents.slice(start, start + Math.floor(2 * Math.PI * (rings.length + 2))));
  return rings;
}

/** Sets each disc against another, as near the middle and its most similar cluster as it fits. */
function pack(radii, { kin, documents }) {
  // Room for a caption under each disc.
  const gap = 1.5 + Math.sqrt(documents.length) / 8;
  const discs = [];
  for (const [cluster, radius] of radii.entries()) {
    const partner = discs[kin[cluster]];
    let best = { x: 0, y: 0, cost: partner ? Infinity : 0 };
    const attempt = (other) => {
      for (let turn = 0; turn < TURNS; turn++) {
        const [angle, reach] = [(2 * Math.PI * turn) / TURNS, other.radius + gap + radius + 1e-6];
        const [x, y] = [other.x + reach * Math.cos(angle), other.y + reach * Math.sin(angle)];
        const cost = Math.hypot(x, y) + 0.35 * Math.hypot(x - partner.x, y - partner.y);
        const clear = (disc) =>
          (x - disc.x) ** 2 + (y - disc.y) ** 2 >= (disc.radius + gap + radius) ** 2;
        if (cost < best.cost && discs.every(clear)) best = { x, y, cost };
      }
    };
    if (partner) [partner, ...discs.slice(-NEIGHBOURS_TRIED)].forEach(attempt);
    if (best.cost === Infinity) discs.forEach(attempt);
    discs.push({ x: best.x, y: best.y, radius });
  }
  return discs;
}
