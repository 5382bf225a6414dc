package page

import (
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

var controlLine = regexp.MustCompile(`(?m)^ *- (\w+)(?: ("(?:[^"\\]|\\.)*"))? \[ref=.*$`)

func TestRolesAndNamesAgreeWithChrome(t *testing.T) {
	agent := rig.Begin(t)
	fixture, err := os.ReadFile("testdata/controls.html")
	if err != nil {
		t.Fatal(err)
	}
	var agreed, total int
	compare := func() {
		ours, chromes := snapshotControls(agent), agent.Page.Controls()
		total += max(len(ours), len(chromes))
		for _, control := range chromes {
			if i := slices.Index(ours, control); i >= 0 {
				ours = slices.Delete(ours, i, i+1)
				agreed++
			} else {
				t.Log("only Chrome has", control)
			}
		}
		t.Log("only we have", ours)
	}
	agent.Visit(string(fixture))
	compare()
	for _, app := range []string{"react", "vue", "mui", "radix"} {
		agent.VisitApp(app)
		compare()
	}
	t.Logf("%d of %d controls agree", agreed, total)
	if total < 100 || agreed*100 < total*98 {
		t.Errorf("%d of %d controls agree, which is under 98%%", agreed, total)
	}
}

func snapshotControls(agent *rig.Agent) (controls []rig.Control) {
	for _, line := range controlLine.FindAllStringSubmatch(agent.OK("browser_snapshot", nil).Text, -1) {
		name, _ := strconv.Unquote(line[2])
		if strings.Contains(line[0], "[unlabelled]") {
			name = "" // A guess, and marked as one.
		}
		if slices.Contains(rig.ControlRoles, line[1]) {
			controls = append(controls, rig.Control{Role: line[1], Name: name})
		}
	}
	return controls
}
