package testrun

import (
	"net/http"
	"strconv"
	"testing"

	"offstage/e2e/rig"
)

func TestAnUnknownDevServerIsJudgedByWhatThePageLoads(t *testing.T) {
	agent := rig.Open(t, `<h1>Shop</h1>`)
	rig.ServeAs(agent.Site, "/new.css", http.StatusOK, "h1 { color: red }", "Content-Type", "text/css")
	agent.Page.Eval(`document.head.insertAdjacentHTML("beforeend", '<link rel="stylesheet" href="/new.css">')`)
	agent.OK("browser_wait_for", hotUpdate, "no dev server that Offstage knows", "has loaded "+agent.Site.URL("/new.css"))
	agent.Fails("browser_wait_for", args{"until": "hotUpdate", "timeoutMs": 50}, "NOT_FOUND", "neither reloaded nor loaded")

	agent.Site.Serve("/", `<h1>Store</h1>`)
	agent.Page.Eval(`location.reload()`)
	agent.OK("browser_wait_for", hotUpdate, "loaded anew", "Store")
}

// A reply can reach the agent before the extension hears that the call has ended, so the rounds give that race many chances.
func TestAnUpdateStraightAfterAReplyIsNotMissed(t *testing.T) {
	agent := rig.Open(t, `<h1>Shop</h1>`)
	rig.ServeAs(agent.Site, "/new.css", http.StatusOK, "h1 { color: red }", "Content-Type", "text/css")
	for round := range 20 {
		agent.OK("browser_navigate", args{"url": agent.Site.URL("/")}, "Shop")
		sheet := "/new.css?" + strconv.Itoa(round)
		agent.Page.Eval(`document.head.insertAdjacentHTML("beforeend", '<link rel="stylesheet" href="` + sheet + `">')`)
		agent.OK("browser_wait_for", hotUpdate, "has loaded "+agent.Site.URL(sheet))
	}
}
