"""What the stand-in pages share: how they are served, how a person edits in them, and what got recorded."""

from pathlib import Path

from playwright.sync_api import Error

STANDINS = Path(__file__).with_name("standins")
DRAFT = (
    "Dear Dana,\n\nI hope this email finds you well. The quote is attached. We can start on Monday."
    "\n\nBest regards,\nSam"
)
_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>
<link rel="stylesheet" href="/standins/standin.css"><script type="module" src="/standins/{script}"></script>"""
_UNDERLINED = "['athena-fix', 'athena-doubt'].flatMap((name) => [...(CSS.highlights.get(name) ?? [])]).map(String)"
_COPY_MARKUP = """(markup) =>
  navigator.clipboard.write([new ClipboardItem({ "text/html": new Blob([markup], { type: "text/html" }) })])"""
# A script that an update has cut off has no runtime, and does nothing more.
# One that is busy answers once it is done, which costs less than being asked again and again.
_IS_IDLE = """!chrome.runtime?.id || globalThis.athenaStarted?.then(async () => {
  const { isIdle } = await import(chrome.runtime.getURL("shared/activity.js"));
  const wasIdle = isIdle();
  for (let look = 0; look < 50 && !isIdle(); look++) await new Promise((resolve) => setTimeout(resolve, 20));
  return wasIdle;
})"""


def page_with(script, title):
    return _PAGE.format(script=script, title=title)


class SitePage:
    """One tab of a site. `errors` collects whatever the page itself would notice going wrong."""

    def __init__(self, browser):
        self.browser = browser
        self.page = browser.context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._on_console)
        self._seen = {instance["id"] for instance in browser.workspace.items("instances.list")}

    def _on_console(self, message):
        if "Athena" in message.text or "Trusted" in message.text or "Content Security" in message.text:
            self.errors.append(message.text)

    def recorded(self, count=1):
        """Wait for `count` new instances, and return all the new ones, oldest first."""

        def fresh():
            found = [one for one in self.browser.workspace.items("instances.list") if one["id"] not in self._seen]
            return found[::-1] if len(found) >= count else None

        self.browser.until(fresh)
        self.browser.delivered()
        instances = fresh()
        self._seen.update(instance["id"] for instance in instances)
        return instances

    def only_record(self):
        (instance,) = self.recorded()
        return instance

    def content_script(self):
        """Return a function that evaluates a script in the extension's own world of the page."""
        session = self.page.context.new_cdp_session(self.page)
        worlds = []
        session.on("Runtime.executionContextCreated", lambda event: worlds.append(event["context"]))
        session.send("Runtime.enable")
        (world, *_) = self.browser.until(lambda: [one["id"] for one in worlds if one["name"] == "Athena"])

        def evaluate(script):
            request = {"expression": script, "contextId": world, "returnByValue": True, "awaitPromise": True}
            return session.send("Runtime.evaluate", request)["result"].get("value")

        return evaluate

    def reload(self):
        """Reload, and wait as long as the extension takes to start."""
        self.page.reload()
        self.content_script()("athenaStarted")

    def underlined(self):
        return self.page.evaluate(_UNDERLINED)

    def pause(self):
        """A person's pause, which lasts until the extension has nothing left to do in any frame."""
        self.browser.until(self._is_idle)
        self.browser.delivered()

    def _is_idle(self):
        session, worlds = self.page.context.new_cdp_session(self.page), []
        session.on("Runtime.executionContextCreated", lambda event: worlds.append(event["context"]))
        session.send("Runtime.enable")
        requests = [
            {"expression": _IS_IDLE, "contextId": world["id"], "awaitPromise": True}
            for world in worlds
            if world["name"] == "Athena"
        ]
        try:
            return requests and all(session.send("Runtime.evaluate", one)["result"].get("value") for one in requests)
        except Error:
            # A frame went away meanwhile.
            return False
        finally:
            session.detach()

    def paste(self, text):
        """Paste with the real clipboard and keys, at the caret."""
        self.browser.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("Control+v")

    def paste_markup(self, markup):
        self.browser.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.evaluate(_COPY_MARKUP, markup)
        self.page.keyboard.press("Control+v")


class Editing:
    """A person at an editor. Subclasses give `page` and `select(words, collapse)`."""

    def replace(self, old, new):
        self.select(old)
        if new:
            self.page.keyboard.type(new)
        else:
            self.page.keyboard.press("Backspace")

    def type_after(self, words, text):
        self.select(words, "end")
        self.page.keyboard.type(text)


def texts(instance):
    return instance["before"]["content"], instance["after"]["content"]


def watch_queue(browser):
    """Return a function that gives the parameters of each request with some op that pages queue from now on."""
    browser.run("self.queued = []; chrome.runtime.onMessage.addListener(({ body }) => { queued.push(body); })")
    return lambda op: browser.run("(op) => queued.filter((body) => body?.op === op).map((body) => body.params)", op)
