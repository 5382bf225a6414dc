import { createEditor, Node } from "slate";
import { Editable, Slate, withReact } from "slate-react";
import { mount } from "./mount.js";

const editor = withReact(createEditor());
const initial = ["old", "text"].map((text) => ({ children: [{ text }] }));
mount(
  <Slate editor={editor} initialValue={initial}>
    <Editable aria-label="Editor" placeholder="Write something" />
  </Slate>,
);

window.text = () => editor.children.map((block) => Node.string(block)).join("\n");
