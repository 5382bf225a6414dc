package snapshot

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"offstage/internal/wire"
)

// plainTitles is the level of titles that are no headings. It sorts after the levels of those that are.
const plainTitles = "~"

var (
	firstWords = regexp.MustCompile(`\pL[\pL\pM ]*`)
	bareCount  = regexp.MustCompile(`^\(?\d+( \pL+)?\)?$`)
)

func headingLevel(n *Node) (string, bool) { return strings.Join(n.States, " "), n.Role == "heading" }

// title is what stays of a column's title when its count changes.
func title(n *Node) string { return strings.TrimSpace(firstWords.FindString(n.Name)) }

// pairRetitled pairs each title whose count has changed with its old self, so that it shows what has moved past it.
func (p *pairing) pairRetitled() {
	if p.left == 0 || p.left == min(len(p.before), len(p.after)) {
		return
	}
	was := slices.Clone(p.was)
	pairInOrder(p, func(n *Node) ([2]string, bool) {
		level, isHeading := headingLevel(n)
		if !isHeading {
			return [2]string{}, false
		}
		return [2]string{level, title(n)}, true
	})
	pairUnique(p, func(n *Node) (string, bool) {
		if n.Role != wire.TextRole || !strings.ContainsFunc(n.Name, unicode.IsDigit) {
			return "", false
		}
		return title(n), title(n) != ""
	})
	p.retitled = map[int]bool{}
	for i := range was {
		if was[i] != p.was[i] {
			p.retitled[i] = true
		}
	}
	// A move changes two counts. One text alone is more likely to have moved itself.
	if texts := p.retitledTexts(); len(texts) == 1 {
		p.part(texts[0])
	}
}

func (p *pairing) retitledTexts() []int {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.retitled)), func(i int) bool { return p.after[i].Role != wire.TextRole })
}

// partRetitled lets the titles be told as any changed text is, by a new line and one that has gone.
func (p *pairing) partRetitled() {
	for i := range p.retitled {
		p.part(i)
	}
}

// partCounts undoes the pairs of counts that two columns have exchanged. Each stands directly below its heading.
func (p *pairing) partCounts() {
	isCount := func(nodes []*Node, i int) bool {
		return nodes[i].Role == wire.TextRole && bareCount.MatchString(nodes[i].Name) && (i == 0 || nodes[i-1].Role == "heading")
	}
	for i := range p.crossed {
		if isCount(p.after, i) && isCount(p.before, p.was[i]) {
			p.part(i)
		}
	}
}

// runAround returns the nodes after that have stayed together with the one that holds the ref, if their moving alone explains
// the new order. What had the input is then the card, even where moving a column's title would take fewer moves.
func (p *pairing) runAround(ref string) map[int]bool {
	start := slices.IndexFunc(p.after, func(n *Node) bool { return n.holds(ref) })
	if ref == "" || start < 0 || p.was[start] == unpaired {
		return nil
	}
	follows := func(i int) bool { return i > 0 && i < len(p.was) && p.was[i-1] != unpaired && p.was[i] == p.was[i-1]+1 }
	end := start + 1
	for follows(start) {
		start--
	}
	for follows(end) {
		end++
	}
	if end-start > maxPeriod || !isInOrder(slices.Concat(p.was[:start], p.was[end:])) {
		return nil
	}
	run := map[int]bool{}
	for i := start; i < end; i++ {
		run[i] = true
	}
	return run
}

func (n *Node) holds(ref string) bool {
	return n.Ref == ref || slices.ContainsFunc(n.Children, func(child *Node) bool { return child.holds(ref) })
}

func (p *pairing) part(after int) {
	p.isTaken[p.was[after]], p.was[after] = false, unpaired
	p.left++
	delete(p.retitled, after)
	delete(p.crossed, after)
}

// destination says where a node after has moved to among its siblings, given all of those that come before it.
func (p *pairing) destination(after int, earlier []*Node) string {
	if len(earlier) == 0 {
		return position(nil, "to")
	}
	previous := earlier[len(earlier)-1]
	// Only the first line of a card names its heading.
	if p.crossed[after] && !p.crossed[after-1] {
		for _, node := range slices.Backward(earlier) {
			if level, isHeading := headingLevel(node); !isHeading || level != p.level {
				continue
			}
			if node == previous {
				break
			}
			return "under " + node.summary(40) + ", " + position(previous, "to")
		}
	}
	return position(previous, "to")
}
