/** How a click selects topics in the Concepts tab. */

import { isTopicSelected, selectTopics } from "../selection.js";
import { state } from "../state.js";

/**
 * Selects these topics. With Shift, Ctrl or Cmd it adds them, or removes them if all are selected.
 * @param {[number, number][]} topics @param {MouseEvent} event
 */
export function pickTopics(topics, { shiftKey, ctrlKey, metaKey }) {
  if (!(shiftKey || ctrlKey || metaKey)) return selectTopics(topics);
  const added = topics.filter((topic) => !isTopicSelected(...topic));
  const picked = new Set(topics.map(String));
  const selected = state.selection.topics;
  selectTopics(
    added.length ? [...selected, ...added] : selected.filter((topic) => !picked.has(`${topic}`)),
  );
}
