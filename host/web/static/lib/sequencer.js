// Plays a tune from tunes.js with Web Audio.

const AHEAD_SECONDS = 0.35;
const SEMITONES = { C: 0, D: 2, E: 4, F: 5, G: 7, A: 9, B: 11 };
// Each partial is [wave, times the pitch, loudness, share of the note's length].
const INSTRUMENTS = {
  marimba: { rings: 0.45, partials: [["sine", 1, 0.5, 1], ["sine", 4, 0.09, 0.2]] },
  keys: { rings: 0.3, partials: [["triangle", 1, 0.13, 1]] },
  bass: { rings: 0.25, partials: [["triangle", 1, 0.6, 1]] },
  tick: { rings: 0, partials: [["sine", 1, 0.1, 0.14]] },
};

function hertz(note) {
  const [, letter, sign, octave] = note.match(/^([A-G])([#b]?)(\d)$/);
  return 440 * 2 ** (octave - 4 + (SEMITONES[letter] + ({ "#": 1, b: -1 }[sign] ?? 0) - 9) / 12);
}

function sound(output, { rings, partials }, pitch, at, seconds, force) {
  for (const [type, times, loudness, share] of partials) {
    const tone = new OscillatorNode(output.context, { type, frequency: pitch * times });
    const level = new GainNode(output.context, { gain: 0 });
    const end = at + (seconds + rings) * share;
    level.gain.setValueAtTime(0, at).linearRampToValueAtTime(loudness * force, at + 0.008).exponentialRampToValueAtTime(0.003, end);
    tone.connect(level).connect(output);
    tone.start(at);
    tone.stop(end);
  }
}

export class Sequencer {
  #step = 0;

  // With `endsIn`, it joins the tune that many seconds before its end.
  constructor(tune, output, endsIn) {
    this.tune = tune;
    this.parts = Object.entries(tune.parts).map(([name, words]) => ({ instrument: INSTRUMENTS[name], words: words.split(/[\s|]+/) }));
    this.steps = Math.max(...this.parts.map(({ words }) => words.length));
    this.stepSeconds = 30 / tune.beats;
    this.level = new GainNode(output.context);
    this.level.connect(output);
    this.start = output.context.currentTime + (endsIn ? endsIn - this.steps * this.stepSeconds : 0.1);
  }

  // To be called several times a second. A note that is already late is left out.
  advance() {
    const now = this.level.context.currentTime;
    for (; !(this.tune.once && this.#step >= this.steps); this.#step++) {
      const at = this.start + (this.#step + (this.#step % 2) * (this.tune.swing ?? 0)) * this.stepSeconds;
      if (at > now + AHEAD_SECONDS) return;
      if (at >= now) this.#play(at);
    }
  }

  #play(at) {
    const force = this.tune.builds ? 0.5 + (0.8 * this.#step) / this.steps : 1;
    for (const { instrument, words } of this.parts) {
      const place = this.#step % words.length;
      if (".-".includes(words[place])) continue;
      let length = 1;
      while (words[place + length] === "-") length++;
      for (const note of words[place].split("+")) sound(this.level, instrument, hertz(note), at, length * this.stepSeconds, force);
    }
  }

  stop() {
    this.level.gain.setTargetAtTime(0, this.level.context.currentTime, 0.08);
    setTimeout(() => this.level.disconnect(), 1000);
  }
}
