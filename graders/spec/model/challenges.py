"""A challenge: predictions, and the metric that scores them."""

from typing import Self

from pydantic import Field, model_validator

from graders.spec.model.cases import CaseSpec
from graders.spec.model.fields import Computation, Expression, FieldError, Line, Section, Statements

# The built-in metrics: what learners read, and whether a higher value is better.
METRICS = {
    "accuracy": ("accuracy", True),
    "macro_f1": ("macro F1", True),
    "auc": ("ROC AUC", True),
    "log_loss": ("log loss", False),
    "rmse": ("RMSE", False),
    "mae": ("mean absolute error", False),
    "r2": ("R²", True),
}
_FARTHEST = 1e6


class Challenge(Section):
    setup: Statements = Field("", description="Python that runs before `call`. Learners see it.")
    call: Expression = Field(description="The expression that gives a prediction for each row.")
    labels: Computation = Field(description="Python that reads the right value of each row from `secret_files`.")
    metric: Computation = Field(description="A built-in metric, or Python over `labels` and `predictions`.")
    metric_name: Line = Field("", description="What learners see the metric called.")
    baseline: float = Field(description="The metric's value that earns nothing.")
    target: float = Field(description="The metric's value that earns all the points.")
    public_share: float = Field(0.5, gt=0, lt=1, description="About this share of the rows is public.")
    public_rows: Computation | None = Field(None, description="Python for the public rows: a mask or positions.")
    private_rows: Computation | None = Field(None, description="The same for the private rows; by default the rest.")

    @property
    def built_in(self) -> str | None:
        return self.metric.strip() if self.metric.strip() in METRICS else None

    @property
    def name(self) -> str:
        return self.metric_name or (METRICS[self.built_in][0] if self.built_in else "metric")

    @property
    def is_higher_better(self) -> bool:
        return self.target > self.baseline

    @property
    def case(self) -> CaseSpec:
        """What runs beside the submission. Its `check` says that there is no one right value to compare with."""
        return CaseSpec.model_construct(setup=self.setup, call=self.call, check="pass")

    def progress(self, value: float | None) -> float:
        """How far a value has come: 0 at the baseline, and 1 at the target. No value is as bad as any can be."""
        way = -_FARTHEST if value is None else (value - self.baseline) / (self.target - self.baseline)
        return min(max(round(way, 9), -_FARTHEST), _FARTHEST)

    def share(self, value: float | None) -> float:
        """The share of the points that a value earns: none at the baseline, and all at the target."""
        return min(max(self.progress(value), 0), 1)

    @model_validator(mode="after")
    def _can_be_scored(self) -> Self:
        if self.metric.strip().isidentifier() and not self.built_in:
            cause = f"there is no such metric; give one of {', '.join(METRICS)}, or Python that works yours out"
            raise FieldError(cause, "metric")
        if self.target == self.baseline:
            raise FieldError("`target` must be better than `baseline`", "target")
        if self.built_in and METRICS[self.built_in][1] != self.is_higher_better:
            better = "lower" if self.is_higher_better else "higher"
            raise FieldError(
                f"a {better} {self.name} is better, so `target` must be {better} than `baseline`", "target"
            )
        if self.public_rows and "public_share" in self.model_fields_set:
            raise FieldError("`public_share` does not go with `public_rows`", "public_share")
        if self.private_rows and not self.public_rows:
            raise FieldError("`private_rows` needs `public_rows` too", "private_rows")
        return self
