package visual

import (
	"testing"

	"offstage/e2e/rig"
)

func TestAScreenshotOfAnotherPageAfterItHasSettled(t *testing.T) {
	agent := rig.Begin(t)
	agent.Site.Serve("/late", `<body style="background: red"><p>Late</p>
		<script>setTimeout(() => { document.body.style.background = "lime"; document.body.innerHTML = "<h1>Drawn</h1>" }, 1500)</script>`)
	late := args{"url": agent.Site.URL("/late"), "settleMs": 2000}
	isLime := func(reply rig.Reply) {
		t.Helper()
		if r, g, _, _ := reply.Picture().At(300, 300).RGBA(); r>>8 > 20 || g>>8 < 235 {
			t.Errorf("the picture has red %d and green %d, so the page had not been drawn", r>>8, g>>8)
		}
	}
	isLime(agent.OK("browser_screenshot", late)) // The agent has no tab yet.

	agent.Visit(`<input value="draft">`)
	isLime(agent.OK("browser_screenshot", late))
	agent.OK("browser_inspect", args{"url": late["url"], "settleMs": 2000, "targets": "h1"}, "Drawn")
	agent.Page.Has("location.pathname", "/")
	agent.Fails("browser_screenshot", args{"url": late["url"], "target": "e1"}, "BAD_ARGS", "refs mean nothing")
}
