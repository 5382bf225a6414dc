package page

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"offstage/e2e/rig"
	"offstage/internal/timing"
)

// lateBy is longer than a reply takes when it waits for nothing.
const lateBy = 60 * time.Millisecond

// waysPage has a button for each of the script's ways, which shows the way's name once it has finished.
const waysPage = `<p id="out"></p><script>
	const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
	const next = (line) => new Promise((resolve) => line.onmessage = resolve);
	const startWorker = (source) => new Worker(URL.createObjectURL(new Blob([source])));
	%s
	for (const name in ways) {
		const onclick = async () => { await ways[name](); out.textContent = name + " is done" };
		document.body.append(Object.assign(document.createElement("button"), {textContent: name, onclick}));
	}
</script>`

func clickWay(agent *rig.Agent, name string, says ...string) rig.Reply {
	return agent.Click(`role=button[name="`+name+`"]`, says...)
}

// serveLate sends the headers at once, and each part of the body late.
func serveLate(site *rig.Site, path, contentType string, parts ...string) {
	site.Handle(path, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", contentType)
		for _, part := range parts {
			w.(http.Flusher).Flush()
			if timing.Sleep(r.Context(), lateBy) != nil {
				return
			}
			fmt.Fprint(w, part)
		}
	})
}

// echoLate sends each message back, except an empty one.
func echoLate(w http.ResponseWriter, r *http.Request) {
	socket, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer socket.Close()
	for {
		kind, message, err := socket.ReadMessage()
		if err != nil || timing.Sleep(r.Context(), lateBy) != nil {
			return
		}
		if len(message) > 0 {
			_ = socket.WriteMessage(kind, message)
		}
	}
}

func TestSettlingWaitsForAnswersAndStreams(t *testing.T) {
	agent := rig.Begin(t)
	agent.Site.Handle("/socket", echoLate)
	agent.Site.Serve("/data", "Data")
	serveLate(agent.Site, "/parts", "application/x-ndjson", "1\n", "2\n")
	serveLate(agent.Site, "/events", "text/event-stream", "data: 1\n\n")
	serveLate(agent.Site, "/image", "image/svg+xml", `<svg xmlns="http://www.w3.org/2000/svg"/>`)
	agent.Visit(fmt.Sprintf(waysPage, `
		const socket = new WebSocket("ws://" + location.host + "/socket");
		const worker = startWorker("const answer = (to) => setTimeout(() => to.postMessage(0), 60);" +
			"onmessage = ({ports: [port]}) => port ? port.onmessage = () => answer(port) : answer(self)");
		const lent = new MessageChannel();
		worker.postMessage(0, [lent.port2]);
		worker.postMessage(0);
		var isReady = Promise.all([next(worker), new Promise((resolve) => socket.onopen = resolve)]);
		const body = async (path) => (await fetch(path)).body;
		const readAll = async (stream) => { for (const reader = stream.getReader(); !(await reader.read()).done; ); };
		const wrapped = (ms) => new Promise((resolve) => setTimeout(() => resolve(), ms));
		const ways = {
			Socket() { socket.send("Save"); return next(socket) },
			async Worker() { for (let n = 0; n < 2; n++) { worker.postMessage(n); await next(worker) } },
			Port() { lent.port1.postMessage(0); return next(lent.port1) },
			async Source() { const source = new EventSource("/events"); await next(source); source.close() },
			Reader: async () => readAll(await body("/parts")),
			Piped: async () => (await body("/parts")).pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream()),
			async Iterated() { for await (const part of await body("/parts")); },
			Events: async () => readAll(await body("/events")),
			async Lock() { for (let n = 0; n < 20; n++) await navigator.locks.request("session", () => {}) },
			async Files() {
				const file = await (await navigator.storage.getDirectory()).getFileHandle("notes", {create: true});
				const writer = await file.createWritable();
				await writer.write("Note");
				await writer.close();
			},
			Image: () => new Promise((onload) => Object.assign(new Image(), {onload, src: "/image"})),
			async Slices() {
				const {port1, port2} = new MessageChannel();
				for (let n = 0; n < 50; n++) {
					for (const end = performance.now() + 5; performance.now() < end; );
					port2.postMessage(0);
					await next(port1);
				}
			},
			async Queries() { for (const body of ["save", "list", "count"]) await fetch("/data", {method: "POST", body}); await sleep(240) },
			async Wrapped() { await wrapped(0); await wrapped(360) },
			Unanswered() { socket.send(""); return next(socket) },
			async Delayed() { localStorage.setItem("draft", 1); await sleep(60_000) },
			Cookie: () => new Promise(() => document.cookie = "theme=dark"),
		};`))
	agent.Page.Until("await isReady")
	for _, way := range []string{
		"Socket", "Worker", "Port", "Source", "Reader", "Piped", "Iterated", "Events", "Lock", "Files", "Image", "Slices", "Queries", "Wrapped",
	} {
		clickWay(agent, way, `+ "`+way+` is done"`).Omits("still waiting", "by itself")
	}
	clickWay(agent, "Unanswered", "may be waiting for an answer").Omits("still waiting")
	clickWay(agent, "Delayed", "a result may follow")
	clickWay(agent, "Cookie", "The page reacted")
}

func TestThePagesOwnFeedsAndPollsAreNotTheActions(t *testing.T) {
	agent := rig.Begin(t)
	serveLate(agent.Site, "/data", "text/plain", "Data")
	serveLate(agent.Site, "/image", "image/svg+xml", `<svg xmlns="http://www.w3.org/2000/svg"/>`)
	serveLate(agent.Site, "/events", "text/event-stream", slices.Repeat([]string{"event: price\ndata: 1\n\n"}, 2000)...)
	agent.Visit(fmt.Sprintf(waysPage, `
		var pushes = 0, prices = 0;
		new EventSource("/events").addEventListener("price", () => document.body.dataset.prices = ++prices);
		startWorker("setInterval(() => postMessage(0), 30)").onmessage = () => setTimeout(() => pushes++, 100);
		const poll = async (between) => { for (;;) { await (await fetch("/data")).text(); await between() } };
		poll(() => scheduler.yield());
		poll(() => navigator.locks.request("session", () => {}));
		poll(async () => { for (let layer = 0; layer < 40; layer++) await 0 });
		(function refresh() { Object.assign(new Image(), {onload: refresh, src: "/image?" + Math.random()}) })();
		const ways = {Save: async () => (await fetch("/data")).text(), Dead: () => new Promise(() => sleep(200))};`))
	agent.Page.Until("pushes && prices")
	clickWay(agent, "Dead", nothingChanged)
	clickWay(agent, "Save", `+ "Save is done"`).Omits("still waiting", "still making requests")
}
