"""What a dataset asks of its models."""

from typing import Literal

Task = Literal["binary", "multiclass", "regression"]
Label = str | int | float | bool
