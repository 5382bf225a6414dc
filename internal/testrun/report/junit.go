package report

import (
	"encoding/xml"
	"time"

	"offstage/internal/reply"
)

// https://github.com/testmoapp/junitxml describes the format as CI servers read it.
type junitSuite struct {
	XMLName   xml.Name    `xml:"testsuite"`
	Name      string      `xml:"name,attr"`
	Tests     int         `xml:"tests,attr"`
	Failures  int         `xml:"failures,attr"`
	Errors    int         `xml:"errors,attr"`
	Seconds   float64     `xml:"time,attr"`
	Timestamp string      `xml:"timestamp,attr"`
	Cases     []junitCase `xml:"testcase"`
	Problems  string      `xml:"system-err,omitempty"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Seconds float64       `xml:"time,attr"`
	Failure *junitFailure `xml:"failure"`
	Error   *junitFailure `xml:"error"`
	Noted   string        `xml:"system-out,omitempty"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Detail  string `xml:",chardata"`
}

// junit makes each step a test case.
func (r *Report) junit() ([]byte, error) {
	s := r.Summary
	suite := junitSuite{Name: s.Label, Seconds: float64(s.Ms) / 1000, Timestamp: s.Began.UTC().Format(time.RFC3339)}
	for _, step := range r.Steps {
		test := junitCase{Name: step.Label, Class: s.Label, Seconds: float64(step.Ms()) / 1000, Noted: replies(step.With(Noted))}
		if failed := step.With(Failed); len(failed) > 0 {
			test.Failure = &junitFailure{failed[0].Headline(), replies(failed)}
			suite.Failures++
		}
		suite.Cases = append(suite.Cases, test)
	}
	// Steps that all passed must not make a session that was cut short, or proved nothing, look green.
	if s.Ending != Ended || s.Verdict == reply.Blocked {
		suite.Cases = append(suite.Cases, junitCase{Name: "The session as a whole", Class: s.Label, Error: &junitFailure{Message: s.Reason()}})
		suite.Errors++
	}
	suite.Tests = len(suite.Cases)
	for _, problem := range r.Problems {
		suite.Problems = reply.Lines(suite.Problems, problem.String())
	}
	encoded, err := xml.MarshalIndent(suite, "  ", "  ")
	return []byte(xml.Header + "<testsuites>\n" + string(encoded) + "\n</testsuites>\n"), err
}

func replies(entries []Entry) (text string) {
	for _, entry := range entries {
		text = reply.Lines(text, entry.Tool+": "+entry.Reply)
	}
	return text
}
