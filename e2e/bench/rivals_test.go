package bench

import (
	"image"
	"regexp"
	"strings"
	"testing"
	"time"

	"offstage/e2e/rig"
)

// driver is how an agent gets each piece of work from one tool. The strings that come back are the replies. An action
// asks for the page in the same call if the tool can do that.
type driver interface {
	jobDriver
	navigate(url string) string
	click(ref string) string
	fill(ref, text string) string
	fillAndEnter(ref, text string) string
	fillSignIn(userRef, passwordRef string) string
	// snapshot shows the page, and lookAgain is the cheapest snapshot for an agent that has seen the page before.
	snapshot() string
	lookAgain() string
	saveSnapshot(path string)
	// jpeg returns the bytes of a picture of the viewport.
	jpeg() []byte
	eval(expression string) string
	// refPattern finds the id of an element, given the pattern of its role and name.
	refPattern(element string) string
	// serverID is the process that stays between calls, and startAndList times a new MCP server until it has listed its tools.
	serverID() int
	startAndList() time.Duration
}

// traffic counts the calls that an agent has made, and the bytes of their replies.
type traffic struct{ calls, bytes int }

func (t *traffic) count(reply string) {
	t.calls++
	t.bytes += len(reply)
}

// rival is a tool in the race, with its own headed Chromium.
type rival struct {
	driver
	traffic
	t testing.TB
	// dir is where the tool may write files.
	dir string
	// person is set for Offstage alone, since the peers start their own browsers.
	person *rig.Person
	// seen is the last reply that showed the page.
	seen string
}

// contender is a column of the table. Its name is the one in the sub-benchmarks' names.
type contender struct {
	name, title string
	start       func(r *rival)
}

// Offstage comes first, and the peers follow.
var contenders = []contender{
	{"offstage", "Offstage", startOffstage},
	{"playwright", "Playwright MCP", startPlaywright},
	{"devtools", "DevTools MCP", startDevtools},
	{"agent-browser", "agent-browser", startAgentBrowser},
}

// until takes the reply to an action, and looks at the page again and again until a reply has shown the result. The
// result is text that the page made, so that a reply which only repeats the call's arguments does not pass.
func (r *rival) until(reply, result string) {
	r.t.Helper()
	const patience = 15 * time.Second
	giveUp := time.Now().Add(patience)
	for r.seen = reply; !strings.Contains(r.seen, result); r.seen = r.lookAgain() {
		if time.Now().After(giveUp) {
			r.t.Fatalf("no reply showed %q in %v. The last was:\n%.1000s", result, patience, r.seen)
		}
	}
}

// find returns the id of an element. It takes a snapshot only if the last reply did not show the element.
func (r *rival) find(element string) string {
	r.t.Helper()
	// A reply in JSON has a backslash before each quotation mark.
	pattern := regexp.MustCompile(r.refPattern(strings.ReplaceAll(regexp.QuoteMeta(element), `"`, `\\?"`)))
	if !pattern.MatchString(r.seen) {
		r.seen = r.snapshot()
	}
	match := pattern.FindStringSubmatch(r.seen)
	if match == nil {
		r.t.Fatalf("the snapshot has no %s:\n%.1000s", element, r.seen)
	}
	return match[1]
}

// viewport is the size of a page in the rig's window with no banner, which the peers are given too.
var viewport = image.Pt(1272, 769)
