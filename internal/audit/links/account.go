package links

import (
	"context"
	"maps"
	"slices"

	"offstage/internal/audit/crawl"
	"offstage/internal/audit/fetch"
	"offstage/internal/audit/findings"
	"offstage/internal/origin"
	"offstage/internal/redact"
	"offstage/internal/reply"
)

// Checked is an address that was requested, as the JSON report keeps it.
type Checked struct {
	Hops []fetch.Hop `json:"hops"`
	End  string      `json:"end"`
}

// account says what worked, and what was not asked.
func (c *checker) account(ctx context.Context, report *findings.Report, home string) error {
	checked, refused := []Checked{}, map[string][]string{}
	var working, redirected, silent, ownPages int
	for _, address := range slices.Sorted(maps.Keys(c.trails)) {
		trail, err := c.trails[address]()
		if err != nil {
			return err
		}
		switch v := checkTrail(trail, false, c.client.IsOwn(address)); {
		case trail.Refused != "":
			refused[trail.Refused] = append(refused[trail.Refused], address)
		case v.rule == unanswered:
			silent++
		case v.rule.ID == "" || v.rule == moved:
			working, redirected = working+1, redirected+min(1, len(trail.Hops)-1)
			if c.client.IsOwn(address) && trail.IsHTML() {
				ownPages++
			}
		}
		checked = append(checked, Checked{redacted(trail.Hops), trail.End()})
	}
	report.Details = map[string][]Checked{"checked": checked}
	if working > 0 {
		report.Pass("%d of %s requested (%d redirected)", working, reply.Count(len(checked), "address"), redirected)
	}
	if len(c.loaded) > 0 {
		report.Note("Judged by how the page had loaded them, and not fetched again: %s.", reply.Count(len(c.loaded), "resource"))
	}
	if len(checked)+len(c.loaded) == 0 {
		report.Note("There was no address to request.")
	}
	if silent > 0 {
		report.Gap("%s that gave no answer.", reply.Count(silent, "address"))
	}
	for _, why := range slices.Sorted(maps.Keys(refused)) {
		report.Skip("%s, or where it leads: %s.", findings.Addresses(refused[why]), why)
	}
	c.accountForUnasked(report)
	if ownPages == 0 {
		return nil
	}
	return c.tryNonsense(ctx, report, home)
}

func (c *checker) accountForUnasked(report *findings.Report) {
	c.guard.Account(report)
	if n := len(c.pastLimit); n > 0 {
		report.Cut(c.MaxLinks > 0, "%s, past maxLinks.", reply.Count(n, "more address"))
	}
	if n := len(c.external); n > 0 {
		report.Skip("%s on other origins.", reply.Count(n, "address"))
	}
	if n := len(c.scripted); n > 0 {
		report.Skip("%s to # or javascript:, which only a click can judge.", reply.Count(n, "link"))
	}
}

// blame finds the requests that cleared the cookies. One that none of them cleared is the page's own business.
func (c *checker) blame(cookies []string) (losses []crawl.Loss) {
	for _, name := range cookies {
		loss := crawl.Loss{Cookie: name}
		for _, address := range slices.Sorted(maps.Keys(c.trails)) {
			if trail, _ := c.trails[address](); c.client.IsOwn(address) && slices.Contains(trail.Cookies, name) {
				loss.Pages = append(loss.Pages, address)
			}
		}
		if loss.Pages != nil {
			losses = append(losses, loss)
		}
	}
	return losses
}

// tryNonsense finds out whether a 200 from this site means anything. An app's server gives one for every path.
func (c *checker) tryNonsense(ctx context.Context, report *findings.Report, home string) error {
	trail, err := c.client.Check(ctx, origin.OriginOf(home)+"/offstage-no-such-page")
	if err == nil && trail.IsOK() && len(trail.Hops) == 1 {
		report.Gap("Whether the site's own pages exist: its server answers %s even for a made-up path.", trail.End())
	}
	return err
}

func redacted(hops []fetch.Hop) []fetch.Hop {
	hops = slices.Clone(hops)
	for i := range hops {
		hops[i].URL = redact.URL(hops[i].URL)
	}
	return hops
}
