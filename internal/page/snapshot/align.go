package snapshot

import (
	"hash/maphash"
	"maps"
	"slices"
	"sort"
	"strings"

	"offstage/internal/wire"
)

const (
	unpaired = -1
	// sameStart is how many bytes two long texts must begin with alike to be one text that has changed.
	sameStart = 100
)

// pairing says which of the nodes before each node after is.
type pairing struct {
	before, after []*Node
	// was has an index into before for each node of after.
	was     []int
	isTaken []bool
	left    int
	// crossed are the nodes after that have gone under another heading or were handled, if they are few enough to be one card.
	crossed map[int]bool
	// level is that of the headings that were crossed.
	level string
	// retitled are the nodes after that are paired only as landmarks, since their text has changed.
	retitled map[int]bool
}

// align pairs two lists of siblings: first by what is the same element, then by what reads the same, as a part that was
// rebuilt does, and last by what is alike enough to compare inside.
func (d *differ) align(before, after []*Node) *pairing {
	p := &pairing{before: before, after: after, was: slices.Repeat([]int{unpaired}, len(after)), isTaken: make([]bool, len(before))}
	p.left = min(len(before), len(after))
	d.pairRecycled(p)
	pairUnique(p, sameElement)
	rebuilt := func(n *Node) (uint64, bool) { return d.signature(n), !d.survives(n) }
	pairUnique(p, rebuilt)
	pairBeside(p, rebuilt)
	pairInOrder(p, rebuilt)
	d.partAcrossCards(p)
	pairUnique(p, func(n *Node) (string, bool) {
		return likeness(n), likeness(n) != "" && !d.survives(n) && !d.isOfOtherCard[n]
	})
	return p
}

func sameElement(n *Node) (string, bool) {
	ref := n.firstRef()
	return n.Role + ref, ref != ""
}

// likeness is equal for two nodes that are one thing in two states. It is empty if the node's line is all that it is.
func likeness(n *Node) string {
	switch {
	case len(n.Name) > briefly.prose:
		return n.Role + n.Name[:sameStart]
	case n.Children != nil || (n.Control || n.Value != "") && n.Name != "" && !n.isProse:
		return n.Role + " " + n.label()
	}
	return ""
}

func (p *pairing) pair(before, after int) {
	p.was[after], p.isTaken[before] = before, true
	p.left--
}

// byKey lists the indices of the nodes that are still single.
func byKey[K comparable](nodes []*Node, isPaired func(int) bool, key func(*Node) (K, bool)) map[K][]int {
	indices := map[K][]int{}
	for i, node := range nodes {
		if isPaired(i) {
			continue
		}
		if k, ok := key(node); ok {
			indices[k] = append(indices[k], i)
		}
	}
	return indices
}

func pairKeys[K comparable](p *pairing, key func(*Node) (K, bool), mustBeUnique bool) {
	if p.left == 0 {
		return
	}
	before := byKey(p.before, func(i int) bool { return p.isTaken[i] }, key)
	for k, after := range byKey(p.after, func(i int) bool { return p.was[i] != unpaired }, key) {
		if mustBeUnique && (len(after) > 1 || len(before[k]) > 1) {
			continue
		}
		for i := range min(len(after), len(before[k])) {
			p.pair(before[k][i], after[i])
		}
	}
}

func pairUnique[K comparable](p *pairing, key func(*Node) (K, bool)) { pairKeys(p, key, true) }

func pairInOrder[K comparable](p *pairing, key func(*Node) (K, bool)) { pairKeys(p, key, false) }

// pairBeside spreads from the pairs and the ends to equal neighbours, as in Heckel's algorithm. Of many Buy buttons, the
// new one is then the one after the new heading.
func pairBeside[K comparable](p *pairing, key func(*Node) (K, bool)) {
	try := func(before, after int) {
		if before < 0 || before >= len(p.before) || p.isTaken[before] || p.was[after] != unpaired {
			return
		}
		old, isOldFree := key(p.before[before])
		if now, isFree := key(p.after[after]); isOldFree && isFree && old == now {
			p.pair(before, after)
		}
	}
	last := len(p.after) - 1
	for i := 0; i <= last && p.left > 0; i++ {
		if i == 0 {
			try(0, 0)
		} else if p.was[i-1] != unpaired {
			try(p.was[i-1]+1, i)
		}
	}
	for i := last; i >= 0 && p.left > 0; i-- {
		if i == last {
			try(len(p.before)-1, last)
		} else if p.was[i+1] != unpaired {
			try(p.was[i+1]-1, i)
		}
	}
}

func isInOrder(pairs []int) bool {
	return slices.IsSorted(slices.DeleteFunc(slices.Clone(pairs), func(was int) bool { return was == unpaired }))
}

// outOfOrder returns the fewest nodes after whose moving explains the new order. Only those count that can be told apart.
func (d *differ) outOfOrder(p *pairing) map[int]bool {
	p.pairRetitled()
	defer p.partRetitled()
	if isInOrder(p.was) {
		return nil
	}
	if crossed, level := p.crossingHeadings(); len(crossed) <= maxPeriod {
		p.crossed, p.level = crossed, level
		p.partCounts()
	}
	if len(p.crossed) == 0 {
		p.crossed = p.runAround(d.hints.moved)
	}
	alike := map[uint64]int{}
	for _, node := range p.after {
		alike[d.signature(node)]++
	}
	// tails has the last index of the longest rising run of each length, and previous the way back along that run.
	var tails []int
	previous, moved := map[int]int{}, map[int]bool{}
	for i, was := range p.was {
		if was == unpaired {
			continue
		}
		ref := p.after[i].firstRef()
		if isSame := ref != "" && ref == p.before[was].firstRef(); !isSame && alike[d.signature(p.after[i])] > 1 {
			continue
		}
		if p.crossed[i] {
			moved[i] = true
			continue
		}
		length := sort.Search(len(tails), func(k int) bool { return p.was[tails[k]] > was })
		moved[i], previous[i] = true, unpaired
		if length > 0 {
			previous[i] = tails[length-1]
		}
		if length == len(tails) {
			tails = append(tails, i)
		}
		tails[length] = i
	}
	for _, last := range tails[max(0, len(tails)-1):] {
		for i := last; i != unpaired; i = previous[i] {
			delete(moved, i)
		}
	}
	// The numbers of a ranking stay where they are.
	maps.DeleteFunc(moved, func(i int, _ bool) bool { return p.retitled[i] || isValue(p.after[i]) && p.was[i] == i })
	if only := slices.Collect(maps.Keys(moved)); len(only) == 1 && p.hasPassedText(only[0]) {
		return map[int]bool{only[0] + 1: true}
	}
	return moved
}

// hasPassedText reports whether a control has only changed places with a text. A message moves more often than a field does.
func (p *pairing) hasPassedText(i int) bool {
	return !p.crossed[i] && p.after[i].Control && i+1 < len(p.after) && p.after[i+1].Role == wire.TextRole &&
		p.was[i] > 0 && p.was[i+1] == p.was[i]-1
}

// crossingHeadings returns the nodes after that lie under another heading than they did. On a board without roles, the
// card has moved and its column's heading has not, even where the opposite takes fewer moves. The highest headings count,
// and only if they have kept their own order.
func (p *pairing) crossingHeadings() (map[int]bool, string) {
	byLevel := byKey(p.after, func(i int) bool { return p.was[i] == unpaired }, headingLevel)
	if titles := p.retitledTexts(); len(titles) > 1 {
		byLevel[plainTitles] = titles
	}
	// A page's title lies above its columns, and nothing crosses it.
	for _, level := range slices.Sorted(maps.Keys(byLevel)) {
		now := byLevel[level]
		var was []int
		for _, i := range now {
			was = append(was, p.was[i])
		}
		if !slices.IsSorted(was) {
			return nil, ""
		}
		crossed := map[int]bool{}
		for i, before := range p.was {
			if before != unpaired && sort.SearchInts(now, i) != sort.SearchInts(was, before) {
				crossed[i] = true
			}
		}
		if len(crossed) > 0 {
			return crossed, level
		}
	}
	return nil, ""
}

// signature is equal for two subtrees that read the same but for their refs.
func (d *differ) signature(n *Node) uint64 {
	signature, ok := d.signatures[n]
	if !ok {
		signature = maphash.Comparable(d.seed, n.content())
		for _, child := range unwrapped(n.Children) {
			signature = maphash.Comparable(d.seed, [2]uint64{signature, d.signature(child)})
		}
		d.signatures[n] = signature
	}
	return signature
}

// content is all of a node's own line but its ref.
type content struct {
	role, name, states, value, placeholder, unread string
	length                                         int
}

func (n *Node) content() content {
	return content{n.Role, n.Name, strings.Join(n.States, " "), n.Value, n.Placeholder, n.Unread, n.Length}
}

// firstRef identifies a node that has no ref of its own by the first thing in it that has.
func (n *Node) firstRef() string {
	ref := n.Ref
	for i := 0; ref == "" && i < len(n.Children); i++ {
		ref = n.Children[i].firstRef()
	}
	return ref
}

// unwrapped lifts the children of a node that is only a state. Every modal wraps the page in one, which is no news.
func unwrapped(nodes []*Node) []*Node {
	isWrapper := func(n *Node) bool { return n.Role == "generic" && n.Ref == "" && n.Name == "" }
	if !slices.ContainsFunc(nodes, isWrapper) {
		return nodes
	}
	var lifted []*Node
	for _, node := range nodes {
		if isWrapper(node) {
			lifted = append(lifted, unwrapped(node.Children)...)
		} else {
			lifted = append(lifted, node)
		}
	}
	return lifted
}
