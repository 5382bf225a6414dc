package transport

import (
	"syscall"
	"testing"
	"time"

	"offstage/e2e/rig"
)

// The pause outlasts the server's first greeting, and ends while the doctor is asking.
func TestABrowserThatIsSlowToAnswerIsStillReached(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t)
	relay := rig.RelayOf(t, person)
	rig.Must(t, syscall.Kill(relay, syscall.SIGSTOP))
	time.AfterFunc(2200*time.Millisecond, func() { _ = syscall.Kill(relay, syscall.SIGCONT) })
	agent.Visit(`<button onclick="hit(1)">Go</button>`)
	agent.Click("button")
	agent.Site.WasHit("1")
}
