package page

import (
	"net/http"
	"os"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

func TestTextDrawnUnderAriaHiddenIsRead(t *testing.T) {
	agent := rig.Open(t, `<style>#screen span { display: inline-block } #lines div { position: absolute }</style>
		<div id="screen" aria-hidden="true" style="white-space: pre"><div><span>$ ma</span><span>k</span><span>e all</span></div></div>
		<div id="lines" aria-hidden="true" style="position: relative; height: 60px">
			<div style="top: 20px">second line</div><div style="top: 0px">first line</div></div>
		<p>Costs <span aria-hidden="true">12 EUR</span> a month</p>
		<div aria-hidden="true"><span style="opacity: 0">Transparent</span><span style="position: absolute; left: -999px">Measured</span></div>
		<div style="width: 90px; overflow: hidden; white-space: nowrap"><b style="display: inline-block; width: 90px">Slide</b>
			<b aria-hidden="true" style="display: inline-block">Spare</b></div>
		<button onclick="document.querySelector('#screen').insertAdjacentHTML('beforeend', '<div>Built in 3 s</div>')">
			<i aria-hidden="true" style="font-family: Material Icons">play_arrow</i> Run <i aria-hidden="true">›</i></button>`)
	agent.OK("browser_snapshot", nil, `"$ make all"`, "\"first line\"\n- \"second line\"", `"Costs 12 EUR a month"`, `button "Run"`).
		Omits("Transparent", "Measured", "Spare", "play_arrow", "›")
	agent.Click("text=Run", `+ "Built in 3 s"`)
	agent.OK("browser_find", args{"text": "make all"}, "1 match")
}

func visitFixture(t *testing.T, agent *rig.Agent, name string) {
	t.Helper()
	html, err := os.ReadFile("testdata/" + name)
	rig.Must(t, err)
	agent.Visit(string(html))
}

func TestASnapshotHoldsWhatChromeDraws(t *testing.T) {
	agent := rig.Begin(t)
	var all rig.Coverage
	for _, fixture := range []string{"drawn.html", "controls.html"} {
		visitFixture(t, agent, fixture)
		all.Add(agent.Coverage())
	}
	for _, app := range []string{"react", "vue", "mui", "radix", "codemirror", "aggrid"} {
		agent.VisitApp(app)
		all.Add(agent.Coverage())
	}
	if t.Log(all); !all.IsEnough() {
		t.Error("the snapshots lose too much, or hold hidden text")
	}
}

func TestEachKindOfDrawnTextIsReadRightly(t *testing.T) {
	agent := rig.Begin(t)
	visitFixture(t, agent, "drawn.html")
	hidden := []string{
		"IssuesIssues", "Skipped", "Concealed", "Unfound", "Folded", "Invisible", "Scriptless", "Undrawn", "\ue901", `\ue901`, "Collapsed", "Shrunken",
	}
	shown := []string{
		"417 return total", "Step IV: Rest", "1.2 Limits", "2 Costs", "Ninety euros", "Bread fresh", "Peeking", "Displayed", "essay399", "note399",
		"Day 2: Return", "Escaped notice", "Used stamp", "5150",
	}
	agent.OK("browser_read", args{"format": "text", "target": "body"}, shown...).Omits(hidden...).
		Says("Earlier message\nLater message", "Winner\nSilver", "Upper cell\nLower cell", "Upper row\nLower row")
	agent.OK("browser_read", args{"target": "body"}, "[Hall](http", "#attic)")
	page := agent.OK("browser_snapshot", nil, shown...).Omits(hidden...).
		Says(`- "Delete all"`, `option "Central (Europe)"`, `option "Central (America)"`).
		Says(`link "Issues"`, "[start=8]", "Gold member", `- "3"`, `- "March"`, "- canvas", `link "the agenda"`, `[placeholder="such as Lyon"]`)
	page.Match(`(?s)(Earlier.*Later.*Winner.*Silver.*Upper cell.*Lower cell.*Upper row.*Lower row)`)
	agent.Click(page.Ref(`link "Attic"`))
	agent.Page.Has("location.hash", "#attic")
	agent.Click(`role=link[name="Hall"]`)
	agent.Page.Has("location.hash", "#hall")
	agent.OK("browser_assert", args{"target": "text=Step II: Assemble"})
}

func TestWhatIsTurnedOrClippedAwayIsLeftOut(t *testing.T) {
	agent := rig.Open(t, `<style>
		.card { position: relative; width: 200px; height: 60px; transform-style: preserve-3d; transition: transform 50ms }
		.flipped { transform: rotateY(180deg) } .face { position: absolute; inset: 0; backface-visibility: hidden }
		.back { transform: rotateY(180deg) } .under { rotate: x 180deg; backface-visibility: hidden }
		.menu { position: absolute; top: 200px; width: 200px; height: 40px }
		.wiped { clip-path: inset(0 0 100% round 4px) } .iris { clip-path: circle(0 at 90% 10%) } .flat { clip-path: polygon(0 0, 100% 0, 100% 0, 0 0) }
		.slanted { clip-path: polygon(0 0, 100% 0, 90% 100%, 0 100%) } .trimmed { clip-path: inset(10% 2px) }
		.drawer { position: fixed; left: 100%; top: 0; width: 200px }</style>`+strings.Repeat("<div>", 12)+`
		<div class="card"><p class="face">Question</p><p class="face back">Answer <button>Again</button></p></div><p class="under">Underside</p>
		<button onclick="document.querySelector('.card').classList.toggle('flipped')">Flip</button>
		<button onclick="document.querySelector('.wiped').className = 'menu'">Open</button>
		<p class="menu wiped">Wiped</p><p class="menu iris">Iris</p><p class="menu flat">Flat</p><p class="drawer">Drawer</p>
		<p class="menu slanted">Slanted</p><p class="menu trimmed">Trimmed</p><p>Donau&#8203;dampfer</p>`)
	hidden := []string{"Answer", "Again", "Underside", "Wiped", "Iris", "Flat", "Drawer"}
	agent.OK("browser_snapshot", nil, "Question", "Slanted", "Trimmed").Omits(hidden...)
	for _, format := range []string{"text", "markdown"} {
		agent.OK("browser_read", args{"format": format, "target": "body"}, "Question", "Slanted", "Trimmed").Omits(hidden...)
	}
	agent.OK("browser_find", args{"text": "Donaudampfer"}, "1 match")
	agent.Click("text=Flip", `+ "Answer"`, `+ button "Again"`, `- "Question"`)
	agent.Click("text=Open", `+ "Wiped"`)
}

func TestAPopupThatHasFadedShutIsLeftOut(t *testing.T) {
	agent := rig.Open(t, `<style>.shut { opacity: 0; pointer-events: none } .dropdown, .tools { position: absolute }
		li:hover .tools { opacity: 1; pointer-events: auto }</style>
		<div class="shut" style="position: fixed; inset: 30%"><div role="dialog" aria-label="Erase"><h2>Are you sure?</h2><button>Yes</button></div></div>
		<button onclick="nextElementSibling.className = 'dropdown'">Account</button><div class="dropdown shut"><a href="#out">Sign out</a></div>
		<ul><li>Invoice <span class="tools shut"><button>Archive</button></span></ul>`)
	agent.OK("browser_snapshot", nil, `button "Archive"`).Omits("Erase", "sure", "Yes", "Sign out")
	agent.Click("text=Account", `+ link "Sign out"`)
}

func TestANameLeavesOutWhatIsPutAway(t *testing.T) {
	agent := rig.Open(t, `<style>.tip { position: absolute; opacity: 0 } .badge { position: absolute; transform: scale(0) }
		.sub { height: 0; overflow: hidden }</style>
		<button onclick="lastChild.style.opacity = 1">Copy<span class="tip">Copied!</span></button>
		<label>Password <span id="slip" class="tip">Too short</span><input></label>
		<p id="city">City <span class="tip">Unknown</span></p><input aria-labelledby="city">
		<button onclick="slip.style.opacity = 1; this.append('ed')">Check</button><button>Inbox <span class="badge">17</span></button>
		<a href="#docs">Docs<div class="sub">Submenu</div></a><button>×<span class="tip">Close</span></button>
		<button>Edit <span style="position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%)">profile</span></button>
		<svg height="50"><text y="20">January</text><g opacity="0"><text y="40">Tooltip</text></g></svg>`)
	agent.OK("browser_snapshot", nil, `button "Copy"`, `textbox "Password"`, `textbox "City"`, `button "Inbox"`, `link "Docs"`).
		Says(`button "× Close"`, `button "Edit profile"`, "January").Omits("Copied", "short", "Unknown", `"17"`, "Submenu", "Tooltip")
	agent.OK("browser_assert", args{"target": `role=link[name="Docs Submenu"]`})
	agent.Click(`role=button[name="Copy"]`, `Clicked button "Copy"`, `button "Copy Copied!"`)
	agent.Click("text=Check", `textbox "Password Too short"`)
}

func TestWhatABoxClipsAwayIsMarkedOrLeftOut(t *testing.T) {
	agent := rig.Open(t, `<style>.port { overflow: hidden; width: 200px } .track { display: flex } .track > * { flex: 0 0 200px }</style>
		<div class="port"><div id="steps" class="track"><div>Step one</div><div>Payment received</div></div></div>
		<button onclick="steps.style.transform = 'translateX(-200px)'">Next</button>
		<div class="port"><div class="track" role="tablist"><b role="tab">Near tab</b><b role="tab">Far tab</b></div></div>
		<div class="port" style="overflow: auto"><div class="track"><p>Near card</p><p>Far card</p></div></div>
		<div class="port" style="height: 20px"><p>Near line</p><p>Far line</p></div>
		<div style="display: flex"><nav style="width: 200px; margin-left: -220px"><a href="#a">Reports</a></nav></div>
		<div class="sidebar" style="position: absolute; left: 0; width: 200px; transform: translateX(-100%)">Filters</div>
		<div style="display: grid; grid-template-rows: 0fr">
			<div style="overflow: hidden; padding: 8px"><p>Shut answer</p><button>Shut button</button></div></div>
		<div style="max-height: 0; overflow: hidden; padding: 0 0 8px">Shut sliver</div><div style="width: 0; overflow-x: clip">Shut label</div>
		<div style="width: 0; overflow: hidden; padding: 0 8px">Shut column</div>
		<div style="height: 0; overflow: hidden; padding-bottom: 30px">Through the padding<br>and<br>beyond</div>
		<div style="height: 0; overflow-x: clip">Hanging below</div>`)
	page := agent.OK("browser_snapshot", nil, `- "Step one"`, "Far tab", "Far card", "Far line", "Through the padding", "Hanging below").Omits("Shut")
	page.Match(`(?s)("Payment received" \[clipped\].*navigation \[ref=\w+\] \[clipped\].*"Filters" \[clipped\])`)
	if count := strings.Count(page.Text, "[clipped]"); count != 3 {
		t.Errorf("%d parts are marked as clipped, and 3 are out of reach", count)
	}
	agent.OK("browser_read", args{"target": "body"}, "Through the padding", "Hanging below").Omits("Shut")
	agent.Click("text=Next", `+ "Payment received"`, `"Step one" [clipped]`)
}

func TestSlidesAboveAndBelowTheirBoxAreMarked(t *testing.T) {
	agent := rig.Open(t, `<style>.port { overflow: hidden; width: 200px; height: 60px } .slide, .short { height: 60px }</style>
		<div class="port"><div id="news" class="short"><div class="slide">Monday</div><div class="slide">Tuesday</div></div></div>
		<div class="port"><div style="margin-top: -60px"><div class="slide">Spring</div><div class="slide">Summer</div></div></div>
		<div class="port" style="overflow: auto"><div class="slide">Near card</div><div class="slide">Far card</div></div>
		<div class="port"><p>Near line</p><p>Middle line</p><p>Far line</p></div>
		<button onclick="news.style.transform = 'translateY(-60px)'">Next</button>`)
	page := agent.OK("browser_snapshot", nil, `"Tuesday" [clipped]`, `"Spring" [clipped]`, "Summer", "Far card", "Far line")
	if count := strings.Count(page.Text, "[clipped]"); count != 2 {
		t.Errorf("%d parts are marked as clipped, and 2 are out of reach", count)
	}
	agent.Click("text=Next", `+ "Tuesday"`, `"Monday" [clipped]`)
}

func TestCellsAndGaugesSayWhatTheyShow(t *testing.T) {
	agent := rig.Open(t, `<style>.fa::before { content: "\f00c" }</style><table>
		<tr><td>SSO<td><svg class="lucide lucide-x" aria-hidden="true" width="16" height="16"></svg><td><i class="fa fa-check"></i>
		<tr><td>Seats<td style="visibility: hidden" title="Unseen">Unseen<td>5
		<tr><td>API<td><i class="fa fa-pencil" style="opacity: 0"></i><td>Yes</table>
		<progress value="30" max="50"></progress><progress value="31" max="100"></progress><progress aria-label="Waiting"></progress>
		<meter value="4" min="2" max="8"></meter><div role="progressbar" aria-valuenow="3" aria-valuemax="7">&nbsp;</div>
		<div role="combobox" aria-label="Tags"><b style="display: inline-block">Red</b><b style="display: inline-block">Blue</b></div>`)
	agent.OK("browser_snapshot", nil, `img "x" [unlabelled]`, `img "check" [unlabelled]`, `"Seats |  | 5"`, `[value="Red Blue"]`).
		Says(`[max=50] [value="30"]`, `progressbar [value="31"]`, `[min=2] [max=8] [value="4"]`, `[max=7] [value="3"]`).
		Omits("Unseen", "pencil", `[value="0"]`)
}

func TestWhatAStyleStrikesOutIsMarked(t *testing.T) {
	agent := rig.Begin(t)
	const rules = `.old, .done > span { text-decoration: line-through } .was { text-decoration: var(--was) }`
	rig.ServeAs(agent.Site, "/far.css", http.StatusOK, rules, "Content-Type", "text/css")
	for _, sheet := range []string{"<style>" + rules + "</style>", `<link rel="stylesheet" href="{{other}}/far.css">`} {
		agent.Visit(sheet + `<p><span style="text-decoration: line-through"><span>$50</span></span> $45</p>
			<p><span class="old"><span>$</span><span>30</span></span> $25</p><p><span class="old">CHF 50</span> or <span class="old">20,00 kr</span></p>
			<table><tr><th>Item<th>Cost<tr class="old"><td>Tea<td>USD 20</table><p class="old">Call Ann <button>Undo</button></p>
			<p onclick="className = 'done'"><span class="task">Buy milk</span></p>
			<p style="--was: line-through"><span class="was">$9</span> $8 <span style="text-decoration: var(--was)">$7</span> $6</p>`)
		texts := []string{"~~$9~~ $8 ~~$7~~ $6", "~~$50~~ $45", "~~$30~~ $25", "~~CHF 50~~ or ~~20,00 kr~~", "~~Tea~~ | ~~USD 20~~"}
		agent.OK("browser_snapshot", nil, texts...).Says("~~Call Ann~~").Omits("~~Undo", "~~Buy")
		agent.OK("browser_read", args{"target": "body"}, texts...)
		agent.Click("text=Buy milk", "~~Buy milk~~")
	}
}

func TestAnEmptyEditorShowsItsHintAndASelectWhatItOffers(t *testing.T) {
	agent := rig.Open(t, `<style>.blank::before, .empty::before { content: attr(data-hint) }</style>
		<div contenteditable aria-label="Reply" class="blank" data-hint="Write a reply"><p><br></p></div>
		<div contenteditable aria-label="Note"><p class="empty" data-hint="Write a note"><br></p></div>
		<div contenteditable aria-label="Post"><p><span contenteditable="false" style="position: absolute; pointer-events: none">Say it</span><br></div>
		<div contenteditable aria-label="Chat">Nice <img alt="👍" width="9" height="9" src="`+rig.BlankImage+`"></div>
		<select aria-label="City"><option hidden selected>Choose<option>Paris<option hidden>Berlin<option style="display: none">Rome
		<optgroup label="Overseas"><option>Lima<option>Quito</optgroup><optgroup label="Closed" hidden><option>Oslo</optgroup></select>`)
	agent.OK("browser_snapshot", nil, `[placeholder="Write a reply"]`, `[placeholder="Write a note"]`, `[placeholder="Say it"]`, `[value="Nice 👍"]`).
		Says(`[value="Choose"]`, "option \"Paris\"\n  - \"Overseas\"\n  - option \"Lima\"\n  - option \"Quito\"").
		Omits(`value="Say it"`, "Berlin", "Rome", "Closed", "Oslo")
}

func TestAnAnimationThatDrivesATickerIsNotAClicksDoing(t *testing.T) {
	agent := rig.Open(t, `<style>@keyframes blink { to { opacity: .5 } } p { animation: blink 1ms infinite }</style>
		<button onclick="requestAnimationFrame(() => {})">Dead</button><p onanimationiteration="textContent = 'Tick ' + (window.n = -~window.n)">Tick</p>`)
	agent.Click("text=Dead", "Nothing")
}

func TestGeneratedTextFromASheetThatCannotBeRead(t *testing.T) {
	agent := rig.Begin(t)
	rig.ServeAs(agent.Site, "/far.css", http.StatusOK, `p::after { content: " (required)" }`, "Content-Type", "text/css")
	agent.Visit(`<link rel="stylesheet" href="{{other}}/far.css"><p>Name</p>`).Says(`"Name (required)"`)
}

func TestAnOverlayInAScriptElementIsRead(t *testing.T) {
	agent := rig.Open(t, `<script>const wrapper = document.createElement("script");
		wrapper.style.display = "block";
		wrapper.appendChild(document.createElement("div")).attachShadow({mode: "open"}).innerHTML = "<p role=alert>Module not found</p>";
		document.documentElement.append(wrapper)</script>`)
	agent.OK("browser_snapshot", nil, `alert "Module not found"`).Omits("wrapper")
	agent.OK("browser_assert", args{"target": "text=Module not found"})
}

func TestAGuessedNameComesOnlyFromWhatIsDrawn(t *testing.T) {
	agent := rig.Open(t, `<div tabindex="0"><i class="codicon codicon-ellipsis" style="padding: 9px"></i><ul hidden><li title="Erase">Erase</ul></div>`)
	agent.OK("browser_snapshot", nil, `generic "ellipsis"`).Omits("Erase")
}

func TestAFormWhoseFieldsHideAllItsMembers(t *testing.T) {
	agent := rig.Open(t, `<main><form aria-label="Survey" style="height: 200px; overflow: auto" onsubmit="event.preventDefault(); hit('submitted')">
		<p>Questions</p><input aria-label="Age"><button type="button" onclick="answer.append('Thanks')">Send</button>
		<p id="answer" style="height: 600px"></p></form><p>After</p></main><script>
		const form = document.forms[0], fields = [];
		for (const name in form) fields.push(Object.assign(document.createElement("input"), {name, type: "hidden"}));
		form.append(...fields)</script>`)
	agent.OK("browser_snapshot", args{"boxes": true}, `form "Survey"`, `"Questions"`, `button "Send"`, `"After"`)
	agent.OK("browser_snapshot", args{"target": `form:has-text("Questions")`}, `form "Survey"`)
	agent.OK("browser_find", args{"text": "Questions", "target": "role=form"}, "1 match")
	for _, format := range []string{"markdown", "text", "html"} {
		agent.OK("browser_read", args{"format": format, "target": "form"}, "Questions", "Send")
	}
	agent.Click("form >> text=Send", `+ "Thanks"`)
	agent.OK("browser_type", args{"target": "role=textbox", "text": "7", "submit": true}, "pressed Enter")
	agent.Site.WasHit("submitted")
	agent.Press("Tab")
	agent.Page.Has("document.activeElement.textContent", "Send")
	agent.OK("browser_hover", args{"target": "form"})
	agent.OK("browser_click", args{"target": "text=Questions", "clickCount": 2})
	agent.OK("browser_scroll", args{"target": "form", "direction": "down"})
	agent.Page.Has(`Reflect.get(Element.prototype, "scrollTop", form) > 100`, true)
}

func TestAVeryDeepPageIsRead(t *testing.T) {
	agent := rig.Open(t, `<body><script>let at = document.body;
		for (let i = 1; i <= 1200; i++) (at = at.appendChild(document.createElement(["section", "ol", "li"][i % 3]))).append("level" + i);
		at.innerHTML += '<button onclick="hit(\'deepest\')">Deepest</button>'</script><style>ol { padding: 0 }</style>`)
	agent.OK("browser_find", args{"text": "level1200"}, "1 match")
	agent.OK("browser_read", args{"format": "html", "maxChars": 100_000}, "level1200")
	for _, format := range []string{"markdown", "text"} {
		last := agent.OK("browser_read", args{"format": format, "maxChars": 10_000}, "level1").Match(`Page 1 of (\d+)`)
		agent.OK("browser_read", args{"format": format, "maxChars": 10_000, "page": last}).Says("Deepest")
	}
	agent.Click("text=Deepest")
	agent.Site.WasHit("deepest")
}

func TestAllOfALongValueIsReached(t *testing.T) {
	agent := rig.Open(t, `<textarea id="log" aria-label="Log"></textarea><textarea id="key" autocomplete="one-time-code">s3cret</textarea>
		<div style="margin-top: 9000px; content-visibility: auto"><div contenteditable aria-label="Far"><p>Skipped</p><p>by Chrome</p></div></div>
		<script>log.value = Array.from({length: 3000}, (_, i) => "  entry " + (i + 1)).join("\n")</script>`)
	agent.OK("browser_snapshot", nil, "[chars=37892]", "1 long text cut short", `[value="Skipped\nby Chrome"]`)
	agent.OK("browser_find", args{"text": "/entry (7|2999)$/"}, "2 matches", `[line=2999] [value="  entry 2999"]`)
	agent.OK("browser_read", args{"target": "#log"}, "\n  entry 1\n  entry 2\n", "Page 1 of 2")
	agent.OK("browser_read", args{"target": "#log", "page": 2}, "  entry 3000")
	agent.OK("browser_snapshot", args{"target": "#log", "maxChars": 50_000}, `entry 3000"`)
	agent.OK("browser_read", args{"target": "#key"}).Omits("s3cret")
	agent.OK("browser_read", args{"maxChars": 50_000}, "entry 3000", "by Chrome").Omits("s3cret")
}

func TestAnEditorThatKeepsOnlySomeLinesSaysSo(t *testing.T) {
	const onlySome, code = "Only some lines of", "if (a) {\n\n    b();\n}\n"
	agent := rig.Begin(t)
	for _, editor := range []string{"codemirror", "ace", "monaco"} {
		agent.VisitApp(editor).Omits(onlySome)
		agent.OK("browser_read", nil, "```\nold\ntext\n```").Omits("1\n\n2")
		agent.Type("role=textbox", strings.Repeat(code, 500))
		agent.OK("browser_read", args{"target": "role=textbox"}, onlySome, code)
		agent.OK("browser_find", args{"text": "elsewhere"}, "Nothing matches", onlySome)
		agent.OK("browser_snapshot", nil, onlySome)
	}
	agent.VisitApp("xterm").Omits(onlySome)
	agent.Type("role=textbox", strings.Repeat("ls\n", 14))
	agent.OK("browser_find", args{"text": "ls"}, onlySome)
}

func TestWhatOnlyRepeatsTakesNoLine(t *testing.T) {
	agent := rig.Open(t, `<span title="Cut" style="cursor: pointer"><button>Cut</button></span><div aria-hidden="true"><p>1<p>2<p>3</div>`)
	agent.OK("browser_snapshot", nil, "\n- button \"Cut\"", `"1 2 3"`).Omits("generic")
}

func TestNumbersThatAreDrawnApartAreReadApart(t *testing.T) {
	agent := rig.Open(t, `<style>.old { text-decoration: line-through }</style><p>Tea $19<sup>99</sup></p><p>Volume 10<sup>3</sup></p>
		<p>Tags <span style="margin-right: 10px">12</span><span>34</span></p><p>Jam <del><b>$</b>20</del><ins>$15</ins></p>
		<p>Figs <span class="old">9 €</span><span>7 €</span></p><p>Order <b>56</b>78 on the 2<sup>nd</sup></p>
		<svg height="50"><text y="15"><tspan x="5">Line one</tspan><tspan x="5" dy="15">Line two</tspan></text></svg>
		<p><a href="#milk">Milk <s>$3</s> $2<sup>50</sup></a></p>`)
	texts := []string{
		"Tea $19^99", "Volume 10^3", "Tags 12 34", "Jam ~~$20~~ $15", "Figs ~~9 €~~ 7 €", "Order 5678 on the 2nd", "Line one Line two", "Milk ~~$3~~ $2^50",
	}
	agent.OK("browser_snapshot", nil, texts...).Says(`link "Milk $3 $2^50"`)
	agent.OK("browser_read", args{"format": "text"}, texts...)
	agent.OK("browser_read", nil, "Tea $19^99", "Tags 12 34", "20~~ $15", "Figs ~~9 €~~ 7 €", "Line one Line two")
	for _, text := range append(texts, "Jam $20 $15") {
		agent.OK("browser_wait_for", args{"text": text})
		agent.OK("browser_assert", args{"target": "text=" + text})
	}
}
