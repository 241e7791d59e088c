import keras
import numpy as np
import pytest
import torch
from scipy.special import expit, softmax
from torch import nn

import reference
from interfaces import every_interface, register_files
from reference import agree, figures
from samples import features, people

# Keras and TorchScript warn of their own use of NumPy and of their own future.
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::FutureWarning")


def table(labels):
    frame = people(2_500, labels=labels)[["age", "spend", "y"]]
    return frame.assign(age=frame["age"] / 20 - 2.5, spend=frame["spend"] / 20 - 2.5)


def network(outputs, *last):
    torch.manual_seed(0)
    return nn.Sequential(nn.Linear(2, 8), nn.BatchNorm1d(8), nn.Dropout(0.5), nn.Linear(8, outputs), *last)


def logits_of(module, test):
    with torch.no_grad():
        return module[:4].eval()(torch.tensor(features(test).to_numpy(np.float32))).double().numpy()


def from_logits(logits, test):
    scores = softmax(logits, axis=1) if logits.shape[1] > 1 else np.c_[1 - expit(logits), expit(logits)]
    expected = reference.classification(test["y"], np.unique(test["y"])[scores.argmax(axis=1)], scores)
    return agree(expected, 1e-5)


@pytest.mark.parametrize(
    ("labels", "outputs", "last"),
    [
        (("no", "yes"), 1, []),
        ((-1, 1), 1, [nn.Sigmoid()]),
        ((0, 1), 2, []),
        ((1, 2, 3), 3, [nn.Softmax(1)]),
        (("a", "b", "c"), 3, [nn.LogSoftmax(1)]),
    ],
    ids=str,
)
def test_torch_runs_in_evaluation_mode_and_batches_and_is_left_as_it_was(p, labels, outputs, last):
    test, module, batches = table(labels), network(outputs, *last), []
    module[1].eval()
    hook = module.register_forward_hook(lambda _, inputs, __: batches.append(len(inputs[0])))
    p.register(module, test, "y", name="m")
    hook.remove()
    assert max(batches) == 1024
    assert [part.training for part in module[:3]] == [True, False, True]
    assert figures(p) == from_logits(logits_of(module, test), test)


def test_logits_that_all_lie_between_0_and_1_are_still_logits(p):
    test, module = table((0, 1)), network(1)
    module[3].weight.data /= 20
    module[3].bias.data.fill_(0.5)
    logits = logits_of(module, test)
    assert 0 < logits.min() < logits.max() < 1
    p.register(module, torch.tensor(features(test).to_numpy()), torch.tensor(test["y"].to_numpy()), name="m")
    assert figures(p) == from_logits(logits, test)


def test_a_torch_regressor_loads_again(p):
    test, module = table(None), network(1)
    p.register(module, test, "y", name="m")
    assert figures(p) == agree(reference.regression(test["y"], logits_of(p.load_model("m"), test)[:, 0]), 1e-6)


def keras_network(outputs, activation):
    keras.utils.set_random_seed(0)
    layers = [keras.layers.Dense(8), keras.layers.Dropout(0.5), keras.layers.Dense(outputs, activation)]
    return keras.Sequential([keras.Input((2,)), *layers])


def keras_logits(model, test):
    first, first_bias, second, second_bias = model.get_weights()
    return (features(test).to_numpy() @ first + first_bias) @ second + second_bias


@pytest.mark.parametrize(("labels", "activation"), [("ny", "sigmoid"), ("ny", None), ("abc", "softmax"), ("abc", None)])
def test_keras(p, labels, activation):
    test, model = table(list(labels)), keras_network(1 if len(labels) == 2 else 3, activation)
    p.register(model, test, "y", name="m")
    assert figures(p) == from_logits(keras_logits(model, test), test)
    assert p.register(p.load_model("m"), test, "y", name="m").version == 1


@every_interface
@pytest.mark.parametrize("file", ["whole.pt", "script.pt", "model.keras"])
def test_their_own_formats_through_every_interface(interface, panel, file):
    test, module, model = table((1, 2, 3)), network(3), keras_network(3, "softmax")
    torch.save(module, panel.path / "whole.pt")
    torch.jit.script(module).save(panel.path / "script.pt")
    model.save(panel.path / "model.keras")
    test.to_csv(panel.path / "test.csv", index=False)
    logits = keras_logits(model, test) if "keras" in file else logits_of(module, test)
    assert figures(register_files(interface, panel, file, "test.csv")) == from_logits(logits, test)
