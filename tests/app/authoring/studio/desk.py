"""An instructor with the exercise `mine` open in the studio."""

import json
import re

from tests.support import exercise_yaml

SOLUTION = "def f(x):\n    return x + 1\n"
TEXT = exercise_yaml(SOLUTION, ["f(3)"], title="First")
SECOND = TEXT.replace("First", "Second").replace("x + 1", "x + 2")


class Desk:
    def __init__(self, visitor):
        self.visitor = visitor
        self.reload()

    def reload(self):
        page = self.visitor.get("/studio/mine").text
        self.revision = json.loads(re.search(r'id="draft-data">(.*?)</script>', page)[1])["revision"]
        self.was_public = 'data-was-public="yes"' in page

    def get(self, path):
        return self.visitor.get(f"/studio/mine/{path}")

    def ask(self, path, text=TEXT, **fields):
        seen = {"revision": self.revision, "was_public": self.was_public}
        body = json.dumps({"text": text, "code": "", "public": True, **seen, **fields})
        return self.visitor.post(f"/studio/mine/{path}", content=body, headers={"Content-Type": "application/json"})

    def form(self, path, **fields):
        return self.visitor.post(f"/studio/mine/{path}", data=fields)

    def save(self, text):
        """False if someone else got there first."""
        reply = self.ask("draft", text).json()
        if "theirs" not in reply:
            self.revision = reply["revision"]
        return "theirs" not in reply

    def publish(self, text=TEXT, *, public=True):
        assert self.save(text)
        reply = self.ask("publish", text, public=public)
        self.was_public = self.get("draft").json()["is_public"]
        return reply

    def earlier_drafts(self):
        """The path that restores each, the newest first."""
        return re.findall(r'action="/studio/mine/(drafts/\d+/restore)"', self.get("drafts").text)

    @property
    def draft(self):
        return self.get("download").text
