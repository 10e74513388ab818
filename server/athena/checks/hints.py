"""What a check may also tell the learner, to be learned sooner or to fare better among rivals. All have defaults."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, ClassVar

from athena.checks.draft import Draft, Revision

if TYPE_CHECKING:
    from athena.checks.base import Check


class Hints:
    name: ClassVar[str]
    field: str

    sightings_needed: ClassVar[int] = 3
    fillers_needed: ClassVar[int] = 3
    learns_from_decisions: ClassVar[bool] = False
    is_broad: ClassVar[bool] = False
    """It covers wording that the person never showed, so at one place a rule about those very words comes first."""
    is_for_the_body: ClassVar[bool] = False
    """Its `field` can only be the content."""
    is_a_group: ClassVar[bool] = False
    """It is made of what has recurred already, and replay reads each draft as if the others alone had taught it."""
    must_save_edits: ClassVar[bool] = True
    """A hit counts only if the fix brings the draft's words closer to those that were sent."""

    def fillers(self, revision: Revision) -> list[str] | None:
        """What stands in its open slots here, if it has any. They must be seen to vary before it is served."""
        return None

    def stands_alone(self, revision: Revision, marks: int) -> bool:
        """Whether its hit was a change in its own right, and no mere piece of a sentence's rewording."""
        return True

    def obeys(self, draft: Draft) -> bool:
        """Whether a draft without matches shows the rule being followed."""
        return True

    def chance(self, revision: Revision, marks: int) -> float:
        """How likely a hit was by this person's ordinary rewriting alone."""
        return 0.0

    @property
    def fills_area(self) -> bool:
        """Its fix settles the whole of its area, so that a different fix there is a conflict."""
        return self.area.startswith("#")

    @property
    def is_about_sentences(self) -> bool:
        """A sentence that went whole speaks for the rule, even where its match was only a part of it."""
        return False

    @property
    def may_move_a_stage(self) -> bool:
        """It changes one named stage only, so it cannot come to move a record on."""
        return False

    @property
    def repeats(self) -> bool:
        """A fixed draft cannot be told from one that needs the fix."""
        return False

    @property
    def area(self) -> str:
        """Marks are comparable within one area: a field, or after "#" a slot such as the greeting."""
        return self.field

    @property
    def anchor(self) -> str:
        """A token that every draft with a match has in `field`, or ""."""
        return ""

    @property
    def needle(self) -> str:
        """Like `anchor`, but several tokens: a part of `Text.haystack`."""
        return ""

    @property
    def topic(self) -> Hashable:
        """Two different checks with one topic conflict."""
        return (self.name, self.field)

    @property
    def undoes(self) -> Hashable:
        """The topic of the checks that would change this one's fix back."""
        return None

    def agrees(self, other: Check) -> bool:
        return self == other

    def stands_in_for(self, other: Check) -> bool:
        """Whether it does the other's work only until that has a rule, and so must not keep it from getting one."""
        return False

    @property
    def is_for_the_rest(self) -> bool:
        """It takes what other rules leave, so that it is worth a rule unless they leave nothing."""
        return False

    @property
    def picks_its_drafts(self) -> bool:
        """It has learned which drafts it is for, as a group has, so that a further condition would only fit noise."""
        return False

    @property
    def acts_on(self) -> str:
        """The kind of sentence that it cuts or rewords. That the draft has one is then no condition."""
        return ""

    @property
    def wider(self) -> Check | None:
        """The check of which this one is a special case."""
        return None

    @property
    def rank(self) -> float:
        """Of checks that explain the same edits equally well, the lowest is served."""
        return 0

    @property
    def order(self) -> int:
        """Of insertions at one offset, the lowest comes first."""
        return 0

    @property
    def is_flag(self) -> bool:
        return False

    @property
    def shows(self) -> bool:
        """Whether its matches without a fix are pointed out."""
        return self.is_flag

    @property
    def adds(self) -> bool:
        """Adds wording or a recipient, which must not spread beyond the one company where it was seen."""
        return False

    @property
    def line(self) -> str:
        """The sentence of the person's own that it puts in."""
        return ""

    @property
    def caution(self) -> str:
        """Why each of its fixes needs a look of its own, if it does."""
        return ""

    @property
    def quotes_mail(self) -> bool:
        return True
