import type { CDP } from "../wire.gen";

/**
 * The DevTools Protocol methods that a server may call. Left out on purpose: anything that reads or writes cookies,
 * navigates (Page.navigate reaches file: addresses) or reads the disk (DOM.setFileInputFiles).
 */
export const ALLOWED_METHODS: ReadonlySet<string> = new Set([
  "Audits.disable",
  "Audits.enable",
  "Emulation.clearDeviceMetricsOverride",
  "Emulation.setCPUThrottlingRate",
  "Emulation.setDeviceMetricsOverride",
  "Emulation.setEmulatedMedia",
  "Emulation.setFocusEmulationEnabled",
  "Emulation.setLocaleOverride",
  "Emulation.setTimezoneOverride",
  "Emulation.setTouchEmulationEnabled",
  "Emulation.setUserAgentOverride",
  "Fetch.continueRequest",
  "Fetch.disable",
  "Fetch.enable",
  "Fetch.failRequest",
  "Fetch.fulfillRequest",
  "IO.close",
  "IO.read",
  "Input.dispatchDragEvent",
  "Input.dispatchKeyEvent",
  "Input.dispatchMouseEvent",
  "Input.dispatchTouchEvent",
  "Input.insertText",
  "Input.setInterceptDrags",
  "Log.disable",
  "Log.enable",
  "Network.disable",
  "Network.emulateNetworkConditions",
  "Network.enable",
  "Network.getResponseBody",
  "Network.setBypassServiceWorker",
  "Network.setExtraHTTPHeaders",
  "Page.addScriptToEvaluateOnNewDocument",
  "Page.captureScreenshot",
  "Page.getFrameTree",
  "Page.printToPDF",
  "Page.removeScriptToEvaluateOnNewDocument",
  "Page.screencastFrameAck",
  "Page.startScreencast",
  "Page.stopScreencast",
  "Tracing.end",
  "Tracing.start",
]);

/** Whether a command presses something in a page, or puts a script or a response of the agent's into it. */
export function changesPage({ method, params }: CDP): boolean {
  const onlyScrolls = (params as { type?: string } | undefined)?.type === "mouseWheel";
  if (method.startsWith("Input.")) return !onlyScrolls;
  return method === "Fetch.fulfillRequest" || method === "Page.addScriptToEvaluateOnNewDocument";
}
