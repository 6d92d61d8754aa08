"""What a report needs from the courses above it: their instructors' own messages. The assembly plugs them in."""

from typing import TYPE_CHECKING, Protocol

from app.submissions.tables import Submission
from graders.report import Report

if TYPE_CHECKING:
    from app.site import Site


class Adviser(Protocol):
    def advised(self, site: "Site", submission: Submission, report: Report) -> Report:
        """The report, led by whatever the sender's instructors tell those who are wrong in this way."""
