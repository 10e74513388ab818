/**
 * Copies what a text area shows.
 * @param {HTMLTextAreaElement} textarea
 */
export async function copyFrom(textarea) {
  try {
    await navigator.clipboard.writeText(textarea.value);
  } catch (error) {
    // A site's permissions policy can deny the clipboard to frames, but not copying a selection.
    textarea.select();
    if (!document.execCommand("copy")) throw error;
  }
}
