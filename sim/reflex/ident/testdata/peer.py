"""Times SciPy's Levenberg-Marquardt on one hidden tanh layer, for BenchmarkBesideSciPy.

Reads the rows, the starting weights and the decay as JSON, and prints the time and the weights.
Weights run node by node, each node's bias after its weights. Only least_squares is timed.
"""

import json
import sys
import time

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares

Array = NDArray[np.float64]


class Problem:
    """|e|² + λ|θ|², with the penalty as one more residual for each weight."""

    def __init__(self, inputs: Array, targets: Array, nodes: int, decay: float) -> None:
        self.inputs = np.vstack([inputs, np.ones_like(targets)])
        self.targets = targets
        self.nodes = nodes
        self.root_decay = np.sqrt(decay * len(targets))

    def hidden(self, weights: Array) -> Array:
        return np.tanh(weights[: -self.nodes - 1].reshape(self.nodes, -1) @ self.inputs)

    def residuals(self, weights: Array) -> Array:
        output = weights[-self.nodes - 1 : -1] @ self.hidden(weights) + weights[-1]
        return np.concatenate([output - self.targets, self.root_decay * weights])

    def jacobian(self, weights: Array) -> Array:
        fan_in, rows = self.inputs.shape
        hidden = self.hidden(weights)
        slopes = weights[-self.nodes - 1 : -1, None] * (1 - hidden**2)
        by_weight = np.empty((len(weights), rows + len(weights)))
        for node, slope in enumerate(slopes):
            np.multiply(self.inputs, slope, out=by_weight[node * fan_in : (node + 1) * fan_in, :rows])
        by_weight[-self.nodes - 1 : -1, :rows] = hidden
        by_weight[-1, :rows] = 1
        by_weight[:, rows:] = self.root_decay * np.eye(len(weights))
        return by_weight.T


def main() -> None:
    job = json.load(sys.stdin)
    problem = Problem(np.array(job["Inputs"]), np.array(job["Targets"]), job["Nodes"], job["Decay"])
    runs = []
    for start in np.array(job["Starts"]):
        began = time.perf_counter()
        result = least_squares(problem.residuals, start, problem.jacobian, method="lm", ftol=job["Gain"])
        seconds = time.perf_counter() - began
        runs.append({"Seconds": seconds, "Iterations": result.njev, "Weights": result.x.tolist()})
    json.dump(runs, sys.stdout)


if __name__ == "__main__":
    main()
