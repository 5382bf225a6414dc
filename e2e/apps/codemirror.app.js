import { javascript } from "@codemirror/lang-javascript";
import { basicSetup, EditorView } from "codemirror";

const view = new EditorView({
  doc: window.startingText ?? "old\ntext",
  extensions: [basicSetup, javascript(), EditorView.contentAttributes.of({ "aria-label": "Editor" })],
  parent: document.getElementById("app"),
});

window.text = () => view.state.doc.toString();
