// Sends input events to Python one at a time. Queued events of one gesture are merged, so a long
// drag builds no backlog.

const REPLY_TIMEOUT_MS = 3000;
const GESTURE_KEYS = ["kind", "panel", "handle", "index"];

// Returns a function that sends an event. The queue's state is in the data attributes of `root`.
function createEventQueue(model, root, signal, onReply) {
  const queue = [];
  let isAwaitingReply = false;
  let timer;

  function handleTimeout() {
    isAwaitingReply = false; // the reply may never come, so the next event is sent at once
    root.dataset.stalled = true;
  }

  function sendNextEvent() {
    clearTimeout(timer);
    isAwaitingReply = queue.length > 0;
    root.dataset.waiting = isAwaitingReply;
    if (!isAwaitingReply) return;
    timer = setTimeout(handleTimeout, REPLY_TIMEOUT_MS);
    try {
      model.send(queue.shift());
    } catch {
      handleTimeout(); // the kernel was restarted
    }
  }

  function handleReply() {
    delete root.dataset.stalled;
    sendNextEvent();
    onReply();
  }

  model.on("msg:custom", handleReply);
  signal.addEventListener("abort", () => model.off("msg:custom", handleReply));

  return function sendEvent(event) {
    const last = queue.at(-1);
    const isSameGesture = last && GESTURE_KEYS.every((key) => last[key] === event[key]);
    if (isSameGesture && event.delta) {
      last.delta = last.delta.map((step, axis) => step + event.delta[axis]);
    } else if (isSameGesture && event.kind === "drag") {
      last.position = event.position;
    } else {
      queue.push(event);
    }
    if (!isAwaitingReply) sendNextEvent();
  };
}
