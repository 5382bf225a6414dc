package snapshot

import (
	"regexp"
	"slices"
	"strings"

	"offstage/internal/page/target"
	"offstage/internal/wire"
)

const (
	// maxUntold bounds what is kept for a page that never rests and is never asked about.
	maxUntold   = 200
	maxRestless = 1000
	// meanwhileChars is the room for the lines that were probably not the action's.
	meanwhileChars = 600
	// anyWords, with a slot, marks a ticker that changes more than its numbers.
	anyWords = "words in "
)

var digits = regexp.MustCompile(`\d+`)

// ownWork is what the frames' own timers, polls and loops changed during an action.
type ownWork struct {
	texts, refs map[string]bool
	// frames are the refs of iframes in which every change counts as that.
	frames map[string]bool
}

func newOwnWork() ownWork { return ownWork{map[string]bool{}, map[string]bool{}, map[string]bool{}} }

func (w ownWork) note(frame int, meanwhile *wire.Meanwhile) {
	if meanwhile == nil {
		return
	}
	for _, text := range meanwhile.Texts {
		w.texts[text] = true
	}
	for _, ref := range meanwhile.Refs {
		w.refs[target.Ref(frame, ref)] = true
	}
}

func (w ownWork) isInRestlessFrame(c *change) bool {
	for at := c.place; at != nil && len(w.frames) > 0; at = at.outer {
		if w.frames[at.node.Ref] {
			return true
		}
	}
	return false
}

func (w ownWork) explains(c *change) bool {
	if w.isInRestlessFrame(c) {
		return true
	}
	if len(w.texts)+len(w.refs) == 0 {
		return false
	}
	if w.refs[c.node.Ref] || c.was != nil && c.was.Value != c.node.Value && w.texts[c.node.Value] {
		return true
	}
	texts := strings.Split(c.node.summaryText(), " | ")
	if c.was != nil {
		old := strings.Split(c.was.summaryText(), " | ")
		texts = slices.DeleteFunc(texts, func(text string) bool { return slices.Contains(old, text) })
	}
	return len(texts) > 0 && !slices.ContainsFunc(texts, func(text string) bool { return !w.texts[text] })
}

// isReadout reports whether only the value has changed, of a field that nobody can type in. A script sets that without any
// mutation, so the frame cannot tell whose work it was.
func (c *change) isReadout() bool {
	if c.was == nil || c.move != "" || c.was.Name != c.node.Name || !slices.Equal(c.was.States, c.node.States) {
		return false
	}
	return c.node.hasState("readonly") || c.node.hasState("disabled")
}

// slot is the same for the changes of one kind of node in one part of the page.
func (c *change) slot() string {
	holder := ""
	for at := c.place; at != nil && holder == ""; at = at.outer {
		holder = at.node.Ref
	}
	return holder + " " + c.node.Role
}

// spot is the same for the changes of one ticker: its ref, the list that it feeds, or its words without their numbers.
func (c *change) spot() string {
	switch {
	case c.node.Ref != "" && c.mark == altered:
		return c.node.Ref
	case isItem(c.node):
		return c.slot()
	}
	return c.words()
}

func (c *change) words() string {
	return c.slot() + " " + digits.ReplaceAllString(c.node.summaryText(), "0")
}

// noteTickersOfWords notes the slots in which the page has changed more than numbers without any input.
func (s *lastSeen) noteTickersOfWords(earlier []*change) {
	gone := map[string]bool{}
	for _, c := range earlier {
		if c.mark == removed {
			gone[c.slot()], gone[c.words()] = true, true
		}
	}
	for _, c := range earlier {
		if c.mark == added && !gone[c.words()] && (gone[c.slot()] || isItem(c.node)) {
			s.restless[anyWords+c.slot()] = true
		}
	}
}

// isNews reports whether the change brings new words to a slot in which only numbers have changed without any input.
func (s *lastSeen) isNews(c *change) bool {
	return c.mark == added && !s.restless[c.words()] && !s.restless[anyWords+c.slot()]
}

// attribute tells the action's changes from the page's own. What the page's own work changed is left out only where the
// page has been seen to change without any input. Elsewhere that work may be drawing the action's result, so it is told.
func (s *lastSeen) attribute(earlier, during []*change, work ownWork) (caused, meanwhile, untold []*change) {
	if s.restless == nil || len(s.restless) > maxRestless {
		s.restless = map[string]bool{}
	}
	drifting := map[string]bool{}
	s.noteTickersOfWords(earlier)
	for _, c := range earlier {
		s.restless[c.spot()], s.restless[c.words()] = true, true
		if c.isReadout() {
			drifting[c.node.Ref] = true
		}
		if c.mark != removed && c.urgency() <= isError && c.node.Role != "status" && (c.mark == added || isPressing(c.node)) {
			meanwhile = append(meanwhile, c)
		} else {
			untold = append(untold, c)
		}
	}
	// A ticker of words is known by the line that it has replaced.
	vacated := map[string]bool{}
	for _, c := range during {
		if c.mark != added && work.isInRestlessFrame(c) {
			s.restless[c.spot()], s.restless[c.words()] = true, true
		} else if c.mark == removed && s.restless[c.spot()] && work.explains(c) {
			vacated[c.slot()] = true
		}
	}
	// A ticker's old line has gone from the page, but it is known by its new one.
	ticking := map[string]bool{}
	var ticks []*change
	for _, c := range during {
		switch {
		case c.isReadout() && drifting[c.node.Ref] && !work.explains(c):
			meanwhile = append(meanwhile, c)
		case !work.explains(c) && (c.mark != removed || !ticking[c.spot()] || isItem(c.node)):
			caused = append(caused, c)
			continue
		case !s.isNews(c) && (s.restless[c.spot()] || c.mark == added && vacated[c.slot()] && c.urgency() == ordinary):
			ticks = append(ticks, c)
		default:
			meanwhile = append(meanwhile, c)
		}
		ticking[c.spot()] = true
	}
	return caused, meanwhile, merged(untold, ticks)
}

// merged returns the earlier changes followed by the later, without those that a later one outdates or undoes.
func merged(earlier, later []*change) []*change {
	if len(earlier) == 0 {
		return later
	}
	last := map[string]*change{}
	for _, c := range later {
		last[c.identity()] = c
	}
	isUndone := map[*change]bool{}
	kept := slices.DeleteFunc(slices.Clone(earlier), func(c *change) bool {
		next := last[c.identity()]
		if next != nil && c.mark == added && next.mark == altered {
			return false
		}
		if next != nil && c.mark != altered && next.mark != altered && c.mark != next.mark {
			isUndone[next] = true
		}
		return next != nil
	})
	return append(kept, slices.DeleteFunc(slices.Clone(later), func(c *change) bool { return isUndone[c] })...)
}

func (c *change) identity() string {
	if c.node.Ref != "" {
		return c.node.Ref
	}
	return c.node.Role + " " + c.node.summaryText()
}
