package page

import (
	"net/http"
	"testing"

	"offstage/e2e/rig"
)

func TestATabThatThePersonHasUsedHearsOnlyWhatIsNew(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t, "--debugger=never")
	agent.Site.Serve("/used", `<!doctype html><style>@keyframes enter { from { opacity: 0 } } button, #menu { position: fixed; right: 0 }</style>
		<button onclick="openMenu()">Open</button><p id="menu" style="top: 50px" hidden>Menu</p>
		<p id="entered" style="animation: enter 20ms both">Entered</p><div id="host"></div>
		<div id="list" style="height: 99px; overflow: auto"><p style="height: 900px"></div><p style="height: 3000px"><script>
		var heard = [];
		entered.onanimationend = () => heard.push("entered");
		host.attachShadow({mode: "open"}).innerHTML = "<style>@keyframes leave { to { opacity: 0 } }</style><p>Toast</p>";
		const toast = host.shadowRoot.lastChild;
		toast.onanimationend = () => heard.push("left");
		scrollTo(0, list.scrollTop = 20);
		function openMenu() {
			menu.hidden = false;
			for (const scroller of [window, list]) scroller.addEventListener("scroll", () => heard.push("scrolled"));
			toast.style.animation = "leave 50ms";
		}</script>`)
	agent.Page = person.Opens(t, agent.Site.URL("/used"))
	agent.Page.Until("heard.length")
	person.Page(t).Activate()
	agent.Page.Until("document.hidden")

	tab := agent.OK("browser_tabs", args{"action": "list", "filter": "used"}).Match(`\b(t\d+)\b`)
	agent.OK("browser_tabs", args{"action": "select", "tab": tab})
	agent.Click("button", "Menu")
	agent.Page.Has("heard.join()", "entered,left")
}

// Each part of the page does one thing that Chrome finishes only as it draws.
const waitsForDrawing = `<!doctype html><input autofocus hidden><input id="search" autofocus><button onclick="go()">Go</button>
	<img loading="lazy" src="/dot.svg?near" onload="hear('near image')">
	<div id="editor"><input id="field" onblur="hear('blur')"></div>
	<div id="list" style="height: 50px; overflow: auto" onscroll="hear('list scroll')"><input id="last" style="margin-top: 900px"></div>
	<iframe id="widget" src="{{other}}/widget"></iframe>
	<iframe id="canvas" srcdoc="<div style='height: 50px; overflow: auto'><p>Row</div>"></iframe>
	<img id="far" loading="lazy" src="/dot.svg?far" onload="hear('far image')" style="display: block; margin-top: 9000px"><script>
	var heard = [], waiting = {}, isDone = false;
	const hear = (what) => { heard.push(what); waiting[what]?.() };
	const after = (what, act) => new Promise((done) => { waiting[what] = done; act() });
	onmessage = ({data}) => hear(data);
	async function go() {
		await after("blur", () => { field.focus(); editor.style.display = "none" });
		await after("list scroll", () => last.focus());
		await after("wide", () => widget.style.width = "500px");
		await after("row", () => {
			const row = canvas.contentDocument.querySelector("p");
			new IntersectionObserver(([one]) => one.isIntersecting && hear("row"), {root: row.parentNode}).observe(row);
		});
		await after("faded", () => requestAnimationFrame(() => {
			const toast = document.body.appendChild(document.createElement("p"));
			toast.style = "transition: opacity 20ms";
			toast.addEventListener("transitionend", () => hear("faded"));
			setTimeout(() => toast.style.opacity = 0);
		}));
		const task = new TaskController();
		await scheduler.postTask(async () => {
			await scheduler.yield();
			task.abort();
			await scheduler.yield();
		}, {signal: task.signal}).catch(({name}) => hear(name));
		await after("finish", () => search.animate({opacity: [0, 1]}, 20).onfinish = () => hear("finish"));
		await after("cancel", () => {
			const animation = search.animate({opacity: [0, 1]}, 9000);
			animation.addEventListener("cancel", () => hear("cancel"));
			animation.cancel();
		});
		await after("far image", () => far.scrollIntoView());
		isDone = true;
	}</script>`

func TestAHiddenPageGetsWhatComesWithDrawingOnce(t *testing.T) {
	t.Parallel()
	agent := rig.NewPerson(t).Agent(t, "--debugger=never")
	rig.ServeAs(agent.Site, "/dot.svg", http.StatusOK, `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>`,
		"Content-Type", "image/svg+xml")
	agent.Site.Serve("/widget", `<script>matchMedia("(min-width: 400px)").onchange = () => parent.postMessage("wide", "*")</script>`)
	agent.Visit(waitsForDrawing)
	agent.OK("browser_wait_for", args{"expression": "heard.length"})
	agent.Page.Has("document.activeElement.id", "search")

	agent.Click("button")
	agent.OK("browser_wait_for", args{"expression": "isDone"})
	const all = "near image,blur,list scroll,wide,row,faded,AbortError,finish,cancel,far image"
	agent.Page.Has("heard.join()", all)

	agent.Page.Activate()
	agent.Page.Eval("new Promise((done) => requestAnimationFrame(() => requestIdleCallback(() => done(0))))")
	agent.Page.Has("heard.join()", all)
}

func TestAHiddenPageHearsOfTheScrollThatEndsANavigation(t *testing.T) {
	agent := rig.Open(t, `<button onclick="navigation.navigate('/next#end')">Next</button><p id="end" style="margin-top: 3000px">End</p><script>
		navigation.onnavigate = (event) => event.intercept({handler: () => new Promise((done) => setTimeout(done, 100))});
		onscroll = () => end.textContent = "Reached";
	</script>`)
	agent.Click("button", "Reached")
	agent.NeverAttached()
}
