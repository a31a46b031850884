"""Train the dice network on rendered dice, with hard negative mining, and write `vision/dice/network.onnx`.

pip install torch onnx
python -m tests.tools.train_dice
"""

import numpy as np
import torch
from numpy.lib.stride_tricks import sliding_window_view
from torch import nn
from torch.nn import functional

from tests.support.dice.scenes import scene
from tests.support.dice.solids import any_solid
from vision.dice.network import CLASSES, NO_DIE, OUTPUTS, SIDE, STRIDE, WEIGHTS, WINDOW, as_input

SIZE, SIDES = 240, (15, 29)
SCENES_OF_DICE, SCENES_OF_CLUTTER, SCENES_OF_LARGE_DICE = 1800, 1000, 200
STEPS, MINING_STEPS = 10_000, 600
DICE, OFF_CENTRE, EASY, HARD = 84, 8, 12, 24
"""The windows in a batch."""
MIDDLE = (WINDOW - 1) / 2


def network():
    layers, channels = [], 3
    for width, kernel, stride in (16, 4, 2), (32, 3, 2), (48, 3, 1), (64, 3, 2), (128, 3, 1), (64, 1, 1):
        layers += [nn.Conv2d(channels, width, kernel, stride, bias=False), nn.BatchNorm2d(width), nn.ReLU()]
        channels = width
    return nn.Sequential(*layers, nn.Conv2d(channels, OUTPUTS, 1))


class Windows:
    """The rendered scenes, and batches of windows cut from them. A window is (scene, top, left)."""

    def __init__(self, rng):
        self.rng = rng
        solids = [any_solid(rng, cocked=n % 14 == 0) for n in range(2500)]
        made = [scene(rng, solids, SIZE, SIDES, 46) for _ in range(SCENES_OF_DICE)]
        self.dice = np.array([(n, *die) for n, (_, dice) in enumerate(made) for die in dice])
        made += [scene(rng, solids, SIZE, SIDES, 2 * SIZE) for _ in range(SCENES_OF_CLUTTER)]
        # One pip of a die that is too large for the window must not pass for a whole die.
        made += [scene(rng, solids, SIZE, (44, 110), 110) for _ in range(SCENES_OF_LARGE_DICE)]
        self.scenes = np.stack([picture for picture, _ in made])
        self.hard = self._easy(1000)

    def batch(self):
        """The input, each window's class, and the boxes of the first `DICE` windows."""
        rng = self.rng
        number, value, x, y, side, angle = self.dice[rng.integers(len(self.dice), size=DICE + OFF_CENTRE)].T
        shift = rng.uniform(-1, 1, (2, len(x))) * rng.choice((1.5, STRIDE / 2 + 0.5), len(x))
        away = np.exp(1j * rng.uniform(0, 7, OFF_CENTRE)) * rng.uniform(10, 18, OFF_CENTRE)
        shift[:, DICE:] = away.real, away.imag
        left, top = np.clip(np.rint(np.array([x, y]) + shift - MIDDLE), 0, SIZE - WINDOW)
        box = np.column_stack(
            [
                *(np.array([x - left, y - top]) - MIDDLE) / (STRIDE / 2),
                4 * np.log(side / SIDE),
                np.cos(4 * angle),
                np.sin(4 * angle),
            ]
        )
        # A shift that the scene's edge cut short can leave a die in the middle after all.
        centred = np.abs(box[:, :2]).max(1) < 1.5
        classes = np.concatenate([np.where(centred, value, NO_DIE), np.full(EASY + HARD, NO_DIE)])
        hard = self.hard[rng.integers(len(self.hard), size=HARD)]
        where = np.int64([*np.column_stack([number, top, left]), *self._easy(EASY), *hard])
        cut = sliding_window_view(self.scenes, (WINDOW, WINDOW, 3), (1, 2, 3))[(*where.T, 0)]
        inputs, box = _augmented(rng, as_input(cut), box[:DICE])
        return (
            torch.tensor(inputs),
            torch.tensor(np.int64(classes)),
            torch.tensor(np.float32(box)),
            torch.tensor(centred[:DICE]),
        )

    @torch.no_grad()
    def mine(self, model):
        """Add the windows with no die that the model takes most surely for one."""
        model.eval()
        top, left = self.rng.integers(STRIDE, size=2)
        chosen = self.rng.integers(SCENES_OF_DICE, len(self.scenes), (30, 8))
        outputs = torch.cat(
            [model(torch.tensor(as_input(self.scenes[some, top:, left:]))) for some in chosen]
        )
        none = outputs[:, :CLASSES].softmax(1)[:, NO_DIE].numpy()
        which, rows, columns = np.unravel_index(np.argsort(none, axis=None)[:2000], none.shape)
        found = np.column_stack([chosen.ravel()[which], rows * STRIDE + top, columns * STRIDE + left])
        self.hard = np.concatenate([self.hard, found])[-20_000:]
        model.train()

    def _easy(self, count):
        low, high = (SCENES_OF_DICE, 0, 0), (len(self.scenes), SIZE - WINDOW, SIZE - WINDOW)
        return self.rng.integers(low, high, (count, 3))


def _augmented(rng, inputs, box):
    """A symmetry of the square, the channels in any order, and another exposure and contrast."""
    if rng.random() < 0.5:
        inputs, box = inputs.swapaxes(2, 3), box[:, [1, 0, 2, 3, 4]] * [1, 1, 1, 1, -1]
    if rng.random() < 0.5:
        inputs, box = inputs[..., ::-1], box * [-1, 1, 1, 1, -1]
    if rng.random() < 0.5:
        inputs, box = inputs[:, :, ::-1], box * [1, -1, 1, 1, -1]
    contrast = np.float32(rng.uniform(0.7, 1.3, (len(inputs), 1, 1, 1)))
    return inputs[:, rng.permutation(3)] * contrast + np.float32(
        rng.normal(0, 0.12, (len(inputs), 3, 1, 1))
    ), box


def train(windows):
    model = network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, total_steps=STEPS, pct_start=0.1)
    losses = []
    for step in range(1, STEPS + 1):
        inputs, classes, box, centred = windows.batch()
        output = model(inputs.contiguous(memory_format=torch.channels_last)).flatten(1)
        naming = functional.cross_entropy(output[:, :CLASSES], classes)
        placing = functional.smooth_l1_loss(output[:DICE, CLASSES:][centred], box[centred], beta=0.3)
        optimiser.zero_grad()
        (naming + placing).backward()
        optimiser.step()
        schedule.step()
        losses.append((naming.item(), placing.item()))
        if step % MINING_STEPS == 0:
            print(step, np.mean(losses[-200:], axis=0).round(3), flush=True)
            windows.mine(model)
    return model.eval()


def export(model):
    sizes = {"pictures": {0: "count", 2: "height", 3: "width"}}
    example = (torch.zeros(1, 3, WINDOW, WINDOW),)
    torch.onnx.export(model, example, WEIGHTS, input_names=["pictures"], dynamic_axes=sizes, dynamo=False)


if __name__ == "__main__":
    torch.manual_seed(0)
    export(train(Windows(np.random.default_rng(0))))
