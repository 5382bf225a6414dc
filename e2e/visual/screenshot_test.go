package visual

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"offstage/e2e/rig"
	"offstage/internal/imaging/annotate"
)

// serveSwatches adds a page whose every subject lies on magenta, so that one pixel too many shows. Its sizes are whole
// device pixels at every scale tested, but not its positions.
func serveSwatches(site *rig.Site) string {
	const style = `<style>body { margin: 0; background: magenta } iframe { display: block }
		.swatch { width: 120px; height: 60px; margin: 13px 0 0 37px; background: lime }</style>`
	site.Serve("/inner", style+`<div style="height: 333px"></div><div id="deep" class="swatch"></div>`)
	site.Serve("/outer", style+`<div style="height: 401px"></div><iframe src="{{site}}/inner" style="margin: 7px; border: 3px solid"></iframe>`)
	return style + `<div id="near" class="swatch"></div><div style="height: 7px"></div><div id="tall" style="width: 200px">` + rig.Stripes(15, 100) +
		`</div><div id="far" class="swatch"></div><iframe src="{{other}}/outer" width="400" height="200" style="margin: 11px; padding: 5px"></iframe>`
}

func wantExactPictures(t *testing.T, agent *rig.Agent, scale float64) {
	t.Helper()
	px := func(css float64) int { return int(math.Round(css * scale)) }
	for _, target := range []string{"#near", "#far", "#deep"} {
		picture := rig.SavedScreenshot(t, agent, args{"target": target})
		rig.WantSize(t, picture, px(120), px(60))
		rig.WantFilled(t, picture, picture.Bounds(), rig.Lime)
	}
	tall := rig.SavedScreenshot(t, agent, args{"target": "#tall"})
	rig.WantSize(t, tall, px(200), px(1500))
	rig.WantStripes(t, tall, px(200)-1, 0, 15, 100*scale)

	region := rig.SavedScreenshot(t, agent, args{"region": "37,13,120,60"})
	rig.WantSize(t, region, px(120), px(60))
	rig.WantFilled(t, region, region.Bounds(), rig.Lime)

	near := image.Rect(px(37), px(13), px(157), px(73))
	if got := boundsOf(rig.SavedScreenshot(t, agent, args{}), rig.Lime); got != near {
		t.Fatalf("in the viewport the swatch is at %v, not %v", got, near)
	}
	page := rig.SavedScreenshot(t, agent, args{"fullPage": true})
	rig.WantFilled(t, page, near, rig.Lime)
	rig.WantStripes(t, page, 0, px(80), 15, 100*scale)
	rig.WantFilled(t, page, image.Rect(px(37), px(1593), px(157), px(1653)), rig.Lime)

	small := agent.OK("browser_screenshot", args{"target": "#far"}).Picture()
	rig.WantSize(t, small, int(120*min(1, scale)), int(60*min(1, scale)))
	rig.WantFilled(t, small, small.Bounds(), rig.Lime)
	agent.Page.Has("scrollY", 0)
}

func TestPicturesAreExactToThePixel(t *testing.T) {
	t.Parallel()
	for _, scale := range []float64{1.25, 2} {
		t.Run(fmt.Sprint("at device scale ", scale), func(t *testing.T) {
			agent := rig.NewPerson(t, fmt.Sprint("--force-device-scale-factor=", scale)).Agent(t)
			agent.Visit(serveSwatches(agent.Site))
			agent.Page.Has("devicePixelRatio", scale)
			wantExactPictures(t, agent, scale)
		})
	}
	t.Run("at each zoom", func(t *testing.T) {
		// Zoom belongs to a host, which the tests in the shared browser all have in common.
		agent := rig.NewPerson(t).Agent(t)
		agent.Visit(serveSwatches(agent.Site))
		for _, zoom := range []float64{1, 0.8, 1.5} {
			setZoom(t, agent, zoom)
			wantExactPictures(t, agent, zoom)
		}

		agent.Visit(rig.ResponsivePage)
		rig.WantColour(t, agent.OK("browser_screenshot", args{"viewport": "390x600"}).Picture(), 389, 599, rig.Lime)
		agent.OK("browser_advanced_mode", args{"enable": true})
		for _, asked := range []args{{"viewport": "390x600"}, {"device": "iPhone 14"}} {
			agent.OK("browser_emulate", asked, "media queries say 390×")
			agent.Page.Has(`matchMedia("(width: 390px)").matches`, true)
		}
	})
}

func setZoom(t *testing.T, agent *rig.Agent, zoom float64) {
	t.Helper()
	agent.Person.Worker(t).Eval(fmt.Sprintf(`chrome.tabs.query({}).then((tabs) =>
		chrome.tabs.setZoom(tabs.find((tab) => tab.url === %q).id, %v))`, agent.Site.URL("/"), zoom))
	// A hidden page hears of a new zoom only when it is next drawn.
	agent.OK("browser_screenshot", nil)
	agent.Page.Until(fmt.Sprintf("Math.abs(devicePixelRatio - %v) < 0.001", zoom))
}

func TestAnElementIsScrolledOutOfWhateverHidesIt(t *testing.T) {
	agent := rig.Open(t, rig.NoMargin+
		`<header style="position: fixed; top: 0; width: 100%; height: 100vh; background: red; clip-path: inset(0 0 60% 0)"></header>
		<div style="height: 2000px"></div>
		<div id="pane" style="width: 300px; height: 250px; overflow: auto; border: 5px solid blue; scroll-behavior: smooth">
			<div id="wide" style="width: 700px; margin: 400px 0">`+rig.Stripes(9, 100)+`</div></div>
		<div id="gone" hidden>Gone</div>
		<div id="stuck" style="position: fixed; top: 500px; left: -30px; width: 100px; height: 40px; background: lime"></div>
		<div style="height: 2000px"></div>`, "--element-timeout-ms=300")
	agent.Page.Eval(`pane.scrollTo({top: 33, behavior: "instant"}); scrollTo(0, 77)`)

	wide := rig.SavedScreenshot(t, agent, args{"target": "#wide"})
	rig.WantSize(t, wide, 700, 900)
	for _, x := range []int{0, 50, 290, 699} {
		rig.WantStripes(t, wide, x, 0, 9, 100)
	}
	unrolled := rig.SavedScreenshot(t, agent, args{"target": "#pane", "fullPage": true})
	rig.WantSize(t, unrolled, 700, 1700)
	rig.WantStripes(t, unrolled, 699, 400, 9, 100)
	agent.Page.Has("[scrollY, pane.scrollTop, pane.scrollLeft, document.getAnimations().length]", []int{77, 33, 0, 0})

	stuck := rig.SavedScreenshot(t, agent, args{"target": "#stuck"}, "Only 70×40 of its 100×40")
	rig.WantFilled(t, stuck, image.Rect(0, 0, 70, 40), rig.Lime)
	agent.Fails("browser_screenshot", args{"target": "#gone"}, "NOT_ACTIONABLE", "is not visible")
	agent.Fails("browser_screenshot", args{"region": "5000,0,10,10"}, "BAD_ARGS", "holds no pixel of the viewport")
	rig.WantSize(t, agent.OK("browser_screenshot", args{"region": "-10,0,50,50"}, "The region was cut").Picture(), 40, 50)
}

func TestAnOpenSelectSurvivesItsScreenshot(t *testing.T) {
	agent := rig.Begin(t)
	agent.VisitApp("radix")
	agent.Page.Eval(`document.body.style.height = "2000px"`)
	agent.OK("browser_click", args{"target": `role=combobox[name="Fruit"]`}, `option "Cherry"`)
	gold := color.RGBA{255, 215, 0, 255}
	for _, shot := range []args{{}, {"target": "role=listbox"}, {"region": "0,0,300,300"}, {"fullPage": true}, {"labels": true}} {
		if boundsOf(stacked(t, agent.OK("browser_screenshot", shot)), gold).Dy() < 50 {
			t.Fatalf("with %v, the picture does not show the open list", shot)
		}
	}
	agent.OK("browser_click", args{"target": `role=option[name="Cherry"]`})
	agent.Page.Has(`document.querySelector("[role=combobox]").textContent`, "Cherry")
}

func TestLabelsMarkTheControlsThatCanBeSeen(t *testing.T) {
	agent := rig.Begin(t)
	const style = `<style>button, iframe, div { position: absolute; border: 0; width: 100px; height: 40px; background: white; color: white }</style>`
	agent.Site.Serve("/frame", style+`<button style="left: 20px; top: 30px">Inner</button>`)
	agent.Visit(style + `<button style="left: 100px; top: 100px">Top</button>
		<iframe src="{{other}}/frame" style="left: 400px; top: 200px; width: 300px; height: 150px"></iframe>
		<button style="left: 100px; top: 400px">Covered</button><div style="left: 100px; top: 400px"></div>
		<button style="left: 100px; top: 1500px">Far</button><div style="top: 1600px"></div>
		<script>window.changes = 0; new MutationObserver(() => changes++).observe(document, {subtree: true, childList: true, attributes: true})</script>`)
	agent.Page.Eval("changes = 0")

	// An outline goes around its box, and a label of the same colour on top of that.
	wantMark := func(picture image.Image, nth int, box image.Rectangle) {
		t.Helper()
		got, box := boundsOf(picture, annotate.Palette[nth]), box.Inset(-2)
		if got.Min.X != box.Min.X || got.Max != box.Max || got.Min.Y > box.Min.Y-10 {
			t.Fatalf("mark %d covers %v, not the box %v and a label above it", nth, got, box)
		}
	}
	viewport := agent.OK("browser_screenshot", args{"labels": true}, "2 labels").Picture()
	wantMark(viewport, 0, image.Rect(100, 100, 200, 140))
	wantMark(viewport, 1, image.Rect(420, 230, 520, 270))
	rig.WantFilled(t, viewport, image.Rect(90, 380, 210, 450), rig.White)
	wantMark(agent.OK("browser_screenshot", args{"labels": true, "fullPage": true}, "3 labels").Picture(), 2, image.Rect(100, 1500, 200, 1540))
	wantMark(agent.OK("browser_screenshot", args{"labels": true, "region": "400,200,300,150"}, "1 label").Picture(), 0, image.Rect(20, 30, 120, 70))
	agent.Page.Has("changes", 0)
}

func TestAFilesExtensionPicksItsFormat(t *testing.T) {
	agent := rig.Open(t, rig.NoMargin+`<div id="wide" style="width: 2500px; height: 300px; background: blue"></div>
		<p style="break-before: page">Two</p><div id="long" style="width: 10px; height: 17000px; position: fixed"></div>`)
	for name, format := range map[string]string{"a.png": "png", "b.JPG": "jpeg", "c.webp": "webp"} {
		agent.OK("browser_screenshot", args{"target": "#wide", "filePath": name}, "2500×300")
		picture := rig.ReadPicture(t, filepath.Join(agent.Dir, name), format)
		rig.WantSize(t, picture, 2500, 300)
		if format != "webp" {
			rig.WantColour(t, picture, 2490, 290, rig.Blue)
		}
	}
	inline := agent.OK("browser_screenshot", args{"target": "#wide"}, "at 0.6144 px to a CSS pixel", "shrunk to 61%").Picture()
	rig.WantFilled(t, inline, image.Rect(0, 0, 1536, 184), rig.Blue)
	agent.Fails("browser_screenshot", args{"target": "#long", "filePath": "long.webp"}, "LIMIT_EXCEEDED", "Use png")

	printed, err := os.ReadFile(agent.OK("browser_screenshot", args{"format": "pdf"}, "Printed 2 pages").Match(`to (\S+page\.pdf)`))
	if err != nil || !bytes.HasPrefix(printed, []byte("%PDF-")) || !bytes.Contains(printed, []byte("/Count 2")) {
		t.Fatalf("the file is no PDF of two pages: %v", err)
	}

	for says, refused := range map[string]args{
		"must end in":         {"filePath": "a.gif"},
		"agree with format":   {"filePath": "a.png", "format": "jpeg"},
		"x,y,width,height":    {"region": "1,2,3"},
		"Leave out target":    {"region": "1,2,3,4", "fullPage": true},
		"of the whole page":   {"format": "pdf", "target": "p"},
		"Give filePath":       {"frames": 3},
		"Give frames":         {"intervalMs": 300},
		"refs mean nothing":   {"viewport": "mobile", "target": "e1"},
		"Each side must be":   {"viewport": "10x10"},
		"quality is for jpeg": {"format": "png", "quality": 50},
	} {
		agent.Fails("browser_screenshot", refused, "BAD_ARGS", says)
	}
}

func TestAStripShowsAHiddenTabInMotion(t *testing.T) {
	agent := rig.Open(t, rig.NoMargin+`<div id="track" style="margin-top: 1500px; width: 1000px; height: 20px; background: blue">
		<div id="bar" style="width: 0; height: 20px; background: lime"></div></div>
		<script>(function grow() { bar.style.width = performance.now() / 40 + "px"; requestAnimationFrame(grow) })()</script>`)
	reply := agent.OK("browser_screenshot", args{"target": "#track", "frames": 6, "intervalMs": 100, "filePath": "out/bar.png"}, "6 frames",
		"(asked: 100)", "bar-06.png")
	if achieved, _ := strconv.Atoi(reply.Match(`(\d+) ms apart`)); achieved < 99 || len(reply.Images) > 0 {
		t.Fatalf("the strip was %d ms apart, with %d inline images", achieved, len(reply.Images))
	}
	var widths []int
	for n := 1; n <= 6; n++ {
		frame := rig.ReadPicture(t, filepath.Join(agent.Dir, "out", fmt.Sprintf("bar-%02d.png", n)), "png")
		rig.WantSize(t, frame, 1000, 20)
		widths = append(widths, boundsOf(frame, rig.Lime).Dx())
	}
	for i := 1; i < len(widths); i++ {
		if widths[i] <= widths[i-1] {
			t.Fatalf("the bar does not grow from frame to frame: %v", widths)
		}
	}
}

func TestAnActionCanIncludeAScreenshot(t *testing.T) {
	agent := rig.Open(t, `<body style="transition: background 1s"><button onclick="document.body.style.background = 'blue'">Paint</button>`)
	reply := agent.OK("browser_click", args{"target": "button", "include": "screenshot"}, "## screenshot", "before (small), after.")
	rig.WantColour(t, rig.Decode(t, reply.Images[1]), 600, 400, rig.Blue)
}

func TestAStuckPageStalls(t *testing.T) {
	agent := rig.Open(t, `<body style="background: lime">`)
	stuck, free := make(chan struct{}), make(chan struct{})
	agent.Site.Handle("/hit", func(_ http.ResponseWriter, r *http.Request) {
		close(stuck)
		select {
		case <-free:
		case <-r.Context().Done():
		}
	})
	agent.OK("browser_screenshot", nil)
	agent.Page.Eval(`void setTimeout(hit, 0, "stuck")`)
	<-stuck
	agent.Fails("browser_screenshot", nil, "CAPTURE_STALLED", "twice")
	close(free)
	rig.WantColour(t, agent.OK("browser_screenshot", nil).Picture(), 600, 400, rig.Lime)
}

func TestATabInFrontIsPhotographedWithoutTheDebugger(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t, "--debugger=never")
	agent.Visit(rig.NoMargin + rig.Stripes(20, 100) + `<script>window.resizes = 0; onresize = () => resizes++</script>`)
	agent.Fails("browser_screenshot", nil, "DEBUGGER_UNAVAILABLE", "to draw a hidden tab")

	agent.Page.Activate()
	rig.WantStripes(t, agent.OK("browser_screenshot", nil).Picture(), 600, 0, 7, 100)
	agent.Page.Eval("resizes = 0")
	rig.WantStripes(t, agent.OK("browser_screenshot", args{"fullPage": true}).Picture(), 600, 0, 20, 100)
	// More pictures in a row than Chrome's quota allows in a second.
	for i, format := range []string{"png", "jpeg", "webp", "png"} {
		agent.Page.Eval(fmt.Sprint("scrollTo(0, ", 100*i, ")"))
		rig.WantColour(t, agent.OK("browser_screenshot", args{"format": format}).Picture(), 600, 50, rig.StripeColour(i))
	}
	agent.Page.Has("resizes", 0)

	// The person switches away as soon as the page is scrolled: what the window then shows is not this tab.
	agent.Site.Handle("/hit", func(http.ResponseWriter, *http.Request) { person.Page(t).Activate() })
	agent.Page.Eval(`addEventListener("scroll", () => hit("scrolled"), {once: true})`)
	agent.Fails("browser_screenshot", args{"fullPage": true}, "DEBUGGER_UNAVAILABLE")
	agent.Page.Has("scrollY", 300)
}
