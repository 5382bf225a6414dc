package page

import (
	"io"
	"net/http"
	"testing"

	"offstage/e2e/rig"
)

// recorder notes the events that reach the page, in order.
const recorder = `<script>
	window.heard = [];
	for (const type of ("pointerover pointerdown mousedown focus blur pointerup mouseup click dblclick auxclick contextmenu " +
		"keydown keypress beforeinput input keyup change touchstart touchend").split(" ")) {
		addEventListener(type, (event) => event.target.id && heard.push(type), true);
	}
	const take = () => heard.splice(0).join(" ");
</script>`

func TestAPageHearsWhatARealUserWouldCause(t *testing.T) {
	rig.InEveryMode(t, func(_ *testing.T, agent *rig.Agent) {
		agent.Visit(recorder + `<button id="one" onclick="window.last = event">One</button> <input id="field"> <button id="two">Two</button>`)
		agent.Click("#one")
		agent.Page.Has("take()", "pointerover pointerdown mousedown focus pointerup mouseup click")
		agent.Page.Has("last.isTrusted", agent.Mode == rig.Advanced)
		agent.Type("#field", "a")
		agent.Page.Has("take()", "blur focus keydown keypress beforeinput input keyup")
		agent.OK("browser_click", args{"target": "#two", "clickCount": 2})
		agent.Page.Has("take()",
			"pointerover pointerdown mousedown change blur focus pointerup mouseup click pointerdown mousedown pointerup mouseup click dblclick")
		agent.OK("browser_click", args{"target": "#two", "button": "right"})
		agent.Page.Has("take()", "pointerdown mousedown contextmenu pointerup mouseup auxclick")

		agent.OK("browser_click", args{"target": "#one", "modifiers": []string{"Alt", "Shift"}, "position": args{"x": 3, "y": 4}})
		agent.Page.Has("[last.altKey, last.shiftKey, last.ctrlKey, last.clientX - one.offsetLeft, last.clientY - one.offsetTop]",
			[]any{true, true, false, 3, 4})
		agent.Page.Eval("take()")
		agent.OK("browser_click", args{"target": "#one", "tap": true})
		agent.Page.Has(`heard.filter((type) => /touch|click/.test(type))`, []string{"touchstart", "touchend", "click"})
	})
}

func TestKeysHaveTheirDefaultEffects(t *testing.T) {
	rig.InEveryMode(t, func(_ *testing.T, agent *rig.Agent) {
		agent.Visit(`<form onsubmit="hit('submit ' + text.value); return false"><input id="text" onchange="hit('change')"><input disabled><input hidden>
			<input id="box" type="checkbox"><input id="r1" type="radio" name="r" checked><input id="r2" type="radio" name="r">
			<input id="level" type="range" value="5"><textarea id="area"></textarea><button>Go</button></form>
			<button id="opener" onclick="modal.showModal()">Open</button><dialog id="modal"><button>Inside</button></dialog><div style="height: 4000px"></div>`)
		agent.Type("#text", "one two")
		agent.Press("Backspace", "Home", "Delete", "ArrowRight", "Shift+x", "End", "Control+Backspace", "!")
		agent.Page.Has("text.value", "nXe !")
		agent.Press("Control+a", "z", "Enter")
		agent.Press("Tab").Says("The focus is now on checkbox")
		agent.Site.WasHit("change", "submit z")

		agent.Press("Space", "Tab", "ArrowDown", "Tab", "ArrowRight", "Tab", "a", "Enter", "b", "Shift+Tab")
		agent.Page.Has("[box.checked, r2.checked, level.value, area.value, document.activeElement.id]", []any{true, true, "6", "a\nb", "level"})
		agent.OK("browser_press_key", args{"key": "Enter", "target": "#opener"}, "[modal]")
		agent.Press("Escape")
		agent.Page.Has("modal.open", false)
		agent.Press("PageDown")
		agent.Page.Until("scrollY > 300")
		agent.Fails("browser_press_key", args{"key": "hello"}, "BAD_ARGS", "browser_type")
	})
}

func TestAnObstacleIsNamedAndNothingIsClicked(t *testing.T) {
	agent := rig.Open(t, `<body onclick="hit(event.target.textContent)">
		<button>Buy</button> <input aria-label="Behind"><div id="veil" style="position: fixed; inset: 0 0 auto; height: 80px"></div>
		<p style="margin-top: 100px"><button disabled><b>Off</b></button> <button aria-disabled="true">Grey</button> <button id="gone" hidden>Gone</button>
		<button>Twin</button> <button>Twin</button> <input aria-label="Fixed" readonly>
		<select style="position: fixed; top: 85px; right: 0"><option>One</select>
		<button style="position: fixed; left: -500px">Away</button>
		<p><button>Under</button><iframe srcdoc="<button onclick=&quot;parent.hit('framed')&quot;>Framed</button>"></iframe></p>
		<div role="dialog" aria-label="Cookies" style="position: fixed; inset: 130px 0 0"><p style="height: 100%; margin: 0">We use cookies</p></div>`,
		"--element-timeout-ms=200")
	for target, refusal := range map[string][]string{
		"text=Buy":    {"NOT_ACTIONABLE", `button "Buy"`, "is covered by div#veil", "force"},
		"text=Under":  {"NOT_ACTIONABLE", `is covered by dialog "Cookies" [ref=`},
		"text=Framed": {"NOT_ACTIONABLE", `is covered by dialog "Cookies" [ref=`},
		"text=Off":    {"NOT_ACTIONABLE", "is disabled"},
		"text=Grey":   {"NOT_ACTIONABLE", "is disabled"},
		"#gone":       {"NOT_ACTIONABLE", "is not visible"},
		"text=Away":   {"NOT_ACTIONABLE", "cannot be scrolled into view"},
		"select":      {"NOT_ACTIONABLE", "browser_fill_form"},
		"text=Twin":   {"AMBIGUOUS", "2 matches", `- button "Twin" [ref=`},
		"text=Nobody": {"NOT_FOUND", "browser_find"},
		"button:oops": {"BAD_ARGS", "not a valid selector"},
	} {
		agent.Fails("browser_click", args{"target": target}, refusal[0], refusal[1:]...)
	}
	agent.Fails("browser_type", args{"target": "[aria-label=Behind]", "text": "x"}, "NOT_ACTIONABLE", "covered by div#veil")
	agent.Fails("browser_type", args{"target": "[readonly]", "text": "x"}, "NOT_ACTIONABLE", "read-only")
	agent.Fails("browser_click", args{"x": 9000, "y": 10}, "BAD_ARGS", "outside the viewport")
	agent.Site.WasHit()

	agent.OK("browser_click", args{"target": "text=Buy", "force": true})
	agent.Site.WasHit("Buy")
}

func TestClickFindsAWayToItsTarget(t *testing.T) {
	rig.InEveryMode(t, func(_ *testing.T, agent *rig.Agent) {
		agent.Visit(`<style>html { scroll-behavior: smooth } @keyframes in { from { translate: -2000px } }</style>
			<header style="position: sticky; top: 0; height: 60%; background: white"></header>
			<div id="card" style="cursor: pointer; width: 200px; height: 90px; display: grid; place-items: center"
				onclick="hit(event.target.id)"><button id="delete">Delete</button></div>
			<iframe style="position: absolute; left: 400px; top: 0; border: 0"
				srcdoc="<body style='margin: 0'><button
				style='width: 99px; height: 99px' onclick=&quot;parent.hit('point')&quot;>At</button>"></iframe>
			<div style="height: 2000px"></div>
			<div style="height: 80px; overflow: auto"><div style="height: 900px"></div><button
				onclick="hit('nested'); slide.hidden = false">Nested</button></div>
			<button id="slide" hidden style="animation: in 1s" onclick="hit('slid'); modal.showModal()">Slides in</button>
			<dialog id="modal" onclick="this.close()">Modal</dialog><div style="height: 2000px"></div>`)
		agent.OK("browser_click", args{"x": 450, "y": 50}, `on button "At"`)
		for _, target := range []string{"#card", "text=Nested", "text=Slides in"} {
			agent.Click(target)
		}
		agent.OK("browser_click", args{"target": "#modal", "outside": true}, `- dialog`)
		agent.Site.WasHit("point", "card", "nested", "slid")
	})
}

func TestAnActionThatChangedNothingSaysSo(t *testing.T) {
	agent := rig.Open(t, `<style>#menu:not(:hover) a { display: none }</style><p id="clock"></p>
		<button onclick="if (event.isTrusted) this.after('Trusted')">Picky</button>
		<button onclick="setTimeout(() => this.after('Late'), 60000)">Slow</button>
		<button onclick="this.className = 'pressed'">Styled</button>
		<div id="menu">Menu <a href="#">Revealed</a></div><div onmouseenter="this.after('Tip')">Scripted</div>
		<script>setInterval(() => clock.dataset.now = Date.now(), 5)</script>`)
	agent.Click("text=Picky", "Nothing changed in the page", "browser_advanced_mode")
	agent.Click("text=Slow", "Nothing has changed yet", "timer")
	agent.Click("text=Styled", "The page reacted, but its snapshot is the same")
	agent.OK("browser_hover", args{"target": "#menu"}, "Nothing changed", ":hover", "browser_advanced_mode")
	agent.OK("browser_hover", args{"target": "text=Scripted"}, `+ "Tip"`).Omits("Nothing changed")
	agent.NeverAttached()

	agent.OK("browser_advanced_mode", args{"enable": true})
	agent.Click("text=Picky", "Trusted").Omits("Nothing changed")
	agent.OK("browser_hover", args{"target": "#menu"}, `+ link "Revealed"`).Omits("Nothing changed")
	agent.Page.Has("document.visibilityState", "visible")
	agent.OK("browser_advanced_mode", args{"enable": false})
	agent.Page.Until("document.hidden")
	agent.NeverAttached()
}

func TestFillFormGivesAResultForEachField(t *testing.T) {
	rig.InEveryMode(t, func(_ *testing.T, agent *rig.Agent) {
		agent.Site.Serve("/framed", `<input id="framed" onchange="hit(this.value)">`)
		agent.Visit(`<input id="short" maxlength="3"> <input id="mail" type="email"> <input id="day" type="date"> <input id="moment" type="datetime-local">
			<input id="level" type="range" step="5"> <input id="tint" type="color"> <input id="on" type="checkbox" checked>
			<input id="keep" type="checkbox" checked>
			<input id="stuck" type="checkbox" onclick="return false">
			<div id="aria" role="switch" aria-checked="false" onclick="this.ariaChecked = true">Switch</div>
			<select id="size"><option value="s">Small<option value="l">Large<option disabled>Huge</select> <iframe src="{{other}}/framed"></iframe>`)
		fields := func(pairs ...string) args {
			var list []args
			for i := 0; i < len(pairs); i += 2 {
				list = append(list, args{"selector": pairs[i], "value": pairs[i+1]})
			}
			return args{"fields": list}
		}
		agent.OK("browser_fill_form", fields("#short", "abcdef", "#mail", "nope", "#day", "2026-12-31", "#moment", "2026-12-31T23:59:00", "#level", "35",
			"#tint", "#3366FF", "#on", "false", "#keep", "true", "#aria", "true", "#size", "l", "#framed", "across"),
			"Filled 11 fields", `partly done; holds "abc"`, "the browser finds it invalid")
		const values = `[short.value, day.value, moment.value, level.value, tint.value, on.checked, keep.checked, aria.ariaChecked, size.value]`
		agent.Page.Has(values, []any{"abc", "2026-12-31", "2026-12-31T23:59", "35", "#3366ff", false, true, "true", "l"})
		agent.Site.WasHit("across")

		agent.Fails("browser_fill_form", fields("#day", "31/12/2027", "#level", "33", "#size", "Huge", "#stuck", "true", "#on", "perhaps", "#short", "ok"),
			"PARTLY_DONE", "1 of 6 fields", `It takes: "2026-12-31"`, "0 to 100 in steps of 5", `It takes: "Small", "Large".`,
			"did not take the value", "true or false")
		agent.Page.Has(values, []any{"ok", "2026-12-31", "2026-12-31T23:59", "35", "#3366ff", false, true, "true", "l"})
		agent.Click(`role=option[name="Small"]`, `Chose option "Small"`)
		agent.Page.Has("size.value", "s")
	})
}

func TestTypingFollowsTheFocusThroughCodeBoxes(t *testing.T) {
	rig.InEveryMode(t, func(_ *testing.T, agent *rig.Agent) {
		agent.Visit(`<div id="boxes" oninput="event.target.nextElementSibling?.focus()"><input maxlength="1"><input maxlength="1"><input maxlength="1"></div>`)
		agent.OK("browser_type", args{"target": "input:first-child", "text": "427", "delayMs": 1})
		agent.Page.Has(`[...boxes.children].map((box) => box.value)`, []string{"4", "2", "7"})
	})
}

func TestDragAndDrop(t *testing.T) {
	rig.InEveryMode(t, func(_ *testing.T, agent *rig.Agent) {
		agent.Visit(`<body style="margin: 0"><div id="pad" style="height: 100px; touch-action: none"
			onpointerdown="window.from = event.clientX" onpointerup="hit(event.pointerType + ' ' + (event.clientX - from))"></div>
			<div draggable="true" ondragstart="event.dataTransfer.setData('text/plain', 'cargo')">Cargo</div><div style="height: 2000px"></div>
			<div style="height: 50px" ondragover="event.preventDefault()" ondrop="hit(event.dataTransfer.getData('text/plain'))">Hold</div>`)
		agent.OK("browser_drag", args{"from": "20,50", "to": "220, 50"})
		agent.OK("browser_drag", args{"from": "20,50", "to": "120,50", "touch": true})
		agent.OK("browser_drag", args{"from": "text=Cargo", "to": "text=Hold"})
		agent.Site.WasHit("mouse 200", "touch 100", "cargo")
	})
}

func TestScrollFindsTheRealScroller(t *testing.T) {
	agent := rig.Open(t, `<body style="margin: 0; overflow: hidden; display: flex; height: 100vh">
		<nav id="side" style="width: 100px; overflow: auto"><p style="margin-top: 3000px">Side</p></nav>
		<main id="feed" style="flex: 1; overflow: auto"
			onscroll="if (this.scrollTop + this.clientHeight > this.scrollHeight - 5 && this.children.length < 2)
				this.append(this.firstChild.cloneNode())"><div style="height: 2000px; width: 3000px"></div></main>`)
	agent.OK("browser_scroll", args{"direction": "down"}, "Scrolled main#feed")
	agent.Page.Has("[feed.scrollTop > 400, side.scrollTop, scrollY]", []any{true, 0, 0})
	agent.OK("browser_scroll", args{"direction": "bottom"}).Omits("the bottom") // It has grown.
	agent.OK("browser_scroll", args{"direction": "bottom"}, "the bottom")
	agent.OK("browser_scroll", args{"direction": "down"}, "Did not move", "the bottom")
	agent.OK("browser_scroll", args{"dx": 250}, "to 250 of")
	agent.Page.Has("feed.scrollLeft", 250)
	agent.OK("browser_scroll", args{"target": "text=Side"}, "is in view")
	agent.Page.Has("side.scrollTop > 2000", true)
	agent.OK("browser_scroll", args{"target": "#side", "direction": "top"}, "nav#side", "the top")
	agent.NeverAttached()
}

func TestAnActionWaitsForWhatItBegan(t *testing.T) {
	rig.InEveryMode(t, func(_ *testing.T, agent *rig.Agent) {
		arrived, release := make(chan bool), make(chan bool)
		agent.Site.Handle("/held", func(w http.ResponseWriter, _ *http.Request) {
			arrived <- true
			<-release
			_, _ = io.WriteString(w, "Fetched")
		})
		agent.Site.Handle("/endless", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
		agent.Site.Handle("/module.js", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/javascript")
			_, _ = io.WriteString(w, `say("Imported")`)
		})
		agent.Visit(`<p id="out"></p><script>
			const say = (text) => out.textContent = text;
			const poll = () => setTimeout(() => fetch("/hit-nothing").finally(poll), 20);
			poll();
			</script>
			<button onclick="fetch('/held').then((r) => r.text()).then(say)">Fetch</button>
			<button onclick="setTimeout(say, 300, 'Timed')">Timer</button>
			<button onclick="import('/module.js')">Import</button>
			<button onclick="fetch('/endless')">Endless</button>
			<button onclick="say('At once')">Plain</button>
			<button onclick="requestAnimationFrame(() => say('Drawn'))">Frame</button>`)
		go func() { release <- <-arrived }()
		agent.Click("text=Fetch", `+ "Fetched"`).Omits("still waiting")
		agent.Click("text=Timer", `+ "Timed"`).Omits("still waiting")
		agent.Click("text=Import", `+ "Imported"`).Omits("still waiting")
		agent.Click("text=Endless", "still waiting for 1 request")
		agent.Click("text=Plain", `+ "At once"`).Omits("still waiting") // Neither the poll nor the endless request is its own.
		agent.Click("text=Frame", `+ "Drawn"`).Omits("still waiting")
		agent.NeverAttached()
	})
}

func TestTrustedInputReachesACrossSiteFrameInAHiddenTab(t *testing.T) {
	agent := rig.Begin(t)
	agent.Site.Serve("/framed", `<p id="tip" onmouseenter="note(event); this.onmouseenter = null">Tip</p><p id="pad" ontouchend="note(event)"
		onclick="note(event)">Pad</p>
		<input onkeydown="note(event)"><p id="bay" ondragover="event.preventDefault()" ondrop="note(event, event.dataTransfer.getData('text/plain'))">Bay</p>
		<p id="crate" draggable="true" ondragstart="event.dataTransfer.setData('text/plain', ' inner')">Crate</p>
		<script>const note = (event, more = "") => hit((event.isTrusted ? "" : "synthetic ") + event.type + more)</script>`)
	agent.Visit(`<div style="height: 1500px"></div><p id="cargo" draggable="true" ondragstart="event.dataTransfer.setData('text/plain', ' outer')">Cargo</p>
		<iframe src="{{other}}/framed" style="height: 300px; margin-left: 50px"></iframe>`)
	across := args{"from": "#cargo", "to": "#bay"}
	agent.Fails("browser_drag", across, "ADVANCED_MODE_REQUIRED")

	agent.OK("browser_advanced_mode", args{"enable": true})
	agent.OK("browser_hover", args{"target": "#tip"})
	agent.OK("browser_click", args{"target": "#pad", "tap": true})
	agent.Type("input", "a")
	agent.OK("browser_drag", args{"from": "#crate", "to": "#bay"})
	agent.OK("browser_drag", across)
	agent.Site.WasHit("mouseenter", "touchend", "click", "keydown", "drop inner", "drop outer")
}
