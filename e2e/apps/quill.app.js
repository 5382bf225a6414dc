import Quill from "quill";
import "quill/dist/quill.snow.css";

const quill = new Quill("#app", { theme: "snow" });
quill.setText("old\ntext");
quill.root.ariaLabel = "Editor";

window.text = () => quill.getText().slice(0, -1);
window.markup = () => quill.getSemanticHTML();
