import type { Cue } from "./games/game";

/** A pentatonic scale, in semitones. A streak climbs it, and any notes of it go together. */
const scale = [0, 2, 4, 7, 9, 12, 14, 16, 19, 21, 24];

export type Sound = Cue["sound"] | "tick" | "go";

/** Makes the games' sounds, for a player who is too far from the screen to read it. */
export class Speaker {
  muted = false;
  readonly #audio = new AudioContext();

  play(sound: Sound, streak = 1) {
    if (this.muted) return;
    this.#audio.resume(); // A browser may have held it back until the camera was on.
    const note = 523 * 2 ** ((scale[Math.min(streak, scale.length) - 1] ?? 0) / 12);
    if (sound === "tick") this.#tone("sine", 440, 440, 0.15);
    if (sound === "go") this.#tone("sine", 880, 880, 0.4);
    if (sound === "bump") this.#tone("triangle", 170, 60, 0.25);
    if (sound === "cut") this.#tone("sawtooth", 2400, 200, 0.09, 0.06);
    if (sound === "cut" || sound === "hit") this.#tone("triangle", note, note, 0.45);
    if (sound === "hit") this.#tone("sine", note * 3, note * 3, 0.8, 0.06);
  }

  /** Falls silent once the last note has died away. */
  close() {
    setTimeout(() => this.#audio.close(), 1000);
  }

  #tone(type: OscillatorType, fromHz: number, toHz: number, seconds: number, gain = 0.2) {
    const end = this.#audio.currentTime + seconds;
    const voice = new OscillatorNode(this.#audio, { type, frequency: fromHz });
    const volume = new GainNode(this.#audio, { gain });
    voice.frequency.exponentialRampToValueAtTime(toHz, end);
    volume.gain.exponentialRampToValueAtTime(0.001, end);
    voice.connect(volume).connect(this.#audio.destination);
    voice.start();
    voice.stop(end);
  }
}
