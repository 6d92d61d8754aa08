"""What Prometheus can collect."""

from prometheus_client import Gauge, Histogram

_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15)

GRADING_SECONDS = Histogram(
    "subgrader_grading_seconds", "Time to grade and store a submission.", ["status"], buckets=_BUCKETS
)
REQUEST_SECONDS = Histogram(
    "subgrader_request_seconds", "Time to answer a request.", ["route", "code"], buckets=_BUCKETS
)
WAITING = Gauge("subgrader_waiting", "Programs waiting in this server's queue.", ["line"])
PENDING = Gauge("subgrader_pending_submissions", "Stored submissions without a result, on all servers.")
