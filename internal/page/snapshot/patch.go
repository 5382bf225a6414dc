package snapshot

import (
	"fmt"
	"slices"

	"offstage/internal/page/target"
	"offstage/internal/wire"
)

// branch is a node in the shape that its frame sent, which a later patch refers to. Its Node may be more compact.
type branch struct {
	node     *Node
	children []branch
}

// builder turns one frame's nodes, or its patch to earlier ones, into Nodes. What a patch keeps is shared, not copied.
type builder struct {
	frame int
	// iframes are still empty.
	iframes []*Node
	err     error
}

func (b *builder) branches(sent []*wire.Node, before []branch) []branch {
	branches := slices.Grow([]branch(nil), len(sent))
	for _, n := range sent {
		if n.From < 0 || n.Count < 0 || n.From == 0 && n.Count > 0 || n.From-1+max(n.Count, 1) > len(before) {
			b.err = fmt.Errorf("a snapshot's patch refers to node %d of %d", n.From, len(before))
			return nil
		}
		switch {
		case n.Count > 0:
			branches = append(branches, before[n.From-1:][:n.Count]...)
		case n.From > 0:
			branches = append(branches, b.branch(n, before[n.From-1].children))
		default:
			branches = append(branches, b.branch(n, nil))
		}
	}
	return branches
}

func (b *builder) branch(n *wire.Node, before []branch) branch {
	children := b.branches(n.Children, before)
	node := &Node{
		Role: n.Role, Name: n.Name, Control: n.Control, States: n.States, Value: n.Value, URL: n.URL, Box: n.Box,
		Length: n.Length, Placeholder: n.Placeholder,
		Children: nodesOf(children), frame: n.Frame, isProse: n.Role == wire.TextRole,
	}
	if n.Ref != 0 {
		node.Ref = target.Ref(b.frame, n.Ref)
	}
	if node.Role == "iframe" {
		b.iframes = append(b.iframes, node)
	}
	return branch{compact(node), children}
}

func nodesOf(branches []branch) []*Node {
	nodes := slices.Grow([]*Node(nil), len(branches))
	for _, branch := range branches {
		nodes = append(nodes, branch.node)
	}
	return nodes
}
