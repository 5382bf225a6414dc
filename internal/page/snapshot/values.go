package snapshot

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"offstage/internal/wire"
)

var bareValue = regexp.MustCompile(`(?i)^(\PL*\d\PL*(\pL+\.?)?|yes|no|on|off)$`)

// isValue reports whether the node is a number with at most a unit, or a yes or no. Only its place gives it a meaning.
func isValue(n *Node) bool {
	return (n.Role == wire.TextRole || isCell(n)) && n.Ref == "" && n.Children == nil && bareValue.MatchString(n.Name)
}

// partValues undoes the pair of each value that stands where another stood, while another stands in its old place. A total
// that becomes what the subtotal was has not moved. It returns those values as they were.
func (p *pairing) partValues() (replaced []*Node) {
	if isInOrder(p.was) {
		return nil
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
			replaced = append(replaced, p.before[was])
			p.part(i)
		}
	}
	return replaced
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

// replacesSeveralValues reports whether the values that have gone are too many to tell where each new one stands.
func (p *pairing) replacesSeveralValues() bool {
	gone := 0
	for i, node := range p.before {
		if !p.isTaken[i] && isValue(node) {
			gone++
		}
	}
	return gone > 1
}

// betweenWords says which texts a new value stands beside. Either may be its label.
func betweenWords(siblings []*Node, at int) string {
	wordsAt := func(i int) string {
		if i < 0 || i >= len(siblings) || !slices.Contains([]string{wire.TextRole, "heading"}, siblings[i].Role) {
			return ""
		}
		if isValue(siblings[i]) || !strings.ContainsFunc(siblings[i].Name, unicode.IsLetter) {
			return ""
		}
		return siblings[i].summary(40)
	}
	switch before, after := wordsAt(at-1), wordsAt(at+1); {
	case before != "" && after != "":
		return "between " + before + " and " + after
	case before != "":
		return "after " + before
	case after != "":
		return "before " + after
	}
	return ""
}
