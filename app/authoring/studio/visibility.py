"""Whether an exercise is public, and which courses may use it while it is private."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from app.accounts.identity import Caller
from app.authoring.studio import published
from app.authoring.studio.tables import Authored
from app.errors import Refusal
from app.library.links import links_to
from app.site import Site
from graders.spec import Exercise, ExerciseError


@dataclass(frozen=True)
class VisibilityChoice:
    """Who an editor wants to see an exercise, and who could when they chose."""

    is_public: bool
    was_public: bool

    def applied_to(self, authored: Authored) -> bool:
        """Whether it is then public. A page that merely repeats what it showed does not undo a colleague's change."""
        if not authored.published or self.was_public == authored.is_public:
            return self.is_public
        if authored.is_public and not self.is_public:
            raise Refusal(409, "Another editor has just made this public. Choose again who can see it.")
        return authored.is_public


def private_links(site: Site, exercise: Exercise, among: Collection[str]) -> Iterator[ExerciseError]:
    """Its links to those of these exercises that are private, which stand in the way of its being public."""
    for path, target in links_to(exercise, site.library.private_ids.intersection(among) - {exercise.id}):
        yield exercise.error(path, f"this links to `{target}`, which is private, and a public exercise may not")


def change(site: Site, authored: Authored, *, is_public: bool) -> None:
    with site.database.write() as session:
        current = session.get_one(Authored, authored.id)
        if not current.published:
            raise Refusal(409, "This has not been published yet.")
        if is_public:
            text, files = published.published_text(session, current.id)
            exercise = site.library.authored(text, current.id, files)
            if link := next(private_links(site, exercise, site.library.entries), None):
                raise Refusal(409, f"Line {link.line}: {link.cause}. Publish a version without the link first.")
        record(current, is_public=is_public)
    site.library.refresh()


def record(authored: Authored, *, is_public: bool) -> None:
    authored.is_public = is_public
    authored.is_exposed |= is_public


def share(site: Site, caller: Caller, authored: Authored, course_id: int, *, is_allowed: bool) -> None:
    """Withdraws the exercise from a course that assigns it, or lets that course use it again."""
    with site.database.write() as session:
        if course_id not in (each.course_id for each in site.sharing.uses(session, authored.id)):
            raise Refusal(404, "That course does not assign this exercise.")
        site.sharing.set_sponsor(session, course_id, authored.id, caller.user.id if is_allowed else None)
