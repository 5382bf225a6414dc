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

var (
	controlRoles = strings.Fields("button link checkbox radio switch textbox searchbox combobox listbox option menuitem " +
		"menuitemcheckbox menuitemradio tab treeitem slider spinbutton")
	// Chrome has roles of its own where ARIA has none.
	ariaRoles   = map[string]string{"DisclosureTriangle": "button", "Date": "textbox", "InputTime": "textbox", "ColorWell": "textbox"}
	controlLine = regexp.MustCompile(`(?m)^ *- (\w+)(?: ("(?:[^"\\]|\\.)*"))? \[ref=.*$`)
)

func TestRolesAndNamesAgreeWithChrome(t *testing.T) {
	agent := rig.Begin(t)
	fixture, err := os.ReadFile("testdata/controls.html")
	if err != nil {
		t.Fatal(err)
	}
	var agreed, total int
	compare := func() {
		ours, chromes := snapshotControls(agent), chromeControls(agent.Page)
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

func snapshotControls(agent *rig.Agent) (controls []string) {
	for _, line := range controlLine.FindAllStringSubmatch(agent.OK("browser_snapshot", nil).Text, -1) {
		name, _ := strconv.Unquote(line[2])
		if strings.Contains(line[0], "[unlabelled]") {
			name = "" // A guess, and marked as one.
		}
		if slices.Contains(controlRoles, line[1]) {
			controls = append(controls, line[1]+" "+strconv.Quote(name))
		}
	}
	return controls
}

func chromeControls(page *rig.Page) (controls []string) {
	type node struct {
		NodeID, ParentID string
		Ignored          bool
		Role, Name       struct{ Value string }
		BackendDOMNodeID int
	}
	var tree struct{ Nodes []node }
	page.Session(func(call func(string, args, any)) {
		call("Accessibility.getFullAXTree", nil, &tree)
		parents := map[string]node{}
		for _, n := range tree.Nodes {
			parents[n.NodeID] = n
		}
		// The parts that Chrome draws inside a native select or picker are no elements that an agent could act on.
		isBuiltIn := func(n node) bool {
			for at, ok := parents[n.ParentID]; ok; at, ok = parents[at.ParentID] {
				if at.Role.Value == "Date" || at.Role.Value == "InputTime" {
					return true
				}
			}
			var described struct{ Node struct{ LocalName string } }
			call("DOM.describeNode", args{"backendNodeId": n.BackendDOMNodeID}, &described)
			return described.Node.LocalName == "option"
		}
		for _, n := range tree.Nodes {
			role := n.Role.Value
			if aria, ok := ariaRoles[role]; ok {
				role = aria
			}
			if !n.Ignored && slices.Contains(controlRoles, role) && !isBuiltIn(n) {
				controls = append(controls, role+" "+strconv.Quote(strings.Join(strings.Fields(n.Name.Value), " ")))
			}
		}
	})
	return controls
}
