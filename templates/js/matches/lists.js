/** The matches as text: the legend's counts, splits and merges, and the table's columns. */

import { el } from "../dom.js";
import { counted, decimal, percent, range, whole } from "../format.js";
import { report, runName, topicLabel } from "../report.js";
import { selectTopics } from "../selection.js";
import { isGeneric, sharedKeywords, topicsOf } from "./rules.js";
import { TYPES, typeBadge, typeName } from "./types.js";

const LISTED = 5;
const POSSIBLE = { keywords: ["similarity-only"], documents: ["overlap-only"] };

export const legend = ({ pair, matches }) =>
  (POSSIBLE[pair.layers] ?? [...TYPES.keys()]).map((type) =>
    el(
      "li",
      { "data-type": type },
      typeBadge(type),
      " ",
      el("b", {}, whole(matches.filter((match) => match.type === type).length)),
    ),
  );

/** Splits, merges and unmatched topics, each a button that selects it. */
export function regroupings(matching) {
  const { pair, matches } = matching;
  const links = matches.filter(
    ({ type }) => pair.layers === "keywords" || type !== "similarity-only",
  );
  const item = (topics, ...label) =>
    el("li", {}, el("button.link", { type: "button", onclick: () => selectTopics(topics) }, label));
  const several = (side, phrase) =>
    [...Map.groupBy(links, (match) => (side ? match.b : match.a))]
      .filter(([, group]) => group.length > 1)
      .map(([topic, group]) => () => {
        const partners = group.map((match) => topicsOf(matching, match)[1 - side]);
        return item(
          [[pair.runs[side], topic], ...partners],
          topicLabel(pair.runs[side], topic),
          el("span.note", {}, ` (${phrase} ${group.length})`),
        );
      });
  const unmatched = pair.runs.flatMap((run, side) => {
    const matched = new Set(matches.map((match) => (side ? match.b : match.a)));
    return range(pair.rows[side].length)
      .filter((topic) => !matched.has(topic))
      .map((topic) => () => item([[run, topic]], runName(run), " ", topicLabel(run, topic)));
  });
  const list = (name, items, ...heading) =>
    items.length > 0 &&
    el(
      "div",
      { "data-list": name },
      el("h4", {}, heading),
      el(
        "ul",
        {},
        items.slice(0, LISTED).map((make) => make()),
        items.length > LISTED && el("li.note", {}, `and ${whole(items.length - LISTED)} more`),
      ),
    );
  // A topic splits from the older model to the newer, whichever the config names first.
  const older = pair.runs[1] === report.baseline ? 1 : 0;
  const [splits, merges] = [several(older, "split into"), several(1 - older, "joins")];
  return [
    list(
      "splits",
      splits,
      `${counted(splits.length, "split")} of a topic of `,
      runName(pair.runs[older]),
    ),
    list(
      "merges",
      merges,
      `${counted(merges.length, "merge")} into a topic of `,
      runName(pair.runs[1 - older]),
    ),
    list("unmatched", unmatched, `${counted(unmatched.length, "topic")} without a match`),
  ];
}

/** @returns {import("../table.js").Column[]} */
export function columns(matching) {
  const { runs, layers } = matching.pair;
  const word = (match) => (text, i) => [
    i > 0 && ", ",
    isGeneric(matching, match, text) ? el("span.generic", {}, text) : text,
  ];
  const number = (title, key, format, hint) => ({
    title,
    hint,
    number: true,
    value: (match) => match[key],
    show: (match) => format(match[key]),
  });
  const share = (side, key) => ({
    ...number(
      `Share of ${report.runs[runs[side]].name} topic`,
      key,
      percent,
      "Document-match frequency",
    ),
    heading: () => ["Of ", runName(runs[side]), " topic"],
  });
  const topics = runs.map((run, side) => ({
    title: `${report.runs[run].name} topic`,
    heading: () => [runName(run), " topic"],
    value: (match) => topicLabel(run, side ? match.b : match.a),
  }));
  const byKeywords = [
    number("Relative similarity", "similarity", decimal, "1 for these two models’ closest topics"),
    number("Absolute similarity", "absolute", decimal, "1 for identical keyword lists"),
    {
      title: "Shared keywords",
      value: (match) => sharedKeywords(matching, match).join(", "),
      show: (match) => sharedKeywords(matching, match).map(word(match)),
    },
  ];
  const byDocuments = [
    number("Shared documents", "shared", whole),
    share(0, "dmfA"),
    share(1, "dmfB"),
  ];
  return [
    ...topics,
    {
      title: "Match",
      value: ({ type }) => typeName(type),
      show: ({ type }) => el("span.nowrap", {}, typeBadge(type)),
    },
    ...(layers === "documents" ? [] : byKeywords),
    ...(layers === "keywords" ? [] : byDocuments),
  ];
}
