package browser

import (
	"fmt"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

func TestTheTabListIsFilteredAndPaged(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t)
	agent.Visit("<title>Quarterly budget</title>")
	agent.Site.Serve("/recipe", "")
	for n := range 55 {
		address := agent.Site.OtherURL(fmt.Sprintf("/recipe?recipe-%d.", n))
		person.Worker(t).Eval(fmt.Sprintf(`chrome.tabs.create({url: %q, active: false}).then(() => {})`, address))
	}
	list := func(given args, says ...string) rig.Reply {
		given["action"] = "list"
		return agent.OK("browser_tabs", given, says...)
	}
	list(args{}, "Page 1 of 2, 57 in all", "(55)").Match(`^t\d+ ("Quarterly budget").*\n.*\[in front\]`)
	list(args{"page": 2}, "recipe-54.").Omits("Quarterly")
	list(args{"filter": "BUDGET 127.0"}, "Quarterly", "matches 1 of 57").Omits("recipe")
	list(args{"filter": `/recipe-5\d/`}, "matches 5 of 57")
	agent.Page.Eval(`document.title = "Café Zurich"; history.replaceState(null, "", "?q=München&off=5%")`)
	rig.Eventually(t, "the new title and address", func() bool {
		return strings.Contains(list(args{"filter": "München cafe zürich"}).Text, "matches 1 of 57")
	})
	agent.Fails("browser_tabs", args{"action": "list", "filter": "/(/"}, "BAD_ARGS", "not a valid pattern")
	agent.Fails("browser_tabs", args{"action": "new", "page": 2}, "BAD_ARGS", "go with the action list")
}
