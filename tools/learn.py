#!/usr/bin/env python3
"""Train the game's networks, and write their weights. docs/coach.md gives the method.

It needs PyTorch and NumPy. It is seeded, and on one kind of processor it always writes the same bytes.
"""

# mypy: disable-error-code="import-not-found, misc"
import argparse
import math
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

ROOT = Path(__file__).resolve().parent.parent
BOT = ROOT / "src" / "bot"

# These are as in the two features.rs, samples.rs and network.rs.
FEATURES = 1035
PEOPLES_FEATURES = 1246
MOST_FEATURES = 100
FIRST_LAYER = 64
SECOND_LAYER = 16
ROW = 256
PATTERNS = 4

# Each round plays on from this many positions with the newest weights, and then learns from them.
PLAY_OUTS = 2000
ROUNDS = {"attacking": 300, "clearing": 100}
BATCH = 512
# The bot's play-outs are slow, but it has few weights to learn.
FIGHTS = 400
FIGHTING_ROUNDS = 70
# Topping out is rare and costs much. Beyond this many rows, an error in a pair's difference is no longer squared.
LARGE_ERROR = 4.0
# A pair's mean is mostly luck, so its error counts for this share of the error in their difference.
MEAN_SHARE = 0.3
LEARNING_RATE = 0.002
# The second layer is multiplied by this, so that it can start small and still reach tens of rows.
GAIN = 4

# People's moves are few, so they are gone through several times, in small batches, and large weights are held back.
PASSES = 5
PIECES_IN_A_BATCH = 128
PEOPLES_DECAY = 2.5
# Their network has only this many sizes of weight, so that it packs into a third of the room.
PEOPLES_SIZES = 7


def as_bytes(weights: Tensor, kind: str) -> bytes:
    if weights.abs().max().round() > np.iinfo(kind).max:
        raise OverflowError(f"a weight does not fit in {kind}")
    return bytes(weights.detach().round().numpy().astype(kind).tobytes())


class Network(nn.Module):
    def __init__(self, features: int, sizes: int = 127) -> None:
        super().__init__()
        self.sizes = sizes
        self.first = nn.Parameter(0.02 * torch.randn(features, FIRST_LAYER))
        self.first_bias = nn.Parameter(torch.full((FIRST_LAYER,), 0.1))
        self.second = nn.Linear(FIRST_LAYER, SECOND_LAYER)
        nn.init.constant_(self.second.bias, 0.3)

    def steps(self) -> Tensor:
        """For each unit of the first layer, what 1 stands for when its weights are bytes."""
        return self.first.detach().abs().amax(0) / self.sizes

    def first_weights(self) -> Tensor:
        # It works with the rounded weights, as the game will, and learns as if they were not rounded.
        rounding = (self.first / self.steps()).round() * self.steps() - self.first
        return self.first + rounding.detach()

    def forward(self, features: Tensor) -> Tensor:
        count = len(self.first)
        # One more column takes the numbers that only fill a sample up.
        inputs = torch.zeros(len(features), count + 1)
        inputs.scatter_add_(1, features.clamp(max=count), torch.ones(features.shape))
        first = inputs[:, :count] @ self.first_weights() + self.first_bias
        adding, taking = (GAIN * self.second(first.relu())).relu().chunk(2, 1)
        return adding.sum(1) - taking.sum(1)

    def wide_bytes(self) -> bytes:
        """The biases and the second layer."""
        steps = self.steps()
        second = GAIN * ROW * 256 * self.second.weight * steps
        return as_bytes(torch.cat([self.first_bias / steps, GAIN * ROW * self.second.bias, second.flatten()]), "<i2")

    def write(self, path: Path) -> None:
        path.write_bytes(self.wide_bytes() + as_bytes(self.first / self.steps(), "i1"))


class Retrained(Network):
    """It starts as another network. Its first layer can change only by a mix of a few patterns for each feature."""

    # A file does not keep its steps. Any will do, and this one is near those that training finds.
    STEP = 0.005

    def __init__(self, file: bytes) -> None:
        super().__init__(FEATURES)
        sizes = [FIRST_LAYER, SECOND_LAYER, FIRST_LAYER * SECOND_LAYER]
        wide = torch.tensor(np.frombuffer(file, "<i2", count=sum(sizes)).astype("f4"))
        first = torch.tensor(np.frombuffer(file, "i1", offset=2 * sum(sizes)).astype("f4"))
        first_bias, second_bias, second = wide.split(sizes)
        self.first = nn.Parameter(self.STEP * first.view(FEATURES, -1), requires_grad=False)
        self.first_bias.data = self.STEP * first_bias
        self.second.bias.data = second_bias / (GAIN * ROW)
        self.second.weight.data = second.view(SECOND_LAYER, -1) / (GAIN * ROW * 256 * self.STEP)
        self.patterns = nn.Parameter(0.15 * torch.randn(PATTERNS, FIRST_LAYER))
        self.shares = nn.Parameter(torch.zeros(FEATURES, PATTERNS))

    def first_weights(self) -> Tensor:
        return self.first + self.shares @ self.patterns

    def write(self, path: Path) -> None:
        change = as_bytes(128 * self.patterns, "i1") + as_bytes(self.shares / self.STEP, "i1")
        path.write_bytes(self.wide_bytes() + change)


class Samples:
    """The game's own program, which plays the play-outs."""

    def __init__(self, folders: list[Path]) -> None:
        command = ["cargo", "run", "--quiet", "--features", "workshop", "--example", "samples", "--"]
        command += [str(folder.resolve()) for folder in folders]
        self.program = subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def ask(self, question: str) -> tuple[Tensor, Tensor]:
        """The features of each sample, and its score."""
        assert self.program.stdin and self.program.stdout
        self.program.stdin.write(f"{question}\n".encode())
        self.program.stdin.flush()
        size = int.from_bytes(self.program.stdout.read(8), "little")
        if size == 0:
            raise EOFError("the samples program has stopped")
        rows = np.frombuffer(self.program.stdout.read(size), "<u2").reshape(-1, MOST_FEATURES + 1)
        return torch.tensor(rows[:, :-1].astype("i4")), torch.tensor(rows[:, -1].astype("i2")) / ROW


def learning_rate(progress: float) -> float:
    return LEARNING_RATE * (0.01 + 0.99 * (1 + math.cos(math.pi * progress)) / 2)


def batches_of_pairs(count: int, size: int) -> list[Tensor]:
    """Each has the places of some pairs' first samples, and then those of their second."""
    return [torch.cat([2 * pairs, 2 * pairs + 1]) for pairs in torch.randperm(count // 2).split(size)[:-1]]


def improve(optimiser: torch.optim.Optimizer, error: Tensor) -> None:
    optimiser.zero_grad()
    error.backward()
    optimiser.step()


def learn_value(name: str, samples: Samples, folder: Path) -> Network:
    network = Network(FEATURES)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.01, fused=True)
    newest = folder / name
    network.write(newest)
    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(samples.ask, f"{name} 0 {PLAY_OUTS} {newest}")
        for done in range(ROUNDS[name]):
            features, scores = playing.result()
            # The next round is played while this one is learned.
            network.write(newest)
            playing = pool.submit(samples.ask, f"{name} {done + 1} {PLAY_OUTS} {newest}")
            optimiser.param_groups[0]["lr"] = learning_rate(done / ROUNDS[name])
            for batch in batches_of_pairs(len(scores), BATCH):
                one, other = (network(features[batch].long()) - scores[batch]).chunk(2)
                difference = (one - other).square().mean()
                improve(optimiser, difference + MEAN_SHARE * ((one + other) / 2).square().mean())
            if done % 10 == 0:
                lasted = len(scores) / PLAY_OUTS / 2
                print(
                    f"{name} {done}: {scores.mean():.2f} rows, {lasted:.1f} pieces, error {difference:.2f}", flush=True
                )
    return network


def learn_fighting(samples: Samples, folder: Path) -> Network:
    network = Retrained((BOT / "value" / "attacking.bin").read_bytes())
    optimiser = torch.optim.Adam(network.parameters(), fused=True)
    newest = folder / "fighting"
    network.write(newest)
    for done in range(FIGHTING_ROUNDS):
        features, scores = samples.ask(f"fighting {done} {FIGHTS} {newest}")
        optimiser.param_groups[0]["lr"] = learning_rate(done / FIGHTING_ROUNDS)
        for batch in batches_of_pairs(len(scores), BATCH // 4):
            one, other = (network(features[batch].long()) - scores[batch]).chunk(2)
            difference = nn.functional.huber_loss(one, other, delta=LARGE_ERROR)
            improve(optimiser, difference + MEAN_SHARE / 4 * ((one + other) / 2).square().mean())
        network.write(newest)
        if done % 10 == 0:
            print(f"fighting {done}: {scores.mean():.2f} rows", flush=True)
    return network


def learn_people(samples: Samples) -> Network:
    features, counts = samples.ask("people")
    starts = counts.nonzero().flatten().tolist()
    pieces = features.tensor_split(starts[1:])
    network = Network(PEOPLES_FEATURES, PEOPLES_SIZES)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=PEOPLES_DECAY, fused=True)
    batches = [batch for _ in range(PASSES) for batch in torch.randperm(len(pieces)).split(PIECES_IN_A_BATCH)[:-1]]
    for done, batch in enumerate(batches):
        optimiser.param_groups[0]["lr"] = 2 * learning_rate(done / len(batches))
        options = [pieces[piece] for piece in batch]
        likings = network(torch.cat(options).long()).split([len(each) for each in options])
        table = nn.utils.rnn.pad_sequence(list(likings), batch_first=True, padding_value=-math.inf)
        # The move that was made comes first.
        surprise = -table.log_softmax(1)[:, 0].mean()
        improve(optimiser, surprise)
        if done % 100 == 0:
            print(f"people {done}: surprise {surprise:.2f}", flush=True)
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="of gzipped TETR.IO matches; play-outs use the first")
    parser.add_argument(
        "--only", choices=[*ROUNDS, "fighting", "people"], help="train one network, and leave the others"
    )
    args = parser.parse_args()
    torch.set_num_threads(1)
    with tempfile.TemporaryDirectory() as folder:
        for name in ROUNDS:
            if args.only in (None, name):
                torch.manual_seed(0)
                learn_value(name, Samples(args.folders), Path(folder)).write(BOT / "value" / f"{name}.bin")
        if args.only in (None, "fighting"):
            torch.manual_seed(0)
            learn_fighting(Samples(args.folders), Path(folder)).write(BOT / "value" / "fighting.bin")
    if args.only in (None, "people"):
        torch.manual_seed(0)
        # This comes last, since people's features have the value in them.
        learn_people(Samples(args.folders)).write(BOT / "people" / "people.bin")


if __name__ == "__main__":
    main()
