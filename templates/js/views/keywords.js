/** The Keywords tab: the non-descriptive shares, each model's topics, and the selected topic. */

import { el, fill, find, shareBar } from "../dom.js";
import { percent, range } from "../format.js";
import { report, runName, topicLabel } from "../report.js";
import { isTopicSelected, selectTopics } from "../selection.js";
import { state, watch } from "../state.js";
import { Table } from "../table.js";
import { Judgements, keywordList, nonDescriptiveShare } from "../keywords/judgements.js";
import { openShares } from "../keywords/shares.js";
import { startTopicPanel } from "../keywords/topic.js";

const TOPICS_A_PAGE = 10;

export async function start(section, data) {
  const judgements = new Judgements(data);
  const pick = (topics) => {
    selectTopics(topics, topics.length > 1 ? "all" : "any");
    const panel = find(section, "topic");
    // On a narrow screen the panel lies below the tables.
    if (getComputedStyle(panel).position === "static") panel.scrollIntoView({ block: "nearest" });
  };
  const drawShares = await openShares(section, judgements, pick);
  for (const side of [0, 1]) startTable(section, side, judgements, pick);
  startTopicPanel(section, data.runs, judgements);
  watch(section, ["pair", "selection", "edits"], () => {
    const unmeasured = state.pair.filter((run) => !judgements.isMeasured(run));
    const notice = find(section, "unmeasured");
    notice.hidden = unmeasured.length === 0;
    fill(
      notice,
      "There is no estimate for ",
      unmeasured.map((run, i) => [i > 0 && " and ", runName(run)]),
      ": it takes the texts, and each document's topic. You can still mark keywords yourself.",
    );
    find(section, "shares").hidden = unmeasured.length === state.pair.length;
    if (unmeasured.length < state.pair.length) drawShares();
  });
}

function startTable(section, side, judgements, pick) {
  const run = () => state.pair[side];
  const table = new Table(find(section, `topics-${side}`), {
    name: `Keywords of the ${side ? "second" : "first"} model`,
    pageSize: TOPICS_A_PAGE,
    search: "Find a keyword or topic",
    onPick: (topic) => pick([[run(), topic]]),
    isPicked: (topic) => isTopicSelected(run(), topic),
  });
  watch(section, ["pair", "selection", "term", "edits"], (changed) => {
    find(section, `side-${side}`).hidden = run() === undefined;
    if (run() === undefined) return;
    if (changed.has("pair")) {
      const { length } = report.runs[run()].topics;
      fill(find(section, `heading-${side}`), "Topics of ", runName(run()));
      table.search.value = "";
      table.search.hidden = length <= TOPICS_A_PAGE;
      table.show(columns(run(), judgements), range(length));
    }
    const selected = table.arranged.findIndex((topic) => isTopicSelected(run(), topic));
    if (changed.has("selection") && selected >= 0) table.pager.reveal(selected);
    table.drawRows();
  });
}

function columns(run, judgements) {
  const share = (topic) => nonDescriptiveShare(judgements.ofTopic(run, topic));
  const words = (topic) => judgements.ofTopic(run, topic);
  const title = (topic) =>
    report.runs[run].topicNames?.[topic] || words(topic).length === 0
      ? topicLabel(run, topic)
      : `${report.runs[run].topics[topic]} ·`;
  const topics = {
    title: "Topic and keywords",
    value: (topic) =>
      `${title(topic)} ${words(topic)
        .map(({ word }) => word)
        .join(", ")}`,
    show: (topic) => [el("b", {}, title(topic)), " ", keywordList(words(topic))],
  };
  const shares = {
    title: "Generic",
    number: true,
    value: share,
    show: (topic) => (share(topic) === null ? "–" : shareBar(share(topic), percent(share(topic)))),
  };
  return judgements.isMeasured(run) ? [topics, shares] : [topics];
}
