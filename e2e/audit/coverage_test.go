package audit

import (
	"testing"

	"offstage/e2e/rig"
)

const head = `<html lang="en"><title>Shop</title>`

func TestOneLinksLabelDoesNotHideAPage(t *testing.T) {
	agent := rig.Begin(t, "--fail-on=serious")
	agent.Site.Serve("/maps", head+`<h1 id="delete">Maps</h1><button></button>`)
	agent.Site.Serve("/row", `<script>hit("deleted")</script>`)
	agent.Visit(head + `<a href="/maps">Maps</a> <a href="/maps#delete">map.delete()</a> <a href="/old">Old</a> <a href="/old#a">Remove it?</a>`)
	agent.OK("audit_links", args{"external": false}, "FAIL", "/old (HTTP 404)")
	agent.OK("audit_site", args{"withRules": "button-name"}, "FAIL", "(on /maps)")

	agent.Visit(head + `<a href="/row">Delete</a>`)
	agent.OK("audit_site", args{"withRules": "button-name"}, "BLOCKED", "/row: a link's label")
	agent.OK("audit_site", args{"withRules": "button-name", "excludePathPatterns": "^/row"}, "PASS")
	agent.Site.WasHit()
}

func TestTheViewsOfAHashRouterArePages(t *testing.T) {
	agent := rig.Open(t, head+`<a href="#bills">Bills</a> <a href="#tab=help">Help</a> <a href="#logout">Leave</a><main></main><script>
		const views = { "#bills": "Bills <button></button>", "#tab=help": "Help <select></select>" };
		onhashchange = () => { document.querySelector("main").innerHTML = views[location.hash] ?? "Start"; location.hash === "#logout" && hit("out") };
		onhashchange();</script>`, "--fail-on=serious")
	agent.OK("audit_site", args{"withRules": []string{"button-name", "select-name"}}, "FAIL", "button-name", "select-name", "Audited 3 pages")
	agent.OK("audit_links", args{"external": false}, "no findings").Omits(`"#bills"`)
	agent.Page.Has("location.hash", "")
	agent.Site.WasHit()
}

func TestADialogThatAFreshLoadLosesIsWalkedOrNotCovered(t *testing.T) {
	agent := rig.Open(t, head+`<style>dialog :focus { outline: 0 } dialog a { display: block; padding: 12px }</style>
		<main><button onclick="cart.showModal()">Cart</button></main>
		<dialog id="cart" aria-label="Your cart"><a id="pay" href="/pay">Pay</a><a id="back" href="/">Back</a></dialog>`, "--fail-on=serious")
	agent.Click("text=Cart")
	agent.OK("audit_accessibility", args{"checks": "keyboard"}, "FAIL", "(focus-invisible) ×2", `"#pay"`, `"#back"`).Omits("Not covered")
	agent.Page.Has(`[cart.open, cart.children.length, document.activeElement.id]`, []any{true, 2, "pay"})
	agent.OK("audit_rtl", nil, "BLOCKED", `The open dialog "Your cart"`)
	agent.OK("audit_accessibility", args{"checks": "matrix", "variants": "dark", "withRules": "button-name"}, "BLOCKED", `"Your cart"`)
}
