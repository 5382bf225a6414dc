package rig

import (
	"sync"
	"testing"
)

// Mode is a way in which an agent's tab can be run. The same story must hold in each.
type Mode string

// The modes.
const (
	Hidden     Mode = "hidden"
	NoDebugger Mode = "hidden without debugger"
	Advanced   Mode = "hidden in advanced mode"
	Visible    Mode = "visible"
	Websocket  Mode = "hidden over the websocket link"
)

// onStage is held by the test whose tab is in front in the browser that is kept for that.
var onStage sync.Mutex

// InEveryMode runs the story once in each mode, with an agent whose tab is still blank.
func InEveryMode(t *testing.T, story func(t *testing.T, agent *Agent)) {
	InModes(t, []Mode{Hidden, NoDebugger, Advanced, Visible, Websocket}, story)
}

// InModes is InEveryMode for some of them.
func InModes(t *testing.T, modes []Mode, story func(t *testing.T, agent *Agent)) {
	t.Parallel()
	for _, mode := range modes {
		t.Run(string(mode), func(t *testing.T) {
			var agent *Agent
			switch mode {
			case NoDebugger:
				agent = Begin(t, "--debugger=never")
			case Advanced:
				agent = Begin(t)
				agent.OK("browser_advanced_mode", Args{"enable": true})
			case Websocket:
				t.Parallel()
				agent = paired.get(t).Agent(t)
			case Visible:
				t.Parallel()
				onStage.Lock()
				t.Cleanup(onStage.Unlock)
				agent = stage.get(t).Agent(t)
				agent.OK("browser_tabs", Args{"action": "new"})
				agent.OK("browser_tabs", Args{"action": "show"})
			default:
				agent = Begin(t)
			}
			agent.Mode = mode
			story(t, agent)
		})
	}
}

// NeverAttached checks that the debugger has not been attached, unless the mode asked for it. A lease lingers for
// longer than a story takes.
func (a *Agent) NeverAttached() {
	a.t.Helper()
	if a.Mode != Advanced && a.Page.IsDebugged() {
		a.t.Fatal("the debugger is attached")
	}
}
