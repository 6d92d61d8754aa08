"""A deadline: a whole class submits within seconds, one in twenty with an endless loop or a memory hog."""

import asyncio
import statistics
import time
from dataclasses import dataclass, field

import httpx2

from benchmarks.clients import Client, make_tokens, scratch
from benchmarks.measuring import row
from benchmarks.programs import program
from tests.servers import Server


@dataclass
class Outcome:
    # The status wanted, the status given, and the seconds that it took.
    verdicts: list[tuple[str, str, float]] = field(default_factory=list)
    page_seconds: list[float] = field(default_factory=list)


def main() -> None:
    for label, wrong_in_ten in (("The others right", 0), ("Three in ten of the others wrong", 3)):
        outcome = rush(1000, 10, wrong_in_ten)
        right = [taken for wanted, _, taken in outcome.verdicts if wanted == "accepted"]
        row(label, "median", "95th percentile", "longest")
        for name, times in (
            ("  a right answer's verdict", right),
            ("  the exercise page meanwhile", outcome.page_seconds),
        ):
            row(
                name,
                *(
                    f"{value:.2f} s"
                    for value in (statistics.median(times), statistics.quantiles(times, n=20)[-1], max(times))
                ),
            )
        row("  wrong verdicts", str(sum(wanted != given for wanted, given, _ in outcome.verdicts)))
        row("  the last verdict of all", f"{max(taken for _, _, taken in outcome.verdicts):.0f} s")


def rush(learners: int, within: float, wrong_in_ten: int) -> Outcome:
    """Every learner is in a course that has the exercise due, and rate limits are on."""
    with scratch() as data:
        tokens = make_tokens(data, learners)
        with Server(data) as server:
            _enrol(server, tokens)
            return asyncio.run(_rush(server.port, tokens, within, wrong_in_ten))


def _enrol(server: Server, tokens: list[str]) -> None:
    with httpx2.Client(base_url=f"{server.url}/api") as client:

        def post(path: str, token: str, **body: object) -> dict[str, str]:
            return client.post(path, json=body, headers={"Authorization": f"Bearer {token}"}).raise_for_status().json()

        instructor = server.user("add", "instructor@example.org", "--instructor", "--token")
        course = post("/courses", instructor, title="A rush", timezone="UTC")
        post(
            f"/courses/{course['id']}/assignments", instructor, title="Due", exercises=["hinge-loss"], due="2100-01-01"
        )
        for token in tokens:
            post("/courses/join", token, join_code=course["join_code"])
        post("/exercises/hinge-loss/submissions", instructor, code=program("wrong_answer"))


async def _rush(port: int, tokens: list[str], within: float, wrong_in_ten: int) -> Outcome:
    outcome, started = Outcome(), time.perf_counter()

    async def learner(number: int, token: str) -> None:
        wanted = "wrong_answer" if number % 10 < wrong_in_ten else "accepted"
        wanted = {19: "time_limit", 39: "memory_limit"}.get(number % 40, wanted)
        due = started + within * number / len(tokens)
        await asyncio.sleep(due - time.perf_counter())
        client = Client(port, token)
        given = (await client.verdict(program(wanted)))["status"]
        client.close()
        outcome.verdicts.append((wanted, given, time.perf_counter() - due))

    async def reader() -> None:
        client = Client(port, tokens[0])
        while (asked := time.perf_counter()) < started + within:
            assert (await client.request("/exercises/hinge-loss"))[0] == 200
            outcome.page_seconds.append(time.perf_counter() - asked)
            await asyncio.sleep(0.1)
        client.close()

    await asyncio.gather(reader(), *(learner(number, token) for number, token in enumerate(tokens)))
    return outcome
