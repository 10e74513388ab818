/** A bar for each week, with its value and the size of its sample. */

import { h } from "../../../shared/dom.js";
import { t } from "../../../shared/i18n.js";
import { day, number, percent } from "./format.js";
import { badge, hint, panel } from "./layout.js";

/** @typedef {{start: string, value: number | null, sample: number}} Point */

const SMALL_SAMPLE = 5;
const WEEKS_COMPARED = 4;
const ENOUGH_TO_COMPARE = 10;

/**
 * @param {Point[]} points
 * @param {{title: string, sampleName: string, digits: number, whenEmpty: string}} options
 */
export function weeklyChart(points, { title, sampleName, digits, whenEmpty }) {
  const measured = points.filter(({ sample }) => sample);
  if (!measured.length) return panel(title, hint(whenEmpty));
  const highest = Math.max(...measured.map(({ value }) => value ?? 0)) || 1;
  const weeks = points.map((point) => drawWeek(point, highest, digits, sampleName));
  return panel(
    title,
    drawHeadline(measured, digits),
    h("ol", { class: "plain chart" }, weeks),
    hint(t("dashChartKey", sampleName, SMALL_SAMPLE)),
  );
}

/** @param {Point[]} points */
function pooled(points) {
  const sample = points.reduce((sum, point) => sum + point.sample, 0);
  return { sample, mean: points.reduce((sum, point) => sum + (point.value ?? 0) * point.sample, 0) / sample };
}

/**
 * The latest weeks against as many of the first, if both have enough behind them.
 * @param {Point[]} measured
 * @param {number} digits
 */
function drawHeadline(measured, digits) {
  const span = Math.max(1, Math.min(WEEKS_COMPARED, Math.floor(measured.length / 2)));
  const [early, late] = [pooled(measured.slice(0, span)), pooled(measured.slice(-span))];
  const comparable = measured.length > 1 && Math.min(early.sample, late.sample) >= ENOUGH_TO_COMPARE && early.mean > 0;
  const change = comparable ? Math.round((late.mean / early.mean - 1) * 100) / 100 : 0;
  const from = number(early.mean, digits);
  return h(
    "p",
    { class: "headline row" },
    h("strong", {}, number(late.mean, digits)),
    h("span", { class: "muted" }, t("dashSinceWeek", weekName(measured[measured.length - span]))),
    change < 0 && badge(t("dashDown", percent(-change), from), "good"),
    change > 0 && badge(t("dashUp", percent(change), from), "warning"),
  );
}

/** @param {Point} point */
function weekName({ start }) {
  return day(`${start}T12:00`);
}

/**
 * @param {Point} point
 * @param {number} highest
 * @param {number} digits
 * @param {string} sampleName
 */
function drawWeek(point, highest, digits, sampleName) {
  const value = point.value === null ? "–" : number(point.value, digits);
  const bar = h("span", { class: point.sample < SMALL_SAMPLE ? "bar thin" : "bar", hidden: point.value === null });
  bar.style.setProperty("--share", String((point.value ?? 0) / highest));
  const sentence = t("dashWeekOf", weekName(point), value, sampleName, point.sample);
  const drawn = h(
    "div",
    { "aria-hidden": "true", title: sentence },
    h("span", { class: "column" }, value, bar),
    h("span", { class: "sample" }, number(point.sample)),
    h("span", { class: "week" }, day(`${point.start}T12:00`, { year: undefined })),
  );
  return h("li", {}, h("span", { class: "visually-hidden" }, sentence), drawn);
}
