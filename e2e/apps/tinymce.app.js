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
  const { body } = new DOMParser().parseFromString(window.markup().replaceAll("<br>", "\n"), "text/html");
  // It saves an empty paragraph with a no-break space.
  const lineOf = ({ textContent }) => (textContent === "\u00a0" ? "" : textContent.replaceAll("\u00a0", " "));
  return [...body.children].map(lineOf).join("\n");
};
