package audit

import (
	"testing"

	"offstage/e2e/rig"
)

func TestClicksThatAreNeitherDeadNorBroken(t *testing.T) {
	agent := rig.Open(t, `<button onclick="document.body.requestFullscreen()">Present</button>
		<button onclick="day.showPicker()">Choose</button><input id="day" type="date">
		<button onclick="navigator.clipboard.writeText('a').then(() => said.textContent = 'Copied')">Copy</button>
		<div role="toolbar" onclick="for (const tool of this.children) tool.tabIndex = tool === event.target ? 0 : -1">
			<button tabindex="0" onclick="said.textContent = 'Cut'">Cut</button><button tabindex="-1" aria-disabled="true">Undo</button>
			<button id="dead" tabindex="-1">Redo</button></div>
		<div role="button" tabindex="0">A tag <b style="cursor: pointer" onclick="this.parentNode.remove()">×</b></div><p id="said"></p>
		<button aria-disabled="true" onpointerdown="const tip = layer.firstChild; tip.remove(); tip.hidden = true">Back</button>
		<button id="tracked" aria-disabled="true" onclick="activity.transaction('presses', 'readwrite').objectStore('presses').add(1)">Forward</button>
		<div id="layer"><div>A tip</div></div>
		<script>
			indexedDB.open("activity").onupgradeneeded = ({ target }) => target.result.createObjectStore("presses", { autoIncrement: true });
			indexedDB.open("activity").onsuccess = ({ target }) => window.activity = target.result;
			// The page itself keeps changing what its layer of tips holds.
			const { port1, port2 } = new MessageChannel();
			port1.onmessage = () => layer.replaceChildren(document.createElement("div"));
			setInterval(() => port2.postMessage(0), 100);
		</script>`)
	wantListed(t, agent.OK("audit_dead_clicks", args{"settleMs": 100}, "5 elements alive"), "dead-click #dead", "?disabled-but-works #tracked")
	agent.Person.Page(t).Has("document.hidden", false)
}

func TestWhatCannotBeSeenNeedNotMirror(t *testing.T) {
	agent := rig.Open(t, `<style>.chevron-right { display: inline-block } .chevron-right::before { content: ">" } .plot { position: relative; height: 40px }
		.plot > * { position: absolute; left: 30px; width: 20px; height: 20px }</style>
		<p>Open <i class="chevron-right" style="rotate: 90deg"></i> <i class="chevron-right" style="transform: rotate(-90deg)"></i></p>
		<p>Shut <i id="arrow" class="chevron-right"></i></p>
		<div class="plot"><b style="opacity: 0">Tip</b><b></b><b style="clip-path: inset(50%)">Read out</b><b id="dot" style="background: red"></b></div>
		<div style="position: relative; overflow: hidden; width: 60px">On<input style="position: absolute; opacity: 0"></div>
		<div style="display: inline-block; text-align: left"><span>One</span> <span>Two</span></div>
		<div aria-live="assertive" style="position: absolute; left: 0; top: 0; clip: rect(0 0 0 0); clip-path: inset(50%);
			overflow: hidden; width: 1px; height: 1px">Home</div>`)
	wantListed(t, agent.OK("audit_rtl", nil), "arrow-not-flipped #arrow", "not-mirrored #dot")
}

func TestAButtonElsewhereDoesNotSendLooseFields(t *testing.T) {
	agent := rig.Open(t, `<main><label><input type="checkbox"> Tea</label><label><input type="checkbox"> Jam</label>
		<button onclick="hit('paged')">Next page</button><button onclick="hit('tools')">About Next.js</button></main>
		<button onclick="hit('outside')">Subscribe</button>`)
	wantListed(t, agent.OK("audit_forms", args{"submit": true, "strategies": "valid"}, "no findings."))
	agent.Site.WasHit()
}

func TestARingOnALinksPictureShowsItsFocus(t *testing.T) {
	agent := rig.Begin(t)
	rig.ServeAs(agent.Site, "/sea.svg", 200, `<svg xmlns="http://www.w3.org/2000/svg"><rect width="100%" height="100%"/></svg>`,
		"Content-Type", "image/svg+xml")
	agent.Visit(`<style>#ringed:focus img { outline: 4px solid red } #bare:focus { outline: 0 } div { height: 900px }</style><main><div></div>
		<a id="ringed" href="/a"><img src="/sea.svg" width="900" height="1000" alt="Sea"></a><div></div>
		<a id="bare" href="/b"><img src="/sea.svg" width="900" height="1000" alt="Sand"></a><div></div></main>`)
	wantListed(t, agent.OK("audit_accessibility", args{"checks": "keyboard"}), "focus-invisible #bare")
}

func TestEachIsSaidOnlyOfAll(t *testing.T) {
	agent := rig.Open(t, `<p style="color: #999">Tea<p style="color: #999">Jam<p style="color: #ddd">Salt`)
	agent.OK("audit_accessibility", args{"withRules": "color-contrast", "maxNodes": 2}, "×3").Omits("each:")
}
