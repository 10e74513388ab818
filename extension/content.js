// A content script cannot be a module, so this one only loads the site's adapter.
// It declares nothing at the top level, because it is injected again after an update.
(async () => {
  if ("athenaStarted" in globalThis) return;
  Reflect.set(globalThis, "athenaStarted", true);
  const site = location.hostname === "mail.google.com" ? "gmail" : "hubspot";
  try {
    const adapter = await import(chrome.runtime.getURL(`sites/${site}/adapter.js`));
    adapter.start();
  } catch (error) {
    console.debug("Athena could not start on this page:", error);
  }
})();
