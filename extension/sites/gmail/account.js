/** Which Gmail account a tab shows. */

import { addressesIn } from "../../capture/text.js";
import { openAccount } from "../../shared/link.js";

/** @type {string | undefined} */
let seen;

/** The account's address. It follows the subject in the title, but a pop-out's may lack it. */
export function ownAddress() {
  const [, ...afterSubject] = document.title.split(/ [-–—] /);
  const title = afterSubject.length > 0 ? afterSubject.join(" ") : document.title;
  seen = addressesIn(title).at(-1)?.toLowerCase() ?? seen;
  return seen;
}

export function gmailAccount() {
  const delegate = location.pathname.match(/\/b\/[^/]+/)?.[0] ?? "";
  const index = location.pathname.match(/\/u\/([^/]+)/)?.[1] ?? "0";
  const slot = `${delegate}/u/${index}`;
  return openAccount(ownAddress() ?? null, slot);
}
