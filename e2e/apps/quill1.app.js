import Quill from "quill1";
import "quill1/dist/quill.snow.css";

const quill = new Quill("#app", { theme: "snow" });
quill.setText("old\ntext");
quill.root.ariaLabel = "Editor";

window.text = () => quill.getText().slice(0, -1);
