"""Takes the README's picture: the real card, with rules that the real learner drew from invented edits.

Run it from the repository's root: python -m scripts.draw_card
"""

from contextlib import closing

from playwright.sync_api import sync_playwright

from tests.support.browser import Browser
from tests.support.events import event
from tests.support.workspace import REPOSITORY, Workspace

NAMES = ["Ines", "Tomas", "Akira", "Leila", "Pavel", "Greta", "Omar"]
BODIES = [
    "Finance can utilize last year's order number.",
    "Feel free to utilize our sandbox this week.",
    "Most customers utilize single sign-on.",
    "Your admins may utilize bulk import.",
    "We will utilize Monday's slot for training.",
    "Both offices utilize one licence.",
    "The contract is with our lawyers.",
    "Shipping takes about a week.",
    "Nothing has changed on pricing.",
]


def teach(workspace: Workspace) -> None:
    for number, body in enumerate(BODIES):
        greeting = f"Hi {NAMES[number % len(NAMES)]},\n\n"
        pleasantry = "I hope this email finds you well. " if number else ""
        before = f"{greeting}{pleasantry}{body}\n\nBest regards,\nSam"
        after = f"{greeting}{body.replace('utilize', 'use')}\n\nCheers,\nSam"
        workspace.call("record", event(before, after, number))
    workspace.call("learning.wait")


def main() -> None:
    # Playwright's own scale factor does not reach the card's frame.
    options = {
        "viewport": {"width": 1110, "height": 620},
        "device_scale_factor": 2,
        "args": ["--force-device-scale-factor=2"],
    }
    with (
        sync_playwright() as playwright,
        Workspace() as workspace,
        closing(Browser(playwright, workspace, **options)) as browser,
    ):
        teach(workspace)
        page = browser.context.new_page()
        mailbox = REPOSITORY / "scripts/support/sample-mailbox.html"
        page.route("https://mail.google.com/**", lambda route: route.fulfill(path=mailbox))
        page.goto("https://mail.google.com/mail/u/0/")
        browser.turn_on(page)
        browser.open_card(page).get_by_role("button", name="Apply all").hover()
        page.get_by_role("heading").hover()
        page.screenshot(path=REPOSITORY / "docs/images/card.png")


if __name__ == "__main__":
    main()
