"""Writes the homework's folder: `python -m app.demo.homework.make_data FOLDER`.

The data is synthetic. It is drawn from the formula below with a fixed seed, and describes no real town.
"""

import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np

HERE = Path(__file__).parent
_TRAIN_ROWS, _TEST_ROWS = 600, 1000


def write_folder(folder: Path) -> Path:
    """Writes the data, the picture, the helper module and the exercise. Gives the exercise's path."""
    import pandas as pd  # type: ignore[import-untyped]
    from matplotlib.figure import Figure

    folder.mkdir(parents=True, exist_ok=True)
    hours = pd.DataFrame(_draw(_TRAIN_ROWS + _TEST_ROWS))
    train, test = hours[:_TRAIN_ROWS], hours[_TRAIN_ROWS:]
    train.to_csv(folder / "train.csv", index=False)
    test.drop(columns="hires").to_csv(folder / "test.csv", index=False)
    test[["hires"]].to_csv(folder / "test_hires.csv", index=False)
    figure = Figure(figsize=(6, 2.6), layout="constrained")
    figure.add_subplot(xlabel="Temperature (°C)", ylabel="Hires").scatter(train["temperature"], train["hires"], s=6)
    figure.savefig(folder / "hires.png")
    shutil.copy(HERE / "helper.py", folder)
    return Path(shutil.copy(HERE / "bike-hire.yaml", folder))


def _draw(count: int) -> dict[str, Any]:
    rng = np.random.RandomState(7)
    hour, temperature = rng.randint(24, size=count), rng.uniform(0, 30, count).round(1)
    weekend, rain = rng.random_sample(count) < 2 / 7, rng.random_sample(count) < 0.2

    def peak(at: float, width: float) -> Any:
        return np.exp(-(((hour - at) / width) ** 2))

    demand = 15 + np.where(weekend, 70 * peak(14, 4), 80 * peak(8, 1.5) + 130 * peak(17, 1.5))
    hires = rng.poisson(demand * (0.5 + temperature / 30) * np.where(rain, 0.5, 1))
    return {"hour": hour, "temperature": temperature, "weekend": 1 * weekend, "rain": 1 * rain, "hires": hires}


if __name__ == "__main__":
    print(write_folder(Path(sys.argv[1])))
