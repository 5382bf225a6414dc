package snapshot

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"offstage/internal/browser"
	"offstage/internal/page/target"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

const (
	// BriefChars bounds what an action or a navigation says of the page unasked.
	BriefChars = 3000
	// maxRemoved is low because an agent can do nothing with what has gone.
	maxRemoved = 6
)

// lastSeen is the whole page as the agent was last shown or told it.
type lastSeen struct{ page *Page }

// Remember makes a whole page the one that the next Diff starts from.
func Remember(tab *browser.Tab, page *Page) { browser.Local[lastSeen](tab).page = page }

// Baseline makes sure that the next Diff has a page to start from.
func Baseline(ctx context.Context, tab *browser.Tab) error {
	if browser.Local[lastSeen](tab).page != nil {
		return nil
	}
	page, err := Take(ctx, tab, Scope{})
	Remember(tab, page)
	return err
}

// Changes is how a page differs from when it was last seen.
type Changes struct {
	// Lines begin with + for what is new, ~ for what has changed and - for what has gone.
	Lines   []string `json:"lines,omitzero"`
	Omitted int      `json:"omitted,omitzero"`
	// Replaced is a snapshot, given instead when there is a new document or no earlier look.
	Replaced *Rendering `json:"replaced,omitzero"`
	// Focus is what has the focus now, unless that is the page itself.
	Focus *target.Element `json:"-"`

	hasAltered bool
}

// Diff reads the page from scratch and compares it with the last one seen, in at most limit characters.
func Diff(ctx context.Context, tab *browser.Tab, limit int) (Changes, error) {
	return newReader(tab, wire.Scope{}).diff(ctx, limit)
}

// Update is Diff after an action. It reads only the parts that have changed, within the action's own request.
type Update struct{ reader *reader }

// NewUpdate prepares to read the frames of the page last seen.
func NewUpdate(tab *browser.Tab) Update {
	r := newReader(tab, wire.Scope{Reuse: true})
	r.sent = map[int]wire.Future[wire.Tree]{}
	for _, frame := range append(slices.Collect(maps.Keys(r.bases)), wire.MainFrame) {
		r.sent[frame] = wire.Snapshot.Later(frame, r.scopeOf(frame, 0))
	}
	return Update{r}
}

// Reads are the steps to send with the action.
func (u Update) Reads() (reads []*wire.Pending) {
	for _, future := range u.reader.sent {
		reads = append(reads, future.Pending)
	}
	return reads
}

// Changes compares what the steps read with the page last seen. It reads any frame that they did not.
func (u Update) Changes(ctx context.Context) (Changes, error) { return u.reader.diff(ctx, BriefChars) }

func (r *reader) diff(ctx context.Context, limit int) (changes Changes, err error) {
	before := browser.Local[lastSeen](r.tab).page
	after, err := r.take(ctx, wire.MainFrame, 0)
	if err != nil {
		return Changes{}, err
	}
	Remember(r.tab, after)
	if before == nil || before.document != after.document {
		changes.Replaced = new(after.Render(limit))
	} else {
		changes = compare(before.Nodes, after.Nodes, cmp.Or(limit, whole)-footerRoom)
	}
	changes.Focus = after.Focus
	return changes, nil
}

// IsEmpty reports whether the snapshot is as it was.
func (c Changes) IsEmpty() bool { return c.Replaced == nil && len(c.Lines)+c.Omitted == 0 }

// AltersAControl reports whether something that has a ref, and was there before, is different.
func (c Changes) AltersAControl() bool { return c.hasAltered }

// Text lists the changes.
func (c Changes) Text() string {
	switch {
	case c.Replaced != nil:
		return c.Replaced.Text()
	case c.IsEmpty():
		return "No change since the last snapshot."
	case c.Omitted > 0:
		return reply.Lines(strings.Join(c.Lines, "\n"),
			fmt.Sprintf("… and %s; browser_snapshot shows the page.", reply.Count(c.Omitted, "more change")))
	}
	return strings.Join(c.Lines, "\n")
}

// entry is a line with its place in the tree.
type entry struct {
	node   *Node
	text   string
	parent int
}

// flatten leaves out the nodes in skipped, with all below them.
func flatten(nodes []*Node, skipped map[*Node]bool, parent int, into []entry) []entry {
	for _, node := range nodes {
		if skipped[node] {
			continue
		}
		if node.Role == "generic" && node.Ref == "" && node.Name == "" {
			into = flatten(node.Children, skipped, parent, into) // Every modal wraps the page in one, which is no news.
			continue
		}
		into = append(into, entry{node, node.line(), parent})
		into = flatten(node.Children, skipped, len(into)-1, into)
	}
	return into
}

// compare matches lines as multisets, which is linear and, since refs make most lines unique, nearly always exact.
// What it cannot see is a line that only moved, so it looks for those last.
func compare(beforeNodes, afterNodes []*Node, room int) Changes {
	beforeNodes, afterNodes = withoutCommonEnds(beforeNodes, afterNodes)
	shared := sharedNodes(beforeNodes, afterNodes)
	before, after := flatten(beforeNodes, shared, -1, nil), flatten(afterNodes, shared, -1, nil)
	isNew, isGone := unmatched(after, before), unmatched(before, after)
	refsBefore, refsAfter := refsOf(before), refsOf(after)

	var changes Changes
	add := func(line string) {
		if room -= len(line) + 1; room < 0 {
			changes.Omitted++
		} else {
			changes.Lines = append(changes.Lines, line)
		}
	}
	depths := map[int]int{}
	for i, e := range after {
		if !isNew[i] {
			continue
		}
		depth, isInNew := depths[e.parent]
		if isInNew {
			depth++
		}
		depths[i] = depth
		mark := "+ "
		if refsBefore[e.node.Ref] {
			mark, changes.hasAltered = "~ ", true
		}
		add(mark + strings.Repeat("  ", depth) + e.text)
	}

	hasLeft := func(i int) bool { return i >= 0 && isGone[i] && !refsAfter[before[i].node.Ref] }
	removed := 0
	for i, e := range before {
		if !hasLeft(i) || hasLeft(e.parent) {
			continue
		}
		if removed++; removed > maxRemoved {
			changes.Omitted++
		} else {
			add("- " + e.text)
		}
	}

	if changes.IsEmpty() {
		for _, e := range moved(flatten(beforeNodes, nil, -1, nil), flatten(afterNodes, nil, -1, nil)) {
			changes.hasAltered = true
			add("~ " + e.text + " (moved)")
		}
	}
	return changes
}

// withoutCommonEnds drops the nodes at the start and the end that a patch has kept.
func withoutCommonEnds(before, after []*Node) ([]*Node, []*Node) {
	for len(before) > 0 && len(after) > 0 && before[0] == after[0] {
		before, after = before[1:], after[1:]
	}
	for len(before) > 0 && len(after) > 0 && before[len(before)-1] == after[len(after)-1] {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	return before, after
}

// sharedNodes finds the other nodes that a patch has kept. Their lines need not be written to be compared.
func sharedNodes(before, after []*Node) map[*Node]bool {
	isShared := map[*Node]bool{}
	walk(before, func(node *Node) { isShared[node] = false })
	walk(after, func(node *Node) {
		if _, wasThere := isShared[node]; wasThere {
			isShared[node] = true
		}
	})
	return isShared
}

// unmatched marks the entries that others has no line left for.
func unmatched(entries, others []entry) []bool {
	left := make(map[string]int, len(others))
	for _, other := range others {
		left[other.text]++
	}
	marks := make([]bool, len(entries))
	for i, e := range entries {
		marks[i] = left[e.text] == 0
		left[e.text] = max(0, left[e.text]-1)
	}
	return marks
}

func refsOf(entries []entry) map[string]bool {
	refs := make(map[string]bool, len(entries))
	for _, e := range entries {
		refs[e.node.Ref] = e.node.Ref != ""
	}
	return refs
}

// moved returns the stretch in which two orders of the same lines differ, in its new order.
func moved(before, after []entry) []entry {
	start, end := 0, len(after)
	for start < end && before[start].text == after[start].text {
		start++
	}
	for start < end && before[end-1].text == after[end-1].text {
		end--
	}
	return after[start:end]
}
