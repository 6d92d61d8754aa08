"""Plots that are drawn from a learner's code."""

from typing import Self

from pydantic import Field, model_validator

from graders.spec.model.fields import Expression, FieldError, Line, Section, Statements


class Curve(Section):
    name: Line = Field("", description="Its name in the legend.")
    x: Expression = Field(description="An expression for the x values.")
    y: Expression = Field(description="An expression for as many y values.")
    dashed: bool = Field(False, description="Draws it dashed, as suits a guide line.")


class Points(Section):
    name: Line = Field("", description="Its name in the legend.")
    x: Expression = Field(description="An expression for the x values.")
    y: Expression = Field(description="An expression for as many y values.")
    labels: Expression = Field("None", description="An expression for each point's class, as a number.")
    ringed: Expression = Field("None", description="An expression for the points to ring: indices or a mask.")


class Boundary(Section):
    name: Line = Field("", description="Its name in the legend.")
    w: Expression = Field(description="An expression for the two weights of the line `w @ x + b = 0`.")
    b: Expression = Field("0", description="An expression for its intercept.")
    margins: bool = Field(False, description="Also draws the lines where the score is -1 and +1.")


class HeatMap(Section):
    values: Expression = Field(description="An expression for a matrix.")
    x: Expression = Field("None", description="An expression for the evenly spaced x of its columns.")
    y: Expression = Field("None", description="An expression for the y of its rows; without it, row 0 is on top.")


class Plot(Section):
    title: Line = Field(description="Its heading.")
    caption: str = Field("", description="Markdown that says what to look for.")
    setup: Statements = Field("", description="Python that runs before the layers' expressions.")
    x_label: Line = Field("", description="The x axis's label.")
    y_label: Line = Field("", description="The y axis's label.")
    log_y: bool = Field(False, description="Makes the y axis logarithmic.")
    equal_axes: bool = Field(False, description="Gives both axes one scale, so that distances and angles look right.")
    curves: list[Curve] = Field([], max_length=8, description="Lines through points.")
    points: list[Points] = Field([], max_length=8, description="Scattered points.")
    boundaries: list[Boundary] = Field([], max_length=8, description="Straight decision boundaries.")
    heat_map: HeatMap | None = Field(None, description="A matrix as colours, under the other layers.")

    @model_validator(mode="after")
    def _has_an_extent(self) -> Self:
        if not (self.curves or self.points or self.heat_map):
            raise FieldError("a plot needs `curves`, `points` or a `heat_map`")
        return self
