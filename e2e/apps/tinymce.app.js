import tinymce from "tinymce";
import "tinymce/icons/default";
import "tinymce/models/dom";
import "tinymce/themes/silver";
import "tinymce/skins/ui/oxide/skin.js";
import "tinymce/skins/ui/oxide/content.js";
import "tinymce/skins/content/default/content.js";

document.getElementById("app").innerHTML = "<p>old</p><p>text</p>";
tinymce.init({ selector: "#app", license_key: "gpl", promotion: false, iframe_aria_text: "Editor" });

window.markup = () => tinymce.activeEditor.getContent();
window.text = () => {
  const lineOf = (block) => block.textContent.replace(/^\u00a0$/, "").replaceAll("\u00a0", " ");
  const saved = new DOMParser().parseFromString(markup().replaceAll("<br>", "\n"), "text/html");
  return [...saved.body.children].map(lineOf).join("\n");
};
