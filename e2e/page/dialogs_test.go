package page

import (
	"testing"

	"offstage/e2e/rig"
)

const asking = `<button onclick="hit(confirm('Delete?\nReally')); this.after('Asked')">Confirm</button>
	<button onclick="hit(prompt('Name?', 'Default'))">Prompt</button> <button onclick="alert('Saved'); hit('after alert')">Alert</button>`

func TestWithoutTheDebuggerDialogsAreAnsweredAsArmed(t *testing.T) {
	modes := []rig.Mode{rig.Hidden, rig.Visible}
	rig.InModes(t, modes, func(_ *testing.T, agent *rig.Agent) {
		agent.Visit(asking)
		agent.Click("text=Confirm", `Dialog (confirm) "Delete?\nReally" was dismissed`, "browser_handle_dialog with accept")
		agent.OK("browser_handle_dialog", args{"action": "accept"}, "The next one will be accepted")
		agent.Click("text=Confirm", "was accepted")
		agent.Click("text=Confirm", "was dismissed")
		agent.OK("browser_handle_dialog", args{"action": "accept", "text": "Kim"})
		agent.Click("text=Prompt")
		agent.OK("browser_handle_dialog", args{"action": "accept"})
		agent.Click("text=Prompt")
		agent.Click("text=Alert", `Dialog (alert) "Saved"`)
		agent.Site.WasHit("false", "true", "false", "Kim", "Default", "after alert")
		agent.NeverAttached()
	})
}

func TestADialogBetweenCallsOrOnLoadIsReported(t *testing.T) {
	agent := rig.Begin(t)
	agent.Visit(`<script>alert("On load")</script>Loaded`).Says(`"On load"`, "Loaded")
	agent.Page.Has(`confirm("In between")`, false)
	agent.OK("browser_snapshot", nil, `"In between" was dismissed`)
}

func TestWithTheDebuggerADialogIsHeld(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t, "--debugger=always")
	agent.Visit(asking)
	agent.Click("text=Confirm", `Dialog (confirm) "Delete?\nReally" is open`)
	agent.Fails("browser_snapshot", nil, "DIALOG_OPEN", "browser_handle_dialog")
	agent.Site.WasHit()
	agent.OK("browser_handle_dialog", args{"action": "accept"}, "was accepted", "Asked")
	agent.Click("text=Prompt", "is open")
	agent.OK("browser_handle_dialog", args{"action": "accept", "text": "Kim"})
	agent.OK("browser_handle_dialog", args{"action": "dismiss"})
	agent.Click("text=Confirm", "was dismissed")
	agent.Click("text=Alert", "is open")
	agent.OK("browser_navigate", args{"action": "reload"}, `"Saved" was closed`)
	agent.Site.WasHit("true", "Kim", "false", "after alert")
	person.Page(t).Has(`noticed.filter((type) => type !== "resize")`, []string{})
}

func TestBeforeUnload(t *testing.T) {
	t.Parallel()
	const guarded = `<input aria-label="Draft"><a href="/away">Leave</a><script>
		addEventListener("beforeunload", (event) => document.querySelector("input").value && event.preventDefault());
	</script>`
	for _, debugger := range []string{"auto", "always"} {
		t.Run("debugger "+debugger, func(t *testing.T) {
			t.Parallel()
			person := rig.NewPerson(t)
			agent := person.Agent(t, "--debugger="+debugger)
			agent.Site.Serve("/away", "Away")
			draft := func() {
				agent.Visit(guarded)
				agent.Click("input")
				agent.Type("input", "unsaved")
			}
			refused := func(reply rig.Reply) {
				reply.Says("beforeunload")
				agent.Page.Has(`document.querySelector("input").value`, "unsaved")
			}
			draft()
			away := args{"url": agent.Site.URL("/away")}
			if debugger == "always" {
				refused(agent.Fails("browser_tabs", args{"action": "close"}, "DIALOG_OPEN"))
				refused(agent.Fails("browser_navigate", away, "DIALOG_OPEN"))
				agent.OK("browser_handle_dialog", args{"action": "accept"}, "Away")
				draft()
			} else {
				refused(agent.Fails("browser_tabs", args{"action": "close"}, "NOT_ACTIONABLE", "force"))
				refused(agent.Fails("browser_navigate", away, "NAVIGATION_FAILED", "handleBeforeUnload"))
			}
			agent.OK("browser_navigate", args{"url": agent.Site.URL("/away"), "handleBeforeUnload": "accept"}, "Away", "was accepted")

			draft()
			if debugger == "always" {
				agent.Click("text=Leave", "Dialog (beforeunload) is open")
				agent.Fails("browser_snapshot", nil, "DIALOG_OPEN")
				refused(agent.OK("browser_handle_dialog", args{"action": "dismiss"}))
				agent.Click("text=Leave", "is open")
				agent.OK("browser_handle_dialog", args{"action": "accept"}, "Away")
			} else {
				refused(agent.Click("text=Leave", "was dismissed"))
				agent.OK("browser_handle_dialog", args{"action": "accept"})
				agent.Click("text=Leave", "Away")
			}
			draft()
			agent.OK("browser_tabs", args{"action": "close", "force": true})
			rig.Eventually(t, "the tab to close", func() bool { return !agent.Page.IsOpen() })
			person.Page(t).Has(`noticed.filter((type) => type !== "resize")`, []string{})
		})
	}
}

func TestThePersonsOwnDialogsStayTheirs(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t)
	agent.Site.Serve("/", asking)
	page := person.Opens(t, agent.Site.URL("/"))
	agent.OK("browser_tabs", args{"action": "select", "tab": rig.HandleOf(agent, agent.Site.URL("/"))})
	agent.Click("text=Confirm", "was dismissed")

	// Chrome's own dialog shows, and only answering it lets the page go on.
	page.Session(func(call func(string, args, any)) {
		call("Page.enable", nil, nil)
		call("Runtime.evaluate", args{"expression": `document.activeElement.blur(); setTimeout(() => hit("theirs: " + confirm("Theirs?")))`}, nil)
		rig.Eventually(t, "the person's answer", func() bool {
			person.Xdotool(t, "key", "Return")
			return len(agent.Site.Hits()) == 2
		})
	})
	agent.Site.WasHit("false", "theirs: true")
	agent.OK("browser_snapshot", nil).Omits("Theirs")
}
