// Keeps the screen on while the page is in view.

import { html } from "../dom.js";

const FRAME_EVERY = 1000;

/** A browser gives no wake lock to a page that a phone opens over plain HTTP, but stays awake for a video. */
function blankVideo() {
  const canvas = html("canvas", { width: 2, height: 2 });
  const video = html("video", { id: "awake", playsinline: true, "aria-hidden": "true" });
  const stream = canvas.captureStream();
  setInterval(() => canvas.getContext("2d")?.fillRect(0, 0, 2, 2), FRAME_EVERY);
  // Safari counts only a video that has sound, even if that is silence.
  stream.addTrack(new AudioContext().createMediaStreamDestination().stream.getAudioTracks()[0]);
  video.muted = true;
  video.srcObject = stream;
  document.body.prepend(video);
  return video;
}

export function keepAwake() {
  /** @type {Promise<WakeLockSentinel | null> | null} */
  let lock = null;
  /** @type {HTMLVideoElement | null} */
  let video = null;

  /** A lock is lost whenever the page is hidden, and some browsers give one only after a tap. */
  function hold() {
    if (document.hidden) return;
    if (navigator.wakeLock) {
      lock = Promise.resolve(lock)
        .then((held) => (held && !held.released ? held : navigator.wakeLock.request("screen")))
        .catch(() => null);
    } else if (navigator.userActivation?.hasBeenActive ?? true) {
      video ??= blankVideo();
      video.play().catch(() => {});
    }
  }
  document.addEventListener("visibilitychange", hold);
  addEventListener("click", hold);
  hold();
}
