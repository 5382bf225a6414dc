// Package crux asks the Chrome UX Report how fast a page is for its real visitors. It is Offstage's only call to a
// service of anyone's, and is made only with a key. https://developer.chrome.com/docs/crux/api
package crux

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"offstage/internal/diag/vitals"
	"offstage/internal/fault"
	"offstage/internal/lenient"
	"offstage/internal/origin"
	"offstage/internal/reply"
)

const maxAnswer = 1 << 20

var metrics = []struct {
	name vitals.Name
	key  string
}{
	{vitals.LCP, "largest_contentful_paint"}, {vitals.FCP, "first_contentful_paint"}, {vitals.CLS, "cumulative_layout_shift"},
	{vitals.INP, "interaction_to_next_paint"}, {vitals.TTFB, "experimental_time_to_first_byte"},
}

// Client asks one service with one key.
type Client struct{ Endpoint, Key string }

// Report is the 75th percentiles of a page or, failing that, of its origin. Without data for either it has no vitals.
type Report struct {
	Subject    string         `json:"subject"`
	IsOrigin   bool           `json:"isOrigin,omitzero"`
	FormFactor string         `json:"formFactor,omitzero"`
	Period     string         `json:"period,omitzero"`
	Vitals     []vitals.Vital `json:"vitals,omitzero"`
}

type date struct{ Year, Month, Day int }

func (d date) String() string { return fmt.Sprintf("%04d-%02d-%02d", d.Year, d.Month, d.Day) }

type record struct {
	Metrics map[string]struct {
		Histogram []struct{ Density float64 }
		// A number, which for CLS is in a string.
		Percentiles struct{ P75 any }
	}
	CollectionPeriod struct{ FirstDate, LastDate date }
}

// Query sends the page's address without its credentials, query and fragment. formFactor may be empty, for all.
func (c Client) Query(ctx context.Context, address, formFactor string) (Report, error) {
	page, err := origin.URL(address)
	if err != nil || !isPublic(page.Hostname()) {
		return Report{}, fault.New(fault.BadArgs, "%s is not a public address, so the Chrome UX Report knows nothing of it and was "+
			"not asked. Measure it with browser_perf_trace.", reply.URL(address))
	}
	origin := page.Scheme + "://" + page.Host
	report := Report{Subject: origin + cmp.Or(page.EscapedPath(), "/"), FormFactor: formFactor}
	found, err := c.ask(ctx, "url", report.Subject, formFactor)
	if found == nil && err == nil {
		report.Subject, report.IsOrigin = origin, true
		found, err = c.ask(ctx, "origin", origin, formFactor)
	}
	if found != nil {
		report.fill(found)
	}
	return report, err
}

func isPublic(host string) bool {
	if _, err := netip.ParseAddr(host); err == nil {
		return false
	}
	switch host[strings.LastIndex(host, ".")+1:] {
	case host, "localhost", "local", "internal", "lan", "test":
		return false
	}
	return true
}

// ask returns nil where there is no data.
func (c Client) ask(ctx context.Context, kind, subject, formFactor string) (*record, error) {
	question := map[string]string{kind: subject}
	if formFactor != "" {
		question["formFactor"] = strings.ToUpper(formFactor)
	}
	body, _ := lenient.Marshal(question) // Strings always encode.
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.Endpoint+"?key="+url.QueryEscape(c.Key), bytes.NewReader(body))
	if err != nil {
		return nil, unreachable(err)
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, unreachable(err)
	}
	defer response.Body.Close()
	var answer struct {
		Record *record
		Error  struct{ Status, Message string }
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, maxAnswer))
	if err == nil {
		err = lenient.Unmarshal(data, &answer)
	}
	switch said := reply.Quote(strings.ReplaceAll(answer.Error.Message, c.Key, "the key"), 200); {
	case err == nil && answer.Record != nil:
		return answer.Record, nil
	case answer.Error.Status == "NOT_FOUND":
		return nil, nil
	case response.StatusCode == http.StatusTooManyRequests:
		return nil, fault.New(fault.LimitExceeded, "the Chrome UX Report takes 150 queries a minute from one key. Try again in a minute.")
	case response.StatusCode == http.StatusBadRequest, response.StatusCode == http.StatusForbidden:
		return nil, fault.New(fault.PolicyDenied, "the Chrome UX Report refused the query: %s. "+
			"Check OFFSTAGE_CRUX_KEY, and that its project has the API enabled.", said)
	}
	return nil, fault.New(fault.NavigationFailed, "the Chrome UX Report answered HTTP %d without a record. Try again later.", response.StatusCode)
}

// unreachable leaves out the request's address, which holds the key.
func unreachable(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	return fault.New(fault.NavigationFailed, "the Chrome UX Report could not be reached: %v. Check the network, then try again.", err)
}

func (r *Report) fill(found *record) {
	if period := found.CollectionPeriod; period.FirstDate.Year > 0 {
		r.Period = fmt.Sprintf("%s to %s", period.FirstDate, period.LastDate)
	}
	for _, metric := range metrics {
		measured := found.Metrics[metric.key]
		value, isMeasured := lenient.Number(fmt.Sprint(measured.Percentiles.P75))
		if !isMeasured {
			r.Vitals = append(r.Vitals, vitals.Unmeasured(metric.name, "too few visits"))
			continue
		}
		var shares string
		if bins := measured.Histogram; len(bins) == 3 {
			shares = fmt.Sprintf("%.0f%% of visits good, %.0f%% poor", 100*bins[0].Density, 100*bins[2].Density)
		}
		r.Vitals = append(r.Vitals, vitals.Rate(metric.name, value, shares))
	}
}

// Text says whose figures they are, then gives them.
func (r Report) Text() string {
	devices := cmp.Or(r.FormFactor, "all devices")
	if len(r.Vitals) == 0 {
		return fmt.Sprintf("The Chrome UX Report has no data for the page or for %s (%s): too few visitors. "+
			"That says nothing of its speed; browser_perf_trace measures it here.", reply.URL(r.Subject), devices)
	}
	lines := []string{
		fmt.Sprintf("Real visitors of %s, 75th percentile (%s):", reply.URL(r.Subject), strings.TrimSuffix(devices+", "+r.Period, ", ")),
	}
	for _, vital := range r.Vitals {
		lines = append(lines, vital.String())
	}
	if r.IsOrigin {
		lines = append(lines, "These are for the whole origin: the page alone has too few visitors.")
	}
	return reply.Lines(lines...)
}
