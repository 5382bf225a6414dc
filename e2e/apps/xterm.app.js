import { Terminal } from "@xterm/xterm";
import "@xterm/xterm/css/xterm.css";

const terminal = new Terminal({ rows: 12 });
terminal.open(document.getElementById("app"));
terminal.write("$ ");

// The shell lives in a worker, so that its answers come late and unannounced, as they do over a socket.
const shell = `let line = "";
  onmessage = ({ data }) => {
    line += data;
    postMessage(data === "\\r" ? "\\r\\n" : data);
    if (data !== "\\r") return;
    setTimeout(postMessage, 60, "ran " + line.trim().length + " characters\\r\\n$ ");
    line = "";
  };`;
const worker = new Worker(URL.createObjectURL(new Blob([shell])));
worker.onmessage = ({ data }) => terminal.write(data);

window.received = "";
terminal.onData((data) => {
  window.received += data;
  worker.postMessage(data);
});
