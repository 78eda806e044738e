// Sound effects, synthesised on the spot.

let context;

export function unlockEffects() {
  context ??= window.AudioContext && new AudioContext();
  context?.resume();
}

export function note(shape, pitch, start, seconds, loudness = 0.12) {
  const at = context.currentTime + start;
  const tone = new OscillatorNode(context, { type: shape, frequency: pitch });
  const level = new GainNode(context, { gain: 0 });
  level.gain.setValueAtTime(loudness, at);
  level.gain.exponentialRampToValueAtTime(0.002, at + seconds);
  tone.connect(level).connect(context.destination);
  tone.start(at);
  tone.stop(at + seconds);
}

export const fanfare = () => [349, 440, 523, 698, 523, 698].map((pitch, n) => note("sawtooth", pitch, n * 0.14, n < 5 ? 0.2 : 1, 0.07));

export const runningContext = () => (context?.state === "running" ? context : null);

export function playEffect(effect) {
  if (effect && runningContext()) effect();
}
