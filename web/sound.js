// Plays the program's mix, from the user's first gesture on and only while the tab is shown.

/** Sound is scheduled this far ahead, so that a slow frame leaves no gap. */
const LOOKAHEAD_S = 0.16;
/** At the start and after a gap, the first block is scheduled this far ahead. */
const RESTART_DELAY_S = 0.02;
const BLOCK_FRAMES = 2048;
const CHANNELS = 2;

/**
 * Copies one block of samples into a buffer that the browser can play.
 * @param {AudioContext} context
 * @param {Float32Array} samples left and right in turn
 * @param {number} sampleRate
 * @returns {AudioBuffer}
 */
function deinterleave(context, samples, sampleRate) {
  const buffer = context.createBuffer(CHANNELS, BLOCK_FRAMES, sampleRate);
  for (let channel = 0; channel < CHANNELS; channel++) {
    const channelSamples = buffer.getChannelData(channel);
    for (let frame = 0; frame < BLOCK_FRAMES; frame++) {
      channelSamples[frame] = samples[CHANNELS * frame + channel];
    }
  }
  return buffer;
}

/**
 * Starts to play the mix as soon as the browser allows it, and goes on for as long as the page.
 * @param {(frames: number) => Float32Array} pullSamples gives the next samples, left and right in
 *   turn
 * @param {number} sampleRate
 */
export function play(pullSamples, sampleRate) {
  /** @type {AudioContext | undefined} */
  let context;
  let scheduledUntilS = 0;

  /** Schedules blocks until they reach the lookahead. Each calls this again as it ends. */
  function scheduleBlocks() {
    if (document.hidden || context?.state !== "running") return;
    if (scheduledUntilS < context.currentTime) {
      const firstFrame = Math.ceil((context.currentTime + RESTART_DELAY_S) * sampleRate);
      scheduledUntilS = firstFrame / sampleRate;
    }
    const endS = context.currentTime + LOOKAHEAD_S;
    while (scheduledUntilS < endS) {
      const buffer = deinterleave(context, pullSamples(BLOCK_FRAMES), sampleRate);
      const block = new AudioBufferSourceNode(context, { buffer });
      block.connect(context.destination);
      block.onended = scheduleBlocks;
      block.start(scheduledUntilS);
      scheduledUntilS += BLOCK_FRAMES / sampleRate;
    }
  }

  function resume() {
    context?.resume().then(scheduleBlocks);
  }

  function onGesture() {
    const mayPlay = navigator.userActivation?.hasBeenActive ?? true;
    if (mayPlay) context ??= new AudioContext({ sampleRate });
    resume();
  }

  addEventListener("keydown", onGesture, { capture: true });
  addEventListener("pointerup", onGesture, { capture: true });
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) context?.suspend();
    else resume();
  });
}
