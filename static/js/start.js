import { Bench } from "./bench.js";
import { bindPanels } from "./panels.js";
import { bindParameters } from "./parameters.js";
import { bindReadout } from "./readout.js";
import { bindTransport } from "./transport.js";

/** Connects to this page's bench, and wires up the controls that every bench has. */
export function startBench() {
  const bench = new Bench();
  for (const bind of [bindTransport, bindParameters, bindReadout, bindPanels]) bind(bench);
  return bench;
}
