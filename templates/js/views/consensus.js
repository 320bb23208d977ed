/** The Consensus tab: reliable and uncertain topics, accuracy, the timeline and topic shares. */

import { startAccuracy } from "../consensus/accuracy.js";
import { startShares } from "../consensus/shares.js";
import { openTimeline } from "../consensus/timeline.js";
import { Topics, uncertainColumns } from "../consensus/topics.js";
import { find } from "../dom.js";
import { range } from "../format.js";
import { isTopicSelected, selectTopics } from "../selection.js";
import { watch } from "../state.js";
import { Table } from "../table.js";
import { onThemeChange } from "../theme.js";

export async function start(section, data) {
  const topics = new Topics(data);
  const [drawTimeline] = await Promise.all([
    data.documents && openTimeline(section, topics),
    data.accuracy && startAccuracy(section, data.accuracy),
  ]);
  if (drawTimeline) watch(section, ["selection", "edits"], drawTimeline);
  if (data.columns.length) startShares(section, data);

  function list(name, options, content) {
    const table = new Table(find(section, name), options);
    watch(section, ["edits"], () => table.show(...content()));
    watch(section, ["selection"], () => table.drawRows());
    onThemeChange(() => table.drawRows());
  }
  if (find(section, "reliable")) {
    const options = {
      name: "Reliable topics",
      pageSize: 20,
      search: data.topics.length > 20 && "Find a keyword or topic",
      onPick: (topic) => topics.pick(topic),
      isPicked: (topic) => data.topics[topic].members.every((own) => isTopicSelected(...own)),
    };
    list("reliable", options, () => [topics.columns(data.runs), range(data.topics.length)]);
  }
  if (data.uncertain.length) {
    find(section, "uncertain-part").hidden = false;
    const options = {
      name: "Uncertain topics",
      pageSize: 10,
      onPick: (topic) => selectTopics([topic]),
      isPicked: (topic) => isTopicSelected(...topic),
    };
    list("uncertain", options, () => [uncertainColumns(data.uncertain), data.uncertain]);
  }
}
