/** What stands in for a view that could not be loaded. */

import { h } from "../../../shared/dom.js";
import { t } from "../../../shared/i18n.js";
import { errorCode } from "../../../shared/messages.js";
import { action } from "../parts/feedback.js";
import { messageOf } from "../parts/format.js";
import * as ui from "../parts/layout.js";
import { refresh } from "../router.js";
import { restoreButton } from "./backup.js";

/** @param {unknown} error */
export async function troubleView(error) {
  const code = errorCode(error);
  if (code === "not_found" || code === "bad_request") {
    const back = h("a", { href: "#overview" }, t("dashToOverview"));
    return [ui.pageHeading(t("dashGone"), [t("dashGoneAdvice"), back])];
  }
  const isStoreFault = code === "locked" || code === "unavailable";
  const retry = action(t("dashRetry"), refresh, { class: "primary", id: "retry" });
  return [
    // The service's own message names the cause and its cure: "locked" may also be a missing key file.
    isStoreFault
      ? ui.pageHeading(t("dashCannotOpen"), null)
      : ui.pageHeading(t(`problem_${code}`) || t("dashCannotLoad"), t(`cure_${code}`)),
    h(
      "div",
      { class: "panel" },
      h("p", { role: "alert" }, messageOf(error)),
      h("div", { class: "row" }, retry, isStoreFault && restoreButton()),
    ),
  ];
}
