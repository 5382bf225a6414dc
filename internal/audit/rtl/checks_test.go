package rtl

import (
	"slices"
	"testing"

	"offstage/internal/wire"
)

type box = wire.SidedBox

func page(isRTL bool, boxes ...box) wire.Sides {
	sides := wire.Sides{Boxes: []box{{Key: "body", RTL: isRTL, HasText: true}}}
	parent := "body"
	for _, b := range boxes {
		b.Key, b.Parent, b.RTL = parent+"/div", parent, isRTL
		sides.Boxes, parent = append(sides.Boxes, b), b.Key
	}
	return sides
}

func gaps(left, right float64) box { return box{Gaps: &wire.Pair{Left: left, Right: right}} }

func TestCompareDirections(t *testing.T) {
	pushed := box{Gaps: &wire.Pair{Left: 300}, Margin: wire.Pair{Left: 300}}
	for name, c := range map[string]struct {
		ltr, rtl []box
		want     []string
	}{
		"mirrored":                      {[]box{gaps(10, 300)}, []box{gaps(300, 10)}, nil},
		"nearly centred":                {[]box{gaps(100, 104)}, []box{gaps(100, 104)}, nil},
		"stuck":                         {[]box{gaps(10, 300)}, []box{gaps(11, 299)}, []string{"not-mirrored"}},
		"an auto margin is told once":   {[]box{pushed}, []box{pushed}, []string{"not-mirrored"}},
		"a row explains its children":   {[]box{{Row: "row"}, gaps(0, 300)}, []box{{Row: "row-reverse"}, gaps(0, 300)}, []string{"reversed-twice"}},
		"a row that is always reversed": {[]box{{Row: "row-reverse"}}, []box{{Row: "row-reverse"}}, nil},
		"text that fills its box":       {[]box{{AlignsLeft: true}}, []box{{AlignsLeft: true}}, nil},
		"clipped in both":               {[]box{{Clipped: 50}}, []box{{Clipped: 50}}, nil},
		"clipped anew":                  {[]box{{}}, []box{{Clipped: 50}}, []string{"rtl-overflow"}},
		"a thin divider":                {[]box{{Border: wire.Pair{Left: 1}}}, []box{{Border: wire.Pair{Left: 1}}}, nil},
		"an accent that moves":          {[]box{{Border: wire.Pair{Left: 2}}}, []box{{Border: wire.Pair{Right: 2}}}, nil},
		"an accent that stays":          {[]box{{Border: wire.Pair{Left: 4}}}, []box{{Border: wire.Pair{Left: 4}}}, []string{"physical-spacing"}},
	} {
		if got := CompareDirections(page(false, c.ltr...), page(true, c.rtl...)).Rules(); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestNothingPassesUnlessTheDirectionChanged(t *testing.T) {
	for _, isRTL := range []bool{false, true} {
		if report := CompareDirections(page(isRTL), page(isRTL)); len(report.Warnings) != 1 || len(report.Gaps) == 0 || len(report.Passed) > 0 {
			t.Errorf("got %+v", report)
		}
	}
}
