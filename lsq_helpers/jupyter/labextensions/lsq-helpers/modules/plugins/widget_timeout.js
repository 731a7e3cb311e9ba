// anywidget 0.11 allows a widget's module 2 s to load, and after that ignores every message from
// Python. Run All on a slow machine can take longer, which leaves a figure drawn but unresponsive.
// The timeout has no setting, so this extends it where anywidget requests it.

const ANYWIDGET_TIMEOUT_MS = 2000;
const EXTENDED_TIMEOUT_MS = 300_000;

export default {
  id: "lsq-helpers:widget-timeout",
  autoStart: true,
  activate() {
    const createTimeoutSignal = AbortSignal.timeout.bind(AbortSignal);
    AbortSignal.timeout = (milliseconds) => {
      const isFromAnywidget =
        milliseconds === ANYWIDGET_TIMEOUT_MS && new Error().stack.includes("/anywidget/");
      return createTimeoutSignal(isFromAnywidget ? EXTENDED_TIMEOUT_MS : milliseconds);
    };
  },
};
