package page

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"offstage/e2e/rig"
)

func TestSettlingFollowsAChainAndLeavesALoop(t *testing.T) {
	const html = `<style>.shut { transition: height 150ms; height: 0 !important } @keyframes spin { to { rotate: 1turn } }</style>
		<p id="out"></p><div id="panel" style="height: 9px" ontransitionend="say('Shut')"></div><p id="ticker"></p><script>
		const say = (text) => out.textContent = text;
		const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
		const done = (request) => new Promise((resolve) => request.onsuccess = () => resolve(request.result));
		const chains = {
			Timers: (left = 20) => left ? setTimeout(chains.Timers, 10, left - 1) : say("Timed"),
			Negative: () => setTimeout(say, -5000, "At once"),
			Interval() { let left = 3; const id = setInterval(() => --left || (clearInterval(id), say("Ticked")), 20) },
			async Mixed() {
				await sleep(20);
				await (await fetch("/data")).text();
				await new Promise(requestAnimationFrame);
				await scheduler.postTask(() => {}, {delay: 20});
				await new Promise(requestIdleCallback);
				say("Mixed up");
			},
			async Stored() {
				const opening = indexedDB.open("notes");
				opening.onupgradeneeded = () => opening.result.createObjectStore("notes");
				const database = await done(opening);
				for (let n = 0; n < 3; n++) await done(database.transaction("notes", "readwrite").objectStore("notes").put(n, n));
				await sleep(20);
				say("Kept " + await done(database.transaction("notes").objectStore("notes").count()));
			},
			Transition: () => panel.className = "shut",
			Draw() { say("Drawing"); (function draw() { requestAnimationFrame(draw) })() },
			async Poll() { say("Polling"); for (;;) { await fetch("/data?" + Math.random()); await sleep(30) } },
			Spin() { say("Spinning"); panel.style.animation = "spin 1s infinite" },
		};
		for (const name in chains) document.body.append(Object.assign(document.createElement("button"), {textContent: name, onclick: () => chains[name]()}));

		// The page's own loop passes through a message channel, as one that is scheduled by React does.
		const {port1, port2} = new MessageChannel();
		port1.onmessage = () => setTimeout(() => port2.postMessage(0), 200);
		port2.postMessage(0);
		setInterval(() => ticker.animate({opacity: [0, 1]}, 400) && ticker.toggleAttribute("data-on"), 100);
	</script>`
	modes := []rig.Mode{rig.NoDebugger, rig.Visible}
	rig.InModes(t, modes, func(_ *testing.T, agent *rig.Agent) {
		agent.Site.Serve("/data", "Data")
		agent.Visit(html)
		for _, step := range [][2]string{
			{"Timers", "Timed"}, {"Negative", "At once"}, {"Interval", "Ticked"}, {"Mixed", "Mixed up"}, {"Stored", "Kept 3"},
			{"Transition", "Shut"}, {"Draw", "Drawing"}, {"Poll", "Polling"}, {"Spin", "Spinning"}, {"Negative", "At once"},
		} {
			agent.Click(`role=button[name="`+step[0]+`"]`, `+ "`+step[1]+`"`).Omits("still waiting")
		}
	})
}

// The button changes the page in a seeded way. Many of the changes reach far from any mutation.
const changing = `<style>
		#a:checked ~ .shown-by-a, body:has(#b:checked) .shown-by-b, .open .shown-by-class { display: block }
		.shown-by-a, .shown-by-b, .shown-by-class { display: none }
		.fold { overflow: hidden; max-height: 0 } #a:checked ~ .fold { max-height: 50px }
		.marked::before { content: "Marked " }
	</style><button id="change">Change</button><main id="main">
		<input type="checkbox" id="a" aria-label="A"><p class="shown-by-a">By a sibling</p><div class="fold">Folded</div>
		<section><label><input type="checkbox" id="b"> <b id="label">B</b></label></section><div><p class="shown-by-b">By has</p></div>
		<div id="group"><p class="shown-by-class">By class</p><a href="#" id="link">Link</a></div><p class="ruled">By a rule</p>
		<span id="title">Title</span><div><input id="field" aria-labelledby="title"><select id="pick"><option>One<option>Two</select></div>
		<ul id="list"></ul><div id="scroller" style="height: 40px; overflow: auto"></div><div id="plain">Plain</div>
		<div id="host"><template shadowrootmode="open"><h2><slot></slot></h2><p id="inside">Inside</p></template>Slotted</div>
		<details id="more"><summary>More</summary>Details</details><table><tr><td id="cell">1<td>2</table><iframe srcdoc="Framed"></iframe>
	</main><script>
		let state = %d, n = 0;
		const random = (below) => ((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 8) %% below;
		const any = (nodes) => nodes[random(nodes.length)];
		const sheet = document.styleSheets[0];
		const item = () => Object.assign(document.createElement("li"), {innerHTML: "Item " + random(4) + " <a href='#'>Open " + n + "</a>"});
		const changes = [
			() => a.checked = !a.checked, () => b.checked = !b.checked, () => group.classList.toggle("open"),
			() => link.classList.toggle("marked"), () => label.firstChild.data = "B" + n, () => title.textContent = "Title " + n,
			() => field.value = n, () => pick.selectedIndex ^= 1, () => more.open = !more.open, () => cell.textContent = n,
			() => list.insertBefore(item(), any(list.children) ?? null), () => list.append(item(), item()),
			() => any(list.children)?.remove(), () => list.append(...[...list.children].reverse()),
			() => scroller.innerHTML = "<p>Line</p>".repeat(random(5)), () => plain.onclick = () => {},
			() => host.firstChild.data = "Slotted " + n, () => host.shadowRoot.getElementById("inside").textContent = n,
			() => sheet.cssRules[0].selectorText === ".ruled" ? sheet.deleteRule(0) : sheet.insertRule(".ruled { visibility: hidden }"),
			() => frames[0].document.body.textContent = "Framed " + n, () => main.prepend(any(main.querySelectorAll(":scope > div"))),
		];
		change.onclick = () => {
			change.textContent = "Change " + ++n;
			changes[n %% changes.length]();
			any(changes)();
		};
	</script>`

// An action walks only what has changed. A diff walks the whole page, so it finds whatever the action missed.
func TestAnActionsReplyMissesNoChange(t *testing.T) {
	for seed := range 2 {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			agent := rig.Open(t, fmt.Sprintf(changing, seed))
			for round := range 42 {
				agent.Click("#change", "~ button")
				if round%(seed+1) == 0 {
					agent.OK("browser_snapshot", args{"mode": "diff"}, "No change since the last snapshot")
				}
			}
		})
	}
}

// When the pointer arrives the page stops, until the server lets it go on.
const busyOnArrival = `<button onpointermove="this.onpointermove = null; hit('busy'); wait()" onpointerdown="hit('pressed')">Pay</button><script>
	function wait() {
		const request = new XMLHttpRequest();
		request.open("GET", "/held", false);
		request.send();
		window.isFree = true;
	}
</script>`

func TestAClickOnABusyPageDoesNotLandAfterItWasStopped(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	for _, name := range []string{"Cancel", "Pause all", "Take back", "Cancel, by ref", "Pause all, by ref", "Take back, by ref"} {
		t.Run(name, func(t *testing.T) {
			agent := person.Agent(t, "--element-timeout-ms=60000")
			released := make(chan bool)
			agent.Site.Handle("/held", rig.AnswerWhenClosed(released))
			target := agent.Visit(busyOnArrival).Ref(`button "Pay"`)
			how, isByRef := strings.CutSuffix(name, ", by ref")
			if !isByRef {
				target = "button"
			}
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			ended := make(chan bool)
			go func() {
				_, _ = agent.Session.CallTool(ctx, &mcp.CallToolParams{Name: "browser_click", Arguments: args{"target": target}})
				close(ended)
			}()
			rig.Eventually(t, "the page to be busy", func() bool { return len(agent.Site.Hits()) == 1 })

			if how == "Cancel" {
				cancel()
				agent.OK("browser_network_requests", nil) // It gets the tab once the click has let go.
			} else {
				popup := person.Popup(t)
				popup.Press(how)
				<-ended
				if how == "Pause all" {
					popup.Press("Resume")
					popup.Shows("Pause all")
				}
				popup.Eval("setTimeout(window.close), 0")
			}
			close(released)
			// A click that was still coming would be ahead of this timer.
			agent.Page.Until("window.isFree && await new Promise((done) => setTimeout(done, 200, true))")
			agent.Site.WasHit("busy")
		})
	}
}

func TestACallThatCannotBeginLeavesTheTabOutOfACall(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t, "--block-origin=https://example.test")
	agent.Site.Serve("/", "The person's page")
	theirs := person.Opens(t, agent.Site.URL("/"))
	person.Page(t).Activate()
	// With no room for another pattern, Chrome refuses those that a call on the tab needs.
	person.Worker(t).Eval(`chrome.declarativeNetRequest.updateDynamicRules({addRules: Array.from(
		{length: chrome.declarativeNetRequest.MAX_NUMBER_OF_REGEX_RULES},
		(_, i) => ({id: i + 1, action: {type: "block"}, condition: {regexFilter: "unused" + i}}))}).then(() => 0)`)
	agent.Call("browser_tabs", args{"action": "select", "tab": rig.HandleOf(agent, agent.Site.URL("/"))})
	agent.Fails("browser_snapshot", nil, "INTERNAL", "rule")
	theirs.Until(`!setTimeout.toString().includes("setTimeout")`) // The hook is there, and would run its clock in a call.
	theirs.Has("(async () => "+isStarved+")()", true)
	person.Agent(t).Visit("An agent that needs no rules works on")
}

func TestTwoBatchesThatWaitForEachOthersTabBothEnd(t *testing.T) {
	agent := rig.Open(t, "First")
	first := agent.OK("browser_snapshot", nil).Match(`Tab (\w+)`)
	second := agent.OK("browser_tabs", args{"action": "new", "url": agent.Site.OtherURL("/")}).Match(`Tab (\w+)`)
	released := make(chan bool)
	agent.Site.Handle("/held", rig.AnswerWhenClosed(released))
	batch := func(own, other string) func() rig.Reply {
		return rig.Later(agent, "browser_batch", args{"tab": own, "steps": []args{
			{"tool": "browser_eval", "args": args{"expression": `hit("begun"); await fetch("/held")`, "timeoutMs": 60_000}},
			{"tool": "browser_snapshot", "args": args{"tab": other}},
		}})
	}
	one, two := batch(first, second), batch(second, first)
	rig.Eventually(t, "both to hold their tabs", func() bool { return len(agent.Site.Hits()) == 2 })
	close(released)
	if replies := one().Text + two().Text; !strings.Contains(replies, "was busy with another call") {
		t.Errorf("neither batch says why its step did not begin:\n%s", replies)
	}
	agent.OK("browser_snapshot", args{"tab": first}, "First")
}

func TestAWaitGivesUpOnlyForAMistakeInItsOwnSyntax(t *testing.T) {
	agent := rig.Open(t, `<script>var tries = 0</script>`)
	agent.OK("browser_wait_for", args{"expression": `JSON.parse(++tries < 3 ? "{" : "true")`})
	agent.Page.Has("tries", 3)
	agent.Fails("browser_wait_for", args{"expression": "1 +", "timeoutMs": 60_000}, "SCRIPT_ERROR", "SyntaxError")
}

func TestASynchronousRequestIsAReaction(t *testing.T) {
	agent := rig.Open(t, `<button onclick="hit('sent')">Send</button>`)
	agent.Click("button", "Sent: POST /hit 200").Omits("Nothing changed")
}

func TestANavigationThatAFrameHoldsUpIsWaitedFor(t *testing.T) {
	agent := rig.Begin(t)
	agent.Site.Serve("/next", "Arrived")
	agent.Site.Serve("/frame", `<script>onbeforeunload = () => { for (const end = Date.now() + 900; Date.now() < end; ); }</script>`)
	agent.Visit(`<a href="/next">Next</a><iframe src="{{other}}/frame"></iframe>`)
	agent.Click("a", "Arrived")
}
