"""Times one joint's learning layer in Brian 2, for BenchmarkBesideBrian.

Reads the starting state and the input spikes as JSON, and prints the time and the output spikes.
Brian is given its fastest target, a standalone C++ program, and only that program's loop is timed.
Traces are kept once a cell, and mossy weights once a channel, as in Go, not once a synapse.
Units are mV above rest, nA and nF.
"""

import json
import sys
import tempfile
from pathlib import Path
from typing import Any

import brian2 as b2
import numpy as np
from brian2 import ms

CELLS, PER_CHANNEL = 16, 8
CELL = """
dv/dt = -v/(20*ms) + (current + bias)/ms : 1 (unless refractory)
dcurrent/dt = -current/(5*ms) : 1
dx/dt = -x/(20*ms) : 1
bias : 1 (constant)
"""
FIBRE = """
dx/dt = -x/(20*ms) : 1
du/dt = -u/(50*ms) : 1
dy/dt = (u - y)/(50*ms) : 1
"""
CHANNEL = """
dx/dt = -x/(20*ms) : 1
excitation : 1
fired : 1
"""

Job = dict[str, Any]


def cells(start: Job, model: str, **options: Any) -> b2.NeuronGroup:
    group = b2.NeuronGroup(
        CELLS, model, threshold="v > 15", reset="v = 0; x += 1",
        refractory=start["RefractoryMS"] * ms, method="exact", **options,
    )
    group.v, group.bias = start["Voltage"], start["Bias"]
    return group


def unpack(masks: list[int], width: int) -> b2.TimedArray:
    flags = np.array(masks)[:, None] >> np.arange(width) & 1
    return b2.TimedArray(flags.astype(float), dt=b2.defaultclock.dt)


def build(job: Job) -> tuple[b2.Network, list[b2.SpikeMonitor]]:
    fibres = b2.NeuronGroup(
        job["Fields"], FIBRE, threshold="spiking(t, i) > 0", reset="x += 1; u += 1", method="exact",
        namespace={"spiking": unpack(job["Fibres"], job["Fields"])},
    )
    purkinje = cells(
        job["Purkinje"], CELL, events={"climb": "climbing(t, i) > 0"},
        namespace={"climbing": unpack(job["Climbing"], CELLS)},
    )
    nuclear = cells(job["Nuclear"], CELL + "excitation : 1 (linked)")
    channels = b2.NeuronGroup(
        2, CHANNEL, threshold="fired > 0", reset="x += fired/8; fired = 0", method="exact"
    )
    channel_of = np.arange(CELLS) // PER_CHANNEL
    nuclear.excitation = b2.linked_var(channels, "excitation", index=channel_of)
    nuclear.run_regularly("current += excitation", when="after_synapses")
    channels.run_regularly("excitation = 0")

    parallel = b2.Synapses(
        fibres, purkinje, "w : 1", on_event={"pre": "spike", "post": "climb"},
        on_pre="current_post += w; w = clip(w + 2.5e-4 + 3e-4*(0.1 - w), 0, 0.2)",
        on_post="w = clip(w - 1e-4*y_pre, 0, 0.2)",
    )
    parallel.connect()
    parallel.w = 0.1

    mossy = b2.Synapses(
        fibres, channels, "w : 1",
        on_pre="excitation_post += w; w = clip(w + 1e-6*(3.52 - x_post) + 2e-6*(0.3875 - w), 0, 0.775)",
        on_post="w = clip(w - 1e-6*x_pre*fired_post/8, 0, 0.775)",
    )
    mossy.connect()
    mossy.w = 0.3875
    tally = b2.Synapses(purkinje, channels, on_pre="fired_post += 1")
    tally.connect(i=np.arange(CELLS), j=channel_of)

    inhibitory = b2.Synapses(
        purkinje, nuclear, "w : 1",
        on_pre="current_post -= w; w = clip(w + 1.5e-5*(x_post - 4), 0, 2.2)",
        on_post="w = clip(w + 1.5e-5*x_pre, 0, 2.2)",
    )
    senders, receivers = np.nonzero(channel_of[:, None] == channel_of)
    inhibitory.connect(i=senders, j=receivers)
    inhibitory.w = np.ravel(job["Inhibitory"])

    # Senders act first: their traces jump, and their spikes arrive, before the receivers' rules run.
    fibres.resetter["spike"].when = purkinje.resetter["spike"].when = "before_synapses"
    channels.thresholder["spike"].when, channels.thresholder["spike"].order = "synapses", 0

    monitors = [b2.SpikeMonitor(purkinje), b2.SpikeMonitor(nuclear)]
    groups = [fibres, purkinje, nuclear, channels, parallel, mossy, tally, inhibitory]
    return b2.Network(*groups, *monitors), monitors


def pack(monitor: b2.SpikeMonitor, ticks: int) -> list[int]:
    masks = np.zeros(ticks, dtype=int)
    np.add.at(masks, np.rint(monitor.t / b2.defaultclock.dt).astype(int), 1 << monitor.i[:])
    return masks.tolist()


def read_clock_once(source: Path) -> None:
    """Spares Brian the system call with which it times every step, keeping only the last."""
    every_step = "current = std::clock();\n"
    last_step = "current = clock && clock->running() ? start : std::clock();\n"
    source.write_text(last_step.join(source.read_text().rsplit(every_step, 1)))


def main() -> None:
    job = json.load(sys.stdin)
    ticks = len(job["Fibres"])
    b2.set_device("cpp_standalone", build_on_run=False)
    b2.prefs.devices.cpp_standalone.extra_make_args_unix = []  # compile on one core
    b2.defaultclock.dt = job["TickMS"] * ms
    network, monitors = build(job)
    network.run(ticks * b2.defaultclock.dt, namespace={})
    with tempfile.TemporaryDirectory() as folder:
        b2.device.build(directory=folder, compile=False, run=False)
        read_clock_once(Path(folder, "network.cpp"))
        b2.device.compile_source(folder, "unix", debug=False, clean=False)
        seconds = []
        for _ in range(job["Runs"]):
            b2.device.run(folder, with_output=False, run_args=[])
            seconds.append(b2.device._last_run_time)
        purkinje, nuclear = (pack(monitor, ticks) for monitor in monitors)
    json.dump({"Seconds": min(seconds), "Purkinje": purkinje, "Nuclear": nuclear}, sys.stdout)


if __name__ == "__main__":
    main()
