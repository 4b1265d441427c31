// Getting the player's attention: the chime, the countdown, and what a screen reader is told.

import { h } from "./dom.js";
import { spoken } from "./widgets.js";

const CHIME_HERTZ = [660, 880];
const NOTE_SECONDS = 0.12;
const KEPT_ANNOUNCEMENTS = 12;

let audio = null;
let secondsLeft = null;
let ticking;
let told = { line: null, prompt: "" };

// A browser makes sound only once the page has been touched.
addEventListener("click", () => {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
});

export function chime() {
  if (!audio) return;
  navigator.vibrate?.([80, 60, 80]);
  CHIME_HERTZ.forEach((frequency, at) => {
    const start = audio.currentTime + at * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.4);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.4);
  });
}

/** Views come only when something happens, so a turn's seconds are counted down here. */
export function startCountdown(seconds) {
  clearInterval(ticking);
  secondsLeft = seconds ?? null;
  if (!seconds) return;
  const began = Date.now();
  ticking = setInterval(() => {
    secondsLeft = Math.max(0, seconds - Math.round((Date.now() - began) / 1000));
    dispatchEvent(new Event("redraw"));
  }, 1000);
}

export function countdown() {
  return secondsLeft !== null && h("span.countdown", { role: "timer" }, secondsLeft);
}

/** Say the lines of the log that are new, and the prompt when it asks something of the player. */
export function announce(page) {
  if (!page?.log) return;
  const lines = page.log.filter((line) => told.line !== null && line.number > told.line);
  const prompt = page.prompt && page.prompt.tone !== "waiting" ? spoken(page.prompt.phrase) : "";
  const sentences = lines.map((line) => `${line.by} ${spoken(line.phrase)}`);
  if (prompt && (prompt !== told.prompt || lines.some((line) => !line.by))) sentences.push(prompt);
  told = { line: page.log.at(-1)?.number ?? -1, prompt };

  const announcer = document.getElementById("announcer");
  for (const sentence of sentences) {
    announcer.appendChild(document.createElement("p")).textContent = sentence;
  }
  while (announcer.childElementCount > KEPT_ANNOUNCEMENTS) announcer.firstChild.remove();
}
