package page

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

// showsLog keeps the log that the program posts, and says when it has come.
const showsLog = `addEventListener("message", ({data}) => {
	if (!Array.isArray(data)) return;
	window.result = data;
	document.body.append("Finished");
})`

func serveClockProgram(site *rig.Site) {
	site.Handle("/program.js", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, "testdata/clock-program.js") })
	site.Handle("/shows.js", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, showsLog) })
	const runs = `<!doctype html><script src="/shows.js"></script><script src="/program.js"></script><body>`
	site.Serve("/plain", runs)
	site.Handle("/strict", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'none'; script-src 'self'; require-trusted-types-for 'script'")
		_, _ = io.WriteString(w, runs)
	})
	for path, origin := range map[string]string{"/same-origin-frame": "{{site}}", "/cross-site-frame": "{{other}}"} {
		site.Serve(path, `<script src="/shows.js"></script><iframe width="600" height="500"></iframe>
			<script>document.querySelector("iframe").src = "`+origin+`/plain" + location.search</script>`)
	}
}

func TestAHiddenHeldTabGetsTheEventsOfAVisibleOne(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	for i, path := range []string{"/plain", "/plain", "/plain", "/strict", "/same-origin-frame", "/cross-site-frame"} {
		t.Run(fmt.Sprint(path[1:], " ", i), func(t *testing.T) {
			// Each has its own site, so that the cross-site frame's origin is new to the extension.
			agent := person.Agent(t, "--debugger=never")
			serveClockProgram(agent.Site)
			url := agent.Site.URL(fmt.Sprintf("%s?seed=%d", path, i+1))

			visible := person.Opens(t, url+"&visible")
			visible.Until("window.result")
			want := visible.Eval(`result.join("\n")`).(string)
			visible.Close()

			agent.Page = person.PageAt(t, url+"&hidden")
			agent.OK("browser_navigate", args{"url": url + "&hidden"})
			agent.OK("browser_wait_for", args{"text": "Finished", "timeoutMs": 60_000})
			agent.Page.Has("document.visibilityState", "hidden")
			mustMatchByLine(t, agent.Page.Eval(`result.join("\n")`).(string), want)
		})
	}
}

func mustMatchByLine(t *testing.T, got, want string) {
	t.Helper()
	gotLines, wantLines := strings.Split(got+"\n(end)", "\n"), strings.Split(want+"\n(end)", "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			around := func(lines []string) string { return strings.Join(lines[max(0, i-4):min(len(lines), i+4)], "\n") }
			t.Fatalf("line %d differs. Got:\n%s\n\nWanted:\n%s", i+1, around(gotLines), around(wantLines))
		}
	}
}

// Before and after each change of hands, the page starts one of everything. Some are cancelled only after the change.
const handedOver = `<div id="box" style="width: 9px; height: 9px; overflow: auto; transition: opacity 20ms"><p style="height: 900px"></div>
	<button onclick="begin()">Begin</button><script>
	var counts = {}, doomed = [], round = 0;
	const count = (name) => () => counts[name] = (counts[name] ?? 0) + 1;
	new ResizeObserver(count("resize")).observe(box);
	new IntersectionObserver(count("intersection")).observe(box);
	for (const type of ["scroll", "transitionend"]) addEventListener(type, count(type), true);
	function begin() {
		box.style.width = 100 + ++round + "px";
		box.style.opacity = 1 - round / 10;
		box.scrollTop = 10 * round;
		requestAnimationFrame(count("frame"));
		requestIdleCallback(count("idle"));
		for (const ms of [0, 1500]) {
			setTimeout(count("timer"), ms);
			scheduler.postTask(count("task"), {delay: ms});
		}
		doomed.push(setTimeout(count("doomed"), 15000), setInterval(count("doomed"), 15000));
	}
	</script>`

func TestEachCallbackRunsOnceWhenATabIsWokenShownOrReleased(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	for name, change := range map[string]func(*rig.Agent){
		"woken": func(agent *rig.Agent) { agent.OK("browser_advanced_mode", args{"enable": true}) },
		"shown": func(agent *rig.Agent) { agent.Page.Activate() },
		"released and shown": func(agent *rig.Agent) {
			agent.OK("browser_tabs", args{"action": "release"})
			agent.Page.Activate()
		},
	} {
		t.Run(name, func(t *testing.T) {
			agent := person.Agent(t)
			agent.Visit(handedOver)
			agent.Click("button")
			agent.Page.Has("[document.hidden, counts.resize, counts.scroll, counts.transitionend]", []any{true, 2, 1, 1})
			change(agent)
			agent.Page.Eval("doomed.splice(0).forEach(clearTimeout)")
			expect := func(rounds int) {
				agent.Page.Until(fmt.Sprintf("counts.timer >= %[1]d && counts.task >= %[1]d", 2*rounds))
				agent.Page.Eval("new Promise((done) => requestAnimationFrame(() => requestIdleCallback(() => done(0))))")
				agent.Page.Has("counts", args{
					"resize": rounds + 1, "intersection": 1, "scroll": rounds, "transitionend": rounds,
					"frame": rounds, "idle": rounds, "timer": 2 * rounds, "task": 2 * rounds,
				})
			}
			expect(1)
			agent.Page.Eval("begin(); doomed.splice(0).forEach(clearTimeout)")
			expect(2)
		})
	}
}

// isStarved is true if a frame that is asked for now has not come by the time that Chrome runs a slow timer.
const isStarved = `await new Promise((done) => { requestAnimationFrame(() => done(false)); setTimeout(done, 300, true) })`

func TestTheClockRunsOnlyWhileAnAgentIsAtWork(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t)
	agent.Visit(`<script>var drawn = 0; (function draw() { drawn++; requestAnimationFrame(draw) })()</script>`)
	agent.Site.Serve("/theirs", "The person's page")
	var created struct{}
	person.CDP(t, "Target.createTarget", args{"url": agent.Site.OtherURL("/theirs"), "background": true}, &created)
	theirs := person.PageAt(t, agent.Site.OtherURL("/theirs"))
	const isUntouched = `[setTimeout, requestAnimationFrame, ResizeObserver].every((it) => it.toString().includes(it.name))`
	theirs.Until(`document.body?.innerText && document.hidden && ` + isUntouched)

	for range 2 {
		agent.OK("browser_wait_for", args{"expression": "(window.goal ??= drawn + 30) <= drawn && delete window.goal"})
		theirs.Has("(async () => "+isStarved+")()", true)
		agent.Page.Until(isStarved)
	}
	agent.NeverAttached()
}

func TestPagesThatAHiddenTabUsedToStall(t *testing.T) {
	for name, story := range map[string]func(agent *rig.Agent){
		"a start from idle callbacks": func(agent *rig.Agent) {
			agent.Visit(`<p id="state">Loading</p><script>
				let left = 5;
				const step = () => left-- ? requestIdleCallback(step) : requestAnimationFrame(() => state.textContent = "Ready");
				step();
			</script>`).Says("Ready")
		},
		"a missing target beside a frame": func(agent *rig.Agent) {
			agent.Visit(`<button>Save</button><script>(function draw() { requestAnimationFrame(draw) })()</script>`)
			agent.Fails("browser_click", args{"target": "text=Nope"}, "NOT_FOUND")
		},
		"a drag that ends if the tab is woken": func(agent *rig.Agent) {
			agent.Visit(`<div id="card">Card</div><div id="done" style="margin-top: 99px">Done</div><script>
				let isDragging;
				card.onpointerdown = () => requestAnimationFrame(() => isDragging = true);
				document.onvisibilitychange = () => isDragging = false;
				onpointerup = () => hit(isDragging ? "dropped" : "cancelled");
			</script>`)
			agent.OK("browser_drag", args{"from": "#card", "to": "#done"})
			agent.Site.WasHit("dropped")
		},
		"a view transition": func(agent *rig.Agent) {
			agent.Visit(`<button onclick="document.startViewTransition(() => out.textContent = 'Second').finished.then(() => out.after('Over'))">Next</button>
				<p id="out">First</p>`)
			agent.Click("button", `+ "Second"`, `+ "Over"`).Omits("error")
			agent.OK("browser_get_console_logs", nil).Omits("InvalidStateError")
		},
		"a smooth scroll": func(agent *rig.Agent) {
			agent.Visit(`<html style="scroll-behavior: smooth"><button onclick="end.scrollIntoView()">Down</button>
				<p id="end" style="margin-top: 3000px">End</p><script>onscroll = () => end.textContent = "Reached"</script>`)
			agent.Click("button", `+ "Reached"`)
			agent.Page.Has("scrollY > 2000", true)
		},
		"what waits for drawing in other ways": func(agent *rig.Agent) {
			agent.Visit(`<style>html { scroll-behavior: smooth } @keyframes fade { to { opacity: 0 } }
				.slow { transition: opacity 50ms, display 50ms allow-discrete } .gone { opacity: 0; display: none }</style>
				<button onclick="go()">Go</button><a id="jump" href="#end">End</a><div id="host"></div><p id="exit" class="slow">Exit</p>
				<div id="outer"><p id="old" class="slow">Old</p></div><p id="fading">Fading</p>
				<iframe id="inner" srcdoc="<script>onresize = () => parent.heard.push('resize')</script>"></iframe>
				<details><summary>Shut</summary><p id="folded">Folded</p></details><p id="end" style="margin-top: 3000px">End</p><script>
				var heard = [];
				const hear = (what) => () => heard.push(what);
				const seen = new IntersectionObserver((entries) => entries.forEach((one) => one.isIntersecting && heard.push(one.target.id)));
				seen.observe(folded);
				function go() {
					Object.assign(new Image(), {src: "` + rig.BlankImage + `"}).decode().then(hear("decode"));
					Object.assign(new Image(), {src: "data:,"}).decode().then(hear("decoded nothing"), hear("broken"));
					const signal = AbortSignal.timeout(20);
					setTimeout(() => heard.push(signal.reason?.name), 40);
					const dialog = host.attachShadow({mode: "open"}).appendChild(document.createElement("dialog"));
					dialog.onclose = hear("close");
					dialog.show();
					dialog.close();
					exit.addEventListener("transitionend", ({propertyName}) => heard.push(propertyName));
					exit.addEventListener("webkitTransitionEnd", hear("both names"));
					exit.classList.add("gone");
					outer.addEventListener("webkitTransitionEnd", ({type, target}) => heard.push(type + " " + target.id));
					old.style.opacity = 0;
					fading.addEventListener("webkitAnimationEnd", hear("webkitAnimationEnd"));
					fading.style.animation = "fade 50ms";
					inner.style.width = "500px";
					seen.observe(end);
					jump.click();
				}</script>`)
			agent.Click("button")
			agent.OK("browser_wait_for", args{"expression": "heard.length >= 10"})
			agent.Page.Has("heard.sort().join()", "TimeoutError,broken,close,decode,display,end,opacity,resize,webkitAnimationEnd,webkitTransitionEnd old")
			agent.OK("browser_navigate", args{"url": agent.Site.URL("/?again#end")})
			agent.Page.Has("scrollY > 2000", true)
		},
		"a page with its own Promise, Map and scrollY": func(agent *rig.Agent) {
			agent.Visit(`<button onclick="go()">Go</button><p id="out" style="margin-bottom: 3000px"></p><script>
				var Promise = function () {}, Map = "of the town", Set = "of chairs", scrollY = 0;
				function go() {
					onscroll = () => scheduler.postTask(() => new ResizeObserver(() => out.textContent = "Done").observe(document.head));
					scrollTo(0, 10);
				}
			</script>`)
			agent.Click("button", `+ "Done"`).Omits("error")
		},
		"a timer given as text": func(agent *rig.Agent) {
			agent.Visit(`<button onclick="setTimeout('hit(1)', 5); setTimeout(() => hit(2), 10)">Go</button>`)
			agent.Click("button")
			agent.Site.WasHit("1", "2")
		},
		"a first script after a redirect to another site": func(agent *rig.Agent) {
			agent.Site.Serve("/there", `<body><script>requestAnimationFrame(() => document.body.append("Drawn"))</script>`)
			agent.Site.Handle("/", http.RedirectHandler(agent.Site.OtherURL("/there"), http.StatusFound).ServeHTTP)
			agent.Page = agent.Person.PageAt(t, agent.Site.OtherURL("/there"))
			agent.OK("browser_navigate", args{"url": agent.Site.URL("/")}, "Drawn")
		},
	} {
		t.Run(name, func(t *testing.T) {
			agent := rig.Begin(t, "--element-timeout-ms=1500")
			story(agent)
			agent.NeverAttached()
		})
	}
}

func TestOnlyAWaitWakesATabThatWasTakenOverLate(t *testing.T) {
	agent := rig.Open(t, `<button onclick="setTimeout(() => requestAnimationFrame(() => this.after('Clocked')), 50)">New</button>
		<button onclick="kept(() => this.after('Woken'))">Kept</button><script>const kept = requestAnimationFrame.bind(window)</script>`,
		"--element-timeout-ms=1500")
	rig.TakeOverLoaded(agent)
	agent.Click("text=New", `+ "Clocked"`)
	agent.Click("text=Kept", "loaded before its tab was taken", "browser_wait_for")
	agent.Fails("browser_click", args{"target": "text=Nope"}, "NOT_FOUND")
	agent.NeverAttached()
	agent.OK("browser_wait_for", args{"text": "Woken", "timeoutMs": 30_000}, "The debugger is attached to wake")
}

func TestAVisibleTabsAnimationsRunTheirCourse(t *testing.T) {
	rig.InModes(t, []rig.Mode{rig.Visible}, func(_ *testing.T, agent *rig.Agent) {
		agent.Visit(`<p id="moved">Moved</p><button onclick="move()">Move</button><script>
			function move() {
				const began = document.timeline.currentTime;
				moved.animate({opacity: [0, 1]}, 1900).onfinish = ({timelineTime}) => window.took = timelineTime - began;
			}
		</script>`)
		agent.Click("button")
		agent.OK("browser_snapshot", nil)
		agent.OK("browser_screenshot", nil)
		agent.Page.Until("window.took")
		agent.Page.Has("took >= 1850", true)
	})
}
