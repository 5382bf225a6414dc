package logs

import (
	"strings"
	"testing"

	"offstage/internal/reply"
	"offstage/internal/wire"
)

func TestOnlyAnAnswerIsAStatus(t *testing.T) {
	for want, r := range map[string]wire.Request{
		"200":                                  {Status: 200, Ended: 1},
		"404":                                  {Status: 404, Ended: 1, Error: "net::ERR_ABORTED"},
		"pending":                              {},
		"pending after a 200":                  {Status: 200},
		"cancelled":                            {Ended: 1, Error: "net::ERR_ABORTED"},
		"cancelled after a 200":                {Status: 200, Ended: 1, Error: "net::ERR_ABORTED"},
		"blocked (net::ERR_BLOCKED_BY_CLIENT)": {Ended: 1, Error: "net::ERR_BLOCKED_BY_CLIENT"},
		"failed (net::ERR_TIMED_OUT)":          {Ended: 1, Error: "net::ERR_TIMED_OUT"},
		"outcome unknown":                      {Ended: 1, Lost: true},
	} {
		if got := NewRequest(r, false).Result(); got != want {
			t.Errorf("%+v is %s, not %s", r, got, want)
		}
	}
}

func TestFooterLeavesOutWhatBrokeNothing(t *testing.T) {
	log := wire.Log{
		Requests: []wire.Request{
			{Type: "main_frame", Status: 404, Ended: 1}, {URL: "http://x/favicon.ico", Status: 404, Ended: 1}, {Error: "net::ERR_ABORTED", Ended: 1},
		},
		Issues: []wire.Issue{
			{Code: "deprecation", Details: wire.Raw(`{"message": "old"}`)},
			{Code: "csp-violation", Details: wire.Raw(`{"disposition": "report"}`)},
			{Code: "FutureIssue", Details: wire.Raw(`{"futureIssueDetails": {"reason": 7}}`)},
		},
	}
	if text := NewFooter(log).Text(); text != "" {
		t.Errorf("the footer is %s", text)
	}
	if list, err := Issues(log, true, View{}); err != nil || list.Total != 4 {
		t.Errorf("the issues are %v\n%s", err, list.Text())
	}
}

func TestPagesOfLongLinesFitAReplyAndMissNone(t *testing.T) {
	var log wire.Log
	for i := range 100 {
		log.Lines = append(log.Lines, wire.Line{Level: wire.LevelError, Text: strings.Repeat("x", 20*i), Order: i})
	}
	for page, next := 1, 99; next >= 0; page++ {
		list, err := Console(log, ConsoleFilter{}, View{Paging: reply.Paging{Page: page}})
		if err != nil || len(list.Text()) > reply.DefaultChars {
			t.Fatalf("page %d has %d characters: %v", page, len(list.Text()), err)
		}
		for _, line := range list.Items {
			if line.Order != next {
				t.Fatalf("page %d has line %d in place of %d", page, line.Order, next)
			}
			next--
		}
	}
}

func TestAnErrorIsOneIssueWhetherOrNotItsBodyHasArrived(t *testing.T) {
	log := wire.Log{
		Requests: []wire.Request{
			{ID: 1, Method: "GET", URL: "http://x/", Status: 503, Ended: 1}, {ID: 2, Method: "GET", URL: "http://x/", Status: 503},
		},
	}
	if got := NewFooter(log).Text(); got != "1 new issue: request: GET http://x/ → 503 ×2 (#2)" {
		t.Error(got)
	}
}
