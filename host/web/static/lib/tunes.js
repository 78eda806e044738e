// The music, as data. A part has a word for each half beat: a note, several joined by +, a rest (.) or a hold (-).
// Bar lines are for the eye, and a part that is shorter than its tune repeats.

const CHORDS = {
  F: "A3+C4+E4", Dm: "A3+C4+F4", Gm: "Bb3+D4+F4", C: "Bb3+E4+G4", Am: "G3+C4+E4", D: "A3+C4+F#4", Bb: "A3+D4+F4", Bbm: "G3+Db4+F4",
};
const strummed = (rhythm, bars) => bars.split(" ").map((bar) => rhythm.replaceAll("x", CHORDS[bar])).join(" | ");

export const lobby = {
  beats: 108,
  swing: 0.26,
  parts: {
    marimba: `A4 . C5 E5 - - C5 . | D5 . A4 F4 - - . . | G4 . Bb4 D5 - - F5 . | E5 D5 C5 G4 - - . . |
      A4 . C5 E5 - - G5 . | F#5 . D5 A4 - - C5 . | Bb4 . D5 . G4 A4 Bb4 . | C5 - - - . . . . |
      . D5 F5 . A5 - F5 . | G5 - F5 Db5 - - . . | . C5 E5 . G5 - E5 . | F#5 - D5 A4 - - . . |
      Bb4 . D5 F5 - - D5 . | E5 . C5 . G4 A4 Bb4 G4 | F4 - - - . . . . | . . . . . . . . |
      . . . . C5 D5 C5 . | . . . . A4 C5 A4 . | . . . . Bb4 D5 F5 . | E5 - - - . . . . |
      . . . . E5 G5 E5 . | . . . . D5 F#5 D5 . | . . D5 . Bb4 . G4 . | C5 - - - . . . . |
      F5 - - - D5 - - - | Db5 - - - G4 - - - | C5 - - - E5 - - - | D5 - - - A4 - - - |
      . . Bb4 D5 F5 . D5 . | E5 . G5 . E5 D5 C5 . | F5 - - - . . . . | . . . . . C4 F4 G4`,
    keys: strummed(". . x . . x - .", "F Dm Gm C Am D Gm C Bb Bbm Am D Gm C F F"),
    bass: `F2 - . . C3 - . E2 | D2 - . . A2 - . F2 | G2 - . . D3 - . Bb2 | C3 - . . G2 - . G#2 |
      A2 - . . E2 - . A2 | D3 - . . A2 - . F#2 | G2 - . . D3 - . Bb2 | C3 - G2 . C3 - A2 . |
      Bb2 - . . F2 - . A2 | Bb2 - . . F2 - . Bb2 | A2 - . . E2 - . A2 | D3 - . . A2 - . F#2 |
      G2 - . . D3 - . Bb2 | C3 - . . G2 - . E2 | F2 - . . C3 - . A2 | F2 - . . C2 . E2 .`,
    tick: ". . C7 . . . C7 G6",
  },
};

// Ten seconds long. It ends with the timer, however late it is begun.
export const countdown = {
  beats: 120,
  once: true,
  builds: true,
  parts: {
    marimba: "D4 . . . F4 . . . | E4 . . . G4 . . . | F4 . A4 . F4 . A4 . | G4 Bb4 D5 Bb4 G#4 B4 D5 B4 | A4 C#5 E5 G5 A5 C#6 E6 A6",
    bass: "D2 . D2 . D2 . D2 . | E2 . E2 . E2 . E2 . | F2 . F2 . F2 . F2 F2 | G2 G2 G2 G2 G#2 G#2 G#2 G#2 | A2 A2 A2 A2 A2 A2 A2 A2",
    tick: "A6 . E6 .",
  },
};

export const suspense = {
  beats: 112,
  parts: {
    marimba: ". . . . G4 . C5 . | . . . . A4 . C5 . | . . . . Bb4 . D5 . | . . . . C5 . E5 G5",
    keys: "G3+C4+F4 - - - - - . . | A3+C4+F4 - - - - - . . | Bb3+D4+F4 - - - - - . . | Bb3+C4+E4 - - - - - . .",
    bass: "C3 . . C3 . . C3 G2",
    tick: ". . G6 .",
  },
};

// Its first bar is left to the fanfare.
export const finale = {
  beats: 132,
  once: true,
  parts: {
    marimba: `. . . . . . G4 Bb4 | C5 . F5 . A5 - G5 F5 | D5 . F5 . A5 - - . | Bb5 . A5 G5 F5 . D5 . | E5 F5 G5 - - . C5 . |
      C5 . E5 . A5 - G5 E5 | F#5 . A5 . C6 - - . | Bb5 . G5 . D5 E5 F5 . | G5 - - . C5 D5 E5 . |
      F5 . F5 . D5 F5 A5 . | G5 - F5 . Db5 - - . | E5 . E5 . C5 E5 G5 . | A5 - F#5 . D5 - - . |
      G5 . Bb5 . D6 - Bb5 . | C6 . G5 . E5 F5 G5 . | F5 . A5 . C6 . . . | F5+A5+C6 - - - - - - -`,
    keys: `. . . . . . . . | ${strummed(". x . x . x . x", "F Dm Gm C Am D Gm C Bb Bbm Am D Gm C F")} | F3+A3+C4 - - - - - - -`,
    bass: `. . . . . . . . | F2 . C3 . F2 . C3 . | D2 . A2 . D2 . A2 . | G2 . D3 . G2 . D3 . | C3 . G2 . C3 . G2 . |
      A2 . E2 . A2 . E2 . | D3 . A2 . D3 . A2 . | G2 . D3 . G2 . D3 . | C3 . G2 . C3 . A2 . |
      Bb2 . F2 . Bb2 . F2 . | Bb2 . F2 . Bb2 . F2 . | A2 . E2 . A2 . E2 . | D3 . A2 . D3 . A2 . |
      G2 . D3 . G2 . D3 . | C3 . G2 . C3 . E2 . | F2 . A2 . C3 . . . | F2 - - - - - - -`,
    tick: ". . C7 .",
  },
};
