/** The question in the corner. Its text is not even fetched until the person opens it. */

import { byId, fill } from "../shared/dom.js";
import { drawQuestion } from "./question-view.js";
import { ask, askPage, leave, startShell } from "./shell.js";

/** @import { QuestionActions } from "./question-view.js" */

const panel = byId("panel");
let settled = false;

/** @type {QuestionActions} */
const actions = {
  answer: (answer) => settle("question.answer", answer),
  dismiss: (reason) => settle("question.dismiss", { reason }),
  undo: () => ask("question.undo"),
  next: () => ask("question.next").then(show),
  close: leave,
};

/**
 * @param {string} type
 * @param {object} body
 */
async function settle(type, body) {
  const result = await ask(type, body);
  settled = true;
  return result;
}

/** @returns {Promise<boolean>} False if another tab has spent the budget meanwhile. */
async function show() {
  const probe = (await ask("question.seen")) && (await ask("question.get"));
  settled = false;
  if (probe) fill(panel, drawQuestion(probe, actions));
  return Boolean(probe);
}

askPage("ready").then(
  () => {
    panel.classList.add("pad");
    panel.addEventListener("close", () => settled && ask("question.close"));
    startShell(() => panel.hasChildNodes() || show());
  },
  // No content script knows this frame: the site has embedded it.
  () => document.body.replaceChildren(),
);
