package a11y

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"offstage/internal/audit/findings"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

var (
	missingName = findings.Rule{
		ID: "name-missing", Severity: findings.Serious, Title: "A control or image has no name",
		Fix: `Give it text, a label or alt text, or alt="" if it is decoration.`, Help: wcag + "name-role-value",
	}
	vagueName = findings.Rule{
		ID: "name-uninformative", Severity: findings.Moderate, Title: "A name says nothing out of context",
		Fix: "Name it for where it leads, what it does or what it shows.", Help: wcag + "link-purpose-in-context",
	}
	fileName = findings.Rule{
		ID: "name-is-file", Severity: findings.Serious, Title: "An image is named after its file",
		Fix: "Say in the alt text what the image shows.", Help: wcag + "non-text-content",
	}
	duplicateName = findings.Rule{
		ID: "name-duplicate", Severity: findings.Moderate, Title: "Neighbouring links share a name but not a destination",
		Fix: "Add what sets each apart to its name.", Help: wcag + "link-purpose-in-context",
	}
	labelNotInName = findings.Rule{
		ID: "label-not-in-name", Severity: findings.Serious, Title: "A name leaves out the visible label, so voice control cannot find it",
		Fix: "Begin the aria-label with the visible words, or remove it.", Help: wcag + "label-in-name",
	}
	readingOrder = findings.Rule{
		ID: "reading-order", Severity: findings.Moderate, Title: "Content is read in another order than it is drawn",
		Fix: "Reorder the markup, instead of using order, a reversed direction or positioning.", Help: wcag + "meaningful-sequence",
	}

	vagueNames = map[string][]string{
		"link":   {"click here", "click", "here", "read more", "learn more", "see more", "more", "more info", "link", "this link", "this page"},
		"button": {"click here", "click", "button", "icon"},
		"img":    {"image", "img", "picture", "photo", "graphic", "icon", "alt", "untitled", "placeholder", "spacer"},
	}
	fileNames = regexp.MustCompile(`(?i)^(\S+\.(avif|bmp|gif|heic|jpe?g|png|svg|tiff?|webp)|(img|dsc[nf]?|pxl|dcim|image)[ _-]?\d{3,}[\d_-]*)$`)
)

// ScreenReader judges the names and the reading order of the tab's page. No screen reader runs.
func ScreenReader(ctx context.Context, tab wire.Caller, scope wire.AuditScope, limit Limit) (*findings.Report, error) {
	if _, err := wire.ListFrames.On(ctx, tab, wire.None{}); err != nil {
		return nil, err
	}
	room, unread, report := limit.or(DefaultElements), 0, &findings.Report{}
	top, err := wire.Announced.In(ctx, tab, wire.MainFrame, wire.Listening{Scope: scope, Limit: room})
	if err != nil {
		return nil, err
	}
	var hear func(frame int, heard wire.Announcements)
	hear = func(frame int, heard wire.Announcements) {
		checkAnnouncements(report, frame, heard)
		room, unread = room-len(heard.Elements), unread+heard.Unread
		for _, child := range heard.Frames {
			if inner, ok := askChild(ctx, tab, wire.Announced, child, wire.Listening{Limit: room}, report); ok {
				hear(child.Frame, inner)
			}
		}
	}
	hear(wire.MainFrame, top)
	if unread > 0 {
		report.Cut(limit != 0, "The names of %s. Raise maxElements for them.", reply.Count(unread, "more element"))
	}
	if read := limit.or(DefaultElements) - room; read > 0 {
		report.PassUnless(reply.Count(read, "name"), missingName, vagueName, fileName, duplicateName, labelNotInName)
	}
	report.PassUnless("reading order", readingOrder)
	return report, report.Cite(ctx, tab)
}

func checkAnnouncements(report *findings.Report, frame int, heard wire.Announcements) {
	type siblings struct {
		group int
		name  string
	}
	destinations := map[siblings][]string{}
	for _, e := range heard.Elements {
		key := siblings{e.Group, words(e.Name)}
		if e.URL != "" && !slices.Contains(destinations[key], e.URL) {
			destinations[key] = append(destinations[key], e.URL)
		}
	}
	for _, e := range heard.Elements {
		name, at := words(e.Name), func(detail string) findings.Instance { return findings.AtRef(frame, e.Ref, detail) }
		switch {
		case e.Name == "":
			report.Add(missingName, at(""))
			continue
		case e.Role == "img" && fileNames.MatchString(e.Name):
			report.Add(fileName, at(""))
		case e.Described:
		case slices.Contains(vagueNames[e.Role], name):
			report.Add(vagueName, at(""))
		case e.Role == "link" && e.URL != "" && len(destinations[siblings{e.Group, name}]) > 1:
			report.Add(duplicateName, at("to "+reply.URL(e.URL)))
		}
		// One character is a symbol, as X is for close, and a bare number is a badge's count.
		if label := words(e.Label); len([]rune(label)) > 1 && strings.ContainsFunc(label, unicode.IsLetter) && !strings.Contains(name, label) {
			report.Add(labelNotInName, at("it shows "+reply.Quote(e.Label, 60)))
		}
	}
	for _, run := range heard.Runs {
		if how := disorder(run); how != "" {
			report.Add(readingOrder, findings.AtRef(frame, run.Ref, how))
		}
	}
}

// words is text as it is spoken: without case, punctuation or symbols.
func words(text string) string {
	isSilent := func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(norm.NFKC.String(text)), isSilent), " ")
}

// disorder judges one row or one column. A layout in two dimensions has no single right order.
func disorder(run wire.Run) string {
	type span struct{ from, to float64 }
	var across, down []span
	for _, box := range run.Boxes {
		if run.RTL {
			box.X = -box.X - box.Width
		}
		across, down = append(across, span{box.X, box.X + box.Width}), append(down, span{box.Y, box.Y + box.Height})
	}
	const tolerance = 1
	areInLine := func(spans []span) bool {
		shared := spans[0]
		for _, s := range spans {
			shared = span{max(shared.from, s.from), min(shared.to, s.to)}
		}
		return shared.to-shared.from > tolerance
	}
	goBack := func(spans []span) bool {
		for i, s := range spans[1:] {
			if s.to <= spans[i].from+tolerance {
				return true
			}
		}
		return false
	}
	switch {
	case areInLine(down) && goBack(across):
		return "its row is drawn out of order"
	case areInLine(across) && goBack(down):
		return "its column is drawn out of order"
	}
	return ""
}
