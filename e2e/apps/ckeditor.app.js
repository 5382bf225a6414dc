import { Autoformat, Bold, ClassicEditor, Essentials, List, Paragraph } from "ckeditor5";
import "ckeditor5/ckeditor5.css";

ClassicEditor.create({
  attachTo: document.getElementById("app"),
  licenseKey: "GPL",
  plugins: [Autoformat, Bold, Essentials, List, Paragraph],
  toolbar: ["bold"],
  root: { initialData: "<p>old</p><p>text</p>", label: "Editor" },
}).then((editor) => {
  const lineOf = (block) => [...block.getChildren()].map((node) => node.data ?? "\n").join("");
  window.text = () => [...editor.model.document.getRoot().getChildren()].map(lineOf).join("\n");
  window.markup = () => editor.getData();
});
