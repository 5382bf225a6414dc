package page

import (
	"testing"

	"offstage/e2e/rig"
)

func TestCaptureMovementAndDragEffects(t *testing.T) {
	rig.InModes(t, bothKindsOfInput, func(_ *testing.T, agent *rig.Agent) {
		agent.Visit(`<body style="margin: 0"><div id="knob" style="width: 40px; height: 40px"></div>
			<p id="crate" draggable="true" ondragstart="event.dataTransfer.effectAllowed = 'copyMove'" ondragend="hit(event.dataTransfer.dropEffect)">Crate</p>
			<p id="moves" ondragover="event.dataTransfer.dropEffect = 'move'; return false"
				ondrop="hit(event.dataTransfer.effectAllowed); return false">Moves</p>
			<p id="links" ondragover="event.dataTransfer.dropEffect = 'link'; return false" ondrop="hit('linked')">Links</p><script>
				let travelled = 0;
				knob.onpointerdown = ({ pointerId }) => knob.setPointerCapture(pointerId);
				knob.onpointermove = ({ pointerId, movementX }) => travelled += knob.hasPointerCapture(pointerId) ? movementX : 0;
				knob.onpointerup = ({ pointerId }) => hit("up " + travelled + " " + knob.hasPointerCapture(pointerId));
				knob.ongotpointercapture = knob.onlostpointercapture = ({ type }) => hit(type);
			</script>`)
		agent.OK("browser_drag", args{"from": "20,20", "to": "320,20"})
		agent.OK("browser_drag", args{"from": "#crate", "to": "#moves"})
		agent.OK("browser_drag", args{"from": "#crate", "to": "#links"})
		agent.Site.WasHit("gotpointercapture", "up 300 true", "lostpointercapture", "copyMove", "move", "none")
	})
}

func TestWhatTheBrowsersOwnControlsDo(t *testing.T) {
	rig.InModes(t, bothKindsOfInput, func(_ *testing.T, agent *rig.Agent) {
		agent.Visit(`<input id="gain" type="range" min="10" max="20" value="10" onchange="hit(this.value)">
			<select id="tree"><option>Ash<option>Maple<option>Oak</select>
			<button popovertarget="outer">Open</button><div id="outer" popover><button popovertarget="inner">More</button></div>
			<div id="inner" popover style="inset: 70% auto auto 0">Inner</div>
			<button onclick="sheet.showModal()">Sheet</button><dialog id="sheet" closedby="any">Sheet text</dialog>`)
		agent.Click("#gain")
		agent.Press("Home")
		agent.OK("browser_drag", args{"from": "#gain", "to": "900,20"})
		agent.Site.WasHit("15", "10", "20")
		agent.OK("browser_press_key", args{"target": "#tree", "key": "o"})
		agent.Page.Has("tree.value", "Oak")

		const open = `[outer.matches(":popover-open"), inner.matches(":popover-open"), sheet.open]`
		for _, target := range []string{"text=Open", "text=More", "text=Inner"} {
			agent.Click(target)
		}
		agent.Page.Has(open, []bool{true, true, false})
		agent.OK("browser_click", args{"target": "#outer", "outside": true})
		agent.Page.Has(open, []bool{false, false, false})
		agent.Click("text=Sheet")
		agent.OK("browser_click", args{"target": "#sheet", "outside": true})
		agent.Page.Has(open, []bool{false, false, false})
	})
}

func TestThinAndBentShapesAreClicked(t *testing.T) {
	rig.InModes(t, bothKindsOfInput, func(_ *testing.T, agent *rig.Agent) {
		agent.Visit(`<svg width="500" height="400" viewBox="0 0 250 200" fill="none" stroke="black" onclick="hit(event.target.closest('[id]').id)">
			<line id="upright" role="button" aria-label="Upright" x1="10" x2="10" y1="10" y2="90" stroke-width="2"/>
			<g id="bend"><path d="M30 13 H200 Q240 13 240 60 V190"/></g></svg>`)
		agent.Click(`role=button[name="Upright"]`)
		agent.Click("#bend")
		agent.Site.WasHit("upright", "bend")
	})
}

func TestControlsThatShowOnHoverOrFocus(t *testing.T) {
	agent := rig.Open(t, `<style>
			li a { visibility: hidden } li:hover a { visibility: visible }
			@media screen { nav ul { display: none } nav { &:hover ul { display: block } } }
			#skip { position: absolute; top: -999px } #skip:focus { top: 0; right: 0 }
		</style><body onclick="hit(event.target.textContent)"><a id="skip" href="#">Skip</a>
		<ol><li>One <a href="#">Drop one</a><li>Two <a id="two" href="#">Drop two</a></ol><nav>Menu<ul><button>Item</button></ul></nav>
		<button id="never" hidden>Never</button>`, "--element-timeout-ms=200")
	agent.Click("#two")
	agent.Click(agent.OK("browser_hover", args{"target": "nav"}).Omits("Nothing").Ref(`button "Item"`))
	agent.OK("browser_press_key", args{"target": "#skip", "key": "Enter"})
	agent.Fails("browser_click", args{"target": "#never"}, "NOT_ACTIONABLE", "not visible")
	agent.Site.WasHit("Drop two", "Item", "Skip")
	agent.OK("browser_tabs", args{"action": "release"})
	agent.Page.Until("document.adoptedStyleSheets.length === 0")
	agent.NeverAttached()
}

func TestTheWheelAndAFrameThatFillsTheWindow(t *testing.T) {
	agent := rig.Begin(t)
	agent.Site.Serve("/inner", `<div id="map" style="height: 100vh" onwheel="this.textContent = 'Zoom ' + event.deltaY; return false"></div>
		<p style="height: 3000px">`)
	agent.Visit(`<body style="margin: 0"><iframe src="{{other}}/inner" style="width: 100%; height: 100vh; border: 0"></iframe>`)
	inner := agent.Page.Frame(agent.Site.OtherURL("/inner"))
	agent.OK("browser_scroll", args{"target": "#map", "dy": -120}, "Turned the wheel", "Zoom -120")
	agent.OK("browser_scroll", args{"dy": 300}, "to 300 of")
	inner.Has("[scrollY, map.textContent]", []any{300, "Zoom -120"})
	agent.NeverAttached()
}
