// Package vitals rates the Web Vitals, whether a trace or real visitors measured them. https://web.dev/articles/vitals
package vitals

import "fmt"

// Name is a vital's abbreviation.
type Name string

// The vitals. All but CLS are in milliseconds.
const (
	LCP  Name = "LCP"
	FCP  Name = "FCP"
	CLS  Name = "CLS"
	INP  Name = "INP"
	TTFB Name = "TTFB"
)

// Rating is Google's word for a value.
type Rating string

// The ratings.
const (
	Good             Rating = "good"
	NeedsImprovement Rating = "needs improvement"
	Poor             Rating = "poor"
)

var thresholds = map[Name]struct{ good, poor float64 }{
	LCP: {2500, 4000}, FCP: {1800, 3000}, CLS: {0.1, 0.25}, INP: {200, 500}, TTFB: {800, 1800},
}

// Vital is a rated value, or the reason why there is none.
type Vital struct {
	Name   Name     `json:"name"`
	Value  *float64 `json:"value,omitzero"`
	Rating Rating   `json:"rating,omitzero"`
	// Detail says what was measured, or why nothing was.
	Detail string `json:"detail,omitzero"`
}

// Rate gives a value its rating.
func Rate(name Name, value float64, detail string) Vital {
	v := Vital{Name: name, Value: &value, Rating: Poor, Detail: detail}
	if limits := thresholds[name]; value <= limits.good {
		v.Rating = Good
	} else if value <= limits.poor {
		v.Rating = NeedsImprovement
	}
	return v
}

// Unmeasured is a vital without a value.
func Unmeasured(name Name, why string) Vital { return Vital{Name: name, Detail: why} }

func (v Vital) String() string {
	var text string
	switch {
	case v.Value == nil:
		text = fmt.Sprintf("%s not measured", v.Name)
	case v.Name == CLS:
		text = fmt.Sprintf("%s %.3f (%s)", v.Name, *v.Value, v.Rating)
	default:
		text = fmt.Sprintf("%s %.0f ms (%s)", v.Name, *v.Value, v.Rating)
	}
	if v.Detail != "" {
		text += ": " + v.Detail
	}
	return text
}
