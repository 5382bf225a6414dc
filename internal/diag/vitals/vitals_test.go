package vitals

import "testing"

func TestAThresholdBelongsToTheBetterRating(t *testing.T) {
	for _, c := range []struct {
		name  Name
		value float64
		want  Rating
	}{
		{LCP, 2500, Good}, {LCP, 2501, NeedsImprovement}, {LCP, 4000, NeedsImprovement}, {LCP, 4001, Poor},
		{FCP, 1801, NeedsImprovement}, {CLS, 0.1, Good}, {CLS, 0.26, Poor}, {INP, 200, Good}, {INP, 501, Poor}, {TTFB, 801, NeedsImprovement},
	} {
		if got := Rate(c.name, c.value, ""); got.Rating != c.want {
			t.Errorf("%v, not %s", got, c.want)
		}
	}
}
