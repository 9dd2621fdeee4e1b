// Queues the program's samples end to end on the audio clock, a little ahead of the ear.

const PUMP_MILLISECONDS = 25;
/** Seconds of sound in the queue. Slow frames that empty it lengthen it, and it shrinks again by a little each pump. */
const LEAD = { least: 0.1, most: 0.5, growth: 1.5, shrinking: 0.9995 };
/** The time that a first buffer needs to reach the audio thread. */
const START_SECONDS = 0.02;

/** @typedef {(rate: number, frames: number, wasStopped: boolean) => Float32Array} Render */

/**
 * A browser allows sound only after a click or a key, so the first of them starts it.
 * @param {Render} render gives left and right samples in turn, or none for silence
 */
export function playSound(render) {
  /** @type {AudioContext | undefined} */
  let audio;
  const wake = () => {
    if (typeof AudioContext !== "function" || navigator.userActivation?.hasBeenActive === false) return;
    if (!audio) {
      audio = new AudioContext();
      setInterval(pump(audio, render), PUMP_MILLISECONDS);
    }
    if (audio.state !== "running") audio.resume().catch(() => {});
  };
  for (const gesture of ["pointerdown", "pointerup", "touchend", "keydown"]) addEventListener(gesture, wake, true);
}

/**
 * @param {AudioContext} audio
 * @param {Render} render
 * @returns {() => void} tops the queue up
 */
function pump(audio, render) {
  const rate = audio.sampleRate;
  let lead = LEAD.least;
  /** The frame at which the queue ends; 0 while it is silent. */
  let end = 0;
  let wasStopped = true;
  return () => {
    if (audio.state !== "running") {
      wasStopped = true;
      return;
    }
    const now = audio.currentTime * rate;
    const ranDry = end > 0 && end < now;
    lead = ranDry ? Math.min(LEAD.most, lead * LEAD.growth) : Math.max(LEAD.least, lead * LEAD.shrinking);
    const start = end > now ? end : Math.ceil(now + START_SECONDS * rate);
    const frames = Math.floor(now + lead * rate - start);
    if (frames <= 0) return;
    const samples = render(rate, frames, wasStopped);
    wasStopped = false;
    end = samples.length > 0 ? start + frames : 0;
    if (end > 0) enqueue(audio, samples, start / rate);
  };
}

/**
 * @param {AudioContext} audio
 * @param {Float32Array} samples
 * @param {number} when
 */
function enqueue(audio, samples, when) {
  const buffer = audio.createBuffer(2, samples.length / 2, audio.sampleRate);
  for (const side of [0, 1]) {
    buffer.copyToChannel(
      samples.filter((_, index) => index % 2 === side),
      side,
    );
  }
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  source.start(when);
}
