package page

import (
	"slices"
	"testing"

	"offstage/e2e/rig"
)

func TestAPlainCallTakesFewTrips(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	trips := person.TapRelay(t)
	agent := person.Agent(t)
	agent.Site.Serve("/inner", "Inner")
	took := func(most int, _ rig.Reply) {
		t.Helper()
		if ops := trips.OfLastCall(t); len(ops) > most {
			t.Errorf("the call took %d trips: %v", len(ops), ops)
		}
	}
	const controls = `<p id="out"></p><input aria-label="Name" oninput="out.textContent = 'Hello ' + this.value"><button>Dead</button>
		<button onclick="out.textContent = 'Saved'">Save</button><button onclick="console.error('Broken')">Fail</button>
		<button onclick="setTimeout(() => fetch('/inner').then(() => requestAnimationFrame(() => out.textContent = 'Later')), 20)">Chain</button>
		<input type="password" aria-label="Code" oninput="out.textContent = value.length + ' signs'">`
	for _, html := range []string{controls, controls + `<iframe src="{{other}}/inner"></iframe>`} {
		page := agent.Visit(html)
		took(2, agent.Click(page.Ref(`button "Save"`), `Clicked button "Save"`, `+ "Saved"`))
		took(2, agent.Click(page.Ref(`button "Chain"`), `+ "Later"`))
		took(2, agent.Click(page.Ref(`button "Fail"`), "1 new console error"))
		took(3, agent.Click("text=Dead", "Nothing changed"))
		took(2, agent.Type(page.Ref(`textbox "Name"`), "Ada", `Typed 3 characters into textbox "Name"`, "Hello Ada"))
		took(3, agent.Type(page.Ref(`textbox "Code"`), "dummy-code", "10 signs"))
		took(3, agent.Type("[aria-label=Name]", "Grace", "Hello Grace"))
	}
	agent.Visit(controls)
	if ops := trips.OfLastCall(t); !slices.Equal(ops[:2], []string{"tab.navigate", "tab.act"}) {
		t.Errorf("the navigation began with %v", ops)
	}
	took(2, agent.OK("browser_snapshot", nil, `button "Dead"`))
}

// The page aims at a ref and presses in one go, unless the element turns out to need more care.
func TestARefThatIsNoOrdinaryTargetGetsNoInputUnchecked(t *testing.T) {
	agent := rig.Open(t, "", "--element-timeout-ms=300")
	page := agent.Visit(`<select aria-label="Size"><option>Small<option>Large</select><input aria-label="Day" type="date">
		<button id="covered">Covered</button><button id="gone">Gone</button><button id="off">Off</button><p tabindex="0">Prose</p><script>
		const heard = [];
		for (const type of ["pointermove", "pointerdown", "keydown", "focusin"]) addEventListener(type, () => heard.push(type), true);
	</script>`)
	agent.Page.Eval(`gone.remove(); off.disabled = true; covered.insertAdjacentHTML("afterend",
		"<div style='position: fixed; inset: 0' id=cover>Cover</div>")`)
	agent.Fails("browser_click", args{"target": page.Ref(`button "Covered"`)}, "NOT_ACTIONABLE", "is covered by")
	agent.Page.Eval("cover.remove()")
	agent.Fails("browser_click", args{"target": page.Ref(`button "Gone"`)}, "STALE_REF")
	agent.Fails("browser_click", args{"target": page.Ref(`button "Off"`)}, "NOT_ACTIONABLE", "is disabled")
	agent.Fails("browser_click", args{"target": page.Ref(`combobox "Size"`)}, "NOT_ACTIONABLE", "opens a list outside the page")
	agent.Fails("browser_type", args{"target": page.Ref(`"Prose"`), "text": "Hello"}, "NOT_ACTIONABLE", "is not a field")
	agent.Page.Has("heard.join()", "")

	agent.Type(page.Ref(`"Day"`), "2026-12-31", `Set textbox "Day"`)
	agent.Page.Has(`document.querySelector("input").value`, "2026-12-31")
}

func TestAClickThatABusyPageNeverCameToIsSaidNotToHaveHappened(t *testing.T) {
	t.Parallel()
	agent := rig.NewPerson(t).Agent(t, "--element-timeout-ms=100")
	released := make(chan bool)
	agent.Site.Handle("/held", rig.AnswerWhenClosed(released))
	ref := agent.Visit(busyOnArrival).Ref(`button "Pay"`)
	agent.Page.Eval(`setTimeout(() => { hit("stopping"); wait() }), 0`)
	rig.Eventually(t, "the page to be busy", func() bool { return len(agent.Site.Hits()) == 1 })
	agent.Fails("browser_click", args{"target": ref}, "TIMEOUT", "nothing was done")
	close(released)
	// A click that was still coming would be ahead of this timer.
	agent.Page.Until("window.isFree && await new Promise((done) => setTimeout(done, 200, true))")
	agent.Site.WasHit("stopping")
}
