/** The table's sounds, synthesised so that there is nothing to download. */

import { settings } from "./settings.js";

/** @type {AudioContext | undefined} */
let context;

/** @type {Record<"move" | "deal" | "refusal" | "run" | "win", (audio: AudioContext) => void>} */
const SOUNDS = {
  move: (audio) => snap(audio, 0),
  deal: (audio) => {
    for (let card = 0; card < 10; card++) snap(audio, card * 0.035);
  },
  refusal: (audio) => chime(audio, [147]),
  run: (audio) => chime(audio, [523, 659, 784]),
  win: (audio) => chime(audio, [523, 659, 784, 1047, 784, 1047, 1319]),
};

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (!settings.sound) return;
  context ??= new AudioContext();
  context.resume();
  SOUNDS[name](context);
}

/**
 * A card landing on felt: a short burst of fading noise.
 * @param {AudioContext} audio
 * @param {number} delay In seconds.
 */
function snap(audio, delay) {
  const length = Math.floor(audio.sampleRate * 0.06);
  const buffer = audio.createBuffer(1, length, audio.sampleRate);
  const fading = (/** @type {number} */ i) => (Math.random() - 0.5) * (1 - i / length) ** 4;
  buffer.getChannelData(0).set(Array.from({ length }, (_, i) => fading(i)));
  const source = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency: 1700 });
  source.connect(filter).connect(audio.destination);
  source.start(audio.currentTime + delay);
}

/**
 * @param {AudioContext} audio
 * @param {number[]} pitches In hertz, played in turn.
 */
function chime(audio, pitches) {
  pitches.forEach((frequency, i) => {
    const start = audio.currentTime + i * 0.1;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 0.5);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.5);
  });
}
