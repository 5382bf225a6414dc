package snapshot

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"offstage/internal/browser"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// BriefChars bounds what an action or a navigation says of the page unasked.
const BriefChars = 3000

// lastSeen is the whole page as it was last read for the agent.
type lastSeen struct {
	page *Page
	// untold are the changes up to then that no reply has listed, since no action caused them.
	untold []*change
	// restless has the spots at which the document has changed without any input.
	restless map[string]bool
}

// Remember makes a whole page, which the agent is shown, the one that the next Diff starts from.
func Remember(tab *browser.Tab, page *Page) {
	seen := browser.Local[lastSeen](tab)
	if page == nil || seen.page == nil || seen.page.document != page.document {
		seen.restless = nil
	}
	seen.page, seen.untold = page, nil
}

// Baseline makes sure that the next Diff has a page to start from.
func Baseline(ctx context.Context, tab *browser.Tab) error {
	if browser.Local[lastSeen](tab).page != nil {
		return nil
	}
	page, err := Take(ctx, tab, Scope{})
	Remember(tab, page)
	return err
}

// Diff reads the whole page and compares it with the last one seen, in at most limit characters.
func Diff(ctx context.Context, tab *browser.Tab, limit int) (Changes, error) {
	seen := *browser.Local[lastSeen](tab)
	after, changes, err := newReader(tab, wire.Scope{}).readAgain(ctx, limit)
	if err != nil || changes.Replaced != nil {
		return changes, err
	}
	found, rebuilt := compare(seen.page.Nodes, after.Nodes, hints{})
	return after.tell(merged(seen.untold, found), rebuilt, limit), nil
}

// Update is Diff after an action. It reads only the parts that have changed, within the action's own request.
type Update struct{ reader *reader }

// NewUpdate prepares to read the frames of the page last seen.
func NewUpdate(tab *browser.Tab) Update {
	r := newReader(tab, wire.Scope{Reuse: true, InputAt: int(time.Now().UnixMilli())})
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

// Changes returns what the action made of the page, from what the steps read. It reads any frame that they did not.
// What else changed goes into a note. dragged is the ref of what the action took elsewhere, if anything.
func (u Update) Changes(ctx context.Context, dragged string) (Changes, error) {
	seen := browser.Local[lastSeen](u.reader.tab)
	before, wasUntold := seen.page, seen.untold
	after, changes, err := u.reader.readAgain(ctx, BriefChars)
	if err != nil || changes.Replaced != nil {
		return changes, err
	}
	earlier, _ := compare(before.Nodes, after.atInput, hints{})
	during, rebuilt := compare(after.atInput, after.Nodes, hints{cmp.Or(dragged, after.hints.moved), after.hints.rewritten})
	caused, meanwhile, untold := seen.attribute(earlier, during, after.ownWork)
	aside := list(meanwhile, meanwhileChars, after)
	changes = after.tell(caused, rebuilt, BriefChars-len(strings.Join(aside.Lines, "\n")))
	if aside.Omitted > 0 {
		untold = append(untold, meanwhile...)
	}
	changes.Meanwhile, changes.Untold = aside.Lines, len(untold)
	changes.isInDoubt = slices.ContainsFunc(meanwhile, isAmong(during))
	// What the action's own lines outdate is not kept for later.
	kept := slices.DeleteFunc(merged(merged(wasUntold, untold), caused), isAmong(caused))
	seen.untold = kept[max(0, len(kept)-maxUntold):]
	after.atInput = nil
	reply.Note(ctx, "%s", changes.aside())
	return changes, nil
}

func isAmong(changes []*change) func(*change) bool {
	all := map[*change]bool{}
	for _, c := range changes {
		all[c] = true
	}
	return func(c *change) bool { return all[c] }
}

// readAgain reads the page and remembers it. If there is nothing to compare it with, the changes are a snapshot.
func (r *reader) readAgain(ctx context.Context, limit int) (after *Page, changes Changes, err error) {
	before := browser.Local[lastSeen](r.tab).page
	if after, err = r.take(ctx, wire.MainFrame, 0); err != nil {
		return nil, Changes{}, err
	}
	Remember(r.tab, after)
	if before == nil || before.document != after.document {
		changes = Changes{Replaced: new(after.Render(limit)), Focus: after.Focus}
	}
	return after, changes, nil
}

func (p *Page) tell(found []*change, rebuilt []renamed, limit int) Changes {
	changes := list(found, cmp.Or(limit, whole)-footerRoom, p)
	changes.Rebuilt, changes.renamed, changes.Focus = len(rebuilt), rebuilt, p.Focus
	return changes
}
