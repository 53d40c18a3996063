// Each sound is a few notes, played on a bell that is made of three sine waves. There is no file to load.
const [C4, G4, C5, E5, G5, A5, C6] = [262, 392, 523, 659, 784, 880, 1047];
const OVERTONES = [[1, 0.16], [2, 0.05], [3, 0.02]]; // a multiple of the pitch, and its volume

// A note is a pitch, when it starts, and how long it rings. `rest` keeps fifty tables from making a din. All in seconds.
const SOUNDS = {
  join: { rest: 0.3, notes: [[E5, 0, 0.2], [A5, 0.09, 0.4]] },
  reveal: { rest: 8, notes: [[G4, 0, 0.15], [G4, 0.12, 0.15], [G4, 0.24, 0.15], [C5, 0.45, 1], [G5, 0.45, 1]] },
  tick: { rest: 0.7, notes: [[A5, 0, 0.08]] },
  gong: { rest: 2, notes: [[C4, 0, 2], [G4, 0, 1.6]] },
  win: {
    rest: 3,
    notes: [[G4, 0, 0.3], [C5, 0.14, 0.3], [E5, 0.28, 0.3], [G5, 0.42, 0.5], [E5, 0.7, 0.2], ...[C5, E5, G5, C6].map((pitch) => [pitch, 0.86, 1.8])],
  },
};
const quietUntil = {};

export function play(speakers, kind) {
  const now = speakers.currentTime;
  if (now < quietUntil[kind]) return;
  quietUntil[kind] = now + SOUNDS[kind].rest;
  for (const [pitch, start, length] of SOUNDS[kind].notes) {
    for (const [multiple, volume] of OVERTONES) ring(speakers, pitch * multiple, volume, now + start, length);
  }
}

function ring(speakers, frequency, volume, start, length) {
  const wave = new OscillatorNode(speakers, { frequency });
  const loudness = new GainNode(speakers, { gain: 0 });
  loudness.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.01).exponentialRampToValueAtTime(0.0001, start + length);
  wave.connect(loudness).connect(speakers.destination);
  wave.start(start);
  wave.stop(start + length);
}
