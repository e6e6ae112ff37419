export const SAMPLE_RATE = 16_000;
/** Whisper hears 30 seconds at a time, as 1,500 frames. */
export const FRAME_SAMPLES = 320;
export const WINDOW_FRAMES = 1500;
export const WINDOW_SAMPLES = WINDOW_FRAMES * FRAME_SAMPLES;
export const FRAMES_PER_SEC = SAMPLE_RATE / FRAME_SAMPLES;
