package logs

import (
	"net/http"
	"slices"

	"offstage/internal/reply"
	"offstage/internal/wire"
)

const footerChars = 160

// Footer is the trouble that an action caused. It names the first of each sort, which often saves a call.
type Footer struct {
	Errors []Line  `json:"errors,omitzero"`
	Issues []Issue `json:"issues,omitzero"`
}

// NewFooter leaves out mere advice, such as a deprecation, and the page's own status, which the reply has told already.
func NewFooter(log wire.Log) (f Footer) {
	for _, line := range log.Lines {
		f.Errors = append(f.Errors, NewLine(line))
	}
	log.Requests = slices.DeleteFunc(slices.Clone(log.Requests), func(r wire.Request) bool {
		return r.Type == "main_frame" || r.Error == "" && r.Status < http.StatusBadRequest
	})
	f.Issues = slices.DeleteFunc(findIssues(log), func(issue Issue) bool { return issue.isAdvice })
	return f
}

// Text is empty when there was no trouble.
func (f Footer) Text() string {
	var errors, issues string
	if len(f.Errors) > 0 {
		errors = headline(len(f.Errors), "new console error") + reply.Quote(f.Errors[0].Text, footerChars)
	}
	if len(f.Issues) > 0 {
		issues = headline(len(f.Issues), "new issue") + f.Issues[0].String()
	}
	return reply.Lines(errors, issues)
}

func headline(count int, noun string) string {
	if count == 1 {
		return reply.Count(count, noun) + ": "
	}
	return reply.Count(count, noun) + ", the first: "
}
