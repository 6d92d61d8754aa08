"""SciPy, joblib and scikit-learn on one thread, whatever `n_jobs` says."""

import io
import os
import threading
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from graders.runner.replacing import replace_everywhere


def fit_scipy() -> None:
    # It has a BLAS of its own, which maps its buffers on first use, as NumPy's does.
    import_module("scipy.linalg.blas").dgemm(1, np.eye(200), np.eye(200))
    # The solver behind `linprog` starts a thread for every other core, unless its first use says otherwise.
    import_module("scipy.optimize").linprog([1], bounds=[(0, 1)], options={"threads": 1})
    vars(import_module("scipy.spatial._ckdtree"))["threading"] = SimpleNamespace(Thread=_ImmediateThread)
    replace_everywhere({import_module("scipy.fft._pocketfft.helper")._workers: lambda _workers: 1})
    _fit_matrix_market(import_module("scipy.io._fast_matrix_market"))


def _fit_matrix_market(reader: Any) -> None:
    """It reads in threads, and opens a path from C++ unless the file is compressed."""
    reader.PARALLELISM = 1
    cursor_on = reader._get_read_cursor

    def cursor_in_memory(source: Any, *arguments: Any, **options: Any) -> Any:
        is_plain_file = isinstance(source, str | os.PathLike) and Path(source).suffix not in (".gz", ".bz2")
        return cursor_on(io.BytesIO(Path(source).read_bytes()) if is_plain_file else source, *arguments, **options)

    reader._get_read_cursor = cursor_in_memory


class _ImmediateThread(threading.Thread):
    """Does its work as it is started, in the thread that starts it."""

    def start(self) -> None:
        self.run()

    def join(self, timeout: float | None = None) -> None:
        pass


def fit_threadpoolctl() -> None:
    """Has it find no thread pool to resize. Looking for them takes files that no fork can read."""
    import_module("threadpoolctl").ThreadpoolController._load_libraries = lambda _controller: None


def fit_joblib() -> None:
    joblib: Any = import_module("joblib")
    for backend in joblib.parallel.BACKENDS.values():
        backend.effective_n_jobs = lambda _backend, n_jobs=None: 1
    replace_everywhere({joblib.cpu_count: lambda only_physical_cores=False: 1})


def fit_sklearn() -> None:
    """Makes the commonest calls."""
    features, labels = np.arange(16.0).reshape(8, 2), np.arange(8) % 2
    steps = import_module("sklearn.preprocessing").StandardScaler(), import_module("sklearn.svm").SVC()
    pipeline = import_module("sklearn.pipeline").make_pipeline(*steps)
    import_module("sklearn.model_selection").cross_val_score(pipeline, features, labels, cv=2)
    import_module("sklearn.linear_model").LogisticRegression().fit(features, labels).predict(features)
    import_module("sklearn.cluster").KMeans(2).fit(features)
