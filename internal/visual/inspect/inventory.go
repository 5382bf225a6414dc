package inspect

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

// A long list keeps both its ends: the commonest values are the design, and the rarest the mistakes.
const commonest, rarest = 14, 10

var kinds = []string{"fonts", "font sizes", "font weights", "text colours", "backgrounds", "spacing", "borders", "radii", "shadows"}

// Inventory is the values that a page is built from. It counts, and does not judge.
type Inventory wire.Inventory

// TakeInventory counts within an element or, without one, in the top frame.
func TakeInventory(ctx context.Context, tab *browser.Tab, within *target.Element) (Inventory, error) {
	scope := cmp.Or(within, &target.Element{})
	counted, err := wire.TakeInventory.In(ctx, tab, scope.Frame, scope.Ref)
	return Inventory(counted), err
}

// Text gives a line for each kind of value, the most used first.
func (in Inventory) Text() string {
	lines := []string{fmt.Sprintf("%s drawn, %d with text.", reply.Count(in.Elements, "element"), in.WithText)}
	for _, kind := range kinds {
		uses := in.Uses[kind]
		values := slices.SortedFunc(maps.Keys(uses), func(a, b string) int { return cmp.Or(uses[b]-uses[a], strings.Compare(a, b)) })
		for i, value := range values {
			values[i] = fmt.Sprintf("%s ×%d", reply.Plain(value, 80), uses[value])
		}
		if middle := len(values) - commonest - rarest; middle > 1 {
			values = slices.Replace(values, commonest, commonest+middle, fmt.Sprintf("… %d more …", middle))
		}
		if len(uses) > 0 {
			lines = append(lines, fmt.Sprintf("%s (%d): %s", kind, len(uses), strings.Join(values, "; ")))
		}
	}
	if in.Frames > 0 {
		lines = append(lines, fmt.Sprintf("Not counted: what is in %s. A target inside one counts there.", reply.Count(in.Frames, "iframe")))
	}
	return reply.Lines(lines...)
}
