package page

import (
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
