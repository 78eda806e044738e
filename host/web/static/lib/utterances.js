// An audio worklet that cuts the room's sound into what people say. It mirrors voice/utterances.py.

const FRAME = Math.round(sampleRate / 50);
const [LEAD_IN, PAUSE, LONG_PAUSE, SHORTEST, LONGEST, A_SENTENCE] = [15, 20, 45, 5, 1500, 100];
const QUIETEST = 200;

registerProcessor("utterances", class extends AudioWorkletProcessor {
  levels = [];
  frames = [];
  samples = [];
  loud = 0;
  quiet = 0;

  process([[input]]) {
    for (const sample of input ?? []) {
      this.samples.push(Math.max(-1, Math.min(1, sample)) * 32767);
      if (this.samples.length === FRAME) this.take(Int16Array.from(this.samples.splice(0)));
    }
    return true;
  }

  take(frame) {
    const level = Math.hypot(...frame) / Math.sqrt(FRAME);
    if (level) this.levels = [...this.levels.slice(-249), level]; // A shut gate says nothing about the room.
    const loud = level > Math.max(QUIETEST, 2.5 * [...this.levels].sort((a, b) => a - b)[Math.floor(this.levels.length / 5)] || 0);
    this.frames.push(frame);
    if (loud) this.loud++;
    this.quiet = loud ? 0 : this.quiet + 1;
    if (!this.loud) this.frames = this.frames.slice(-LEAD_IN);
    else if (this.quiet >= (this.frames.length > A_SENTENCE ? LONG_PAUSE : PAUSE) || this.frames.length >= LONGEST) {
      if (this.loud >= SHORTEST) this.port.postMessage(this.frames);
      Object.assign(this, { frames: [], loud: 0, quiet: 0 });
    }
  }
});
