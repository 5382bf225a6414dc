package heap

import (
	"strings"
	"testing"
)

func TestTheTrendIsAFitAndNotTheEnds(t *testing.T) {
	for want, readings := range map[string][]float64{
		"rising: +2.00 MB/s":           {10, 11, 12, 13},
		"falling: -2.00 MB/s":          {13, 12, 11, 10},
		"is the same":                  {10, 10, 10},
		"is rising":                    {10, 12, 14, 16, 18, 20, 22, 9},
		"is rising: +0.55":             {3, 3, 3.6, 3.6, 4.2, 4.2},
		"is steady":                    {3, 3.01, 3, 3.02},
		"without a clear trend: +0.12": {3, 3, 3, 3.6, 3},
		"without a clear trend: +0.36": {3, 3, 3, 3.6, 3.6},
		"without a clear trend: -0.12": {3, 3.6, 3, 3, 3},
	} {
		var r Report
		for i, mb := range readings {
			r.Samples = append(r.Samples, Sample{float64(i) / 2, mb})
		}
		if r.Trend = slope(r.Samples); !strings.Contains(r.Text(), want) {
			t.Errorf("%v gave\n%s", readings, r.Text())
		}
	}
}
