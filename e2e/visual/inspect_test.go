package visual

import (
	"fmt"
	"io"
	"math"
	"net/http"
	"regexp"
	"strconv"
	"testing"

	"offstage/e2e/rig"
	"offstage/internal/imaging/annotate"
)

func TestInspectMeasuresWhatIsDrawn(t *testing.T) {
	agent := rig.Begin(t)
	agent.Site.Handle("/theme.css", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/css")
		_, _ = io.WriteString(w, `@layer base, utilities; @layer utilities { .wide { padding-inline: 16px } } @layer base { #cta { padding: 8px } }
			main { font-family: Arial; & > #cta { @media (width > 100px) { z-index: 3 } @media print { z-index: 9 } } }
		#cta { z-index: 1; color: red } button { color: white !important }`)
	})
	agent.Site.Serve("/frame", `<body style="background: white"><p id="inner">Inner</p>`)
	agent.Visit(rig.NoMargin + `<link rel="stylesheet" href="/theme.css"><link rel="stylesheet" href="{{other}}/theme.css" media="all">
		<main style="padding: 20px; width: 400px"><h1 style="margin: 0; height: 40px">Title</h1>
		<button id="cta" class="wide" style="display: block; position: relative; margin-top: 20px; width: 100px; height: 36px;
			font: 14px/20px Arial; background: #3b82f6; border: 2px solid #123; border-radius: 6px">Start</button>
		<div id="frame" style="overflow: hidden; width: 50px"><p id="cut"
			style="width: 80px; height: 20px; margin: 0; white-space: nowrap">Far too long for this little box</p></div>
		<section hidden><p id="gone">Gone</p></section><p id="photo" style="background: linear-gradient(red, blue)">On a gradient</p>
		<div style="position: relative; height: 30px"><i style="position: absolute; inset: 0; background: black"></i><b id="over"
			style="position: relative; color: white">Over a sibling</b></div>
		<iframe src="{{other}}/frame"></iframe><p id="far" style="margin-top: 1500px">Far</p></main>`)
	reply := agent.OK("browser_inspect", args{
		"targets": []string{"#cta", "#cut", "#gone", "#nothing", "#photo", "#over", "#inner", "#far"},
	}, `1. button "Start" [ref=`, "box: 20,80 100×36; in the viewport",
		"text: 14px/20px 400 Arial; #ffffff on #3b82f6, contrast 3.67, fails AA (normal text needs 4.5)",
		"border 2px solid #112233; border-radius 6px", "padding 8px 16px; margin 20px 0px 0px", "position relative; z-index 3",
		"left 0, right 300, top 60", "20 px below its previous sibling, left edges aligned",
		"clipped to 50×20 by div#frame", "px wider than it", "hidden (display: none on section)", "4. NOT_FOUND",
		"contrast cannot be told: p#photo has a background image or gradient", "#ffffff on #000000, contrast 21.00, passes AAA",
		"in its frame", "outside the viewport", "6 labels")
	if len(reply.Images) == 0 {
		t.Error("there is no picture")
	}

	agent.OK("browser_inspect", args{"targets": []string{"#cta", "h1"},
		"styles": []string{"color", "z-index", "padding-left", "width", "font-family", "top-speed"}},
		"color: rgb(255, 255, 255) ← button { color: white !important } in theme.css:3",
		"z-index: 3 ← @media (width > 100px) :is(main) > #cta { z-index: 3 } in theme.css:2",
		"padding-left: 16px ← @layer utilities .wide { padding-inline: 16px } in theme.css:1", `width: 100px ← style="width: 100px"`,
		"main { font-family: Arial } in theme.css:2 [not mapped: the line is that of the CSS as served], inherited from main",
		"top-speed: (not set, or no such property)",
		"1 stylesheet of another origin could not be read")

	agent.OK("browser_inspect", nil, "fonts (1): Arial ×6", "font sizes (3): 16px ×4; 14px ×1; 32px ×1", "#3b82f6 ×1", "radii (1): 6px ×1",
		"what is in 1 iframe")
	agent.OK("browser_inspect", args{"target": "#frame"}, "2 elements drawn, 1 with text")
	agent.OK("browser_inspect", args{"targets": []string{"#cta"}, "viewport": "300x300", "waitFor": "#cta"}, `1. button "Start"`).Omits("[ref=")
	agent.Fails("browser_inspect", args{"targets": []string{"#nothing"}}, "NOT_FOUND")

	agent.Visit(`<style>::placeholder { color: #ddd }</style><input placeholder="Search"><button disabled><b>Pay</b></button><svg><text y="20"
		fill="#123456">Label</text></svg>
		<p id="filled" style="box-shadow: inset 0 0 0 99px black">Filled</p><p id="ring" style="box-shadow: inset 0 0 0 1px black; color: navy">Ring</p>`)
	agent.OK("browser_inspect", args{"targets": []string{"input", "button", "text", "#filled", "#ring"}},
		"text: its placeholder, ", "#dddddd on #ffffff, contrast 1.35, fails AA", "no contrast of a disabled control", "color #123456",
		"cannot be told: p#filled has an inset shadow", "#000080 on #ffffff")

	agent.Visit(`<ul style="background: yellow"><li style="background: black; color: white">Item</ul>`)
	agent.OK("browser_inspect", args{"targets": []string{"ul"}}, "#ffffff on #000000", "paint: background #ffff00")
}

func TestContrastAgreesWithAxe(t *testing.T) {
	agent := rig.Begin(t)
	agent.Site.Handle("/axe.js", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFile(w, r, rig.Module("axe-core/axe.min.js"))
	})
	html, targets := `<script src="/axe.js"></script><style>p { margin: 0 }</style>`, []string{}
	for i, style := range [][3]string{ // The text's, its own background's, and the one around it.
		{"color: #777", "", ""},
		{"color: rgb(0 0 0 / .5)", "", "background: #f3f4f6"},
		{"color: white", "background: rgb(0 0 255 / .4)", "background: orange"},
		{"color: oklch(0.55 0.12 250)", "", "background: oklch(0.95 0.02 90)"},
		{"color: lab(40 30 -20)", "background: hwb(120 70% 5%)", ""},
		{"color: color(display-p3 0.3 0.4 0.5)", "", ""},
		{"color: color-mix(in oklab, black 60%, teal)", "background: hsl(40 80% 80% / .5)", "background: silver"},
		{"color: oklab(0.9 0 0 / .7)", "background: lch(20 10 200)", ""},
		{"color: black; opacity: .6", "", ""},
		{"color: white", "", "background: navy; opacity: .8"},
		{"color: #959595; font-size: 24px", "", ""},
		{"color: yellow", "background: rgb(0 0 0 / .3)", "background: rgb(0 0 0 / .3)"},
	} {
		html += fmt.Sprintf(`<div style="%s"><p id="p%d" style="%s; %s">Some text</p></div>`, style[2], i, style[0], style[1])
		targets = append(targets, fmt.Sprint("#p", i))
	}
	agent.Visit(html)
	reply := agent.OK("browser_inspect", args{"targets": targets})
	ours := regexp.MustCompile(`contrast ([\d.]+), (passes|fails)`).FindAllStringSubmatch(reply.Text, -1)
	theirs, _ := agent.Page.Eval(`axe.run({runOnly: ["color-contrast"]}).then(({passes, violations}) => [...passes, ...violations].flatMap(({nodes}) => nodes)
		.sort((a, b) => a.target[0].slice(2) - b.target[0].slice(2))
			.map(({any: [{data}]}) => [data.contrastRatio, data.contrastRatio >= parseFloat(data.expectedContrastRatio)]))`).([]any)
	if len(ours) != len(targets) || len(theirs) != len(targets) {
		t.Fatalf("of %d texts, we judged %d and axe %d", len(targets), len(ours), len(theirs))
	}
	for i := range targets {
		ratio, _ := strconv.ParseFloat(ours[i][1], 64)
		if axe := theirs[i].([]any); math.Abs(ratio-axe[0].(float64)) > 0.02+1e-9 || axe[1] != (ours[i][2] == "passes") {
			t.Errorf("%s: we say %s, and axe %v", targets[i], ours[i][0], axe)
		}
	}
}

func TestResponsiveNamesWhatSticksOut(t *testing.T) {
	agent := rig.Open(t, rig.NoMargin+`<script>hit(innerWidth)</script><style>@media (width < 320px) { h1 { display: none } }</style><h1>Shop</h1>
		<div style="overflow-x: auto"><p style="width: 2000px">A scroller is no overflow</p></div><nav
			style="position: fixed; left: 100%; width: 200px">Drawer</nav>
		<main><table class="prices" style="width: 600px"><tr><td>Wide</td></tr></table><p id="word" style="font: 20px monospace">`+
		fmt.Sprintf("%040d", 0)+`</p></main>`, "--element-timeout-ms=1500")
	reply := agent.OK("browser_responsive", args{"viewports": []string{"400x300", "300x300", "900x400"}, "waitFor": "h1"},
		"400×300: OVERFLOWS by 200 px", `prices" at 0,`, "sticks out by 200 px", `2. the text of "#word"`, "300×300: not checked. TIMEOUT",
		"900×400: no horizontal overflow").Omits("nav", "2000")
	if size := reply.Picture().Bounds().Size(); size.X != 400+900+3*40 || size.Y != 400+2*40 {
		t.Errorf("two sizes side by side are not %v", size)
	}
	if boundsOf(reply.Picture(), annotate.Palette[1]).Empty() {
		t.Error("the second element has no outline of its own")
	}
	if hits := fmt.Sprint(agent.Site.Hits()); len(regexp.MustCompile(`\b(400|300|900)\b`).FindAllString(hits, -1)) != 3 {
		t.Errorf("the page did not start at each size: %s", hits)
	}
	agent.Fails("browser_responsive", args{"viewports": []string{"huge"}}, "BAD_ARGS", "390x844")
}
