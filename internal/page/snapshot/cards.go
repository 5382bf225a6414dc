package snapshot

import "slices"

// pairRecycled pairs items by what they say, where a list keeps its elements and writes other items into them.
func (d *differ) pairRecycled(p *pairing) {
	if p.left < 2 && len(p.before) == len(p.after) {
		return
	}
	texts := map[string]string{}
	for _, n := range p.before {
		if key, hasRef := sameElement(n); hasRef && isItem(n) {
			texts[key] = n.summaryText()
		}
	}
	saysOtherwise := func(n *Node) bool {
		key, _ := sameElement(n)
		text, wasThere := texts[key]
		return wasThere && text != n.summaryText()
	}
	if len(texts) > 0 && slices.ContainsFunc(p.after, saysOtherwise) {
		pairUnique(p, func(n *Node) (uint64, bool) { return d.signature(n), isItem(n) })
	}
}

// partAcrossCards undoes the pair of a price or a Buy button that stood under a title that has gone, and stands under a new one.
// Cards without a role are one run of siblings.
func (d *differ) partAcrossCards(p *pairing) {
	if p.left == 0 {
		return
	}
	hasLostTitle := d.underLoneTitle(p.before, p.after, func(i int) bool { return p.isTaken[i] })
	hasNewTitle := d.underLoneTitle(p.after, p.before, func(i int) bool { return p.was[i] != unpaired })
	for i, was := range p.was {
		if was != unpaired && hasNewTitle[i] && hasLostTitle[was] && !d.survives(p.after[i]) {
			d.isOfOtherCard[p.before[was]], d.isOfOtherCard[p.after[i]] = true, true
			p.part(i)
		}
	}
}

// underLoneTitle tells, for each node, whether the title above it is missing from the others. A title is a line with words that
// no other line has. Where several headings or links are missing, only those are titles.
func (d *differ) underLoneTitle(nodes, others []*Node, isPaired func(int) bool) []bool {
	alike, wordsHere, wordsThere := map[uint64]int{}, map[string]int{}, map[string]int{}
	for _, n := range nodes {
		alike[d.signature(n)]++
		wordsHere[title(n)]++
	}
	for _, n := range others {
		wordsThere[title(n)]++
	}
	isTitle := func(n *Node) bool { return alike[d.signature(n)] == 1 && !isValue(n) && title(n) != "" }
	// A title whose count has changed is still there.
	isLone := func(i int) bool {
		return !isPaired(i) && (wordsHere[title(nodes[i])] != 1 || wordsThere[title(nodes[i])] != 1)
	}
	standsOut := func(n *Node) bool { return n.Role == "heading" || n.Role == "link" }
	loneHeadings := 0
	for i, n := range nodes {
		if standsOut(n) && isTitle(n) && isLone(i) {
			loneHeadings++
		}
	}
	under, end := make([]bool, len(nodes)), 0
	for i, n := range nodes {
		if !isTitle(n) || loneHeadings > 1 && !standsOut(n) {
			under[i] = i < end
		} else if end = 0; isLone(i) {
			end = i + maxPeriod
		}
	}
	return under
}
