package snapshot

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"offstage/internal/wire"
)

var bareValue = regexp.MustCompile(`^(([A-Z]{3}|(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\pL*) )?\PL*\d\PL*(\pL+\.?)?$|^(?i:yes|no|on|off)$`)

// isValue reports whether the node is a date, a number with at most a unit, or a yes or no. Only its place gives it a meaning.
func isValue(n *Node) bool {
	return (n.Role == wire.TextRole || isCell(n)) && n.Ref == "" && n.Children == nil && bareValue.MatchString(n.Name)
}

// wasRewritten reports whether the action wrote this text over another, so that it cannot have moved here.
func (d *differ) wasRewritten(n *Node) bool {
	return (n.Role == wire.TextRole || isCell(n)) && n.Ref == "" && slices.Contains(d.hints.rewritten, n.Name)
}

// partValues undoes the pair of each text that was written over another, and of each value that stands where another stood
// while another stands in its old place. A total that becomes what the subtotal was has not moved.
func (p *pairing) partValues(wasRewritten func(*Node) bool) {
	if isInOrder(p.was) {
		return
	}
	for i, was := range p.was {
		if was != unpaired && was != i && wasRewritten(p.after[i]) {
			p.part(i)
		}
	}
	labelBefore, countsBefore := valuesByLabel(p.before, func(i int) (int, bool) { return i, p.isTaken[i] })
	labelAfter, countsAfter := valuesByLabel(p.after, func(i int) (int, bool) { return p.was[i], p.was[i] != unpaired })
	pairs := slices.Clone(p.was)
	for i, now := range labelAfter {
		was := pairs[i]
		if was == unpaired {
			continue
		}
		old := labelBefore[was]
		keepsItsCaption := i+1 < len(p.after) && pairs[i+1] == was+1 && !isValue(p.after[i+1])
		isInOtherColumn := isCell(p.after[i]) && len(p.before) == len(p.after) && was != i
		if isInOtherColumn || old != now && countsBefore[old] == countsAfter[old] && !keepsItsCaption {
			p.part(i)
		}
	}
}

// valuesByLabel gives the label of each value, by its index, and the number of values under each label. A label is the last
// paired node before the value, and is known by its index among the nodes before.
func valuesByLabel(nodes []*Node, indexBefore func(int) (index int, isPaired bool)) (labels, counts map[int]int) {
	labels, counts = map[int]int{}, map[int]int{}
	label := unpaired
	for i, node := range nodes {
		if isValue(node) {
			labels[i] = label
			counts[label]++
		} else if index, isPaired := indexBefore(i); isPaired {
			label = index
		}
	}
	return labels, counts
}

// locator returns what says where a new node after stands, if its own line and the one that has gone leave that open.
// The nodes after begin at start among all of their siblings.
func (d *differ) locator(p *pairing, all []*Node, start int, at *place) func(after int) string {
	isReplacement := func(i int) bool {
		return p.left > 0 && p.was[i] == unpaired && (isValue(p.after[i]) || d.wasRewritten(p.after[i]))
	}
	isUnclear := sync.OnceValue(func() bool {
		replacements := 0
		for i := range p.after {
			if isReplacement(i) {
				replacements++
			}
		}
		gone := slices.Index(p.isTaken, false)
		return replacements > 1 || slices.ContainsFunc(all, func(n *Node) bool { return n.Name == p.before[gone].Name })
	})
	return func(i int) string {
		followsItsTitle := i > 0 && p.was[i-1] == unpaired && !isReplacement(i-1)
		switch {
		case at != nil && at.node.Role == "row" && len(p.before) == len(p.after):
			return "in " + cellOf(at, start+i)
		case !isReplacement(i):
			return ""
		case at != nil && isItem(at.node):
			return "in " + at.node.summary(40)
		case !followsItsTitle && isUnclear():
			return betweenWords(all, start+i)
		}
		return ""
	}
}

// betweenWords gives the words that come before a new value and directly after it. Either may be its label.
func betweenWords(siblings []*Node, at int) string {
	const reach = 5
	isLabel := func(n *Node) bool {
		return slices.Contains([]string{wire.TextRole, "heading", "link"}, n.Role) && !isValue(n) && strings.ContainsFunc(n.Name, unicode.IsLetter)
	}
	var sides []string
	for _, n := range slices.Backward(siblings[max(0, at-reach):at]) {
		if isLabel(n) {
			sides = append(sides, "after "+n.summary(40))
			break
		}
	}
	if at+1 < len(siblings) && isLabel(siblings[at+1]) {
		sides = append(sides, "before "+siblings[at+1].summary(40))
	}
	return strings.Join(sides, ", ")
}
