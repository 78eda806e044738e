// An audio worklet that cuts the room's sound into what people say. It mirrors voice/utterances.py, and can also
// listen over the host, whose voice the echo canceller leaves some of.

const FRAME = Math.round(sampleRate / 50);
const [LEAD_IN, PAUSE, LONG_PAUSE, SHORTEST, LONGEST, A_SENTENCE] = [15, 20, 45, 5, 1500, 100];
const QUIETEST = 200;
const LONGEST_OVER = 200; // Frames of one clip that may be over the host.
const RESIDUE_KNOWN = 50; // Frames.
const ABOVE_RESIDUE = 2;
const BELOW_PEAK = 4; // Over the host, what is this many times quieter than the rest of its clip is the host.

const ranked = (levels, place) => [...levels].sort((a, b) => a - b)[Math.floor(place)] ?? 0;

registerProcessor("utterances", class extends AudioWorkletProcessor {
  levels = []; // The room's own.
  residue = []; // Those while the host speaks.
  frames = [];
  samples = [];
  over = false; // The host speaks.

  constructor() {
    super();
    this.port.onmessage = ({ data }) => {
      this.over = data;
    };
  }

  process([[input]]) {
    for (const sample of input ?? []) {
      this.samples.push(Math.max(-1, Math.min(1, sample)) * 32767);
      if (this.samples.length === FRAME) this.take(Int16Array.from(this.samples.splice(0)));
    }
    return true;
  }

  isLoud(level) {
    if (this.over) this.residue = [...this.residue.slice(-499), level];
    else if (level) this.levels = [...this.levels.slice(-249), level]; // A shut gate says nothing about the room.
    const { levels, residue } = this;
    const host = this.over && residue.length >= RESIDUE_KNOWN ? ranked(residue, residue.length / 2) : 0;
    return level > Math.max(QUIETEST, 2.5 * ranked(levels, levels.length / 5), ABOVE_RESIDUE * host);
  }

  take(samples) {
    const level = Math.hypot(...samples) / Math.sqrt(FRAME);
    this.frames.push({ samples, level, loud: this.isLoud(level), over: this.over });
    // A click is too short to be the peak.
    const peak = this.frames.some((frame) => frame.over) ? ranked(this.frames.map((frame) => frame.level), this.frames.length - SHORTEST) : 0;
    const spoken = this.frames.map((frame) => frame.loud && (!frame.over || frame.level > peak / BELOW_PEAK));
    const first = spoken.indexOf(true);
    this.frames = this.frames.slice(first < 0 ? -LEAD_IN : Math.max(0, first - LEAD_IN));
    if (first < 0) return;
    const { frames } = this;
    const quiet = spoken.length - 1 - spoken.lastIndexOf(true);
    const over = frames.filter((frame) => frame.over).length;
    const pause = frames.length > A_SENTENCE && !this.over ? LONG_PAUSE : PAUSE;
    if (quiet < pause && frames.length < LONGEST && over < LONGEST_OVER) return;
    if (spoken.filter(Boolean).length >= SHORTEST) this.port.postMessage({ frames: frames.map((frame) => frame.samples), over: over > 0 });
    this.frames = [];
  }
});
