package visual

import (
	"flag"
	"fmt"
	"image"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"offstage/e2e/rig"
)

func TestCompareGivesAVerdictWithItsGrounds(t *testing.T) {
	page := func(extra string) string {
		return rig.NoMargin + `<h1>Prices</h1><input><p id="now" style="width: 300px"></p><script>now.textContent = Math.random()</script>
			<div id="card" style="position: absolute; left: 40px; top: 200px; width: 120px; height: 60px; background: #eee; ` + extra + `"></div>`
	}
	agent := rig.Open(t, page(""))
	agent.Site.Serve("/same", page(""))
	agent.Site.Serve("/paler", page("background: #f8f8f8"))
	mask, size := []string{"#now"}, "400x300"

	agent.OK("browser_compare", args{"a": "base.png"}, "BLOCKED", "does not exist", "updateBaseline")
	baseline := filepath.Join(agent.Dir, "base.png")
	if err := os.WriteFile(baseline, []byte("<html>"), 0o600); err != nil {
		t.Fatal(err)
	}
	agent.OK("browser_compare", args{"a": "base.png"}, "BLOCKED", "not a PNG, JPEG or WebP")
	for _, name := range []string{"base.png", "base.jpg", "base.webp"} {
		agent.OK("browser_compare", args{"a": name, "viewport": size, "updateBaseline": true}, "Nothing was compared").Omits("PASS")
		agent.OK("browser_compare", args{"a": name, "viewport": size, "mask": mask}, "PASS: ", "viewport 400x300", "In Chromium ", " on linux/")
	}
	agent.OK("browser_compare", args{"a": "base.png", "viewport": size}, "FAIL: ")

	paler := args{"a": "base.png", "b": agent.Site.URL("/paler"), "viewport": size, "mask": mask}
	reply := agent.OK("browser_compare", paler, "FAIL: 7200 of ", "1. 40,200 120×60", "compare-overlay").Omits("2. ")
	rig.WantFilled(t, reply.Picture(), image.Rect(60, 220, 150, 250), rig.Red)
	paler["tolerance"] = 0.1
	agent.OK("browser_compare", paler, "PASS: 7200 of ")
	paler["tolerance"], paler["viewport"] = 1, "420x300"
	agent.OK("browser_compare", paler, "FAIL: the sizes differ. Where they overlap, 7200 of ")

	agent.Type("input", "a draft")
	agent.OK("browser_compare", args{"a": agent.Site.URL("/same"), "mask": []string{"#now", "0,70,300,40"}}, "PASS: 0 of ")
	agent.OK("browser_compare", args{"a": agent.Site.URL("/paler"), "target": "#card"}, "FAIL: 7200 of 7200 ")
	agent.Page.Has(`document.querySelector("input").value`, "a draft")
	agent.Site.Handle("/down", func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "Down", http.StatusBadGateway) })
	agent.OK("browser_compare", args{"a": agent.Site.URL("/down"), "b": agent.Site.URL("/down?b")}, "BLOCKED", "/down?b answered HTTP 502")
	agent.Fails("browser_compare", args{"a": "base.png", "mask": []string{"#typo"}}, "NOT_FOUND", "#typo")
	agent.OK("browser_compare", args{"a": "base.png", "b": "base.png", "mask": []string{"0,0,400,300"}}, "BLOCKED", "nothing is left")

	agent.OK("browser_advanced_mode", args{"enable": true})
	agent.OK("browser_emulate", args{"viewport": "400x300@2"})
	agent.OK("browser_compare", args{"a": agent.Site.URL("/same"), "mask": []string{"#now", "0,70,300,40"}}, "PASS: 0 of ", "(800×600")

	// A phone's scrollbars come and go in a page's first second, so no picture has them.
	agent.OK("browser_emulate", args{"device": "Pixel 7", "viewport": "400x300@1"})
	agent.Visit(`<meta name="viewport" content="width=device-width"><div style="width: 900px; height: 3000px"></div>`)
	for range 10 {
		rig.WantFilled(t, agent.OK("browser_screenshot", nil).Picture(), image.Rect(0, 0, 400, 300), rig.White)
	}
	agent.Page.Has("document.getAnimations().length", 0)
}

var entrances = flag.Int("entrances", 2, "how often the page with an entrance animation is compared")

func TestAComparisonWaitsUntilThePageIsAtRest(t *testing.T) {
	agent := rig.Open(t, `<div id="bar" style="height: 80px; background: navy"></div><script>
		const began = Date.now();
		setInterval(() => bar.style.width = Math.min(300, (Date.now() - began) / 4) + "px", 20)</script>`)
	page := args{"a": "chart.png", "viewport": "400x300", "updateBaseline": true}
	agent.OK("browser_compare", page)
	delete(page, "updateBaseline")
	for range *entrances {
		agent.OK("browser_compare", page, "PASS: 0 of ")
	}
	agent.Fails("browser_compare", args{"a": "chart.png", "b": "chart.png", "mask": "0,300,50,50"}, "NOT_FOUND", "covers no pixel")
}

func TestTheBannersHeightChangesNoVerdict(t *testing.T) {
	agent := rig.Open(t, rig.NoMargin+`<div style="height: 100vh; background: linear-gradient(white, teal)">
		<h1 style="margin: 0; padding-left: 20vh">Tea</h1></div>`)
	agent.OK("browser_compare", args{"a": "shown.png", "updateBaseline": true})
	width, height := agent.Page.Eval("innerWidth").(float64), agent.Page.Eval("innerHeight").(float64)
	agent.OK("browser_compare", args{"a": "before.png", "updateBaseline": true, "viewport": fmt.Sprint(width, "x", height+56)})
	agent.OK("browser_compare", args{"a": "before.png"}, "PASS: 0 of ", "the baseline's height")
	agent.Page.Until(fmt.Sprint("innerHeight === ", height))
	// This picture has one size at either height.
	part := args{"a": "part.png", "target": "h1", "updateBaseline": true, "viewport": fmt.Sprint(width, "x", height+56)}
	agent.OK("browser_compare", part)
	agent.OK("browser_compare", args{"a": "part.png", "target": "h1"}, "PASS: 0 of ", "the baseline's height")
	agent.Page.Eval(`document.querySelector("h1").textContent = "Jam"`)
	agent.OK("browser_compare", args{"a": "before.png"}, "FAIL: ").Omits("the sizes differ")
	agent.OK("browser_compare", args{"a": "part.png", "target": "h1"}, "FAIL: ")
}

func TestOnlyAnOverflowThatGoesWithTheScrollbarIsBlamedOnIt(t *testing.T) {
	agent := rig.Open(t, rig.NoMargin+`<div style="width: 100%; padding: 0 5px; height: 2000px">Padded</div>`)
	agent.OK("browser_responsive", args{"viewport": "400x300"}, "OVERFLOWS by 10 px").Omits("scrollbar")
	agent.Visit(rig.NoMargin + `<div style="width: 100vw; height: 2000px">Wide</div>`)
	agent.OK("browser_responsive", args{"viewport": "400x300"}, "OVERFLOWS by 15 px", "without the 15 px scrollbar")
}
