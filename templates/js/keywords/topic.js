/** The paper's Fig. 4: one topic's keyword glyphs and sentences, and the reader's marks on it. */

import { button, el, fill, find, keepingFocus, slider } from "../dom.js";
import { keywordMark, markKeyword, nameTopic } from "../marks.js";
import { report, runName, topicLabel } from "../report.js";
import { topicSentences } from "../sentences.js";
import { state, watch } from "../state.js";
import { termButton } from "../terms.js";

const MOST_CHOICES = 6;

export function startTopicPanel(section, runs, judgements) {
  const part = (name) => find(section, name);
  let [run, topic] = [state.pair[0], 0];
  let relevance = 1;
  const showRelevance = slider(section, "relevance", (value) => {
    relevance = value;
    drawGlyphs();
  });
  part("topic-name").addEventListener("input", ({ target }) =>
    nameTopic(run, topic, target.value.trim()),
  );

  function drawGlyphs() {
    const terms = rankedTerms(runs[run], judgements.ofTopic(run, topic), topic, relevance);
    const glyphs = terms.map((term) => glyph(run, topic, term, runs[run]));
    keepingFocus(part("glyphs"), "input, button", () => fill(part("glyphs"), glyphs));
    part("relevance-control").hidden = !runs[run].overall;
    showRelevance(relevance, `λ = ${relevance.toFixed(1)}`);
    part("glyph-key").textContent = [
      terms.length ? "Untick a keyword to mark it as generic." : "This topic has no keywords.",
      runs[run].weights
        ? "Lines show weight, on one scale for all of the model's topics."
        : "This model saved only the order of its keywords.",
    ].join(" ");
  }

  function draw(choices) {
    const choice = (place) => {
      const show = () => {
        [run, topic] = place;
        draw(choices);
      };
      const label = `${report.runs[place[0]].name} ${topicLabel(...place, 1)}`;
      return button(label, show, { "aria-pressed": `${place}` === `${[run, topic]}` });
    };
    const switcher = part("selected-topics");
    switcher.hidden = choices.length < 2;
    keepingFocus(switcher, "button", () =>
      fill(switcher, choices.slice(0, MOST_CHOICES).map(choice)),
    );
    fill(part("topic-title"), runName(run), " ", topicLabel(run, topic));
    const name = report.runs[run].topicNames?.[topic] ?? "";
    if (part("topic-name").value.trim() !== name) part("topic-name").value = name;
    drawGlyphs();
    part("keep-marks").hidden = state.edits === 0;
    fill(
      part("sentences"),
      topicSentences(
        run,
        topic,
        judgements.ofTopic(run, topic).map(({ word }) => word),
      ),
    );
  }

  watch(section, ["pair", "selection", "term", "edits"], () => {
    const choices = state.selection.topics.filter(([selected]) => state.pair.includes(selected));
    const stays = choices.length
      ? choices.some((place) => `${place}` === `${[run, topic]}`)
      : state.pair.includes(run);
    if (!stays) [run, topic] = choices[0] ?? [state.pair[0], 0];
    draw(choices);
  });
}

/** The keywords, or below λ = 1 as many terms by LDAvis's relevance. */
function rankedTerms({ otherTerms, weights, overall, lifts }, keywords, topic, relevance) {
  const terms = [...keywords, ...(otherTerms?.[topic] ?? []).map((word) => ({ word }))].map(
    (term, i) => ({
      ...term,
      weight: weights?.[topic][i],
      overall: overall?.[topic][i],
      lift: lifts?.[topic][i],
    }),
  );
  if (overall && relevance < 1) {
    const score = (term) =>
      term.weight ? Math.log(term.weight) - (1 - relevance) * Math.log(term.overall) : -1e9;
    terms.sort((one, other) => score(other) - score(one));
  }
  return terms.slice(0, keywords.length);
}

function glyph(run, topic, { word, descriptive, weight, lift }, data) {
  data.largest ??= data.weights?.reduce((most, own) => Math.max(most, ...own), 0);
  data.classOf ??= new Map(data.classes);
  const marked = keywordMark(run, topic, word) !== null;
  const tick = el("input", {
    type: "checkbox",
    "aria-label": `“${word}” is descriptive`,
    title: marked
      ? "Marked by you"
      : lift
        ? `Used ${lift} times as often as in a typical other topic, allowing for size`
        : descriptive === null
          ? "No estimate"
          : null,
    onchange: ({ target }) => markKeyword(run, topic, word, target.checked),
  });
  tick.checked = descriptive !== false;
  tick.indeterminate = descriptive === null;
  const wordClass = data.classOf.get(word);
  const line = { style: `--weight:${(100 * weight) / data.largest}%`, title: `Weight ${weight}` };
  return el(
    `li.model-${report.runs[run].colour}`,
    {},
    // A term that only the slider brings up is no keyword, so there is nothing to mark.
    descriptive === undefined ? el("span") : tick,
    el(
      "span.glyph-word",
      {},
      termButton(word, descriptive === false),
      wordClass && el("small", {}, wordClass),
    ),
    weight !== undefined && el("span.glyph-weight", line),
  );
}
