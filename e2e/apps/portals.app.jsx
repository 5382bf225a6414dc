// React listens on its root and on each portal's container. Only the elements that say "own" have a handler of the app's.
import { createPortal } from "react-dom";
import { mount } from "./mount.js";

function container(role) {
  const section = document.body.appendChild(document.createElement("section"));
  return section.appendChild(Object.assign(document.createElement("div"), { role, style: "min-height: 1px" }));
}

const [announcer, toasts, before, after] = ["alert", "status", null, null].map(container);
before.onclick = () => window.hit("before");

function App() {
  return (
    <>
      <p>Plain</p>
      {/* biome-ignore lint/a11y: Such a row is what the test looks for. */}
      <div onClick={() => window.hit("row")}>A row with its own handler</div>
      {createPortal("", announcer)}
      {createPortal("Saved", toasts)}
      {createPortal("A handler of its own before React came", before)}
      {createPortal(<span ref={listen}>A handler of its own after React came</span>, after)}
    </>
  );
}

function listen() {
  after.onclick = () => window.hit("after");
}

mount(<App />);
