// Package rtl compares a page with itself in the other direction, and reports only what should have changed and did not.
package rtl

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"offstage/internal/audit/findings"
	"offstage/internal/wire"
)

// In CSS pixels: what rounding may move a box by, and the least lopsidedness that anyone would notice.
const (
	tolerance   = 2
	lopsided    = 8
	lopsidedGap = 4
)

var (
	neverRTL = findings.Rule{ID: "never-rtl", Severity: findings.Serious, Title: "The page did not become right-to-left",
		Fix: "Set dir=rtl on the root for such a language, or give the trigger that this page switches by."}
	notMirrored = findings.Rule{ID: "not-mirrored", Severity: findings.Serious, Title: "A box stays on the same side",
		Fix: "Replace left, right, float and margin-left with inset-inline-start, inline-start and margin-inline-start."}
	reversedTwice = findings.Rule{ID: "reversed-twice", Severity: findings.Serious, Title: "A row is reversed twice, so it runs left to right again",
		Fix: "Drop row-reverse: a flex row follows the direction by itself."}
	newOverflow = findings.Rule{ID: "rtl-overflow", Severity: findings.Serious, Title: "Content overflows only right-to-left",
		Fix: "Use logical offsets. Hide things with clip-path, not far off to the left, which can now be scrolled to."}
	leftAligned = findings.Rule{ID: "text-left-aligned", Severity: findings.Moderate, Title: "Text is still aligned to the left",
		Fix: "Use text-align: start."}
	unflipped = findings.Rule{ID: "arrow-not-flipped", Severity: findings.Moderate, Title: "An arrow still points the same way",
		Fix: "If it means back or next, mirror it, as with :dir(rtl) { scale: -1 1 }."}
	physical = findings.Rule{ID: "physical-spacing", Severity: findings.Minor, Title: "Padding, a margin or a border stays on the same side",
		Fix: "Use padding-inline, margin-inline and border-inline."}
)

// CompareDirections compares the two directions. Its elements are those of the right-to-left page.
func CompareDirections(ltr, rtl wire.Sides) *findings.Report {
	report := &findings.Report{Tool: "audit_rtl"}
	switch {
	case len(ltr.Boxes) == 0 || len(rtl.Boxes) == 0:
		report.Gap("Nothing is visible, so nothing was compared.")
		return report
	case !isRTL(rtl):
		report.Warn("The page never became right-to-left, so nothing was compared and nothing passes.")
		report.Add(neverRTL, findings.Saying("Most of its text still has the direction ltr."))
		report.Gap("All of the layout.")
		return report
	case isRTL(ltr):
		report.Warn("The page was right-to-left in both loads, so nothing was compared and nothing passes. Give its left-to-right version as url.")
		report.Gap("All of the layout.")
		return report
	}

	c := comparison{report: report, before: byKey(ltr), after: byKey(rtl), explained: map[string]bool{}, aligned: map[string]bool{}}
	c.children = map[string][]wire.SidedBox{}
	for _, now := range rtl.Boxes {
		c.children[now.Parent] = append(c.children[now.Parent], now)
	}
	compared := 0
	for _, now := range rtl.Boxes {
		if was, ok := c.before[now.Key]; ok {
			compared++
			c.compare(was, now)
		}
	}
	c.pageOverflow(ltr, rtl)
	if unmatched := max(len(ltr.Boxes), len(rtl.Boxes)) - compared; unmatched*10 > compared {
		report.Gap("%d elements are in only one of the two loads, and were not compared.", unmatched)
	}
	if ltr.Cut || rtl.Cut {
		report.Gap("Only the first %d elements were measured. Give a target for the rest.", len(rtl.Boxes))
	}
	if rtl.Frames > 0 {
		report.Gap("What is in frames was not compared. Audit a frame by its own address.")
	}
	for _, check := range []struct {
		what string
		rule findings.Rule
	}{
		{"mirroring", notMirrored}, {"rows", reversedTwice}, {"overflow", newOverflow}, {"alignment", leftAligned},
		{"arrows", unflipped}, {"spacing", physical},
	} {
		report.PassUnless(check.what, check.rule)
	}
	report.Note("%d elements were compared. Those that the page keeps left-to-right, such as code, are left alone, "+
		"and so is what cannot be seen, such as a closed menu.", compared)
	return report
}

// isRTL goes by most of the text or, where there is none, by the outermost element.
func isRTL(page wire.Sides) bool {
	lead := 0
	for _, box := range page.Boxes {
		if box.HasText {
			lead += map[bool]int{true: 1, false: -1}[box.RTL]
		}
	}
	return lead > 0 || lead == 0 && page.Boxes[0].RTL
}

func byKey(page wire.Sides) map[string]wire.SidedBox {
	boxes := map[string]wire.SidedBox{}
	for _, box := range page.Boxes {
		boxes[box.Key] = box
	}
	return boxes
}

type comparison struct {
	report        *findings.Report
	before, after map[string]wire.SidedBox
	children      map[string][]wire.SidedBox
	// explained has the elements whose own fault is what keeps their children from mirroring.
	explained map[string]bool
	// aligned has those whose text-align has been reported.
	aligned map[string]bool
}

func (c comparison) add(rule findings.Rule, box wire.SidedBox, format string, args ...any) {
	c.report.Add(rule, findings.AtRef(wire.MainFrame, box.Ref, fmt.Sprintf(format, args...)))
}

func (c comparison) compare(was, now wire.SidedBox) {
	if was.Unseen && now.Unseen {
		return
	}
	parent, hasParent := c.after[now.Parent]
	isOffScreen := was.Gaps != nil && was.Outside.Left+was.Outside.Right > 0 && min(was.Gaps.Left, was.Gaps.Right) < -1000
	isInRTL := now.RTL && !hasParent || parent.RTL
	stays := isInRTL && !isOffScreen && was.Gaps != nil && now.Gaps != nil && isStuck(*was.Gaps, *now.Gaps, lopsided)
	if stays && !c.explained[now.Parent] {
		c.add(notMirrored, now, "it is %.0f px from the left and %.0f px from the right in both directions", now.Gaps.Left, now.Gaps.Right)
	}
	if !now.RTL || isOffScreen {
		return
	}
	if was.Row != "" && now.Row != "" && was.Row != now.Row {
		c.add(reversedTwice, now, "flex-direction goes from %s to %s", was.Row, now.Row)
		c.explained[now.Key] = true
	}
	if was.AlignsLeft && now.AlignsLeft && now.Slack > lopsided {
		c.explained[now.Key] = true
		c.alignment(now)
	}
	if was.Arrow != "" && was.Arrow == now.Arrow && c.after[now.Parent].Arrow == "" {
		c.add(unflipped, now, "")
	}
	if now.Clipped > was.Clipped+lopsidedGap {
		c.add(newOverflow, now, "it cuts off %.0f px more", now.Clipped-was.Clipped)
	}
	var spacings []string
	edges := map[string][2]wire.Pair{
		"padding": {was.Padding, now.Padding}, "margin": {was.Margin, now.Margin}, "border": {was.Border, now.Border},
	}
	for name, pairs := range edges {
		least := float64(lopsidedGap)
		if name == "border" {
			least = tolerance
		}
		if isStuck(pairs[0], pairs[1], least) && (name != "margin" || !stays && !c.isRowMirrored(now.Parent)) {
			spacings = append(spacings, fmt.Sprintf("%s is %.0f px on the left and %.0f px on the right", name, pairs[1].Left, pairs[1].Right))
		}
	}
	if slices.Sort(spacings); len(spacings) > 0 {
		c.add(physical, now, "%s", strings.Join(spacings, "; "))
	}
}

// isRowMirrored reports whether each of an element's children begins where it should, whichever side their margins are on.
func (c comparison) isRowMirrored(parent string) bool {
	children := c.children[parent]
	return len(children) > 1 && !c.after[parent].HasText && !slices.ContainsFunc(children, func(now wire.SidedBox) bool {
		was := c.before[now.Key]
		return was.Gaps == nil || now.Gaps == nil || math.Abs(was.Gaps.Left-now.Gaps.Right) > tolerance
	})
}

// isStuck reports whether a lopsided measure is still on the side where it was.
func isStuck(was, now wire.Pair, least float64) bool {
	near := func(a, b float64) bool { return math.Abs(a-b) <= min(tolerance, least/2) }
	return math.Abs(was.Left-was.Right) >= least && near(was.Left, now.Left) && near(was.Right, now.Right)
}

// alignment blames the outermost element that is aligned left, since the others only inherit it.
func (c comparison) alignment(box wire.SidedBox) {
	for c.after[box.Parent].AlignsLeft {
		box = c.after[box.Parent]
	}
	if !c.aligned[box.Key] {
		c.aligned[box.Key] = true
		c.add(leftAligned, box, "")
	}
}

// pageOverflow blames the outermost of the elements that reach furthest out.
func (c comparison) pageOverflow(ltr, rtl wire.Sides) {
	if rtl.Overflow <= ltr.Overflow+lopsidedGap {
		return
	}
	detail := fmt.Sprintf("the page scrolls sideways by %.0f px", rtl.Overflow)
	if i := slices.IndexFunc(rtl.Boxes, func(box wire.SidedBox) bool { return math.Abs(box.Outside.Left-rtl.Overflow) <= tolerance }); i >= 0 {
		c.add(newOverflow, rtl.Boxes[i], "%s", detail)
	} else {
		c.report.Add(newOverflow, findings.Saying("%s", detail))
	}
}
