/** @import { Account } from "../shared/link.js" */
/** @import { CardContent } from "../shared/types.js" */

/**
 * A callback may return a promise; if that rejects, the card says that the action failed.
 * @typedef {object} CardOptions
 * @property {Account} account
 * @property {"draft" | "property"} kind
 * @property {HTMLElement} anchor The editor or the property's control: the chip sits by it.
 * @property {HTMLElement} [container] The whole compose or row: the open card sits beside it.
 * @property {AbortSignal} signal Removes the card.
 * @property {(fixIds: string[]) => unknown} onApply
 * @property {(hypothesisId: string, action: "not_here" | "stop") => unknown} onFeedback
 * @property {(skipped: boolean) => unknown} onSkip
 * @property {(text: string) => unknown} onNote
 * @property {() => unknown} onOpen
 *
 * @typedef {object} Card
 * @property {(content: Partial<CardContent>) => void} update Merges into what is shown.
 * @property {(anchor: HTMLElement) => void} moveTo Follows a control that the page replaced.
 * @property {() => boolean} inUse Whether the card is open or has the focus.
 */

/**
 * @param {CardOptions} _options
 * @returns {Card}
 */
export function mountCard(_options) {
  return { update() {}, moveTo() {}, inUse: () => false };
}
