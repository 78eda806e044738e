// Sound effects, synthesised on the spot.

let context;

export function unlockEffects() {
  context ??= window.AudioContext && new AudioContext();
  context?.resume();
}

function note(shape, pitch, start, seconds, loudness = 0.12) {
  const at = context.currentTime + start;
  const tone = new OscillatorNode(context, { type: shape, frequency: pitch });
  const level = new GainNode(context, { gain: 0 });
  level.gain.setValueAtTime(loudness, at);
  level.gain.exponentialRampToValueAtTime(0.002, at + seconds);
  tone.connect(level).connect(context.destination);
  tone.start(at);
  tone.stop(at + seconds);
}

const EFFECTS = {
  dice: () => [0, 0.07, 0.12, 0.21, 0.27, 0.38].forEach((at) => note("square", 180 + Math.random() * 420, at, 0.04)),
  whistle: () => Array.from({ length: 16 }, (_, n) => note("sine", n % 2 ? 2750 : 2450, n * 0.035, 0.09)),
  chip: () => note("triangle", 900, 0, 0.08),
  ration: () => [660, 990].forEach((pitch, n) => note("triangle", pitch, n * 0.09, 0.25)),
  fanfare: () => [392, 523, 659, 784, 659, 784].forEach((pitch, n) => note("sawtooth", pitch, n * 0.14, n < 5 ? 0.2 : 1, 0.07)),
};

export function playEffect(name) {
  if (context?.state === "running") EFFECTS[name]?.();
}
