package report

import (
	"fmt"

	"offstage/internal/reply"
)

// A reply lists this many failures, and as many problems.
const maxListed = 10

// Reason qualifies a verdict that could be taken for more than it is.
func (s Summary) Reason() string {
	switch {
	case s.Ending == TimedOut:
		return "It timed out: it was idle for too long, and was never ended."
	case s.Ending == Abandoned:
		return "It was abandoned: its client left without ending it."
	case s.Ending == Interrupted:
		return "It was interrupted: its server was stopped. This is what had been logged by then."
	case s.Calls == 0:
		return "Nothing was done in it."
	case s.Verdict == reply.Blocked:
		return "A page that it opened answered 4xx or 5xx, and it checked nothing."
	case s.Checks+s.Failures == 0:
		return "Its actions worked, but it checked nothing."
	}
	return ""
}

// Text gives the verdict, each failure, and the browser's problems even if there were none.
func (r Report) Text() string {
	s := r.Summary
	lines := []string{fmt.Sprintf("%s: %s. %s, %s, %s passed, %d failed, in %s.", s.Verdict, reply.Quote(s.Label, 200),
		reply.Count(s.Steps, "step"), reply.Count(s.Calls, "call"), reply.Count(s.Checks, "check"), s.Failures, duration(s.Ms)), s.Reason()}
	var failures, problems []string
	noted := 0
	for _, step := range r.Steps {
		noted += len(step.With(Noted))
		for _, entry := range step.With(Failed) {
			failures = append(failures, fmt.Sprintf("Failed in step %s, at %s: %s", reply.Quote(step.Label, 100), entry.Tool,
				reply.Clip(entry.Headline(), 500)))
		}
	}
	lines = append(lines, firstOf(failures)...)
	if noted > 0 {
		lines = append(lines, reply.Count(noted, "soft failure")+" recorded, which the verdict leaves out.")
	}
	for _, problem := range r.Problems {
		problems = append(problems, "- "+problem.String())
	}
	if len(problems) == 0 {
		lines = append(lines, "No browser problems.")
	} else {
		lines = append(append(lines, reply.Count(len(problems), "browser problem")+", which the verdict leaves out:"), firstOf(problems)...)
	}
	return reply.Lines(append(lines, r.Notes...)...)
}

func firstOf(lines []string) []string {
	if len(lines) <= maxListed {
		return lines
	}
	return append(lines[:maxListed], fmt.Sprintf("… and %d more, in the report.", len(lines)-maxListed))
}

func duration(ms int64) string {
	switch {
	case ms < 1000:
		return fmt.Sprintf("%d ms", ms)
	case ms < 59_950:
		return fmt.Sprintf("%.1f s", float64(ms)/1000)
	}
	seconds := (ms + 500) / 1000
	return fmt.Sprintf("%d min %d s", seconds/60, seconds%60)
}
