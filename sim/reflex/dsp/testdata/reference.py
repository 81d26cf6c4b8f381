"""Makes the values that the tests compare with: python reference.py > reference.json"""

import json

import numpy as np
import scipy
from scipy import signal


def probe(n, rate):
    """An offset, a drift, tones from 0.1 Hz to 1.3 kHz and a step. The tests make the same."""
    t = np.arange(n) / rate
    tones = sum(np.sin(2 * np.pi * f * t + f) for f in (0.1, 1.1, 4.7, 37, 190, 430, 1300))
    return 3 + 0.05 * t + tones + (np.arange(n) >= n // 3)


def both_ways(x, order, cutoff, rate, kind, pad):
    sos = signal.butter(order, cutoff, kind, fs=rate, output="sos")
    return signal.sosfiltfilt(sos, x, padtype="even", padlen=min(pad, len(x) - 1))


def some(x):
    """About 40 samples, both ends among them."""
    at = sorted({*range(0, len(x), len(x) // 37), len(x) - 1})
    return {"length": len(x), "at": at, "values": [float(f"{x[i]:.12g}") for i in at]}


def one_filter(order, cutoff, rate, kind, n, pad):
    x = probe(n, rate)
    sos = signal.butter(order, cutoff, kind, fs=rate, output="sos")
    return {
        "order": order, "cutoff": cutoff, "rate": rate, "kind": kind, "pad": pad,
        "causal": some(signal.sosfilt(sos, x)),
        "zero_phase": some(both_ways(x, order, cutoff, rate, kind, pad)),
    }


filters = [
    one_filter(1, 10, 100, "lowpass", 300, 0),
    one_filter(2, 45, 100, "highpass", 300, 20),
    one_filter(3, 0.2, 500, "highpass", 2_000, 7_500),
    one_filter(3, 0.2, 10_000, "highpass", 200_000, 150_000),
    one_filter(3, 200, 10_000, "lowpass", 5_000, 150),
    one_filter(8, 5, 500, "lowpass", 3_000, 300),
]
print(json.dumps({"scipy": scipy.__version__, "filters": filters}))
