package snapshot

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"
	"unicode"

	"offstage/internal/reply"
)

// maxMoves is how many siblings are each said to have moved. Beyond that, their new order is given.
const maxMoves = 3

type mark string

const (
	added   mark = "+"
	altered mark = "~"
	removed mark = "-"
)

// change is one thing that differs, with the lines that tell it.
type change struct {
	mark mark
	node *Node
	// place is where the node is, or was.
	place *place
	// was is what an altered node was, and move says where it has gone.
	was  *Node
	move string
	// where locates something new whose own line would not tell what it is.
	where string
	// below are the lines under its own, each with its mark.
	below []string
}

// place is a parent with its ancestors. The top of the page is nil.
type place struct {
	node  *Node
	outer *place
}

// renamed is a control that reads as it did, but is another element.
type renamed struct{ from, to string }

// hints are what the page or the action knows, and two trees cannot tell.
type hints struct {
	// moved is the ref of what had the input, if that was dragged or has left its place.
	moved string
	// rewritten are texts that were written over others.
	rewritten []string
}

// differ compares two trees. It looks inside a node only if a patch has not kept it.
type differ struct {
	before, after []*Node
	changes, gone []*change
	rebuilt       []renamed
	// previous is the sibling before each added node.
	previous map[*change]*Node
	hints    hints

	// isOfOtherCard has the nodes that read like one in the other tree, but belong to another card.
	isOfOtherCard map[*Node]bool

	seed       maphash.Seed
	signatures map[*Node]uint64
	// sides has a bit for each tree that a ref is in.
	sides map[string]int
}

// compare returns what is new or different in the order of the page, and then what has gone.
func compare(before, after []*Node, known hints) ([]*change, []renamed) {
	d := &differ{before: before, after: after, hints: known, seed: maphash.MakeSeed()}
	d.previous, d.signatures, d.isOfOtherCard = map[*change]*Node{}, map[*Node]uint64{}, map[*Node]bool{}
	d.siblings(before, after, nil)
	d.findMovesAcross()
	return append(d.changes, d.gone...), d.rebuilt
}

// survives reports whether the node's element is in both trees. Such a node is never paired with a look-alike.
func (d *differ) survives(n *Node) bool {
	ref := n.firstRef()
	if ref == "" {
		return false
	}
	if d.sides == nil {
		d.sides = map[string]int{}
		walk(d.before, func(n *Node) { d.sides[n.Ref] |= 1 })
		walk(d.after, func(n *Node) { d.sides[n.Ref] |= 2 })
	}
	return d.sides[ref] == 3
}

func (d *differ) siblings(before, after []*Node, at *place) {
	before, all := unwrapped(before), unwrapped(after)
	start := 0
	for start < min(len(before), len(all)) && before[start] == all[start] {
		start++
	}
	before, after = before[start:], all[start:]
	for len(before) > 0 && len(after) > 0 && before[len(before)-1] == after[len(after)-1] {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	pairs := d.align(before, after)
	pairs.partValues(d.wasRewritten)
	moved := d.outOfOrder(pairs)
	if len(moved)-len(pairs.crossed) > maxMoves {
		d.reordered(all, at)
		clear(moved)
	}
	hasMoveInside, whereIs := d.rowsWithMoves(pairs), d.locator(pairs, all, start, at)
	for i, node := range after {
		var previous *Node
		if start+i > 0 {
			previous = all[start+i-1]
		}
		switch was := pairs.was[i]; {
		case was == unpaired:
			c := &change{mark: added, node: node, place: at, where: whereIs(i)}
			d.changes, d.previous[c] = append(d.changes, c), previous
		case moved[i]:
			d.pair(before[was], node, at, "moved "+pairs.destination(i, all[:start+i]))
		case hasMoveInside[i]:
			d.pairByColumn(before[was], node, all, at)
		default:
			d.pair(before[was], node, at, "")
		}
	}
	for i, node := range before {
		if !pairs.isTaken[i] {
			d.gone = append(d.gone, &change{mark: removed, node: node, place: at})
		}
	}
}

func (d *differ) pair(was, node *Node, at *place, move string) {
	if move != "" || was != node && was.content() != node.content() {
		d.changes = append(d.changes, &change{mark: altered, node: node, was: was, place: at, move: move})
	} else {
		d.noteRenamed(was, node)
	}
	switch {
	case was == node:
	case isItem(node) && was.firstRef() != node.firstRef() && d.signature(was) == d.signature(node):
		d.renameInside(was, node)
	default:
		d.siblings(unsaidBy(node, was.Children), unsaidBy(was, node.Children), &place{node, at})
	}
}

func (d *differ) noteRenamed(was, node *Node) {
	if was.Ref != node.Ref && was.Ref != "" && node.Control {
		d.rebuilt = append(d.rebuilt, renamed{was.Ref, node.Ref})
	}
}

// renameInside takes two nodes that read the same.
func (d *differ) renameInside(was, node *Node) {
	before := unwrapped(was.Children)
	for i, child := range unwrapped(node.Children) {
		d.noteRenamed(before[i], child)
		d.renameInside(before[i], child)
	}
}

// unsaidBy leaves out the cells that a compact row's own line holds. A row becomes one as it loses its last control.
func unsaidBy(row *Node, cells []*Node) []*Node {
	if row.Role != "row" || !row.isProse {
		return cells
	}
	said := strings.Split(row.Name, " | ")
	return slices.DeleteFunc(slices.Clone(cells), func(n *Node) bool { return n.firstRef() == "" && slices.Contains(said, n.Name) })
}

func (d *differ) reordered(nodes []*Node, at *place) {
	c := &change{mark: altered, node: &Node{Role: "page"}, move: "reordered"}
	if at != nil {
		c.node, c.place = at.node, at.outer
	}
	for _, node := range nodes {
		c.below = append(c.below, "~   "+node.summary(briefly.name))
	}
	d.changes = append(d.changes, c)
}

// findMovesAcross joins what has gone from one parent to what is new in another, and writes the lines of all that is new.
func (d *differ) findMovesAcross() {
	origins := d.origins()
	hasMoved := map[*Node]bool{}
	originOf := func(n *Node) *Node {
		origin := cmp.Or(origins[n.Role+n.firstRef()], origins[d.signature(n)])
		if origin == nil || hasMoved[origin] || d.wasRewritten(n) || d.isOfOtherCard[n] {
			return nil
		}
		hasMoved[origin] = true
		return origin
	}
	found, gone := d.changes, d.gone
	d.changes, d.gone = nil, nil
	for _, c := range found {
		if c.mark != added {
			d.changes = append(d.changes, c)
		} else if origin := originOf(c.node); origin != nil {
			d.pair(origin, c.node, c.place, "moved to "+c.place.String()+", "+position(d.previous[c], "at"))
		} else {
			d.changes = append(d.changes, c)
			c.below = d.linesBelow(&place{c.node, c.place}, 1, originOf)
		}
	}
	// What is new inside something that has moved.
	for _, c := range d.changes {
		if c.mark == added && c.below == nil {
			c.below = d.linesBelow(&place{c.node, c.place}, 1, func(*Node) *Node { return nil })
		}
	}
	d.gone = append(slices.DeleteFunc(gone, func(c *change) bool { return hasMoved[c.node] }), d.gone...)
}

// origins has the nodes that have left their place, by role and ref. One with words and no ref is there by its signature.
func (d *differ) origins() map[any]*Node {
	origins := map[any]*Node{}
	for _, c := range d.gone {
		walk([]*Node{c.node}, func(n *Node) {
			if key := n.Role + n.firstRef(); key != n.Role && origins[key] == nil {
				origins[key] = n
			}
		})
		left := []*Node{c.node}
		// A list goes from a snapshot with its last item.
		if only := c.node.Children; len(only) == 1 && isItem(only[0]) {
			left = append(left, only[0])
		}
		for _, n := range left {
			if !isCell(n) && !isValue(n) && !d.survives(n) && strings.ContainsFunc(n.summaryText(), unicode.IsLetter) {
				origins[d.signature(n)] = n
			}
		}
	}
	return origins
}

func (d *differ) linesBelow(at *place, depth int, originOf func(*Node) *Node) (lines []string) {
	indent := strings.Repeat("  ", depth)
	for _, child := range unwrapped(at.node.Children) {
		var origin *Node
		if d.survives(child) || isItem(child) {
			origin = originOf(child)
		}
		if origin != nil {
			lines = append(lines, "~ "+indent+child.line()+" (moved here)")
			d.siblings(origin.Children, child.Children, &place{child, at})
			continue
		}
		lines = append(append(lines, "+ "+indent+child.line()), d.linesBelow(&place{child, at}, depth+1, originOf)...)
	}
	return lines
}

// String names the nearest parent that has a name, or else the nearest with a ref by how it begins.
func (p *place) String() string {
	const nearest = 3
	if p != nil && p.node.column != "" {
		return p.node.column + " in " + p.outer.node.summary(40)
	}
	var fallback *Node
	for at, distance := p, 0; at != nil && distance < nearest; at, distance = at.outer, distance+1 {
		if at.node.Name != "" {
			return at.node.summary(40)
		}
		if fallback == nil && at.node.Ref != "" {
			fallback = at.node
		}
	}
	if fallback == nil {
		return "the page itself"
	}
	return (&Node{Role: fallback.Role, Ref: fallback.Ref}).line()
}

// position takes the preposition for the start of a list.
func position(previous *Node, preposition string) string {
	if previous == nil {
		return preposition + " the start"
	}
	return "after " + previous.summary(40)
}

// summary is a node's line without states, with the text inside it for a name if it has none.
func (n *Node) summary(limit int) string {
	return (&Node{Role: n.Role, Name: reply.Clip(n.summaryText(), limit), Ref: n.Ref, isProse: n.isProse}).line()
}

func (n *Node) summaryText() string {
	const most = 8
	if n.Name != "" {
		return n.Name
	}
	var texts []string
	for _, child := range n.Children[:min(len(n.Children), most)] {
		if text := child.summaryText(); text != "" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, " | ")
}

// line is the change's first.
func (c *change) line() string {
	node := *c.node
	if c.was != nil {
		node.Name = from(node.Name, firstDifference(c.was.Name, node.Name), node.nameLimit(briefly))
		if node.Value = from(node.Value, firstDifference(c.was.Value, node.Value), briefly.value); node.Value != c.node.Value {
			node.Length = max(node.Length, len([]rune(c.node.Value)))
		}
	}
	if node.Name == "" && (c.was != nil && (c.move != "" || node.Ref == "") || c.mark == removed && isItem(c.node)) {
		node.Name = reply.Clip(node.summaryText(), 60)
	}
	if remark := cmp.Or(c.move, c.where); remark != "" {
		return string(c.mark) + " " + node.line() + " (" + remark + ")"
	}
	return string(c.mark) + " " + node.line()
}

// firstDifference is the stretch of now where it stops being what it was, or its start if it has not changed.
func firstDifference(was, now string) []int {
	at := 0
	for at < min(len(was), len(now)) && was[at] == now[at] {
		at++
	}
	if was == now {
		at = 0
	}
	return []int{at, at + lead}
}
