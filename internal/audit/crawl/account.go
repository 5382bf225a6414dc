package crawl

import (
	"offstage/internal/audit/findings"
	"offstage/internal/redact"
	"offstage/internal/reply"
)

// Account tells a report what the crawl did not reach.
func (o *Outcome) Account(report *findings.Report) {
	for _, loss := range o.Losses {
		loss.Account(report)
	}
	failed, skipped := map[string][]string{}, map[string][]string{}
	for _, page := range o.Pages {
		failed[page.Error], skipped[page.Skipped] = append(failed[page.Error], page.URL), append(skipped[page.Skipped], page.URL)
	}
	for _, page := range o.Pages {
		if page.Error != "" {
			report.Gap("%s: %s.", findings.Addresses(failed[page.Error]), page.Error)
		} else if page.Skipped != "" {
			report.Skip("%s: %s.", findings.Addresses(skipped[page.Skipped]), page.Skipped)
		}
	}
	if o.Unreached > 0 {
		report.Cut(o.isLimitChosen, "At least %s, past maxPages.", reply.Count(o.Unreached, "more page"))
	}
}

// Account warns of the loss.
func (l Loss) Account(report *findings.Report) {
	which := ""
	if len(l.Pages) > 1 {
		which = "one of "
	}
	report.Warn("the cookie %s was lost while loading %s%s. "+
		"If it held the sign-in, later pages were seen signed out: sign in again, and add that page to excludePathPatterns.",
		reply.Quote(l.Cookie, 60), which, findings.Addresses(l.Pages))
	report.Gap("The pages as they are with the cookie %s.", reply.Quote(l.Cookie, 60))
}

// Redacted is the outcome as a report may keep it.
func (o *Outcome) Redacted() *Outcome {
	kept := &Outcome{Pages: []*Page{}, Unreached: o.Unreached, TooDeep: o.TooDeep}
	for _, page := range o.Pages {
		shown := *page
		shown.URL, shown.LedTo = redact.URL(page.URL), redact.URL(page.LedTo)
		kept.Pages = append(kept.Pages, &shown)
	}
	for _, loss := range o.Losses {
		shown := Loss{Cookie: loss.Cookie}
		for _, page := range loss.Pages {
			shown.Pages = append(shown.Pages, redact.URL(page))
		}
		kept.Losses = append(kept.Losses, shown)
	}
	return kept
}
