package browser

import (
	"testing"

	"offstage/e2e/rig"
)

func TestThePersonPointsAndThePageHearsNothing(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t)
	agent.Visit(`<script>
		heard = [];
		for (const type of ["pointerdown", "mousedown", "click", "keydown"]) addEventListener(type, () => heard.push(type), true);
	</script><h1>Shop</h1><button id="buy">Buy</button> <a href="/away">Terms</a><dialog id="offer"><button id="take">Take it</button></dialog>`)
	agent.OK("browser_tabs", args{"action": "show"})
	point := args{"action": "handoff", "point": true, "message": "Which one is wrong?"}
	const isVeiled = `(document.elementFromPoint(5, 5)?.localName === "div")`

	answer := rig.Later(agent, "browser_tabs", point)
	agent.Page.Until(isVeiled)
	for _, selector := range []string{"#buy", "h1", "a", "h1"} {
		person.ClicksOn(t, agent.Page, selector)
	}
	person.Xdotool(t, "type", "Too small")
	person.Xdotool(t, "key", "Return")
	pointed := answer().Says("pointed at 2 elements", `Their note: "Too small"`, `1. button "Buy"`, `2. link "Terms"`)
	if size := pointed.Picture().Bounds().Size(); size.X > 300 || size.Y > 150 {
		t.Errorf("the crop is %v", size)
	}
	agent.Page.Has("[heard, location.pathname, "+isVeiled+"]", []any{[]string{}, "/", false})
	agent.Click(pointed.Ref(`button "Buy"`))

	agent.Page.Eval("offer.showModal(); heard.length = 0")
	answer = rig.Later(agent, "browser_tabs", point)
	agent.Page.Until(isVeiled)
	person.ClicksOn(t, agent.Page, "#take")
	person.Xdotool(t, "key", "Escape")
	answer().Says("POLICY_DENIED", "declined")
	agent.Page.Has("[heard, offer.open, "+isVeiled+"]", []any{[]string{}, true, false})

	answer = rig.Later(agent, "browser_tabs", point)
	agent.Page.Until(isVeiled)
	person.ClicksOn(t, agent.Page, "#take")
	person.Popup(t).Press("Done")
	answer().Says(`1. button "Take it"`)

	agent.Fails("browser_tabs", args{"action": "handoff", "point": true, "timeoutMs": 300}, "TIMEOUT", "within 300ms")
	agent.Page.Until("!" + isVeiled)
	agent.Fails("browser_tabs", args{"action": "list", "point": true}, "BAD_ARGS", "go with the action handoff")
}
