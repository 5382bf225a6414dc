package logs

import (
	"slices"
	"time"

	"offstage/internal/reply"
	"offstage/internal/wire"
)

// ProblemQuery asks for what Problems reads.
var ProblemQuery = wire.LogQuery{Console: true, Issues: true, Requests: true, Troubled: true, Exchanges: true, Preserved: true}

// Problem is an error in a page's console, or an issue that is more than advice.
type Problem struct {
	Kind  string `json:"kind"`
	Text  string `json:"text"`
	Count int    `json:"count"`
	URL   string `json:"url"`
	// Page tells one visit to an address from another, within a tab.
	Page int `json:"page"`
}

func (p Problem) String() string {
	if p.Kind == "console" {
		return "console: " + reply.Quote(p.Text, 300) + reply.Times(p.Count)
	}
	return p.Kind + ": " + p.Text + reply.Times(p.Count)
}

// Problems returns those of a log that last happened at or after a time, redacted.
func Problems(log wire.Log, since time.Time) (problems []Problem) {
	add := func(p Problem, at float64) {
		if i := slices.IndexFunc(log.Pages, func(page wire.LogPage) bool { return page.Page == p.Page }); i >= 0 {
			p.URL = reply.URL(log.Pages[i].URL)
		}
		if !Time(at).Before(since.Truncate(time.Millisecond)) {
			problems = append(problems, p)
		}
	}
	for _, line := range log.Lines {
		if line.Level == wire.LevelError {
			add(Problem{Kind: "console", Text: reply.Clip(NewLine(line).Text, maxLine), Count: line.Count, Page: line.Page}, line.At)
		}
	}
	for _, issue := range findIssues(log) {
		if !issue.isAdvice {
			add(Problem{Kind: issue.Kind, Text: issue.Text, Count: issue.Count, Page: issue.page}, issue.at)
		}
	}
	return problems
}
