#!/usr/bin/env python3
"""Makes the built-in sounds in content/builtin/sounds. The wind's MP3 needs `lame` on the PATH."""

import math
import random
import struct
import subprocess
import tempfile
import wave
from pathlib import Path

RATE: int = 48_000
FOLDER: Path = Path(__file__).resolve().parent.parent / "content" / "builtin" / "sounds"


class BandPass:
    """A state-variable filter, whose centre can move from sample to sample."""

    def __init__(self, damping: float) -> None:
        self.damping: float = damping
        self.low: float = 0.0
        self.band: float = 0.0

    def step(self, sample: float, hertz: float) -> float:
        tuning = 2 * math.sin(math.pi * hertz / RATE)
        self.low += tuning * self.band
        self.band += tuning * (sample - self.low - self.damping * self.band)
        return self.band * self.damping


def times(seconds: float) -> list[float]:
    return [index / RATE for index in range(round(seconds * RATE))]


def scaled(samples: list[float], peak: float) -> list[float]:
    gain = peak / max(map(abs, samples))
    return [gain * sample for sample in samples]


def tick(hertz: float, decay_seconds: float, snap: float, peak: float) -> list[float]:
    """A struck wooden block: three inharmonic partials over a breath of noise."""
    noise, rattle, length = random.Random(1), BandPass(0.8), 8 * decay_seconds

    def sample(t: float) -> float:
        partials = ((1.0, 1.0), (2.32, 0.45), (4.25, 0.18))
        ring = sum(level * math.sin(math.tau * hertz * ratio * t) * math.exp(-t * ratio / decay_seconds) for ratio, level in partials)
        click = snap * rattle.step(noise.uniform(-1, 1), 4200) * math.exp(-t / 0.002)
        return (ring + click) * min(t / 0.0004, 1) * (1 - t / length)

    return scaled([sample(t) for t in times(length)], peak)


def swell() -> list[float]:
    """Noise that rises in loudness and pitch, and then stops."""
    noise, first, second, length = random.Random(2), BandPass(0.9), BandPass(1.2), 0.55

    def sample(t: float) -> float:
        hertz = 260 * 7 ** (t / length)
        return second.step(first.step(noise.uniform(-1, 1), hertz), hertz) * (t / length) ** 1.6 * min((length - t) / 0.07, 1)

    return scaled([sample(t) for t in times(length)], 0.7)


def wind(seed: int) -> list[float]:
    """A rumble and a faint whistle that gust together. The gusts repeat with the length, so the loop does too."""
    noise, length = random.Random(seed), 12.0
    rumble, rush, hush, whistle = BandPass(1.2), BandPass(1.0), BandPass(1.3), BandPass(0.05)

    def sample(t: float) -> float:
        turn = math.tau * t / length
        gust = 0.5 + 0.25 * math.sin(2 * turn) + 0.15 * math.sin(5 * turn + 1) + 0.08 * math.sin(11 * turn + seed)
        white, hertz = noise.uniform(-1, 1), 260 + 420 * gust
        body = 1.3 * rumble.step(white, 110) + hush.step(rush.step(white, hertz), hertz)
        return (body + 0.9 * gust * whistle.step(white, 620 + 360 * gust)) * (0.55 + 0.6 * gust)

    return scaled([sample(t) for t in times(length)], 0.8)


def write_wav(path: Path, *channels: list[float]) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((len(channels), 2, RATE, 0, "NONE", ""))
        file.writeframes(b"".join(struct.pack("<h", round(32767 * sample)) for frame in zip(*channels) for sample in frame))


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    write_wav(FOLDER / "zoom-tick-soft.wav", tick(1250, 0.007, 0.5, 0.45))
    write_wav(FOLDER / "zoom-tick.wav", tick(1550, 0.011, 1.4, 0.7))
    write_wav(FOLDER / "zoom-cross-in.wav", swell())
    write_wav(FOLDER / "zoom-cross-out.wav", swell()[::-1])
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch) / "wind.wav"
        write_wav(source, wind(3), wind(4))
        subprocess.run(["lame", "--quiet", "-b", "96", str(source), str(FOLDER / "zoom-wind.mp3")], check=True)


if __name__ == "__main__":
    main()
