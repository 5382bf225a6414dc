import * as monaco from "monaco-editor/editor";
import "monaco-editor/features/register.all";
import "monaco-editor/languages/definitions/javascript/register";

export function startMonaco(options) {
  // The worker only finds links and words to suggest, so one that never answers will do.
  window.MonacoEnvironment = { getWorker: () => new Worker(URL.createObjectURL(new Blob([""]))) };
  const frame = document.getElementById("app");
  frame.style.height = "300px";
  const editor = monaco.editor.create(frame, {
    value: window.startingText ?? "old\ntext",
    language: "javascript",
    ariaLabel: "Editor",
    ...options,
  });
  window.text = () => editor.getValue();
}
