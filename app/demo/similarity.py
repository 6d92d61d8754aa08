"""The demo's similar work: among a few learners' own programs, a disguised copy and the published solution."""

from datetime import timedelta

from app.courses.assignments import editing
from app.courses.assignments.fields import AssignmentFields, ItemFields
from app.courses.people import members
from app.courses.scoring import dependencies
from app.courses.tables.people import Course
from app.demo.classroom import as_instructor, store_graded
from app.library.curriculum import Curriculum
from app.site import Site
from app.storage.columns import now

ORIGINAL = """import numpy as np


def neighbours(X, i, eps):
    gaps = np.sqrt(((X - X[i]) ** 2).sum(axis=1))
    return [j for j in range(len(X)) if gaps[j] <= eps]


def dbscan(X, eps, min_samples):
    around = [neighbours(X, i, eps) for i in range(len(X))]
    labels = [-1] * len(X)
    found = 0
    for i in range(len(X)):
        if labels[i] >= 0 or len(around[i]) < min_samples:
            continue
        labels[i] = found
        queue = list(around[i])
        while len(queue) > 0:
            j = queue.pop(0)
            if labels[j] < 0:
                labels[j] = found
                if len(around[j]) >= min_samples:
                    queue += around[j]
        found += 1
    return np.array(labels)
"""
COPY = '''import numpy


def dbscan(X, eps, min_samples):
    """Grows each cluster from a core point."""
    cluster_id = 0
    result = [-1] * len(X)
    steps = 0
    close = [
        points_near(X, p, eps) for p in range(len(X))
    ]
    for p in range(len(X)):
        # skip what cannot start a cluster
        if (result[p] >= 0) or (len(close[p]) < min_samples): continue
        todo = list(close[p])
        result[p] = cluster_id
        while len(todo) > 0:
            steps += 1
            q = todo.pop(0)
            if result[q] < 0:
                result[q] = cluster_id
                if len(close[q]) >= min_samples:
                    todo += close[q]
        cluster_id += 1
    return numpy.array(result)


def points_near(data, row, radius):
    dist = numpy.sqrt(((data - data[row])**2).sum(axis=1))
    return [k for k in range(len(data)) if dist[k] <= radius]
'''


def add(site: Site, course: Course) -> list[str]:
    entry = site.library.required("dbscan-clusters")
    exercise, opens = entry.exercise, now() - timedelta(days=4)
    fields = AssignmentFields(
        title="Bonus: clustering", exercises=[ItemFields(id=entry.id, points=2)], opens=opens.date().isoformat()
    )
    bonus = editing.save(site, as_instructor(site, course)[1], Curriculum([entry], {}), fields)
    codes = [ORIGINAL, exercise.spec.alternatives[0], exercise.spec.solution, COPY]
    programs = [(code, site.grader.grade(exercise, code)) for code in codes]
    with site.database.write() as session:
        # The first and the last are both in Lab 1, so that its assistant sees the pair too.
        learners = members.everyone(session, course.id, teaching=False)[3:]
        sent = [(learners[at], opens + timedelta(hours=25 + 7 * at), each) for at, each in enumerate(programs)]
        store_graded(session, bonus.id, exercise.id, exercise.version, sent)
        dependencies.note(session, [(bonus.id, None)])
    return [f"“Similar work”, under “{bonus.title}”, finds a disguised copy."]
