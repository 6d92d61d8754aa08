"""Grading on Celery workers. A task carries its exercise, so a worker needs neither the database nor the files.

The answer comes back on a Redis list, after a heartbeat every second. Silence means that the worker or the
message is lost, and then the submission, which is still in the database, is simply sent again.
"""

import secrets
import threading
from functools import lru_cache
from typing import cast

import msgspec
import redis
from celery import Celery
from kombu.exceptions import OperationalError

from app.submissions.errors import Postponed
from graders import grading
from graders.grading import Grader
from graders.report import Report
from graders.sandbox.errors import TooSlow
from graders.sandbox.process import Priority
from graders.spec.errors import ExerciseError
from graders.spec.exercise import Exercise, parse

_TASK = "subgrader.grade"
_BEAT_SECONDS = 1
_SILENCE_SECONDS = 8
_BEAT = b""
_parse = lru_cache(maxsize=256)(parse)


class _Job(msgspec.Struct):
    reply_to: str
    exercise_id: str
    text: str
    code: str
    examples_only: bool
    counterexample: bool
    priority: Priority


class _Reply(msgspec.Struct):
    # None if it was too slow for its pace. A report's JSON leaves the other two out.
    report: str | None
    fault: str | None = None
    behaviour: str = ""


def celery_app(broker_url: str) -> Celery:
    app = Celery("subgrader", broker=broker_url, set_as_current=False)
    app.conf.update(
        task_default_queue="subgrader",
        task_ignore_result=True,
        task_publish_retry=False,
        broker_pool_limit=64,
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        worker_prefetch_multiplier=1,
    )
    return app


class RemoteGrader:
    def __init__(self, broker_url: str) -> None:
        self._app = celery_app(broker_url)
        self._redis = _connect(broker_url)

    def grade(
        self,
        exercise: Exercise,
        code: str,
        *,
        examples_only: bool = False,
        counterexample: bool = True,
        priority: Priority = "normal",
    ) -> Report:
        job = _Job(
            f"subgrader:reply:{secrets.token_hex(16)}",
            exercise.id,
            exercise.text,
            code,
            examples_only,
            counterexample,
            priority,
        )
        try:
            self._app.send_task(_TASK, [msgspec.to_builtins(job)], expires=_SILENCE_SECONDS, argsrepr="", retry=False)
            while (heard := self._redis.blpop([job.reply_to], _SILENCE_SECONDS)) and heard[1] == _BEAT:
                pass
        except (redis.RedisError, OperationalError, OSError) as error:
            raise Postponed(f"The broker cannot be reached: {error}") from error
        if not heard:
            raise Postponed("No worker answered.")
        reply = msgspec.msgpack.decode(cast(bytes, heard[1]), type=_Reply)
        if reply.report is None:
            raise TooSlow
        return Report.model_validate_json(reply.report).model_copy(
            update={"fault": reply.fault, "behaviour": reply.behaviour}
        )


def serve_tasks(broker_url: str, grader: Grader, threads: int) -> None:
    app, connection = celery_app(broker_url), _connect(broker_url)

    def answer(job: _Job, message: bytes) -> None:
        with connection.pipeline() as both:
            both.rpush(job.reply_to, message)
            both.expire(job.reply_to, 60)
            both.execute()

    @app.task(name=_TASK)
    def grade(fields: dict[str, object]) -> None:
        job, finished = msgspec.convert(fields, _Job), threading.Event()

        def beat() -> None:
            while not finished.wait(_BEAT_SECONDS):
                answer(job, _BEAT)

        threading.Thread(target=beat, daemon=True).start()
        try:
            answer(job, msgspec.msgpack.encode(_reply(grader, job)))
        finally:
            finished.set()

    app.Worker(pool="threads", concurrency=threads, quiet=True, redirect_stdouts=False, without_heartbeat=True).start()


def _reply(grader: Grader, job: _Job) -> _Reply:
    try:
        exercise = _parse(job.text, job.exercise_id, file=job.exercise_id, folder="")
        report = grader.grade(
            exercise,
            job.code,
            examples_only=job.examples_only,
            counterexample=job.counterexample,
            priority=job.priority,
        )
    except ExerciseError as error:
        report = grading.grader_error(f"A worker cannot read the exercise; is it an older version? {error}")
    except TooSlow:
        return _Reply(None)
    return _Reply(report.model_dump_json(), report.fault, report.behaviour)


def _connect(broker_url: str) -> redis.Redis:
    return redis.Redis.from_url(broker_url, socket_connect_timeout=5, socket_timeout=2 * _SILENCE_SECONDS)
