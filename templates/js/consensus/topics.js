/** The consensus topics: their names, their documents and their tables. */

import { el, shareBar, swatch } from "../dom.js";
import { decimal, percent, range, whole } from "../format.js";
import { report, runName, topicLabel } from "../report.js";
import { selectDocuments, selectTopics } from "../selection.js";
import { categoryColour } from "../theme.js";

export class Topics {
  constructor({ topics, documents }) {
    this.list = topics;
    this.documents = documents;
  }

  /** The reader's name for one of the members, or else the shared keywords. */
  label(topic, keywordCount = 3) {
    const { id, keywords, members } = this.list[topic];
    const name = members.map(([run, own]) => report.runs[run].topicNames?.[own]).find(Boolean);
    return `${id} · ${name || keywords.slice(0, keywordCount).join(", ") || "no keywords"}`;
  }

  /** Selects some of a topic's documents, by default all, the surest first. */
  pick(topic, among = range(report.documents.count)) {
    const { members } = this.list[topic];
    const { topics, confidence } = this.documents ?? {};
    const documents = among.filter((doc) => topics?.[doc] === topic);
    if (documents.length === 0) return selectTopics(members, members.length > 1 ? "all" : "any");
    if (confidence) documents.sort((one, other) => confidence[other] - confidence[one]);
    selectDocuments(documents, `in “${this.label(topic)}”`, members);
  }

  /** @returns {import("../table.js").Column[]} */
  columns(runs) {
    const { list } = this;
    const largest = Math.max(1, ...list.map(({ size }) => size ?? 0));
    const member = (run) => {
      const own = (topic) => list[topic].members.find((found) => found[0] === run)?.[1];
      const text = (topic) => (own(topic) === undefined ? "" : topicLabel(run, own(topic), 2));
      return {
        title: report.runs[run].name,
        heading: () => ["In ", runName(run)],
        value: text,
        show: (topic) => el("span.clipped", { title: text(topic) }, text(topic) || "–"),
      };
    };
    const mainLabel = (topic) => {
      const { label, size } = list[topic];
      return label ? `${percent(label[1] / size)} ${report.documents.labelNames[label[0]]}` : "";
    };
    return [
      {
        title: "Topic and shared keywords",
        value: (topic) => this.label(topic, 8),
        show: (topic) => [swatch(categoryColour(topic)), this.label(topic, 6)],
      },
      ...runs.map(member),
      list.some(({ label }) => label) && {
        title: "Main label",
        value: mainLabel,
        show: (topic) => el("span.clipped", { title: mainLabel(topic) }, mainLabel(topic)),
      },
      this.documents && {
        title: "Documents",
        number: true,
        value: (topic) => list[topic].size,
        show: (topic) => shareBar(list[topic].size / largest, whole(list[topic].size)),
      },
      this.documents?.confidence && {
        title: "Confidence",
        hint: "The mean over the topic’s documents, from 0 to 1",
        number: true,
        value: (topic) => list[topic].confidence,
        show: (topic) => (list[topic].size ? decimal(list[topic].confidence) : "–"),
      },
    ].filter(Boolean);
  }
}

/** For rows that are each [run, topic]. @returns {import("../table.js").Column[]} */
export const uncertainColumns = (rows) =>
  [
    { title: "Model", value: ([run]) => report.runs[run].name, show: ([run]) => runName(run) },
    { title: "Topic", value: ([run, topic]) => topicLabel(run, topic, 8) },
    rows.some(([run]) => report.runs[run].sizes) && {
      title: "Documents",
      number: true,
      value: ([run, topic]) => report.runs[run].sizes?.[topic] ?? null,
    },
  ].filter(Boolean);
