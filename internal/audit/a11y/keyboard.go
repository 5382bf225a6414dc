package a11y

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"offstage/internal/audit/findings"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// The limits that hold unless a Limit is given.
const (
	DefaultStops    = 200
	DefaultElements = 2000
)

const (
	// A skip link is one of the first stops, and is wanted once a menu has this many.
	skipLinkWithin, longMenu = 3, 6
	minTarget                = 24
	wcag                     = "https://www.w3.org/WAI/WCAG22/Understanding/"
)

var (
	noSkipLink = findings.Rule{
		ID: "skip-link-missing", Severity: findings.Moderate, Title: "No skip link leads past the menu",
		Fix: "Make the first stop a link to the main content.", Help: wcag + "bypass-blocks",
	}
	brokenSkipLink = findings.Rule{
		ID: "skip-link-broken", Severity: findings.Serious, Title: "The skip link leads nowhere",
		Fix: "Give the main content the id that the link names.", Help: wcag + "bypass-blocks",
	}
	invisibleFocus = findings.Rule{
		ID: "focus-invisible", Severity: findings.Serious, Title: "The focus cannot be seen",
		Fix: "Give :focus-visible an outline, and take what is hidden out of the tab order.", Help: wcag + "focus-visible",
	}
	focusJump = findings.Rule{
		ID: "focus-jump", Severity: findings.Moderate, Title: "Tab jumps back up the page",
		Fix: "Put the elements in the order in which they are drawn, with no positive tabindex.", Help: wcag + "focus-order",
	}
	focusTrap = findings.Rule{
		ID: "focus-trap", Severity: findings.Critical, Title: "The keyboard is trapped",
		Fix: "Let Tab move on, or let Escape release the focus.", Help: wcag + "no-keyboard-trap",
	}
	obscuredFocus = findings.Rule{
		ID: "focus-obscured", Severity: findings.Serious, Title: "Something hides all of the focused element",
		Fix: "Set scroll-padding to the height of what is fixed or sticky.", Help: wcag + "focus-not-obscured-minimum",
	}
	smallTarget = findings.Rule{
		ID: "target-small", Severity: findings.Serious, Title: "A target is under 24×24 and close to another",
		Fix: "Enlarge it, or space it out. It may stay if it is essential, or if a larger control does the same.", Help: wcag + "target-size-minimum",
	}
)

// Limit is the most stops or elements to look at, where 0 is the check's default.
type Limit int

func (l Limit) or(fallback int) int { return cmp.Or(int(l), fallback) }

// check leaves out the skip link of a page that is audited only in part.
func (t tour) check(limit Limit, isPart bool) *findings.Report {
	report := &findings.Report{}
	judged := 0
	for i, s := range t.stops {
		if s.OutOfScope {
			continue
		}
		judged++
		s.check(report)
		if i > 0 && !t.stops[i-1].OutOfScope {
			checkMove(report, t.stops[i-1], s)
		}
	}
	t.checkEnd(report, limit, isPart && judged > 0)
	report.Note("Tab reached %s.", reply.Count(judged, "stop"))
	if judged == 0 {
		return report
	}
	if !isPart {
		t.checkSkipLink(report)
	}
	report.PassUnless("visible focus", invisibleFocus)
	report.PassUnless("unobscured focus", obscuredFocus)
	report.PassUnless("focus order", focusJump)
	report.PassUnless("size of the stops", smallTarget)
	return report
}

func (s stop) check(report *findings.Report) {
	switch {
	case s.isUnread:
		report.Gap("The stops within a frame that had not loaded, or did not answer.")
	case s.Cover != "":
		report.Add(obscuredFocus, s.at("it is under "+reply.Quote(s.Cover, 200)))
	case s.shown != shownNearby && !s.Seen:
		report.Add(invisibleFocus, s.at("it takes the focus while hidden or off the screen"))
	case s.shown == notShown:
		report.Add(invisibleFocus, s.at("no pixel changes when it takes the focus"))
	case s.shown == shownElsewhere:
		report.Doubt(invisibleFocus, s.at("pixels changed, but none near it"))
	}
	if target := s.Target; target != nil && !target.Inline && !target.Native && isCrowded(s.Box, target.Neighbours) {
		report.Add(smallTarget, s.at(fmt.Sprintf("%.4g×%.4g", s.Box.Width, s.Box.Height)))
	}
}

// isCrowded reports whether a circle of the least size, centred on the box, meets another target or its circle.
func isCrowded(box wire.Rect, neighbours []wire.Rect) bool {
	const radius, rounding = minTarget / 2, 0.05
	x, y := box.X+box.Width/2, box.Y+box.Height/2
	return slices.ContainsFunc(neighbours, func(n wire.Rect) bool {
		toEdge := math.Hypot(max(n.X-x, 0, x-n.X-n.Width), max(n.Y-y, 0, y-n.Y-n.Height))
		toCentre := math.Hypot(n.X+n.Width/2-x, n.Y+n.Height/2-y)
		return toEdge < radius-rounding || min(n.Width, n.Height) < minTarget && toCentre < 2*radius-rounding
	})
}

// checkMove lets the focus go up to the top of another column, unless a tabindex took it out of its way.
func checkMove(report *findings.Report, from, to stop) {
	if from.frame != to.frame || from.Loose || to.Loose || !from.Seen || !to.Seen || from.Skip != "" {
		return
	}
	rise := from.Box.Y + from.Scroll.Y - (to.Box.Y + to.Scroll.Y)
	left, otherLeft := from.Box.X+from.Scroll.X, to.Box.X+to.Scroll.X
	isSameColumn := left < otherLeft+to.Box.Width && otherLeft < left+from.Box.Width
	if rise >= to.Box.Height+minTarget && (isSameColumn || from.TabIndex > 0) {
		report.Add(focusJump, to.at(fmt.Sprintf("%.0f px above the stop before it", rise)))
	}
}

// BehindDialog is the gap of a walk that a dialog held.
const BehindDialog = "The stops behind a dialog that holds the focus. Dismiss it for good, then audit again."

// checkEnd misses nothing behind a dialog if the scope was met in it.
func (t tour) checkEnd(report *findings.Report, limit Limit, isScopeMet bool) {
	areInDialog := func(stops []stop) bool {
		return len(stops) > 0 && !slices.ContainsFunc(stops, func(s stop) bool { return !s.InDialog })
	}
	switch isHeld := areInDialog(t.cycle) || areInDialog(t.stops); {
	case isHeld && isScopeMet && !t.isCut:
	case isHeld:
		if report.Gap(BehindDialog); t.isCut {
			report.Cut(limit != 0, "The stops after the first %d. Raise maxElements for more.", len(t.stops))
		}
	case t.cycle != nil:
		report.Add(focusTrap, t.cycle[0].at("Tab goes round "+reply.Count(len(t.cycle), "stop")+" from here, and Escape does not help"))
		report.Gap("The stops beyond the trap.")
	case t.isLost:
		report.Gap("The stops after the first %d: the page dropped the focus, and Tab did not find it again.", len(t.stops))
	case t.isCut:
		report.Cut(limit != 0, "The stops after the first %d. Raise maxElements for more.", len(t.stops))
	case len(t.stops) > 0:
		report.Pass("no keyboard trap")
	}
}

func (t tour) checkSkipLink(report *findings.Report) {
	first := t.stops[:min(len(t.stops), skipLinkWithin)]
	menu := slices.IndexFunc(t.stops, func(s stop) bool { return !s.InMenu })
	if i := slices.IndexFunc(first, func(s stop) bool { return s.Skip == "broken" }); i >= 0 {
		report.Add(brokenSkipLink, first[i].at(""))
	} else if slices.ContainsFunc(first, func(s stop) bool { return s.Skip == "works" }) {
		report.Pass("skip link")
	} else if menu >= longMenu || menu < 0 && len(t.stops) >= longMenu {
		report.Add(noSkipLink, first[0].at("this is the first stop"))
	}
}
