/** The panel that explains one match or one topic. */

import { button, el } from "../dom.js";
import { counted, decimal, percent, whole } from "../format.js";
import { verdictControl } from "../marks.js";
import { report, runName, topicLabel } from "../report.js";
import { selectTopics } from "../selection.js";
import { matchSentences } from "../sentences.js";
import { state } from "../state.js";
import { termButton } from "../terms.js";
import { isGeneric, sharedKeywords, topicsOf } from "./rules.js";
import { TYPES, typeBadge } from "./types.js";

const colourOf = (run) => `var(--model-${report.runs[run].colour})`;

function meaning(matching, type) {
  if (!type) return "Neither their keywords nor their documents are close enough.";
  if (matching.pair.layers === "keywords")
    return "The keywords are similar. The documents could not be compared.";
  if (matching.pair.layers === "documents")
    return "The topics share documents. The keywords could not be compared.";
  return TYPES.get(type).meaning;
}

export function matchDetail(matching, match) {
  const topics = topicsOf(matching, match);
  const words = sharedKeywords(matching, match);
  return [
    el("h3", {}, typeBadge(match.type)),
    el("p.note", {}, meaning(matching, match.type)),
    topics.map(([run, topic]) => el("div", {}, runName(run), " ", topicLabel(run, topic))),
    matching.length > 0 && [
      el("h4", {}, `${words.length} of ${counted(matching.length, "keyword")} shared`),
      el(
        "div.words",
        {},
        words.map((word) => termButton(word, isGeneric(matching, match, word))),
      ),
      el(
        "p.note",
        {},
        `Similarity ${decimal(match.similarity)} relative, ${decimal(match.absolute)} absolute`,
      ),
    ],
    match.shared !== null && overlapDetail(match, topics),
    verdictControl(...topics.flat()),
    `${state.selection.topics}` === `${topics}` && matchSentences(topics, words),
  ];
}

function overlapDetail(match, topics) {
  const pies = [match.dmfA, match.dmfB].map((share, side) =>
    el(
      "div",
      {},
      el("span.pie", { style: `--colour:${colourOf(topics[side][0])};--share:${share * 100}%` }),
      el("span", {}, el("b", {}, percent(share)), " of the ", runName(topics[side][0]), " topic"),
    ),
  );
  const only = (side) => [
    match.topicSizes[side] - match.shared,
    colourOf(topics[side][0]),
    `only ${report.runs[topics[side][0]].name}`,
  ];
  const parts = Object.entries({
    first: only(0),
    all: [match.shared, "var(--complete)", "in both"],
    second: only(1),
  });
  const chosen = `${state.selection.topics}` === `${topics}` && state.selection.part;
  const readable = topics.every(([run]) => report.runs[run].topTopics);
  return [
    el("h4", {}, `${counted(Math.round(match.shared), "document")} shared`),
    el("div.pies", {}, pies),
    el(
      "div.overlap-bar",
      {},
      parts.map(([, [count, colour]]) =>
        el("span", { style: `flex:${count} 0 0;--colour:${colour}` }),
      ),
    ),
    el(
      "div.overlap-parts",
      {},
      parts.map(([part, [count, , label]]) =>
        button([el("b", {}, whole(count)), label], () => selectTopics(topics, part), {
          "data-part": part,
          "aria-pressed": chosen === part,
          disabled: readable && count > 0 ? null : "",
        }),
      ),
    ),
  ];
}

export function topicDetail(matching, side, topic) {
  const run = matching.pair.runs[side];
  const { sizes, keywords } = report.runs[run];
  const matches = matching.matches.filter((match) => (side ? match.b : match.a) === topic);
  const partner = (match) => {
    const topics = topicsOf(matching, match);
    const choose = () => selectTopics(topics, "all");
    const label = el(
      "button.link",
      { type: "button", onclick: choose },
      topicLabel(...topics[1 - side]),
    );
    return el("li", {}, el("div.note", {}, typeBadge(match.type)), label);
  };
  return [
    el("h3", {}, topicLabel(run, topic)),
    el(
      "p.note",
      {},
      "A topic of ",
      runName(run),
      sizes && ` with ${counted(sizes[topic], "document")}`,
    ),
    el(
      "div.words",
      {},
      keywords[topic].slice(0, matching.length || 10).map((word) => termButton(word)),
    ),
    el(
      "h4",
      {},
      matches.length ? counted(matches.length, "match", "matches") : "No match at these settings",
    ),
    el("ul.partners", {}, matches.slice(0, 12).map(partner)),
  ];
}
