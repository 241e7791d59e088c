"""Small synthetic tables and the models that tests register."""

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def people(rows=300, seed=0, labels=(0, 1)):
    """Features and a target `y` that depends on all of them."""
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "age": random.integers(18, 80, rows),
            "spend": random.normal(50, 20, rows).round(2),
            "plan": random.choice(["Basic", "Plus", "Crème"], rows),
            "region": random.choice(["North", "South", "East", "West"], rows),
        }
    )
    signal = frame["age"] / 20 + frame["spend"] / 25 + 2 * (frame["plan"] == "Plus") - (frame["region"] == "East")
    signal += random.normal(0, 0.7, rows)
    frame["y"] = signal if labels is None else np.array(labels)[pd.qcut(signal, len(labels), labels=False)]
    return frame


def features(frame):
    return frame.drop(columns="y")


def pipeline(frame, final=None):
    X = features(frame)
    numbers = list(X.select_dtypes("number"))
    encode = make_column_transformer(
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), [name for name in X if name not in numbers]),
        (StandardScaler(), numbers),
    )
    return make_pipeline(encode, LogisticRegression() if final is None else final).fit(X, frame["y"])
