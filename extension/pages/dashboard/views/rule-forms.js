/** The dialogs that reword and narrow a rule. */

import { call } from "../../../shared/call.js";
import { h } from "../../../shared/dom.js";
import { t } from "../../../shared/i18n.js";
import { livePreview } from "../../../shared/rule-preview.js";
import { toast } from "../parts/feedback.js";
import { ask, field } from "../parts/forms.js";
import { hint } from "../parts/layout.js";
import { linkTo } from "../router.js";
import { limitPicker } from "./rule-limits.js";

/** @import { Hypothesis as Rule } from "../../../shared/operations.js" */

/** @param {string} text */
function sentenceBox(text) {
  return h("textarea", { rows: 3, required: true, maxlength: 2000, dir: "auto" }, text);
}

/**
 * @param {Rule | null} rule
 * @param {string} done
 */
function show(rule, done) {
  if (!rule) return;
  location.hash = linkTo(rule.ref);
  toast(done);
}

/** @param {Rule} rule */
export async function rewordRule({ ref, rule, check, visibility }) {
  const sentence = sentenceBox(rule);
  const preview = livePreview(sentence, (words) => call("rules.preview", { rule: words, revising: ref }));
  const submit = async () => {
    if (sentence.value.trim() === rule) throw new Error(t("dashSameWording"));
    return call("rules.revise", { ref, rule: sentence.value.trim() });
  };
  const reworded = await ask(
    { title: t("dashRewordTitle"), confirm: t("dashSave"), submit },
    field(t("dashSentence"), sentence),
    hint(t("dashRewordHint")),
    preview.element,
  );
  const isSameFix = check && JSON.stringify(reworded?.check) === JSON.stringify(check);
  const done = t(isSameFix ? "dashOnlyRenamed" : "dashReplaced");
  const isUnshared = visibility !== "user_private" && reworded?.visibility === "user_private";
  show(reworded, isUnshared ? `${done} ${t("dashPrivateNow")}` : done);
}

/** @param {Rule} rule */
export async function narrowRule({ ref, when }) {
  const limit = limitPicker(false);
  const submit = async () => {
    const [added] = limit.conditions();
    // "Only to this company" takes the place of "only to that one"; exceptions add up.
    const kept = when.filter(
      ({ on, value, negated }) => on !== added.on || (value !== added.value && (negated || added.negated)),
    );
    if (kept.length > 1) throw new Error(t("dashTooManyLimits"));
    return call("rules.revise", { ref, when: [...kept, added] });
  };
  const narrowed = await ask(
    { title: t("dashNarrowTitle"), confirm: t("dashSave"), submit },
    limit.fields,
    hint(t("dashNarrowHint")),
  );
  show(narrowed, t("dashReplaced"));
}
