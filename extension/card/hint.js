/** One fix or flag, offered at its underline. */

import { byId, fill, h } from "../shared/dom.js";
import { t, translatePage } from "../shared/i18n.js";
import { errorCode } from "../shared/messages.js";
import { drawPreview } from "../shared/preview.js";
import { askPage, singleButton } from "./shell.js";

/** @import { Hint } from "./hint-mount.js" */

const box = byId("hint");

/** @param {Hint} hint */
function draw({ preview, sentence, caution }) {
  const status = h("p", { class: "caution", role: "status" }, caution);
  const apply = () => askPage("apply").catch((error) => fill(status, t(`failed_${errorCode(error)}`) || t("failed")));
  translatePage();
  fill(
    box,
    h("h1", { dir: "auto" }, sentence),
    h(
      "div",
      { class: "change" },
      drawPreview(preview),
      preview.replacement !== null && singleButton(t("apply"), apply),
    ),
    status,
  );
  new ResizeObserver(reportSize).observe(box);
  reportSize();
}

function reportSize() {
  const chip = { width: box.offsetWidth, height: Math.ceil(box.getBoundingClientRect().height) };
  askPage("measured", { chip, panelHeight: 0, open: false }).catch(() => {});
}

// If no content script knows this frame, the site has embedded it.
askPage("hint").then(draw, () => box.remove());
