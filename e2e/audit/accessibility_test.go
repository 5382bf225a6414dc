package audit

import (
	"fmt"
	"image/color"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"offstage/e2e/rig"
	"offstage/internal/audit/findings"
	"offstage/internal/imaging/annotate"
)

// wantFindings checks all that a list holds, each as "rule selector".
func wantFindings(t testing.TB, list []findings.Finding, want ...string) {
	t.Helper()
	var got []string
	for _, finding := range list {
		for _, instance := range finding.Instances {
			if instance.Element == nil {
				got = append(got, finding.ID)
			} else {
				got = append(got, finding.ID+" "+instance.Element.Selector)
			}
		}
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		t.Fatalf("the findings are\n  %s\nnot\n  %s", strings.Join(got, "\n  "), strings.Join(want, "\n  "))
	}
}

func audited(t testing.TB, agent *rig.Agent, given args, says ...string) findings.Report {
	t.Helper()
	given["filePath"] = ".offstage/report.json"
	return rig.SavedReport(t, agent.OK("audit_accessibility", given, says...))
}

func TestAxeFindsWhatItFindsWhenThePageRunsIt(t *testing.T) {
	agent := rig.Begin(t)
	agent.Site.Handle("/axe.js", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFile(w, r, filepath.Join(rig.Root(), "extension/node_modules/axe-core/axe.min.js"))
	})
	const own = `<script src="/axe.js"></script><script>axe.configure({allowedOrigins: ["<unsafe_all_origins>"]}); axe.mine = true</script>`
	agent.Site.Serve("/inner", rig.AccessibleHead+own+`<select id="size"><option>S</select><h4 id="deep">Deep</h4>`)
	agent.Site.Serve("/outer", rig.AccessibleHead+own+`<a id="empty" href="/x" style="padding: 20px"></a><iframe title="Inner" src="{{site}}/inner"></iframe>`)
	agent.Visit(rig.AccessibleHead + own + `<main><h1>Shop</h1><img id="hero" src="` + rig.BlankImage +
		`"><button id="buy" onclick="hit('buy')" style="padding: 20px"></button>
		<p id="faint" style="color: #aaa">Faint</p><p id="unsure" style="background: linear-gradient(red, blue)">Unsure</p>
		<div id="host"><template shadowrootmode="open"><input id="field"></template></div>
		<iframe id="untitled" src="{{other}}/outer"></iframe></main>`)
	before := agent.Page.Eval("document.documentElement.outerHTML")
	tags := []string{"wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "section508", "best-practice"}
	report := audited(t, agent, args{"tags": tags}, "only part of the barriers")
	if agent.Page.IsDebugged() || report.Gaps != nil {
		t.Error("the scan used the debugger, or missed a frame")
	}
	agent.Page.Has("[document.documentElement.outerHTML, axe.mine]", []any{before, true})

	// With a ping, axe silently leaves out a frame that takes half a second to answer it.
	direct := agent.Page.Eval(fmt.Sprintf(`axe.run({runOnly: "%s".split(" "), pingWaitTime: 0}).then(({violations, incomplete}) =>
		[violations, incomplete].map((rules) => rules.flatMap(({id, nodes}) =>
			nodes.map(({target}) => id + " " + [target.at(-1)].flat().join(" "))).join("\n")))`,
		strings.Join(tags, " "))).([]any)
	wantFindings(t, report.Findings, strings.Split(direct[0].(string), "\n")...)
	wantFindings(t, report.Undecided, strings.Split(direct[1].(string), "\n")...)

	agent.Click(report.Of("button-name")[0].Element.Ref)
	agent.Site.WasHit("buy")
	agent.OK("browser_snapshot", args{"target": report.Of("select-name")[0].Element.Ref}, "combobox")
}

func TestAxeOptionsUnderAStrictPolicy(t *testing.T) {
	agent := rig.Begin(t)
	agent.Site.Handle("/", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'none'; frame-src *; require-trusted-types-for 'script'")
		fmt.Fprint(w, `<!doctype html>`+rig.AccessibleHead+`<div id="cart"><input id="count"><p id="advert"><img id="banner" src="a.png"></div>
			<img id="logo" src="b.png"><iframe id="chat" title="Chat" src="/broken"></iframe><p id="fine">Fine`)
	})
	agent.Site.Handle("/broken", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	agent.OK("audit_accessibility", args{"url": agent.Site.URL("/"), "limit": 1}, "[critical]", "(image-alt) ×2", "page: 2",
		"Not covered:\n  - The frame "+agent.Site.URL("/broken")).Omits("(label)")
	agent.OK("browser_issues", args{"audit": "a11y", "limit": 1, "page": 2}, `(label)`, `textbox [ref=`)

	scoped := audited(t, agent, args{"includeSelectors": "#cart", "excludeSelectors": []string{"#advert", "#absent"}})
	wantFindings(t, scoped.Findings, "label #count")
	agent.OK("audit_accessibility", args{"withRules": []string{"label", "image-alt"}, "disableRules": "image-alt",
		"excludeSelectors": "#chat"}, "1 finding").Omits("Not covered")
	agent.OK("audit_accessibility", args{"includeSelectors": "#fine"}, "no findings.", "only part of the barriers").Omits("accessible")

	agent.Fails("audit_accessibility", args{"includeSelectors": []string{"#cart", "#absent"}}, "NOT_FOUND", "#absent")
	agent.Fails("audit_accessibility", args{"excludeSelectors": "p >"}, "BAD_ARGS", "p >")
	agent.Fails("audit_accessibility", args{"withRules": "image-altt"}, "BAD_ARGS", "image-altt")
	agent.Fails("audit_accessibility", args{"withRules": []string{}}, "BAD_ARGS", "no rule")
}

func TestFindingsAreNumberedWhereTheyAreDrawn(t *testing.T) {
	agent := rig.Begin(t)
	const place = `<style>body { margin: 0; height: 9000px } img, iframe { position: absolute; border: 0 }</style>`
	agent.Site.Serve("/frame", rig.AccessibleHead+place+`<img style="left: 50px; top: 40px" src="`+rig.BlankImage+`">`)
	agent.Visit(rig.AccessibleHead + place + `<img style="left: 100px; top: 100px" src="` + rig.BlankImage +
		`"><iframe title="Low" style="left: 200px; top: 1200px" src="{{other}}/frame"></iframe>`)
	picture := agent.OK("audit_accessibility", args{"annotate": true}, "- #1 img [ref=e", "- #2 img [ref=f", "2 labels", "nothing below is marked").Picture()
	for i, edge := range [][2]int{{98, 130}, {248, 1270}} {
		got, want := color.GrayModel.Convert(picture.At(edge[0], edge[1])).(color.Gray), color.GrayModel.Convert(annotate.Palette[i]).(color.Gray)
		if got.Y > want.Y+40 {
			t.Errorf("no outline at %v", edge)
		}
	}
}

func TestTheKeyboardCheck(t *testing.T) {
	agent := rig.Begin(t)
	agent.Site.Serve("/frame", rig.AccessibleHead+`<button>Fine</button> <button id="framed" style="outline: 0">Framed</button>`)
	menu := `<nav>` + strings.Repeat(`<p><a href="/x">Department</a>`, 6) + `</nav>`
	const style = `<style>.tiny { width: 16px; height: 16px; padding: 0; border: 0 } .ring:focus-within { outline: 2px solid }</style>`
	agent.Site.Serve("/wrong", rig.AccessibleHead+style+strings.Replace(menu, "<a", `<a id="first"`, 1)+`<main>
		<p><button id="ringless" style="outline: 0">Ringless</button> <a id="away" href="/x" style="position: absolute; left: -999px">Away</a>
		<p><button id="less" class="tiny">-</button><button id="more" class="tiny">+</button>
		<div style="display: flex; flex-direction: column-reverse; gap: 60px"><button>Lower</button><button id="upper">Upper</button></div>
		<p style="position: relative"><button id="under">Under</button><b style="position: absolute; inset: -4px; background: gold"></b>
		<p><iframe title="Frame" src="{{other}}/frame"></iframe>
		<p><input id="trap" aria-label="Trap" onkeydown="event.preventDefault()"> <button>Beyond</button>`)
	agent.Site.Serve("/sticky",
		rig.AccessibleHead+`<a id="skip" href="#nowhere">Skip to content</a><header
		style="position: fixed; top: 0; height: 100px; width: 100%; background: gold"></header>
		<style>p { margin: 0; height: 250px }</style>
		<p style="margin-top: 900px"><a href="/x">Centred</a><p><a id="hidden"
			href="/x">Hidden on the way up</a><p style="height: 900px"><a href="/x">Centred</a>`)
	agent.Visit(rig.AccessibleHead + style + `<a href="#main">Skip to content</a>` + menu + `<main id="main">
		<p class="ring"><button style="outline: 0">Ring on its parent</button>
		<p><button class="tiny" style="margin: 8px">-</button><button class="tiny" style="margin: 8px">+</button> <input type="checkbox"><input type="checkbox">
		<p>In a sentence, <a href="/a">a</a> <a href="/b">b</a> may be small.
		<p style="position: relative"><button>Under glass</button><b style="position: absolute; inset: 0"></b>
		<p><input type="date"> <textarea autofocus
			onkeydown="if (event.key === 'Escape') this.free = true; else if (!this.free) event.preventDefault()"></textarea>
		<div style="columns: 2"><p style="height: 90px; margin: 0; align-content: end"><button>Foot of one column</button><p
			style="height: 90px; margin: 0"><button>Head of the next</button></div>
		<button onfocus="hit(event.isTrusted)">Last</button>`)

	right := audited(t, agent, args{"checks": "keyboard"}, "no findings.", "Tab reached 20 stops", "no keyboard trap; skip link; visible focus")
	wantFindings(t, right.Undecided)
	agent.Site.WasHit("true", "true")
	agent.Person.Page(t).Has(`[document.hasFocus(), noticed.filter((type) => type !== "resize")]`, []any{true, []string{}})

	wrong := audited(t, agent, args{"checks": "keyboard", "url": agent.Site.URL("/wrong")}, "beyond the trap")
	wantFindings(t, wrong.Findings, "skip-link-missing #first", "focus-invisible #ringless", "focus-invisible #away", "focus-invisible #framed",
		"target-small #less", "target-small #more", "focus-jump #upper", "focus-obscured #under", "focus-trap #trap")
	if ref := wrong.Of("focus-trap")[0].Element.Ref; ref != "" {
		t.Errorf("the scratch tab's ref %s is given", ref)
	}
	sticky := audited(t, agent, args{"checks": "keyboard", "url": agent.Site.URL("/sticky"), "viewport": "800x600"})
	wantFindings(t, sticky.Findings, "skip-link-broken #skip", "focus-obscured #skip", "focus-obscured #hidden")
	agent.Visit(rig.AccessibleHead + `<button>Behind</button><dialog id="ask"><button>Agree</button></dialog><script>ask.showModal()</script>`)
	agent.OK("audit_accessibility", args{"checks": "keyboard"}, "no findings, but", "behind a dialog").Omits("no keyboard trap")
}

func TestTheScreenReaderCheck(t *testing.T) {
	agent := rig.Begin(t)
	agent.Site.Serve("/frame", rig.AccessibleHead+`<button id="framed"></button>`)
	agent.Visit(rig.AccessibleHead + `<style>.row { display: flex; gap: 9px } .unseen { position: absolute; width: 1px; height: 1px; overflow: hidden }</style>
		<div id="wrong">
			<button id="mute"><svg width="9" height="9"></svg></button> <a id="vague" href="/a">Read more…</a>
			<img id="file" alt="IMG_1234.jpg" src="` + rig.BlankImage + `">
			<p><a id="one" href="/1">Details</a> <a id="two" href="/2">Details</a></p>
			<input id="send" type="submit" value="Send" aria-label="Submit the form">
			<div id="reversed" class="row" style="flex-direction: row-reverse"><b>First</b><b>Second</b></div>
			<div id="arabic" class="row" dir="rtl"><b style="order: 1">أول</b><b>ثان</b></div>
			<iframe title="Frame" src="{{other}}/frame"></iframe>
		</div><div id="right">
			<button><b>Buy</b></button> <button aria-hidden="true"></button> <a href="/a">Read more<span class="unseen"> about prices</span></a>
			<a href="/logo.png">logo.png</a> <img alt="" src="` + rig.BlankImage + `">
			<p><a href="/help">Help</a> <a href="{{site}}/help">Help</a></p><ul><li><a href="/1">Edit</a><li><a href="/2">Edit</a></ul>
			<button aria-label="Send the form">Send!</button> <button aria-label="Close">X</button>
			<div class="row" dir="rtl"><b>أول</b><b>ثان</b></div>
			<div style="display: grid; grid: auto auto / auto auto; grid-auto-flow: column"><b>A</b><b>B</b><b>C</b><b>D</b></div>
		</div>`)
	report := audited(t, agent, args{"checks": "screenReader"})
	wantFindings(t, report.Findings, "name-missing #mute", "name-missing #framed", "name-uninformative #vague", "name-is-file #file", "name-duplicate #one",
		"name-duplicate #two", "label-not-in-name #send", "reading-order #reversed", "reading-order #arabic")
	agent.OK("audit_accessibility", args{"checks": "screenReader", "includeSelectors": "#right", "maxElements": 2}, "no findings.", "7 more elements")
	agent.OK("audit_accessibility", args{"checks": []string{"axe", "screenReader"}}, "(button-name) ×2").Omits("name-missing")
}

func TestTheMatrixTellsWhatOnlyAVariantHas(t *testing.T) {
	agent := rig.Open(t, rig.AccessibleHead+`<style>
		img { display: none } #always { display: block }
		@media (width < 400px) { #narrow { display: block } } @media (width > 1900px) { #wide { display: block } }
		@media (prefers-color-scheme: dark) { #dark { display: block } #always { display: none } }
		@media (forced-colors) { #forced { display: block } } @media (prefers-reduced-motion) { #still { display: block } }
		@media (resolution: 2x) and (width: 500px) { #zoomed { display: block } }
	</style><p style="color: #fff; background: #000">Light on dark</p><script>
		for (const id of ["always", "narrow", "wide", "dark", "forced", "still", "zoomed"]) document.write('<img id=' + id + ' src=/' + id + '>')
	</script>`)
	report := audited(t, agent, args{"checks": "matrix", "viewport": "1000x700"}, "- baseline: 1", "- dark: 1 (1 new, 1 gone)", "- zoom200: 2 (1 new, 0 gone)")
	for _, instance := range report.Of("image-alt") {
		variant := map[string]string{
			"#narrow": "mobile", "#wide": "desktop", "#dark": "dark",
			"#forced": "forcedColors", "#still": "reducedMotion", "#zoomed": "zoom200",
		}[instance.Element.Selector]
		if strings.HasPrefix(instance.Detail, "only at "+variant+":") != (variant != "") {
			t.Errorf("got %v", instance)
		}
	}
	if len(report.Findings) != 1 || len(report.Of("image-alt")) != 7 {
		t.Errorf("got %v", report.Findings)
	}
	agent.Fails("audit_accessibility", args{"checks": "matrix", "variants": "dark+sepia"}, "BAD_ARGS", "sepia")
}

func TestTheAccessibilityPromptNamesOnlyRealTools(t *testing.T) {
	t.Parallel()
	agent := rig.Connect(t, rig.Command(t.TempDir(), "--browser=live"))
	prompt, err := agent.Session.GetPrompt(t.Context(),
		&mcp.GetPromptParams{Name: "accessibility_review", Arguments: map[string]string{"url": "https://shop.example/"}})
	if err != nil {
		t.Fatal(err)
	}
	text, offered := prompt.Messages[0].Content.(*mcp.TextContent).Text, strings.Fields(rig.ToolNames(t, agent))
	named := regexp.MustCompile(`(audit|browser)_\w+`).FindAllString(text, -1)
	isUnknown := func(name string) bool { return !slices.Contains(offered, name) }
	if !strings.Contains(text, "https://shop.example/") || len(named) == 0 || slices.ContainsFunc(named, isUnknown) {
		t.Errorf("the prompt is\n%s", text)
	}
}
