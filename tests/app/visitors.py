"""Someone using the web app, with cookies of their own."""

from starlette.testclient import TestClient

from tests.app.samples import EMAIL, PASSWORD


class Visitor(TestClient):
    def submit(self, code, exercise="doubling"):
        return self.post(f"/api/exercises/{exercise}/submissions", json={"code": code})

    def run(self, code, exercise="doubling"):
        return self.post(f"/api/exercises/{exercise}/runs", json={"code": code})

    def save(self, code, since=None):
        return self.post("/api/exercises/doubling/drafts", json={**(since or {}), "code": code})

    def drafts(self):
        return [draft["code"] for draft in self.get("/api/exercises/doubling/drafts").json()]

    def progress(self):
        return self.get("/api/progress").json()

    def register(self, email=EMAIL, password=PASSWORD, **fields):
        return self.post("/register", data={"email": email, "password": password, **fields}, follow_redirects=False)

    def sign_in(self, email=EMAIL, password=PASSWORD, **fields):
        return self.post("/sign-in", data={"email": email, "password": password, **fields}, follow_redirects=False)

    def email(self):
        """None for a guest."""
        return self.get("/api/me").json()["email"]
