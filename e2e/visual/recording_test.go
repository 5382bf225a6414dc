package visual

import (
	"fmt"
	"image"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"testing"

	"offstage/e2e/rig"
)

// regionsIn returns the regions of each "Changed" line.
func regionsIn(reply rig.Reply) (changes [][]image.Rectangle) {
	for _, line := range regexp.MustCompile(`Changed .*`).FindAllString(reply.Text, -1) {
		var regions []image.Rectangle
		for _, text := range regexp.MustCompile(`\d+,\d+ \d+×\d+`).FindAllString(line, -1) {
			var x, y, width, height int
			_, _ = fmt.Sscanf(text, "%d,%d %d×%d", &x, &y, &width, &height)
			regions = append(regions, image.Rect(x, y, x+width, y+height))
		}
		changes = append(changes, regions)
	}
	return changes
}

// The changes are on JPEG's grid, so that none bleeds.
const threeChanges = rig.NoMargin + `<style>div { position: absolute; width: 160px; height: 96px }</style>
<p id="clock" style="position: absolute; left: 500px; top: 0; font: 32px monospace">00</p><script>
	let ticks = 0;
	setInterval(() => clock.textContent = String(++ticks * 11 % 100).padStart(2, "0"), 250);
	const show = (left, top, colour) => {
		document.body.insertAdjacentHTML("beforeend",
				'<div id="' + colour + '" style="left:' + left + 'px;top:' + top + 'px;background:' + colour + '"></div>');
		console.log("showing", colour);
	};
	const pause = () => new Promise((resolve) => setTimeout(resolve, 1200));
	const play = async () => {
		for (const change of [[32, 64, "red"], [256, 192, "blue"], [480, 320, "green"]]) await pause().then(() => show(...change));
		await pause();
	};
</script>`

func TestThreeChangesAndAClockAreExactlyThoseCards(t *testing.T) {
	agent := rig.Open(t, threeChanges)
	play := []args{{"tool": "browser_eval", "args": args{"expression": "play()", "timeoutMs": 30_000}}}
	reply := agent.OK("browser_capture", args{"steps": play, "include": "console, dom"}, "6 cards", "never stops changing: 50")
	want := [][]image.Rectangle{{image.Rect(32, 64, 192, 160)}, {image.Rect(256, 192, 416, 288)}, {image.Rect(480, 320, 640, 416)}}
	if got := regionsIn(reply); fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("the regions are %v, not %v", got, want)
	}
	for _, colour := range []string{"red", "blue", "green"} {
		reply.Match(`Changed .*\n   console: log "showing ` + colour + `"\n(?:   dom: .*\n)*   (dom: \+ div#` + colour + ` in body)`)
	}
	if len(reply.Images) != 1+3*2 {
		t.Errorf("the first card and three changes with their crops are not %d images", len(reply.Images))
	}
}

func TestARecordingOfALoadWithStepsAndMocks(t *testing.T) {
	agent := rig.Open(t, "Untouched")
	agent.Site.Handle("/api", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "real") })
	agent.Site.Serve("/next", `<h1>Next page</h1>`)
	agent.Site.Serve("/app", rig.NoMargin+`<h1>Shop</h1><input id="code" autocomplete="one-time-code"
		oninput="console.log('code', value); document.querySelector('h1').textContent = 'Typing'"
		style="position: absolute; left: 0; top: 300px; width: 200px; height: 40px; box-sizing: border-box">
		<button onclick="began = performance.now(); box.style.translate = '400px'; fetch('/api').then((r) => hit(r.status))">Slide</button><a
			href="/next">Next</a>
		<div id="box" style="width: 100px; height: 100px; background: red; transition: translate 1.9s linear"></div><script>
		box.addEventListener("transitionend", () => { console.log("slid slowly:", performance.now() - began > 1500); document.body.append("Arrived") });
		throw new Error("at load")</script>`)
	step := func(tool string, with args) args { return args{"tool": tool, "args": with} }
	reply := agent.OK("browser_capture", args{
		"url": agent.Site.URL("/app"), "viewport": "640x400", "include": "console,network,performance", "maxFrames": 30,
		"mocks": []args{{"urlPattern": "**/api", "scenario": "error"}},
		"steps": []args{
			step("browser_type", args{"target": "#code", "text": "481516"}),
			step("browser_click", args{"target": "text=Slide"}),
			step("browser_wait_for", args{"text": "Arrived"}),
			step("browser_click", args{"target": "text=Next"}),
			step("browser_wait_for", args{"text": "Never", "timeoutMs": 1}),
			step("browser_eval", args{"expression": "hit('too far')"}),
		},
	}, "The steps ended after 4: TIMEOUT: step 5 of 6", "step 1: Typed 6 characters", `"code REDACTED"`, "Error: at load", "/api → 500",
		`"slid slowly: true"`, "navigation to "+agent.Site.URL("/next"), "first-contentful-paint at", "blacked out", " last").Omits("code 4815")
	agent.Site.WasHit("500")
	agent.Page.Has("document.body.innerText", "Untouched")
	typed, _ := strconv.Atoi(reply.Match(`(?s).*Image (\d+).*step 3:`))
	if r, g, b, _ := rig.Decode(t, reply.Images[typed-1]).At(100, 320).RGBA(); max(r, g, b) > 0x1000 {
		t.Error("the field for the code is not blacked out")
	}

	agent.Visit(`<input>`)
	typing := []args{step("browser_type", args{"target": "input", "text": "Ada Lovelace", "delayMs": 120}), step("browser_compare", args{"a": "none.png"})}
	agent.OK("browser_capture", args{"steps": typing}, "2 steps done, with the verdict BLOCKED", "Changed ").Omits("never stops")
	agent.OK("browser_capture", args{"steps": []args{step("browser_capture", nil)}}, "The steps ended after 0", "being recorded already")
	agent.Visit(`<a href="/next" target="_blank">Next</a>`)
	leaving := []args{step("browser_click", args{"target": "a"}), step("browser_tabs", args{"action": "close"})}
	agent.OK("browser_capture", args{"steps": leaving[:1], "viewport": "640x400"}, "/next (it closes with the scratch tab)")
	agent.Person.Worker(t).Until(fmt.Sprintf(`!(await chrome.tabs.query({})).some((tab) => (tab.pendingUrl ?? tab.url) === %q)`, agent.Site.URL("/next")))
	agent.OK("browser_capture", args{"steps": leaving}, "/next", "an earlier frame stands in")

	agent.Fails("browser_capture", args{"steps": []args{step("browser_click", nil)}}, "BAD_ARGS", "step 1 is wrong")
	agent.Fails("browser_capture", args{"include": "snapshot"}, "BAD_ARGS", "console, network, dom, performance")
}

func TestAnActionsScreenshotShowsWhatChanged(t *testing.T) {
	agent := rig.Open(t, rig.NoMargin+`<p onclick="box.hidden = false">Show</p><p onclick="hit('nothing')">Nothing</p>
		<div id="box" hidden style="position: absolute; left: 101px; top: 203px; width: 55px; height: 37px; background: blue"></div>`)
	reply := agent.OK("browser_click", args{"target": "text=Show", "include": "screenshot"}, "at 101,203 55×37. Images: before (small), after, the change")
	rig.WantFilled(t, rig.Decode(t, reply.Images[0]), image.Rect(52, 104, 70, 112), rig.White)
	rig.WantFilled(t, rig.Decode(t, reply.Images[1]), image.Rect(101, 203, 156, 240), rig.Blue)
	rig.WantFilled(t, rig.Decode(t, reply.Images[2]), image.Rect(16, 16, 71, 53), rig.Blue)
	agent.OK("browser_click", args{"target": "text=Nothing", "include": "screenshot"}, "looks as it did before").Picture()
}
