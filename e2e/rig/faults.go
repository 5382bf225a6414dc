package rig

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// Fault is caused while the agent is idle, and again in the middle of a click whose handler has run and is stuck.
type Fault struct {
	Cause func(t testing.TB, agent *Agent)
	// Next matches what a call on the old tab says afterwards. If it is empty, the tab and its refs still work.
	Next string
}

// RelayOf returns the id of the relay's process, which names its socket.
func RelayOf(t testing.TB, person *Person) (id int) {
	_, err := fmt.Sscanf(filepath.Base(person.Dir().Sockets()[0]), "%d.sock", &id)
	Must(t, err)
	return id
}

// Faults are the ways in which a link or a tab can be lost, by name.
var Faults = map[string]Fault{
	"the relay is killed": {Cause: func(t testing.TB, agent *Agent) {
		id := RelayOf(t, agent.Person)
		if relay, err := os.FindProcess(id); err != nil || relay.Kill() != nil {
			t.Fatal("the relay could not be killed")
		}
		Eventually(t, "the relay to be gone", func() bool { return !slices.Contains(ProcessesWith(agent.Person.Dir().Binary()), id) })
	}},
	"the worker is stopped": {Cause: func(t testing.TB, agent *Agent) {
		agent.Person.Page(t).Session(func(call func(string, Args, any)) {
			call("ServiceWorker.enable", nil, nil)
			call("ServiceWorker.stopAllWorkers", nil, nil)
		})
	}},
	"the extension is reloaded": {Next: "TAB_GONE", Cause: func(t testing.TB, agent *Agent) {
		before := agent.Person.Dir().Sockets()[0]
		agent.Person.Worker(t).Eval("setTimeout(() => chrome.runtime.reload(), 50)")
		Eventually(t, "a new relay", func() bool {
			now := agent.Person.Dir().Sockets()
			return len(now) == 1 && now[0] != before
		})
	}},
	"the browser restarts": {Next: "TAB_GONE", Cause: func(t testing.TB, agent *Agent) {
		agent.Person.QuitBrowser()
		agent.Person.StartBrowser(t)
	}},
	"the tab is closed": {Next: "TAB_GONE", Cause: func(t testing.TB, agent *Agent) {
		agent.Page.Close()
		Eventually(t, "the tab to close", func() bool { return !agent.Page.IsOpen() })
	}},
	"the tab crashes": {Next: "RESTRICTED_PAGE: .*crashed", Cause: func(_ testing.TB, agent *Agent) { agent.Page.Crash() }},
}
