"""Makes the values that preprocess_test.go compares with: python reference.py > reference.json"""

import json

import numpy as np
import scipy
from scipy import signal

RATE = 10_000
FREQUENCIES = [0.1, 1.1, 4.7, 37, 190, 430, 1300]


def both_ways(x, order, cutoff, rate, kind, pad):
    sos = signal.butter(order, cutoff, kind, fs=rate, output="sos")
    return signal.sosfiltfilt(sos, x, padtype="even", padlen=pad)


t = np.arange(400_000) / RATE
x = 3 + 0.05 * t + sum(np.sin(2 * np.pi * f * t + f) for f in FREQUENCIES)
y = both_ways(x - x.mean(), 8, 200, RATE, "lowpass", 450)[::20]
y = both_ways(y, 3, 0.2, 500, "highpass", 7_500)
at = sorted({*range(0, len(y), len(y) // 37), len(y) - 1})
values = [float(f"{y[i]:.12g}") for i in at]
print(json.dumps({"scipy": scipy.__version__, "frequencies": FREQUENCIES, "at": at, "values": values}))
