package seo

import (
	"fmt"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/width"

	"offstage/internal/audit/findings"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

const maxOutline = 12

var (
	noTitle = findings.Rule{
		ID: "title-missing", Severity: findings.Serious, Title: "The page has no title", Fix: "Add a <title> that sets the page apart.",
	}
	noDescription = findings.Rule{
		ID: "description-missing", Severity: findings.Serious, Title: "The page has no description",
		Fix: `Add <meta name="description"> with a sentence or two.`,
	}
	badLength = findings.Rule{
		ID: "text-length", Severity: findings.Minor, Title: "A search result will cut or replace a text",
		Fix: "Keep a title to 10-60 characters and a description to 50-160.",
	}
	repeatedText = findings.Rule{
		ID: "text-repeated", Severity: findings.Moderate, Title: "A tag is given more than once",
		Fix: "Have the app replace the served tag, not add another.",
	}
	badLanguage = findings.Rule{
		ID: "language", Severity: findings.Moderate, Title: "The page does not say its language", Fix: `Give <html> a lang such as "en" or "pt-BR".`,
	}
	badViewport = findings.Rule{
		ID: "viewport", Severity: findings.Serious, Title: "The page is not laid out for phones",
		Fix: `Add <meta name="viewport" content="width=device-width, initial-scale=1">.`,
	}
	noH1 = findings.Rule{
		ID: "h1-missing", Severity: findings.Serious, Title: "The page has no h1", Fix: "Make its main heading an h1.",
	}
	badOutline = findings.Rule{
		ID: "heading-outline", Severity: findings.Minor, Title: "The headings do not form an outline",
		Fix: "Use one h1, go down a level at a time, and give each heading text.",
	}
	noAlt = findings.Rule{
		ID: "alt-missing", Severity: findings.Serious, Title: "An image has no alt attribute",
		Fix: `Say what it shows, or give alt="" if it is decoration.`,
	}
)

func (f facts) checkTexts(report *findings.Report) {
	for _, text := range []struct {
		name        string
		values      []string
		missing     findings.Rule
		least, most int
	}{{"title", f.Titles, noTitle, 10, 60}, {"description", f.Metas["description"], noDescription, 50, 160}} {
		if len(text.values) > 1 {
			report.Add(repeatedText, findings.Saying("there are %s", reply.Count(len(text.values), text.name)))
		}
		if len(text.values) == 0 || text.values[0] == "" {
			report.Add(text.missing, findings.Instance{})
			continue
		}
		length := columns(text.values[0])
		measured := fmt.Sprintf("%s %s (%d characters)", text.name, reply.Quote(text.values[0], 200), length)
		if length < text.least || length > text.most {
			report.Add(badLength, findings.Saying("%s", measured))
		} else {
			report.Pass("%s", measured)
		}
	}
}

// columns counts a Chinese, Japanese or Korean character twice, as a result has room for a width.
func columns(text string) (n int) {
	for _, r := range text {
		if n++; width.LookupRune(r).Kind() == width.EastAsianWide {
			n++
		}
	}
	return n
}

func (f facts) checkLanguage(report *findings.Report) {
	switch _, err := language.Parse(f.Language); {
	case f.Language == "":
		report.Add(badLanguage, findings.Instance{})
	case err != nil || strings.Contains(f.Language, "_"):
		report.Add(badLanguage, findings.Saying("%s is no language tag", reply.Quote(f.Language, 40)))
	default:
		report.Pass("language %s", f.Language)
	}
}

func (f facts) checkViewport(report *findings.Report) {
	switch content := strings.ToLower(f.meta("viewport")); {
	case content == "":
		report.Add(badViewport, findings.Instance{})
	case !strings.Contains(content, "device-width") && (strings.Contains(content, "width") || !strings.Contains(content, "initial-scale")):
		report.Add(badViewport, findings.Saying("its viewport is %s", reply.Quote(content, 80)))
	default:
		report.Pass("viewport")
	}
}

func (f facts) checkHeadings(report *findings.Report) {
	var outline []string
	hasH1, previous := false, 0
	for _, heading := range f.Headings {
		switch {
		case heading.Text == "":
			report.Add(badOutline, findings.AtRef(wire.MainFrame, heading.Ref, "it is empty"))
			continue
		case heading.Level == 1 && hasH1:
			report.Add(badOutline, findings.AtRef(wire.MainFrame, heading.Ref, "another h1"))
		case previous > 0 && heading.Level > previous+1:
			report.Add(badOutline, findings.AtRef(wire.MainFrame, heading.Ref, fmt.Sprintf("an h%d after an h%d", heading.Level, previous)))
		}
		hasH1, previous = hasH1 || heading.Level == 1, heading.Level
		outline = append(outline, fmt.Sprintf("h%d %s", heading.Level, reply.Quote(heading.Text, 50)))
	}
	if !hasH1 {
		report.Add(noH1, findings.Instance{})
	}
	report.PassUnless("headings", noH1, badOutline)
	if len(outline) > 0 {
		report.Note("Outline: %s.", findings.Some(outline, maxOutline))
	}
	report.Note("The page has %s in %s.", reply.Count(f.Words, "word"), reply.Count(f.Elements, "element"))
}

func (f facts) checkImages(report *findings.Report) {
	for _, ref := range f.WithoutAlt {
		report.Add(noAlt, findings.AtRef(wire.MainFrame, ref, ""))
	}
	if f.Images > 0 {
		report.PassUnless("alt on "+reply.Count(f.Images, "image"), noAlt)
	}
}
