package rig

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// ControlRoles are the roles that can be acted on.
var ControlRoles = strings.Fields("button link checkbox radio switch textbox searchbox combobox listbox option menuitem " +
	"menuitemcheckbox menuitemradio tab treeitem slider spinbutton")

// Chrome has roles of its own where ARIA has none.
var ariaRoles = map[string]string{"DisclosureTriangle": "button", "Date": "textbox", "InputTime": "textbox", "ColorWell": "textbox"}

// Control is a role with an accessible name.
type Control struct{ Role, Name string }

func (c Control) String() string { return c.Role + " " + strconv.Quote(c.Name) }

type accessibilityTree struct {
	controls []Control
	// elements has the backend id of each control's element.
	elements []int
	// texts are all its names, values and descriptions.
	texts []string
}

type accessibleNode struct {
	NodeID, ParentID string
	Ignored          bool
	Role             struct{ Value string }
	Name             struct {
		Value   string
		Sources []struct{ AttributeValue struct{ Value any } }
	}
	Value, Description struct{ Value any }
	BackendDOMNodeID   int
}

// Controls returns those in Chrome's own accessibility tree.
func (p *Page) Controls() []Control { return p.accessibilityTree().controls }

type frameTree struct {
	Frame       struct{ ID string }
	ChildFrames []frameTree
}

func (p *Page) accessibilityTree() (tree accessibilityTree) {
	p.Session(func(call func(string, Args, any)) {
		var top struct{ FrameTree frameTree }
		call("Page.getFrameTree", nil, &top)
		for frames := []frameTree{top.FrameTree}; len(frames) > 0; frames = append(frames[1:], frames[0].ChildFrames...) {
			var full struct{ Nodes []accessibleNode }
			call("Accessibility.getFullAXTree", Args{"frameId": frames[0].Frame.ID}, &full)
			tree.add(full.Nodes, call)
		}
	})
	return tree
}

func (t *accessibilityTree) add(nodes []accessibleNode, call func(string, Args, any)) {
	byID := map[string]accessibleNode{}
	for _, n := range nodes {
		byID[n.NodeID] = n
	}
	// The parts that Chrome draws inside a native select or picker are no elements that an agent could act on.
	isBuiltIn := func(n accessibleNode) bool {
		for at, ok := byID[n.ParentID]; ok; at, ok = byID[at.ParentID] {
			if at.Role.Value == "Date" || at.Role.Value == "InputTime" {
				return true
			}
		}
		var described struct{ Node struct{ LocalName string } }
		if n.Role.Value == "option" {
			call("DOM.describeNode", Args{"backendNodeId": n.BackendDOMNodeID}, &described)
		}
		return described.Node.LocalName == "option"
	}
	for _, n := range nodes {
		if n.Ignored {
			continue
		}
		t.texts = append(t.texts, n.Name.Value, fmt.Sprint(cmp.Or[any](n.Value.Value, ""), " ", cmp.Or[any](n.Description.Value, "")))
		// These are the titles and placeholders that a name outranks.
		for _, source := range n.Name.Sources {
			t.texts = append(t.texts, fmt.Sprint(cmp.Or[any](source.AttributeValue.Value, "")))
		}
		if role := cmp.Or(ariaRoles[n.Role.Value], n.Role.Value); slices.Contains(ControlRoles, role) && !isBuiltIn(n) {
			t.elements = append(t.elements, n.BackendDOMNodeID)
			t.controls = append(t.controls, Control{role, strings.Join(strings.Fields(n.Name.Value), " ")})
		}
	}
}
