package visual

import (
	"fmt"
	"image"
	"image/png"
	"net/http"
	"strconv"
	"testing"

	"offstage/e2e/rig"
)

func TestAFullPageShowsWhatFollowsTheScrollOnce(t *testing.T) {
	agent := rig.Open(t, rig.NoMargin+`<style>html { scroll-behavior: smooth; scroll-snap-type: y proximity } section { scroll-snap-align: start }</style>
		<header style="position: sticky; top: 0; height: 50px; background: red"></header>
		<nav style="position: fixed; top: 60px; right: 0; width: 50px; height: 50px; background: yellow"><input autofocus style="opacity: 0"></nav>
		<footer style="position: fixed; bottom: 0; right: 0; width: 50px; height: 40px; background: blue"></footer>
		<section style="height: 100vh; background: lime"></section>`+rig.Stripes(20, 100))
	agent.OK("browser_screenshot", nil)
	agent.Page.Eval(`scrollTo({top: 1234, behavior: "instant"}); document.querySelector("input").focus({preventScroll: true});
		window.noticed = []; onresize = () => noticed.push("resize");
		new MutationObserver(() => noticed.push("mutation")).observe(document, {subtree: true, childList: true, attributes: true})`)
	width, screen := measured(agent, "document.body.clientWidth"), measured(agent, "innerHeight")
	height := 50 + screen + 2000

	picture := stacked(t, agent.OK("browser_screenshot", args{"fullPage": true}, "2 slices"))
	rig.WantSize(t, picture, width, height)
	rig.WantFilled(t, picture, image.Rect(0, 0, width, 50), rig.Red)
	rig.WantFilled(t, picture, image.Rect(0, 50, 10, 50+screen), rig.Lime)
	rig.WantStripes(t, picture, 0, 50+screen, 20, 100)
	if got := boundsOf(picture, rig.Yellow); got != image.Rect(width-50, 60, width, 110) {
		t.Fatalf("the pinned menu covers %v", got)
	}
	if got := boundsOf(picture, rig.Blue); got != image.Rect(width-50, height-40, width, height) {
		t.Fatalf("the pinned footer covers %v", got)
	}
	agent.Page.Has("[scrollY, noticed, document.activeElement.localName, document.getAnimations().length]", []any{1234, []any{}, "input", 0})
}

func TestAFullPageUnrollsAnAppThatScrollsInside(t *testing.T) {
	agent := rig.Open(t, `<body style="margin: 0; height: 100vh; display: grid; grid-template: 60px minmax(0, 1fr) 30px / 200px 1fr">
		<header style="grid-column: span 2; background: red"></header><nav style="background: yellow"></nav>
		<main id="main" style="overflow: auto">`+rig.Stripes(18, 100)+`</main><footer style="grid-column: span 2; background: blue"></footer>`)
	agent.Page.Eval("main.scrollTop = 500")
	picture := agent.OK("browser_screenshot", args{"fullPage": true}, "scrolls inside main#main").Picture()
	width := measured(agent, "innerWidth")
	rig.WantSize(t, picture, width, 1890)
	rig.WantFilled(t, picture, image.Rect(0, 0, width, 60), rig.Red)
	rig.WantFilled(t, picture, image.Rect(0, 60, 200, 1860), rig.Yellow)
	rig.WantStripes(t, picture, 200, 60, 18, 100)
	rig.WantFilled(t, picture, image.Rect(0, 1860, width, 1890), rig.Blue)
	agent.Page.Has("main.scrollTop", 500)

	// With the body's default margin, the document scrolls a little too.
	agent.Visit(`<main style="height: 100vh; overflow: auto">` + rig.Stripes(18, 100) + `</main>`)
	rig.WantStripes(t, agent.OK("browser_screenshot", args{"fullPage": true}, "scrolls inside main").Picture(), 8, 8, 18, 100)
}

func TestAFramesWholeContentIsPhotographedThroughATargetInIt(t *testing.T) {
	agent := rig.Begin(t)
	agent.Site.Serve("/frame", rig.NoMargin+`<h1 style="position: fixed; margin: 0; width: 20px; height: 20px; background: red"></h1>`+rig.Stripes(12, 100))
	agent.Visit(`<div style="height: 900px"></div><iframe src="{{other}}/frame" width="415" height="500"></iframe>`)
	picture := agent.OK("browser_screenshot", args{"target": "h1", "fullPage": true}).Picture()
	rig.WantStripes(t, picture, 300, 0, 12, 100)
	if got := boundsOf(picture, rig.Red); got != image.Rect(0, 0, 20, 20) || picture.Bounds().Dy() != 1200 {
		t.Fatalf("the picture is %v, and the frame's pinned heading covers %v", picture.Bounds(), got)
	}
	agent.Page.Has("scrollY", 0)
	agent.Page.Frame(agent.Site.OtherURL("/frame")).Has("scrollY", 0)
}

func TestAFullPageHasItsLazyContent(t *testing.T) {
	agent := rig.Begin(t)
	agent.Site.Handle("/blue.png", func(w http.ResponseWriter, _ *http.Request) {
		dot := image.NewRGBA(image.Rect(0, 0, 1, 1))
		dot.SetRGBA(0, 0, rig.Blue)
		_ = png.Encode(w, dot)
	})
	agent.Site.Handle("/colour", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "lime") })
	agent.Site.Serve("/frame", `<body style="background: red">`)
	agent.Visit(rig.NoMargin + `<style>body > * { position: absolute; left: 0; width: 100px; height: 100px; border: 0 }</style>
		<div id="fetched" style="top: 1500px"></div>
		<div id="faded" style="top: 2500px; background: yellow; opacity: 0; transition: opacity 1s"></div>
		<img loading="lazy" src="/blue.png" style="top: 4500px">
		<iframe loading="lazy" src="{{other}}/frame" style="top: 5500px"></iframe>
		<script>
			const whenSeen = (element, then) => new IntersectionObserver(([entry]) => entry.isIntersecting && then()).observe(element);
			whenSeen(fetched, async () => fetched.style.background = await (await fetch("/colour")).text());
			whenSeen(faded, () => faded.style.opacity = 1);
		</script>`)
	picture := rig.SavedScreenshot(t, agent, args{"fullPage": true})
	rig.WantFilled(t, picture, image.Rect(0, 1500, 100, 1600), rig.Lime)
	rig.WantFilled(t, picture, image.Rect(0, 2500, 100, 2600), rig.Yellow)
	rig.WantFilled(t, picture, image.Rect(0, 4500, 100, 4600), rig.Blue)
	rig.WantFilled(t, picture, image.Rect(0, 5500, 100, 5600), rig.Red)
}

func TestAVeryLongPageIsWholeInAFileAndCutInAReply(t *testing.T) {
	agent := rig.Open(t, rig.NoMargin+rig.Stripes(300, 100))
	// A narrow viewport keeps the number of pixels down.
	whole := rig.SavedScreenshot(t, agent, args{"fullPage": true, "viewport": "215x1500"})
	rig.WantSize(t, whole, 200, 30_000)
	rig.WantStripes(t, whole, 199, 0, 300, 100)

	reply := agent.OK("browser_screenshot", args{"fullPage": true, "viewport": "215x1500"}, "6 slices", "It stops at 12000 of 30000", "filePath")
	inline := stacked(t, reply)
	rig.WantSize(t, inline, 200, 12_000)
	rig.WantStripes(t, inline, 199, 0, 120, 100)
}

func TestAnEndlessFeedStopsAndSaysSo(t *testing.T) {
	agent := rig.Open(t, rig.NoMargin+`<div id="feed" style="height: 1000px; background: lime"></div><script>
		onscroll = () => { if (scrollY + innerHeight > feed.offsetHeight - 200) feed.style.height = feed.offsetHeight + 1000 + "px" }</script>`)
	reply := agent.OK("browser_screenshot", args{"fullPage": true}, "as an endless feed does")
	height, _ := strconv.Atoi(reply.Match(`It stops at (\d+) of`))
	picture := stacked(t, reply)
	rig.WantSize(t, picture, measured(agent, "feed.offsetWidth"), 1000+10*measured(agent, "innerHeight"))
	rig.WantFilled(t, picture, image.Rect(0, 0, 1, height), rig.Lime)
	agent.Page.Has("scrollY", 0)
}

func TestAFullPageReachesSidewaysInEitherDirection(t *testing.T) {
	agent := rig.Begin(t)
	for _, direction := range []string{"ltr", "rtl"} {
		agent.Visit(`<html dir="` + direction + `">` + rig.NoMargin + `<div style="width: 2000px; border: solid red; border-width: 0 10px">` +
			rig.Stripes(9, 100) + `</div>`)
		picture := rig.SavedScreenshot(t, agent, args{"fullPage": true})
		rig.WantSize(t, picture, 2020, 900)
		rig.WantFilled(t, picture, image.Rect(0, 0, 10, 900), rig.Red)
		rig.WantFilled(t, picture, image.Rect(2010, 0, 2020, 900), rig.Red)
		rig.WantFilled(t, picture, image.Rect(10, 899, 2010, 900), rig.StripeColour(8))
		agent.Page.Has("scrollX", 0)
	}
}

func TestTheClientsTokenLimitBoundsAPicture(t *testing.T) {
	t.Parallel()
	person, site := rig.SharedPerson(t), rig.NewSite(t)
	t.Cleanup(person.PageAt(t, site.URL("/")).Close)
	server := rig.Command(person.Home)
	server.Env = append(server.Env, "MAX_MCP_OUTPUT_TOKENS=25000")
	agent := rig.Connect(t, server)
	agent.Site = site
	agent.Visit(rig.NoMargin + `<div style="height: 200px; background: blue"></div><canvas id="noise" width="1200" height="500"></canvas><script>
		const pixels = new ImageData(1200, 500);
		pixels.data.forEach((_, i) => pixels.data[i] = i % 4 === 3 ? 255 : Math.random() * 256);
		noise.getContext("2d").putImageData(pixels, 0, 0)</script>`)
	reply := agent.OK("browser_screenshot", nil, "Image budget (MAX_MCP_OUTPUT_TOKENS=25000): shrunk to")
	rig.WantColour(t, reply.Picture(), 20, 20, rig.Blue)
	if size := len(reply.Images[0].Data); size > 52_000 {
		t.Fatalf("the picture has %d bytes", size)
	}
}
