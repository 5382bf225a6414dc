// Package clicks finds what looks clickable and does nothing. Only silence on every channel counts as that.
package clicks

import (
	"regexp"
	"slices"
	"strings"

	"offstage/internal/audit/findings"
	"offstage/internal/audit/trial"
	"offstage/internal/diag/logs"
	"offstage/internal/origin"
	"offstage/internal/page/target"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// A request that the idle copy makes more often is a poll, whose count says nothing of a click.
const maxStartUpRepeats = 3

var (
	dead = findings.Rule{ID: "dead-click", Severity: findings.Serious, Title: "It looks clickable, and a click does nothing",
		Fix: "Give it a handler or an address, or stop it from looking like a control."}
	broken = findings.Rule{ID: "broken-click", Severity: findings.Serious, Title: "A click on it throws, or its request fails",
		Fix: "Mend the handler, or what it asks for."}
	worksDisabled = findings.Rule{ID: "disabled-but-works", Severity: findings.Moderate, Title: "It is marked aria-disabled, yet it works",
		Fix: "Have the handler do nothing while it is disabled, or take the attribute off."}

	signsOut = regexp.MustCompile(`(?i)(log|sign)[-_ ]?(out|off)\b`)
	// needsPerson is how Chrome refuses full screen, a picker or the clipboard to a script's click. A trusted click would
	// take the person's screen or clipboard.
	needsPerson = regexp.MustCompile(`(?i)NotAllowedError|user (gesture|activation)|Permissions check failed|TypeError: not granted`)
	goesToTop   = regexp.MustCompile(`(?i)\btop\b|[↑⇧⬆▲]`)

	channelWords = map[wire.Channel]string{
		wire.ChangedURL: "changed the address", wire.ChangedDOM: "changed the page", wire.ChangedField: "changed a field",
		wire.ChangedStorage: "wrote to storage", wire.ChangedScroll: "scrolled", wire.ChangedFocus: "moved the focus",
		wire.FiredEvent: "set off a form, popover or player", wire.Sent: "sent or stored something",
	}
)

// Click is an element, and what came of clicking it.
type Click struct {
	wire.Clickable
	trial.Effects
	// Changes are those that the page does not also make by itself.
	Changes []wire.Change
	// Later is set if it began a timer that was too long to wait for.
	Later bool
	// Obstacle is why it could not be clicked.
	Obstacle string
}

// reasonToLeave says why an element is not to be clicked, if it is not.
func reasonToLeave(item wire.Clickable, page string) string {
	switch {
	case item.Excluded:
		return "excluded"
	case item.Download:
		return "a download"
	case item.Goes != "" && !strings.HasPrefix(item.Goes, "javascript:") && origin.OriginOf(item.Goes) != origin.OriginOf(page):
		return "leads to another site or program"
	case signsOut.MatchString(item.Element.Name + " " + item.Href):
		return "may sign out"
	case item.Current:
		return "already chosen"
	}
	return ""
}

// subtract compares kinds of change and not counts, since no two stretches of time hold as many ticks of a clock.
func subtract(changes, idle []wire.Change) []wire.Change {
	return slices.DeleteFunc(slices.Clone(changes), func(change wire.Change) bool {
		return !change.Direct && slices.ContainsFunc(idle, func(own wire.Change) bool { return own.Channel == change.Channel && own.Where == change.Where })
	})
}

// withoutStartUp drops the requests that the page was going to make anyway as it started, as a worker's late ones are.
// The idle copy has made each of them at least as often as this load has, which a click's repeat of one would exceed.
func withoutStartUp(during, thisLoad, idle []logs.Request) []logs.Request {
	return slices.DeleteFunc(slices.Clone(during), func(r logs.Request) bool {
		timesIn := func(requests []logs.Request) (times int) {
			for _, other := range requests {
				if other.Method == r.Method && other.URL == r.URL {
					times++
				}
			}
			return times
		}
		unasked := timesIn(idle)
		return max(1, timesIn(thisLoad)) <= unasked && unasked <= maxStartUpRepeats
	})
}

func (c Click) has(channel wire.Channel) bool {
	return slices.ContainsFunc(c.Changes, func(change wire.Change) bool { return change.Channel == channel })
}

// signs are what the click did, in words.
func (c Click) signs() []string {
	signs := slices.Clone(c.Events)
	if c.Navigated {
		return signs
	}
	if len(c.Requests) > 0 {
		signs = append(signs, "requested "+trial.Brief(c.Requests[0]))
	}
	for _, change := range c.Changes {
		isTold := change.Channel == wire.Sent && (len(c.Requests) > 0 || c.has(wire.ChangedStorage))
		if words := channelWords[change.Channel]; words != "" && !isTold && !slices.Contains(signs, words) {
			signs = append(signs, words)
		}
	}
	if c.has(wire.Jumped) && goesToTop.MatchString(c.Element.Name) {
		signs = append(signs, "went to the top")
	}
	return signs
}

// isSilent reports whether the page is as it was, and so needs no reload.
func (c Click) isSilent() bool { return len(c.signs())+len(c.Thrown) == 0 }

func (c Click) String() string { return nameOf(c.Clickable) }

func nameOf(item wire.Clickable) string {
	name, _, _ := strings.Cut(target.Element{Element: item.Element}.String(), " [ref=")
	return name
}

// AddFindings sorts the clicks into the report. hasCanvas is set if the page could have answered unseen.
func AddFindings(report *findings.Report, clicks []Click, hasCanvas bool) {
	var alive []string
	for _, c := range clicks {
		at := func(detail string) findings.Instance { return findings.AtRef(wire.MainFrame, c.Element.Ref, detail) }
		switch signs := strings.Join(c.signs(), ", "); {
		case c.Obstacle != "" && c.AriaDisabled:
		case c.Obstacle != "":
			report.Gap("Not clicked: %s, which %s.", c, c.Obstacle)
		case len(c.Thrown) > 0 && needsPerson.MatchString(c.Thrown[0]):
			alive = append(alive, c.String()+" asked for what Chrome allows only after a person's click")
		case len(c.Thrown) > 0:
			report.Add(broken, at("it threw "+c.Thrown[0]))
		case len(c.Failures()) > 0:
			report.Add(broken, at(c.Failures()[0]))
		case c.AriaDisabled && signs == channelWords[wire.Sent]:
			report.Doubt(worksDisabled, at("it only "+signs+", as a page that tracks activity does at any press"))
		case c.AriaDisabled && signs != "" && signs != channelWords[wire.ChangedFocus]:
			report.Add(worksDisabled, at("it "+signs))
		case c.AriaDisabled:
		case signs != "":
			alive = append(alive, c.String()+" "+signs)
		case c.Later:
			report.Doubt(dead, at("it set a timer that outlasted the wait; raise settleMs"))
		case hasCanvas:
			report.Doubt(dead, at("it may have drawn on the page's canvas, which is not watched"))
		case c.has(wire.Jumped):
			report.Doubt(dead, at(`it only jumped to the top, as any link to "#" does`))
		default:
			report.Add(dead, at(clueOf(c.Clickable)))
		}
	}
	if len(alive) > 0 {
		report.Pass("%s alive", reply.Count(len(alive), "element"))
		report.Note("Alive:\n  - %s", reply.Clip(strings.Join(alive, "\n  - "), 5000))
	}
}

func clueOf(item wire.Clickable) string {
	switch {
	case item.Bare:
		return "only its pointer cursor says that it is a control"
	case item.Href != "":
		return "its href is " + reply.Quote(item.Href, 80)
	}
	return ""
}
