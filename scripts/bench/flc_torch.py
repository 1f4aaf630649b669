"""Sets the trunks beside PyTorch, in output and in speed: flc_torch.py [WEIGHTS.safetensors].

Without a file, the convolutions get random weights in the same layout.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import nn

PLAN = [64, 64, 0, 128, 128, 0, 256, 256, 256, 0]  # Channels; 0 is a pooling.


def paper_network() -> nn.Sequential:
    features = nn.Sequential()
    inputs = 3
    for channels in PLAN:
        if channels:
            features.extend([nn.Conv2d(inputs, channels, 3, padding="same"), nn.ReLU(inplace=True)])
            inputs = channels
        else:
            features.append(nn.MaxPool2d(2))
    head = nn.Sequential(nn.Flatten(), nn.Linear(inputs * 9 * 9, 512), nn.ReLU(), nn.Dropout(), nn.Linear(512, 256))
    network = nn.Sequential()
    network.add_module("features", features)
    network.add_module("head", head)
    return network


def check_output(network: nn.Sequential, dump: Path) -> None:
    values = torch.frombuffer(bytearray(dump.read_bytes()), dtype=torch.float32)
    image, wide, wide_bias, last, last_bias, full, reduced = values.split(
        [72 * 72 * 3, 512 * 9 * 9 * 256, 512, 256 * 512, 256, 256, 256]
    )
    network.head.load_state_dict(
        {
            "1.weight": wide.reshape(512, 9, 9, 256).permute(0, 3, 1, 2).flatten(1),
            "1.bias": wide_bias,
            "4.weight": last.reshape(256, 512),
            "4.bias": last_bias,
        }
    )
    with torch.no_grad():
        expected = nn.functional.normalize(network.eval()(image.reshape(1, 72, 72, 3).permute(0, 3, 1, 2)))[0]
    errors = [float((found - expected).norm()) for found in (full, reduced)]
    print(f"distance from PyTorch's unit embedding: {errors[0]:.1e} in float32, {errors[1]:.1e} in reduced precision")
    if not (errors[0] < 1e-4 and errors[1] < 3e-2):
        sys.exit("the vgg16 trunk does not match PyTorch")


def frames_per_s(network: nn.Sequential, batch: int, training: bool) -> float:
    """The best of six, by CPU time."""
    images = torch.randn(batch, 3, 72, 72).contiguous(memory_format=torch.channels_last)
    network.train(training)
    least_s = float("inf")
    with torch.inference_mode(not training):
        for _ in range(6):
            start = time.process_time()
            embeddings = network(images)
            if training:
                embeddings.backward(embeddings.detach())
            least_s = min(least_s, time.process_time() - start)
    return batch / least_s


def main() -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    network = paper_network()
    with tempfile.TemporaryDirectory() as scratch:
        weights = sys.argv[1] if len(sys.argv) > 1 else f"{scratch}/random.safetensors"
        if len(sys.argv) == 1:
            save_file(network.state_dict(), weights)
        tensors = load_file(weights)
        network.features.load_state_dict({key: tensors[f"features.{key}"] for key in network.features.state_dict()})
        lines = subprocess.check_output(["build/bench/flc_trunks", weights, f"{scratch}/dump"], text=True).splitlines()
        check_output(network, Path(scratch, "dump"))
    network = network.to(memory_format=torch.channels_last)
    peer = [frames_per_s(network, 1, False), frames_per_s(network, 32, False), frames_per_s(network, 32, True)]
    print(f"{'frames/s':18}{'one at a time':>20}{'batches of 32':>20}{'training':>20}")
    print(f"{'PyTorch ' + torch.__version__.split('+')[0]:18}" + "".join(f"{rate:20.1f}" for rate in peer))
    peak = 1e9 * float(subprocess.check_output("build/bench/peak"))
    for name, operations, *rates in map(str.split, lines):
        cells = [f"{rate} ({float(rate) / other:.1f} x)" for rate, other in zip(rates, peer, strict=True)]
        print(f"{name:18}" + "".join(f"{cell:>20}" for cell in cells), end="")
        print(f"   {float(operations) * float(rates[0]) / peak:.0%} of the float32 peak of {peak / 1e9:.0f} GFLOP/s")


if __name__ == "__main__":
    main()
