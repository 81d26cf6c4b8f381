// Drives a board on standard input and output with the independent client firmata-io,
// and writes what it saw to standard error as JSON.
const { EventEmitter, once } = require("node:events");
const { writeSync } = require("node:fs");
const { Firmata } = require("firmata-io");

const transport = new EventEmitter();
transport.write = (bytes, done) => process.stdout.write(Buffer.from(bytes), done);
process.stdin.on("data", (bytes) => transport.emit("data", bytes));

const reading = (board, channel, wanted) =>
  new Promise((resolve) => board.analogRead(channel, (value) => wanted(value) && resolve(value)));

const stateOf = (board, pin) =>
  new Promise((resolve) => board.queryPinState(pin, () => resolve(board.pins[pin].state)));

async function main() {
  const board = new Firmata(transport, { samplingInterval: 10 });
  await once(board, "ready");
  board.pinMode(3, board.MODES.PWM);
  board.pwmWrite(3, 204);
  board.servoConfig(9, 544, 2400);
  board.servoWrite(9, 1250);
  board.pinMode(17, board.MODES.SERVO);
  board.servoWrite(17, 90);
  const seen = {
    firmware: board.firmware.name,
    version: `${board.version.major}.${board.version.minor}`,
    analogPins: board.analogPins,
    pwmPins: board.pins.flatMap((pin, i) => (pin.supportedModes.includes(board.MODES.PWM) ? [i] : [])),
    adc: board.RESOLUTION.ADC,
    states: [await stateOf(board, 3), await stateOf(board, 9), await stateOf(board, 17)],
    readings: [await reading(board, 0, Boolean), await reading(board, 1, Boolean)],
  };
  writeSync(2, JSON.stringify(seen));
  process.exit(0);
}

main();
