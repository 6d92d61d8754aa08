"""The figures that a learner's code drew, as a report gives them."""

from pydantic import BaseModel, Field


class Picture(BaseModel):
    drawn_by: str = Field(
        description="The example or call during which it was drawn, or `Your code` for the top level."
    )
    width: int
    height: int
    png: str = Field(description="A PNG file in Base64, which the grader made from the figure's pixels.")


class WithFigures(BaseModel):
    figures: list[Picture] = Field([], description="What the code drew with matplotlib. A submission has none.")
    figures_note: str | None = Field(None, description="Why some figures are not shown.")
