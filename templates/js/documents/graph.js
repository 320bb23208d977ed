/** Unpacks a model's document graph (report/views/documents.py), and makes scenes of it. */

import { pickTopics } from "../concepts/picking.js";
import { range } from "../format.js";
import { report, topicLabel } from "../report.js";
import { extent, median } from "./geometry.js";

const NO_LINKS = { a: [], b: [], hundredths: [] };
const MOST_CAPTIONS = 24;

/** The packed graph lists nodes in an order of its own; here everything is by document. */
export function unpackGraph(packed) {
  const { documents, links } = packed;
  const spread = (values, Type, absent) => {
    const byDocument = new Type(report.documents.count).fill(absent);
    for (let node = 0; node < documents.length; node++) byDocument[documents[node]] = values[node];
    return byDocument;
  };
  const [a, b] = [new Int32Array(links.steps.length), new Int32Array(links.steps.length)];
  for (let node = 0, link = 0; node < documents.length; node++) {
    for (let left = links.counts[node], other = node; left > 0; left--, link++) {
      other += links.steps[link];
      a[link] = documents[node];
      b[link] = documents[other];
    }
  }
  return {
    ...packed,
    x: spread(packed.x, Float32Array, Number.NaN),
    y: spread(packed.y, Float32Array, Number.NaN),
    degrees: spread(packed.degrees, Int32Array, -1),
    components: spread(packed.components, Int32Array, -1),
    clusters: spread(packed.clusters, Int32Array, -1),
    links: { a, b, hundredths: links.hundredths },
  };
}

/** A run's links and topics, on its own layout or another's. @returns {import("./map.js").Scene} */
export function graphScene(run, graph, layout) {
  const { left, right, top, bottom } = extent(layout, layout.documents);
  const span = Math.max(right - left, bottom - top, 1);
  return {
    x: layout.x,
    y: layout.y,
    dot: span / 6.2 / Math.sqrt(layout.documents.length),
    links: graph?.links ?? NO_LINKS,
    shades: [80, 100],
    captions: topicCaptions(run, layout),
  };
}

/** So few words must tell topics apart, so those that lead several topics are passed over. */
function shortLabel(run, topic, count) {
  const { topics, topicNames, keywords } = report.runs[run];
  const leading = (words) => words.slice(0, 5);
  const holders = (word) => keywords.filter((words) => leading(words).includes(word)).length;
  const telling = leading(keywords[topic]).filter((word) => holders(word) < 3);
  if (topicNames?.[topic] || telling.length === 0) return topicLabel(run, topic, count);
  return `${topics[topic]} · ${telling.slice(0, count).join(", ")}`;
}

/** Each large topic's keywords, on the one of its documents that lies nearest their middle. */
function topicCaptions(run, { x, y, documents }) {
  const { topics, topTopics } = report.runs[run];
  const members = topics.map(() => []);
  for (const doc of documents) members[topTopics[doc]]?.push(doc);
  return range(topics.length)
    .filter((topic) => members[topic].length > 0)
    .sort((one, other) => members[other].length - members[one].length)
    .slice(0, MOST_CAPTIONS)
    .map((topic) => {
      const [across, down] = [x, y].map((values) =>
        median(members[topic].map((doc) => values[doc])),
      );
      const gap = (doc) => (x[doc] - across) ** 2 + (y[doc] - down) ** 2;
      const doc = members[topic].reduce((best, each) => (gap(each) < gap(best) ? each : best));
      return {
        x: x[doc],
        y: y[doc],
        below: true,
        texts: (topics.length > 12 ? [1] : [2, 1]).map((words) => shortLabel(run, topic, words)),
        pick: (event) => pickTopics([[run, topic]], event),
      };
    });
}
