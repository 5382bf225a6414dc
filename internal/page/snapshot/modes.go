package snapshot

import (
	"slices"
	"strconv"
	"strings"
)

// Interactive returns the page with only its controls, and the named or landmark nodes that they lie in.
func (p *Page) Interactive() *Page {
	return p.pruned(func(node *Node, kept []*Node) bool {
		return node.Control || node.Unread != "" || node.Medium != "" || node.hasState("scrollable") || len(kept) > 0 && (isLandmark(node) || node.Name != "")
	})
}

// Outline returns the page with only its headings and landmarks, each landmark with a count of its controls.
func (p *Page) Outline() *Page {
	return p.pruned(func(node *Node, _ []*Node) bool {
		if !isLandmark(node) && !node.hasState("scrollable") {
			return node.Role == "heading"
		}
		controls := 0
		walk(node.Children, func(inner *Node) {
			if inner.Control {
				controls++
			}
		})
		if node.Role == "table" || node.Role == "grid" || node.Role == "list" {
			node.States = append(slices.Clip(node.States), "items="+strconv.Itoa(len(node.Children)))
		}
		if controls > 0 {
			node.States = append(slices.Clip(node.States), "controls="+strconv.Itoa(controls))
		}
		return true
	})
}

// pruned lifts the children of each node that keep refuses into its place. keep is given a copy, which still has its
// own children, and those of its descendants that were kept.
func (p *Page) pruned(keep func(node *Node, kept []*Node) bool) *Page {
	var prune func([]*Node) []*Node
	prune = func(nodes []*Node) (out []*Node) {
		for _, original := range nodes {
			node, kept := *original, prune(original.Children)
			if !keep(&node, kept) {
				out = append(out, kept...)
				continue
			}
			node.Children = kept
			out = append(out, &node)
		}
		return out
	}
	page := *p
	page.Nodes = prune(p.Nodes)
	return &page
}

var landmarks = strings.Fields("alertdialog article banner complementary contentinfo dialog feed form grid iframe list main menu " +
	"menubar navigation region search table tablist tabpanel toolbar tree treegrid")

func isLandmark(node *Node) bool { return slices.Contains(landmarks, node.Role) }
