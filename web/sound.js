// Plays the program's mix, from the user's first gesture on and only while the tab is shown.

/** Sound is made this far ahead, so that a slow frame leaves no gap. */
const AHEAD_S = 0.16;
const BLOCK_FRAMES = 2048;

/**
 * @param {(frames: number) => Float32Array} pull gives the next samples, left and right in turn
 * @param {number} sampleRate
 */
export function play(pull, sampleRate) {
  /** @type {AudioContext | undefined} */
  let context;
  let filledUntil = 0;
  const fill = () => {
    if (document.hidden || context?.state !== "running") return;
    if (filledUntil < context.currentTime) filledUntil = Math.ceil((context.currentTime + 0.02) * sampleRate) / sampleRate;
    for (const end = context.currentTime + AHEAD_S; filledUntil < end; filledUntil += BLOCK_FRAMES / sampleRate) {
      const [samples, buffer] = [pull(BLOCK_FRAMES), context.createBuffer(2, BLOCK_FRAMES, sampleRate)];
      for (const ear of [0, 1]) {
        const channel = buffer.getChannelData(ear);
        for (let frame = 0; frame < BLOCK_FRAMES; frame++) channel[frame] = samples[2 * frame + ear];
      }
      const block = new AudioBufferSourceNode(context, { buffer });
      block.connect(context.destination);
      block.onended = fill;
      block.start(filledUntil);
    }
  };
  const resume = () => context?.resume().then(fill);
  for (const gesture of ["keydown", "pointerup"]) {
    addEventListener(gesture, () => {
      if (navigator.userActivation?.hasBeenActive ?? true) context ??= new AudioContext({ sampleRate });
      resume();
    }, { capture: true });
  }
  document.addEventListener("visibilitychange", () => (document.hidden ? context?.suspend() : resume()));
}
