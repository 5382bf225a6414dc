import ace from "ace-builds";
import "ace-builds/src-noconflict/mode-javascript";

const frame = document.getElementById("app");
frame.style.height = "300px";
const editor = ace.edit(frame, {
  value: window.startingText ?? "old\ntext",
  mode: "ace/mode/javascript",
  useWorker: false,
});
editor.textInput.getElement().ariaLabel = "Editor";

window.text = () => editor.getValue();
