package snapshot

import (
	"cmp"
	"slices"
	"strings"

	"offstage/internal/page/target"
	"offstage/internal/wire"
)

// Node is one line of a snapshot, with those indented below it.
type Node struct {
	Role    string   `json:"role"`
	Name    string   `json:"name,omitzero"`
	Ref     string   `json:"ref,omitzero"`
	Control bool     `json:"control,omitzero"`
	States  []string `json:"states,omitzero"`
	Value   string   `json:"value,omitzero"`
	// Length is that of the whole value, if Value is only its start.
	Length      int        `json:"length,omitzero"`
	Placeholder string     `json:"placeholder,omitzero"`
	URL         string     `json:"url,omitzero"`
	Box         *wire.Rect `json:"box,omitzero"`
	// Unread is why an iframe's content is missing.
	Unread string `json:"unread,omitzero"`
	// Medium is what an iframe shows, if that is no page of text.
	Medium   wire.Medium `json:"medium,omitzero"`
	Children []*Node     `json:"children,omitzero"`

	frame int
	// isProse is set when Name is the text that the node holds, not a label for it.
	isProse bool
	// looksLikeAnError is set when the page styles the text as one.
	looksLikeAnError bool
	// isInFront is set on the outermost lines of a modal that has no role.
	isInFront bool
	// column names a cell that something may have moved to.
	column string
}

// build turns one frame's tree into a Page, and returns its iframes, which are still empty. The tree may be a patch to
// the branches before.
func build(frame int, tree wire.Tree, before []branch) (page *Page, iframes []*Node, err error) {
	page = &Page{URL: tree.URL, Title: tree.Title, Alerts: tree.Alerts, OffScreen: tree.OffScreen, View: tree.View, document: tree.Document}
	page.Dialogs, page.Partial, page.Medium = target.InFrame(frame, tree.Dialogs), target.InFrame(frame, tree.Partial), tree.Medium
	page.Tools, page.alertLines = tree.Tools, alertLines(tree)
	if tree.Medium == wire.PDF {
		tree.Nodes, tree.Before = nil, nil // They are only the shell of Chrome's viewer.
		tree.Version = 0
	}
	if tree.Focus != nil {
		page.Focus = &target.Element{Frame: frame, Element: *tree.Focus}
	}
	page.ownWork = newOwnWork()
	page.ownWork.note(frame, tree.Meanwhile)
	page.isAllOwnWork = tree.Meanwhile != nil && tree.Meanwhile.IsAll
	for _, ref := range tree.Near {
		page.near = append(page.near, target.Ref(frame, ref))
	}
	page.hints.rewritten = tree.Rewritten
	if tree.WasMoved {
		page.hints.moved = cmp.Or(page.near...)
	}
	earlier, b := builder{frame: frame}, builder{frame: frame}
	if tree.Before != nil {
		before = earlier.branches(tree.Before, before)
	}
	branches := b.branches(tree.Nodes, before)
	page.Nodes, page.atInput, page.iframesAtInput = nodesOf(branches), nodesOf(before), earlier.iframes
	if len(tree.Errors) > 0 {
		walk(page.Nodes, func(n *Node) { n.looksLikeAnError = n.isProse && slices.Contains(tree.Errors, n.Name) })
	}
	if tree.InFront != nil {
		markInFront(page.Nodes, frame, *tree.InFront)
	}
	page.bases = map[int]base{frame: {tree.Version, branches}}
	return page, b.iframes, cmp.Or(earlier.err, b.err)
}

func markInFront(nodes []*Node, frame int, lines wire.InFront) {
	refs := map[string]bool{}
	for _, ref := range lines.Refs {
		refs[target.Ref(frame, ref)] = true
	}
	walk(nodes, func(n *Node) { n.isInFront = refs[n.Ref] || n.Ref == "" && slices.Contains(lines.Texts, n.Name) })
}

// compact spends no line where one will do: on a node's only text, on a wrapper of one node, or on plain cells.
func compact(node *Node) *Node {
	if node.Name != "" || len(node.Children) == 0 {
		return node
	}
	only := node.Children[0]
	switch {
	case node.Role == "row" && !slices.ContainsFunc(node.Children, isRichCell):
		cells := make([]string, len(node.Children))
		for i, cell := range node.Children {
			cells[i] = cell.Name
		}
		node.Name, node.Children, node.isProse = strings.Join(cells, " | "), nil, true
	case len(node.Children) > 1:
	case only.Role == wire.TextRole:
		node.Name, node.Children, node.isProse = only.Name, nil, true
	case node.Ref == "" && node.States == nil && (node.Role == "listitem" || node.Role == "cell"):
		return only
	}
	return node
}

func isCell(n *Node) bool {
	return strings.HasSuffix(n.Role, "cell") || strings.HasSuffix(n.Role, "header")
}

func isRichCell(cell *Node) bool {
	return !isCell(cell) || cell.Control || cell.States != nil || cell.Children != nil
}

func walk(nodes []*Node, visit func(*Node)) {
	for _, node := range nodes {
		visit(node)
		walk(node.Children, visit)
	}
}
