package page

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

// restylingPage is mostly ordinary elements, so that a snapshot of it keeps lines from the one before.
var restylingPage = `<button id="count" onclick="this.textContent++">0</button><main>
	<div><p id="plain">Plain <b id="bold">bold</b>words</p></div>
	<div id="pair"><h2 id="first">First</h2><p id="second">Second</p></div>
	<div id="twins"><p id="upper" class="row">Upper</p><p id="lower" class="row">Lower</p></div>
	<div id="box"><p id="boxed">Boxed</p><p>Also boxed</p></div>
	<div><p id="price" class="old">$5</p><p><span>12</span><span id="cents">34</span></p></div>
	<div><p id="drawer" class="drawer">Drawer</p><a id="link" href="/">Link<span id="tail">tail</span></a></div>
	<div><button id="named">Button</button><p id="host">Host</p><div id="pad">Pad</div></div>
	<div><button aria-labelledby="far">Referring</button><button aria-labelledby="late">Waiting</button><input id="field" aria-label="Field"></div>
	<fieldset id="group"><div id="fold"><button>Grouped</button></div></fieldset><ul><li id="item">Item</li></ul>
	<div><button>Copy<b id="tip" class="tip">Copied</b></button><label for="word">Word <b id="slip" class="tip">Too short</b></label><input id="word"></div>
	<div id="port" style="width: 200px"><div id="track" style="display: flex"><p style="flex: 0 0 200px">One</p><p style="flex: 0 0 200px">Two</p></div></div>
	<nav id="side" style="width: 200px">Side</nav><fieldset id="off" disabled><legend><button>Exempt</button></legend></fieldset>
	<table><tr><td>Tested<td id="mark"><i id="tick" class="fa fa-check" style="display: block"></i><td id="last">Last</table>
	<style id="media">@media screen {}</style>
	<p id="far">Far</p><div id="labels"></div>` + strings.Repeat("<p>Filler</p>", 90) + `</main><script>
	const sheet = new CSSStyleSheet();
	document.adoptedStyleSheets = [sheet];
	const rules = new Set();
	function toggleRule(rule) {
		if (!rules.delete(rule)) rules.add(rule);
		sheet.replaceSync([...rules].join(""));
	}
</script>`

// restylings each change the page's lines without any mutation in the element concerned. A second run undoes each.
var restylings = append(asToggles(
	"#plain { display: none }", "#plain { visibility: hidden }", "#second { content-visibility: hidden }",
	"#bold { display: block }", "#bold { display: inline-block }", "#second { cursor: pointer }", "#pair { cursor: grab }",
	"#pair { display: flex; flex-direction: column-reverse }", "#pair { display: grid } #first { order: 1 }",
	".row { position: absolute; left: 0; width: 90px } #upper { top: 500px } #lower { top: 400px }",
	"#box { overflow: hidden; height: 0 }", "#box { overflow: auto; height: 20px }", "#fold { overflow: hidden; height: 0 }",
	"#price { text-decoration: line-through }", "#cents { vertical-align: super }", "#tail { display: block }",
	"#drawer { position: fixed; left: -900px; width: 100px }", "#drawer { position: absolute; opacity: 0 }",
	"#drawer { backface-visibility: hidden; rotate: y 180deg }", "#item { list-style-type: 'Note ' }",
	"#first::before { content: 'New ' }", "#twins > :last-child::after { content: ' last' }",
	"#tip { position: absolute; opacity: 0 }", "#slip { position: absolute; opacity: 0 }", "#port { overflow: hidden }",
	"#port { overflow-x: clip } #track { translate: -200px }", "#side { margin-left: -300px }", "#box { overflow-x: clip; width: 0 }",
	"#box { overflow: hidden; height: 0; padding: 4px }", "#twins { text-decoration: line-through }", "#tick { width: 9px; height: 9px }",
	"#last { visibility: hidden }",
), `labels.innerHTML = labels.innerHTML ? "" : "<label for=named>Label</label>"`,
	`far.textContent = far.textContent === "Far" ? "Near" : "Far"`,
	`labels.innerHTML = labels.innerHTML ? "" : "<b id=late hidden>Late</b>"`,
	`boxed.textContent = boxed.textContent === "Boxed" ? "Rewritten" : "Boxed"`,
	`field.value = field.value ? "" : "filled"`, `group.disabled = !group.disabled`,
	`off.children.length > 1 ? off.firstChild.remove() : off.prepend(document.createElement("legend"))`,
	`{ const [block] = media.sheet.cssRules; block.cssRules.length ? block.deleteRule(0) : block.insertRule("#second::after { content: '!' }") }`,
	`void (pad.editContext = pad.editContext ? null : new EditContext())`,
	`(host.shadowRoot ?? host.attachShadow({mode: "open"})).innerHTML = host.shadowRoot.innerHTML === "In" ? "<slot>" : "In"`,
)

func asToggles(rules ...string) (scripts []string) {
	for _, rule := range rules {
		scripts = append(scripts, fmt.Sprintf("toggleRule(%q)", rule))
	}
	return scripts
}

var treeLine = regexp.MustCompile(`(?m)^ *- .*$`)

// linesAfter runs the scripts and returns a snapshot's lines, which must be those of a walk that keeps nothing.
func linesAfter(t *testing.T, agent *rig.Agent, scripts ...string) []string {
	t.Helper()
	agent.Page.Eval(strings.Join(scripts, ";"))
	lines := treeLine.FindAllString(agent.OK("browser_snapshot", nil).Text, -1)
	anew := treeLine.FindAllString(agent.OK("browser_snapshot", args{"target": "html"}).Text, -1)
	if len(lines) == 0 || !slices.Equal(lines, anew) {
		t.Fatalf("after %q, the snapshot differs from one of the html element", scripts)
	}
	return lines
}

func TestASnapshotShowsWhatChangedWithoutAMutation(t *testing.T) {
	agent := rig.Open(t, restylingPage)
	original := linesAfter(t, agent)
	for _, script := range restylings {
		if slices.Equal(linesAfter(t, agent, script), original) {
			t.Errorf("%s changed no line", script)
		}
		if !slices.Equal(linesAfter(t, agent, script), original) {
			t.Fatalf("%s was not undone", script)
		}
	}
}

func TestASnapshotIsWholeAfterAnyChangesAndActions(t *testing.T) {
	agent := rig.Open(t, restylingPage)
	actAfter := func(script string) {
		agent.Page.Eval(script)
		agent.Click("#count")
	}
	for _, shut := range asToggles("#box, #fold { overflow: hidden; height: 0 }", "#box, #fold { display: none }") {
		actAfter(shut)
		actAfter(`boxed.textContent += " again"; group.disabled = !group.disabled`)
		linesAfter(t, agent, shut)
	}
	random := rand.New(rand.NewPCG(1, 17))
	for range 40 {
		pick := func() string { return restylings[random.IntN(len(restylings))] }
		actAfter(pick())
		linesAfter(t, agent, pick(), pick())
	}
}
