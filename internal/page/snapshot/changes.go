package snapshot

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"offstage/internal/page/target"
	"offstage/internal/reply"
)

const (
	// maxRemoved is low because an agent can do nothing with what has gone.
	maxRemoved = 6
	// maxShare is how many lines one change may have before the others have had theirs, when not all fit.
	maxShare = 30
	// maxRenamed is how many rebuilt controls have their new refs told.
	maxRenamed = 6
)

var soundsLikeAnError = regexp.MustCompile(`(?i)\b(error|failed|invalid|could not|cannot|unable to|denied|declined|refused|rejected)\b`)

// Changes is how a page differs from when it was last seen, or what an action made of it.
type Changes struct {
	// Lines begin with + for what is new, ~ for what has changed or moved and - for what has gone.
	Lines   []string `json:"lines,omitzero"`
	Omitted int      `json:"omitted,omitzero"`
	// Replaced is a snapshot, given instead when there is a new document or no earlier look.
	Replaced *Rendering `json:"replaced,omitzero"`
	// Rebuilt counts the controls that read as they did but have new refs.
	Rebuilt int `json:"rebuilt,omitzero"`
	// Meanwhile are lines that the page's own work changed during an action, and any dialog or alert that came before it.
	Meanwhile []string `json:"meanwhile,omitzero"`
	// Untold counts the other changes that were not the action's. The next Diff lists them.
	Untold int `json:"untold,omitzero"`
	// Focus is what has the focus now, unless that is the page itself.
	Focus *target.Element `json:"-"`

	hasAltered, isInDoubt bool
	renamed               []renamed
}

// IsEmpty reports whether there is no change to tell, apart from those that aside tells.
func (c Changes) IsEmpty() bool { return c.Replaced == nil && len(c.Lines)+c.Omitted == 0 }

// AltersAControl reports whether something that has a ref, and was there before, is different.
func (c Changes) AltersAControl() bool { return c.hasAltered }

// IsInDoubt reports whether some of Meanwhile came during the action, and so may be its result after all.
func (c Changes) IsInDoubt() bool { return c.isInDoubt }

// Text lists the changes.
func (c Changes) Text() string {
	switch {
	case c.Replaced != nil:
		return c.Replaced.Text()
	case c.IsEmpty():
		return reply.Lines("No change since the last snapshot.", c.newRefs())
	case c.Omitted > 0:
		return reply.Lines(strings.Join(c.Lines, "\n"),
			fmt.Sprintf("… and %s; browser_snapshot shows the page.", reply.Count(c.Omitted, "more change")), c.newRefs())
	}
	return reply.Lines(strings.Join(c.Lines, "\n"), c.newRefs())
}

// aside tells what changed that was not the action's doing.
func (c Changes) aside() string {
	var lines []string
	if c.IsEmpty() {
		lines = append(lines, c.newRefs())
	}
	if len(c.Meanwhile) > 0 {
		lines = append(append(lines, "Meanwhile the page, probably by itself:"), c.Meanwhile...)
	}
	if c.Untold > 0 {
		lines = append(lines, fmt.Sprintf("Not the action's doing: %s, which browser_snapshot mode=diff lists.", reply.Count(c.Untold, "change")))
	}
	return reply.Lines(lines...)
}

func (c Changes) newRefs() string {
	if len(c.renamed) == 0 {
		return ""
	}
	if len(c.renamed) > maxRenamed {
		return fmt.Sprintf("%d controls were rebuilt the same, and have new refs.", len(c.renamed))
	}
	var pairs []string
	for _, control := range c.renamed {
		pairs = append(pairs, control.from+" is now "+control.to)
	}
	return "Rebuilt the same: " + strings.Join(pairs, ", ") + "."
}

// list writes the changes in at most room characters. If not all fit, the most pressing come first.
func list(changes []*change, room int, page *Page) (listed Changes) {
	var shown []*change
	gone, size := 0, 0
	for _, c := range changes {
		listed.hasAltered = listed.hasAltered || c.mark == altered && (c.node.Ref != "" || c.move != "")
		if c.mark == removed {
			if gone++; gone > maxRemoved {
				listed.Omitted++
				continue
			}
		}
		shown = append(shown, c)
		if size <= room {
			size += len(c.line()) + len(strings.Join(c.below, "\n")) + 2
		}
	}
	lines := slices.Repeat([]int{whole}, len(shown))
	if size > room {
		shown, lines = choose(shown, room, page)
	}
	total := 0
	for i, c := range shown {
		total += 1 + len(c.below)
		if lines[i] > 0 {
			listed.Lines = append(append(listed.Lines, c.line()), c.below[:min(len(c.below), lines[i]-1)]...)
		}
	}
	listed.Omitted += total - len(listed.Lines)
	return listed
}

type urgency int

const (
	inDialog urgency = iota
	isError
	ordinary
	hasGone
)

// choose orders the changes by urgency, and returns how many lines of each fit. Among the ordinary ones, those nearest
// to the input are chosen, and they stay in the order of the page.
func choose(changes []*change, room int, page *Page) ([]*change, []int) {
	changes = withPressingParts(changes)
	distances := page.distancesFromInput()
	urgencies := map[*change]urgency{}
	for _, c := range changes {
		urgencies[c] = c.urgency()
	}
	slices.SortStableFunc(changes, func(a, b *change) int { return cmp.Compare(urgencies[a], urgencies[b]) })
	byNeed := slices.Clone(changes)
	slices.SortStableFunc(byNeed, func(a, b *change) int {
		return cmp.Or(cmp.Compare(urgencies[a], urgencies[b]), cmp.Compare(distances[a.node], distances[b.node]))
	})

	given := map[*change]int{}
	for _, share := range []int{maxShare, whole} {
		for _, c := range byNeed {
			for given[c] < min(share, 1+len(c.below)) && room >= 0 {
				line := c.line()
				if given[c] > 0 {
					line = c.below[given[c]-1]
				}
				if room -= len(line) + 1; room >= 0 {
					given[c]++
				}
			}
		}
	}
	lines := make([]int, len(changes))
	for i, c := range changes {
		lines[i] = given[c]
	}
	return changes, lines
}

// withPressingParts adds a change for each dialog, alert or error that lies too deep in something new to be reached.
func withPressingParts(changes []*change) []*change {
	all := slices.Clone(changes)
	for _, c := range changes {
		if c.mark != added || len(c.below) < maxShare || isPressing(c.node) {
			continue
		}
		position := 0
		walk(c.node.Children, func(n *Node) {
			if position++; position >= maxShare && (isPressing(n) || n.looksLikeAnError) {
				part, _ := compare(nil, []*Node{n}, hints{})
				all = append(all, part...)
			}
		})
	}
	return all
}

func isDialog(n *Node) bool { return n.Role == "dialog" || n.Role == "alertdialog" || n.isInFront }

func isPressing(n *Node) bool { return isDialog(n) || n.Role == "alert" || n.hasState("invalid") }

func (c *change) urgency() urgency {
	if c.mark == removed {
		return hasGone
	}
	for at := (&place{c.node, c.place}); at != nil; at = at.outer {
		switch {
		case isDialog(at.node):
			return inDialog
		case isPressing(at.node) || at.node.Role == "status":
			return isError
		}
	}
	if c.node.looksLikeAnError || c.node.isProse && !isItem(c.node) && soundsLikeAnError.MatchString(c.node.Name) {
		return isError
	}
	return ordinary
}

// distancesFromInput counts the lines between each node and the one that had the input, or else the top of the page.
func (p *Page) distancesFromInput() map[*Node]int {
	distances, positions := map[*Node]int{}, map[string]int{}
	walk(p.Nodes, func(n *Node) {
		positions[n.Ref] = len(distances)
		distances[n] = len(distances)
	})
	origin := 0
	for _, ref := range slices.Backward(p.near) {
		if position, ok := positions[ref]; ok {
			origin = position
		}
	}
	for node, position := range distances {
		distances[node] = max(position-origin, origin-position)
	}
	return distances
}
